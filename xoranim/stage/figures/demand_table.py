"""A gate's inequalities, written under the formula for z with like terms in columns, ready to be added."""

import numpy as np
from manim import (
    DOWN,
    RIGHT,
    UP,
    Animation,
    AnimationGroup,
    FadeIn,
    FadeOut,
    LaggedStart,
    Mobject,
    ReplacementTransform,
    TransformFromCopy,
    VGroup,
)

from xoranim.compute.inequalities import Inequality
from xoranim.lecture.spelling import spell
from xoranim.lecture.theme import Theme
from xoranim.stage.figures.sign_line import tenths
from xoranim.stage.layout import Point
from xoranim.stage.shapes import Marker, Stroke
from xoranim.stage.text import Formula, Readout

MIDDLE = RIGHT * 3.25
"""The middle of the right half of the screen, where the algebra is written."""

SIZE = 58
NAMES = ("w_1", "w_2", "b")

# Where each column's middle is, across the screen.
_MARKER, _CORNER, _RELATION, _ZERO = 0.2, 1.05, 5.68, 6.2
_TERMS, _PLUSES = (2.2, 3.75, 5.08), (2.98, 4.53)
_LEAN = 0.22  # how far a weight stands aside for its input
_SOLVED_RELATION, _SOLVED_LIMIT = 4.53, 4.95

_RELATIONS = {True: "<", False: ">="}


def colors(theme: Theme) -> tuple[str, str, str]:
    """Those of w₁, w₂ and b."""
    return theme.second, theme.third, theme.accent


class Line(VGroup):
    """Symbols on one baseline, each placed by its column."""

    def __init__(self, theme: Theme, level: float) -> None:
        super().__init__()
        self.theme, self.level = theme, level

    def write(self, source: str, x: float, color: str | None = None, size: float = SIZE) -> Formula:
        return Formula(self.theme, source, size=size, color=color).sit((x, self.level, 0))

    def weighted_sum(self, inputs: list[str]) -> VGroup:
        """The parts of w₁x₁ + w₂x₂ + b, in reading order, with these inputs."""
        w1, w2, b = (
            self.write(name, x - lean, color)
            for name, x, lean, color in zip(NAMES, _TERMS, (_LEAN, _LEAN, 0), colors(self.theme), strict=True)
        )
        x1, x2 = (self.write(source, x + 0.29) for source, x in zip(inputs, _TERMS, strict=False))
        return VGroup(w1, x1, self.write("+", _PLUSES[0]), w2, x2, self.write("+", _PLUSES[1]), b)

    def beside(self, x: float) -> Point:
        """The point at half the height of a digit."""
        return np.array([x, self.level + 0.12, 0])


class Definition(Line):
    """z = w₁x₁ + w₂x₂ + b."""

    def __init__(self, theme: Theme, level: float) -> None:
        super().__init__(theme, level)
        self.lead, self.sum = self.write("z =", _CORNER + 0.15), self.weighted_sum(["x_1", "x_2"])
        self.add(self.lead, self.sum)


class Demand(Line):
    """An inequality. ``terms`` and ``pluses`` are keyed by column, and leave out what is multiplied by 0."""

    def __init__(self, theme: Theme, level: float, inequality: Inequality) -> None:
        super().__init__(theme, level)
        self.inequality, self.label = inequality, int(not inequality.strict)
        self.terms = {
            i: self.write(f"{'' if times == 1 else times} {NAMES[i]}", _TERMS[i], colors(theme)[i])
            for i, times in enumerate(inequality.coefficients)
            if times
        }
        self.pluses = {i: self.write("+", _PLUSES[i - 1]) for i in list(self.terms)[1:]}
        self.side = VGroup(*self.terms.values(), *self.pluses.values())
        self.relation = self.write(_RELATIONS[inequality.strict], _RELATION, theme.of(self.label))
        self.zero = self.write("0", _ZERO, theme.of(self.label))
        self.add(self.side, self.relation, self.zero)


class Total(Demand):
    """The sum of a class's inequalities."""

    def gather(self, rows: list["Corner"]) -> Animation:
        """Copies of the rows' symbols slide down their columns and merge."""
        self.markers = VGroup(
            *(row.marker.copy().move_to(self.beside(_MARKER + 1.1 * i)) for i, row in enumerate(rows))
        )
        plus = self.write("+", _MARKER + 0.55)
        columns = [
            _merge([row.terms[i] for row in rows if i in row.terms], term, times)
            for (i, term), times in zip(self.terms.items(), self.inequality.coefficients, strict=True)
        ]
        markers = (TransformFromCopy(row.marker, to) for row, to in zip(rows, self.markers, strict=True))
        self.origin = VGroup(self.markers, plus)
        return LaggedStart(
            AnimationGroup(*markers, FadeIn(plus)),
            columns[0],
            *(AnimationGroup(columns[i], FadeIn(sign)) for i, sign in self.pluses.items()),
            AnimationGroup(
                _merge([row.relation for row in rows], self.relation),
                _merge([row.zero for row in rows], self.zero),
            ),
            lag_ratio=0.45,
        )

    def close_up(self, baseline: Point) -> Animation:
        """Leave the columns, and become one large formula, ``large``, whose last two parts are the bound."""
        parts = [self.terms[0], *(p for i in self.pluses for p in (self.pluses[i], self.terms[i]))]
        inks = [part[0] for part in (*parts, self.relation, self.zero)]
        sources = ((ink.note.text, ink.get_fill_color().to_hex()) for ink in inks)
        self.large = Formula(self.theme, *sources, size=80).sit(baseline)
        return AnimationGroup(*map(ReplacementTransform, inks, self.large))


