"""The exercise on ε-greedy. Its answer is random, so it is judged by how often each move comes up."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from qengine.forge.exercise import Exercise, only, starter
from qengine.forge.inside.plain import packed
from qengine.forge.jobs import Outcome
from qengine.forge.verdict import Verdict
from qengine.forge.wording import call, figure, literal

CASES = [
    ([1.5, 3.5], 0.0, 20),
    ([-2.5, -1.5, -4.5], 0.0, 20),
    ([0.52, 0.5, 0.51], 0.0, 30),
    ([2.5, 2.5], 0.0, 80),
    ([1.5, 4.5, 0.5, 4.5, 4.5], 0.0, 120),
    ([1.5, 3.5], 1.0, 120),
    ([0.5, -1.5, 2.5, 1.5], 1.0, 120),
    ([1.5, 5.5, 2.5, 0.5], 0.4, 500),
]
"""The values, ε and the number of draws. No value is whole, so none can be mistaken for a move."""

UNLIKELY = 15
"""A count is refused when luck would give one so far out less than once in e¹⁵ times, or three million."""

Chances = Mapping[Any, float]


def chances(values: list[float], epsilon: float, best: Any = None, random: Any = None) -> Chances:
    best = best or best_moves(values)
    random = random or range(len(values))
    return {
        move: (1 - epsilon) * (move in best) / len(best) + epsilon * random.count(move) / len(random)
        for move in [*range(len(values)), *best, *random]
    }


def best_moves(values: list[float]) -> list[int]:
    return [move for move, value in enumerate(values) if value == max(values)]


def other_moves(values: list[float]) -> list[int]:
    return [move for move, value in enumerate(values) if value < max(values)]


def both_ways(slip: Any) -> list[Any]:
    """Ties to the first move often come with another slip, and shouldn't hide it."""
    return [lambda v, e: slip(v, e, None), lambda v, e: slip(v, e, best_moves(v)[:1])]


SLIPS: dict[str, list[Any]] = {
    "ties-to-first": [lambda v, e: chances(v, e, best_moves(v)[:1])],
    "ties-to-last": [lambda v, e: chances(v, e, best_moves(v)[-1:])],
    "epsilon-flipped": both_ways(lambda v, e, best: chances(v, 1 - e, best)),
    "never-explores": both_ways(lambda v, e, best: chances(v, 0, best)),
    "always-explores": [lambda v, e: chances(v, 1)],
    "best-left-out": both_ways(lambda v, e, best: chances(v, e, best, other_moves(v))),
    "last-move-left-out": both_ways(lambda v, e, best: chances(v, e, best, range(len(v) - 1))),
    "normal-for-uniform": both_ways(lambda v, e, best: chances(v, (1 + math.erf(e / 2**0.5)) / 2, best)),
    "value-for-move": [
        lambda v, e: chances(v, e, [max(v)]),
        *both_ways(lambda v, e, best: chances(v, e, best, v)),
    ],
    "min-for-max": [lambda v, e: chances(v, e, best_moves([-value for value in v]))],
    "no-return": [lambda v, e: {None: 1}],
}


def plausible(count: int, draws: int, chance: float) -> bool:
    """By Chernoff's bound on a binomial's tail."""
    surprise = 0.0
    for seen, expected in ((count, draws * chance), (draws - count, draws * (1 - chance))):
        if seen:
            surprise += seen * math.log(seen / expected) if expected > 1e-9 else math.inf
    return surprise < UNLIKELY


def fits(moves: list[Any], expected: Chances) -> bool:
    counts = Counter(literal(move) for move in moves)
    wanted = {literal(move): chance for move, chance in expected.items()}
    return all(plausible(counts[move], len(moves), wanted.get(move, 0)) for move in {*counts, *wanted})


def working(values: list[float], epsilon: float) -> str:
    best, lines = best_moves(values), []
    for move, chance in chances(values, epsilon).items():
        greedy = f" + {figure(1 - epsilon)} ÷ {len(best)}" * (move in best)
        equals = "=" if math.isclose(chance, round(chance, 4)) else "≈"
        lines.append(
            f"Move {move}: {figure(epsilon)} ÷ {len(values)}{greedy} {equals} {figure(round(chance, 4))}"
        )
    return "\n".join(lines)


def shares(found: Chances) -> str:
    return ", ".join(f"move {move}: {share:.0%}" for move, share in sorted(found.items())[:8] if share)


class Draws:
    trial = "draw"

    def inputs(self) -> list[Any]:
        return [packed([np.array(values), epsilon, draws]) for values, epsilon, draws in CASES]

    def example(self) -> str:
        values, epsilon = [1.0, 5, 5, 2], 0.2
        return (
            f"{self._call(values, epsilon)}\nreturns each move with this chance:\n{working(values, epsilon)}"
        )

    def verdict(self, outcomes: Sequence[Outcome]) -> Verdict:
        for number, (values, epsilon, draws) in enumerate(CASES):
            outcome, right = outcomes[number], chances(values, epsilon)
            details = {"case": self._call(values, epsilon), "printed": outcome.printed}
            if outcome.error:
                return Verdict.broken(outcome.error, **details)
            moves = [outcome.value[draw] for draw in range(draws)]
            strays = [move for move in moves if type(move) is not int or move not in right]
            if strays:
                headline = f"A move is a whole number (an int) from 0 to {len(values) - 1}."
                details |= {"yours": literal(strays[0]) + ", as a float" * (type(strays[0]) is float)}
            elif not fits(moves, right):
                headline = f"In {draws} tries, your moves didn't come up as often as they should."
                details |= {"yours": shares({move: moves.count(move) / draws for move in right})}
            else:
                continue
            details |= {"ours": shares(right), "working": working(values, epsilon)}
            return Verdict.wrong(self._slip(outcomes), headline, **details)
        return Verdict("pass", "Every move comes up as often as it should.", printed=outcomes[0].printed)

    def _call(self, values: list[float], epsilon: float) -> str:
        return call("epsilon_greedy", {"values": values, "epsilon": epsilon, "rng": "rng"})

    def _slip(self, outcomes: Sequence[Outcome]) -> str | None:
        if any(outcome.error for outcome in outcomes):
            return None
        tried = list(zip(CASES, outcomes, strict=True))
        return only(
            name
            for name, forms in SLIPS.items()
            for form in forms
            if all(fits(outcome.value, form(values, epsilon)) for (values, epsilon, _), outcome in tried)
        )


EPSILON_GREEDY = Exercise(
    "epsilon_greedy",
    "Choosing a move",
    "A player that always takes its best guess never finds anything better. With chance `epsilon`, return "
    "any move at random. Otherwise return the move with the highest of `values`, and break ties at random. A "
    "move is its place in `values`, and `rng` is a numpy `Generator`.",
    "chance of a move = ε ÷ moves, plus (1 − ε) ÷ best moves if it is one of the best",
    "#tank?epsilon=0.5&speed=20",
    "Watch a player explore in the Ripple Tank",
    starter("epsilon_greedy(values, epsilon, rng)", "A move, as a whole number."),
    (
        "`rng.random()` is below `epsilon` with chance ε, and `rng.integers(n)` is one of 0 to n − 1.",
        "`np.argmax` always takes the first of a tie, so a new table would always go the same way.",
        "`np.flatnonzero(values == values.max())` lists the best moves, and `rng.choice` picks one.",
    ),
    Draws(),
)
