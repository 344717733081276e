from fractions import Fraction
from itertools import product
from math import inf, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, minimize

from xoranim.compute.gates import all_gates, gate, rows
from xoranim.compute.hulls import convex_hull, intersection
from xoranim.compute.separability import Certificate, Separator, separate

HALF = Fraction(1, 2)


def labelled_points(dimension):
    point = st.tuples(*[st.integers(-2, 2)] * dimension)
    return st.lists(st.tuples(point, st.integers(0, 1)), min_size=1, max_size=9)


def signed_rows(points, labels):
    """The matrix that takes (w, b) to z on class 1 and to −z on class 0."""
    return np.c_[np.array(points, float), np.ones(len(points))] * (2 * np.array(labels) - 1)[:, None]


def assert_proves_its_answer(answer, points, labels):
    points, labels = np.array(points, object), np.array(labels)
    if isinstance(answer, Separator):
        z = points @ np.array(answer.weights) + answer.bias
        assert all(z[labels == 1] >= HALF) and all(z[labels == 0] <= -HALF)
        return
    weights = np.array(answer.weights)
    assert min(weights) >= 0
    for side in (labels == 0, labels == 1):
        assert sum(weights[side]) == 1
        assert tuple(weights[side] @ points[side]) == answer.point


@pytest.mark.parametrize("name", ["xor", "xnor"])
def test_the_diagonals_meet_half_way(name):
    assert separate(rows(), gate(name).outputs) == Certificate((HALF,) * 4, (HALF, HALF))


def test_and_falls_to_the_line_in_the_middle_of_its_gap():
    line = separate(rows(), gate("and").outputs)
    assert (line.weights, line.bias, line.nearest) == ((1, 1), -1.5, ((HALF, HALF), (1, 1)))
    assert line.margin == pytest.approx(sqrt(2) / 4)
    assert [line.z(row) for row in rows()] == [-1.5, -0.5, -0.5, 0.5]


def test_the_separable_gates_are_those_that_brute_force_finds():
    found = {
        tuple(int(w1 * x1 + w2 * x2 + b >= 0) for x1, x2 in rows()) for w1, w2, b in product(range(-3, 4), repeat=3)
    }
    assert {g.outputs for g in all_gates() if isinstance(separate(g.rows, g.outputs), Separator)} == found
    assert len(found) == 14


def test_every_three_input_gate_gets_a_proof():
    answers = {g: separate(g.rows, g.outputs) for g in all_gates(3)}
    for g, answer in answers.items():
        assert_proves_its_answer(answer, g.rows, g.outputs)
    assert sum(isinstance(answer, Separator) for answer in answers.values()) == 104


@pytest.mark.parametrize("dimension", [1, 2, 3, 5])
@given(data=st.data())
def test_answer_agrees_with_a_linear_program(dimension, data):
    points, labels = zip(*data.draw(labelled_points(dimension)), strict=True)
    answer = separate(points, labels)
    assert_proves_its_answer(answer, points, labels)
    program = linprog(np.zeros(dimension + 1), -signed_rows(points, labels), -np.ones(len(points)), bounds=(None, None))
    assert isinstance(answer, Separator) == program.success


@given(labelled_points(2))
def test_separable_just_when_the_hulls_are_disjoint(pairs):
    shared = intersection(*(convex_hull(p for p, label in pairs if label == side) for side in (0, 1)))
    answer = separate(*zip(*pairs, strict=True))
    assert answer.point in shared if isinstance(answer, Certificate) else not shared


@pytest.mark.parametrize("dimension", [2, 3, 4, 6])
def test_margin_is_that_of_a_support_vector_machine(dimension):
    points = np.random.default_rng(dimension).normal(size=(30, dimension))
    labels = (points.sum(axis=1) > 0.3).astype(int)
    signed = signed_rows(points, labels)
    machine = minimize(
        lambda v: v[:-1] @ v[:-1], np.ones(dimension + 1), constraints={"type": "ineq", "fun": lambda v: signed @ v - 1}
    )
    assert separate(points, labels).margin == pytest.approx(1 / sqrt(machine.fun), rel=1e-4)


def test_a_gap_too_small_for_floats_is_still_a_gap():
    points = [(0, 0), (2, 2), (1, 1 + Fraction(1, 10**40))]
    assert separate(points, [0, 0, 1]).margin == pytest.approx(1e-40 / sqrt(8), abs=0)
    assert separate([(0, 0), (2, 2), (1, 1)], [0, 0, 1]) == Certificate((HALF, HALF, 1), (1, 1))


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_needs_no_line(label):
    line = separate(rows(), [label] * 4)
    assert (line.margin, line.z((7, -7)) >= 0) == (inf, label)


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([], [], "at least one point"),
        ([(0,), (1,)], [0], "2 points but 1 labels"),
        ([(0,), (1,)], [-1, 1], "0 or 1"),
        ([(0,), (inf,)], [0, 1], "finite"),
    ],
)
def test_bad_arguments_are_named(points, labels, message):
    with pytest.raises(ValueError, match=message):
        separate(points, labels)
