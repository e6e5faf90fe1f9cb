"""The one-step target, as several exercises share it: its arithmetic, and the ways of getting it wrong."""

from typing import Any

import numpy as np

from qengine.forge.wording import figure, figures, term

TARGET_SLIPS: list[tuple[str, Any]] = [
    ("past-game-over", lambda r, v, over, g: r + g * v),
    ("game-over-flipped", lambda r, v, over, g: r + g * v * over),
    ("reward-lost-at-game-over", lambda r, v, over, g: (r + g * v) * (1 - over)),
    ("no-discount", lambda r, v, over, g: r + v * (1 - over)),
    ("reward-discounted", lambda r, v, over, g: g * (r + v * (1 - over))),
    ("reward-discounted", lambda r, v, over, g: np.where(over, r, g * (r + v))),
    ("no-reward", lambda r, v, over, g: g * v * (1 - over)),
    ("no-next-value", lambda r, v, over, g: r),
]
"""Each takes the reward, the next value, whether the game is over, and γ."""

BEST_SLIPS: list[tuple[str, Any]] = [
    ("argmax-for-max", lambda values: np.argmax(values, axis=-1)),
    ("mean-for-max", lambda values: np.mean(values, axis=-1)),
    ("min-for-max", lambda values: np.min(values, axis=-1)),
    ("sum-for-max", lambda values: np.sum(values, axis=-1)),
    ("max-from-zero", lambda values: np.max(values, axis=-1, initial=0)),
]


def target(reward: Any, next_value: Any, over: Any, gamma: float) -> Any:
    return reward + gamma * next_value * (1 - over)


def tilde_target(reward: float, next_value: float, over: bool, gamma: float) -> float:
    """Right for a batch's array of flags, and a slip on a plain bool."""
    return reward + gamma * next_value * ~int(over)


def target_sum(reward: float, next_value: Any, over: bool, gamma: float) -> str:
    """`next_value` is a number, or a row of them to take the best of."""
    shown = f"max({figures(next_value)})" if np.ndim(next_value) else term(next_value)
    total = figure(target(reward, np.max(next_value), over, gamma))
    ending = " (game over)" if over else ""
    return f"{figure(reward)} + {figure(gamma)} × {0 if over else shown} = {total}{ending}"
