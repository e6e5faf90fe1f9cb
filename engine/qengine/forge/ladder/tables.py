"""Exercises on learning with a table: Q-learning and SARSA."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from qengine.forge.exercise import Exercise, starter
from qengine.forge.formulas import Case, Formula, numbers
from qengine.forge.ladder.one_step import BEST_SLIPS, TARGET_SLIPS, target, target_sum, tilde_target
from qengine.forge.wording import figure, term
from qengine.td import Array
from qengine.textbook.tables import q_learning, sarsa


def sarsa_cases(rng: np.random.Generator) -> Iterator[Case]:
    rates = [(0.1, 0.9), (0.25, 0.5), (0.1, 0.9), (1.0, 1.0), (0.2, 0.0)]
    for squares, moves in ((2, 2), (2, 3), (4, 3)):
        for number, (alpha, gamma) in enumerate(rates):
            for terminated in (False, True):
                Q = numbers(rng, squares, moves, largest=9)
                s, a, a2 = (int(rng.integers(size)) for size in (squares, moves, moves))
                s2 = s if number == 3 else (s + 1) % squares
                if number == 2:
                    Q[s2] = -abs(Q[s2])
                yield Q, s, a, numbers(rng), s2, a2, terminated, alpha, gamma


def q_cases(rng: np.random.Generator) -> Iterator[Case]:
    return (case[:5] + case[6:] for case in sarsa_cases(rng))


def working(guess: float, reward: float, next_value: Any, over: bool, alpha: float, gamma: float) -> str:
    aim = target(reward, np.max(next_value), over, gamma)
    step = f"{figure(guess)} + {figure(alpha)} × ({figure(aim)} − {term(guess)})"
    new = figure(guess + alpha * (aim - guess))
    return f"Target: {target_sum(reward, next_value, over, gamma)}\nNew value: {step} = {new}"


def update(
    next_value: Any,
    Q: Array,
    s: int,
    a: int,
    reward: float,
    *rest: Any,
    target: Any = target,
    step: Any = lambda q, t, alpha, g: q + alpha * (t - q),
    whole: bool = False,
) -> Any:
    """Either update, in which any one part can be made wrong. `next_value` takes Q, s, a, s2 and any a2."""
    *onward, over, alpha, gamma = rest
    Q[s, a] = step(Q[s, a], target(reward, next_value(Q, s, a, *onward), over, gamma), alpha, gamma)
    return Q if whole else Q[s, a]


def shared_slips(next_value: Any) -> list[tuple[str, Any]]:
    right = partial(update, next_value)

    def at_game_over(instead: Any) -> Any:
        return lambda *case: instead(*case[:4]) if case[-3] else right(*case)

    return [
        *((name, partial(right, target=slip)) for name, slip in TARGET_SLIPS),
        ("tilde-on-bool", partial(right, target=tilde_target)),
        ("target-for-value", partial(right, step=lambda q, t, alpha, g: t)),
        ("no-step-at-game-over", at_game_over(lambda Q, s, a, reward: reward)),
        ("no-step-at-game-over", at_game_over(lambda Q, s, a, reward: 0)),
        ("no-step-at-game-over", at_game_over(lambda Q, s, a, reward: Q[s, a])),
        ("change-for-value", partial(right, step=lambda q, t, alpha, g: alpha * (t - q))),
        ("guess-not-subtracted", partial(right, step=lambda q, t, alpha, g: q + alpha * t)),
        ("error-backwards", partial(right, step=lambda q, t, alpha, g: q + alpha * (q - t))),
        ("guess-discounted", partial(right, step=lambda q, t, alpha, g: q + alpha * (t - g * q))),
        ("alpha-on-the-old", partial(right, step=lambda q, t, alpha, g: alpha * q + (1 - alpha) * t)),
        ("whole-table", partial(right, whole=True)),
        ("same-move-again", partial(update, lambda Q, s, a, s2, *a2: Q[s2, a])),
        ("next-value-from-here", partial(update, lambda Q, s, a, s2, *a2: next_value(Q, s, a, s, *a2))),
    ]


Q_SLIPS = [
    *shared_slips(lambda Q, s, a, s2: Q[s2].max()),
    *((name, partial(update, lambda Q, s, a, s2, best=best: best(Q[s2]))) for name, best in BEST_SLIPS),
    ("max-of-everything", partial(update, lambda Q, s, a, s2: Q.max())),
]
SARSA_SLIPS = [
    *shared_slips(lambda Q, s, a, s2, a2: Q[s2, a2]),
    ("q-learning-for-sarsa", partial(update, lambda Q, s, a, s2, a2: Q[s2].max())),
]
WORKED_TABLE = np.array([[4.0, 1, 0], [2, 5, 3]])

Q_LEARNING = Exercise(
    "q_learning",
    "Q-learning",
    "Without a map, values are learned from moves. On square `s`, move `a` paid `reward` and led to `s2`. "
    "Return the new value of `Q[s][a]`: the old guess, moved a share `alpha` of the way to its target. If "
    "the move ended the game, `terminated` is true and the next value is 0.",
    "Q(s, a) ← Q(s, a) + α × (reward + γ × maxₐ′ Q(s′, a′) − Q(s, a))",
    "#tank?method=q-learning&numbers=on",
    "Step through Q-learning in the Ripple Tank",
    starter("q_learning(Q, s, a, reward, s2, terminated, alpha, gamma)", "The new value of Q[s][a]."),
    (
        "Work in three lines: the next value, the target, and the new value.",
        "`Q[s2]` holds the value of every move on the next square. The next value is the best of them.",
        "The new value is `Q[s][a] + alpha * (target - Q[s][a])`.",
    ),
    Formula(
        q_learning,
        (WORKED_TABLE, 0, 0, 1.0, 1, False, 0.1, 0.9),
        q_cases,
        lambda Q, s, a, reward, s2, *rest: working(Q[s, a], reward, Q[s2], *rest),
        Q_SLIPS,
    ),
)

SARSA = Exercise(
    "sarsa",
    "SARSA",
    "Q-learning counts on the best next move. SARSA counts on `a2`, the next move that was really chosen, so "
    "its values allow for its own exploring. Return the new value of `Q[s][a]`.",
    "Q(s, a) ← Q(s, a) + α × (reward + γ × Q(s′, a′) − Q(s, a))",
    "#tank?world=cliff&study=cliff",
    "See SARSA keep away from the cliff in the Ripple Tank",
    starter("sarsa(Q, s, a, reward, s2, a2, terminated, alpha, gamma)", "The new value of Q[s][a]."),
    (
        "Only the next value differs from Q-learning's.",
        "There is no max: the next value is `Q[s2][a2]`, or 0 at game over.",
    ),
    Formula(
        sarsa,
        (WORKED_TABLE, 0, 0, 1.0, 1, 2, False, 0.1, 0.9),
        sarsa_cases,
        lambda Q, s, a, reward, s2, a2, *rest: working(Q[s, a], reward, Q[s2, a2], *rest),
        SARSA_SLIPS,
    ),
)
