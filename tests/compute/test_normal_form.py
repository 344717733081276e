from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xoranim.compute.gates import Gate, all_gates, gate, rows
from xoranim.compute.normal_form import normal_form

five_input_gates = st.tuples(*[st.integers(0, 1)] * 32).map(lambda outputs: Gate("random", outputs))


def factors(target):
    return [term.factors for term in normal_form(target)]


def evaluate(products, n):
    """The polynomial's value on each row, in ordinary arithmetic modulo 2."""
    return tuple(sum(prod(row[i - 1] for i in product) for product in products) % 2 for row in rows(n))


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (gate("false"), []),
        (gate("true"), [()]),
        (gate("xor"), [(1,), (2,)]),
        (gate("or"), [(1,), (2,), (1, 2)]),
        (gate("nand"), [(), (1, 2)]),
        (Gate("majority", (0, 0, 0, 1, 0, 1, 1, 1)), [(1, 2), (1, 3), (2, 3)]),
    ],
)
def test_known_forms(target, expected):
    assert factors(target) == expected


@pytest.mark.parametrize("n", [1, 2, 3])
def test_every_function_equals_its_form(n):
    for target in all_gates(n):
        assert evaluate(factors(target), n) == target.outputs


@given(five_input_gates)
def test_each_total_is_the_xor_of_the_terms_so_far(target):
    terms, products = normal_form(target), factors(target)
    for count, term in enumerate(terms, start=1):
        assert term.total == evaluate(products[:count], 5)
        assert term.flips == Gate("term", evaluate([term.factors], 5)).ones
    assert evaluate(products, 5) == target.outputs


@given(five_input_gates)
def test_a_mended_row_is_never_flipped_again(target):
    terms = normal_form(target)
    for index, term in enumerate(terms):
        assert all(term.row not in later.flips for later in terms[index + 1 :])


@given(five_input_gates, five_input_gates)
def test_the_form_of_an_xor_keeps_the_terms_that_only_one_side_has(first, second):
    both = Gate("both", tuple(a ^ b for a, b in zip(first.outputs, second.outputs, strict=True)))
    assert set(factors(both)) == set(factors(first)) ^ set(factors(second))
