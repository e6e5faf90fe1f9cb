import numpy as np
import pytest

from qengine.errors import InputError
from qengine.network.architecture import Architecture
from qengine.network.layers import Dense
from qengine.network.losses import LOSSES
from qengine.network.network import Network
from qengine.network.optimisers import SGD, Adam
from qengine.textbook.network import finite_differences

PICTURE = {"inputs": 60, "moves": 3, "hidden": (4,), "picture": (5, 6, 2)}
SHAPES = {
    "dense": Architecture(5, 3, (6, 4)),
    "no hidden layer": Architecture(5, 3, ()),
    "lookup": Architecture(10, 3, (6,), one_hot=(2, 3)),
    "lookup, dueling": Architecture(10, 3, (6, 4), one_hot=(2, 3), dueling=True),
    "scaled": Architecture(5, 3, (6,), scale=0.25),
    "noisy": Architecture(5, 3, (6, 4), noisy=True),
    "dueling": Architecture(5, 3, (6,), dueling=True),
    "convolution": Architecture(**PICTURE, filters=(3,)),
    "two convolutions": Architecture(**PICTURE, filters=(3, 2)),
    "everything": Architecture(**PICTURE, filters=(2,), dueling=True, noisy=True),
    "state-move": Architecture(5, 3, (6, 4), design="state-move"),
    "state-move, noisy": Architecture(5, 3, (6,), design="state-move", noisy=True),
    "move": Architecture(5, 3, (6, 4), design="move"),
}
BATCH = 7


def example(shape, seed=0):
    rng = np.random.default_rng(seed)
    network = Network(shape, rng, dtype=np.float64)
    network.parameters += rng.normal(0, 0.1, network.parameters.shape)  # Off ReLU's corner at 0.
    senses = rng.normal(size=(BATCH, *[shape.moves] * (shape.design == "move"), shape.inputs))
    if shape.one_hot:
        blocks, size = shape.one_hot
        senses[:, -blocks * size :] = np.eye(size)[rng.integers(size, size=(BATCH, blocks))].reshape(
            BATCH, -1
        )
    return network, senses, rng.integers(shape.moves, size=BATCH)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("name", SHAPES)
def test_gradient_matches_finite_differences(name, loss):
    network, senses, moves = example(SHAPES[name])
    network.shake(np.random.default_rng(1))
    targets = network.value_of(senses, moves) + np.linspace(-2.5, 2.4, BATCH)  # Both parts of Huber's loss.

    def losses_and_slopes():
        return LOSSES[loss](network.value_of(senses, moves) - targets)

    expected = finite_differences(lambda: losses_and_slopes()[0].sum(), network.parameters)
    assert all(part.any() for layer in network.split(expected) for part in layer.values())
    np.testing.assert_allclose(network.backward(losses_and_slopes()[1]), expected, atol=1e-6)


@pytest.mark.parametrize("name", SHAPES)
def test_one_value_all_values_and_the_trace_agree(name):
    network, senses, moves = example(SHAPES[name])
    chosen = network.values(senses)[np.arange(BATCH), moves]
    np.testing.assert_allclose(network.value_of(senses, moves), chosen)
    gradient = network.split(network.backward(np.eye(BATCH)[0] * 0.7))
    traces = [each for each in network.trace(senses[0], moves[0], 0.7) if isinstance(each.layer, Dense)]
    for trace, layer in zip(traces, gradient, strict=True):
        slopes = trace.output_slopes.reshape(len(trace.rows), -1)
        np.testing.assert_allclose(trace.rows.T @ slopes, layer["weights"], atol=1e-12)


@pytest.mark.parametrize("name", SHAPES)
def test_looking_at_other_values_never_spoils_the_gradient(name):
    network, senses, moves = example(SHAPES[name])
    other = example(SHAPES[name], seed=1)[1]
    network.value_of(senses, moves)
    expected = network.backward(np.ones(BATCH)).copy()
    network.values(other)
    network.best_moves(other[:2])
    network.trace(other[0], 0, 1)
    np.testing.assert_array_equal(network.backward(np.ones(BATCH)), expected)


def test_looking_rows_up_equals_multiplying():
    network, senses, _ = example(SHAPES["lookup"])
    first, last = network.split(network.parameters)
    hidden = np.maximum(senses @ first["weights"] + first["biases"], 0)
    np.testing.assert_allclose(network.values(senses), hidden @ last["weights"] + last["biases"])


def test_convolution_equals_its_definition():
    network, senses, _ = example(SHAPES["convolution"])
    layer, pictures = network.layers[0], senses.reshape(BATCH, 5, 6, 2)
    kernel = layer.weights.reshape(3, 3, 2, 3)
    expected = sum(pictures[:, y : y + 3, x : x + 4] @ kernel[y, x] for y in range(3) for x in range(3))
    np.testing.assert_allclose(layer.forward(senses)[0], (expected + layer.biases).reshape(BATCH, -1))


def test_dueling_head_adds_the_value_to_centred_advantages():
    head = Network(SHAPES["dueling"]).layers[-1]
    np.testing.assert_allclose(head.forward(np.array([[10.0, 1, 2, 6]]))[0], [[8, 9, 13]], rtol=1e-6)


def test_noise_comes_only_when_shaken():
    network, senses, _ = example(SHAPES["noisy"])
    still = network.values(senses)
    network.shake(np.random.default_rng(0))
    assert not np.allclose(network.values(senses), still)
    network.shake(None)
    np.testing.assert_array_equal(network.values(senses), still)


def test_a_copy_shares_nothing():
    network, senses, _ = example(SHAPES["dense"])
    twin, before = network.copy(), network.values(senses)
    network.parameters[:] = 0
    assert not network.values(senses).any()
    np.testing.assert_array_equal(twin.values(senses), before)


def test_the_classic_network_has_the_textbook_count_of_parameters():
    assert Architecture(116, 4, (64, 64)).size() == 117 * 64 + 65 * 64 + 65 * 4


@pytest.mark.parametrize(
    "wrong",
    [
        {"design": "other"},
        {"design": "state-move", "dueling": True},
        {"one_hot": (3, 3)},
        {"picture": (2, 2, 2), "filters": (1,)},
    ],
)
def test_impossible_shapes_are_refused(wrong):
    with pytest.raises(InputError):
        Architecture(8, 4, **wrong)


def test_losses_have_their_textbook_values():
    gaps = np.array([-3, -0.5, 0, 1, 2])
    np.testing.assert_allclose(LOSSES["squared"](gaps)[0], [9, 0.25, 0, 1, 4])
    np.testing.assert_allclose(LOSSES["huber"](gaps)[0], [2.5, 0.125, 0, 0.5, 1.5])


def test_sgd_steps_against_the_slope():
    parameters = np.array([1.0, 2.0])
    SGD(0.1).step(parameters, np.array([5.0, -10.0]))
    np.testing.assert_allclose(parameters, [0.5, 3])


def test_adam_follows_the_published_algorithm():
    """Kingma and Ba (2015), algorithm 1."""
    adam, parameters, expected, mean, square = Adam(0.01), np.zeros(4), np.zeros(4), 0, 0
    gradients = np.random.default_rng(0).normal(size=(250, 4)) * [1, 100, 1e-8, 0]
    for step, gradient in enumerate(gradients, start=1):
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        expected -= 0.01 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        adam.step(parameters, gradient.copy())
    np.testing.assert_allclose(parameters, expected, rtol=1e-7)
