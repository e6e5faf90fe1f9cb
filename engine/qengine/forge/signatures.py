"""Telling which bug a whole agent has from the values that it reaches on the tiny tasks.

Learning stops where each value equals its target. So a bug in the target is recognised by putting the agent's
own values into the faulty target, and finding that they come out unchanged on every task.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from qengine.forge.exercise import only
from qengine.forge.ladder.one_step import BEST_SLIPS, TARGET_SLIPS, target
from qengine.forge.tiny_tasks import (
    BEST_NEXT,
    DELAYED,
    ENDLESS,
    EXPLORING,
    GAMMA,
    ONE_REWARD,
    TOLERANCE,
    TWO_MOVES,
    TWO_STATES,
    Result,
    Task,
)
from qengine.td import Array

Results = Mapping[Task, Result]
Rule = Callable[[Result], Array]
"""What each value would settle at, given the others. NaN where it could be anything."""

WELL_TRIED = 20
NOISY = 0.25
"""The room for a value that averages several different targets, and so never quite settles."""


def targets(result: Result, target: Any = target, best: Any = np.max, after: Any = None) -> Array:
    """At game over a tiny task shows the same state again. `after` may replace the next state."""
    expected = np.zeros_like(result.values)
    for s, a in np.ndindex(expected.shape):
        reward, s2 = result.task.table[s][a]
        seen = after(s, s2) if after else s if s2 is None else s2
        expected[s, a] = target(reward, best(result.values[seen]), s2 is None, GAMMA)
    return expected


def close(found: Any, expected: Any, room: float = TOLERANCE) -> Array:
    return np.asarray(np.isnan(expected) | (abs(found - expected) <= room * np.maximum(1, abs(expected))))


def obeys(results: Results, rule: Rule, room: float = TOLERANCE, but: tuple[Task, ...] = ()) -> bool:
    return all(
        (close(result.values, rule(result), room) | (result.tries < WELL_TRIED)).all()
        for task, result in results.items()
        if task not in (EXPLORING, *but)
    )


def follows(**parts: Any) -> Callable[[Results], bool]:
    return partial(obeys, rule=partial(targets, **parts))


def argmax_for_max(results: Results) -> bool:
    """Between moves that tie, the best one's number comes and goes, so it averages from 0 to 1."""
    numbers = results[DELAYED].values[:2] / GAMMA
    rule = partial(targets, best=np.argmax)
    return obeys(results, rule, TOLERANCE / 2, but=(DELAYED, ENDLESS)) and bool(
        (abs(numbers - 0.5) < 0.6).all()
    )


