"""XOR from three step units: as AND(OR, NAND), then as one threshold minus another."""

from fractions import Fraction

import numpy as np
from manim import (
    DOWN,
    LEFT,
    PI,
    RIGHT,
    UP,
    Circle,
    Create,
    FadeIn,
    FadeOut,
    GrowFromCenter,
    Indicate,
    LaggedStart,
    Mobject,
    ReplacementTransform,
    SurroundingRectangle,
    Transform,
    TransformFromCopy,
    VGroup,
)

from xoranim.compute.gates import Row
from xoranim.compute.layers import Network
from xoranim.lecture.facts.network import NetworkFacts
from xoranim.stage import Box, Dim, Formula, LectureScene, Marker, Plane, Reveal, Sweep, beat, spell
from xoranim.stage.figures.circuit import CircuitDiagram, firing_region, symbols, unit_formula
from xoranim.stage.figures.sum_line import SumLine

PLANE = Box(-5.85, -0.65, -1.95, 3.25)
DIAGRAM = Box(0.3, 6.1, 0.45, 3.05)
HEADER, BASELINES = -0.72, (-1.35, -2.0, -2.65)
FORMULAS, COLUMNS = -0.15, (4.45, 5.0, 5.55, 6.1)


class TwoLines(LectureScene):
    """Two hidden units draw a line each, and a third unit keeps what lies between them."""

    facts: NetworkFacts

    @beat
    def first_line(self) -> None:
        gate = self.facts.circuit.gate
        self.plane = Plane(self.theme, PLANE)
        self.points = {row: self.plane.marker(row, gate(row), 0.2) for row in gate.rows}
        self.diagram = CircuitDiagram(self.theme, DIAGRAM, symbols(self.theme, 2, 2))
        self.lines, self.sides, self.gates, self.weights, self.formulas = (VGroup() for _ in range(5))
        inputs = [self.diagram.node(0, index) for index in range(2)]
        self.play(FadeIn(self.plane), LaggedStart(*map(GrowFromCenter, self.points.values())))
        self.play(*map(TransformFromCopy, self.plane.names, (node[1] for node in inputs)), run_time=1.2)
        self.play(*(Create(node[0]) for node in inputs), run_time=0.6)
        self.hidden_unit(0, "first", self.facts.first_veto)

    @beat
    def second_line(self) -> None:
        self.hidden_unit(1, "second", self.facts.second_veto)

    @beat
    def both(self) -> None:
        self.strip = firing_region(self.plane, self.facts.circuit.network, self.theme.one)
        self.play(FadeOut(self.sides), FadeIn(self.strip), run_time=1.5)
        self.play(TransformFromCopy(self.strip, self.diagram.units[2][0]), run_time=1.1)
        self.explain(2, 0, "both", UP)
        hidden = VGroup(self.diagram.node(1, 0), self.diagram.node(1, 1))
        self.brand = self.label("hidden", size=32, width=1.1, height=0.8).move_to(hidden).shift(RIGHT * 0.35)
        self.play(FadeIn(self.brand), *(Indicate(unit, 1.15, unit.color) for unit in self.gates[:2]))

    @beat
    def one_row(self) -> None:
        self.ring = Circle(0.42, self.theme.accent, stroke_width=6).move_to(self.points[self.facts.first_one])
        self.table: dict[Row, VGroup] = {}
        self.play(Create(self.ring))
        self.flow(self.facts.first_one, 0.9)

    @beat
    def every_row(self) -> None:
        for row in (self.facts.second_one, self.facts.first_veto, self.facts.second_veto):
            self.diagram.rest()
            self.play(self.ring.animate.move_to(self.points[row]), run_time=0.5)
            self.flow(row, 0.35)
        self.diagram.rest()
        self.play(FadeOut(self.ring), *(Indicate(c[-1], 1.4, c[-1].color) for c in self.table.values()))

    @beat
    def band(self) -> None:
        self.sums = sums = SumLine(self.theme, PLANE, self.plane, (self.facts.lower, self.facts.upper))
        turning = [Transform(s, sums.upright(s), path_arc=-PI / 4) for s in (self.strip, *self.lines)]
        for point in self.points.values():
            turning.append(point.animate(path_arc=-PI / 4).move_to(sums.upright(point)))
        self.play(FadeOut(self.plane), run_time=0.6)
        self.play(*turning, run_time=1.6)
        self.play(
            FadeIn(sums), *(point.animate.move_to(sums.at(sum(row))) for row, point in self.points.items())
        )
        self.rule = self.formula(
            (f'"{spell(self.facts.lower)}"', self.theme.second),
            "<= x_1 + x_2 <",
            (f'"{spell(self.facts.upper)}"', self.theme.third),
        ).move_to(PLANE.at(0.5, 1.01))
        self.play(
            *map(TransformFromCopy, sums.thresholds, self.rule[::2]), Reveal(self.rule[1]), run_time=1.5
        )

    @beat
    def subtract(self) -> None:
        before, after = self.facts.circuit.network, self.facts.band.network
        first, second = (
            self.sums.graph(before.layers[0], unit, unit, self.diagram.symbols[1][unit]) for unit in range(2)
        )
        self.play(FadeIn(first), FadeIn(second), Dim(self.lines, self.strip, to=0.45), run_time=0.7)
        turned = self.sums.graph(after.layers[0], 1, 1, self.diagram.symbols[1][1])
        name = self.label("turned", size=36, color=self.theme.third, width=1.6, height=0.4)
        old = [self.gates[1], *(column[2] for column in self.table.values())]
        new = [name.move_to(old[0]), *(self.column(after, row)[2] for row in self.table)]
        self.play(Transform(second[0], turned[0]), run_time=1.2)
        self.rewire(1, 1, old, new)
        for column, digit in zip(self.table.values(), new[1:], strict=True):
            column[2] = digit
        self.gates[1] = name
        result = self.sums.graph(after, 0, 2, self.diagram.symbols[2][0])
        self.play(
            ReplacementTransform(first[0].copy(), result[0]),
            FadeOut(second[0].copy(), target_position=result[0]),
            FadeIn(result[1]),
            run_time=1.6,
        )
        self.rewire(2, 0, [self.gates[2]], [])
        self.graphs = VGroup(first, second, result)

    @beat
    def question(self) -> None:
        pairs = [
            SurroundingRectangle(column[1:3], color=self.theme.accent, buff=0.13, corner_radius=0.1)
            for column in self.table.values()
        ]
        inputs = [self.diagram.node(0, 0), self.diagram.node(0, 1), self.diagram.edges[0], self.weights[:2]]
        self.play(Dim(*inputs, self.gates[:2], self.formulas[:2], self.rule, self.graphs[2]))
        self.play(self.diagram.send(1, (1, 1), 1.2))
        self.play(Indicate(self.formulas[2], 1.08, self.theme.one))
        self.play(LaggedStart(*map(Create, sorted(pairs, key=Mobject.get_x)), lag_ratio=0.4), run_time=2.2)

    def hidden_unit(self, unit: int, name: str, veto: Row) -> None:
        """Slide a line in until it shuts out only `veto`, then turn it into a unit of the diagram."""
        layer, color = self.facts.circuit.network.layers[0], self.diagram.symbols[1][unit][1]
        weights, bias = layer.weights[unit], layer.bias[unit]
        line, side = (
            self.plane.line(weights, bias, color=color, width=7),
            self.plane.side(weights, bias, color=color),
        )

        def slide(offset: float) -> None:
            line.trace(self.plane.line_points(weights, offset))
            side.trace(self.plane.side_points(weights, offset))

        self.play(Sweep([side, line], slide, bias - 2.49, bias, run_time=1.7))
        self.play(
            TransformFromCopy(line, self.diagram.units[1][unit]),
            Indicate(self.points[veto], 1.5, self.theme.zero),
        )
        self.lines.add(line)
        self.sides.add(side)
        self.explain(1, unit, name, DOWN if unit else UP)

    def explain(self, layer: int, unit: int, name: str, side: np.ndarray) -> None:
        """Wire a unit, and let its formula grow out of the diagram."""
        weights, formula = self.wiring(self.facts.circuit.network, layer, unit)
        gate = self.label(name, size=36, color=self.diagram.symbols[layer][unit][1], width=1.3, height=0.4)
        gate.next_to(self.diagram.units[layer][unit], side, 0.12)
        self.play(*self.diagram.wire(layer, unit), FadeIn(weights), FadeIn(gate), run_time=0.8)
        self.play(TransformFromCopy(self.diagram.names[layer][unit][0], formula[0]), Reveal(*formula[1:]))
        self.weights.add(weights)
        self.formulas.add(formula)
        self.gates.add(gate)

    def rewire(self, layer: int, unit: int, old: list[Mobject], new: list[Mobject]) -> None:
        """Give a unit the band network's weights, and swap `old` for `new` as well."""
        index = 2 * (layer - 1) + unit
        weights, formula = self.wiring(self.facts.band.network, layer, unit)
        leaving = [self.weights[index], *self.formulas[index], *old]
        self.play(*(FadeOut(part, shift=UP * 0.15) for part in leaving), run_time=0.4)
        self.play(*(FadeIn(part, shift=UP * 0.15) for part in [weights, formula, *new]), run_time=0.6)
        self.weights[index], self.formulas[index] = weights, formula

    def wiring(self, network: Network, layer: int, unit: int) -> tuple[VGroup, Formula]:
        """A unit's weights on its edges, and its formula."""
        names, own = self.diagram.symbols, network.layers[layer - 1]
        formula = unit_formula(self.theme, names[layer][unit], names[layer - 1], own, unit, size=46)
        formula.sit((0, BASELINES[2 * (layer - 1) + unit], 0))
        formula.shift(RIGHT * (FORMULAS + 0.5) + LEFT * formula[1].get_left()[0])
        return self.diagram.weights(layer, unit, own.weights[unit]), formula

    def column(self, network: Network, row: Row) -> VGroup:
        """A row's column in the table: the inputs, each hidden value, and the class of the output."""
        _, hidden, (output,) = network.trace(row)
        x = COLUMNS[self.facts.circuit.gate.rows.index(row)]
        column = VGroup(self.formula("".join(map(str, row)), size=38).sit((x, HEADER, 0)))
        for value, (_, color), y in zip(hidden, self.diagram.symbols[1], BASELINES, strict=False):
            column.add(self.formula((spell(Fraction(value)), color), size=46).sit((x, y, 0)))
        return column.add(Marker(self.theme, int(output), (x, BASELINES[2] + 0.1, 0)))

    def flow(self, row: Row, step: float) -> None:
        """Light the units layer by layer, and write down what each gives."""
        network = self.facts.circuit.network
        self.table[row] = column = self.column(network, row)
        entries = [column[:1], column[1:3], column[3:]]
        for layer, values in enumerate(network.trace(row)):
            self.diagram.show(layer, values)
            sources = self.diagram.units[layer] if layer else [self.points[row]]
            moves = [FadeIn(e, target_position=s) for e, s in zip(entries[layer], sources, strict=True)]
            if layer < len(network.layers):
                moves.append(self.diagram.send(layer, values, 1))
            self.play(*moves, run_time=1.5 * step)
