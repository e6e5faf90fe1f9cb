"""`qworkshop train four-ghosts` and `qworkshop exam four-ghosts`."""

import json
from argparse import Namespace

from qengine.errors import InputError
from qengine.learners.dqn import Diverged
from qengine.network.brain import Brain
from qengine.training.four_ghosts import run as runs
from qengine.training.four_ghosts.exam import examine
from qengine.training.four_ghosts.pilot import GAME, Pilot
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import can_compile
from qworkshop.commands.runs import exam_seeds
from qworkshop.paths import static_dir
from qworkshop.terminal import say

EXAM_GAMES = 200


def train(args: Namespace) -> None:
    options = {name: getattr(args, name) for name in ("seed", "steps") if getattr(args, name) is not None}
    recipe = Recipe.of(**dict(args.set) | options)
    run = runs.open_run(recipe, args.out, args.force)
    _warn_if_slow()
    if run.history.steps:
        say(f"Resuming from {runs.checkpoint_path(args.out)}, at {run.history.steps:,} decisions.")
    else:
        say(f"Training for {recipe.steps:,} decisions. If it is stopped, the same command resumes it.")
    try:
        for history in runs.train(run, args.out):
            say(_progress(history, recipe))
    except KeyboardInterrupt:
        saved = runs.checkpoint_path(args.out).exists()
        raise KeyboardInterrupt("the same command resumes it" if saved else "nothing was saved") from None
    except Diverged as error:
        raise InputError(f"{error} Try a lower learning_rate.") from None
    best = run.history.best
    assert best
    score = best["validation"]["mean_score"]
    print(f"Wrote {args.out}: {score:,.0f} points on validation, at {best['steps']:,} decisions.")


def _progress(history: runs.History, recipe: Recipe) -> str:
    rate = history.steps / max(history.seconds, 1e-6)
    practice, best = history.practice_mean, history.best
    return "  ".join(
        [
            f"{min(history.steps / recipe.steps, 1):4.0%}",
            f"{history.steps:,} decisions",
            f"{rate:,.0f}/s",
            f"{max(recipe.steps - history.steps, 0) / rate / 60:.0f} min left",
            "practice " + ("–" if practice is None else f"{practice:,.0f}"),
            "best validation " + ("–" if best is None else f"{best['validation']['mean_score']:,.0f}"),
        ]
    )


def exam(args: Namespace) -> None:
    brain = None
    if not args.random:
        brain = Brain.load(args.brain or static_dir() / "brains" / "four-ghosts-final.npz", GAME)
        Pilot(brain)  # Refuses a brain for other senses before any worker starts.
    _warn_if_slow()
    summary = examine(brain, exam_seeds(args, EXAM_GAMES)).summary()
    words = "{games:,} games: {mean_score:,.0f} ± {standard_error:,.0f} points, {mean_cleared:.1f} boards"
    print(json.dumps(summary) if args.json else words.format(**summary))


def _warn_if_slow() -> None:
    if not can_compile():
        say("Without numba the game runs about 70 times slower. The `train` extra installs it.")