def max_of_everything(results: Results) -> bool:
    return obeys(results, lambda r: targets(r, after=lambda s, s2: slice(len(r.values) // 2, None)))


def time_limit_as_game_over(results: Results) -> bool:
    def rule(result: Result) -> Array:
        expected = targets(result)
        if result.task is ENDLESS:
            expected[1] = ENDLESS.table[1][0][0]
        return expected

    return obeys(results, rule, TOLERANCE / 2, but=tuple(set(results) - {ENDLESS})) and _right_but(
        results, ENDLESS
    )


def gamma_ignored(results: Results) -> bool:
    rule = partial(targets, target=lambda r, v, over, g: target(r, v, over, 0.96))
    return obeys(results, rule, but=(ENDLESS,))


def rewards_rescaled(results: Results) -> bool:
    scale = results[ONE_REWARD].values.mean()
    if scale < 0.005 or abs(scale - 1) < NOISY or abs(scale - GAMMA) < TOLERANCE:
        return False
    return all(
        task.errors(r.values / scale).max() < NOISY for task, r in results.items() if task is not EXPLORING
    )


def relu_on_outputs(results: Results) -> bool:
    """It learns, yet nothing is ever below 0, and a state that always pays −1 is worth exactly 0."""
    values, losing = _all_values(results), results[TWO_STATES]
    floored = not losing.values[1].any() and losing.tries[1].min() >= WELL_TRIED
    return bool(floored and values.min() == 0 and values.max() > 0.5)


def softmax_on_outputs(results: Results) -> bool:
    values = _all_values(results)
    return bool(values.min() >= 0 and np.allclose(values.sum(axis=1), 1, atol=1e-3))


def squashed_outputs(results: Results) -> bool:
    values = _all_values(results)
    floor = 0 if values.min() > 0 else -1
    return bool(abs(values).max() <= 1) and obeys(results, lambda r: targets(r).clip(floor, 1), NOISY / 2)


def pooled(result: Result, together: Callable[[int, int], Any]) -> Array:
    """Each value as the mean target of all the moves that `together` puts in one group with it."""
    groups = np.array([together(s, a) for s, a in np.ndindex(result.values.shape)]).reshape(-1, 2)
    weighed = result.tries * targets(result)
    means = [weighed[groups == g].sum() / max(1, result.tries[groups == g].sum()) for g in groups.flat]
    return np.reshape(means, groups.shape)


def averages(together: Callable[[int, int], Any]) -> Callable[[Results], bool]:
    return partial(obeys, rule=partial(pooled, together=together), room=NOISY)


def misfiled(first: bool) -> Callable[[Results], bool]:
    """Both moves of a game are put down to its first state, or to its last. The other is never trained."""

    def rule(result: Result) -> Array:
        if result.task not in (DELAYED, BEST_NEXT, ENDLESS):
            return targets(result)
        half = len(result.values) // 2
        expected = pooled(result, lambda s, a: 2 * (s % half) + a)
        expected[slice(half, None) if first else slice(half)] = np.nan
        return expected

    return lambda results: not results[DELAYED].right and obeys(results, rule, NOISY * 0.8)


def other_moves_to_zero(results: Results) -> bool:
    return obeys(
        results, lambda r: targets(r) * r.tries / np.maximum(1, r.tries.sum(1, keepdims=True)), NOISY * 0.6
    )


FORMS = ("past-game-over", "game-over-flipped", "reward-lost-at-game-over", "reward-discounted")
SETTLED: list[tuple[str, Callable[[Results], bool]]] = [
    *((name, follows(target=slip)) for name, slip in TARGET_SLIPS if name in FORMS),
    *((name, follows(best=slip)) for name, slip in BEST_SLIPS if name != "argmax-for-max"),
    ("argmax-for-max", argmax_for_max),
    ("max-of-everything", max_of_everything),
    ("next-value-from-here", follows(after=lambda s, s2: s)),
    ("next-state-from-reset", follows(after=lambda s, s2: 0 if s2 in (s, None) else s2)),
    ("time-limit-as-game-over", time_limit_as_game_over),
    ("gamma-ignored", gamma_ignored),
    ("rewards-rescaled", rewards_rescaled),
    ("relu-on-outputs", relu_on_outputs),
    ("softmax-on-outputs", softmax_on_outputs),
    ("squashed-outputs", squashed_outputs),
    ("loss-broadcast", averages(lambda s, a: 0)),
    ("every-move-graded", averages(lambda s, a: s)),
    ("other-moves-to-zero", other_moves_to_zero),
    ("state-advanced-early", misfiled(first=False)),
    ("state-never-advanced", misfiled(first=True)),
]


def settled_slip(results: Results) -> str | None:
    """A bug that leads to wrong values, which no number of steps would mend."""
    if not np.isfinite(_all_values(results)).all() or obeys(results, targets):
        return None
    return only(name for name, shows in SETTLED if shows(results))


def stalled_slip(results: Results, failing: Result) -> str | None:
    """A bug that keeps the right values from arriving. For a while, a slow agent looks just the same."""
    delayed, best_next = results[DELAYED], results[BEST_NEXT]
    if failing.task is ONE_REWARD and np.array_equal(failing.values, results[TWO_MOVES].values):
        return "never-learns"  # The two tasks look alike, so the same seed gives the same first guesses.
    if failing.task is TWO_STATES and np.array_equal(*failing.values):
        return "senses-ignored"
    unlearned = ~close(failing.values, targets(failing)) & failing.task.judged
    if unlearned.any() and (failing.tries[unlearned] <= max(3, failing.steps // 2000)).all():
        return "exploring-ends-early"
    # These two tasks differ only in their last rewards, which the first states should hear of.
    unheard = close(delayed.values[:2].max(axis=1), best_next.values[:2].max(axis=1)).all()
    if failing.task is DELAYED and unheard and (DELAYED.errors(delayed.values)[2:] <= TOLERANCE).all():
        only_rewards = obeys(results, partial(targets, best=lambda values: 0), TOLERANCE / 2)
        return "no-next-value" if only_rewards and abs(delayed.values[:2]).max() < 0.02 else "never-synced"
    return None


def _right_but(results: Results, exception: Task) -> bool:
    return obeys(results, targets, but=(exception,))


def _all_values(results: Results) -> Array:
    return np.concatenate([result.values for result in results.values()])
