"""What the study says about replay holds for any seed."""

from itertools import pairwise

import numpy as np
import pytest

from qengine.training.replay_study import ReplayStudy, correlation, expected_uses, play_moves
from qengine.worlds.maze.layout import read_maze
from qengine.worlds.maze.rules import opening

MAZE = read_maze("classic")


def test_the_moves_are_whole_games_one_after_another():
    steps = play_moves(MAZE, 600, seed=1)
    assert all(b.before == (opening(MAZE) if a.over else a.after) for a, b in pairwise(steps))
    assert 2 < sum(step.over for step in steps) < 40


def test_correlation_is_pearsons():
    walk = np.random.default_rng(0).normal(size=(200, 1)).cumsum(axis=0)
    assert correlation(walk, apart=3) == pytest.approx(np.corrcoef(walk[:-3, 0], walk[3:, 0])[0, 1])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("capacity", "batch", "every"), [(50, 256, 16), (200, 32, 4), (500, 8, 3)])
def test_sampling_breaks_the_correlation_and_reuses_memories(seed, capacity, batch, every):
    study = ReplayStudy(MAZE, capacity, batch, every, seed)
    assert correlation(study.in_order.senses) > 0.35
    assert abs(correlation(study.sampled.senses)) < 0.1
    assert study.uses.mean() == pytest.approx(expected_uses(batch, every), rel=0.15)
