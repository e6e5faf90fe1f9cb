"""Scoring a brain: whole games from level 1, with the sticky stick and no learning."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np

from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.four_ghosts.pilot import Pilot
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import Batch
from qengine.worlds.four_ghosts.chance import MODULUS, first_random, next_random

GAMES_AT_ONCE = 500
FEWEST_PER_CORE = 4


class Results(NamedTuple):
    """For each game."""

    scores: Array
    cleared: Array

    def summary(self) -> dict[str, float]:
        games = len(self.scores)
        return {
            "games": games,
            "mean_score": float(self.scores.mean()),
            "standard_error": float(self.scores.std(ddof=1) / games**0.5) if games > 1 else 0.0,
            "mean_cleared": float(self.cleared.mean()),
        }


def play_games(brain: Brain | None, seeds: Sequence[int], epsilon: float = 0.0) -> Results:
    """With no brain, every move is random. A game's result depends on its own seed alone."""
    pilot = None if brain is None else Pilot(brain)
    batch, everyone = Batch(len(seeds), Recipe().rewards), np.arange(len(seeds))
    senses, allowed = batch.start(everyone, np.array(seeds), np.ones_like(everyone))
    dice = np.array([first_random(seed + 2**52) for seed in seeds])
    playing = everyone
    while len(playing):
        moves = np.zeros_like(playing) if pilot is None else pilot.best_moves(senses, allowed)
        if pilot is None or epsilon:
            dice[playing] = _explore(moves, allowed, 1 if pilot is None else epsilon, dice[playing])
        _, _, finished, senses, allowed = batch.advance(playing, moves)
        if finished.any():
            playing, senses, allowed = playing[~finished], senses[~finished], allowed[~finished]
    return Results(batch.read("score", everyone), batch.read("boards_cleared", everyone))


def _explore(moves: Array, allowed: Array, epsilon: float, dice: Any) -> Any:
    """Swaps a share ε of the moves for random open ones, by each game's own dice. Returns those, rolled."""
    whether, which = next_random(dice), next_random(next_random(dice))
    pick = which * allowed.sum(axis=1) // MODULUS
    np.copyto(
        moves, (allowed.cumsum(axis=1) > pick[:, None]).argmax(axis=1), where=whether < epsilon * MODULUS
    )
    return which


def examine(brain: Brain | None, seeds: range, epsilon: float = 0.0) -> Results:
    """`play_games`, shared between the machine's cores."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = min(max(-(-len(seeds) // cores), FEWEST_PER_CORE), GAMES_AT_ONCE)
    shares = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    work = partial(_play_share, brain.to_bytes() if brain else None, epsilon)
    if min(cores, len(shares)) == 1:
        parts = list(map(work, shares))
    else:
        with ProcessPoolExecutor(min(cores, len(shares)), get_context("spawn")) as pool:
            parts = list(pool.map(work, shares))
    return Results(*map(np.concatenate, zip(*parts, strict=True)))


def _play_share(brain: bytes | None, epsilon: float, seeds: range) -> Results:
    return play_games(Brain.from_bytes(brain) if brain else None, seeds, epsilon)
