"""`qworkshop train` and `qworkshop exam`, for a Gymnasium name or FILE.py:CLASS."""

import json
import math
import random
import runpy
import sys
import traceback
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import numpy as np

from qengine.errors import InputError
from qengine.files import check_writable
from qengine.gym.run import EXAM_EVERY
from qengine.gym.source import Source, maker_in
from qengine.gym.task import GymTask
from qengine.network.brain import Brain
from qengine.training.best import is_safely_past
from qengine.training.exam import Exam, greedy_player, random_among, take_exam
from qengine.training.recipes import BUILT_IN
from qengine.training.run import TaskRun
from qengine.typed import quoted
from qworkshop.commands.runs import exam_seeds, given_settings, train_and_report
from qworkshop.paths import static_dir
from qworkshop.terminal import say

EXAM_GAMES = 100


def train(args: Namespace) -> None:
    if "task" in (given := given_settings(args)):
        raise InputError("the task is named after train, and not with --set")
    with _opened(args.game) as source:
        settings = GymTask.of(task=source, **given)
        check_writable(args.out, replacing=args.force)
        _seed_global_luck(settings.seed)
        if not settings.built_in and (advice := source.reward_advice()):
            say(advice)
        mark = math.inf if args.steps else settings.pass_mark

        def is_solved(validation: Exam) -> bool:
            if solved := is_safely_past(mark, validation.summary()):
                print(f"That is safely past the task's mark of {mark:g}. With --steps, training goes on.")
            return solved

        run = TaskRun(settings, exam_every=EXAM_EVERY)
        train_and_report(run, args.steps or settings.usual_steps, args.out, _describe, is_solved)


def exam(args: Namespace) -> None:
    if not (args.brain or args.random or args.game in BUILT_IN):
        raise InputError(f"no brain is shipped for {quoted(args.game)}: give --brain FILE, or --random")
    seeds = exam_seeds(args, EXAM_GAMES)
    with redirect_stdout(sys.stderr), _opened(args.game) as source:  # A task's prints aren't results.
        if args.random:
            settings = GymTask.of(task=source)
            player = random_among(settings.exam_games([0]).moves, seeds.start)
        else:
            brain = Brain.load(args.brain or static_dir() / "brains" / BUILT_IN[args.game].brain)
            settings, player = GymTask.of_brain(brain, source), greedy_player(brain.network)
            if brain.senses != source.name:
                say(f"This brain learned {quoted(brain.senses)}, and is now playing {quoted(source.name)}.")
        _seed_global_luck(seeds.start)
        result = take_exam(player, settings, seeds)
    figures = {name: figure for name, figure in result.summary().items() if name != "mean_cleared"}
    print(json.dumps(figures) if args.json else _describe(result))


def _describe(exam: Exam) -> str:
    form = "#.2g" if 0 < abs(exam.mean_score) < 0.1 else ",.2f"
    return f"mean score {exam.mean_score:{form}} ± {exam.standard_error:{form}} in {len(exam.scores):,} games"


def _seed_global_luck(seed: int) -> None:
    """Many tasks draw from these, and not from their own `np_random`. The command should still repeat."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002


@contextmanager
def _opened(typed: str) -> Iterator[Source]:
    """A file is run as Python would import it, and any error that it raises is reported with its line."""
    file, _, name = typed.rpartition(":")
    if not file.lower().endswith(".py"):
        yield Source(typed)
        return
    path = Path(file).expanduser().resolve()
    sys.path.insert(0, str(path.parent))
    _seed_global_luck(0)  # Its world may be drawn as it loads, and must be the same in `train` and `exam`.
    try:
        yield Source(maker_in(runpy.run_path(str(path), run_name=path.stem), name, file))
    except InputError:
        raise
    except SyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}") from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        if not (lines := [frame.lineno for frame in frames if frame.filename == str(path)]):
            raise
        reason = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"{file}, line {lines[-1]}: {reason}") from None
    finally:
        sys.path.remove(str(path.parent))
