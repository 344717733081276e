"""Remembering the lengths of curves, which Manim measures afresh for every point that it is asked for along a path."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

_MOST = 20_000
_MEASURE = VMobject.get_nth_curve_length_pieces


@contextmanager
def remembering_lengths() -> Iterator[None]:
    """Manim still does the measuring, once for each curve, so every length is the same to the last bit."""
    known: dict[tuple[bytes, int | None], NDArray[np.float64]] = {}

    def pieces(self: VMobject, n: int, sample_points: int | None = None) -> NDArray[np.float64]:
        if type(self).get_nth_curve_function is not VMobject.get_nth_curve_function:
            return _MEASURE(self, n, sample_points)
        key = (self.get_nth_curve_points(n).tobytes(), sample_points)
        if key not in known:
            if len(known) == _MOST:
                known.clear()
            known[key] = _MEASURE(self, n, sample_points)
        return known[key].copy()

    VMobject.get_nth_curve_length_pieces = pieces  # type: ignore[method-assign]
    try:
        yield
    finally:
        VMobject.get_nth_curve_length_pieces = _MEASURE  # type: ignore[method-assign]
