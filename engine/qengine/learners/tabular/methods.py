"""Eighteen methods from two parts: a learner that decides when to update, and a rule for the next value."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from qengine.learners.policy import greedy_chances
from qengine.learners.tabular.double import DoubleQ
from qengine.learners.tabular.dyna import DynaQ
from qengine.learners.tabular.learner import (
    Learner,
    LearningSettings,
    NextValue,
    Rule,
    best_next,
    chosen_next,
    expected_next,
)
from qengine.learners.tabular.n_step import MonteCarlo, NStepLearner
from qengine.learners.tabular.planning import PolicyIteration
from qengine.learners.tabular.policy_gradient import ActorCritic, Reinforce
from qengine.learners.tabular.records import Turn
from qengine.learners.tabular.traces import TraceLearner, WatkinsLearner
from qengine.learners.tabular.tuning import CONSTANT, Tuning
from qengine.learners.tabular.values import Table

PLANNING, PREDICTION, CONTROL, POLICY_BASED = "Planning", "Prediction", "Control", "Policy-based"

# The best move's value holds none of the luck of random moves, so a table learns it at constant rates.
OFF_POLICY_TUNING = Tuning(exploring=5000, brains=("network",))
ON_POLICY_TUNING = Tuning(half_life=1000, exploring=5000)


@dataclass(frozen=True)
class Method:
    label: str
    family: str
    summary: str
    learner: type[Learner] = Learner
    next_value: NextValue = best_next
    own_settings: tuple[str, ...] = ()
    sweeps: bool = False
    """It never plays: it works from the world's model."""
    predicts: bool = False
    """It learns the values of a fixed policy, rather than looking for the best."""
    tuning: Tuning = CONSTANT

    @property
    def model_based(self) -> bool:
        return self.family == PLANNING

    @property
    def policy_based(self) -> bool:
        return self.family == POLICY_BASED

    @property
    def learns_moves(self) -> bool:
        """Whether it keeps a value for each move, Q, or only one for each square, V."""
        return not (self.predicts or self.policy_based or self.learner is PolicyIteration)

    @property
    def on_policy(self) -> bool:
        """Whether it learns about the way it really plays, random moves and all."""
        return not self.learns_moves or self.rule.on_policy

    @cached_property
    def rule(self) -> Rule:
        """A plain function declares nothing, so it is tried on a small table with each next move in turn."""
        if isinstance(self.next_value, Rule):
            return self.next_value
        if not self.learns_moves:
            return Rule(self.next_value)
        settings, values = LearningSettings(), np.array([1.0, 8.0, -4.0, 2.0])
        learner = self.learner(
            settings, partial(Table, 1, 2), 4, 4, self.next_value, np.random.default_rng(0)
        )
        learner.values.nudge_everywhere(values)
        zero, one, yes = np.array([0]), np.array([1]), np.array([True])
        turn = Turn(zero, zero, 0.0 * one, settings.gamma * one, one, yes, yes, time=0)
        answers = np.ravel(
            [self.next_value(learner, turn._replace(next_move=move * one)) for move in range(4)]
        )
        on_policy = np.isclose(greedy_chances(values, settings.epsilon) @ (answers - values), 0)
        return Rule(self.next_value, needs_next_move=len(set(answers)) > 1, on_policy=bool(on_policy))


