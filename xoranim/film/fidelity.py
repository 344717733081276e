"""Whether an encoded frame, as a player will see it, is near enough to the one that was drawn."""

import numpy as np

from xoranim.film.canvas import Pixels
from xoranim.film.reading import QUARTER
from xoranim.film.x264 import Mask

LEAST_PSNR = 41.0
"""Decibels, in luma."""
FLAT_ERROR = 8
"""Levels that a pixel may be off where all within ``REACH`` of it are alike. PSNR cannot see a trace there."""
REACH = 8


def shortfall(psnr: float) -> float:
    return max(0, LEAST_PSNR - psnr)


def traces(drawn: Pixels, decoded: Pixels, flat: Mask) -> list[tuple[int, int]]:
    """A pixel, as row and column, of each ``flat`` quarter in which a flat area is off by more than ``FLAT_ERROR``."""
    shape = (len(drawn) // QUARTER, QUARTER, -1)
    lines, levels = decoded.view(np.uint64).reshape(shape), drawn.view(np.uint64)[::QUARTER]
    rows, columns = np.nonzero((lines != levels[:, None]).any(axis=1) & flat.reshape(levels.shape))
    pixels = lines[rows, :, columns].view(np.uint8).astype(np.int16)
    off = abs(pixels - drawn[rows * QUARTER, columns * QUARTER][:, None]) > FLAT_ERROR
    found = {}
    for quarter, pixel in zip(*np.divmod(np.flatnonzero(off), QUARTER**2), strict=True):
        y, x = int(rows[quarter] * QUARTER + pixel // QUARTER), int(columns[quarter] * QUARTER + pixel % QUARTER)
        if quarter not in found and _alike_around(drawn, y, x):
            found[quarter] = (y, x)
    return list(found.values())


def _alike_around(drawn: Pixels, y: int, x: int) -> bool:
    return bool((drawn[max(0, y - REACH) : y + REACH + 1, max(0, x - REACH) : x + REACH + 1] == drawn[y, x]).all())
