from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xoranim.compute.gates import all_gates, gate
from xoranim.compute.polynomials import Term, affine_root, multilinear


def test_xor_is_the_sum_less_twice_the_product():
    assert multilinear(gate("xor")).terms == (Term(1, (0,)), Term(1, (1,)), Term(-2, (0, 1)))


def test_xnor_is_one_minus_xor():
    assert multilinear(gate("xnor")).terms == (Term(1, ()), Term(-1, (0,)), Term(-1, (1,)), Term(2, (0, 1)))


@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_the_polynomial_equals_its_gate_on_every_row(inputs):
    for each in all_gates(inputs):
        assert tuple(map(multilinear(each), each.rows)) == each.outputs


@given(st.sampled_from(all_gates(3)), st.tuples(*[st.fractions(0, 1, max_denominator=20)] * 3))
def test_between_the_rows_it_is_the_chance_of_a_one(each, chances):
    chance = sum(prod(p if bit else 1 - p for p, bit in zip(chances, row, strict=True)) for row in each.ones)
    assert multilinear(each)(chances) == chance


def test_without_its_product_xor_is_wrong_on_the_last_row_alone():
    polynomial = multilinear(gate("xor"))
    assert (polynomial.degree, polynomial.up_to(1).degree, polynomial.up_to(0).degree) == (2, 1, 0)
    assert [polynomial.up_to(1)(row) for row in gate("xor").rows] == [0, 1, 1, 2]


def test_roots_of_xor_and_xnor():
    assert affine_root(gate("xor")).terms == (Term(1, (0,)), Term(-1, (1,)))
    assert affine_root(gate("xnor")).terms == (Term(1, ()), Term(-1, (0,)), Term(-1, (1,)))


def test_a_root_exists_just_when_signs_can_make_the_outputs_affine():
    for each in all_gates():
        signed = product(*((output, -output) for output in each.outputs))
        root = affine_root(each)
        assert (root is not None) == any(a + d == b + c for a, b, c, d in signed)
        if root is not None:
            assert root.degree <= 1
            assert tuple(root(row) ** 2 for row in each.rows) == each.outputs
