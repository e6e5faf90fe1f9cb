"""The exercise on value iteration."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from qengine.forge.exercise import Exercise, starter
from qengine.forge.formulas import Case, Formula, numbers
from qengine.forge.ladder.one_step import BEST_SLIPS, TARGET_SLIPS, target, tilde_target
from qengine.forge.wording import figure, figures, term
from qengine.td import Array
from qengine.textbook.planning import value_sweep

CHANCES = {1: [1.0], 2: [0.8, 0.2], 3: [0.25, 0.5, 0.25]}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    def outcome(chance: float, squares: int) -> Case:
        return chance, int(rng.integers(squares)), numbers(rng), bool(rng.random() < 0.3)

    sizes = [(1, 1, 1), (2, 1, 1), (1, 2, 1), (2, 2, 1), (2, 1, 2), (2, 2, 2), (4, 3, 3)]
    for squares, moves, outcomes in sizes:
        for gamma in (0.9, 0.5, 1.0):
            P = [
                [[outcome(p, squares) for p in CHANCES[outcomes]] for _ in range(moves)]
                for _ in range(squares)
            ]
            yield numbers(rng, squares, largest=9), P, gamma


def working(V: Array, P: Any, gamma: float) -> str:
    lines = []
    for s, moves in enumerate(P):
        worth = [sum(p * target(r, V[s2], over, gamma) for p, s2, r, over in move) for move in moves]
        for a, move in enumerate(moves):
            terms = [
                f"{figure(p)} × ({figure(r)} + {figure(gamma)} × {term(0 if over else V[s2])})"
                for p, s2, r, over in move
            ]
            lines.append(f"Square {s}, move {a}: {' + '.join(terms)} = {figure(worth[a])}")
        if len(moves) > 1:
            lines.append(f"Square {s}: max({figures(worth)}) = {figure(max(worth))}")
    return "\n".join(lines)


def sweep(
    V: Array,
    P: Any,
    gamma: float,
    target: Any = target,
    best: Any = max,
    weighed: Any = lambda p, r, target: p * target,
    total: Any = sum,
    in_place: bool = False,
    stays: bool = False,
) -> Array:
    """A sweep in which any one part can be made wrong."""
    new = V if in_place else V.copy()
    for s, moves in enumerate(P):
        parts = [
            [weighed(p, r, target(r, V[s if stays else s2], over, gamma)) for p, s2, r, over in move]
            for move in moves
        ]
        new[s] = best([total(part) for part in parts])
    return new


SLIPS: list[tuple[str, Any]] = [
    *((name, partial(sweep, target=slip)) for name, slip in TARGET_SLIPS),
    *((name, partial(sweep, best=slip)) for name, slip in BEST_SLIPS),
    ("tilde-on-bool", partial(sweep, target=tilde_target)),
    ("total-not-reset", partial(sweep, best=lambda worth: np.cumsum(worth).max())),
    ("sweep-in-place", partial(sweep, in_place=True)),
    ("next-value-from-here", partial(sweep, stays=True)),
    ("chances-ignored", partial(sweep, weighed=lambda p, r, target: target)),
    ("chances-ignored", partial(sweep, weighed=lambda p, r, target: target, total=np.mean)),
    ("reward-not-weighed", partial(sweep, weighed=lambda p, r, target: r + p * (target - r))),
    ("one-outcome-only", partial(sweep, total=lambda parts: parts[0])),
    ("one-outcome-only", partial(sweep, total=lambda parts: parts[-1])),
]

WORKED_MAP = [
    [[(1.0, 0, -1.0, False)], [(0.8, 1, 0.0, False), (0.2, 0, 0.0, False)]],
    [[(1.0, 0, 0.0, False)], [(1.0, 1, 10.0, True)]],
]

VALUE_SWEEP = Exercise(
    "value_sweep",
    "A sweep of value iteration",
    "With a map of the world, values can be worked out without playing. `V[s]` is the present value of "
    "square `s`. `P[s][a]` is a list of what move `a` may lead to from there, each as `(chance, next, "
    "reward, terminated)`. Return all the new values, each worked out from the old ones.",
    "new V(s) = maxₐ Σ chance × (reward + γ × V(next)), where V(next) counts as 0 at game over",
    "#tank?numbers=on&history=sweep*3",
    "Watch sweeps spread value through the Ripple Tank",
    starter("value_sweep(V, P, gamma)", "A new value for every square."),
    (
        "You need three loops: over the squares, over a square's moves, and over a move's outcomes.",
        "A move is worth the sum of its outcomes' targets, each times its chance. A square is worth its best "
        "move.",
        "Write into a new array, such as `np.zeros(len(V))`, so that later squares still see the old values.",
    ),
    Formula(value_sweep, (np.array([2.0, 5]), WORKED_MAP, 0.9), cases, working, SLIPS),
)
