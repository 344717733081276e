"""Rows at rest are left out of the encoding, and each block is as fine as was asked."""

import sys
from contextlib import closing

import av
import numpy as np
import pytest

from benchmarks.picture import flat_error, luma
from tests.course import decode, psnr
from tests.film.decoders import header, open_h264, slices
from xoranim.export.video import write_video
from xoranim.film import h264
from xoranim.film.display import SUBPIXELS, Frame, Pen, make_shape, pack
from xoranim.film.encode import encode, encode_shot
from xoranim.film.fidelity import Judge
from xoranim.film.paint import frame_image
from xoranim.film.reading import Reading
from xoranim.film.take import Format
from xoranim.film.x264 import COARSEST, Encoder
from xoranim.store import Store

WIDTH, HEIGHT, FPS = 330, 500, 10


def scribble(x, y, seed=0, spread=9):
    points = np.random.default_rng(seed).uniform(-1, 1, (16, 2)) * (40, spread) + (x, y)
    return make_shape((points * SUBPIXELS).astype(np.int32).tobytes(), None, None, Pen((1, 0.8, 0.2, 1), 2, 1, 1, 1))


def shot(moving, count=12):
    """Scribbles at rest all down the frame, and those that ``moving`` gives for each frame."""
    resting = [scribble(280, y, y) for y in range(10, HEIGHT, 20)]
    return [(Frame(WIDTH, HEIGHT, (10, 20, 30), (*resting, *moving(n))), 1) for n in range(count)]


def two_movers(n):
    return scribble(60 + 7.3 * n, 100 + 1.5 * n), scribble(60 + 5 * min(n, 5), 360)


def video_of(store, repeats):
    store.write("shot", pack(repeats))
    store.write("clip", encode_shot(store, "shot", FPS))
    write_video(store, store.root / "shot.mp4", Format(WIDTH, HEIGHT, FPS), [("clip", len(repeats))])
    return store.root / "shot.mp4"


def assert_faithful(video, repeats):
    frames = [frame[:HEIGHT] for frame in decode(video, "yuv420p")]
    assert np.array_equal(list(open_h264(video)), frames)
    for decoded, (frame, _) in zip(frames, repeats, strict=True):
        assert psnr(decoded, luma(frame_image(frame))) >= 40 and flat_error(decoded, frame_image(frame)) <= 8


def test_only_strips_that_change_are_encoded(store, monkeypatch):
    heights, stock = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *call: heights.append(np.shape(call[1][0])[:1]) or stock(*call))
    video = video_of(store, shot(two_movers))
    assert [(len(units), header(units)[0]) for units, _ in slices(video)] == [(5, n) for n in range(12)]
    # All five for the key frame, then both movers until one stops. The rest is the grey that holds are made from.
    assert [rows for rows, *_ in filter(None, heights)] == [48, 112, 144, 112, 96] + [112, 112] * 5 + [112] * 6
    assert_faithful(video, shot(two_movers))
    assert not list(store.scratch.iterdir())


@pytest.mark.parametrize("margin", [1, 2])
def test_players_see_exactly_what_was_judged(store, monkeypatch, margin):
    """With too narrow a margin, fast blocks are copied from beyond their strip, and the encoder is mistaken."""
    repeats = shot(lambda n: [scribble(50 + 70 * k, 250 + 12 * np.sin(n * 2 + k), k, 3) for k in range(3)], 20)
    judged, stock = {}, Judge.verdict

    def verdict(self, packet, *rest):
        if not hasattr(self, "own"):
            self.own = av.CodecContext.create("h264", "r")
            self.own.thread_count = 1
        (picture,) = self.own.decode(packet)
        seen.append(found := stock(self, packet, *rest))
        judged.setdefault(h264.split(bytes(packet))[1].data, []).append(picture.to_ndarray()[: picture.height, :WIDTH])
        return found

    seen = []
    monkeypatch.setattr(Judge, "verdict", verdict)
    monkeypatch.setattr("xoranim.film.encode.MARGIN", margin)
    video = video_of(store, repeats)
    assert any(each.strays for each in seen) == (margin == 1)
    for frame, decoded in zip(encode(store, repeats, FPS).packets, decode(video, "yuv420p"), strict=True):
        for part in (part for part in frame if part.data in judged):
            shown = decoded[:HEIGHT][part.first // 21 * 16 :]
            assert any(np.array_equal(shown[: len(own)], own[: len(shown)]) for own in judged[part.data])
    assert_faithful(video, repeats)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_the_cache_may_be_in_a_folder_whose_name_is_not_utf8(store):
    (odd := Store(store.root / "caf\udce9")).create()
    assert encode(odd, shot(two_movers), FPS) == encode(store, shot(two_movers), FPS)


def test_a_shot_too_large_to_draw_ahead_is_encoded_whole(store, monkeypatch):
    monkeypatch.setattr("xoranim.film.reading._AHEAD", 100)
    video = video_of(store, shot(two_movers))
    assert {len(units) for units, _ in slices(video)} == {1}
    assert_faithful(video, shot(two_movers))


def test_what_stays_is_finer_than_what_moves_and_flat_areas_finest():
    reading = Reading(shot(two_movers))
    levels = reading.levels(32, slice(None))
    edges = ~reading.flat.any(axis=(1, 3))
    resting, moving = levels[:, 14:][edges[:, 14:]], levels[4:8, :8][edges[4:8, :8]]
    assert levels[15, 2] < resting.min() and resting.max() < moving.min() == 32
    reading.advance()
    assert np.array_equal(reading.levels(32, slice(8, 20)), levels[8:20])


@pytest.mark.parametrize("fps", [1, 30, 120])
def test_x264_gives_each_block_its_level(store, fps):
    chance, decoder = np.random.default_rng(0), av.CodecContext.create("h264", "r")
    decoder.thread_count, decoder.options = 1, {"export_side_data": "venc_params"}
    with closing(Encoder(Format(64, 48, fps), 150, False, store.temporary())) as encoder:
        for _ in range(150):
            # x264 does not trouble to write a step of one level.
            levels = chance.choice([2, 13, 26, COARSEST], (3, 4)).astype(np.int16)
            (picture,) = decoder.decode(encoder.encode([chance.integers(0, 256, (48, 64)), 128, 128], levels))
            assert np.array_equal(picture.side_data["VIDEO_ENC_PARAMS"].qp_map(), levels)
