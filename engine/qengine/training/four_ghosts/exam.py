"""Scoring a brain: whole games from level 1, with the sticky stick and no learning."""

import os
import signal
from collections.abc import Iterator, Sequence
from itertools import starmap
from multiprocessing import get_context
from typing import Any

import numpy as np

from qengine.games import View
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.exam import Exam, Player, greedy_player, play_out
from qengine.training.four_ghosts.pilot import Pilot
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import Batch
from qengine.worlds.four_ghosts.chance import MODULUS, first_random, next_random

GAMES_AT_ONCE = 500
FEWEST_PER_CORE = 4


def exam_games(seeds: Sequence[int], search: bool = True) -> Batch:
    def deal(which: Array) -> tuple[Array, Array]:
        return np.array(seeds)[which], np.ones_like(which)

    return Batch(len(seeds), Recipe().rewards, deal, search)


def play_games(brain: Brain | None, seeds: Sequence[int], epsilon: float = 0.0) -> Exam:
    """With no brain, every move is random. A game's result depends on its own seed alone."""
    if brain is None:
        player = _exploring(lambda view: np.zeros_like(view.which), 1, seeds)
        return play_out(player, exam_games(seeds, search=False))
    pilot = Pilot(brain)
    player = _exploring(greedy_player(pilot.network), epsilon, seeds)
    return play_out(player, exam_games(seeds, pilot.recipe.search))


def _exploring(player: Player, epsilon: float, seeds: Sequence[int]) -> Player:
    """Swaps a share ε of the player's moves for random open ones, by each game's own dice."""
    dice: Any = np.array([first_random(seed + 2**52) for seed in seeds])

    def explore(view: View) -> Array:
        assert view.allowed is not None
        whether = next_random(dice[view.which])
        dice[view.which] = next_random(whether)
        pick = dice[view.which] * view.allowed.sum(axis=1) // MODULUS
        at_random = (view.allowed.cumsum(axis=1) > pick[:, None]).argmax(axis=1)
        return np.where(whether < epsilon * MODULUS, at_random, player(view))

    return explore if epsilon else player


def examine(brain: Brain | None, seeds: range, epsilon: float = 0.0) -> Exam:
    """`play_games`, shared between the machine's cores."""
    size = min(max(-(-len(seeds) // _cores()), FEWEST_PER_CORE), GAMES_AT_ONCE)
    jobs = [(brain, seeds[at : at + size], epsilon) for at in range(0, len(seeds), size)]
    return Exam.of(play_on_all_cores(jobs))


def play_on_all_cores(jobs: Sequence[tuple[Brain | None, range, float]]) -> Iterator[Exam]:
    """Each job is the arguments of one `play_games`."""
    workers = min(_cores(), len(jobs))
    if workers == 1:
        yield from starmap(play_games, jobs)
        return
    # Leaving the block stops the workers at once, so they can ignore Ctrl-C and stay quiet.
    with get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_play_job, jobs)


def _play_job(job: tuple[Brain | None, range, float]) -> Exam:
    return play_games(*job)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
