import numpy as np
import pytest
from scipy.special import expit

from xoranim.compute.bumps import bump, bumps
from xoranim.compute.target import target

WAVE = target("sin(3x) + 0.3x", (-3, 3))


def test_a_bump_is_one_between_its_edges_and_zero_outside():
    assert bump([-5, 1, 1.5, 2, 9], 1, 2, 100) == pytest.approx([0, 0.5, 1, 0.5, 0])


@pytest.mark.parametrize(("count", "error"), [(8, 1.174), (16, 0.602), (32, 0.307), (64, 0.154)])
def test_sharp_bumps_have_the_reference_errors(count, error):
    assert bumps(WAVE, count, sharpness=1e5).worst[1] == pytest.approx(error, abs=0.001)


@pytest.mark.parametrize("count", [1, 7, 32])
def test_the_sum_and_its_error_are_those_of_the_network(count):
    made, x = bumps(WAVE, count, base=-2), np.linspace(-3, 3, 100_001)
    hidden = [expit(made.weight * x - made.weight * edge) for edge in made.edges]
    network = -2 + sum(height * (hidden[k] - hidden[k + 1]) for k, height in enumerate(made.heights))
    np.testing.assert_allclose(made(x), network, atol=1e-9)
    assert made.worst[1] == pytest.approx(np.abs(network - np.sin(3 * x) - 0.3 * x).max(), rel=1e-3)


def test_each_partial_sum_reaches_one_more_centre():
    made = bumps(WAVE, 5, base=1)
    expected = np.where(np.tri(6, 5, -1), WAVE(made.centres), 1)
    np.testing.assert_allclose(made.partial_sums(made.centres), expected, atol=1e-9)


def test_the_sum_does_not_sag_at_the_ends():
    assert bumps(target("5", (0, 1)), 3).worst[1] < 1e-12


def test_the_error_scales_with_the_target_and_not_with_the_domain():
    far = target("1e-30 (sin(3(x - 1e6)/10) + 0.03(x - 1e6))", (1e6 - 30, 1e6 + 30))
    assert 1e30 * bumps(far, 8).worst[1] == pytest.approx(bumps(WAVE, 8).worst[1])


@pytest.mark.parametrize("count", [0, 10**6])
def test_the_count_is_limited(count):
    with pytest.raises(ValueError, match="number of bumps"):
        bumps(WAVE, count)
