"""The plane of weights, a slider for the bias and the table of inequalities, kept in step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from manim import DOWN, TAU, Animation, Dot, FadeIn, FadeOut, Mobject

from xoranim.compute.inequalities import Inequality
from xoranim.lecture.theme import Theme
from xoranim.stage.figures.demand_table import MIDDLE, Corner
from xoranim.stage.figures.gate_panel import LEFT_BOX
from xoranim.stage.figures.sign_line import BiasSlider
from xoranim.stage.figures.weight_plane import WeightPlane
from xoranim.stage.layout import Point
from xoranim.stage.motion import Sweep


class WeightSpace:
    """The first of the ``rows`` is about b alone, and is drawn on the slider. The others are fences."""

    def __init__(self, theme: Theme, rows: Sequence[Corner], bias: int) -> None:
        self.rows, self._leaning = rows, bias
        self.plane = WeightPlane(theme, LEFT_BOX, rows[0].inequality, bias)
        self.slider = BiasSlider(theme, MIDDLE + DOWN * 2.15)
        self.ray = self.slider.ray(rows[0].inequality.strict)
        self.probe = Dot(radius=0.12, color=theme.text, z_index=5)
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
        return [*(row.relabel(new) for row, new in pairs), FadeOut(*gone), FadeIn(*come)]

    def try_weights(self, weights: Point) -> None:
        """Put the probe at (w₁, w₂), and tick or cross each row."""
        self.probe.move_to(self.plane.axes.at(weights))
        for row in self.rows:
            row.judge(weights, self.plane.bias)

    def tour(self, start: Point, around: Point, turns: float, **timing: Any) -> Sweep:
        """The probe circles a point."""
        arm = complex(*(start - around))

        def visit(angle: float) -> None:
            turned = arm * np.exp(1j * angle)
            self.try_weights(around + np.array([turned.real, turned.imag]))

        return Sweep([self.probe, *self.verdicts], visit, 0, TAU * turns, **timing)
