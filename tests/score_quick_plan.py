"""Scores the page's Four ghosts recipe outside the browser: `python tests/score_quick_plan.py [DECISIONS]`.

Each run is stopped after that many decisions, as a visitor's clock would stop it. It is the page's run but
for rounding, which is enough to send a seed another way. None of these seeds played a part in tuning.
"""

import os
import statistics
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from qengine.training.four_ghosts.exam import play_games
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainer

SEEDS = range(101, 106)
EXAM_SEEDS = range(50)


def score(recipe, decisions):
    trainer = Trainer(recipe)
    for _ in range(-(-min(decisions, recipe.steps) // recipe.games)):
        trainer.play_round()
    exam = play_games(trainer.brain({}), EXAM_SEEDS)
    print(f"seed {recipe.seed}: {exam.mean_score:,.0f} points, {exam.mean_cleared:.1f} boards", flush=True)
    return exam.mean_score


if __name__ == "__main__":
    quick = Recipe.of(plan="quick")
    decisions = int(sys.argv[1]) if sys.argv[1:] else quick.steps
    print(f"median: {statistics.median(score(quick.changed(seed=seed), decisions) for seed in SEEDS):,.0f}")
