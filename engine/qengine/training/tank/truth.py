"""The exact values that a method should arrive at."""

from dataclasses import dataclass

import numpy as np

from qengine.learners.policy import greedy_chances
from qengine.learners.tabular.methods import METHODS
from qengine.learners.tabular.planning import random_policy
from qengine.mdp.exact import NoFiniteValues, best_values, policy_values, why_missing
from qengine.mdp.model import Model
from qengine.td import Array
from qengine.training.tank.settings import TankSettings


@dataclass(frozen=True)
class Truth:
    values: Array
    """NaN on a square that has no true value."""
    move_values: Array
    about: str
    """Whose values these are."""
    missing: str
    """Why some squares have no true value. Empty if all have one."""


def best_moves(move_values: Array, epsilon: float = 0.0) -> Array:
    """ε-greedy chances, for values in which a difference of rounding error is a tie."""
    best = move_values.max(axis=-1, keepdims=True)
    return greedy_chances(np.isclose(move_values, best, rtol=1e-9, atol=0) * 1.0, epsilon)


def best_policy(settings: TankSettings, model: Model) -> Array:
    # Undiscounted, a loop can tie with the way to the cherry, or no best policy may exist.
    gamma = min(settings.gamma, 0.9999)
    return best_moves(model.look_ahead(best_values(model, gamma), gamma), settings.epsilon)


def solve(settings: TankSettings, model: Model) -> Truth:
    method, gamma = METHODS[settings.method], settings.gamma
    epsilon = settings.epsilon if method.learns_moves and method.on_policy else 0
    best = "the best play that still makes its random moves" if epsilon else "the best play"
    try:
        if method.predicts:
            is_best = settings.policy == "best"
            policy = best_policy(settings, model) if is_best else random_policy(len(model.open), model.moves)
            values = policy_values(model, policy, gamma)
        else:
            values = best_values(model, gamma, epsilon)
        missing = why_missing(model, values)
    except NoFiniteValues as error:
        values, missing = np.where(model.open, np.nan, 0), str(error)
    move_values = model.look_ahead(np.nan_to_num(values), gamma)
    move_values[model.may_reach(np.isnan(values))] = np.nan
    if epsilon:  # A learner shows its best move's value, which leaves out this square's own random move.
        values = np.where(np.isnan(values), np.nan, move_values.max(axis=1))
    return Truth(values, move_values, "the fixed policy" if method.predicts else best, missing)
