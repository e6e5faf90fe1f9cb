"""Measuring methods over many runs. Each study yields the share of its work done, and lastly its result."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from qengine.returns import n_step_return
from qengine.td import Array
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

CHECKS = 25
"""How many times in a run the greedy game is played."""


class Curves(NamedTuple):
    """Each is [game, run], except that the greedy figures have a row for each of `checked_games`."""

    returns: Array
    """While learning, random moves and all."""
    lengths: Array
    errors: Array
    """NaN if the world has no finite values."""
    greedy_returns: Array
    greedy_cut_short: Array
    values: Array
    """[square, run, column], at the end."""


def checked_games(games: int) -> Array:
    return np.unique(np.linspace(0, games, CHECKS + 1).round().astype(int))[1:]


def learning_curves(settings: TankSettings, games: int, runs: int) -> Iterator[float | Curves]:
    """For a method that sweeps, each sweep counts as a game."""
    batches = [runs] if settings.brain == "table" else [1] * runs
    checks, results = set(checked_games(games).tolist()), []
    for index, size in enumerate(batches):
        run = Run(settings, size, np.random.default_rng([settings.seed, index]))
        played, checked = [], []
        for game in range(1, games + 1):
            with np.errstate(all="ignore"):  # Diverging is a fair result.
                run.sweep() if run.method.sweeps else run.play_game()
                played.append((run.last_return, run.last_length, run.error()))
                if game in checks:
                    checked.append(run.greedy_game())
            if game in checks:
                yield (index + game / games) / len(batches)
        results.append([np.array(rows) for rows in (*zip(*played, strict=True), *zip(*checked, strict=True))])
        results[-1].append(run.learner.values.everywhere().swapaxes(0, 1))
    yield Curves(*(np.hstack(parts) for parts in zip(*results, strict=True)))


def error_by_alpha(
    settings: TankSettings, alphas: Sequence[float], games: int, runs: int
) -> Iterator[float | Array]:
    """[α, run]: a prediction method's error, averaged over its first games. Every α sees the same games."""
    run = Run(settings.changed(tuned=False), len(alphas) * runs, _SharedLuck(settings.seed, len(alphas)))
    run.learner.alpha = np.repeat(alphas, runs)
    total = np.zeros(run.runs)
    for game in range(1, games + 1):
        with np.errstate(all="ignore"):
            run.play_game()
            total += run.error()
        yield game / games
    yield (total / games).reshape(len(alphas), runs)


def target_spread(settings: TankSettings, square: int, ns: Sequence[int], walks: int) -> Iterator[Array]:
    """The bias and the variance of one square's n-step target for each n, while every guess is still 0."""
    run = Run(settings.changed(method="td", alpha=0), walks)
    run.squares = np.full(walks, square)
    rewards: list[Array] = []
    discounts: list[Array] = []
    while len(rewards) < max(ns) and not run.over:
        run.step()
        rewards.append(run.last_step.reward)
        discounts.append(run.last_step.discount)
    targets = np.array([n_step_return(rewards[:n], discounts[:n], 0.0) for n in ns])
    yield np.array([targets.mean(axis=1) - run.truth.values[square], targets.var(axis=1)])


def mean_and_band(figures: Array) -> tuple[Array, tuple[Array, Array]]:
    """The mean over runs (the last axis), and two standard errors either side: about a 95% interval."""
    with np.errstate(all="ignore"):
        mean = figures.mean(axis=-1)
        reach = 2 * figures.std(axis=-1, ddof=1) / np.sqrt(figures.shape[-1])
        return mean, (mean - reach, mean + reach)


class _SharedLuck(np.random.Generator):
    """Gives several groups of runs the same random numbers."""

    def __init__(self, seed: int, groups: int) -> None:
        super().__init__(np.random.PCG64(seed))
        self.groups = groups

    def random(self, size: Any) -> Array:  # type: ignore[override]
        runs, *rest = size if isinstance(size, tuple) else (size,)
        return np.concatenate([super().random((runs // self.groups, *rest))] * self.groups)
