from functools import reduce
from itertools import product
from operator import xor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xoranim.compute.activations import sigmoid
from xoranim.compute.circuits import (
    Circuit,
    chained_parity_circuit,
    negation,
    or_nand_circuit,
    parity,
    parity_circuit,
    readings,
    row_circuit,
)
from xoranim.compute.gates import Gate, all_gates, gate, rows
from xoranim.compute.layers import Layer, Network, step_network, tilted_network
from xoranim.compute.separability import Separator, separate


def wiring(circuit):
    return [(layer.weights.tolist(), layer.bias.tolist()) for layer in circuit.network.layers]


def outputs(circuit):
    """The network's output on each row, worked out from its weights without NumPy."""

    def run(values, layer):
        return [int(sum(map(float.__mul__, w, values)) + b >= 0) for w, b in zip(*layer, strict=True)]

    return tuple(reduce(run, wiring(circuit), row)[0] for row in circuit.gate.rows)


def test_xor_is_the_and_of_or_and_nand():
    circuit = or_nand_circuit()
    assert [unit.name for unit in circuit.hidden] == ["or", "nand"]
    assert wiring(circuit) == [([[1, 1], [-1, -1]], [-0.5, 1.5]), ([[1, 1]], [-1.5])]
    assert outputs(circuit) == (0, 1, 1, 0)


def test_the_band_is_or_without_and():
    circuit = parity_circuit(2)
    assert circuit.gate == gate("xor")
    assert [unit.name for unit in circuit.hidden] == ["or", "and"]
    assert wiring(circuit) == [([[1, 1], [1, 1]], [-0.5, -1.5]), ([[1, -1]], [-0.5])]


@given(st.floats(-3, 3), st.floats(-3, 3))
def test_both_xor_networks_fire_on_the_band_between_the_lines(x1, x2):
    if x1 + x2 != 1.5:  # on this line the unit that fires is NAND in one network and AND in the other
        for circuit in (or_nand_circuit(), parity_circuit(2)):
            assert circuit.network([x1, x2])[0] == (0.5 <= x1 + x2 < 1.5)


def test_negating_xor_gives_xnor_and_keeps_the_hidden_layer():
    circuit = negation(or_nand_circuit())
    assert circuit.gate == gate("xnor")
    assert wiring(circuit) == [wiring(or_nand_circuit())[0], ([[-1, -1]], [1.5])]
    assert outputs(circuit) == (1, 0, 0, 1)


@pytest.mark.parametrize("n", range(2, 7))
def test_parity_by_counting_and_by_chaining(n):
    expected = tuple(reduce(xor, row) for row in rows(n))
    counting, chained = parity_circuit(n), chained_parity_circuit(n)
    assert parity(n).outputs == outputs(counting) == outputs(chained) == expected
    assert counting.network.sizes == (n, n, 1)
    assert len(chained.network.layers) == 2 * (n - 1)
    for k, unit in enumerate(counting.hidden, start=1):
        assert unit.ones == tuple(row for row in rows(n) if sum(row) >= k)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_every_function_has_a_network_with_a_unit_for_each_of_its_ones(n):
    for target in all_gates(n):
        circuit = row_circuit(target)
        assert outputs(circuit) == target.outputs
        assert [unit.ones for unit in circuit.hidden] == [(row,) for row in target.ones]
        assert outputs(negation(circuit)) == tuple(1 - bit for bit in target.outputs)


@given(st.tuples(*[st.integers(0, 1)] * 32), st.floats(0.01, 0.99))
def test_five_inputs_take_at_most_32_units(table, depth):
    circuit = row_circuit(Gate("random", table), depth)
    assert outputs(circuit) == table
    assert circuit.network.sizes == (5, sum(table), 1)


def test_readings_of_a_line_are_lines():
    lines = {g for g in all_gates() if isinstance(separate(g.rows, g.outputs), Separator)}
    assert [reading.name for reading in readings(gate("or"))] == ["false", "or", "nor", "true"]
    assert {reading for hidden in lines for reading in readings(hidden)} == lines
    assert {g.name for g in set(all_gates()) - lines} == {"xor", "xnor"}


def test_a_network_with_one_hidden_unit_computes_one_of_its_readings():
    found = set()
    for w1, w2, b, v, c in product([-1, 0, 1], [-1, 0, 1], [-1.5, -0.5, 0.5, 1.5], [-1, 1], [-0.5, 0.5]):
        _, hidden, output = Network([Layer([w1, w2], b), Layer([v], c)]).trace(rows())
        table = tuple(output[:, 0])
        assert table in [r.outputs for r in readings(Gate("h", tuple(map(int, hidden[:, 0]))))]
        found.add(table)
    assert found == {g.outputs for g in all_gates() if g.name not in ("xor", "xnor")}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Circuit(gate("or"), step_network()), r"On \(1, 1\) the network gives 0, not 1"),
        (lambda: Circuit(parity(3), step_network()), "3 inputs and one output"),
        (lambda: Circuit(gate("or"), Network([Layer(np.eye(2), [0, 0])])), "2 inputs and one output"),
        (lambda: Circuit(gate("or"), Network([Layer([1, 1], 0, sigmoid)])), "gives 0.5, not 0"),
        (lambda: Circuit(gate("xor"), tilted_network()).hidden, "give 0 or 1"),
        (lambda: negation(Circuit(gate("or"), Network([Layer([1, 1], -1)]))), "gives 1, not 0"),
        (lambda: row_circuit(gate("xor"), 1), "between 0 and 1"),
        (lambda: parity_circuit(0), "at least one input"),
        (lambda: chained_parity_circuit(1), "at least two inputs"),
    ],
)
def test_what_is_not_a_circuit_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
