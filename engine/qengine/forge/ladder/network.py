"""Exercises on the network: its forward pass, and backpropagation."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from qengine.forge.exercise import Exercise, starter
from qengine.forge.formulas import Case, Formula, numbers
from qengine.forge.wording import literal
from qengine.td import Array
from qengine.textbook.network import forward, gradient

SIZES = [(1, 1, 1, 1), (1, 1, 2, 2), (2, 1, 2, 2), (2, 2, 2, 2), (4, 3, 5, 2), (5, 2, 4, 3)]
"""Batch, inputs, hidden units and moves."""


def gradient_cases(rng: np.random.Generator) -> Iterator[Case]:
    for batch, inputs, hidden, moves in SIZES:
        for _ in range(3):
            W1, b1, W2, b2, x = (
                numbers(rng, *sizes, largest=3)
                for sizes in ((inputs, hidden), (hidden,), (hidden, moves), (moves,), (batch, inputs))
            )
            # The half keeps every unit off the ReLU's corner, where it has no one slope.
            yield [W1, b1 + 0.5, W2, b2], x, rng.integers(moves, size=batch), numbers(rng, batch)


def forward_cases(rng: np.random.Generator) -> Iterator[Case]:
    return (case[:2] for case in gradient_cases(rng))


def relu(signal: Array) -> Any:
    return np.maximum(signal, 0)


def softmax(values: Array) -> Any:
    powers = np.exp(values - values.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def forward_working(weights: list[Array], x: Array) -> str:
    before = x @ weights[0] + weights[1]
    return (
        f"x @ W1 + b1 = {literal(before)}\n"
        f"After the ReLU, hidden = {literal(relu(before))}\n"
        f"values = hidden @ W2 + b2 = {literal(forward(weights, x))}"
    )


FORWARD_SLIPS: list[tuple[str, Any]] = [
    ("no-relu", lambda w, x: (x @ w[0] + w[1]) @ w[2] + w[3]),
    ("relu-on-outputs", lambda w, x: relu(forward(w, x))),
    ("relu-on-outputs", lambda w, x: relu((x @ w[0] + w[1]) @ w[2] + w[3])),
    ("softmax-on-outputs", lambda w, x: softmax(forward(w, x))),
    ("squashed-outputs", lambda w, x: np.tanh(forward(w, x))),
    ("squashed-outputs", lambda w, x: (1 + np.tanh(forward(w, x) / 2)) / 2),
    ("bias-missing", lambda w, x: relu(x @ w[0]) @ w[2] + w[3]),
    ("bias-missing", lambda w, x: relu(x @ w[0] + w[1]) @ w[2]),
    ("bias-missing", lambda w, x: relu(x @ w[0]) @ w[2]),
    ("max-for-relu", lambda w, x: np.max(x @ w[0] + w[1], 0) @ w[2] + w[3]),
    ("bias-after-relu", lambda w, x: (relu(x @ w[0]) + w[1]) @ w[2] + w[3]),
]
WORKED_WEIGHTS = [
    np.array([[1.0, -1]]),
    np.array([0.5, 0.5]),
    np.array([[2.0, -1], [1, 3]]),
    np.array([0.0, 1]),
]

FORWARD = Exercise(
    "forward",
    "A network's guess",
    "When there are too many positions for a table, a network guesses the values. `weights` is the list "
    "`[W1, b1, W2, b2]`, and `x` has a row of senses for each position in a batch. Each layer is `x @ W + "
    "b`, with one ReLU between the two. Return the values, with a row for each position and a column for "
    "each move.",
    "values = max(x W₁ + b₁, 0) W₂ + b₂",
    "#bench",
    "See a network's guess on the Bench",
    starter("forward(weights, x)", "The values, of the shape [batch, moves]."),
    (
        "Begin with `W1, b1, W2, b2 = weights`. The `@` operator handles the whole batch at once.",
        "The ReLU is `np.maximum(…, 0)`, which turns each negative number into 0. `np.max` is something "
        "else.",
        "Nothing follows the second layer, as a value may be any number, negative or large.",
    ),
    Formula(forward, (WORKED_WEIGHTS, np.array([[2.0]])), forward_cases, forward_working, FORWARD_SLIPS),
)


def value_slopes(values: Array, chosen: Array, targets: Array) -> Any:
    return (values - targets[:, None]) * chosen / len(values)


def backward(
    weights: list[Array],
    x: Array,
    moves: Array,
    targets: Array,
    slopes: Any = value_slopes,
    gate: Any = lambda before: before > 0,
    into_second: Any = relu,
    over_batch: Any = np.sum,
) -> list[Array]:
    """Backpropagation in which any one part can be made wrong."""
    before, values = x @ weights[0] + weights[1], forward(weights, x)
    d_values = slopes(values, np.eye(values.shape[1])[moves], targets)
    d_hidden = d_values @ weights[2].T * gate(before)
    return [
        x.T @ d_hidden,
        over_batch(d_hidden, 0),
        into_second(before).T @ d_values,
        over_batch(d_values, 0),
    ]


def gradient_working(weights: list[Array], x: Array, moves: Array, targets: Array) -> str:
    values = forward(weights, x)
    d_values = value_slopes(values, np.eye(values.shape[1])[moves], targets)
    d_hidden = d_values @ weights[2].T * (x @ weights[0] + weights[1] > 0)
    sums = ["W1: x.T @ d_hidden", "b1: d_hidden.sum(0)", "W2: hidden.T @ d_values", "b2: d_values.sum(0)"]
    slopes = gradient(weights, x, moves, targets)
    return "\n".join(
        [
            forward_working(weights, x),
            f"d_values = (guess − target) ÷ {len(x)}, for the moves made = {literal(d_values)}",
            f"d_hidden = d_values @ W2.T, where the ReLU was on = {literal(d_hidden)}",
            *(f"{words} = {literal(slope)}" for words, slope in zip(sums, slopes, strict=True)),
        ]
    )


def scaled(factor: Any) -> Any:
    return partial(backward, slopes=lambda v, chosen, t: value_slopes(v, chosen, t) * factor(*v.shape))


def reordered(*order: int) -> Any:
    return lambda *case: [gradient(*case)[place] for place in order]


GRADIENT_SLIPS: list[tuple[str, Any]] = [
    ("sum-for-mean", scaled(lambda batch, moves: batch)),
    ("mean-over-moves-too", scaled(lambda batch, moves: 1 / moves)),
    ("half-forgotten", scaled(lambda batch, moves: 2)),
    ("slope-backwards", scaled(lambda batch, moves: -1)),
    ("mean-twice", partial(backward, over_batch=np.mean)),
    ("bias-slopes-as-rows", partial(backward, over_batch=partial(np.sum, keepdims=True))),
    ("relu-not-undone", partial(backward, gate=lambda before: 1)),
    ("relu-value-for-slope", partial(backward, gate=relu)),
    ("slope-from-before-relu", partial(backward, into_second=lambda before: before)),
    ("every-move-graded", partial(backward, slopes=lambda v, chosen, t: (v - t[:, None]) / len(v))),
    (
        "other-moves-to-zero",
        partial(backward, slopes=lambda v, chosen, t: (v - chosen * t[:, None]) / len(v)),
    ),
    ("loss-broadcast", partial(backward, slopes=lambda v, chosen, t: (v - t.mean()) * chosen / len(v))),
    ("slopes-out-of-order", reordered(0, 2, 1, 3)),
    ("slopes-out-of-order", reordered(2, 3, 0, 1)),
    ("slopes-out-of-order", reordered(3, 2, 1, 0)),
]

GRADIENT = Exercise(
    "gradient",
    "Backpropagation",
    "To learn, a network needs to know which way each weight should move. In row i, the guess is the value "
    "of `moves[i]`, and it should have been `targets[i]`. The loss is the batch's mean of ½ (guess − "
    "target)². Return its slope for every weight, as four arrays with the shapes of `W1`, `b1`, `W2` and "
    "`b2`.",
    "a guess's slope = (guess − target) ÷ batch; a weight's slope = its input × its output's slope",
    "#bench?brain=fresh",
    "Follow one weight's slope on the Bench",
    starter("gradient(weights, x, moves, targets)", "The slopes for W1, b1, W2 and b2."),
    (
        "Do the forward pass again, and keep the hidden layer.",
        "Make `d_values`, all 0, in the shape of the values. In each row, set only the move that was made: "
        "`d_values[np.arange(len(x)), moves]`.",
        "W2's slope is `hidden.T @ d_values`, and b2's is the sum of the rows of `d_values`.",
        "`d_hidden` is `d_values @ W2.T`, but 0 where the ReLU was off. The first layer then goes as the "
        "second.",
    ),
    Formula(
        gradient,
        (WORKED_WEIGHTS, np.array([[2.0]]), np.array([0]), np.array([3.0])),
        gradient_cases,
        gradient_working,
        GRADIENT_SLIPS,
    ),
)
