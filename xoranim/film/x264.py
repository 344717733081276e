"""x264, told how finely to encode each block of each frame.

It is told through the two files that a first pass leaves for a second: a line for each frame, and for each block the
amount to add to the frame's quantiser. Only given those does it not look ahead, which would be a third of its work.
"""

import math
import os
from collections.abc import Sequence
from ctypes import POINTER, byref, c_byte, c_int, c_int64, c_void_p, string_at
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xoranim.errors import BuildError
from xoranim.film.canvas import Pixels
from xoranim.film.libx264 import I420, Logger, Picture, Settings, Unit, library
from xoranim.film.take import Format

Mask = NDArray[np.bool_]
Levels = NDArray[np.int16]
"""H.264's quantiser for each block. Six more is twice as coarse."""

COARSEST = 40
"""The highest level that a block may be given."""
TRIES = 3
"""At one picture, before the frame that it follows is forgotten."""

# One thread: the same bytes on every run. The same parameter sets for every run, so that they join without being
# encoded again; `h264` relies on the second line. The pixels are sRGB, and a Mac shows them paler if told BT.709.
_JOINABLE = (
    "threads=1:force-cfr=1:stitchable=1:keyint=infinite:scenecut=0"
    f":ref=1:dpb-size={TRIES}:bframes=0:weightp=0:cabac=1:deblock=0,0"
    ":colorprim=bt709:transfer=iec61966-2-1:colormatrix=bt709:fullrange=off"
)
_SEARCH = "me=dia:mvrange=32"
_BIT_RATE = 1000
_STEERED = f"pass=2:bitrate={_BIT_RATE // 1000}:qpmax={COARSEST}:mbtree=1:rc-lookahead=1:aq-mode=1"
_PREDICTED, _KEY = b"\x00", b"\x02"
_SILENCE = Logger(lambda: None)


class Encoded(NamedTuple):
    """A frame in Annex B form, and its luma as a player will see it. That lasts only until the encoder's next call."""

    data: bytes
    luma: Pixels
    psnr: float


class Encoder:
    """For a run of ``count`` pictures at most, from a key frame. It keeps its files at and beside ``notes``."""

    def __init__(self, format: Format, count: int, quick: bool, notes: Path) -> None:
        width, height, fps = format
        self._x264, self._files = library(), (notes, Path(f"{notes}.mbtree"))
        # Every frame is said to take just more than the bit rate allows, so its own quantiser stays at the coarsest.
        cost = f"q:{COARSEST} aq:{COARSEST} tex:{math.ceil(1.2 * _BIT_RATE / fps)} mv:0 misc:0 imb:0 pmb:0 smb:0 d:-"
        lines = [f"in:{n} out:{n} type:{'P' if n else 'I'} dur:2 cpbdur:2 {cost} ref:;" for n in range(count * TRIES)]
        notes.write_bytes("\n".join([f"#options: {width}x{height} timebase=1/{fps}", *lines]).encode())
        self._offsets, self._count = self._files[1].open("wb"), 0
        settings = Settings()
        self._x264.x264_param_default_preset(byref(settings), b"ultrafast" if quick else b"veryfast", None)
        options = f"{_JOINABLE}:{_SEARCH}:{_STEERED}:fps={fps}:psnr={int(not quick)}".encode().split(b":")
        for option in (*options, b"stats=" + os.fsencode(notes)):
            _checked(self._x264.x264_param_parse(byref(settings), *option.split(b"=", 1)) == 0)
        settings.width, settings.height, settings.logger, settings.heeds_resting = width, height, _SILENCE, True
        self._handle = c_void_p(self._x264.x264_encoder_open(byref(settings)))
        self._x264.x264_param_cleanup(byref(settings))
        _checked(bool(self._handle))

    def encode(self, planes: Sequence[Pixels], levels: Levels, resting: Mask) -> Encoded:
        """The planes are ``padded``. A ``resting`` block is as it was in the last picture."""
        if self._count == 1:
            # Beside a resting block x264 reads a table that only predicted blocks fill. A frame of nothing but those,
            # which changes no pixel and is left out, keeps the bytes from depending on what that memory held.
            self._code(planes, np.full_like(levels, COARSEST), np.ones_like(resting))
        return self._code(planes, levels, resting & (self._count > 0))

    def _code(self, planes: Sequence[Pixels], levels: Levels, resting: Mask) -> Encoded:
        self._offsets.write((_PREDICTED if self._count else _KEY) + ((levels - COARSEST) * 256).astype(">i2").tobytes())
        self._offsets.flush()
        given = Picture(number=self._count, colours=I420, count=3, resting=resting.ctypes.data)
        given.strides[:3], given.planes[:3] = zip(*((p.strides[0], p.ctypes.data) for p in planes), strict=True)
        made, units = Picture(), POINTER(Unit)()
        size = self._x264.x264_encoder_encode(self._handle, byref(units), byref(c_int()), byref(given), byref(made))
        _checked(size > 0)
        self._count += 1
        height, width = planes[0].shape
        rows = np.frombuffer((c_byte * (height * made.strides[0])).from_address(made.planes[0]), np.uint8)
        return Encoded(string_at(units[0].data, size), rows.reshape(height, -1)[:, :width], made.luma_psnr)

    def take_back(self) -> None:
        """The last frame, which is no key frame, will not be shown. The next is predicted from the one before it."""
        _checked(self._x264.x264_encoder_invalidate_reference(self._handle, c_int64(self._count - 1)) == 0)

    def close(self) -> None:
        self._x264.x264_encoder_close(self._handle)
        self._offsets.close()
        for file in self._files:
            file.unlink()


def _checked(done: bool) -> None:
    if not done:
        raise BuildError(
            "x264 could not encode a frame, perhaps for lack of memory; run again, with a smaller -j if so"
        )
