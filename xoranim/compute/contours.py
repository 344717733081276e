"""Level curves and filled regions of a field sampled on a grid, by marching squares.

A field is given as `values[j, i]`, its value at `(xs[i], ys[j])`. The regions above rising levels are
nested, so painting them over one another in a translucent colour gives the field's bands, with no seams.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["level_curves", "regions"]

Points = NDArray[np.float64]

# A cell's corners, anticlockwise from the lower left, as (row, column). Side k runs from corner k to k + 1.
CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
ENDS = np.roll(CORNERS, -1, axis=0)
ACROSS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])


def regions(values: ArrayLike, xs: ArrayLike, ys: ArrayLike, levels: Sequence[float]) -> list[list[Points]]:
    """For each level, the polygons that bound the part of the grid where the field is at least that level.

    Outlines run anticlockwise and holes clockwise, so one path made of them all fills correctly.
    `values` may also be a stack of fields, one for each level, which is much faster than a call for each.
    """
    found: list[list[Points]] = [[] for _ in levels]
    for level, points, _ in _outlines(values, xs, ys, levels):
        found[level].append(points)
    return found


def level_curves(values: ArrayLike, xs: ArrayLike, ys: ArrayLike, level: float) -> list[Points]:
    """The polylines on which the field equals the level, with higher values on their left.

    Each runs from edge to edge of the grid, or closes by ending on its first point.
    """
    curves = []
    for _, points, on_rim in _outlines(values, xs, ys, [level]):
        if not on_rim.any():
            curves.append(np.vstack([points, points[:1]]))
            continue
        order = np.roll(np.arange(len(points)), -int(on_rim.argmax()))
        runs = np.split(points[order], np.flatnonzero(on_rim[order]))
        curves += [run[1:] for run in runs if len(run) > 2]
    return curves


def _outlines(
    values: ArrayLike, xs: ArrayLike, ys: ArrayLike, levels: Sequence[float]
) -> list[tuple[int, Points, NDArray[np.bool_]]]:
    """Every closed outline: the index of its level, its points, and which of those only follow the rim."""
    excess, x, y = _framed(values, xs, ys, levels)
    inside = excess >= 0

    # An outline with the inside on its left enters a cell by each side that runs from inside to outside.
    corners = np.stack([inside[:, :-1, :-1], inside[:, :-1, 1:], inside[:, 1:, 1:], inside[:, 1:, :-1]])
    entries = np.flatnonzero(corners & ~corners[[1, 2, 3, 0]])
    side, level, row, column = np.unravel_index(entries, corners.shape)

    # It leaves by a side that runs from outside to inside. At a saddle there are two, and the centre decides.
    centre = sum(excess[level, row + up, column + along] for up, along in CORNERS) >= 0
    opposite, previous = (corners[(side + turn) % 4, level, row, column] for turn in (2, 3))
    leaving = (side + np.where(opposite & (previous | centre), 1, np.where(previous, 2, 3))) % 4
    next_cell = (row + ACROSS[leaving, 0], column + ACROSS[leaving, 1])
    following = np.searchsorted(entries, np.ravel_multi_index(((leaving + 2) % 4, level, *next_cell), corners.shape))

    j0, i0 = row + CORNERS[side, 0], column + CORNERS[side, 1]
    j1, i1 = row + ENDS[side, 0], column + ENDS[side, 1]
    first, last = excess[level, j0, i0], excess[level, j1, i1]
    share = first / (first - last)
    points = np.stack([x[i0] + share * (x[i1] - x[i0]), y[j0] + share * (y[j1] - y[j0])], axis=1)

    # Of a straight run along the rim, only the two ends are needed.
    on_rim = np.isneginf(last)
    straight = on_rim & on_rim[following] & (side == side[following])
    needed = np.ones(len(entries), dtype=bool)
    needed[following[straight & straight[following]]] = False
    loops = [loop[needed[loop]] for loop in _cycles(following.tolist())]
    return [(int(level[loop[0]]), points[loop], on_rim[loop]) for loop in loops]


def _framed(values: ArrayLike, xs: ArrayLike, ys: ArrayLike, levels: Sequence[float]) -> tuple[Points, Points, Points]:
    """The field less each level, in a frame of −∞ and of no width, so that outlines close along the rim."""
    field, x, y, heights = (np.asarray(array, dtype=float) for array in (values, xs, ys, levels))
    if any(axis.ndim != 1 or axis.size < 2 or not (axis[1:] > axis[:-1]).all() for axis in (x, y)):
        raise ValueError("xs and ys must each be two or more numbers in rising order.")
    if field.shape not in ((y.size, x.size), (heights.size, y.size, x.size)):
        raise ValueError("A field needs a row for each y and a column for each x; a stack, a field a level.")
    if not (np.isfinite(field).all() and np.isfinite(heights).all()):
        raise ValueError("The field and the levels must be finite.")
    framed = np.full((heights.size, y.size + 2, x.size + 2), -np.inf)
    framed[:, 1:-1, 1:-1] = field - heights[:, None, None]
    return framed, np.concatenate([x[:1], x, x[-1:]]), np.concatenate([y[:1], y, y[-1:]])


def _cycles(following: list[int]) -> list[NDArray[np.intp]]:
    """The cycles of a permutation, which is used up."""
    cycles = []
    for start in range(len(following)):
        if following[start] < 0:
            continue
        cycle, at = [], start
        while (then := following[at]) >= 0:
            cycle.append(at)
            following[at], at = -1, then
        cycles.append(np.array(cycle))
    return cycles
