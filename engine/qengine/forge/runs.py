"""“Run it”: a student's function, right or wrong, at work on a real task, to be drawn beside ours."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from qengine.forge.answers import answer, whole_textbook
from qengine.forge.exercises import EVERYTHING
from qengine.forge.faults import Error
from qengine.forge.inside.plain import packed
from qengine.forge.jobs import MALFORMED, Job, Outcome, Reply
from qengine.forge.workbook import sections, tidy
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import GridRules, GridWorld
from qengine.worlds.grid.text import read_layout

GRID = "cherry"
GAMMA, SWEEPS = 0.9, 20
PLAYING = {"world": GRID, "games": 100, "epsilon": 0.2, "alpha": 0.5, "gamma": GAMMA}
LEARNING: dict[str, dict[str, Any]] = {
    "maze": {"task": "QWorkshop/Maze-v0", "options": {"senses": "compass"}, "steps": 12_000, "gamma": 0.9},
    "cartpole": {"task": "CartPole-v1", "options": {}, "steps": 40_000, "gamma": 0.995},
}
SECONDS = {"grid": 20, "maze": 300, "cartpole": 300}
TASK_LABELS = {"grid": "The Tank's grid", "maze": "The maze", "cartpole": "CartPole"}

ON_THE_GRID = ("value_sweep", "epsilon_greedy", "q_learning", "sarsa")
RETURNS = ("discounted_return", "n_step_target", "lambda_return")
TASKS: dict[str, tuple[str, ...]] = {
    name: ("grid",) if name in ON_THE_GRID + RETURNS else tuple(LEARNING) for name in EVERYTHING
}

# The textbook's loops call only some of the exercises. These put the others to work in them.
WHOLE_GAME = """
def q_learning_game(env, Q, epsilon, alpha, gamma, rng):
    s, _ = env.reset()
    turns, terminated, truncated = [], False, False
    while not (terminated or truncated):
        a = epsilon_greedy(Q[s], epsilon, rng)
        s2, reward, terminated, truncated, _ = env.step(a)
        turns.append((s, a, reward, s2))
        s = s2
    _, _, all_rewards, reached = map(np.array, zip(*turns))
    for t, (s, a, _, _) in enumerate(turns):
        rewards, values = all_rewards[t : t + {n}].copy(), Q[reached[t : t + {n}]].max(axis=1)
        over = terminated and t + {n} >= len(turns)
        Q[s][a] += alpha * ({target} - Q[s][a])
"""
AROUND = {
    "discounted_return": WHOLE_GAME.format(n=50, target="discounted_return(rewards, gamma)"),
    "n_step_target": WHOLE_GAME.format(n=4, target="n_step_target(rewards, values[-1], over, gamma)"),
    "lambda_return": WHOLE_GAME.format(n=20, target="lambda_return(rewards, values, over, gamma, 0.8)"),
    "dqn_targets": "double_dqn_targets = lambda rewards, live, *rest: dqn_targets(rewards, *rest)",
}


@dataclass
class Progress:
    frames: list[tuple[int, list[float]]] = field(default_factory=list)
    """On the grid: the sweeps or games so far, and each square's value."""
    curve: list[tuple[int, float]] = field(default_factory=list)
    """The step, and the mean score of the training games since the point before."""
    exam: float | None = None
    """The mean score at the end, with no random moves."""
    done: bool = False
    error: str = ""
    line: int | None = None
    printed: str = ""


def job(source: str | None, name: str, task: str) -> Job:
    """With no source, the textbook's own run, on the same seed."""
    role = name if EVERYTHING[name].judge else "train"
    if source is None:
        source, name = whole_textbook() if role == "train" else _alone(name), role
    if name == "value_sweep":
        how, settings = "sweep", {"P": packed(_map()), "gamma": GAMMA, "sweeps": SWEEPS}
    elif task == "grid":
        how, settings = "play", PLAYING | {"game": "sarsa_game" if name == "sarsa" else "q_learning_game"}
    else:
        how, settings = "learn", LEARNING[task]
    around = whole_textbook() + AROUND.get(name, "")
    drive = {"name": name, "role": role, "around": around, "how": how, "settings": settings}
    return Job.of(tidy(source), sections(tidy(source)), SECONDS[task], drive=drive)


def read(reply: Reply) -> Progress:
    """It may be given the lines so far, to draw a run as it goes."""
    progress, squares = Progress(), len(world().layout.cells)
    error = Error(reply.stopped) if reply.stopped else None
    unloaded = None
    try:
        for message in reply.messages():
            if "values" in message:
                progress.frames.append((int(message["at"]), _finite(message["values"], squares)))
            elif "score" in message:
                progress.curve.append((int(message["at"]), _finite([message["score"]], 1)[0]))
            elif "exam" in message:
                [progress.exam] = _finite([message["exam"]], 1)
            elif "loaded" in message:
                unloaded = unloaded or Outcome.read(message["loaded"]).error
            else:
                outcome = Outcome.read(message["driven"])
                error, progress.printed, progress.done = outcome.error, outcome.printed, True
                if error and not error.line and error.kind == "NotImplementedError":
                    error = unloaded or error  # The function is absent, perhaps as its section is broken.
                break
    except OverflowError:
        progress.error, progress.done = (
            "Your values have run away, beyond any number that can be drawn.",
            True,
        )
        return progress
    except MALFORMED:
        error = Error("garbled")
    if error:
        progress.error, progress.line, progress.done = error.sentence, error.line, True
    return progress


def _alone(name: str) -> str:
    needs = [answer("discounted_return")] if name == "n_step_target" else []
    return "\n\n".join(["import numpy as np\n", *needs, answer(name)])


def _finite(sent: Any, size: int) -> list[float]:
    values = np.array(sent, float).reshape(size)
    if not (abs(values) < 1e300).all():
        raise OverflowError
    return [float(value) for value in values]


@cache
def world() -> GridWorld:
    return GridWorld(read_layout(PRESETS[GRID].text), GridRules())


def _map() -> list[Any]:
    """The grid as `value_sweep` takes it. Nothing slips there, so each move has one outcome."""
    model = world().model
    # As in a game, a move that reaches an end square shows the next game's start.
    ends = model.open[:, None] & ~model.goes_on.astype(bool)
    leads_to = np.where(ends, model.starts[0], model.leads_to)
    ways = zip(leads_to.tolist(), model.reward.tolist(), model.goes_on.tolist(), strict=True)
    return [[[(1.0, s2, r, not goes_on)] for s2, r, goes_on in zip(*way, strict=True)] for way in ways]
