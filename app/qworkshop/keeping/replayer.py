"""A keeper whose numbers follow from its settings and a log of actions, so a link can do them again.

The log is the truth. A press joins it at once, and the model catches up a slice of time after another.
"""

import asyncio
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from qengine.errors import InputError
from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Arrival, Keeper, S, report_link_problems

# In seconds. The rest between slices lets the page answer.
FIRST_SLICE, SLICE, REST = 0.3, 0.025, 0.012
WORTH_A_CHECKPOINT = 0.05
"""Undo replays less work than this, rather than have the model copied at every press."""


class Deed(NamedTuple):
    action: str
    times: int
    settings: Any
    """Those in force at the time. Only the `logged` ones count."""


class Checkpoint(NamedTuple):
    model: Any
    reached: tuple[int, int]
    in_force: Any


@dataclass(frozen=True)
class Past:
    log: tuple[Deed, ...]
    checkpoint: Checkpoint | None = field(compare=False)


class Replayer(Keeper[S]):
    log_setting: ClassVar[str]
    """The text setting in which a link carries the log. It is always empty in `self.settings`."""
    logged: ClassVar[Collection[str]]
    """The settings that affect what an action does."""
    log_caveat: ClassVar[str]
    """What to say when the log is too long for a link."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.log: list[Deed] = []
        self._reached = (0, 0)
        """The model has done this many whole deeds, and the next one this many times."""
        self._in_force = self.settings
        self._checkpoint: Checkpoint | None = None
        self._work_since_checkpoint = 0.0
        self._coming: Iterator[str] | None = None
        self._pace: Callable[[], float] | None = None
        self._loop: asyncio.Task[None] | None = None

    # A station overrides these.

    def start(self, settings: S) -> None:
        """Makes a model that has done nothing."""
        raise NotImplementedError

    def adopt(self, settings: S) -> None:
        """Has the model carry on with these. Adopting A and then B must end as adopting B alone does."""
        raise NotImplementedError

    def perform(self, action: str) -> None:
        """Does it once. If it raises InputError, it and all that was to follow are struck from the log."""
        raise NotImplementedError

    def can_carry_on(self, settings: S) -> bool:
        """If not, changing to these from `self.settings` starts afresh."""
        return True

    def write_log(self) -> str:
        raise NotImplementedError

    def read_log(self, text: str, settings: S) -> Sequence[Deed]:
        """`settings` are those at the log's end. Raises InputError."""
        raise NotImplementedError

    def copy_model(self) -> Any:
        """A copy that saves Undo a long replay, or None."""

    def use_model(self, copy: Any) -> None:
        """It must leave the copy as it is, since several steps of Undo may share one."""
        raise NotImplementedError

    # Doing things. Wrap a press in `undoable`.

    def do(self, action: str, times: int = 1) -> None:
        self.pause()
        self._append(action, times)
        self._work_from_now()

    def keep_doing(self, actions: Iterator[str], per_second: Callable[[], float] | None = None) -> None:
        """Takes actions one at a time, each after the one before is done, until they end or `pause`."""
        self._coming, self._pace = actions, per_second
        self._work_from_now(SLICE)

    def pause(self) -> None:
        """Ends `keep_doing`. A replay goes on."""
        self._coming = self._pace = None

    def stop(self) -> None:
        """Also strikes from the log whatever isn't done yet. The settings stay those of its end."""
        self.pause()
        whole, times = self._reached
        self.log[whole:] = [deed._replace(times=times) for deed in self.log[whole : whole + 1] if times]
        self._reached = (len(self.log), 0)
        self._put_in_force(self.settings)

    @property
    def running(self) -> bool:
        return self._coming is not None

    @property
    def replaying(self) -> bool:
        return self._reached[0] < len(self.log)

    @property
    def replayed(self) -> float:
        """The share of the log that is done."""
        whole, times = self._reached
        counts = [deed.times for deed in self.log]
        return (sum(counts[:whole]) + times) / sum(counts) if counts else 1

    def work(self, seconds: float, most: float = math.inf) -> None:
        """Catches up, and then takes at most `most` more actions, for about this long."""
        began = self.host.now()
        try:
            while self.replaying or (most >= 1 and self._take_next()):
                whole, times = self._reached
                deed = self.log[whole]
                self._put_in_force(deed.settings)
                self.perform(deed.action)
                self._reached = (whole, times + 1) if times + 1 < deed.times else (whole + 1, 0)
                most -= not self.replaying
                if self.host.now() - began > seconds:
                    break
            if not self.replaying:
                self._put_in_force(self.settings)
        except Exception as error:
            self.stop()
            self.host.report(error)
        self._work_since_checkpoint += self.host.now() - began

    # What every replayer does alike.

    async def open(self, arrival: Arrival[S]) -> None:
        self.begin(arrival.settings, arrival.memo or "")

    def begin(self, settings: S, log_text: str = "") -> None:
        text, settings = log_text or getattr(settings, self.log_setting), self._carrying(settings, "")
        try:
            log = self.read_log(text, settings)
        except InputError as error:
            log = []
            report_link_problems(self.host, [str(error)])
        self._replay(settings, log)

    def retune(self, settings: S) -> None:
        if not self.can_carry_on(settings):
            self._replay(settings, [])
            return
        if not self.replaying:
            self._put_in_force(settings)
        self.settings = settings

    def snapshot(self) -> Any:
        worth_it = self._work_since_checkpoint > WORTH_A_CHECKPOINT and self.log and not self.replaying
        if worth_it and (model := self.copy_model()) is not None:
            # The last deed may yet grow longer, so the place is inside it.
            self._checkpoint = Checkpoint(model, (len(self.log) - 1, self.log[-1].times), self._in_force)
            self._work_since_checkpoint = 0
        return Past(tuple(self.log), self._checkpoint)

    def restore(self, settings: S, snapshot: Any) -> None:
        self._replay(settings, snapshot.log, snapshot.checkpoint)

    def link_settings(self) -> S:
        try:
            return self._carrying(self.settings, self.write_log())
        except InputError:
            return self.settings

    def caveats(self) -> list[str]:
        return [self.log_caveat] * self._overflows

    def memo(self) -> Any:
        return self.write_log() if self._overflows else None

    @property
    def _overflows(self) -> bool:
        return bool(self.log) and not getattr(self.link_settings(), self.log_setting)

    def _carrying(self, settings: S, text: str) -> S:
        return replace(settings, **{self.log_setting: text})

    def _replay(self, settings: S, log: Sequence[Deed], checkpoint: Checkpoint | None = None) -> None:
        if checkpoint:
            self.use_model(checkpoint.model)
            self.adopt(in_force := self._as_it_was(checkpoint.in_force, settings))
            whole, times = checkpoint.reached
            self._reached = (whole, times) if times < log[whole].times else (whole + 1, 0)
        else:
            self.start(in_force := self._as_it_was(log[0].settings, settings) if log else settings)
            self._reached = (0, 0)
        self.pause()
        self.settings, self._in_force, self.log = settings, in_force, list(log)
        self._checkpoint, self._work_since_checkpoint = checkpoint, 0
        self._work_from_now()

    def _as_it_was(self, then: S, now: S) -> S:
        changed = {name: old for name in self.logged if (old := getattr(then, name)) != getattr(now, name)}
        return replace(now, **changed) if changed else now

    def _put_in_force(self, settings: S) -> None:
        if settings is not self._in_force:
            self.adopt(self._as_it_was(settings, self.settings) if self.replaying else settings)
            self._in_force = settings

    def _take_next(self) -> bool:
        self._put_in_force(self.settings)
        if (action := next(self._coming or iter(()), None)) is None:
            self.pause()
            return False
        self._append(action, 1)
        return True

    def _append(self, action: str, times: int) -> None:
        last, now = self.log[-1] if self.log else None, self.settings
        if (
            last
            and last.action == action
            and (last.settings is now or self._as_it_was(last.settings, now) is now)
        ):
            if not self.replaying:
                self._reached = (len(self.log) - 1, last.times)
            self.log[-1] = Deed(action, last.times + times, now)
        else:
            self.log.append(Deed(action, times, now))

    def _work_from_now(self, seconds: float = FIRST_SLICE) -> None:
        self.work(seconds, 1 if self._pace else math.inf)
        self.touch()
        if (self.replaying or self.running) and (self._loop is None or self._loop.done()):
            self._loop = self.host.start(self._keep_working())

    async def _keep_working(self) -> None:
        owed, then = 0.0, self.host.now()
        while True:
            await asyncio.sleep(max(REST, SLICE - (self.host.now() - then)))
            if not (self.replaying or self.running):
                return
            waited, then = self.host.now() - then, self.host.now()
            owed = owed % 1 + min(waited, 0.1) * self._pace() if self._pace else 0
            if self.replaying or owed >= 1 or not self._pace:
                self.work(SLICE, owed if self._pace else math.inf)
                self.touch()
