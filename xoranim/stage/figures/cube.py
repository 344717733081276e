"""The cube of three bits, drawn by a parallel projection that can turn."""

from collections.abc import Iterable
from itertools import combinations
from typing import Self

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from xoranim.compute.gates import Row, rows
from xoranim.compute.hulls import convex_hull
from xoranim.lecture.theme import Theme
from xoranim.stage.layout import Point
from xoranim.stage.shapes import Marker, Region, Stroke

CORNERS = rows(3)
EDGES = [(a, b) for a, b in combinations(CORNERS, 2) if np.count_nonzero(np.subtract(a, b)) == 1]
_HINDMOST = (0, 0, 1)


def oblique(depth: float = 1.0) -> Point:
    """Where each axis points when x₁ runs right and x₂ up, as in the plane, and x₃ recedes by ``depth``."""
    return np.array([[1, 0, 0], [0, 1, 0], [0.52 * depth, 0.36 * depth, 0]])


def on_its_corner(turn: float = 0.0, tilt: float = 0.24) -> Point:
    """Where each axis points when (1, 1, 1) is straight above (0, 0, 0), seen from ``tilt`` radians above."""
    bearings = turn + np.radians([-15, 225, 105])
    across, away = np.sqrt(2 / 3) * np.cos(bearings), np.sqrt(2 / 3) * np.sin(bearings)
    return np.column_stack([across, np.cos(tilt) / np.sqrt(3) + np.sin(tilt) * away, np.zeros(3)])


class Cube(VGroup):
    """The twelve edges, dashed at the back. ``view`` holds the screen vector of each axis."""

    def __init__(self, theme: Theme, middle: Point, view: Point, width: float = 4) -> None:
        self._theme = theme
        self.front = Stroke(color=theme.axis, width=width)
        self.back = Stroke(color=theme.axis, width=0.7 * width, dash=width / 35)
        self.markers: dict[Row, Marker] = {}
        super().__init__(self.back, self.front)
        self.look(middle, view)

    def at(self, coordinates: ArrayLike) -> Point:
        return np.asarray(self.middle + (np.asarray(coordinates, dtype=float) - 0.5) @ self.view)

    def look(self, middle: Point, view: Point) -> Self:
        """Move and turn, and take the markers along."""
        self.middle, self.view = middle, view
        self.front.trace(*(self.at(edge) for edge in EDGES if _HINDMOST not in edge))
        self.back.trace(*(self.at(edge) for edge in EDGES if _HINDMOST in edge))
        for row, marker in self.markers.items():
            marker.move_to(self.at(row))
        return self

    def marker(self, row: Row, label: int, radius: float = 0.2) -> Marker:
        return Marker(self._theme, label, self.at(row), radius)

    def section(self, weights: ArrayLike, bias: float) -> Point:
        """The screen polygon in which the plane ``weights · x + bias = 0`` meets the cube."""
        ends = np.array(EDGES, dtype=float)
        heights = ends @ np.asarray(weights, dtype=float) + bias
        cut = (heights[:, 0] < 0) != (heights[:, 1] < 0)
        shares = heights[cut, :1] / (heights[cut, :1] - heights[cut, 1:])
        points = self.at(ends[cut, 0] + shares * (ends[cut, 1] - ends[cut, 0]))
        if not len(points):
            return points
        across, up, _ = (points - points.mean(axis=0)).T
        return np.asarray(points[np.argsort(np.arctan2(up, across))])

    def cut(self, weights: ArrayLike, bias: float, color: str) -> Region:
        return Region(self.section(weights, bias), color=color, opacity=0.35, width=5, z_index=1)

    def part(self, corners: Iterable[Row], color: str, width: float = 12) -> Region:
        """The outline of some corners: a face, an edge, the whole cube, or a dot on a single corner."""
        points = self.at(list(corners))
        if len(points) == 1:
            angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
            outline = points + width / 45 * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
        else:
            outline = np.array(
                [(x, y, 0) for x, y in convex_hull(points[:, :2].round(6)).vertices], dtype=float
            )
        return Region(outline, color=color, opacity=0.25, width=width, z_index=1)