METHODS = {
    "value-iteration": Method(
        "Value iteration",
        PLANNING,
        "Knows the rules, and sets every square to its best move’s reward plus discounted next value.",
        sweeps=True,
    ),
    "policy-evaluation": Method(
        "Policy evaluation",
        PLANNING,
        "Knows the rules, and sets every square to the average over the moves that a fixed policy makes.",
        own_settings=("policy",),
        sweeps=True,
        predicts=True,
    ),
    "policy-iteration": Method(
        "Policy iteration",
        PLANNING,
        "Knows the rules, and takes turns to evaluate its policy and to make it greedy by those values.",
        PolicyIteration,
        own_settings=("evaluation_sweeps",),
        sweeps=True,
    ),
    "dyna-q": Method(
        "Dyna-Q",
        PLANNING,
        "Q-learning that remembers what each move did last time, and replays a few after every real move.",
        DynaQ,
        own_settings=("planning",),
        tuning=OFF_POLICY_TUNING,
    ),
    "td": Method(
        "TD(0)",
        PREDICTION,
        "Follows a fixed policy, and moves each square’s value towards one reward plus the next value.",
        own_settings=("policy",),
        predicts=True,
        tuning=Tuning(half_life=1000),
    ),
    "n-step-td": Method(
        "n-step TD",
        PREDICTION,
        "Follows a fixed policy, and waits for n real rewards before trusting a guess for the rest.",
        NStepLearner,
        own_settings=("n", "policy"),
        predicts=True,
        tuning=Tuning(half_life=400),
    ),
    "monte-carlo": Method(
        "Monte Carlo",
        PREDICTION,
        "Follows a fixed policy to the game’s end, then moves each square towards what followed it.",
        MonteCarlo,
        own_settings=("policy",),
        predicts=True,
        tuning=Tuning(half_life=300),
    ),
    "td-lambda": Method(
        "TD(λ)",
        PREDICTION,
        "Follows a fixed policy, and shares each surprise among the squares just visited, by a fading trace.",
        TraceLearner,
        own_settings=("lam", "traces", "policy"),
        predicts=True,
        tuning=Tuning(half_life=700),
    ),
    "q-learning": Method(
        "Q-learning",
        CONTROL,
        "Moves each guess towards the reward plus the value of the best next move.",
        tuning=OFF_POLICY_TUNING,
    ),
    "double-q": Method(
        "Double Q-learning",
        CONTROL,
        "Keeps two sets of guesses: one picks the next move and the other values it, so luck cancels out.",
        DoubleQ,
        tuning=OFF_POLICY_TUNING,
    ),
    "sarsa": Method(
        "SARSA",
        CONTROL,
        "Moves each guess towards the reward plus the value of the move it really makes next, random or not.",
        next_value=chosen_next,
        tuning=ON_POLICY_TUNING,
    ),
    "expected-sarsa": Method(
        "Expected SARSA",
        CONTROL,
        "Like SARSA, but averages over the next moves it might make, which takes out their luck.",
        next_value=expected_next,
        tuning=ON_POLICY_TUNING,
    ),
    "n-step-sarsa": Method(
        "n-step SARSA",
        CONTROL,
        "SARSA that waits for n real rewards, so one cherry teaches the last n moves.",
        NStepLearner,
        chosen_next,
        ("n",),
        tuning=ON_POLICY_TUNING,
    ),
    "sarsa-lambda": Method(
        "SARSA(λ)",
        CONTROL,
        "SARSA that shares each surprise among the moves just made, by a fading trace.",
        TraceLearner,
        chosen_next,
        ("lam", "traces"),
        tuning=Tuning(half_life=1000, exploring=10_000),
    ),
    "q-lambda": Method(
        "Watkins’s Q(λ)",
        CONTROL,
        "Q-learning with traces, which are cut whenever it makes a move that it doesn’t think best.",
        WatkinsLearner,
        own_settings=("lam", "traces"),
        tuning=OFF_POLICY_TUNING,
    ),
    "monte-carlo-control": Method(
        "Monte Carlo control",
        CONTROL,
        "Plays to the game’s end, then moves the value of each move made towards what really followed.",
        MonteCarlo,
        expected_next,
        tuning=Tuning(half_life=500, exploring=10_000),
    ),
    "reinforce": Method(
        "REINFORCE",
        POLICY_BASED,
        "Plays to the game’s end, then makes each move more or less likely according to what followed it.",
        Reinforce,
        own_settings=("policy_rate", "baseline", "discount_pushes"),
    ),
    "actor-critic": Method(
        "Actor-critic",
        POLICY_BASED,
        "A critic learns each square’s value, and its surprise makes the last move more or less likely.",
        ActorCritic,
        own_settings=("policy_rate", "discount_pushes"),
    ),
}
