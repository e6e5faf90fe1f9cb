"""What all the methods share: their settings, a move to learn from, the next-value rules, and the nudge."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from qengine.learners.policy import epsilon_greedy, greedy_chances
from qengine.learners.tabular.values import Values
from qengine.settings import Settings, choice, number, switch, whole
from qengine.td import Array, Numbers, Update, best_value, expected_value, td_target


@dataclass(frozen=True)
class LearningSettings(Settings):
    gamma: float = number(
        0.9, 0, 1, label="Discount γ", help="How much of its worth a reward keeps for each move of waiting."
    )
    epsilon: float = number(0.2, 0, 1, label="Exploration ε", help="The chance of a random move.")
    alpha: float = number(
        0.5, 0, 1, label="Learning rate α", help="How much of the way to its target a guess is moved."
    )
    n: int = whole(4, 1, 64, label="Moves to look ahead, n", help="How many real rewards go into a target.")
    lam: float = number(
        0.8, 0, 1, label="Trace decay λ", help="How far back credit reaches: 0 is one move, 1 the whole game."
    )
    traces: str = choice(
        "replacing",
        {"replacing": "Replacing", "accumulating": "Accumulating"},
        label="Traces",
        help="On a second visit, a replacing trace goes back to 1; an accumulating trace gains 1.",
    )
    planning: int = whole(
        5, 0, 100, label="Planning steps", help="How many remembered moves are replayed after each real one."
    )
    policy_rate: float = number(
        0.1, 0, 1, label="Policy’s learning rate", help="How fast the chances of the moves change."
    )
    baseline: bool = switch(
        True,
        label="Baseline",
        help="Judge a return against the square’s usual return, rather than against 0.",
    )
    discount_pushes: bool = switch(
        False,
        label="Shrink late pushes by γᵗ",
        help="As the textbook does. Most programs don’t, because long games then teach almost nothing.",
    )


class Step(NamedTuple):
    """One move in each run."""

    square: Array
    move: Array
    reward: Array
    discount: Array
    """γ, or 0 at game over. A game that is only cut short keeps its γ."""
    next_square: Array
    goes_on: Array
    playing: Array
    """False for a run that had already finished."""
    time: int
    """How many moves came before it in this game."""
    next_move: Array | None = None


class Push(NamedTuple):
    """How a policy was changed."""

    advantage: Array
    size: Array
    chances: Array
    """[run, move], before the change."""


class Lesson(NamedTuple):
    """One update, and where it was made."""

    step: Step
    update: Update
    last: Step
    """The move whose next value was used: `step` itself, unless the target looks further ahead."""
    after: Array
    """What the guess became."""
    trace: Array | None = None
    push: Push | None = None


NextValue: TypeAlias = Callable[["Learner", Step], Array]


def best_next(learner: "Learner", step: Step) -> Array:
    """The best move's value. With one value a square, that is simply V(s′)."""
    return np.asarray(best_value(learner.values.of(step.next_square)))


def chosen_next(learner: "Learner", step: Step) -> Array:
    """The value of the move that is really made next."""
    return learner.values.at(step.next_square, step.next_move)


def expected_next(learner: "Learner", step: Step) -> Array:
    """The moves' values, weighed by their chances."""
    values = learner.values.of(step.next_square)
    return np.asarray(expected_value(values, greedy_chances(values, learner.settings.epsilon)))


def draw(chances: Array, rng: np.random.Generator) -> Array:
    """One move for each row of chances."""
    return np.asarray((rng.random(len(chances))[:, None] >= chances[:, :-1].cumsum(axis=1)).sum(axis=1))


class Learner:
    """One-step TD: after each move, nudge its guess towards reward + discount × next value."""

    def __init__(
        self,
        settings: LearningSettings,
        make_values: Callable[[int], Values],
        moves: int,
        columns: int,
        next_value: NextValue,
        rng: np.random.Generator,
    ) -> None:
        self.values = make_values(columns)
        self.moves, self.next_value, self.rng = moves, next_value, rng
        self.policy: Array | None = None
        """For prediction: the fixed chances [square, move] whose values are to be learned."""
        self.adopt(settings)
        self.prepare(make_values)

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        """Makes whatever else a method has to remember."""

    def adopt(self, settings: LearningSettings) -> None:
        self.settings = settings
        self.alpha: Numbers = settings.alpha  # A study may give each run its own.

    def act(self, squares: Array) -> Array:
        if self.policy is not None:
            return draw(self.policy[squares], self.rng)
        return np.asarray(epsilon_greedy(self.values.of(squares), self.settings.epsilon, self.rng))

    def act_greedily(self, squares: Array, rng: np.random.Generator) -> Array:
        return np.asarray(epsilon_greedy(self.likings(squares), 0, rng))

    def likings(self, squares: Array) -> Array:
        """[run, move]: the greedy move is the one liked most."""
        return self.values.of(squares) if self.policy is None else self.policy[squares]

    def learn(self, step: Step) -> list[Lesson]:
        """Takes in a move, and returns the updates that it led to."""
        return [
            self.teach(step, self.assess(step, step.reward, step.discount, self.next_value(self, step)), step)
        ]

    def end_game(self) -> list[Lesson]:
        """Called when the game is over or cut short. Nothing of one game may reach into the next."""
        return []

    def assess(self, step: Step, reward: Array, discount: Array, next_value: Array) -> Update:
        guess = self.values.at(step.square, self.column(step))
        target = td_target(reward, discount, next_value)
        return Update(guess, reward, discount, next_value, target, loss=None)

    def teach(self, step: Step, update: Update, last: Step) -> Lesson:
        """guess ← guess + α × (target − guess)"""
        column = self.column(step)
        self.values.nudge(step.square, column, self.alpha * update.td_error)
        return Lesson(step, update, last, self.values.at(step.square, column))

    def column(self, step: Step) -> Numbers:
        return 0 if self.values.columns == 1 else step.move

    def credit(self) -> Array | None:
        """[square]: how much of the next surprise would reach each square, in the first run."""
        return None
