"""The page's side of training: which brain is in play, what it is told to do, and what came before it."""

import time
from collections.abc import Callable
from dataclasses import replace

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.training.arcade.brains import GAME, settings_of
from qengine.training.record import Record
from qengine.worlds.maze.rules import opening
from qworkshop.stations.arcade.model.reports import Checkpoint, Curves, Frame, Mode, Report, exam_table
from qworkshop.stations.arcade.model.saved_work import SavedWork, Session
from qworkshop.stations.arcade.settings import (
    RULES_OF_PLAY,
    ArcadePageSettings,
    describe,
    differences,
    label_of,
)
from qworkshop.stations.workers import Worker
from qworkshop.tuner import Tuner

PATIENCE = 3.0
"""Seconds of silence after which a busy worker is replaced, not waited for, when a new brain is wanted."""


class ArcadeState:
    mode: Mode
    stopped: str
    """Why play last stopped without being asked to: see `Report.stopped`, or else "died"."""
    why: str
    report: Report
    curves: Curves

    def __init__(
        self, tuner: Tuner[ArcadePageSettings], work: SavedWork, spawn: Callable[[], Worker]
    ) -> None:
        self.tuner, self.work, self._spawn = tuner, work, spawn
        self._worker: Worker | None = None
        self._silent_since: float | None = None
        """When the worker last spoke, if it should have spoken again by now."""
        self._take_up(work.current)

    @property
    def settings(self) -> ArcadePageSettings:
        return self.work.current.settings

    @property
    def worker(self) -> Worker:
        """Started when first needed, and again from the latest checkpoint after a death."""
        if self._worker is None:
            session = self.work.current
            self._worker, self._silent_since = self._spawn(), None
            self._worker.send("begin", session.number, session.settings, session.checkpoint)
        return self._worker

    def play(self, mode: Mode) -> None:
        self.mode, self.stopped, self.why = mode, "", ""
        self.worker.send("play", mode)
        self._silent_since = self._silent_since or time.monotonic()

    def retune(self, new: ArcadePageSettings) -> None:
        """Takes up settings that a knob changed, with a new brain if they need one."""
        if new == self.settings:
            return
        if clashes := self.settings.needs_new_brain(new):
            name = "senses" if "senses" in clashes else clashes[0]
            self.start_over(new, f"the change to “{label_of(name)}”")
        else:
            self.change(new)

    def change(self, settings: ArcadePageSettings, flag: str = "") -> None:
        """Changes the running brain's knobs. The chart's marker says `flag`, or else what changed."""
        rules_changed = differences(self.settings, settings).keys() & RULES_OF_PLAY
        worker, self.work.current.settings = self.worker, settings
        worker.send("change", settings, flag)
        if rules_changed:
            self.stopped = self.why = ""
        self.tuner.replace(settings)

    def experiment(self, settings: ArcadePageSettings, title: str) -> None:
        """Trains on with these settings, and shelves the brain as it was."""
        if settings != self.settings:
            self._fork(settings, f"the experiment “{title}”")
        self.change(settings, title)
        self.play("training")

    def move_to(self, maze: str) -> None:
        """Carries a compass brain to another maze. Any other brain is replaced."""
        settings = self.settings.changed(maze=maze)
        self._fork(settings, "the change of maze")
        self.tuner.replace(settings)
        self.work.draft = ""

    def start_over(self, settings: ArcadePageSettings, cause: str) -> None:
        self._replace(Session(replace(settings, brain="new")), cause)

    def load(
        self, file: bytes, cause: str, trained: bool = False, under: ArcadePageSettings | None = None
    ) -> None:
        """Puts a brain file in play, with its own settings or `under` others. A bad file changes nothing."""
        brain = Brain.from_bytes(file, GAME)
        own = settings_of(brain)
        if under:
            settings = under.changed(**{name: getattr(own, name) for name in own.NEW_BRAIN if name != "seed"})
        else:
            settings = self.settings.with_recipe(own, "trained" if trained else "new")
        settings.check_fits(brain)
        record = Record.read(brain.record)
        curves = Curves(exam_table(record.exams))
        changes = differences(own, settings)
        if other_game := {name: changes[name] for name in changes if name in RULES_OF_PLAY}:
            # Its recorded exams were of another game, so nothing shows until it has sat this one's.
            curves = Curves().with_flag(record.steps, describe(other_game))
        checkpoint = Checkpoint(record.steps, curves, file)
        shipped_steps = record.steps if settings.brain == "trained" else None
        self._replace(Session(settings, checkpoint, shipped_steps=shipped_steps), cause)

    def bring_back(self, session: Session) -> None:
        """From the shelf or another tab. The brain in play goes on the shelf, so this can be undone too."""
        self.work.shelf = [other for other in self.work.shelf if other is not session]
        self._replace(session.copy(), "bringing back another")

    def receive(self, report: Report) -> None:
        self._silent_since = time.monotonic() if self.mode == "training" else None
        for session in (self.work.current, *self.work.shelf):
            if session.number == report.session and report.checkpoint:
                session.checkpoint = report.checkpoint
        if report.session == self.work.current.number:
            self.report, self.curves = report, report.curves or self.curves
            if report.stopped and (report.stopped == "drive") == (self.mode == "driving"):
                self.play("paused")
                self.stopped, self.why = report.stopped, report.why

    def worker_died(self, error: InputError) -> None:
        self._worker = None
        self._take_up(self.work.current)
        self.stopped, self.why = "died", str(error)

    def _fork(self, settings: ArcadePageSettings, cause: str) -> None:
        """Shelves a copy of a brain that is about to go on under other settings."""
        worker, before = self.worker, self.work.current
        if (self.report.steps or before.worth_keeping) and not before.settings.needs_new_brain(settings):
            self.work.shelve(before, cause)
            self.work.current = before.copy()
            worker.send("fork", self.work.current.number)

    def _replace(self, session: Session, cause: str) -> None:
        old = self.work.current
        keeps_maze = old.settings.maze == session.settings.maze
        if self.report.steps or old.checkpoint.brain or (old.worth_keeping and not keeps_maze):
            self.work.shelve(old, cause)
        if self._worker and self._silent_since and time.monotonic() - self._silent_since > PATIENCE:
            self._worker.stop()
            self._worker = None
        running = self._worker
        self._take_up(session)
        if self.worker is running:
            self.worker.send("begin", session.number, session.settings, session.checkpoint)

    def _take_up(self, session: Session) -> None:
        self.work.current = session
        self.mode = "paused"
        self.stopped = self.why = ""
        settings, checkpoint = session.settings, session.checkpoint
        self.report = Report(session.number, Frame(settings.maze, opening(settings.layout)), checkpoint.steps)
        self.curves = checkpoint.curves
        self.tuner.replace(settings)
