"""The exam: whole games with no random moves and no learning. Game k's luck is fixed by the seed k."""

import math
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from qengine.errors import InputError
from qengine.games import Games, Moved, Results, View
from qengine.network.network import Network
from qengine.td import Array, best_value, td_target
from qengine.training.task import Task

EXAM_SEEDS = range(10)
"""The games behind a run's chart."""
SAMPLE_EVERY = 5

Player = Callable[[View], Array]
"""Gives a move for each game."""


class Exam(Results):
    @classmethod
    def of(cls, parts: Iterable[Results]) -> "Exam":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def mean_score(self) -> float:
        return float(self.scores.mean())

    @property
    def mean_cleared(self) -> float:
        return float(self.cleared.mean())

    @property
    def standard_error(self) -> float:
        games = len(self.scores)
        return float(self.scores.std(ddof=1) / math.sqrt(games)) if games > 1 else 0.0

    def summary(self) -> dict[str, float]:
        figures = ("mean_score", "standard_error", "mean_cleared")
        return {"games": len(self.scores)} | {name: getattr(self, name) for name in figures}


def greedy_player(network: Network) -> Player:
    return lambda view: network.best_moves(view.senses, view.allowed)


def random_among(moves: int, seed: int = 0) -> Player:
    luck = Random(f"random play {seed}")

    def choose(view: View) -> Array:
        if view.allowed is None:
            return np.array([int(luck.random() * moves) for _ in range(len(view.which))])
        options = map(np.flatnonzero, view.allowed)
        return np.array([own[int(luck.random() * len(own))] for own in options])

    return choose


def rounds(player: Player, games: Games) -> Iterator[tuple[View, Moved]]:
    """Plays the games to their ends side by side, so that one pass of a network serves them all."""
    view = games.start(np.arange(len(games)))
    while len(view.which):
        moved = games.play(view.which, player(view))
        yield view, moved
        view = moved.view.only(~moved.ended) if np.count_nonzero(moved.ended) else moved.view


def play_out(player: Player, games: Games) -> Exam:
    for _ in rounds(player, games):
        pass
    return Exam(*games.results(np.arange(len(games))))


def take_exam(player: Player, task: Task, seeds: range = EXAM_SEEDS) -> Exam:
    size = task.EXAM_AT_ONCE
    batches = (task.exam_games(seeds[at : at + size]) for at in range(0, len(seeds), size))
    return Exam.of(play_out(player, games) for games in batches)


def mean_score(player: Player, task: Task, games: int, first_seed: int) -> float:
    if games < 1:
        raise InputError(f"an exam needs at least one game, not {games}")
    return take_exam(player, task, range(first_seed, first_seed + games)).mean_score


class CheckUp(NamedTuple):
    score: float
    cleared: float
    predicted: float
    real: float


def check_up(network: Network, task: Task, seeds: range) -> CheckUp:
    """A short exam that also sets the value that the brain gave its moves beside what they really brought.

    A sample of moves is enough. It comes from the first half of the time limit, so that in a game that
    was cut short the unseen future counts for next to nothing.
    """
    games = task.exam_games(seeds)
    played = list(rounds(greedy_player(network), games))
    exam = Exam(*games.results(np.arange(len(games))))

    was_cut_short = played[-1][1].discount.any()
    sample = range(0, max((len(played) if was_cut_short else task.time_limit) // 2, 1), SAMPLE_EVERY)
    returns, views, real = np.zeros(len(games)), [], []
    for time, (view, moved) in reversed(list(enumerate(played))):
        returns[view.which] = td_target(moved.reward, moved.discount, returns[view.which])
        if time in sample:
            views.append(view)
            real.append(returns[view.which])

    _, senses, allowed = View.joined(views)
    predicted = best_value(network.values(senses, allowed), allowed).mean()
    return CheckUp(exam.mean_score, exam.mean_cleared, float(predicted), float(np.concatenate(real).mean()))
