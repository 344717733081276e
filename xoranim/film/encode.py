"""A shot's display lists as H.264, starting with a key frame."""

import math
import pickle
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple, cast

from xoranim.film.display import Repeat, unpack
from xoranim.film.fidelity import shortfall
from xoranim.film.h264 import Coded
from xoranim.film.reading import Reading
from xoranim.film.strips import MARGIN, Strip, divided, hold
from xoranim.film.take import Format
from xoranim.store import Store

_LEVEL = 32
"""Of the coarsest block, for a frame 1080 high. A smaller frame has more edge to each pixel, and starts finer."""
_STEP, _STILL = 3, 4
"""Levels: of a finer start below the last, and of a still below motion."""
_SOON = 15
"""Frames. A trace within so many of a key frame shows that the level is too coarse."""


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
    header, held = hold(store, format, quick)
    frames: list[Coded] = []
    for frame, (_, count) in zip(_faithful(store, repeats, format, quick), repeats, strict=True):
        frames += [frame, *[(held,)] * (count - 1)]
    return Clip(header, frames, (held,))


def _faithful(store: Store, repeats: Sequence[Repeat], format: Format, quick: bool) -> list[Coded]:
    """From a frame that falls short the encoders start again, with a key frame."""
    level = round(_LEVEL + 3 * math.log2(min(format.height / 1080, 1))) - _STILL * (len(repeats) == 1)
    reading, margin = Reading(repeats), MARGIN
    frames: list[Coded] = []
    while reading.left:
        with ExitStack() as run:
            start = len(frames)
            strips = [
                run.enter_context(closing(Strip(store, reading, rows, format.fps, quick)))
                for rows in divided(reading.changing() | quick, margin)  # Only a judge can vouch for a division.
            ]
            while reading.left:
                frame = tuple([strip.encode(level) for strip in strips])
                errors, traces, strays = zip(*(strip.verdict for strip in strips), strict=True)
                if any(strays):
                    margin += 1
                    break
                if level > 1 and ((short := shortfall(sum(errors), format)) or any(traces)):
                    if short or len(frames) - start < _SOON:
                        level -= _STEP + math.ceil(short)
                    break
                frames.append(frame)
                reading.advance()
    return frames
