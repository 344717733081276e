"""The plane of weights, a slider for b, the inequalities and a small plane of inputs, kept in step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from manim import LEFT, RIGHT, TAU, Animation, Dot, Mobject

from xoranim.compute.inequalities import Inequality
from xoranim.lecture.theme import Theme
from xoranim.stage.figures.demand_table import Corner
from xoranim.stage.figures.divide import Divide
from xoranim.stage.figures.fades import Appear, Vanish
from xoranim.stage.figures.gate_panel import LEFT_BOX
from xoranim.stage.figures.sign_line import BiasSlider
from xoranim.stage.figures.weight_plane import WeightPlane
from xoranim.stage.layout import Box, Point
from xoranim.stage.motion import Sweep
from xoranim.stage.plane import Plane
from xoranim.stage.shapes import Marker, Region
from xoranim.stage.text import Formula

_INSET = Box(4.5, 6.35, -2.75, -0.9)
_SMALL = 0.13


class WeightSpace:
    """The first of the ``rows`` is about b alone, and is drawn on the slider. The others are fences.

    The ``probe`` is one choice of weights, and ``divide`` is the line that it draws among the ``corners``.
    """

    def __init__(self, theme: Theme, rows: Sequence[Corner], bias: int) -> None:
        self._theme, self.rows, self._leaning = theme, rows, bias
        self.plane = WeightPlane(theme, LEFT_BOX, rows[0].inequality, bias)
        self.slider = BiasSlider(theme, np.array([2.05, -2.1, 0]), reach=1.9)
        self.ray = self.slider.ray(rows[0].inequality.strict)
        self.probe = Dot(radius=0.12, color=theme.text, z_index=5)
        self.probe_name = Formula(theme, "(w_1, w_2)", size=48)
        inputs = Plane(theme, _INSET, (-0.4, 1.4), (-0.4, 1.4))
        self.frame = Region(
            [_INSET.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))],
            color=theme.axis,
            opacity=0,
            width=3,
        )
        self.corners = [inputs.marker(row.row, row.label, _SMALL) for row in rows]
        self.divide = Divide(theme, inputs, opacity=0.22)
        self.verdicts = [row.verdict for row in rows]

    @property
    def moved_by_bias(self) -> list[Mobject]:
        return [self.slider.handle, self.plane, *self.plane.fences, *(row.limit for row in self.rows[1:])]

    def set_bias(self, bias: float) -> None:
        self.slider.point_at(bias)
        self.plane.set_bias(bias)
        for row in self.rows[1:]:
            row.set_bias(bias)

    def move_bias(self, bias: int, **timing: Any) -> Sweep:
        """Slide b to −1 or 1, and the window after the fences."""
        start, leaning, self._leaning = self.plane.bias, self._leaning, bias

        def slide(time: float) -> None:
            self.plane.lean(leaning + (bias - leaning) * time)
            self.set_bias(start * (1 - time) + bias * time)

        return Sweep(self.moved_by_bias, slide, **timing)

    def relabel(self, demands: Sequence[Inequality]) -> list[Animation]:
        """Turn round each row in which another gate differs, with its fence."""
        pairs = [(row, new) for row, new in zip(self.rows, demands, strict=True) if new != row.inequality]
        gone, come = self.plane.refence(demands)
        if demands[0] != self.rows[0].inequality:
            gone.append(self.ray)
            self.ray = self.slider.ray(demands[0].strict)
            come.append(self.ray)
        markers = (
            corner.animate.become(Marker(self._theme, not new.strict, corner.get_center(), _SMALL)).build()
            for corner, new in zip(self.corners, demands, strict=True)
        )
        return [*(row.relabel(new) for row, new in pairs), *markers, Vanish(*gone), Appear(*come)]

    def scale_up(self, weights: Point, start: float, **timing: Any) -> Sweep:
        """Multiply a unit's weights and bias by a factor that grows to 1. Its line stays where it is."""

        def scale(factor: float) -> None:
            self.probe.move_to(self.plane.axes.at(weights * factor))
            self.probe_name.next_to(self.probe, LEFT if weights[0] > 0 else RIGHT, 0.15)
            self.slider.point_at(self.plane.bias * factor)
            self.divide.place(weights * factor, self.plane.bias * factor)

        scale(start)
        return Sweep(
            [self.probe, self.probe_name, self.slider.handle, self.divide], scale, start, 1, **timing
        )

    def try_weights(self, weights: Point) -> None:
        """Put the probe at (w₁, w₂), and tick or cross each row."""
        self.probe.move_to(self.plane.axes.at(weights))
        self.divide.place(weights, self.plane.bias)
        for row in self.rows:
            row.judge(weights, self.plane.bias)

    def tour(self, start: Point, around: Point, turns: float, **timing: Any) -> Sweep:
        """The probe circles a point."""
        arm = complex(*(start - around))

        def visit(angle: float) -> None:
            turned = arm * np.exp(1j * angle)
            self.try_weights(around + np.array([turned.real, turned.imag]))

        return Sweep([self.probe, self.divide, *self.verdicts], visit, 0, TAU * turns, **timing)
