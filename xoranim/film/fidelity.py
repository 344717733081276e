"""Whether an encoded frame, as a player will see it, is near enough to the one that was drawn."""

import math
import struct
from typing import NamedTuple

import av
import numpy as np
from av.sidedata.sidedata import SideDataContainer, Type

from xoranim.film.canvas import Pixels
from xoranim.film.reading import QUARTER, Mask
from xoranim.film.take import Format
from xoranim.film.x264 import Packet
from xoranim.film.yuv import planes_of

LEAST_PSNR = 41.0
"""Decibels, in luma."""
FLAT_ERROR = 8
"""Levels that a pixel may be off where all within ``REACH`` of it are alike. PSNR cannot see a trace there."""
REACH = 8
_TAPS = 3
"""Pixels around a block that a copy from between pixels reads."""


class Verdict(NamedTuple):
    """``error`` is the sum of squares, in luma. A strip ``strays`` if it copies from another, which it cannot see."""

    error: int
    trace: bool
    strays: bool


class Judge:
    """Follows one encoder, whose strip may have others ``above`` and ``below``."""

    def __init__(self, above: bool, below: bool) -> None:
        self._above, self._below = above, below
        self._decoder = av.CodecContext.create("h264", "r")
        self._decoder.thread_count = 1
        self._decoder.options = {"flags2": "+export_mvs"} if above or below else {}

    def verdict(self, packet: Packet, luma: Pixels, flat: Mask) -> Verdict:
        (decoded,) = self._decoder.decode(packet)
        # The encoder's own sum follows eight bytes of other figures.
        (error,) = struct.unpack_from("<Q", bytes(packet.get_sidedata("quality_stats")), 8)
        return Verdict(error, leaves_trace(luma, planes_of(decoded)[0], flat), self._strays(decoded))

    def _strays(self, decoded: av.VideoFrame) -> bool:
        # A frame's own `side_data` makes a cycle, which would keep the frame until the collector came.
        if (found := SideDataContainer(decoded).get(Type.MOTION_VECTORS)) is None:  # type: ignore[call-arg]
            return False
        vectors = found.to_ndarray()
        vectors = vectors[np.flatnonzero(vectors["motion_y"])]
        middle, reach = vectors["dst_y"] + vectors["motion_y"] / 4, vectors["h"] / 2 + _TAPS
        return bool((self._above & (middle < reach) | self._below & (middle + reach > decoded.height)).any())


def shortfall(error: int, format: Format) -> float:
    """By how many decibels a frame with this error misses ``LEAST_PSNR``."""
    return max(0, LEAST_PSNR - 10 * math.log10(255**2 * format.width * format.height / max(error, 1)))


def leaves_trace(drawn: Pixels, decoded: Pixels, flat: Mask) -> bool:
    """Whether any pixel of a flat area is off by more than ``FLAT_ERROR``. Each is in a quarter that is ``flat``."""
    strips, level = decoded.reshape(-1, QUARTER, decoded.shape[1]), drawn[::QUARTER]
    worst = np.maximum(np.maximum(strips.max(axis=1), level) - level, level - np.minimum(strips.min(axis=1), level))
    off = (worst > FLAT_ERROR).view(np.uint64) != 0
    for top, left in (np.argwhere(off & flat.reshape(off.shape)) * QUARTER).tolist():
        errors = decoded[top : top + QUARTER, left : left + QUARTER].astype(int) - drawn[top, left]
        for y, x in (np.argwhere(abs(errors) > FLAT_ERROR) + np.array([top, left])).tolist():
            if (drawn[max(0, y - REACH) : y + REACH + 1, max(0, x - REACH) : x + REACH + 1] == drawn[y, x]).all():
                return True
    return False
