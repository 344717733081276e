import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.special import logit

from xoranim.compute.gates import rows
from xoranim.compute.shadows import shadow, widest_view
from xoranim.compute.training import untrained


def seen(network):
    return shadow(network, rows(), widest_view(network, rows()))


def test_two_hidden_units_are_shown_as_they_are():
    network = untrained((2, 2, 1), 0)
    assert seen(network).points == pytest.approx(network.layers[0](rows()))


@pytest.mark.parametrize("width", [2, 3, 8])
def test_the_line_in_the_shadow_gives_the_networks_output(width):
    network = untrained((2, width, 1), width)
    view = seen(network)
    assert view.points @ view.normal + view.bias == pytest.approx(logit(network(rows())[:, 0]))
    assert (pdist(view.points) <= pdist(network.layers[0](rows())) + 1e-12).all()


def test_no_guide_spreads_the_points_wider_than_the_widest_view():
    network = untrained((2, 5, 1), 1)
    view = seen(network)
    guides = np.random.default_rng(0).normal(size=(50, 5))
    assert view.points[:, 0].std() >= max(shadow(network, rows(), g).points[:, 0].std() for g in guides)
    assert view.normal[0] == pytest.approx(0) and view.normal[1] > 0


def test_a_lone_unit_has_no_shadow():
    with pytest.raises(ValueError, match="two or more hidden units"):
        shadow(untrained((2, 1), 0), rows(), [1, 0])
