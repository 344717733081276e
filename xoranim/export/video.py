"""Encoded shots joined into an MP4, without encoding again."""

import io
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import av

from xoranim.film import h264
from xoranim.film.encode import load_clip
from xoranim.film.take import Format
from xoranim.store import Store

KEY_FRAME_INTERVAL = 5
"""Seconds between the repeats of a still's key frame, which keep seeking quick."""

Cut = tuple[str, int]
"""A clip's key, and for how many frames it plays. Past its own length its last picture is held."""


def write_video(store: Store, path: Path, format: Format, cuts: Sequence[Cut]) -> None:
    first = load_clip(store, cuts[0][0])
    with (
        av.open(io.BytesIO(first.header + first.packets[0]), format="h264") as model,
        av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as output,
    ):
        stream = output.add_stream_from_template(model.streams.video[0], opaque=True)
        tick = stream.time_base = Fraction(1, format.fps)
        for index, (data, is_key) in enumerate(_frames(store, format, cuts)):
            packet = av.Packet(data)
            packet.stream, packet.time_base, packet.is_keyframe = stream, tick, is_key
            packet.pts = packet.dts = index
            packet.duration = 1
            output.mux_one(packet)


def _frames(store: Store, format: Format, cuts: Sequence[Cut]) -> Iterator[tuple[bytes, bool]]:
    for key, length in cuts:
        packets = load_clip(store, key).packets
        period = KEY_FRAME_INTERVAL * format.fps if len(packets) == 1 else length
        for frame in range(length):
            since_key = frame % period
            if since_key < len(packets):
                yield packets[since_key], since_key == 0
            else:
                yield h264.repeat(format.width, format.height, since_key % h264.FRAME_NUMBERS), False
