"""`qworkshop train arcade` and `qworkshop exam arcade`."""

import json
from argparse import Namespace

from qengine.files import check_writable
from qengine.network.brain import Brain
from qengine.training.arcade.brains import GAME, settings_of
from qengine.training.arcade.exams import random_player
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import USUAL_STEPS, ArcadeSettings
from qengine.training.exam import Exam, greedy_player, take_exam
from qworkshop.commands.runs import exam_seeds, given_settings, train_and_report
from qworkshop.paths import static_dir

EXAM_GAMES = 2000


def train(args: Namespace) -> None:
    settings = ArcadeSettings.of(**given_settings(args))
    check_writable(args.out, replacing=args.force)
    train_and_report(ArcadeRun(settings), args.steps or USUAL_STEPS[settings.senses], args.out, _describe)


def exam(args: Namespace) -> None:
    seeds = exam_seeds(args, EXAM_GAMES)
    if args.random:
        settings, player = ArcadeSettings(), random_player(seeds.start)
    else:
        brain = Brain.load(args.brain or static_dir() / "brains" / "arcade.npz", GAME)
        settings = settings_of(brain)
        player = greedy_player(brain.network)
    result = take_exam(player, settings, seeds)
    print(json.dumps(result.summary()) if args.json else _describe(result))


def _describe(exam: Exam) -> str:
    words = (
        "mean score {mean_score:.1f} ± {standard_error:.1f}, {mean_cleared:.1%} of {games:,} boards cleared"
    )
    return words.format(**exam.summary())
