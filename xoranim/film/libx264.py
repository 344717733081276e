"""The C interface of the x264 that comes with PyAV.

PyAV's own way to it cannot say which blocks are at rest, give back the picture that a player will see, or take a frame
back. The structures name only the fields in use, at their places in ``x264.h`` of ``_BUILDS``, on a 64-bit system.
"""

from ctypes import CDLL, CFUNCTYPE, Structure, c_byte, c_double, c_int, c_int64, c_void_p
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from typing import Any

import av

from xoranim.errors import BuildError

_BUILDS = (164, 165)
I420 = 2

Logger = CFUNCTYPE(None)


class Settings(Structure):
    """``x264_param_t``. All the rest is set by name."""

    _fields_ = (
        ("_0", c_byte * 28),
        ("width", c_int),
        ("height", c_int),
        ("_36", c_byte * 476),
        ("logger", Logger),
        ("_520", c_byte * 108),
        ("heeds_resting", c_int),
        ("_632", c_byte * 1416),
    )


class Picture(Structure):
    """``x264_picture_t``. ``resting`` points to a byte for each block."""

    _fields_ = (
        ("_0", c_byte * 16),
        ("number", c_int64),
        ("_24", c_byte * 16),
        ("colours", c_int),
        ("count", c_int),
        ("strides", c_int * 4),
        ("planes", c_void_p * 4),
        ("_96", c_byte * 16),
        ("resting", c_void_p),
        ("_120", c_byte * 24),
        ("luma_psnr", c_double),
        ("_152", c_byte * 88),
    )


class Unit(Structure):
    """The start of ``x264_nal_t``. The bytes of a frame's units follow on from those of its first."""

    _fields_ = (("_0", c_byte * 24), ("data", c_void_p))


@cache
def library() -> Any:
    """With its build's ``x264_encoder_open`` under that name. A PyAV that is not from a wheel uses the system's."""
    folder = Path(av.__file__).parent
    bundled = [*folder.with_name("av.libs").glob("libx264*"), *folder.glob(".dylibs/libx264*")]
    if name := str(bundled[0]) if bundled else find_library("x264"):
        found: Any = CDLL(name)
        for build in _BUILDS:
            if opener := getattr(found, f"x264_encoder_open_{build}", None):
                found.x264_encoder_open, opener.restype = opener, c_void_p
                return found
    raise BuildError("this PyAV has no x264 that xoranim knows; run: pip install --force-reinstall --only-binary av av")
