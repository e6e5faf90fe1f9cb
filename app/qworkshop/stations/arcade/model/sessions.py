"""The page's side of training: which brain is in play, and what the trainer is told and reports.

Each change starts a session. A run is a line of sessions, each carrying on from the one before.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from weakref import WeakValueDictionary

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.training.record import Record
from qworkshop.keeping.host import Host, Worker
from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.workers import KeptWorker
from qworkshop.machine.frames import Glimpse
from qworkshop.stations.arcade.model.reports import Checkpoint, Curves, Mode, TrainerReport
from qworkshop.stations.arcade.model.saved_work import SavedWork
from qworkshop.stations.arcade.own.task import OwnTask
from qworkshop.stations.arcade.settings import OWN, ArcadePageSettings, recipe_changes, task_name
from qworkshop.stations.arcade.shown import ShownTask, recipe_in, shown_task
from qworkshop.stations.arcade.worker.trainer import Trainer

LAST_WORDS = 1.0
PATIENCE = 3.0
"""Seconds of silence after which a busy worker is replaced, not waited for, when a new brain is wanted."""


@dataclass(eq=False)
class Session:
    """A brain's life between two changes. Undo holds the session, and the trainer says how it ended."""

    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    number: int = field(default_factory=count().__next__)


class SessionKeeper(Keeper[ArcadePageSettings]):
    mode: Mode = "paused"
    stopped = why = ""
    """Why play last stopped without being asked to: see `TrainerReport.stopped`, or else "died"."""
    report: TrainerReport
    curves: Curves
    machine: Glimpse | None

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.saved, self.session = SavedWork(host), Session()
        self.own = OwnTask(self)
        hearing = self._brief, self._receive, self._worker_died
        self._in_background = KeptWorker(self, lambda: (Trainer,), *hearing)
        self.sandboxed = KeptWorker(self, tuple, *hearing, self.own.spawn)
        self._sessions: WeakValueDictionary[int, Session] = WeakValueDictionary()
        self._keys: dict[int, str] = {}
        """Where each session that learned something is saved."""
        self._ancestors: dict[int, tuple[int, ...]] = {}
        self._awaited_since, self._has_trained = 0.0, False

    def lineage(self, number: int) -> tuple[int, ...]:
        """That session, and those that it carried on from. The last of them stands for the run."""
        return number, *self._ancestors.get(number, ())

    @property
    def task(self) -> ShownTask:
        return shown_task(self.settings)

    @property
    def worker(self) -> KeptWorker:
        return self.sandboxed if self.settings.task == OWN else self._in_background

    @property
    def awaits_press(self) -> bool:
        """Whether the task is the visitor's own, and hasn't been run for this brain."""
        return self.settings.task == OWN and self.own.running is None

    @property
    def key(self) -> str:
        """Where the brain in play is saved. Empty if its settings alone bring it back."""
        return self._key_of(self.session.number)

    @property
    def flat_out(self) -> bool:
        """Whatever glides is repainted 60 times a second, and Turbo has a better use for the processor."""
        return self.mode == "training" and self.settings.speed == "turbo"

    def play(self, mode: Mode) -> None:
        """Only a press calls this, which is what lets the visitor's own code run."""
        if mode != "paused" and self.settings.task == OWN:
            if self.own.running not in (None, self.own.code):
                self._take_up(self.session, self.settings)  # The brain carries on, on the code as edited.
            self.own.forget_last_run()
            self.worker.send("use", self.own.code)
        self.mode, self.stopped, self.why = mode, "", ""
        self._has_trained |= mode == "training"
        self.worker.send("play", mode)
        self._awaited_since = self._awaited_since or self.host.now()

    def toggle(self, mode: Mode) -> None:
        self.play("paused" if self.mode == mode else mode)

    async def halt(self) -> None:
        """Ends the worker, after a moment for its last report if it can still give one."""
        self.play("paused")
        with suppress(TimeoutError):
            await asyncio.wait_for(self.catch_up(), LAST_WORDS)
        self.worker.stop()
        self._take_up(self.session, self.settings)

    def begin(self, settings: ArcadePageSettings) -> None:
        self._take_up(Session(), replace(settings, brain="new"))

    def retune(self, settings: ArcadePageSettings, flag: str = "") -> None:
        if self.settings.needs_new_brain(settings):
            if self.report.steps:
                self.host.notify("That change started a new brain. Undo brings back the old one.")
            return self.begin(settings)
        worker, old = self.worker.wake(), self.session
        if flag or recipe_changes(self.settings, settings):
            self.stopped = self.why = ""
            if not self.joining:
                self.session = Session(old.checkpoint)
                self._ancestors[self.session.number] = self.lineage(old.number)
                self._sessions[self.session.number] = self.session
                worker.send("fork", self.session.number)
        self.settings = settings
        return worker.send("change", settings, flag)

    async def catch_up(self) -> None:
        if self.worker.awake:
            with suppress(InputError):  # It died, which the status line says.
                await self.worker.call("report")

    def shown(self, showing: bool) -> None:
        """A trainer with memories stays, since the run would go differently without them."""
        if not showing and self.mode == "driving":
            self.play("paused")
        if showing and self.stopped != "died":
            self.worker.wake()
        elif self.awaits_press or not (self._has_trained or self.report.memories or self.own.running):
            self.worker.let_go()

    async def leaving(self) -> None:
        await self.catch_up()

    def _load(self, file: bytes, brain: str = "new", under: ArcadePageSettings | None = None) -> None:
        """Puts a brain file in play, with its own settings or `under` others. A bad file changes nothing."""
        loaded = Brain.from_bytes(file)
        own = recipe_in(loaded)
        shape = {name: getattr(own, name) for name in own.NEW_BRAIN if name != "seed"}
        if under and under.task == task_name(own):
            settings = under.changed(**shape)
        else:
            settings = self.settings.with_recipe(own, brain)
        shown_task(settings).check_fits(loaded)
        curves = Curves.of(loaded)
        if not recipe_changes(own, settings).keys().isdisjoint(shown_task(own).rules):
            curves = Curves()  # Its exams were of another game, so none shows until it has sat this one's.
        self._take_up(Session(Checkpoint(Record.read(loaded.record).steps, curves, file)), settings)

    def _key_of(self, number: int) -> str:
        return next(filter(None, map(self._keys.get, self.lineage(number))), "")

    def _saved_as(self, key: str) -> None:
        self._keys[self.session.number] = key
        self.host.store.keep(key)

    def _take_up(self, session: Session, settings: ArcadePageSettings) -> None:
        if self._awaited_since and self.host.now() - self._awaited_since > PATIENCE:
            self.worker.stop()
        last, self.settings, self.trying = self.worker, settings, ""
        if last is not self.worker and last.awake:
            last.send("leave")
            last.let_go(0)
        self.session = self._sessions[session.number] = session
        self._show_checkpoint()
        if self.worker.awake:
            self._brief(self.worker.wake())
        self.worker.wake()

    def _show_checkpoint(self) -> None:
        checkpoint = self.session.checkpoint
        self.mode, self.stopped, self.why, self._awaited_since = "paused", "", "", 0
        self.report = TrainerReport(self.session.number, self.task.opening(), checkpoint.steps)
        self.curves, self.machine, self._has_trained = checkpoint.curves, None, False

    def _brief(self, worker: Worker) -> None:
        worker.send("begin", self.session.number, self.settings, self.session.checkpoint.file)

    def _receive(self, report: TrainerReport) -> None:
        self._awaited_since = self.host.now() if self.mode == "training" else 0
        number, checkpoint = report.session, report.checkpoint
        run = self.lineage(number)[-1]
        if checkpoint and (session := self._sessions.get(number)):
            session.checkpoint = checkpoint
        if checkpoint and report.learned_under:
            outdone = self.saved.outdone(run, self._key_of(number))
            self._keys[number] = self.saved.put_brain(checkpoint, report.learned_under, replacing=outdone)
        if report.stopped == "left":
            self.saved.set_aside(run, self._key_of(number), report.merit)
            return
        if in_play := number == self.session.number:
            self.report, self.curves = report, report.curves or self.curves
            self.machine = report.machine or self.machine
        same_run = number in self.lineage(self.session.number)
        if same_run and report.stopped and (report.stopped == "drive") == (self.mode == "driving"):
            self.play("paused")
            if in_play:
                self.stopped, self.why = report.stopped, report.why

    def _worker_died(self, error: InputError) -> None:
        self._show_checkpoint()
        self.stopped, self.why = "died", str(error)
        if self.settings.task == OWN:
            self.worker.wake()  # It runs nothing yet, but takes over the interpreter.
