"""The visitor's code: what is in the editor, where it is saved, and what came of running it."""

import re
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from qengine.errors import InputError
from qworkshop.keeping.host import Worker
from qworkshop.keeping.keeper import Keeper
from qworkshop.stations.arcade.own.template import TEMPLATE

if TYPE_CHECKING:
    from qworkshop.stations.arcade.own.worker import SandboxedTrainer

KIND = "arcade-task"
LONGEST, MOST_PRINTED = 300_000, 2000
WORKER = "qworkshop.stations.arcade.own.worker"
"""Imported only when this task is chosen."""


class OwnTask:
    def __init__(self, keeper: Keeper[Any]) -> None:
        self._keeper = keeper
        self.code, self.key = TEMPLATE, ""
        self.printed = self.fault = ""
        self._faulty: tuple[str | None, int] = (None, 0)
        self._trainer: SandboxedTrainer | None = None

    @property
    def name(self) -> str:
        return ["My task", *re.findall(r"^class (\w{1,60})", self.code, re.MULTILINE)][-1]

    @property
    def running(self) -> str | None:
        """The code that the brain in play has been given, if any."""
        return self._trainer.code if self._trainer else None

    @property
    def faulty_line(self) -> int:
        """Only while the code is as it was then."""
        code, line = self._faulty
        return line * (code == self.code)

    def edit(self, code: str) -> None:
        if len(code) > LONGEST:
            raise InputError(f"that would make your code longer than {LONGEST:,} characters")
        with self._keeper.undoable("typing in your task", gesture="typing"):
            self.restore(code)

    def start_from(self, code: str, label: str) -> None:
        """The code so far stays saved."""
        with self._keeper.undoable(label):
            self._keeper.host.store.keep(self.key)
            self.restore(code)

    def restore(self, code: str) -> None:
        if code != self.code:
            self.code = code
            self.key = self._keeper.host.store.put(KIND, self.name, self.file(), replacing=self.key)

    def file(self) -> bytes:
        return self.code.encode(errors="replace")

    async def recall(self, key: str) -> None:
        """Takes up this tab's code, or else the newest."""
        store = self._keeper.host.store
        if thing := store.thing(key) or next(iter(store.things(KIND)), None):
            try:
                self.code, self.key = (await store.read(thing.key)).decode(), thing.key
            except InputError as error:
                self._keeper.host.report(error)

    def forget_last_run(self) -> None:
        if self.running is None:
            self.printed, self.fault, self._faulty = "", "", (None, 0)

    def spawn(
        self, *_: object, on_message: Callable[[Any], object], on_death: Callable[[InputError], object]
    ) -> Worker:
        """It takes over the last one's interpreter if that is sound, so that a mended slip runs at once."""

        def died(error: InputError) -> None:
            self._note(error, trainer.code)
            trainer.code = None
            on_death(error)

        python = self._trainer.python if self._trainer else None
        trainer: SandboxedTrainer = resolve_name(f"{WORKER}:SandboxedTrainer")(
            self._keeper.host, python, on_message, self._add_printed, died
        )
        self._trainer = trainer
        return trainer

    async def race(self, jobs: Sequence[Any], on_result: Callable[[int, Any], object]) -> None:
        code = self.code
        try:
            await resolve_name(f"{WORKER}:race")(self._keeper.host, code, jobs, on_result)
        except InputError as error:
            self._note(error, code)
            raise

    def _note(self, error: InputError, code: str | None) -> None:
        self.fault, self._faulty = str(error), (code, getattr(error, "line", 0))

    def _add_printed(self, text: str) -> None:
        self.printed = (self.printed + text)[-MOST_PRINTED:]
        self._keeper.touch()
