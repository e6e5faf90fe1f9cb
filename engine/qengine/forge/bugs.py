"""“Find the bug”: one short DQN, broken in eight ways, each with the symptoms that it really shows.

`python tests/forge_symptoms.py` measures the symptoms again.
"""

import json
from dataclasses import replace
from importlib.resources import files
from typing import Any, NamedTuple

from qengine.forge.exercise import Exercise
from qengine.forge.ladder.agent import TRAIN
from qengine.forge.wording import figure

MENDED = '''def train(env, steps, gamma, seed):
    """A whole DQN with one hidden layer. Returns a function from one observation to the moves' values."""
    rng = np.random.default_rng(seed)
    inputs, moves, units, batch = env.observation_space.shape[0], env.action_space.n, 128, 64
    W1 = rng.normal(0, np.sqrt(2 / inputs), (inputs, units))
    W2 = rng.normal(0, np.sqrt(2 / units), (units, moves))
    live = [W1, np.zeros(units), W2, np.zeros(moves)]
    frozen = [w.copy() for w in live]
    means, squares = [0 * w for w in live], [0 * w for w in live]
    memory, rows = [], np.arange(batch)

    def network(weights, x):
        hidden = np.maximum(x @ weights[0] + weights[1], 0)
        return hidden, hidden @ weights[2] + weights[3]

    state, _ = env.reset(seed=seed)
    for step in range(1, steps + 1):
        epsilon = max(0.05, 1 - 5 * step / steps)
        move = rng.integers(moves) if rng.random() < epsilon else network(live, state)[1].argmax()
        next_state, reward, terminated, truncated, _ = env.step(int(move))
        memory.append((state, move, reward, next_state, terminated))
        state = next_state
        if terminated or truncated:
            state, _ = env.reset()
        if step < batch or step % 4:
            continue

        sample = [memory[i] for i in rng.integers(len(memory), size=batch)]
        x, made, rewards, x2, over = map(np.array, zip(*sample))
        best = network(frozen, x2)[1].max(axis=1)
        targets = rewards + gamma * best * (1 - over)
        hidden, values = network(live, x)
        d_values = np.zeros_like(values)
        d_values[rows, made] = (values[rows, made] - targets) / batch
        d_hidden = (d_values @ live[2].T) * (hidden > 0)
        slopes = [x.T @ d_hidden, d_hidden.sum(axis=0), hidden.T @ d_values, d_values.sum(axis=0)]

        rate = 0.002 * (1 - step / steps)
        for w, copy, slope, mean, square in zip(live, frozen, slopes, means, squares):
            mean += 0.1 * (slope - mean)  # These three lines are Adam.
            square += 0.001 * (slope**2 - square)
            w -= rate * mean / (np.sqrt(square) + 1e-8)
            copy += 0.2 * (w - copy)
    return lambda observation: network(live, observation)[1]
'''


class Bug(NamedTuple):
    title: str
    slip: str
    right: str
    wrong: str
    """The bug is this text in place of `right`."""
    hints: tuple[str, ...]


# fmt: off
CASES = (
    Bug("Nothing to lose", "past-game-over",
        "gamma * best * (1 - over)", "gamma * best",
        ("On CartPole every move pays 1, even the last. What makes falling bad?",
         "Follow `terminated` from `env.step` to the target.")),
    Bug("Stuck at the start", "state-never-advanced",
        "        state = next_state\n", "",
        ("Print `state` on each step of one game.", "After a move, what should `state` become?")),
    Bug("Small, whole numbers", "argmax-for-max",
        "[1].max(axis=1)", "[1].argmax(axis=1)",
        ("Print `best`. Do those look like values?",
         "Choosing a move and valuing one take different functions.")),
    Bug("No news from the future", "never-synced",
        "copy += 0.2 * (w - copy)", "copy = copy + 0.2 * (w - copy)",
        ("Print `frozen[3]` early and late in training.",
         "`a += b` changes an array, but `a = a + b` only gives the name to a new one.")),
    Bug("Nothing is ever bad", "relu-on-outputs",
        "hidden, hidden @ weights[2] + weights[3]", "hidden, np.maximum(hidden @ weights[2] + weights[3], 0)",
        ("CartPole pays no negative reward, and the maze does.",
         "What is the lowest value that this network can give?")),
    Bug("The same future for all", "max-of-everything",
        "[1].max(axis=1)", "[1].max()",
        ("Print the shape of each array on the way to `targets`.",
         "Each row of the batch has a best next value of its own.")),
    Bug("Hard to see in the scores", "time-limit-as-game-over",
        "next_state, terminated))", "next_state, terminated or truncated))",
        ("Only one tiny task fails. What happens there, and in no other?",
         "Both flags call for a reset, but only one of them means that there is no future.")),
    Bug("Set in its ways", "exploring-ends-early",
        "max(0.05, 1 - 5 * step / steps)", "0.5**step",
        ("Count the random moves in a whole run.", "What is ε after ten steps, and after a hundred?")),
)
# fmt: on

SYMPTOMS = files("qengine.forge").joinpath("symptoms.json")


def broken(bug: Bug) -> str:
    return MENDED.replace(bug.right, bug.wrong)


def _symptoms(measured: Any, mended: Any) -> str:
    def told(task: str, what: str) -> str:
        ours, theirs = (figure(float(f"{found[task][what]:.3g}")) for found in (mended, measured))
        return f"{theirs} (mended: {ours})"

    return (
        f"This DQN has one bug. On CartPole it scores {told('cartpole', 'score')}, and values the start "
        f"at {told('cartpole', 'start')}. In the maze it scores {told('maze', 'score')}, and values the "
        f"start at {told('maze', 'start')}. Scores can hide a bug, so see what the check says, and "
        "mend the code until it passes."
    )


def _exercises() -> dict[str, Exercise]:
    recorded, exercises = json.loads(SYMPTOMS.read_text("utf-8")), {}
    for number, bug in enumerate(CASES, 1):
        name = f"bug_{number}"
        starter, answer = (code.replace("def train", f"def {name}") for code in (broken(bug), MENDED))
        brief = _symptoms(recorded[bug.slip], recorded["mended"])
        exercises[name] = replace(
            TRAIN,
            name=name,
            title=bug.title,
            brief=brief,
            starter=starter,
            hints=bug.hints,
            own_answer=answer,
        )
    return exercises


BUGS = _exercises()
