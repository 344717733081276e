"""Compressed shots joined into a GIF that loops, without compressing again."""

import pickle
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from xoranim.film.take import Format
from xoranim.store import Store

PAUSE = 150
"""Hundredths of a second for which the last picture stays, at least, before the loop."""
SHORTEST, LONGEST = 2, 0xFFFF
"""Hundredths of a second. Browsers stretch a shorter delay, and a longer one does not fit its field."""

_LOOP = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_NOTHING = struct.pack("<c4HB", b",", 0, 0, 1, 1, 0) + b"\x02\x02\x44\x01\x00"
"""An image of one transparent pixel."""

Cut = tuple[str, int]
"""The key of a shot's patches, and for how many frames it plays. Past their own length the last is held."""


class Patch(NamedTuple):
    """A GIF image block, to be laid over the picture so far, and the frames for which the result stays."""

    image: bytes
    frames: int


def write_gif(store: Store, path: Path, format: Format, cuts: Sequence[Cut], loop: bool = True) -> None:
    with path.open("wb") as file:
        file.writelines(blocks(store, format, cuts, loop))


def blocks(store: Store, format: Format, cuts: Sequence[Cut], loop: bool = True) -> Iterator[bytes]:
    """The file's bytes. Each picture's end is rounded, not its delay, so that errors do not add up."""
    # Every image has its own colours, but some decoders insist on a global table too.
    yield b"GIF89a" + struct.pack("<2H3B", format.width, format.height, 0xF0, 0, 0) + bytes(6)
    if loop:
        yield _LOOP
    total = sum(frames for _, frames in cuts)
    frames = clock = 0
    for patch in _patches(store, cuts):
        opaque = frames == 0
        frames += patch.frames
        end = (200 * frames + format.fps) // (2 * format.fps)
        delay = max(end - clock, PAUSE if frames == total else SHORTEST)
        clock += delay
        parts = -(-delay // LONGEST)
        for part in range(parts):
            yield _control((delay + part) // parts, opaque and not part)
            yield _NOTHING if part else patch.image
    yield b";"


def _patches(store: Store, cuts: Sequence[Cut]) -> Iterator[Patch]:
    for key, frames in cuts:
        *most, last = pickle.loads(store.read(key))
        yield from most
        yield Patch(last.image, frames - sum(patch.frames for patch in most))


def _control(delay: int, opaque: bool) -> bytes:
    """The next image is left in place after ``delay``. Unless it is opaque, its colour 0 is transparent."""
    return struct.pack("<3sBH2B", b"!\xf9\x04", 0x04 if opaque else 0x05, delay, 0, 0)
