"""x264, told how finely to encode each block of each frame.

The one way to tell it, short of its C interface, is through the two files that a first pass leaves for a second: a line
for each frame, and for each block the amount to add to the frame's quantiser. Given those it does not look ahead, which
would be a third of its work, and it answers each picture with its packet at once.
"""

import math
from collections.abc import Sequence
from contextlib import chdir
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

import av
import numpy as np
from numpy.typing import NDArray

from xoranim.film.canvas import Pixels
from xoranim.film.take import Format
from xoranim.film.yuv import planes_of

Packet: TypeAlias = "av.Packet[av.VideoStream]"
Levels = NDArray[np.int16]
"""H.264's quantiser for each block. Six more is twice as coarse."""

FARTHEST = 32
"""Pixels: how far from its own place, in the frame before, a block may be copied from."""
COARSEST = 40
"""The highest level that a block may be given."""

# One thread: the same bytes on every run. The same parameter sets for every run, so that they join without being
# encoded again; `h264` relies on the second line. The pixels are sRGB, and a Mac shows them paler if told BT.709.
_JOINABLE = (
    f"threads=1:force-cfr=1:stitchable=1:keyint=infinite:scenecut=0:me=dia:mvrange={FARTHEST}"
    ":ref=1:bframes=0:weightp=0:cabac=1:deblock=0,0"
    ":colorprim=bt709:transfer=iec61966-2-1:colormatrix=bt709:fullrange=off"
)
_STEERED = f"qpmax={COARSEST}:mbtree=1:rc-lookahead=1:aq-mode=1"
_BIT_RATE = 1000
_PREDICTED, _KEY = b"\x00", b"\x02"


class Encoder:
    """For a key frame and those that follow, ``count`` at most. It keeps its files at and beside ``notes``."""

    def __init__(self, format: Format, count: int, quick: bool, notes: Path) -> None:
        width, height, fps = format
        # Every frame is said to take just more than the bit rate allows, so its own quantiser stays at the coarsest.
        cost = f"q:{COARSEST} aq:{COARSEST} tex:{math.ceil(1.2 * _BIT_RATE / fps)} mv:0 misc:0 imb:0 pmb:0 smb:0"
        lines = [f"in:{n} out:{n} type:{'P' if n else 'I'} dur:2 cpbdur:2 {cost} d:- ref:;" for n in range(count)]
        notes.write_bytes("\n".join([f"#options: {width}x{height} timebase=1/{fps}", *lines]).encode())
        self._files = notes, Path(f"{notes}.mbtree")
        self._offsets = self._files[1].open("wb")
        self._picture, self._count = av.VideoFrame(width, height, "yuv420p"), 0
        self._codec = codec = av.CodecContext.create("libx264", "w")
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.time_base, codec.framerate, codec.bit_rate = Fraction(1, fps), Fraction(fps), _BIT_RATE
        codec.options = {
            "preset": "ultrafast" if quick else "veryfast",
            "flags": "+pass2+psnr",
            "stats": notes.name,
            "x264-params": f"{_STEERED}:{_JOINABLE}",
        }
        with chdir(notes.parent):  # An option must be UTF-8, which a folder's name need not be.
            codec.open()

    def encode(self, planes: Sequence[Pixels | int], levels: Levels) -> Packet:
        self._offsets.write((_PREDICTED if self._count else _KEY) + ((levels - COARSEST) * 256).astype(">i2").tobytes())
        self._offsets.flush()
        for target, plane in zip(planes_of(self._picture), planes, strict=True):
            target[:] = plane
        self._picture.pts, self._count = self._count, self._count + 1
        (packet,) = self._codec.encode(self._picture)
        return packet

    def close(self) -> None:
        del self._codec  # Windows will not remove a file that is open.
        self._offsets.close()
        for file in self._files:
            file.unlink()
