"""Exercises on returns: discounted, n-step and λ."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from qengine.forge.exercise import Exercise, starter
from qengine.forge.formulas import Case, Formula, numbers
from qengine.forge.wording import figure, power, term
from qengine.td import Array
from qengine.textbook.returns import discounted_return, lambda_return, n_step_target

LENGTHS = (1, 2, 3, 4, 7)


def return_cases(rng: np.random.Generator) -> Iterator[Case]:
    for length in LENGTHS:
        for gamma in (0.9, 0.5, 0.0, 1.0):
            yield numbers(rng, length), gamma


def discounted_terms(values: Any, gamma: float) -> str:
    return " + ".join(f"{power(gamma, t)} × {term(x)}" if t else figure(x) for t, x in enumerate(values))


def return_working(rewards: Array, gamma: float) -> str:
    if len(rewards) == 1:
        return f"The only reward comes now, so it counts in full: {figure(rewards[0])}"
    return f"{discounted_terms(rewards, gamma)} = {figure(discounted_return(rewards, gamma))}"


RETURN_SLIPS: list[tuple[str, Any]] = [
    ("no-discount", lambda r, g: r.sum()),
    ("first-reward-discounted", lambda r, g: g * discounted_return(r, g)),
    ("discount-not-compounded", lambda r, g: r[0] + g * r[1:].sum()),
    ("discount-not-compounded", lambda r, g: g * r.sum()),
    ("discount-backwards", lambda r, g: discounted_return(r[::-1], g)),
    ("times-for-power", lambda r, g: g * np.arange(len(r)) @ r),
    ("first-reward-only", lambda r, g: r[0]),
    ("last-reward-only", lambda r, g: g ** (len(r) - 1) * r[-1]),
    ("last-reward-dropped", lambda r, g: discounted_return(r[:-1], g)),
    ("not-added-up", lambda r, g: g ** np.arange(len(r)) * r),
    ("mean-for-sum", lambda r, g: discounted_return(r, g) / len(r)),
]

DISCOUNTED_RETURN = Exercise(
    "discounted_return",
    "A discounted return",
    "A reward that comes later counts for less: each move of waiting multiplies it by the discount `gamma`. "
    "`rewards` is a numpy array of a game's rewards, in order. Return what they are worth at its start.",
    "G = r₀ + γ r₁ + γ² r₂ + …",
    "#tank?numbers=on&history=sweep*6",
    "See a reward shrink with distance in the Ripple Tank",
    starter("discounted_return(rewards, gamma)", "What these rewards are worth now, as one number."),
    (
        "Keep a running total, and go through the rewards one at a time.",
        "`enumerate(rewards)` gives each reward with its place t, counting from 0.",
        "The reward in place t adds `gamma**t * reward`.",
    ),
    Formula(discounted_return, (np.array([2.0, 0, 4]), 0.9), return_cases, return_working, RETURN_SLIPS),
)


def n_step_cases(rng: np.random.Generator) -> Iterator[Case]:
    for length in LENGTHS:
        for terminated, gamma in ((False, 0.9), (True, 0.9), (False, 0.5), (False, 0.0), (True, 1.0)):
            yield numbers(rng, length), numbers(rng, largest=9), terminated, gamma


def n_step_working(rewards: Array, next_value: float, terminated: bool, gamma: float) -> str:
    terms = discounted_terms([*rewards, 0 if terminated else next_value], gamma)
    total = figure(n_step_target(rewards, next_value, terminated, gamma))
    return "The game is over, so the next value is 0.\n" * terminated + f"{terms} = {total}"


def with_return(slip: Any) -> Any:
    return lambda r, v, over, g: slip(r, g) + (not over) * g ** len(r) * v


def with_discount(discount: Any) -> Any:
    return lambda r, v, over, g: discounted_return(r, g) + discount(over, g, len(r)) * v


N_STEP_SLIPS: list[tuple[str, Any]] = [
    *((name, with_return(slip)) for name, slip in RETURN_SLIPS),
    ("past-game-over", with_discount(lambda over, g, n: g**n)),
    ("game-over-flipped", with_discount(lambda over, g, n: over * g**n)),
    ("tilde-on-bool", with_discount(lambda over, g, n: ~int(over) * g**n)),
    ("no-next-value", with_discount(lambda over, g, n: 0)),
    ("next-value-undiscounted", with_discount(lambda over, g, n: not over)),
    ("next-value-discounted-once", with_discount(lambda over, g, n: (not over) * g)),
    ("one-gamma-short", with_discount(lambda over, g, n: (not over) * g ** (n - 1))),
    ("one-gamma-extra", with_discount(lambda over, g, n: (not over) * g ** (n + 1))),
    ("reward-lost-at-game-over", lambda r, v, over, g: (not over) * n_step_target(r, v, over, g)),
]

N_STEP_TARGET = Exercise(
    "n_step_target",
    "An n-step target",
    "A target can use several real rewards before it falls back on a guess. The array `rewards` holds n, and "
    "`next_value` is the guess for where the last move led. If that move ended the game, `terminated` is "
    "true and there is nothing more to come. You may call your `discounted_return`.",
    "target = r₀ + γ r₁ + … + γⁿ⁻¹ rₙ₋₁ + γⁿ × next value",
    "#blackboard?card=n-step",
    "Work through n-step returns on the Blackboard",
    starter("n_step_target(rewards, next_value, terminated, gamma)", "The target after len(rewards) moves."),
    (
        "The rewards' part is a discounted return.",
        "The next value lies one move beyond the last reward, so it is discounted `len(rewards)` times.",
        "Add the next value's part only `if not terminated`.",
    ),
    Formula(
        n_step_target, (np.array([2.0, 0, 4]), 5.0, False, 0.9), n_step_cases, n_step_working, N_STEP_SLIPS
    ),
)


def lambda_cases(rng: np.random.Generator) -> Iterator[Case]:
    for length in (1, 2, 3, 5):
        for gamma, lam in ((0.9, 0.8), (0.5, 0.0), (0.5, 1.0), (1.0, 0.25)):
            for terminated in (False, True):
                yield numbers(rng, length), numbers(rng, length, largest=9), terminated, gamma, lam


def lambda_working(rewards: Array, values: Array, terminated: bool, gamma: float, lam: float) -> str:
    lines = ["The game is over after the last move, so its next value is 0."] * terminated
    later = None
    for t in reversed(range(len(rewards))):
        rest = term(0 if terminated else values[t])
        if later is not None:
            rest = f"({figure(1 - lam)} × {term(values[t])} + {figure(lam)} × {term(later)})"
        later = lambda_return(rewards[t:], values[t:], terminated, gamma, lam)
        lines.append(f"From move {t}: {figure(rewards[t])} + {figure(gamma)} × {rest} = {figure(later)}")
    return "\n".join(lines)


def blended(weight: Any) -> Any:
    """The n-step targets, blended by `weight(λ, n, whether n is the last)`."""

    def slip(r: Array, v: Array, over: bool, g: float, lam: float) -> Any:
        reaches = [(n, n == len(r)) for n in range(1, len(r) + 1)]
        return sum(
            weight(lam, n, last) * n_step_target(r[:n], v[n - 1], over and last, g) for n, last in reaches
        )

    return slip


def blending_last(ends: Any) -> Any:
    """The formula is used on the last move too. `ends` gives its next value, and the G beyond it."""

    def slip(r: Array, v: Array, over: bool, g: float, lam: float) -> Any:
        last, beyond = ends(v[-1], over)
        return lambda_return(np.append(r, beyond), np.append(v[:-1], [last, 0]), True, g, lam)

    return slip


LAMBDA_SLIPS: list[tuple[str, Any]] = [
    ("past-game-over", lambda r, v, over, g, lam: lambda_return(r, v, False, g, lam)),
    ("game-over-flipped", lambda r, v, over, g, lam: lambda_return(r, v, not over, g, lam)),
    ("game-over-everywhere", lambda r, v, over, g, lam: lambda_return(r, v * (not over), over, g, lam)),
    ("no-discount", lambda r, v, over, g, lam: lambda_return(r, v, over, 1, lam)),
    ("lambda-flipped", lambda r, v, over, g, lam: lambda_return(r, v, over, g, 1 - lam)),
    ("lambda-ignored", lambda r, v, over, g, lam: lambda_return(r, v, over, g, 0)),
    ("lambda-ignored", lambda r, v, over, g, lam: lambda_return(r, v, over, g, 1)),
    ("discount-backwards", lambda r, v, over, g, lam: lambda_return(r[::-1], v[::-1], over, g, lam)),
    ("last-move-blended", blending_last(lambda value, over: (value, 0))),
    ("last-move-blended", blending_last(lambda value, over: (value * (not over), 0))),
    ("last-move-blended", blending_last(lambda value, over: (value, value * (not over)))),
    ("last-weight-short", blended(lambda lam, n, last: (1 - lam) * lam ** (n - 1))),
    ("no-one-minus-lambda", blended(lambda lam, n, last: lam ** (n - 1))),
]

LAMBDA_RETURN = Exercise(
    "lambda_return",
    "A λ-return",
    "The λ-return blends the 1-step target, the 2-step target and so on, and `lam` says how far the blend "
    "reaches. `next_values[t]` is the guess for where the move that paid `rewards[t]` led. `terminated` says "
    "whether the last move ended the game. Return the first move's λ-return.",
    "Gₜ = rₜ + γ × ((1 − λ) × next valueₜ + λ × Gₜ₊₁), and the last move's G is its one-step target",
    "#blackboard?card=lambda",
    "Work through the λ-return on the Blackboard",
    starter("lambda_return(rewards, next_values, terminated, gamma, lam)", "The first move's λ-return."),
    (
        "Each G needs the one after it, so begin at the last move and work backwards.",
        "The last move's G is its reward plus γ × its next value, or only its reward at game over.",
        "Then loop `for t in reversed(range(len(rewards) - 1))`, and apply the formula to the G so far.",
    ),
    Formula(
        lambda_return,
        (np.array([2.0, 0, 4]), np.array([1.0, 3, 5]), False, 0.9, 0.8),
        lambda_cases,
        lambda_working,
        LAMBDA_SLIPS,
    ),
)
