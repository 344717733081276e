from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from xoranim.compute.census import census


def feasible(outputs, inputs):
    """Whether a linear program finds weights with z ≥ 1 on the ones and z ≤ −1 on the zeros."""
    points = np.array([(*row, 1) for row in product((0, 1), repeat=inputs)])
    signs = 1 - 2 * np.array(outputs)
    result = linprog(np.zeros(inputs + 1), signs[:, None] * points, -np.ones(len(points)), bounds=(None, None))
    return result.success


@pytest.mark.parametrize(("inputs", "count", "total"), [(1, 4, 4), (2, 14, 16), (3, 104, 256), (4, 1882, 65536)])
def test_counts_are_the_published_ones(inputs, count, total):
    found = census(inputs)
    assert (found.count, found.total, found.share) == (count, total, Fraction(count, total))


@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_agrees_with_a_linear_program_on_every_function(inputs):
    expected = {outputs for outputs in product((0, 1), repeat=2**inputs) if feasible(outputs, inputs)}
    assert census(inputs).separable == expected


def test_agrees_with_a_linear_program_at_the_edge_of_four_inputs():
    separable = census(4).separable
    for outputs in sorted(separable)[::200]:
        assert feasible(outputs, 4)
        for row in range(16):
            neighbour = (*outputs[:row], 1 - outputs[row], *outputs[row + 1 :])
            assert (neighbour in separable) == feasible(neighbour, 4)


def test_only_xor_and_xnor_are_missing_for_two_inputs():
    assert set(product((0, 1), repeat=4)) - census(2).separable == {(0, 1, 1, 0), (1, 0, 0, 1)}


@pytest.mark.parametrize("inputs", [-1, 0, 5])
def test_refuses_a_size_out_of_range(inputs):
    with pytest.raises(ValueError, match=f"1 to 4 inputs, not {inputs}"):
        census(inputs)
