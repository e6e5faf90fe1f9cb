"""Looking more than one move ahead: n-step returns, λ-returns and eligibility traces.

Each is the one-step target of `td.py` with a longer reach. Time runs along the first axis, and any further
axes are a batch. For move t, `rewards[t]` is what it paid, `discounts[t]` is γ (or 0 at game over), and
`next_values[t]` is the value of where it led.

Sections refer to Sutton and Barto, *Reinforcement Learning: An Introduction*, 2nd edition.
"""

import numpy as np

from qengine.td import Array, Numbers, td_target


def as_one_move(rewards: Numbers, discounts: Numbers) -> tuple[Numbers, Numbers]:
    """Several moves as one: the reward r₁ + γr₂ + … + γⁿ⁻¹rₙ, and the discount γⁿ."""
    reward, discount = rewards[0], discounts[0]
    for later_reward, later_discount in zip(rewards[1:], discounts[1:], strict=True):
        reward, discount = reward + discount * later_reward, discount * later_discount
    return reward, discount


def n_step_return(rewards: Numbers, discounts: Numbers, last_value: Numbers) -> Numbers:
    """r₁ + γr₂ + … + γⁿ⁻¹rₙ + γⁿ × last value, where n is the number of rewards (section 7.1)."""
    return td_target(*as_one_move(rewards, discounts), last_value)


def lambda_returns(rewards: Numbers, discounts: Numbers, next_values: Numbers, lam: float) -> Array:
    """The λ-return of every move: Gₜ = r + γ × ((1 − λ) × next value + λ × Gₜ₊₁) (section 12.1).

    λ = 0 gives the one-step targets, and λ = 1 the Monte Carlo returns.
    """
    returns = [next_values[-1]]
    for t in reversed(range(len(rewards))):
        returns.append(td_target(rewards[t], discounts[t], (1 - lam) * next_values[t] + lam * returns[-1]))
    return np.array(returns[:0:-1])


def lambda_weights(lam: float, moves: int) -> Array:
    """The share of the 1-step, 2-step, … return in the λ-return: (1 − λ)λⁿ⁻¹, and the rest to the last."""
    weights: Array = lam ** np.arange(moves, dtype=float)
    weights[:-1] *= 1 - lam
    return weights


def fade_trace(trace: Numbers, discount: Numbers, lam: Numbers) -> Numbers:
    """A trace one move later: γλ × trace. Game over, with its discount of 0, wipes it (section 12.2)."""
    return discount * lam * trace


def mark_trace(trace: Numbers, replacing: bool) -> Numbers:
    """A trace after a visit: an accumulating trace gains 1, and a replacing trace becomes 1."""
    return np.ones_like(trace) if replacing else trace + 1
