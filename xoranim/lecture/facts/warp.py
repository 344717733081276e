"""A hidden layer moves XOR's points until a line separates them."""

from fractions import Fraction
from functools import cached_property

from xoranim.compute.gates import Gate, gate
from xoranim.compute.layers import Network, step_network, tilted_network
from xoranim.lecture.facts.base import Facts, fact


class WarpFacts(Facts):
    @cached_property
    def table(self) -> Gate:
        return gate("xor")

    @cached_property
    def network(self) -> Network:
        """The network whose hidden layer is watched. Without the tilt it would flatten the grid."""
        return tilted_network(self.tilt, self.gain)

    @fact
    def tilt(self) -> int:
        return 1

    @fact
    def gain(self) -> int:
        return 3

    @fact
    def threshold(self) -> Fraction:
        """The output unit fires when h₁ + h₂ reaches this."""
        return -Fraction(self.network.layers[1].bias[0])

    @fact
    def hidden_points(self) -> list[tuple[int, int]]:
        """Where the step network's hidden layer sends each row."""
        return [(int(h1), int(h2)) for h1, h2 in step_network().layers[0](self.table.rows)]
