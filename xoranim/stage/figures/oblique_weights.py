"""The space of (w₁, w₂, b) on oblique axes, where a step that changes only b can still be seen."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Dot, VGroup

from xoranim.lecture.spelling import spell
from xoranim.lecture.theme import Theme
from xoranim.stage.layout import Z_GRID, Z_MARKER, Box, Point
from xoranim.stage.plane import Coordinates
from xoranim.stage.shapes import Pointer, Stroke
from xoranim.stage.text import Formula, Readout

# Where the axes point on screen. This b keeps the loop an open kite, with no two steps along one line.
AXES = np.array([[1, 0, 0], [0, 1, 0], [0.5, -0.5, 0]])
NAMES = ("w_1", "w_2", "b")


@dataclass(frozen=True)
class View:
    """``box`` shows the projected point ``middle`` at its centre, with ``reach`` of weight to a screen unit.

    ``tucked`` goes from 0, with the axes through the origin, to 1, with them a small key in the corner.
    """

    box: Box
    middle: Point
    reach: float
    tucked: float

    @classmethod
    def of(cls, box: Box, weights: Coordinates) -> Self:
        """The closest view of these weights and the origin that leaves room for the axes' names."""
        points = np.vstack([np.asarray(weights, dtype=float) @ AXES, np.zeros(3)])
        low, high = points.min(axis=0), points.max(axis=0)
        room = box.inset(0.3, 1.4, 0.6, 0.45)
        reach = max((high - low)[:2] / (room.width, room.height))
        return cls(box, (low + high) / 2 + (box.center - room.center) * reach, reach, 0)

    @classmethod
    def close(cls, box: Box, weights: Coordinates, reach: float) -> Self:
        """A view centred on these weights, wherever the origin is."""
        return cls(box, np.asarray(weights, dtype=float).mean(axis=0) @ AXES, reach, 1)

    def towards(self, other: "View", share: float) -> "View":
        """Part of the way to another view, zooming at an even rate."""
        reach = self.reach * (other.reach / self.reach) ** share
        level = math.isclose(self.reach, other.reach)
        pan = share if level else (reach - self.reach) / (other.reach - self.reach)
        box = Box(*(a + (b - a) * share for a, b in zip(self.box, other.box, strict=True)))
        tucked = self.tucked + (other.tucked - self.tucked) * share
        return View(box, self.middle + (other.middle - self.middle) * pan, reach, tucked)

    def at(self, weights: Coordinates) -> Point:
        """The screen point of ``(w₁, w₂, b)``, or the screen points of an array of them."""
        projected: Point = np.asarray(weights, dtype=float) @ AXES
        return self.box.center + (projected - self.middle) / self.reach


class ObliqueWeights(VGroup):
    """Three axes, and a grid on the plane b = 0 with the size of its cells.

    The weights themselves are the ``dot`` and its ``legs``, which are not members.
    """

    def __init__(self, theme: Theme, view: View) -> None:
        colors = (theme.second, theme.third, theme.accent)
        self._grid = Stroke(color=theme.grid, width=2, z_index=Z_GRID)
        self._axes = [Pointer(UP, UP, color=theme.axis, width=3) for _ in AXES]
        self._names = [Formula(theme, name, size=42, color=c) for name, c in zip(NAMES, colors, strict=True)]
        for name in self._names:
            name.set_stroke(theme.background, 10, background=True)
        self._ruler = Stroke(color=theme.axis, width=3)
        self._cell = Readout(theme, "", size=30, color=theme.muted)
        self.dot = Dot(radius=0.11, color=theme.text, z_index=Z_MARKER)
        self.legs = VGroup(*(Stroke(color=color, width=7, z_index=1) for color in colors))
        super().__init__(self._grid, *self._axes, *self._names, self._ruler, self._cell)
        self.look(view)

    def look(self, view: View) -> None:
        self.view = view
        box, origin = view.box, view.at((0, 0, 0))
        self._rule(origin)
        key = np.array([box.left + 0.45, box.bottom + 0.6, 0])
        for direction, axis, name in zip(AXES, self._axes, self._names, strict=True):
            tail, tip = _across(box.inset(0, 0.7, 0.2, 0.15), origin, direction)
            tail, tip = tail + (key - tail) * view.tucked, tip + (key + 0.7 * direction - tip) * view.tucked
            axis.aim(tail, tip)
            name.next_to(tip, RIGHT if direction[0] else LEFT, 0.14).shift(DOWN * 0.06 * abs(direction[1]))

    def spell_out(self, weights: Point) -> None:
        """Make the ``legs`` walk from the origin to the weights, along each axis in turn."""
        corners = self.view.at(np.tri(4, 3, -1) * weights)
        for index, leg in enumerate(self.legs):
            leg.trace(corners[index : index + 2])

    def _rule(self, origin: Point) -> None:
        box, reach = self.view.box, self.view.reach
        decade = 10.0 ** math.floor(math.log10(reach * 0.5))
        cell = next(n * decade for n in (1, 2, 5, 10) if n * decade >= reach * 0.5)
        side = cell / reach
        xs = np.arange(box.left + (origin[0] - box.left) % side, box.right, side)
        ys = np.arange(box.bottom + (origin[1] - box.bottom) % side, box.top, side)
        self._grid.trace(
            *([(x, box.bottom, 0), (x, box.top, 0)] for x in xs),
            *([(box.left, y, 0), (box.right, y, 0)] for y in ys),
        )
        self._cell.set_text(spell(cell)).sit(box.at(1, 1) + DOWN * 0.18, "right")
        right = self._cell.get_corner(DOWN + LEFT) + LEFT * 0.12
        left = right + LEFT * side
        self._ruler.trace([left + UP * 0.12, left, right, right + UP * 0.12])


def _across(box: Box, point: Point, direction: Point) -> tuple[Point, Point]:
    """Where the line through a point enters and leaves a box. A point outside is first moved to the edge."""
    low, high = box.at(0, 0), box.at(1, 1)
    point, moving = np.clip(point, low, high), direction != 0
    times = np.sort([(edge - point)[moving] / direction[moving] for edge in (low, high)], axis=0)
    return point + direction * times[0].max(), point + direction * times[1].min()
