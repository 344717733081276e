"""A 2-2-1 network as a diagram, and its hidden units as formulas whose three moves can be picked out."""

from fractions import Fraction

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Animation, Create, FadeIn, FadeOut, VGroup

from xoranim.compute.activations import sigmoid
from xoranim.compute.layers import Layer
from xoranim.lecture.spelling import spell
from xoranim.lecture.theme import Theme
from xoranim.stage.diagram import NetworkDiagram
from xoranim.stage.layout import Z_MARKER, Box, Point
from xoranim.stage.motion import Dim
from xoranim.stage.shapes import Stroke
from xoranim.stage.text import Formula, Label


class NamedNetwork(NetworkDiagram):
    """Inputs x, hidden units h in their colours under a ``heading``, and the output y."""

    def __init__(self, theme: Theme, box: Box, heading: Label) -> None:
        super().__init__(theme, box, (2, 2, 1), radius=0.52)
        self._colors = (theme.second, theme.third)
        for unit, color in zip(self.units[1], self._colors, strict=True):
            unit.set_stroke(color, 5)
        names = {"x_1": None, "x_2": None, "h_1": theme.second, "h_2": theme.third, "y": None}
        units = [unit for layer in self.units for unit in layer]
        self._names = [
            Formula(theme, name, size=56, color=names[name]).move_to(unit)
            for name, unit in zip(names, units, strict=True)
        ]
        self.heading = heading.next_to(self.units[1][0], UP, 0.25)
        self.add(*self._names)

    def show_sigmoids(self) -> list[Animation]:
        """Replace each hidden unit's name with the graph of its squash."""
        z = np.linspace(-1, 1, 30)
        graph = np.column_stack([z, 1.3 * (sigmoid(7 * z) - 0.5), 0 * z])
        curves = [
            Stroke(unit.get_center() + graph * unit.width * 0.3, color=color, z_index=Z_MARKER)
            for unit, color in zip(self.units[1], self._colors, strict=True)
        ]
        names = self._names[2:4]
        self.remove(*names).add(*curves)
        return [*map(FadeOut, names), *map(Create, curves)]

    def light_output(self) -> Animation:
        return self.units[2][0].animate.set_stroke(self._theme.accent, 5).build()


class UnitFormulas(VGroup):
    """h = σ(g(w·x + c)) for each of a layer's two units, one above the other, round ``center``."""

    def __init__(self, theme: Theme, layer: Layer, center: Point) -> None:
        self._theme = theme
        self.rows = []
        for index, color in enumerate((theme.second, theme.third)):
            first, second = (_term(weight, f"x_{n + 1}") for n, weight in enumerate(layer.weights[index]))
            squash = rf"sigma \({spell(layer.gain)} \("
            parts = (
                f"h_{index + 1} =",
                squash,
                first.lstrip("+") + second,
                _term(layer.bias[index]),
                r"\)\)",
            )
            self.rows.append(Formula(theme, *parts, size=56, color=color).sit(DOWN * 0.8 * index, "left"))
        # Like parts stand in columns, so that one bracket can mark a move in both rows.
        for column in range(2, 5):
            edge = max(row[column].get_right()[0] for row in self.rows)
            for row in self.rows:
                row[column:].shift(RIGHT * (edge - row[column].get_right()[0]))
        super().__init__(*self.rows)
        self.move_to(center)
        self._moves = [VGroup(*(row[n] for row in self.rows for n in parts)) for parts in ([2], [3], [1, 4])]

    def focus(self, move: int | None, name: Label | None = None) -> list[Animation]:
        """Dim all but one move (0 linear map, 1 shift, 2 squash), or none. A ``name`` is put under it."""
        levels = (1 if move in (None, index) else 0.35 for index in range(3))
        dims: list[Animation] = [Dim(*parts, to=to) for parts, to in zip(self._moves, levels, strict=True)]
        if move is None or name is None:
            return dims
        return [*dims, FadeIn(self._bracket(move, name), shift=UP * 0.15)]

    def _bracket(self, move: int, name: Label) -> VGroup:
        column = VGroup(*(row[(2, 3, 1)[move]] for row in self.rows))
        below = UP * (self.rows[-1].get_bottom()[1] - 0.22)
        left, right = (
            RIGHT * column.get_edge_center(side)[0] + below - side * 0.04 for side in (LEFT, RIGHT)
        )
        bracket = Stroke([left + UP * 0.1, left, right, right + UP * 0.1], color=self._theme.text, width=3)
        mark = VGroup(bracket, name.next_to(bracket, DOWN, 0.14))
        self._moves[move].add(mark)
        self.add(mark)
        return mark


def _term(factor: float, symbol: str = "") -> str:
    """A signed term, with no factor of 1 before a symbol."""
    size = "" if symbol and abs(factor) == 1 else spell(abs(Fraction(factor)))
    return f"{'-' if factor < 0 else '+'} {size} {symbol}"
