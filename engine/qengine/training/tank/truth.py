"""The exact values that a method should arrive at."""

from dataclasses import dataclass

import numpy as np

from qengine.learners.policy import greedy_chances
from qengine.learners.tabular.methods import METHODS
from qengine.mdp.exact import best_values, policy_values
from qengine.mdp.model import Model
from qengine.td import Array, best_value
from qengine.training.tank.settings import TankSettings


@dataclass(frozen=True)
class Truth:
    values: Array
    move_values: Array
    about: str
    """Whose values these are."""


def best_moves(move_values: Array, epsilon: float = 0.0) -> Array:
    """ε-greedy chances, for values in which a difference of rounding error is a tie."""
    best = move_values.max(axis=-1, keepdims=True)
    return greedy_chances(np.isclose(move_values, best, rtol=1e-9, atol=0) * 1.0, epsilon)


def fixed_policy(settings: TankSettings, model: Model) -> Array:
    """The chances [square, move] that a prediction method plays by."""
    if settings.policy == "random":
        return np.full((len(model.open), len(model.drift)), 1 / len(model.drift))
    # Undiscounted, a loop can tie with the way to the cherry, or no best policy may exist.
    gamma = min(settings.gamma, 0.9999)
    return best_moves(model.look_ahead(best_values(model, gamma), gamma), settings.epsilon)


def solve(settings: TankSettings, model: Model) -> Truth:
    """Raises NoFiniteValues."""
    method, gamma = METHODS[settings.method], settings.gamma
    if method.predicts:
        values = policy_values(model, fixed_policy(settings, model), gamma)
        return Truth(values, model.look_ahead(values, gamma), "the fixed policy")
    if method.learns_moves and method.on_policy and settings.epsilon > 0:
        move_values = model.look_ahead(best_values(model, gamma, settings.epsilon), gamma)
        return Truth(best_value(move_values), move_values, "the best play that still makes its random moves")
    values = best_values(model, gamma)
    return Truth(values, model.look_ahead(values, gamma), "the best play")
