"""Training from start to end, keeping the brain that did best on validation games."""

from collections.abc import Callable
from dataclasses import asdict, replace

from qengine.network.brain import Brain
from qengine.training.arcade.exams import VALIDATION_SEEDS, Exam, greedy_player, take_exam
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings

USUAL_STEPS = {"board": 200_000, "compass": 30_000, "screen": 300_000}
VALIDATIONS = 20
MIN_GAMES = 100


class Training:
    """`best` always holds the best brain so far, so a run that is stopped or diverges loses nothing."""

    def __init__(self, settings: ArcadeSettings, steps: int | None = None) -> None:
        self.run = ArcadeRun(settings)
        self.steps = USUAL_STEPS[settings.senses] if steps is None else steps
        self.best: Brain | None = None
        self.best_exam: Exam | None = None

    def finish(self, report: Callable[[int, Exam], object] = lambda step, exam: None) -> Brain:
        """`report` hears of each validation. Raises Diverged."""
        run = self.run
        # Longer runs end in closer contests, and can afford more games to settle them.
        seeds = VALIDATION_SEEDS[: max(MIN_GAMES, self.steps // 1000)]
        interval = max(self.steps // VALIDATIONS, run.exam_every)
        while run.steps < self.steps or self.best is None:
            run.advance(min(interval, self.steps - run.steps))
            exam = take_exam(greedy_player(run.network, run.settings), run.settings, seeds)
            if self.best_exam is None or exam.mean_score > self.best_exam.mean_score:
                brain = run.brain()
                self.best = replace(brain, record=brain.record | {"validation": asdict(exam)})
                self.best_exam = exam
            report(run.steps, exam)
        return self.best


def train(steps: int | None = None, **settings: object) -> Brain:
    """Train an Arcade brain. Takes any of `ArcadeSettings` by name."""
    return Training(ArcadeSettings.of(**settings), steps).finish()
