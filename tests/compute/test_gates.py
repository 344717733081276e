import pytest

from xoranim.compute.gates import Gate, all_gates, gate, rows

DEFINITIONS = {
    "false": lambda a, b: False,
    "and": lambda a, b: a and b,
    "x1 and not x2": lambda a, b: a and not b,
    "x1": lambda a, b: a,
    "x2 and not x1": lambda a, b: b and not a,
    "x2": lambda a, b: b,
    "xor": lambda a, b: a != b,
    "or": lambda a, b: a or b,
    "nor": lambda a, b: not (a or b),
    "xnor": lambda a, b: a == b,
    "not x2": lambda a, b: not b,
    "x1 or not x2": lambda a, b: a or not b,
    "not x1": lambda a, b: not a,
    "x2 or not x1": lambda a, b: b or not a,
    "nand": lambda a, b: not (a and b),
    "true": lambda a, b: True,
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_each_gate_does_what_its_name_says(name):
    assert [gate(name)(row) for row in rows()] == [DEFINITIONS[name](*row) for row in rows()]


def test_rows_count_upwards():
    assert rows() == ((0, 0), (0, 1), (1, 0), (1, 1))
    assert [int("".join(map(str, row)), 2) for row in rows(4)] == list(range(16))


def test_classes_split_the_rows():
    assert gate("XOR").zeros == ((0, 0), (1, 1))
    assert gate("XOR").ones == ((0, 1), (1, 0))


@pytest.mark.parametrize(("n", "count"), [(1, 4), (2, 16), (3, 256)])
def test_all_gates_are_listed_once(n, count):
    gates = all_gates(n)
    assert len(gates) == len({g.outputs for g in gates}) == len({g.name for g in gates}) == count
    assert {g.inputs for g in gates} == {n}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gate("xand"), "no gate 'xand'"),
        (lambda: gate("xor")((0, 2)), "takes 2 bits"),
        (lambda: gate("xor")((0, 1, 1)), "takes 2 bits"),
        (lambda: Gate("odd", (0, 1, 1)), "not 3"),
        (lambda: Gate("loud", (0, 2)), "0 or 1"),
        (lambda: rows(0), "at least one input"),
        (lambda: all_gates(5), "at most 4 inputs"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
