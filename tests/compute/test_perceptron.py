from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xoranim.compute.gates import Gate, all_gates, gate
from xoranim.compute.perceptron import fires, random_start, train

XOR, AND = gate("xor"), gate("and")
seeds = st.integers(0, 2**32 - 1)
rates = st.fractions(Fraction(1, 50), 10, max_denominator=50)
starts = st.tuples(*[st.fractions(-2, 2, max_denominator=8)] * 3)
gates = st.sampled_from(all_gates())


def textbook(outputs, start, rate, epochs):
    """The rule as it is usually written, in floats: the errors of each epoch, and the weights' path."""
    inputs = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    w, b = np.array(start[:2], dtype=float), float(start[2])
    errors, path = [0] * epochs, [[*w, b]]
    for epoch in range(epochs):
        for x, y in zip(inputs, outputs, strict=True):
            if (guess := int(x @ w + b >= 0)) != y:
                w, b = w + rate * (y - guess) * x, b + rate * (y - guess)
                errors[epoch] += 1
                path.append([*w, b])
    return errors, np.array(path)


def test_xor_matches_the_reference_run():
    run = train(XOR, random_start(42), 0.1)
    assert np.array(run.start, dtype=float) == pytest.approx([0.248357, -0.069132, 0], abs=1e-6)
    assert run.errors_per_epoch(100) == (3, 2, 2, 3, *[4] * 96)
    assert (run.converged, run.loop.start, run.loop.period) == (False, 7, 4)
    expected = [
        [-0.051643, -0.069132, -0.1],
        [-0.051643, 0.030868, 0],
        [0.048357, 0.030868, 0.1],
        [-0.051643, -0.069132, 0],
    ]
    np.testing.assert_allclose(np.array(run.loop.states, dtype=float), expected, atol=1e-6)


def test_and_matches_the_reference_run():
    run = train(AND, random_start(42), 0.1)
    assert run.converged
    assert run.errors == (3, 2, 3, 2, 1, 0)
    assert run.errors_per_epoch(8) == (3, 2, 3, 2, 1, 0, 0, 0)
    assert run.errors_per_epoch(2) == (3, 2)
    assert np.array(run.path[-1], dtype=float) == pytest.approx([0.248357, 0.130868, -0.3], abs=1e-6)
    assert run.first_updates(1000) == run.updates


@given(gates, seeds, st.sampled_from([1 / 16, 1 / 4, 1, 3]))
def test_agrees_with_floats_where_they_cannot_round_the_bias(table, seed, rate):
    start = random_start(seed)
    errors, path = textbook(table.outputs, start, rate, epochs=60)
    run = train(table, start, rate)
    assert list(run.errors_per_epoch(60)) == errors
    updates = run.first_updates(sum(errors))
    np.testing.assert_allclose(np.array([start, *(u.after for u in updates)], dtype=float), path, atol=1e-9)
    assert Counter(update.epoch for update in updates) == +Counter(dict(enumerate(errors)))


def test_a_tie_is_decided_exactly_where_floats_miss_it():
    # In floats 0.3 − 0.1 − 0.1 − 0.1 is just below 0, so the unit stops firing one update too soon.
    never = gate("false")
    run = train(never, (-9, -9, 0.3), 0.1)
    assert run.path[-1][2] == Fraction(-1, 10)
    assert textbook(never.outputs, (-9, -9, 0.3), 0.1, epochs=10)[1][-1, 2] == pytest.approx(0)


@pytest.mark.parametrize("seed", [0, 1, 42])
def test_of_the_sixteen_gates_only_xor_and_xnor_loop(seed):
    runs = {table: train(table, random_start(seed)) for table in all_gates()}
    assert {table.name for table, run in runs.items() if not run.converged} == {"xor", "xnor"}
    for table, run in runs.items():
        if run.converged:
            assert tuple(fires(run.path[-1], row) for row in table.rows) == table.outputs


@given(st.sampled_from([XOR, gate("xnor")]), starts, rates)
def test_the_loop_is_the_earliest_and_shortest_repeat(table, start, rate):
    run = train(table, start, rate)
    begin, period = run.loop.start, run.loop.period
    path = [start, *(update.after for update in run.first_updates(begin + 4 * period))]
    assert path[begin:-1] == list(run.loop.states) * 4
    assert begin == 0 or path[begin - 1] != path[begin - 1 + period]
    assert all(path[begin:-n] != path[begin + n :] for n in range(1, period))


@given(st.sampled_from([XOR, gate("xnor")]), seeds, rates)
def test_a_lap_corrects_every_row_equally_often(table, seed, rate):
    run = train(table, random_start(seed), rate)
    lap = run.first_updates(run.loop.start + run.loop.period)[run.loop.start :]
    assert not np.sum([update.direction for update in lap], axis=0).any()
    assert Counter(update.row for update in lap) == dict.fromkeys(table.rows, run.loop.period // 4)


@given(gates, starts, rates)
def test_every_update_corrects_a_real_mistake(table, start, rate):
    weights = start
    for update in train(table, start, rate).first_updates(50):
        assert update.before == weights
        assert update.error == table(update.row) - fires(weights, update.row) != 0
        weights = tuple(w + rate * step for w, step in zip(weights, update.direction, strict=True))
        assert update.after == weights


def test_three_inputs():
    majority, parity = Gate("majority", (0, 0, 0, 1, 0, 1, 1, 1)), Gate("parity", (0, 1, 1, 0, 1, 0, 0, 1))
    assert train(majority, random_start(0, inputs=3)).converged
    assert not train(parity, random_start(0, inputs=3)).converged


@pytest.mark.parametrize("typed", [0.1, np.float64(0.1), Fraction(1, 10)])
def test_a_rate_typed_as_a_decimal_is_exact(typed):
    assert train(XOR, random_start(42), typed).learning_rate == Fraction(1, 10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"learning_rate": 0}, "positive"),
        ({"learning_rate": -0.1}, "positive"),
        ({"learning_rate": float("nan")}, "finite"),
        ({"start": (float("inf"), 0, 0)}, "finite"),
        ({"start": (0, 0)}, "one weight for each input"),
        ({"learning_rate": 1e-300, "max_epochs": 50}, "within 50 epochs"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        train(XOR, **{"start": random_start(42), **arguments})


@pytest.mark.parametrize("seed", [-1, 2**32])
def test_a_seed_out_of_range_is_named(seed):
    with pytest.raises(ValueError, match="seed"):
        random_start(seed)
