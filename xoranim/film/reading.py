"""A shot as the encoder reads it: its pictures, the rows that change, and how finely each block is to be encoded.

The bits go to what will stay on screen, and to flat areas, in which any error shows.
"""

from collections import deque
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from xoranim.film.canvas import BLOCK, Pixels, padded
from xoranim.film.display import Repeat
from xoranim.film.x264 import Levels
from xoranim.film.yuv import Patch, apply, patches

Mask = NDArray[np.bool_]

QUARTER = BLOCK // 2
_STAY = 10
"""Frames. A block that stays for so many counts as staying for good."""
_LASTING, _BESIDE_FLAT, _FLAT = 1.5, 6, 19
"""Levels finer: for each doubling of a block's stay, for a block that is flat in part, and for one that is all flat."""
_AHEAD = 250_000
"""Changed blocks that may be drawn before their time, which is about 100 MB."""


class Reading:
    """A shot's pictures one after another, with a view of the changes to come."""

    def __init__(self, repeats: Sequence[Repeat]) -> None:
        frames = [frame for frame, _ in repeats]
        width, height = padded(frames[0].width), padded(frames[0].height)
        self._planes: list[Pixels] = [np.empty((height // step, width // step), np.uint8) for step in (1, 2, 2)]
        self.rows, self.columns = height // BLOCK, width // BLOCK
        self.flat = np.zeros((self.rows, 2, self.columns, 2), np.bool_)
        """Which quarters of each block have one level of luma."""
        self.left = len(repeats) + 1
        """How many pictures there are, from the present one on."""
        self._finer = np.zeros((self.rows, self.columns), np.int16)
        self._coming = zip(patches(frames), (count for _, count in repeats), strict=True)
        self._drawn: deque[tuple[Patch, int]] = deque()
        self._weight = 0
        self.advance()

    def advance(self) -> None:
        self.left -= 1
        while self._weight < _AHEAD and (drawn := next(self._coming, None)):
            self._drawn.append(drawn)
            self._weight += drawn[0].blocks.size
        if self.left:
            patch, count = self._drawn.popleft()
            self._weight -= patch.blocks.size
            self.changed = self._rows_of([patch])
            """The rows of blocks in which the present picture differs from the last."""
            if patch.blocks.size:
                self._show(patch, count)

    def changing(self) -> Mask:
        """The rows of blocks that may change after the present picture."""
        return self._rows_of([patch for patch, _ in self._drawn]) | (len(self._drawn) < self.left - 1)

    def planes(self, rows: slice) -> list[Pixels]:
        sides = (BLOCK, QUARTER, QUARTER)
        return [plane[rows.start * side : rows.stop * side] for plane, side in zip(self._planes, sides, strict=True)]

    def levels(self, level: int, rows: slice) -> Levels:
        """A block keeps its own until it changes, so that it is not encoded again."""
        return np.maximum(level - self._finer[rows], 1)

    def _rows_of(self, changes: list[Patch]) -> Mask:
        rows = np.zeros(self.rows, np.bool_)
        for patch in changes:
            rows[patch.blocks // self.columns] = True
        return rows

    def _show(self, patch: Patch, count: int) -> None:
        apply(patch, self._planes)
        quarters = flat_quarters(patch.planes[0]).reshape(len(patch.blocks), 2, -1, 2).swapaxes(1, 2)
        rows, columns = np.divmod(patch.blocks, self.columns)
        self.flat[rows, :, columns] = quarters
        near = list(islice(self._drawn, _STAY - 1))
        stay = np.full(self._finer.size, until := count + sum(frames for _, frames in near))
        for later, frames in reversed(near):
            until -= frames
            stay[later.blocks] = until
        flat = quarters.sum(axis=(2, 3))
        finer = _LASTING * np.log2(np.minimum(stay[patch.blocks], _STAY)) + _BESIDE_FLAT * (flat > 0)
        self._finer[rows, columns] = np.where(flat == 4, _FLAT, finer.round())


def flat_quarters(luma: Pixels) -> Mask:
    """Each line of a quarter is read as one number, and compared with eight of the quarter's first pixel."""
    lines = luma.view(np.uint64).reshape(len(luma) // QUARTER, QUARTER, -1)
    flat: Mask = (lines == (lines[:, :1] >> 56) * 0x0101010101010101).all(axis=1)
    return flat