class Corner(Demand):
    """The inequality of one row of the truth table, after that row's marker and coordinates."""

    def __init__(self, theme: Theme, level: float, inequality: Inequality) -> None:
        super().__init__(theme, level, inequality)
        self.row = inequality.coefficients[:-1]
        self.marker = Marker(theme, self.label, self.beside(_MARKER))
        self.coordinates = self.write(spell(self.row), _CORNER, theme.muted, size=44)
        self.limit = Readout(theme, "0", size=SIZE, color=theme.accent).sit((_SOLVED_LIMIT, level, 0), "left")
        self.verdict = Stroke(color=theme.text, width=7)
        self._full = self.weighted_sum([f"dot.op {x}" for x in self.row])
        self.add(self.marker, self.coordinates)

    def substitute(self, definition: Definition, marker: Marker, tag: Formula) -> Animation:
        """The corner's marker and its condition on z fly in, and the formula drops with its inputs filled."""
        drop = DOWN * (definition.level - self.level)
        parts = [
            FadeIn(part, shift=drop) if i in (1, 4) else TransformFromCopy(definition.sum[i], part)
            for i, part in enumerate(self._full)
        ]
        arrival = (TransformFromCopy(marker, self.marker), FadeIn(self.coordinates, target_position=marker))
        condition = (TransformFromCopy(tag[1], self.relation[0]), TransformFromCopy(tag[2], self.zero[0]))
        return LaggedStart(
            AnimationGroup(*arrival), AnimationGroup(*parts), AnimationGroup(*condition), lag_ratio=0.35
        )

    def drop_zeros(self) -> Animation:
        """Each product with 0 falls away, and with it the sign that is then spare."""
        kept = {3 * i + k for i in self.terms for k in (0, 1)} | {3 * i - 1 for i in self.pluses}
        return FadeOut(*(part for i, part in enumerate(self._full) if i not in kept), shift=DOWN * 0.2)

    def drop_ones(self) -> Animation:
        return AnimationGroup(
            *(ReplacementTransform(self._full[3 * i], term) for i, term in self.terms.items()),
            *(ReplacementTransform(self._full[3 * i - 1], sign) for i, sign in self.pluses.items()),
            *(FadeOut(self._full[3 * i + 1]) for i, x in enumerate(self.row) if x),
        )

    def solve(self, bias: float) -> Animation:
        """b hops over the sign and becomes a number: the limit on the weights."""
        self.set_bias(bias)
        b, plus = self.terms.pop(2), self.pluses.pop(2)
        self.side.remove(b, plus)
        self.remove(self.zero)
        self.add(self.limit)
        return AnimationGroup(
            FadeOut(b, plus, self.zero, shift=UP * 0.15),
            AnimationGroup(
                self.relation.animate.set_x(_SOLVED_RELATION),
                self.side.animate.set_x(self.side.get_x() + _TERMS[1] - _TERMS[max(self.terms)]),
            ),
            FadeIn(self.limit, shift=DOWN * 0.15),
            lag_ratio=0.6,
        )

    def line_up(self) -> Animation:
        """Move under the rows that are solved: b has no weight to trade places with."""
        return (
            VGroup(self.side, self.relation, self.zero)
            .animate.shift(RIGHT * (_SOLVED_RELATION - _RELATION))
            .build()
        )

    def set_bias(self, bias: float) -> None:
        self.limit.show(tenths(-bias))

    def relabel(self, inequality: Inequality) -> Animation:
        """The marker changes class, and the sign turns round."""
        self.inequality, self.label = inequality, int(not inequality.strict)
        color = self.theme.of(self.label)
        relation = self.write(_RELATIONS[inequality.strict], self.relation.get_x(), color)
        old, self.relation = self.relation, relation
        self.remove(old)
        self.add(relation)
        return AnimationGroup(
            self.marker.animate.become(Marker(self.theme, self.label, self.marker.get_center())),
            AnimationGroup(FadeOut(old, shift=UP * 0.25), FadeIn(relation, shift=UP * 0.25), lag_ratio=0.5),
        )

    def judge(self, weights: Point, bias: float) -> None:
        """Tick the row if these weights meet it, and cross it if they do not."""
        tick = [[(-1, 0, 0), (-0.3, -0.8, 0), (1.1, 1, 0)]]
        cross = [[(-1, 1, 0), (1, -1, 0)], [(1, 1, 0), (-1, -1, 0)]]
        met = self.inequality.holds(weights, bias)
        self.verdict.trace(*(np.array(tick if met else cross) * 0.15 + self.beside(_ZERO)))
        self.verdict.set_stroke(self.theme.second if met else self.theme.text)


def _merge(sources: list[Formula], target: Mobject, times: int = 1) -> Animation:
    """Copies of the sources land on the target. Several that add up turn into it only as they arrive."""
    first, *rest = sources
    landings = [FadeOut(source.copy(), target_position=target) for source in (sources if times > 1 else rest)]
    arrival = FadeIn(target, target_position=sources[-1]) if times > 1 else TransformFromCopy(first, target)
    return AnimationGroup(*landings, arrival)
