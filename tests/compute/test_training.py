import math
import pickle

import numpy as np
import pytest
import torch
from torch import nn

from xoranim.compute.gates import gate
from xoranim.compute.layers import Layer, Network, step_network
from xoranim.compute.training import row_losses, train, trial, untrained

XOR = gate("xor")


@pytest.fixture(scope="module")
def narrow():
    return trial(XOR, "tanh", 2, range(20))


def textbook_losses(module, width, seed, steps):
    """One network, trained the way that PyTorch's tutorials would."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = nn.Sequential(nn.Linear(2, width), module, nn.Linear(width, 1)).double()
    inputs, labels = torch.tensor(XOR.rows).double(), torch.tensor(XOR.outputs).double()
    optimiser, losses = torch.optim.Adam(model.parameters(), lr=0.1), []
    for _ in range(steps + 1):
        loss = nn.BCEWithLogitsLoss()(model(inputs)[:, 0], labels)
        losses.append(loss.item())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return losses


@pytest.mark.parametrize(
    ("name", "module", "width"),
    [("tanh", nn.Tanh(), 2), ("sigmoid", nn.Sigmoid(), 3), ("relu", nn.ReLU(), 4), ("elu", nn.ELU(), 2)],
)
def test_a_batch_trains_as_each_network_would_alone(name, module, width):
    for seed, run in enumerate(trial(XOR, name, width, range(3), steps=120).runs):
        assert run.losses == pytest.approx(textbook_losses(module, width, seed, 120), abs=1e-6)


@pytest.mark.parametrize("name", ["xor", "xnor"])
def test_one_sigmoid_unit_ends_at_one_half_from_any_start(name):
    for run in train([untrained((2, 1), seed) for seed in range(8)], gate(name), steps=500):
        assert run.losses[-1] == pytest.approx(0.693147, abs=1e-6)
        assert run.losses.min() >= math.log(2) - 1e-12
        assert run.outputs == pytest.approx(0.5, abs=1e-6)
        assert run.missed == (0, 1, 2, 3)


def test_one_sigmoid_unit_learns_and():
    assert train([untrained((2, 1), 0)], gate("and"))[0].solved


@pytest.mark.parametrize(
    ("name", "width", "reference"),
    [("tanh", 2, 7), ("sigmoid", 2, 9), ("relu", 2, 4), ("tanh", 4, 19), ("sigmoid", 4, 18), ("relu", 4, 11)],
)
def test_success_rates_are_near_the_reference(name, width, reference):
    assert trial(XOR, name, width, range(20)).successes == pytest.approx(reference, abs=3)


def test_a_run_is_solved_just_when_its_loss_is_gone(narrow):
    assert {run.solved for run in narrow.runs} == {True, False}
    assert all(run.solved == (run.losses[-1] < 0.05) for run in narrow.runs)


def test_hidden_step_units_never_move():
    (run,) = trial(XOR, "step", 2, [0], steps=20).runs
    assert (run.weights[0] == run.weights[0][0]).all()
    assert (run.biases[1][-1] != run.biases[1][0]).all()


def test_snapshots_give_back_the_recorded_losses(narrow):
    run = narrow.runs[0]
    again = [row_losses(run.network(step), XOR).mean() for step in range(run.steps + 1)]
    assert again == pytest.approx(run.losses)


def test_a_fraction_of_a_step_lies_along_the_update(narrow):
    run = narrow.runs[0]
    expected = 0.75 * run.weights[0][3] + 0.25 * run.weights[0][4]
    assert run.network(3.25).layers[0].weights == pytest.approx(expected)


def test_a_layers_gain_is_folded_into_its_weights():
    unit = untrained((2, 1), 0).layers[0]
    steep = Network([Layer(unit.weights, unit.bias, unit.activation, gain=5)])
    (run,) = train([steep], XOR, steps=1)
    assert run.network(0)(XOR.rows) == pytest.approx(steep(XOR.rows))
    assert run.losses[0] == pytest.approx(row_losses(steep, XOR).mean())


def test_training_repeats_and_leaves_torch_as_it_was():
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    first, second = (trial(XOR, "tanh", 2, [5], steps=10) for _ in range(2))
    assert np.array_equal(first.runs[0].losses, second.runs[0].losses)
    assert torch.equal(torch.get_rng_state(), state)
    assert torch.get_num_threads() == threads


def test_results_pickle_without_torch(narrow):
    pickled = pickle.dumps(narrow)
    assert b"torch" not in pickled
    assert pickle.loads(pickled).successes == narrow.successes


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: untrained((2, 0, 1), 0), "at least 1"),
        (lambda: untrained((2, 1), -1), "seed"),
        (lambda: train([], XOR), "one or more"),
        (lambda: train([untrained((2, 2, 1), 0), untrained((2, 3, 1), 0)], XOR), "same sizes"),
        (lambda: train([step_network()], XOR), "ends in one sigmoid"),
        (lambda: train([untrained((2, 1), 0)], XOR, learning_rate=math.nan), "learning rate"),
        (lambda: train([untrained((2, 1), 0)], XOR, steps=1)[0].network(2), "steps 0 to 1"),
    ],
)
def test_bad_arguments_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
