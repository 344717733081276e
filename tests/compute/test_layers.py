import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from xoranim.compute.activations import relu, sigmoid
from xoranim.compute.gates import gate, rows
from xoranim.compute.layers import Layer, Network, pull_back, step_network, tilted_network
from xoranim.compute.separability import Certificate, Separator, separate

ROWS, XOR = rows(), gate("xor").outputs


def test_the_stages_of_a_worked_example():
    stages = Layer([[2, 1], [0, -1], [1, 1]], [1, 1, -4], relu, gain=2).stages([1, 2])
    assert stages.linear.tolist() == [4, -2, 3]
    assert stages.shifted.tolist() == [5, -1, -1]
    assert stages.squashed.tolist() == [10, 0, 0]


def test_points_of_any_shape_are_mapped_like_single_ones():
    network = tilted_network(0.7, 4)
    points = np.random.default_rng(0).normal(size=(3, 5, 2))
    inputs, hidden, output = network.trace(points)
    assert (inputs.shape, hidden.shape, output.shape) == ((3, 5, 2), (3, 5, 2), (3, 5, 1))
    for (x1, x2), h in zip(points.reshape(-1, 2), hidden.reshape(-1, 2), strict=True):
        assert h == pytest.approx([expit(4 * (1.7 * x1 + x2 - 0.5)), expit(4 * (-x1 - 1.7 * x2 + 2.2))])


def test_the_step_network_merges_the_two_ones():
    _, hidden, output = step_network().trace(ROWS)
    assert hidden.tolist() == [[0, 1], [1, 1], [1, 1], [1, 0]]
    assert tuple(output[:, 0]) == XOR
    assert step_network().sizes == (2, 2, 1)
    assert np.linalg.matrix_rank(step_network().layers[0].weights) == 1


@given(st.floats(0, 1), st.floats(3, 1e6) | st.just(math.inf))
def test_the_whole_tilted_family_is_or_and_nand_and_computes_xor(tilt, gain):
    _, hidden, output = tilted_network(tilt, gain).trace(ROWS)
    assert tuple(hidden[:, 0] > 0.5) == gate("or").outputs
    assert tuple(hidden[:, 1] > 0.5) == gate("nand").outputs
    assert tuple(output[:, 0]) == XOR


def test_only_the_squash_parts_the_classes():
    stages = tilted_network().layers[0].stages(ROWS)
    assert isinstance(separate(stages.linear, XOR), Certificate)
    assert isinstance(separate(stages.shifted, XOR), Certificate)
    assert isinstance(separate(stages.squashed, XOR), Separator)


@given(st.floats(0.01, 1), st.floats(3, 50), st.floats(-3, 3), st.floats(-3, 3), st.floats(0.1, 0.9))
def test_the_pulled_back_curve_is_sent_onto_the_line_in_order(tilt, gain, a, b, through):
    normal = np.array([a, b]).round(1) if max(abs(a), abs(b)) > 0.1 else np.array([1.0, 0.0])
    hidden = tilted_network(tilt, gain).layers[0]
    image = hidden(pull_back(Network([hidden, Layer(normal, -through * normal.sum())])))
    assert len(image) > 10
    np.testing.assert_allclose(image @ normal, through * normal.sum(), atol=1e-8)
    assert np.diff(image @ [normal[1], -normal[0]]).min() > -1e-8


def test_the_pulled_back_curve_is_where_the_output_changes():
    network = tilted_network()
    curve = pull_back(network)
    grid = np.stack(np.meshgrid(*[np.linspace(-0.5, 1.5, 101)] * 2), axis=-1)
    output = network(grid)[..., 0]
    changes = grid[:-1][output[:-1] != output[1:]]
    assert len(changes) > 50
    assert np.linalg.norm(changes[:, None] - curve, axis=-1).min(axis=1).max() < 0.04


def test_a_line_that_the_sigmoids_cannot_reach_pulls_back_to_nothing():
    assert pull_back(Network([tilted_network().layers[0], Layer([1, 1], -3)])).shape == (0, 2)


def test_a_layer_keeps_its_own_weights_and_survives_pickling():
    weights = np.eye(2)
    layer = Layer(weights, [0, 0], sigmoid)
    weights[0, 0] = 5
    assert pickle.loads(pickle.dumps(layer))([1, 0]) == pytest.approx([expit(1), 0.5])
    with pytest.raises(ValueError, match="read-only"):
        layer.weights[0, 0] = 5


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Layer([[1, 1], [1, 1]], [0]), "one bias for each unit"),
        (lambda: Layer([1, math.nan], 0), "finite"),
        (lambda: Layer([1, 1], 0, gain=0), "gain"),
        (lambda: Layer([1, 1], 0)([1, 2, 3]), "2 coordinates"),
        (lambda: Network([]), "at least one"),
        (lambda: Network([Layer([1, 1], 0)] * 2), "cannot feed"),
        (lambda: pull_back(step_network()), "sigmoid"),
        (lambda: pull_back(tilted_network(tilt=0)), "flattens"),
    ],
)
def test_bad_arguments_are_named(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
