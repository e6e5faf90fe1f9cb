"""Seeded practice questions.

Teachers hand out seeds, so a sheet must never change: leave each recipe's draws, and the order of `MIXED`,
as they are. A new kind needs a new name.
"""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import TypeVar

from qworkshop.stations.blackboard.cards.divergence import Divergence
from qworkshop.stations.blackboard.cards.double import Double
from qworkshop.stations.blackboard.cards.foundations import Bellman, Boards
from qworkshop.stations.blackboard.cards.replay import Replay
from qworkshop.stations.blackboard.cards.returns import LambdaReturn, NStepReturn, NStepUpdate
from qworkshop.stations.blackboard.cards.soft_updates import SoftUpdate
from qworkshop.stations.blackboard.cards.targets import Robot, Target, TdError
from qworkshop.stations.blackboard.cards.traces import Trace
from qworkshop.stations.blackboard.model.example import Example
from qworkshop.stations.blackboard.settings import question_key

T = TypeVar("T")


class Dice:
    """Python promises the same stream in every version from `random()`, and from no other method."""

    def __init__(self, seed: str) -> None:
        self._luck = Random()
        self._luck.seed(seed, version=2)

    def pick(self, *options: T) -> T:
        return options[int(self._luck.random() * len(options))]

    def between(self, low: int, high: int) -> int:
        return low + int(self._luck.random() * (high - low + 1))

    def different(self, count: int, low: int, high: int) -> tuple[int, ...]:
        """Whole numbers, no two alike and none 0, so that each slip leads to an answer of its own."""
        drawn: list[int] = []
        for _ in range(count):
            drawn.append(self.pick(*(n for n in range(low, high + 1) if n and n not in drawn)))
        return tuple(drawn)

    def gamma(self) -> float:
        return self.pick(0.5, 0.6, 0.8, 0.9)

    def reward(self) -> int:
        return self.different(1, -4, 6)[0]


def _target(dice: Dice, low: int, high: int, ended: bool = False, kind: type[Target] = Target) -> Example:
    values = dice.different(3, low, high)
    return kind(
        reward=dice.reward(), gamma=dice.gamma(), guess=dice.between(low, high), next=values, ended=ended
    )


def _double(dice: Dice) -> Example:
    live, frozen = dice.different(3, 1, 9), dice.different(3, 1, 9)
    pick = live.index(max(live))
    while frozen[pick] in (max(frozen), max(live)):  # Either would let a wrong network give the right answer.
        frozen = dice.different(3, 1, 9)
    return Double(reward=dice.reward(), gamma=dice.gamma(), live=live, frozen=frozen)


def _n_step(dice: Dice) -> Example:
    rewards, values = dice.different(4, -3, 6), dice.different(7, 2, 12)
    return NStepReturn(rewards=rewards, values=values, gamma=dice.gamma(), n=dice.pick(2, 2, 2, 3, 3, 3, 4))


def _update(dice: Dice) -> Example:
    rewards, values = dice.different(3, -3, 6), dice.different(7, 2, 12)
    guess, alpha = dice.between(1, 9), dice.pick(0.1, 0.2, 0.25, 0.5)
    return NStepUpdate(
        rewards=rewards, values=values, gamma=dice.gamma(), n=dice.pick(1, 2), guess=guess, alpha=alpha
    )


def _robot(dice: Dice) -> Example:
    ratings = tuple(tenths / 10 for tenths in dice.different(4, -30, 25))
    return Robot(
        reward=-dice.between(2, 9) / 10, gamma=dice.gamma(), guess=dice.between(1, 20) / 10, next=ratings
    )


def _soft(dice: Dice) -> Example:
    live, frozen = dice.different(2, -6, 12)
    return SoftUpdate(live=live, frozen=frozen, tau=dice.pick(0.02, 0.05, 0.1, 0.2, 0.25))


def _bellman(dice: Dice) -> Example:
    return Bellman(
        chance=dice.pick(0.25, 0.5, 0.6, 0.75, 0.8, 0.9),
        gamma=dice.gamma(),
        reward=dice.between(1, 4),
        caught=dice.between(-9, -2),
        next=dice.different(3, 1, 9),
    )


def _lambda(dice: Dice) -> Example:
    rewards, values = dice.different(3, -3, 6), dice.different(7, 2, 12)
    return LambdaReturn(
        rewards=rewards, values=values, gamma=dice.pick(0.5, 1), lam=dice.pick(0.2, 0.4, 0.6, 0.8)
    )


RECIPES: dict[str, Callable[[Dice], Example]] = {
    "target": lambda dice: _target(dice, 1, 9),
    "game-over": lambda dice: _target(dice, 1, 9, ended=True),
    "negative": lambda dice: _target(dice, -9, -1),
    "double": _double,
    "n-step": _n_step,
    "soft": _soft,
    "td-error": lambda dice: _target(dice, -3, 9, kind=TdError),
    "update": _update,
    "bellman": _bellman,
    "robot": _robot,
    "divergence": lambda dice: Divergence(
        w=dice.between(1, 9), alpha=dice.pick(0.25, 0.5, 1), gamma=dice.pick(0.25, 0.75, 0.9, 1)
    ),
    "lambda": _lambda,
    "trace": lambda dice: Trace(
        gamma=dice.pick(0.8, 0.9, 0.95), lam=dice.pick(0.6, 0.7, 0.75, 0.8, 0.9), moves=dice.between(2, 4)
    ),
    "replay": lambda dice: Replay(
        memory=50 * dice.between(1, 6),
        batch=dice.pick(16, 24, 32, 48, 64),
        every=dice.pick(2, 4, 8, 16),
        seed=1,
    ),
    "boards": lambda dice: Boards(pellets=dice.between(3, 8), squares=dice.between(10, 20)),
}
MIXED = tuple(RECIPES)[:15]  # Kinds added after these stay out of the mixed sheet.


@lru_cache(maxsize=80)
def question(seed: int, kind: str, number: int, student: str = "") -> Example:
    """Each has dice of its own, so a longer sheet begins with the shorter one. The first is number 1."""
    recipe = RECIPES[MIXED[(number - 1) % len(MIXED)] if kind == "mixed" else kind]
    return recipe(Dice(question_key(seed, kind, number, student)))
