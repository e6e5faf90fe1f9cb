"""Short runs that are saved with recorded evidence. If today's engine gives other figures, it is out of date.

Each run is brief, but reaches every part that the evidence used: the game, the senses, exploring, the memory,
the update, syncs and the exam. They are too short for another machine's rounding to change a move.
"""

from dataclasses import replace

import numpy as np

from qengine.training.exam import check_up
from qengine.training.four_ghosts.exam import play_games
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainer
from qengine.training.run import TaskRun

HURRIED = {"learn_after": 48, "sync_every": 50, "settle_steps": 200}


def arcade_probe(settings):
    """In double precision, as single precision's rounding would now and then tip a prioritized draw."""
    settings = settings.changed(**HURRIED, explore_steps=min(settings.explore_steps, 100)).playable()
    brain = settings.new_brain()
    run = TaskRun(settings, replace(brain, network=brain.network.copy(np.float64)), exam_every=0)
    run.advance(160)
    return _figures(brain.network, run.network, *check_up(run.network, settings, range(2)))


def four_ghosts_probe(early_brain):
    trainer = Trainer(Recipe(games=8, batch=16, memory=400, sync_every=3, steps=200))
    start = trainer.agent.learner.live.copy()
    for _ in range(25):
        trainer.play_round()
    rewards = trainer.agent.memory.stored.reward.sum()
    return _figures(start, trainer.agent.learner.live, rewards, *play_games(early_brain, range(3)).scores)


def _figures(before, after, *more):
    moved = after.parameters - before.parameters
    return [
        float(f"{figure:.7g}") for figure in (np.abs(moved).sum(), np.linalg.norm(after.parameters), *more)
    ]
