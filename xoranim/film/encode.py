"""A shot's display lists as H.264, starting with a key frame."""

import math
import pickle
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple, cast

import numpy as np

from xoranim.film.canvas import BLOCK, padded
from xoranim.film.display import Repeat, unpack
from xoranim.film.fidelity import shortfall, traces
from xoranim.film.h264 import Coded, split
from xoranim.film.reading import Reading
from xoranim.film.take import Format
from xoranim.film.x264 import COARSEST, TRIES, Encoded, Encoder
from xoranim.store import Store

_LEVEL = 32
"""Of the coarsest block, for a frame 1080 high. A smaller frame has more edge to each pixel, and starts finer."""
_STEP, _STILL = 3, 4
"""Levels: of a finer try below the last, and of a still below motion."""

_holds: dict[tuple[Format, bool], tuple[bytes, Coded]] = {}


class Clip(NamedTuple):
    """An encoded shot: the parameter sets, its frames, and a frame that repeats any other."""

    header: bytes
    packets: list[Coded]
    hold: Coded


def encode_shot(store: Store, key: str, fps: int, quick: bool = False) -> bytes:
    return pickle.dumps(encode(store, unpack(store.read(key)), fps, quick))


def load_clip(store: Store, key: str) -> Clip:
    return cast(Clip, pickle.loads(store.read(key)))


def encode(store: Store, repeats: Sequence[Repeat], fps: int, quick: bool = False) -> Clip:
    format = Format(repeats[0][0].width, repeats[0][0].height, fps)
    header, held = _hold(store, format, quick)
    level = round(_LEVEL + 3 * math.log2(min(format.height / 1080, 1))) - _STILL * (len(repeats) == 1)
    frames: list[Coded] = []
    for data, (_, count) in zip(_faithful(store, Reading(repeats, level), format, quick), repeats, strict=True):
        frames += [split(data)[1], *[held] * (count - 1)]
    return Clip(header, frames, held)


def _faithful(store: Store, reading: Reading, format: Format, quick: bool) -> Iterator[bytes]:
    """A frame that falls short is taken back and tried again. If it cannot be, a new encoder makes it a key frame."""
    while reading.left:
        with closing(Encoder(format, reading.left, quick, store.temporary())) as encoder:
            tries = 1
            while reading.left:
                encoded = encoder.encode(reading.planes, reading.levels, reading.resting)
                if quick or not _refined(reading, encoded):
                    yield encoded.data
                    reading.advance()
                    tries = TRIES
                elif tries := tries - 1:
                    encoder.take_back()
                else:
                    break


def _refined(reading: Reading, encoded: Encoded) -> bool:
    """Whether a frame falls short, and what is at fault in it could be made finer."""
    if short := shortfall(encoded.psnr):
        return reading.refine_all(_STEP + math.ceil(short))
    return reading.refine_at(traces(reading.planes[0], encoded.luma, reading.flat))


def _hold(store: Store, format: Format, quick: bool) -> tuple[bytes, Coded]:
    """The parameter sets, and a frame of skipped macroblocks. Mid-grey is encoded exactly, so its repeat is one."""
    if (format, quick) not in _holds:
        grey = np.full((padded(format.height), padded(format.width)), 128, np.uint8)
        levels = np.full(grey.size // BLOCK**2, COARSEST, np.int16)
        with closing(Encoder(format, 2, quick, store.temporary())) as encoder:
            first, second = (split(encoder.encode([grey] * 3, levels, levels > 0).data) for _ in range(2))
        _holds[format, quick] = first[0], second[1]
    return _holds[format, quick]
