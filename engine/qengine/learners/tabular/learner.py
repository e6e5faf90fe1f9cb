"""What all the methods share: their settings, the next-value rules, and the nudge."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from qengine.learners.policy import epsilon_greedy, greedy_chances
from qengine.learners.tabular.records import Lesson, Turn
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
    evaluation_sweeps: int = whole(
        0, 0, 100, label="Sweeps to evaluate", help="Before each improvement. 0 solves the policy exactly."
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


NextValue: TypeAlias = Callable[["Learner", Turn], Array]


@dataclass(frozen=True)
class Rule:
    """A way to value the next square, and what that takes."""

    value: NextValue
    name: str = "next value"
    needs_next_move: bool = False
    """The update must wait until the move after this one has been chosen."""
    on_policy: bool = False
    """It values the way the learner really plays, random moves and all, rather than the best play."""

    def __call__(self, learner: "Learner", step: Turn) -> Array:
        return self.value(learner, step)


def _best(learner: "Learner", step: Turn) -> Array:
    """The best move's value. With one value a square, that is simply V(s′)."""
    return learner.best(step.next_square)


def _chosen(learner: "Learner", step: Turn) -> Array:
    """The value of the move that is really made next."""
    return learner.values.at(step.next_square, step.next_move)


def _expected(learner: "Learner", step: Turn) -> Array:
    """The moves' values, weighed by their chances."""
    values = learner.values.of(step.next_square)
    chances = greedy_chances(values, learner.epsilon, learner.options(step.next_square))
    return np.asarray(expected_value(values, chances))


best_next = Rule(_best, "best next value")
chosen_next = Rule(_chosen, "next move’s value", needs_next_move=True, on_policy=True)
expected_next = Rule(_expected, "average next value", on_policy=True)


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
        self.allowed: Array | None = None
        """[square, move], in a world where not every move can be made everywhere."""
        self.adopt(settings)
        self.prepare(make_values)

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        """Makes whatever else a method has to remember."""

    def adopt(self, settings: LearningSettings) -> None:
        self.settings = settings
        # Each run has its own rates, which a tuning or a study may replace.
        self.alpha: Array = np.full(len(self.values.everywhere()), settings.alpha)
        self.epsilon: Numbers = settings.epsilon

    def options(self, squares: Array) -> Array | None:
        return None if self.allowed is None else self.allowed[squares]

    def best(self, squares: Array) -> Array:
        """The best allowed move's value, on each run's square."""
        options = self.options(squares) if self.values.columns > 1 else None
        return np.asarray(best_value(self.values.of(squares), options))

    def best_everywhere(self) -> Array:
        """[run, square]"""
        return np.asarray(
            best_value(self.values.everywhere(), self.allowed if self.values.columns > 1 else None)
        )

    def act(self, squares: Array) -> Array:
        options = self.options(squares)
        if self.policy is None:
            return np.asarray(epsilon_greedy(self.values.of(squares), self.epsilon, self.rng, options))
        if options is None:
            return draw(self.policy[squares], self.rng)
        # If it wants only forbidden moves, any other will do.
        chances = (self.policy[squares] + 1e-12) * options
        return draw(chances / chances.sum(axis=1, keepdims=True), self.rng)

    def act_greedily(self, squares: Array, rng: np.random.Generator) -> Array:
        return np.asarray(epsilon_greedy(self.likings(squares), 0, rng, self.options(squares)))

    def likings(self, squares: Array) -> Array:
        """[run, move]: the greedy move is the one liked most."""
        return self.values.of(squares) if self.policy is None else self.policy[squares]

    def learn(self, step: Turn) -> list[Lesson]:
        """Takes in a move, and returns the updates that it led to."""
        return [
            self.teach(step, self.assess(step, step.reward, step.discount, self.next_value(self, step)), step)
        ]

    def end_game(self) -> list[Lesson]:
        """Called when the game is over or cut short. Nothing of one game may reach into the next."""
        return []

    def assess(self, step: Turn, reward: Array, discount: Array, next_value: Array) -> Update:
        guess = self.values.at(step.square, self.column(step))
        target = td_target(reward, discount, next_value)
        return Update(guess, reward, discount, next_value, target, loss=None)

    def teach(self, step: Turn, update: Update, last: Turn) -> Lesson:
        """guess ← guess + α × (target − guess)"""
        column = self.column(step)
        self.values.nudge(step.square, column, self.alpha * update.td_error)
        return Lesson(step, update, last, self.values.at(step.square, column), rate=self.alpha)

    def column(self, step: Turn) -> Numbers:
        return 0 if self.values.columns == 1 else step.move
