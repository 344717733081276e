"""A square of the input plane, ruled like graph paper, on its way through a hidden layer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from manim import Circle, VGroup, VMobject

from xoranim.compute.gates import Gate
from xoranim.compute.layers import Network, pull_back
from xoranim.lecture.theme import Theme
from xoranim.stage.clipping import clip_line, clip_polygon, clip_polyline
from xoranim.stage.layout import Z_MARKER, Z_REGION, Box, Point
from xoranim.stage.plane import Plane
from xoranim.stage.shapes import Region, Stroke
from xoranim.stage.text import Formula

LOW, HIGH = -0.5, 1.5
CORNERS = np.array([[LOW, LOW], [HIGH, LOW], [HIGH, HIGH], [LOW, HIGH]])
CELLS, SAMPLES = 16, 40

# The linear map is shown in two halves, as its rigid part and then its stretch.
STOPS = (0, 0.5, 1, 2, 3)
# A window, as a range for each axis, that frames the sheet at each of those stops.
WINDOWS = np.array(
    [
        [[-0.58, 1.58], [-0.58, 1.58]],
        [[-0.58, 1.58], [-1.58, 0.58]],
        [[-1.75, 4.75], [-4.75, 1.75]],
        [[-2.25, 4.25], [-2.25, 4.25]],
        [[-0.1, 1.18], [-0.1, 1.18]],
    ]
)


@dataclass(frozen=True)
class Decision:
    """On the sheet before it moves: the curves where a network's answer changes, and where it is 1."""

    boundary: list[Point]
    firing: Point

    @classmethod
    def of(cls, network: Network) -> Self:
        curve = region = pull_back(network, samples=160)
        for normal in np.eye(2):
            region = clip_polygon(clip_polygon(region, normal, -LOW), -normal, HIGH)
        runs = clip_polyline(curve, CORNERS[0], CORNERS[2])
        return cls([_sampled(run) for run in runs], _sampled(np.vstack([region, region[:1]])))


