"""One training run of any task, which can be advanced by any number of steps and watched in between.

A step is one move in one game. The games move together, in rounds, so a round is played once all its steps
have been asked for. Neither pauses nor onlookers use up any luck: the seed and the settings fix the run.
"""

from collections import deque
from typing import Generic, NamedTuple

import numpy as np

from qengine.display import curve, table
from qengine.errors import InputError
from qengine.learners.agent import Agent
from qengine.learners.dqn import Diverged
from qengine.learners.practice import Practice
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.exam import EXAM_SEEDS, check_up
from qengine.training.record import ExamPoint, Record
from qengine.training.task import T, Task

EXAM_EVERY = 2500
PRACTICE_KEPT = 5000


class PracticeGame(NamedTuple):
    step: int
    score: float
    cleared: bool


class TaskRun(Generic[T]):
    """Starts from a new brain, or carries on from a copy of `brain`. `exam_every=0` skips the exams."""

    def __init__(self, settings: T, brain: Brain | None = None, exam_every: int = EXAM_EVERY) -> None:
        self.settings, self.exam_every = settings, exam_every
        brain = brain or settings.new_brain()
        settings.check_fits(brain)
        self.steps, self.games_played, self.exams = Record.read(brain.record)
        self.practice: deque[PracticeGame] = deque(maxlen=PRACTICE_KEPT)
        self.agent = Agent(brain.network.copy(), settings, self.steps)
        self.network = self.agent.learner.live
        self._losses: deque[Array] = deque(maxlen=200)
        self._last_good = self.agent.learner.state()
        self._new_games(forget=False)
        if exam_every:
            self.sit_exam()

    def advance(self, steps: int) -> None:
        """Play this many moves, learning and taking exams as they fall due.

        Raises Diverged if the values run away, after putting back the weights of the last exam.
        """
        for _ in range(steps):
            self.steps += 1
            if self.steps - self.agent.steps >= self.settings.games:
                self._play_round()
            if self.exam_every and self.steps % self.exam_every == 0:
                self.sit_exam()

    def advance_round(self) -> None:
        """Play on until every game has moved."""
        self.advance(self.agent.steps + self.settings.games - self.steps)

    def change(self, settings: T) -> None:
        """Apply new settings to the running brain. Raises InputError if they need a new one."""
        if clashes := self.settings.needs_new_brain(settings):
            raise InputError(f"changing {' and '.join(clashes)} needs a new brain")
        old, self.settings = self.settings, settings
        self.agent.change(settings)
        self._change_games({name for name in old.kinds() if getattr(old, name) != getattr(settings, name)})

    def sit_exam(self) -> ExamPoint:
        """Take the exam now, and add it to `exams`."""
        score, cleared, predicted, real = check_up(self.network, self.settings, EXAM_SEEDS)
        loss = float(np.concatenate(self._losses).mean()) if self._losses else None
        if self.exams and self.exams[-1].step == self.steps:
            earlier = self.exams.pop()
            loss = earlier.loss if loss is None else loss
        self.exams.append(ExamPoint(self.steps, score, cleared, loss, predicted, real))
        self._last_good = self.agent.learner.state()
        return self.exams[-1]

    def brain(self) -> Brain:
        """A copy of the brain as it is now, with its settings and its training record."""
        task, record = self.settings, Record(self.steps, self.games_played, self.exams)
        return Brain(task.GAME, task.senses_name, self.network.copy(), task.write(), record.write())

    def _repr_html_(self) -> str:
        task, exams = self.settings, self.exams
        caption = f"{task.senses_name}, seed {task.seed}: {self.steps:,} steps, {self.games_played:,} games."
        rows = [(exam.step, exam.score, exam.predicted, exam.real, exam.loss) for exam in exams]
        chart = curve("Exam score", [exam.step for exam in exams], [exam.score for exam in exams])
        return chart + table(caption, ("step", "score", "predicted value", "real return", "loss"), rows)

    def _play_round(self) -> None:
        try:
            self._losses.extend([update.loss for update in self.agent.play_round(self._in_play)])
        except Diverged as error:
            self.agent.learner.restore(self._last_good)
            self._losses.clear()
            raise Diverged(
                f"{error} The brain is back as it was at its last exam. Lower the learning rate or the "
                "discount, or use the frozen copy, before going on."
            ) from None

    def _change_games(self, changed: set[str]) -> None:
        """Memories made under another discount or other rules would go on teaching those, so they go."""
        outdated = "gamma" in changed or not changed <= Task.kinds().keys()
        if outdated or "games" in changed:
            self._new_games(forget=outdated)

    def _new_games(self, forget: bool) -> None:
        self.agent.close_windows()
        if forget:
            self.agent.memory.clear()
        self.agent.steps = self.steps
        self._in_play = Practice(self.settings.practice_games(self.steps), self._note_ended)

    def _note_ended(self, which: Array) -> None:
        scores, cleared = self._in_play.games.results(which)
        self.practice.extend(
            PracticeGame(self.steps, *game) for game in zip(scores.tolist(), cleared.tolist(), strict=True)
        )
        self.games_played += len(which)
