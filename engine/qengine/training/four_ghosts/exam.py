"""Scoring a brain: whole games from level 1, with the sticky stick and no learning."""

import os
import signal
from collections.abc import Iterator, Sequence
from itertools import starmap
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np

from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.four_ghosts.pilot import Pilot
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import Batch
from qengine.worlds.four_ghosts.chance import MODULUS, first_random, next_random
from qengine.worlds.four_ghosts.state import OVER

GAMES_AT_ONCE = 500
FEWEST_PER_CORE = 4


class Results(NamedTuple):
    """For each game."""

    scores: Array
    cleared: Array
    cut_short: Array
    """True if the brain stopped eating."""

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
    scores, cleared, phases = (batch.read(name, everyone) for name in ("score", "boards_cleared", "phase"))
    return Results(scores, cleared, phases != OVER)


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
    size = min(max(-(-len(seeds) // _cores()), FEWEST_PER_CORE), GAMES_AT_ONCE)
    parts = play_on_all_cores([(brain, seeds[at : at + size], epsilon) for at in range(0, len(seeds), size)])
    return Results(*map(np.concatenate, zip(*parts, strict=True)))


def play_on_all_cores(jobs: Sequence[tuple[Brain | None, range, float]]) -> Iterator[Results]:
    """Each job is the arguments of one `play_games`."""
    workers = min(_cores(), len(jobs))
    if workers == 1:
        yield from starmap(play_games, jobs)
        return
    packed = [(brain.to_bytes() if brain else None, seeds, epsilon) for brain, seeds, epsilon in jobs]
    # Leaving the block stops the workers at once, so they can ignore Ctrl-C and stay quiet.
    with get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_play_packed, packed)


def _play_packed(job: tuple[bytes | None, range, float]) -> Results:
    brain, seeds, epsilon = job
    return play_games(Brain.from_bytes(brain) if brain else None, seeds, epsilon)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