class WarpedGrid(VGroup):
    """The ruled sheet with a gate's points, their hulls, and what a 2-2-1 network draws on it.

    ``pose`` carries its members through the hidden layer. At first those are the ``plane`` and ``markers``;
    ``carry`` takes on its other parts when the story reaches them.
    """

    def __init__(self, theme: Theme, box: Box, gate: Gate, network: Network) -> None:
        units = (theme.second, theme.third)
        self.plane = Plane(theme, box)
        self.cloth = Region(color=theme.tint(theme.text, 0.07), opacity=1, z_index=Z_REGION)
        self.firing = Region(color=theme.tint(theme.one, 0.3), opacity=1, z_index=Z_REGION + 0.1)
        self.ruling = Stroke(color=theme.tint(theme.text, 0.36), width=1.8, z_index=Z_REGION + 0.2)
        self.origin = Stroke(color=theme.axis, width=2.5, z_index=Z_REGION + 0.3)
        self.unit_lines = VGroup(*(Stroke(color=color, width=6) for color in units))
        self.boundary = Stroke(color=theme.accent, width=7, z_index=2)
        self.hulls = VGroup(*(Stroke(color=theme.of(label), width=7, z_index=3) for label in (0, 1)))
        self.crossing = Circle(0.15, theme.text, stroke_width=5, z_index=Z_MARKER + 1)
        self.markers = VGroup(*(self.plane.marker(row, gate(row)) for row in gate.rows))
        self._hidden_names = VGroup(
            Formula(theme, f"h_{n + 1}", size=42, color=color).move_to(self.plane.names[n])
            for n, color in enumerate(units)
        )
        super().__init__(self.plane, self._hidden_names, self.markers)

        self._rows, self._labels = np.array(gate.rows, dtype=float), np.array(gate.outputs)
        rules = np.stack(np.meshgrid(*(np.linspace(LOW, HIGH, n + 1) for n in (SAMPLES, CELLS))), axis=-1)
        self._rules = np.concatenate([rules, rules[..., ::-1]])
        self._outline = _sampled(np.vstack([CORNERS, CORNERS[:1]]))
        self._moves, self._window, self._naming = 0.0, np.zeros((2, 2)), (1.0, 1.0)
        self.wire(network)

    def carry(self, *parts: VMobject) -> None:
        self.add(*parts)
        self.pose(self._moves)

    def wire(self, network: Network) -> None:
        """Take another network, and stay as far through its layer."""
        self._layer = network.layers[0]
        left, _, right = np.linalg.svd(self._layer.weights)
        self._rigid = left @ right
        self.pose(self._moves)

    def decide(self, decision: Decision) -> None:
        """Set what ``boundary`` and ``firing`` show."""
        self._decision = decision
        self._place_decision()

    def pose(self, moves: float, window: Point | None = None) -> None:
        """Show the sheet after 0 to 3 moves (linear map, shift, squash), by default filling the plane."""
        window = _between(WINDOWS, moves) if window is None else window
        if not np.array_equal(window, self._window):
            self.plane.rescale(*window, *[4 if np.ptp(window[0]) < 3 else 5] * 2)
        self._moves, self._window = moves, window
        naming = (max(0.0, 1 - 4 * moves), max(0.0, 4 * moves - 11))
        if naming != self._naming:
            self._naming = naming
            self.plane.names.set_fill(opacity=naming[0])
            self._hidden_names.set_fill(opacity=naming[1])

        # Until the squash, a straight line needs only its ends.
        self.ruling.trace(*self._screen(self._rules[:, :: SAMPLES if moves <= 2 else 1]))
        self.cloth.trace(self._screen(self._outline))
        if self.origin in self.submobjects:
            self.origin.trace(*(self.plane.line_points(normal, 0) for normal in np.eye(2)))
        if self.unit_lines in self.submobjects:
            for stroke, weights, bias in zip(
                self.unit_lines, self._layer.weights, self._layer.bias, strict=True
            ):
                stroke.trace(self._screen(_sampled(clip_line(CORNERS, weights, bias))))
        self._place_decision()
        self._place_points()

    def _place_decision(self) -> None:
        if self.firing in self.submobjects:
            self.firing.trace(self._screen(self._decision.firing))
        if self.boundary in self.submobjects:
            self.boundary.trace(*map(self._screen, self._decision.boundary))

    def _place_points(self) -> None:
        """The hulls are those of the moved points. The diagonals themselves would bend, and still cross."""
        points = self._screen(self._rows)
        for marker, point in zip(self.markers, points, strict=True):
            _centre(marker, point)
        if self.hulls in self.submobjects:
            zeros, ones = (points[self._labels == label] for label in (0, 1))
            self.hulls[0].trace(zeros)
            self.hulls[1].trace(ones)
            steps = np.column_stack([zeros[1] - zeros[0], ones[0] - ones[1]])
            shares = np.linalg.lstsq(steps, ones[0] - zeros[0])[0]
            _centre(self.crossing, zeros[0] + shares[0] * steps[:, 0])
            self.crossing.stroke_rgbas[:, 3] = ((shares >= 0) & (shares <= 1)).all()

    def _screen(self, points: Point) -> Point:
        if self._moves == 0:
            return self.plane.at(points)
        stages = self._layer.stages(points)
        stops = (points, points @ self._rigid.T, stages.linear, stages.shifted, stages.squashed)
        return self.plane.at(_between(stops, self._moves))


def _centre(shape: VMobject, point: Point) -> None:
    """``move_to`` for a symmetric shape, several times as fast."""
    shape.points = shape.points + (point - shape.points.sum(axis=0) / len(shape.points))


def _between(stops: Sequence[Point] | Point, moves: float) -> Point:
    """Part of the way from one of ``STOPS`` to the next, given what holds at each."""
    place = np.interp(moves, STOPS, range(len(STOPS)))
    before, after = stops[math.floor(place)], stops[math.ceil(place)]
    return np.asarray(before + (after - before) * (place % 1))


def _sampled(line: Point) -> Point:
    """A polyline with enough points added for its image to look smooth."""
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    stops = np.union1d(along, np.arange(0, along[-1], (HIGH - LOW) / SAMPLES))
    return np.column_stack([np.interp(stops, along, line[:, axis]) for axis in (0, 1)])
