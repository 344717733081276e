"""A shot as the encoder reads it: its pictures, the blocks at rest, and how finely each block is to be encoded.

The bits go to what will stay on screen, and to flat areas, in which any error shows.
"""

from collections import deque
from collections.abc import Sequence
from itertools import islice

import numpy as np

from xoranim.film.canvas import BLOCK, Pixels, padded
from xoranim.film.display import Repeat
from xoranim.film.x264 import Levels, Mask
from xoranim.film.yuv import Patch, apply, patches

QUARTER = BLOCK // 2
_STAY = 10
"""Frames. A block that stays for so many counts as staying for good."""
_LASTING, _BESIDE_FLAT, _FLAT = 1.5, 6, 19
"""Levels finer: for each doubling of a block's stay, for a block that is flat in part, and for one that is all flat."""
_AHEAD = 250_000
"""Changed blocks that may be drawn before their time, which is about 100 MB."""


class Reading:
    """A shot's pictures one after another, with a view of the changes to come. No block is coarser than ``level``."""

    def __init__(self, repeats: Sequence[Repeat], level: int) -> None:
        frames = [frame for frame, _ in repeats]
        width, height = padded(frames[0].width), padded(frames[0].height)
        self.planes: list[Pixels] = [np.empty((height // step, width // step), np.uint8) for step in (1, 2, 2)]
        rows, columns = height // BLOCK, width // BLOCK
        self.resting = np.zeros((rows, columns), np.bool_)
        """Which blocks are as they were in the last picture."""
        self.flat = np.zeros((rows, 2, columns, 2), np.bool_)
        """Which quarters of each block have one level of luma."""
        self.left = len(repeats) + 1
        """How many pictures there are, from the present one on."""
        self._level, self._finer = level, np.zeros((rows, columns), np.int16)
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
            self.resting[:] = True
            self.resting.flat[patch.blocks] = False
            if patch.blocks.size:
                self._show(patch, count)

    @property
    def levels(self) -> Levels:
        """A block keeps its own until it changes, so that it is not encoded again."""
        return np.maximum(self._level - self._finer, 1)

    def refine_all(self, levels: int) -> bool:
        """For the rest of the shot. False if nothing can be finer."""
        before, self._level = self._level, max(self._level - levels, 1)
        return self._level < before

    def refine_at(self, pixels: Sequence[tuple[int, int]]) -> bool:
        """The blocks of some pixels, until they change. False if none can be finer."""
        blocks = {(y // BLOCK, x // BLOCK) for y, x in pixels}
        coarse = [block for block in blocks if self._finer[block] < self._level - 1]
        for block in coarse:
            self._finer[block] = max(self._finer[block] + _BESIDE_FLAT, _FLAT)
        return bool(coarse)

    def _show(self, patch: Patch, count: int) -> None:
        apply(patch, self.planes)
        quarters = flat_quarters(patch.planes[0]).reshape(len(patch.blocks), 2, -1, 2).swapaxes(1, 2)
        rows, columns = np.unravel_index(patch.blocks, self.resting.shape)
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
