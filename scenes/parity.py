"""Three-bit parity on a cube, then any Boolean function: as an XOR of ANDs, and as a network."""

from itertools import pairwise

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Circle,
    Create,
    FadeIn,
    FadeOut,
    GrowFromCenter,
    Indicate,
    LaggedStart,
    SurroundingRectangle,
    Transform,
    TransformFromCopy,
    VGroup,
)

from xoranim.compute.gates import Row
from xoranim.compute.normal_form import Term
from xoranim.lecture.facts.parity import ParityFacts
from xoranim.stage import STAGE, Box, Formula, LectureScene, Reveal, Stroke, Sweep, beat
from xoranim.stage.figures.circuit import CircuitDiagram, Symbol, symbols, unit_formula
from xoranim.stage.figures.cube import CORNERS, Cube, oblique, on_its_corner
from xoranim.stage.layout import Point

MIDDLE, SIDE = np.array([-3.3, 0.4, 0]), 3.4
PANEL = Box(0.5, 6.4, -2.8, 3.6)


def digits(row: Row) -> str:
    return "".join(map(str, row))


class Parity(LectureScene):
    """Hidden units are planes that cut the cube, and enough of them cut out any pattern."""

    facts: ParityFacts

    @beat
    def third_input(self) -> None:
        gate = self.facts.counting.gate
        self.cube = cube = Cube(self.theme, STAGE.center, SIDE * oblique(0.001))
        cube.markers = {row: cube.marker(row, gate((*row[:2], 0))) for row in CORNERS}
        front, back = ([row for row in CORNERS if row[2] == depth] for depth in (0, 1))
        self.play(Create(cube.front), *(GrowFromCenter(cube.markers[row]) for row in front), run_time=0.8)
        self.add(cube, *cube.markers.values())
        self.play(self.turn(MIDDLE, SIDE * oblique(), 1.6))
        self.names = VGroup(*map(self.corner_name, CORNERS))
        self.play(*self.relabel({row: gate(row) for row in back}), FadeIn(self.names))

        self.levels = VGroup()
        for count in range(4):
            level = [index for index, row in enumerate(CORNERS) if sum(row) == count]
            bit, at = gate(CORNERS[level[0]]), PANEL.at(0.36, 0.17 + 0.22 * count)
            color = self.theme.of(bit)
            names = VGroup(*(self.formula((digits(CORNERS[index]), color)) for index in level))
            word = self.label("odd" if bit else "even", color=color, size=48, width=1.5, height=0.9)
            self.levels.add(names.arrange(RIGHT, buff=0.45).move_to(at), word.sit(at + (3, -0.13, 0)))
            sources = (self.names[index] for index in level)
            self.play(*map(TransformFromCopy, sources, names), FadeIn(word), run_time=0.85)

    @beat
    def chain(self) -> None:
        inputs, hidden, output = symbols(self.theme, 3, 2)
        answer = ("u", self.theme.accent)
        more = [(f"h_{index}", color) for index, (_, color) in enumerate(hidden, start=3)]
        first = CircuitDiagram(self.theme, Box(0.4, 3.8, 0.75, 3.0), [inputs[:2], hidden, [answer]], 0.38)
        second = CircuitDiagram(
            self.theme, Box(3.0, 6.4, 0.75, 3.0), [[answer, inputs[2]], more, output], 0.38
        )
        second.shift(first.units[2][0].get_center() - second.units[0][0].get_center())
        inner = self.formula(answer, "=", "x_1 xor x_2", size=56).sit(PANEL.at(0.2, 0.2), "left")
        outer = self.formula(output[0], "=", answer, "xor x_3", size=56).sit(PANEL.at(0.2, 0.06), "left")
        self.play(FadeOut(self.levels), run_time=0.5)
        self.play(FadeIn(first), Reveal(inner), run_time=1.2)
        self.wait(0.5)
        self.play(FadeIn(second, target_position=first), Reveal(outer), run_time=1.5)

        row = CORNERS[-1]
        values = self.facts.chained.network.trace(row)
        self.ring = Circle(0.42, self.theme.accent, stroke_width=6).move_to(self.cube.at(row))
        self.play(Create(self.ring), run_time=0.5)
        for diagram, trace in ((first, values[:3]), (second, values[2:])):
            for layer, units in enumerate(diagram.units):
                bits = trace[layer][: len(units)]  # the rest carry x₃ to the second network
                diagram.show(layer, bits)
                if layer < len(diagram.edges):
                    self.play(diagram.send(layer, bits, 0.55))
        self.panel = VGroup(first, second, inner, outer)

    @beat
    def planes(self) -> None:
        layer, cube = self.facts.counting.network.layers[0], self.cube
        self.play(FadeOut(self.panel, self.names, self.ring), run_time=0.6)
        self.play(self.turn(MIDDLE + LEFT * 0.3, 3.55 * on_its_corner(), 2.2))
        names = symbols(self.theme, 3, 3)
        # Listed from the top, the hidden units stand level with their planes.
        self.diagram = CircuitDiagram(
            self.theme, Box(0.6, 6.2, -1.25, 3.35), [names[0], names[1][::-1], names[2]]
        )
        self.cuts = VGroup()
        for weights, bias, (_, color) in zip(layer.weights, layer.bias, names[1], strict=True):
            self.cuts.add(cube.cut(weights, bias, color))
        self.play(LaggedStart(*map(GrowFromCenter, self.cuts), lag_ratio=0.6), run_time=1.8)
        self.play(
            *map(TransformFromCopy, self.cuts, self.diagram.units[1][::-1]),
            *(FadeIn(self.diagram.node(0, index)) for index in range(3)),
        )
        self.play(*(move for unit in range(3) for move in self.diagram.wire(1, unit)), run_time=0.7)

    @beat
    def climb(self) -> None:
        network, diagram = self.facts.counting.network, self.diagram
        output = network.layers[1]
        signs = diagram.weights(2, 0, output.weights[0][::-1])
        rule = unit_formula(self.theme, diagram.symbols[2][0], diagram.symbols[1][::-1], output, size=54)
        rule.move_to(PANEL.at(0.48, 0.08))
        stops = np.tri(4, 3, -1)
        self.ring.move_to(self.cube.at(stops[0]))
        trail = Stroke(color=self.theme.text, width=8, z_index=2)
        self.play(Create(diagram.units[2][0]), *diagram.wire(2, 0), FadeIn(signs, self.ring), Reveal(rule))

        def climb(height: float) -> None:
            here = np.clip(height - np.arange(3), 0, 1)
            inputs, hidden, result = network.trace(here)
            diagram.show_all([inputs >= 0.5, hidden[::-1], result])
            trail.trace(self.cube.at([*stops[: int(height) + 1], here]))
            self.ring.move_to(self.cube.at(here))

        moving = [trail, self.ring, *diagram.submobjects]
        for start, stop in pairwise(range(4)):
            self.play(Sweep(moving, climb, start, stop, run_time=1.4))
            self.wait(0.4)
        self.panel = VGroup(*diagram.submobjects, signs, rule, trail, self.ring, self.cuts)

    @beat
    def terms(self) -> None:
        cube, gate, terms = self.cube, self.facts.example.gate, self.facts.terms
        self.play(FadeOut(self.panel), run_time=0.5)
        self.play(self.turn(MIDDLE, SIDE * oblique(), 1.1))
        self.outlines = VGroup(*(cube.marker(row, gate(row), 0.33) for row in CORNERS))
        for outline in self.outlines:
            outline.set_stroke(outline.color, 4).set_fill(self.theme.background).set_z_index(5)
            outline.note = None
        self.play(FadeIn(self.outlines, self.names), *self.relabel(dict.fromkeys(CORNERS, 0)))

        self.icons, self.products = VGroup(), VGroup()
        across = int(np.ceil(np.sqrt(len(terms))))
        down = int(np.ceil(len(terms) / across))
        size = min(1.5, 2.5 / across, 2.5 / down)
        for index, term in enumerate(terms):
            place = PANEL.inset(bottom=0.6).at(
                (index % across + 0.5) / across, 1 - (index // across + 0.45) / down
            )
            icon = Cube(self.theme, place, size * oblique(), 2.5)
            small, large = (
                icon.part(term.flips, self.theme.accent, 6),
                cube.part(term.flips, self.theme.accent),
            )
            name = self.formula(self.product(term)).sit(place + DOWN * (0.68 * size + 0.5))
            step = min(0.9, 3.4 / len(terms))
            self.play(FadeIn(icon, small, name), run_time=step / 2)
            self.play(TransformFromCopy(small, large), run_time=step * 0.7)
            total = dict(zip(CORNERS, term.total, strict=True))
            self.play(
                *self.relabel({row: total[row] for row in term.flips}), FadeOut(large), run_time=step * 0.8
            )
            self.icons.add(icon, small)
            self.products.add(name)

    @beat
    def form(self) -> None:
        parts: list[str | Symbol] = []
        for index, term in enumerate(self.facts.terms):
            parts += ["xor" if index else "y =", self.product(term)]
        lines = VGroup(*(self.formula(*parts[at : at + 8]) for at in range(0, len(parts), 8)))
        name = self.label("form", size=44, color=self.theme.muted, width=PANEL.width, height=0.5)
        VGroup(*lines, name).arrange(DOWN, buff=0.3).move_to(PANEL.at(0.5, 0.15))
        written = [part for line in lines for part in line]
        self.play(VGroup(self.icons, self.products).animate.scale(0.7, about_point=PANEL.at(0.5, 1)))
        copies = map(TransformFromCopy, (product[0] for product in self.products), written[1::2])
        self.play(LaggedStart(*copies, lag_ratio=0.2), FadeIn(*written[::2]), run_time=2)
        self.play(Reveal(name), FadeOut(self.outlines))
        self.panel = VGroup(self.icons, self.products, *written, name)

    @beat
    def slices(self) -> None:
        cube, circuit = self.cube, self.facts.example
        layer, ones = circuit.network.layers[0], circuit.gate.ones
        inputs, _, output = symbols(self.theme, 3, 0)
        hidden = [(digits(row), self.theme.second) for row in CORNERS]
        self.diagram = diagram = CircuitDiagram(
            self.theme, PANEL.inset(left=0.2, right=0.2), [inputs, hidden, output]
        )
        self.play(FadeOut(self.panel), run_time=0.6)
        self.play(*(FadeIn(diagram.node(0, index)) for index in range(3)), run_time=0.5)
        cuts = [cube.cut(w, b, self.theme.second) for w, b in zip(layer.weights, layer.bias, strict=True)]
        self.play(
            LaggedStart(
                *(FadeIn(c, target_position=cube.at(r), scale=0.1) for c, r in zip(cuts, ones, strict=True)),
                lag_ratio=0.4,
            ),
            run_time=1.8,
        )
        used = [CORNERS.index(row) for row in ones]
        self.play(
            *(TransformFromCopy(cut, diagram.units[1][unit]) for cut, unit in zip(cuts, used, strict=True))
        )
        self.play(*(move for unit in used for move in diagram.wire(1, unit)), run_time=0.7)
        name = self.label("any", size=38, color=self.theme.one, width=1.2, height=0.8).next_to(
            diagram.units[2][0], UP, 0.15
        )
        self.play(*(Create(diagram.edge(1, unit, 0)) for unit in used), FadeIn(diagram.node(2, 0), name))

    @beat
    def bound(self) -> None:
        diagram = self.diagram
        spare = [CORNERS.index(row) for row in self.facts.example.gate.zeros]
        for unit in spare:
            diagram.units[1][unit].set_stroke(self.theme.axis)
            diagram.names[1][unit].set_fill(self.theme.muted)
        arrivals = [FadeIn(diagram.node(1, u), target_position=self.names[u]) for u in spare]
        if arrivals:
            self.play(LaggedStart(*arrivals, lag_ratio=0.3), run_time=1.6)
        self.play(LaggedStart(*(Indicate(name, 1.3, self.theme.text) for name in self.names), lag_ratio=0.3))
        most = self.formula(("2^n", self.theme.second), size=84)
        name = self.label("most", size=34, width=2, height=0.8)
        VGroup(most, name).arrange(DOWN, buff=0.15).move_to(PANEL.at(0.83, 0.12))
        outline = SurroundingRectangle(
            *diagram.units[1], color=self.theme.second, buff=0.06, corner_radius=0.35
        )
        self.play(Create(outline), FadeIn(most, shift=RIGHT), run_time=1.4)
        self.play(Reveal(name))

    def product(self, term: Term) -> Symbol:
        return " ".join(f"x_{factor}" for factor in term.factors) or "1", self.theme.accent

    def turn(self, middle: Point, view: Point, run_time: float) -> Sweep:
        cube, start, first = self.cube, self.cube.middle, self.cube.view
        return Sweep(
            [cube, *cube.markers.values()],
            lambda share: cube.look(start + share * (middle - start), first + share * (view - first)),
            run_time=run_time,
        )

    def relabel(self, classes: dict[Row, int]) -> list[Animation]:
        return [Transform(self.cube.markers[row], self.cube.marker(row, bit)) for row, bit in classes.items()]

    def corner_name(self, row: Row) -> Formula:
        """A corner's bits, clear of its three edges."""
        sides = {
            (0, 0, 1): (0.55, -0.52),
            (1, 1, 0): (-0.55, 0.52),
            (1, 0, 1): (0.3, -0.58),
            (0, 1, 0): (-0.3, 0.58),
        }
        across, up = sides.get(row, (0, 0.58 if row[1] else -0.58))
        return self.formula(digits(row), size=38, color=self.theme.muted).move_to(
            self.cube.at(row) + (across, up, 0)
        )
