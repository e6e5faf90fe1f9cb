"""One run, and what the station remembers about it in order to show it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from qengine.learners.tabular.dyna import DynaQ
from qengine.learners.tabular.n_step import NStepLearner
from qengine.learners.tabular.planning import Improvement, PolicyIteration, Sweep
from qengine.learners.tabular.policy_gradient import ActorCritic, softmax
from qengine.learners.tabular.records import Lesson
from qengine.learners.tabular.traces import TraceLearner
from qengine.mdp.exact import can_end
from qengine.td import Array
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import CHERRY
from qengine.worlds.grid.rules import EXIT

MOST_ERROR_POINTS = 400
FAINTEST = 1e-3
"""A network's value counts as tinted above this share of the largest reward."""


class Learned(NamedTuple):
    """The updates that followed one move."""

    lessons: list[Lesson]
    out_of_time: bool


class Board:
    def __init__(self, settings: TankSettings) -> None:
        self.run = Run(settings)
        self.last: Learned | Sweep | Improvement | None = None
        self.then = settings
        """The settings and the world of the last update, which may have changed since."""
        self.moved = False
        """Whether the last thing done was a move that led to no update yet."""
        self.errors: list[tuple[int, float]] = []
        self._error_stride = 1
        self._cherries = self._heard_of = self._find_cherries()
        self._heard = np.zeros_like(self._cherries)
        self._traces = np.zeros(len(self._cherries))

    def under(self, settings: TankSettings) -> "Board":
        """Carries on with these. They leave no mark until a move is made, so a link needn't list them all."""
        if settings == self.run.settings:
            return self
        if not self.run.steps + self.run.sweeps:
            return Board(settings)  # A network is scaled to the rewards that it starts with.
        self.run.adopt(settings)
        self._cherries = self._find_cherries()
        self.__dict__.pop("can_end", None)
        return self

    @cached_property
    def can_end(self) -> bool:
        return can_end(self.run.world.model)

    def sweep(self) -> None:
        run, model = self.run, self.run.world.model
        self._before_learning()
        self.last, self.then, self.moved = run.sweep(), run.settings, False
        if isinstance(self.last, Improvement):
            return
        policy = run.learner.policy if self.iterates else None
        ways = model.drift.any(axis=0) if policy is None else model.by_direction(policy) > 0
        self._heard &= self.last.solved is None
        while True:  # Solving exactly forgets the old values, and carries the news all the way.
            sources = (self._cherries & ~model.open) | (self._heard & (run.settings.gamma > 0))
            news = (ways & (model.next_values(sources) > 0)).any(axis=1) | self._cherries
            before, self._heard = self._heard, news & model.open
            if self.last.solved is None or not (self._heard & ~before).any():
                break

    def step(self, move: int | None = None) -> None:
        run = self.run
        if run.method.sweeps:
            self.sweep()
            return
        self._before_learning()
        if move is not None and not run.over and run.world.exits[run.squares[0]]:
            move = EXIT
        lessons = run.step(None if move is None else np.array([move]))
        if run.time == 1:
            self._traces = np.zeros_like(self._traces)
        self.moved = not lessons
        if not lessons:
            return
        self.last, self.then = Learned(lessons, bool(run.over and run.playing[0])), run.settings
        if isinstance(run.learner, TraceLearner):
            if not run.over:  # The last update of a game goes on showing whom it credited.
                self._traces = run.learner.credit()
            self._traces[[lesson.step.square[0] for lesson in lessons]] = 1
        for lesson in lessons:
            source = lesson.last.next_square[0]
            borrowed = self._heard[source] and lesson.update.discount[0] > 0
            paid = self._cherries[lesson.last.square[0] if run.settings.pay == "leaving" else source]
            if (borrowed or paid) and lesson.asked[0] != lesson.update.guess[0]:
                self._heard[lesson.step.square[0]] = True
                self._heard |= self._traces > 0

    def known(self) -> int:
        """How many squares the cherry's reward has reached."""
        if self._outdated:
            return 0
        model, values = self.run.world.model, self.run.values()[0]
        if self.run.settings.brain == "network":
            tinted = np.abs(values) > FAINTEST * np.abs(model.reward).max()
            return int(tinted.sum()) if self._heard.any() else 0
        return int((self._heard & model.open & ((values != 0) | (self.run.settings.step_reward != 0))).sum())

    def lesson(self, learned: Learned) -> Lesson:
        """The one update that is worked out in full."""
        return learned.lessons[0 if isinstance(self.run.learner, NStepLearner | DynaQ) else -1]

    def updated(self, cursor: int | None) -> tuple[int, int | None] | None:
        """The square and move of that update. A sweep has one for each square, and the cursor may choose."""
        last = self.last
        if last is None or (self.moved and self.run.time == 1):
            return None
        if isinstance(last, Learned):
            step = self.lesson(last).step
            return int(step.square[0]), int(step.move[0])
        is_open = (last if isinstance(last, Sweep) else last.look).model.open
        if cursor is None or not is_open[cursor]:
            change = np.abs(last.after - last.before) if isinstance(last, Sweep) else last.changed
            cursor = int(np.where(is_open, change, -1).argmax())
        return cursor, None

    @property
    def player(self) -> int | None:
        """Where it is drawn. After an exit, that is where it left."""
        run, square = self.run, int(self.run.squares[0])
        if run.method.sweeps or not (run.world.model.open[square] or run.over):
            return None
        return square if square < len(run.world.layout.cells) else int(run.last_step.square[0])

    @property
    def iterates(self) -> PolicyIteration | None:
        return self.run.learner if isinstance(self.run.learner, PolicyIteration) else None

    @property
    def stable(self) -> bool:
        """Whether policy iteration has finished, in the world as it now is."""
        return isinstance(self.last, Improvement) and self.last.final and self.then == self.run.settings

    @property
    def glows(self) -> bool:
        return isinstance(self.run.learner, TraceLearner | NStepLearner | DynaQ)

    def glow(self) -> Array:
        """[square], from 0 to 1: the n-step window, the traces, Dyna-Q's replays, or a changed policy."""
        learner, glow = self.run.learner, np.zeros_like(self._traces)
        if isinstance(self.last, Improvement):
            return np.where(self.last.changed, 0.5, 0)
        if isinstance(learner, TraceLearner):
            return np.minimum(self._traces, 1)
        if isinstance(learner, NStepLearner):
            glow = learner.credit()
        if isinstance(self.last, Learned) and not self.moved and isinstance(learner, NStepLearner | DynaQ):
            for lesson in self.last.lessons:
                age = lesson.last.time - lesson.step.time
                glow[lesson.step.square[0]] = max(glow[lesson.step.square[0]], self.run.settings.gamma**age)
        return glow

    def move_values(self) -> Array:
        """[square, move]. A method that keeps only V has them worked out by looking one move ahead."""
        run = self.run
        if run.method.learns_moves:
            values = run.learner.values.everywhere()[0]
            return np.asarray(np.where(run.world.exits[:, None], values[:, [EXIT]], values))
        return run.world.model.look_ahead(run.values()[0], run.settings.gamma)

    def chances(self) -> Array | None:
        """[square, move], for a method whose policy doesn't come from its values."""
        if isinstance(learner := self.run.learner, ActorCritic):
            return softmax(learner.preferences.everywhere()[0])
        return learner.policy

    def ran_away(self) -> bool:
        return not np.abs(self.run.learner.values.everywhere()).max() < 1e15

    def error(self) -> float | None:
        """None if no square has a true value, or the learned ones have run away."""
        return None if self.ran_away() or np.isnan(error := self.run.error()[0]) else float(error)

    def error_curve(self) -> list[tuple[int, float]]:
        """(steps and sweeps so far, error), up to the present."""
        error = self.error()
        return self.errors if error is None else [*self.errors, (self.run.steps + self.run.sweeps, error)]

    @property
    def _outdated(self) -> bool:
        """Whether a cherry that the squares have heard of is gone."""
        return self._heard_of is not self._cherries and bool((self._heard_of & ~self._cherries).any())

    def _before_learning(self) -> None:
        if self._outdated:
            self._heard[:] = False
        self._heard_of = self._cherries
        if (self.run.steps + self.run.sweeps) % self._error_stride == 0:
            self.errors = self.error_curve()
            if len(self.errors) > MOST_ERROR_POINTS:  # Thinned, so that a long run takes no more memory.
                self.errors, self._error_stride = self.errors[::2], 2 * self._error_stride

    def _find_cherries(self) -> Array:
        cells = self.run.world.layout.cells
        found = [cell == CHERRY or (not isinstance(cell, str) and cell > 0) for cell in cells]
        return np.pad(found, (0, self.run.world.squares - len(cells)))
