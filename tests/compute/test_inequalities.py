from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xoranim.compute.gates import all_gates, gate
from xoranim.compute.hulls import along, convex_hull
from xoranim.compute.inequalities import (
    Contradiction,
    Edge,
    Inequality,
    contradiction,
    feasible_region,
    inequalities,
    unit_biases,
)

HALF = Fraction(1, 2)
WINDOW = convex_hull(product((-3, 3), repeat=2))


def test_each_corner_of_xor_gives_one_inequality():
    assert inequalities(gate("xor")) == (
        Inequality((0, 0, 1), strict=True),
        Inequality((0, 1, 1), strict=False),
        Inequality((1, 0, 1), strict=False),
        Inequality((1, 1, 1), strict=True),
    )


@given(st.tuples(*[st.integers(-2, 2)] * 3))
def test_a_unit_meets_the_inequalities_of_its_own_gate_only(unit):
    w1, w2, b = unit
    met = [g.outputs for g in all_gates() if all(one.holds((w1, w2), b) for one in inequalities(g))]
    assert met == [tuple(int(z >= 0) for z in (b, w2 + b, w1 + b, w1 + w2 + b))]


@pytest.mark.parametrize("name", ["xor", "xnor"])
def test_both_sums_are_twice_z_at_the_centre(name):
    assert contradiction(gate(name)) == Contradiction(
        (1, 1, 1, 1), Inequality((1, 1, 2), True), Inequality((1, 1, 2), False), 2, (HALF, HALF)
    )


def test_every_inseparable_three_input_gate_is_refuted():
    proofs = [proof for g in all_gates(3) if (proof := contradiction(g))]
    assert len(proofs) == 256 - 104
    for proof in proofs:
        at_point = tuple(proof.scale * x for x in (*proof.point, 1))
        assert proof.below.coefficients == proof.at_least.coefficients == at_point
        assert sum(proof.multipliers) == 2 * proof.scale


def test_the_region_shrinks_to_nothing_for_xor():
    regions = [feasible_region(inequalities(gate("xor"))[: n + 1], -1, WINDOW) for n in range(4)]
    assert [region.closure.area for region in regions] == [36, 12, 4, 0]
    assert [bool(region) for region in regions] == [True, True, True, False]
    assert regions[0].edges == ()
    assert regions[2].edges == (Edge((1, 1), (3, 1), False), Edge((1, 3), (1, 1), False))


def test_a_triangle_with_two_strict_edges_survives_for_and():
    assert feasible_region(inequalities(gate("and")), -1, WINDOW).edges == (
        Edge((0, 1), (1, 0), False),
        Edge((1, 0), (1, 1), True),
        Edge((1, 1), (0, 1), True),
    )


def test_with_no_bias_xnor_is_left_one_point_which_its_strict_edges_exclude():
    demands = inequalities(gate("xnor"))
    relaxed = [Inequality(tuple(-c for c in d.coefficients), False) if d.strict else d for d in demands]
    assert feasible_region(relaxed, 0, WINDOW).closure.vertices == ((0, 0),)
    assert not feasible_region(demands, 0, WINDOW)
    assert unit_biases(gate("xnor")) == (1, 0)


@pytest.mark.parametrize("g", all_gates(), ids=lambda g: g.name)
def test_regions_agree_with_brute_force(g):
    grid = list(product([Fraction(n, 2) for n in range(-4, 5)], repeat=2))
    for bias, count in product((-1, 0, 1), (1, 2, 3, 4)):
        demands = inequalities(g)[:count]
        region = feasible_region(demands, bias, WINDOW)
        allowed = [w for w in grid if all(demand.holds(w, bias) for demand in demands)]
        assert bool(region) == bool(allowed)
        assert convex_hull([*region.closure.vertices, *allowed]) == region.closure
        for edge in region.edges:
            middle = along(edge.start, edge.end, HALF)
            assert all(demand.holds(middle, bias) for demand in demands) != edge.strict


@pytest.mark.parametrize("g", all_gates(), ids=lambda g: g.name)
def test_a_gate_has_a_region_or_a_contradiction(g):
    survives = any(feasible_region(inequalities(g), bias, WINDOW) for bias in unit_biases(g))
    assert survives == (contradiction(g) is None) == (g.name not in ("xor", "xnor"))


def test_regions_need_two_inputs():
    with pytest.raises(ValueError, match="two inputs"):
        feasible_region(inequalities(all_gates(3)[1]), -1, WINDOW)
