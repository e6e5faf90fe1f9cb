"""What `train` and `exam` do for any `Task`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qengine.errors import InputError
from qengine.learners.dqn import Diverged
from qengine.training.best import Best, train_and_validate
from qengine.training.exam import Exam
from qengine.training.run import TaskRun


def given_settings(args: Namespace) -> dict[str, Any]:
    return dict(args.set) | ({} if args.seed is None else {"seed": args.seed})


def exam_seeds(args: Namespace, usual_games: int) -> range:
    first = args.first_seed or 0
    return range(first, first + (args.games or usual_games))


def train_and_report(
    run: TaskRun[Any],
    steps: int,
    out: Path,
    describe: Callable[[Exam], str],
    is_enough: Callable[[Exam], bool] = lambda validation: False,
) -> None:
    best = Best(out)

    def kept() -> str:
        return f"{out} holds the best brain before that" if best.brain else "nothing was saved"

    try:
        for validation in train_and_validate(run, steps, best):
            print(f"step {run.steps:>9,}: {describe(validation)}", flush=True)
            if is_enough(validation):
                break
    except KeyboardInterrupt:
        raise KeyboardInterrupt(kept()) from None
    except Diverged:
        raise InputError(
            f"training diverged at step {run.steps:,}, and {kept()}: try a lower learning_rate"
        ) from None
    assert best.brain
    print(f"Saved the brain from step {best.brain.record['steps']:,} to {out}")
