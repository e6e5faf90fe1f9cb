"""`qworkshop train arcade` and `qworkshop exam arcade`."""

import json
from argparse import Namespace

from qengine.errors import InputError
from qengine.files import check_writable
from qengine.learners.dqn import Diverged
from qengine.network.brain import Brain
from qengine.training.arcade.brains import GAME, settings_of
from qengine.training.arcade.exams import random_player
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import USUAL_STEPS, ArcadeSettings
from qengine.training.best import Best, train_and_validate
from qengine.training.exam import Exam, greedy_player, take_exam
from qworkshop.paths import static_dir

EXAM_GAMES = 2000


def train(args: Namespace) -> None:
    given = dict(args.set) | ({} if args.seed is None else {"seed": args.seed})
    settings = ArcadeSettings.of(**given)
    check_writable(args.out, replacing=args.force)
    run, best = ArcadeRun(settings), Best(args.out)

    def kept() -> str:
        return f"{args.out} holds the best brain before that" if best.brain else "nothing was saved"

    try:
        for validation in train_and_validate(run, args.steps or USUAL_STEPS[settings.senses], best):
            print(f"step {run.steps:>9,}: {_describe(validation)}", flush=True)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(kept()) from None
    except Diverged:
        raise InputError(
            f"training diverged at step {run.steps:,}, and {kept()}: try a lower learning_rate"
        ) from None
    assert best.brain
    print(f"Saved the brain from step {best.brain.record['steps']:,} to {args.out}")


def exam(args: Namespace) -> None:
    first = args.first_seed or 0
    if args.random:
        settings, player = ArcadeSettings(), random_player(first)
    else:
        brain = Brain.load(args.brain or static_dir() / "brains" / "arcade.npz", GAME)
        settings = settings_of(brain)
        player = greedy_player(brain.network)
    result = take_exam(player, settings, range(first, first + (args.games or EXAM_GAMES)))
    print(json.dumps(result.summary()) if args.json else _describe(result))


def _describe(exam: Exam) -> str:
    words = (
        "mean score {mean_score:.1f} ± {standard_error:.1f}, {mean_cleared:.1%} of {games:,} boards cleared"
    )
    return words.format(**exam.summary())
