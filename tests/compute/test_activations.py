import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from xoranim.compute.activations import ACTIVATIONS, activation, derivative, graph, on_tensors, sigmoid, step

DEFINITIONS = {
    "step": lambda z: float(z >= 0),
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": lambda z: (math.exp(z) - math.exp(-z)) / (math.exp(z) + math.exp(-z)),
    "relu": lambda z: z if z > 0 else 0,
    "leaky_relu": lambda z: z if z > 0 else z / 10,
    "elu": lambda z: z if z > 0 else math.exp(z) - 1,
}
Z = np.arange(-60, 61) / 10


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_both_forms_match_the_definition(name):
    expected = pytest.approx([DEFINITIONS[name](z) for z in Z])
    assert activation(name)(Z) == expected
    assert on_tensors(name)(torch.tensor(Z)).numpy() == expected


@pytest.mark.parametrize("name", ACTIVATIONS)
@given(z=st.floats(allow_nan=False, allow_infinity=False))
def test_no_input_overflows(name, z):
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        assert np.isfinite(activation(name)(z))


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_autograd_agrees_with_finite_differences(name):
    function, z, h = activation(name), Z[Z != 0], 1e-6
    assert derivative(name, z) == pytest.approx((function(z + h) - function(z - h)) / (2 * h), abs=1e-7)


def test_known_slopes():
    assert derivative("tanh", [-2, -1, 0, 1, 2]) == pytest.approx([0.071, 0.420, 1, 0.420, 0.071], abs=5e-4)
    assert [derivative(name, 0) for name in ACTIVATIONS] == [0, 0.25, 1, 0, 0.1, 1]


def test_a_steep_sigmoid_is_the_step_away_from_zero():
    assert sigmoid(1e4 * Z[Z != 0]) == pytest.approx(step(Z[Z != 0]))


def test_the_sigmoid_keeps_its_precision_in_the_tail():
    assert sigmoid(-700) == pytest.approx(math.exp(-700), rel=1e-12, abs=0)


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="no activation 'swish'; choose from step, sigmoid"):
        derivative("swish", 0)


@pytest.mark.parametrize("gain", [1, 3, 20])
def test_gain_scales_the_sigmoids_slope_by_the_chain_rule(gain):
    steep = graph("sigmoid").with_gain(gain)
    for z in (-1, -0.1, 0, 0.05, 2):
        p = DEFINITIONS["sigmoid"](gain * z)
        assert steep.at(z) == pytest.approx((p, gain * p * (1 - p)), abs=1e-3 * gain)


def test_a_blend_of_graphs_has_the_slope_of_the_blend():
    blend = graph("tanh").towards(graph("elu"), 0.3)
    assert blend.at(1)[0] == pytest.approx(0.7 * math.tanh(1) + 0.3, abs=1e-3)
    assert blend.slopes == pytest.approx(np.gradient(blend.values, blend.z), abs=5e-3)
