"""The Forge's state: one file of the visitor's code, what is known about it, and where they are in it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from qengine.errors import InputError
from qengine.forge import checking, export, workbook
from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.forge.workbook import TOP, Workbook
from qengine.typed import quoted
from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Arrival, Keeper
from qworkshop.keeping.store import Thing
from qworkshop.links import write_lasting_link
from qworkshop.stations.forge.model.classroom import Classroom
from qworkshop.stations.forge.model.progress import Progress, Standing, edited
from qworkshop.stations.forge.model.runner import Activity, Runner, Sandboxed, perform
from qworkshop.stations.forge.model.trial import Trial
from qworkshop.stations.forge.settings import ForgeSettings

KIND = "forge"
FILE_NAME, CARTPOLE_FILE_NAME, PYTHON = "my_forge.py", "my_dqn.py", "text/x-python"
BETWEEN_SAVES = 0.3
AGENTS = ("train", *BUGS)
"""Whole agents, which take seconds to check."""


class ForgeState(Keeper[ForgeSettings]):
    name = "forge"
    settings_class = ForgeSettings
    quiet = ("exercise", "page")

    def __init__(self, host: Host, runner: Runner | None = None) -> None:
        super().__init__(host)
        self.runner = runner or Sandboxed()
        self.book = Workbook.new()
        self.progress = Progress()
        self.hints_seen: dict[str, int] = {}
        self.comparing = self.editing_imports = False
        self.teaching = False
        """Whether this tab has been to the teachers' page, which an assignment otherwise hides."""
        self.checking = Activity(self)
        self.being_checked: Sequence[str] = ()
        self.checked_all = False
        self.trial = Trial(self, self.runner)
        self.classroom = Classroom(self, self.runner)
        self._saving = Activity(self)
        self._saved_as = ""

    # Where the visitor is.

    async def open(self, arrival: Arrival[ForgeSettings]) -> None:
        if arrival.first:
            await self.host.store.refresh()
            if arrival.memo:
                self._recall(arrival.memo)
            if not self._saved_as and (saved := self.host.store.things(KIND)):
                try:
                    await self._load(saved[0])
                except InputError as error:
                    self.host.report(error)
        self.retune(arrival.settings)

    def retune(self, settings: ForgeSettings) -> None:
        if settings.name != self.trial.name:
            self.trial.choose(settings.name)
            self.comparing = self.editing_imports = self.checked_all = False
        self.teaching |= settings.page == "teachers"
        self.settings = settings

    def go_to(self, name: str) -> None:
        self.change(exercise=name, page="exercise")

    def show_section(self, section: str) -> None:
        if section != TOP:
            self.go_to(section)
        self.editing_imports = section == TOP

    @property
    def section(self) -> str:
        """The part of the file that is in the editor."""
        return TOP if self.editing_imports else self.settings.name

    def shown(self, showing: bool) -> None:
        if showing:
            self.runner.warm()
        else:
            self.trial.activity.stop()
            self.runner.close()

    # The code.

    def edit(self, section: str, code: str) -> None:
        fresh = self.book.with_code(section, code)
        if len(fresh.text.encode(errors="replace")) > workbook.LARGEST_FILE:
            raise InputError(f"that would make your file larger than {workbook.LARGEST_FILE // 1000} kB")
        with self.undoable(f"typing in {section or 'the imports'}", gesture=("typing", section)):
            self._hold(fresh)

    def start_again(self) -> None:
        name = self.settings.name
        with self.undoable(f"starting {name} again"):
            self._hold(self.book.with_code(name, EVERYTHING[name].starter))

    def open_file(self, name: str, content: bytes) -> None:
        book = Workbook.read(workbook.decode(content))
        if book.names == [TOP]:
            raise InputError(f"{quoted(name)} defines none of the exercises, so it was not opened")
        with self.undoable(f"opening {quoted(name)}"):
            self._set_aside()
            self._hold(book)
        self.host.notify(f"Opened {quoted(name)}. None of it runs until you press Check or Check all.")

    async def open_saved(self, thing: Thing) -> None:
        text = workbook.decode(await self.host.store.read(thing.key))
        with self.undoable("opening saved work"):
            self._set_aside()
            self._take_up(thing, text)

    def download(self) -> None:
        self.host.download(FILE_NAME, self._bytes(), PYTHON)

    def download_cartpole(self) -> None:
        self.host.download(CARTPOLE_FILE_NAME, export.cartpole_file(self.book.text).encode(), PYTHON)

    def snapshot(self) -> Workbook:
        return self.book

    def restore(self, settings: ForgeSettings, snapshot: Workbook) -> None:
        """If one section changes, it is shown, so that nothing is taken back unseen."""
        changed = [name for name in (TOP, *EVERYTHING) if self.book.code(name) != snapshot.code(name)]
        self.retune(settings)
        self._hold(snapshot)
        if len(changed) == 1:
            self.show_section(changed[0])

    # Checking, and help.

    def standing(self, name: str) -> Standing:
        return self.progress.standing(self.book, name)

    def passed(self, names: Sequence[str]) -> int:
        return sum(self.standing(name) == "pass" for name in names)

    def check(self, patient: bool = False) -> None:
        self._check([self.settings.name], patient)

    def check_all(self) -> None:
        """A broken agent that hasn't been touched is known to fail, so it isn't waited for."""
        self._check([name for name in self.settings.shown if name in EXERCISES or edited(self.book, name)])
        self.checked_all = True

    def run(self) -> None:
        self.trial.start(self._as_shown())

    def stop(self) -> None:
        if self.checking.busy:
            self.host.notify("Stopped. Your code is as you left it.")
        self.checking.stop()
        self.trial.activity.stop()

    def next_hint(self) -> None:
        name = self.settings.name
        self.hints_seen[name] = min(self.hints_seen.get(name, 0) + 1, len(EVERYTHING[name].hints))

    @property
    def may_compare(self) -> bool:
        """The answer comes after a pass, or after an attempt and every hint."""
        name = self.settings.name
        helped = not self.settings.hints or self.hints_seen.get(name, 0) == len(EVERYTHING[name].hints)
        return self.settings.answers and (self.standing(name) == "pass" or (helped and self._tried(name)))

    def _as_shown(self) -> Workbook:
        """A broken agent joins the file only once it is edited, but it can be tried before that."""
        name = self.settings.name
        return self.book.with_code(name, self.book.code(name)) if name in BUGS else self.book

    def _tried(self, name: str) -> bool:
        return name in self.progress.latest or self.standing(name) == "fail"

    def _check(self, names: Sequence[str], patient: bool = False) -> None:
        book, quick = self._as_shown(), [name for name in names if name not in AGENTS]
        batches = [quick] * bool(quick) + [[name] for name in names if name in AGENTS]

        async def check_each() -> None:
            for batch in batches:
                self.being_checked = batch
                self.touch()
                verdicts = await perform(self.runner, checking.check(book.text, batch, patient))
                for name, verdict in verdicts.items():
                    self.progress.record(book, name, verdict)
                self._save_soon()

        self.being_checked, self.checked_all = names, False
        self.checking.start(check_each)

    # Teachers.

    def assign(self, name: str, on: bool) -> None:
        chosen = set(self.settings.assigned.split(",")) - {name}
        self.change(assigned=",".join(chosen | {name} if on else chosen))

    def assignment_link(self) -> str:
        start = replace(self.settings, page="exercise", exercise=self.settings.shown[0])
        return write_lasting_link(self.name, start.write())

    def caveats(self) -> list[str]:
        return ["It doesn’t hold your code. To share that, press “Download my work”."]

    # Saving.

    def memo(self) -> dict[str, Any]:
        work = {"key": self._saved_as, "text": self.book.text, **self._about()} if self._has_work else None
        return {"work": work, "teaching": self.teaching}

    def leaving(self) -> None:
        if self._saving.busy:
            self._save()

    @property
    def _has_work(self) -> bool:
        return bool(self._saved_as) or self._saving.busy

    def _recall(self, memo: dict[str, Any]) -> None:
        self.teaching = memo["teaching"]
        if work := memo["work"]:
            self.book = Workbook.read(work["text"])
            self._read_about(work)
            self._save()  # The reload may have come before the last save.

    async def _load(self, thing: Thing) -> None:
        self._take_up(thing, workbook.decode(await self.host.store.read(thing.key)))

    def _take_up(self, thing: Thing, text: str) -> None:
        self.book, self._saved_as = Workbook.read(text), thing.key
        self._read_about(thing.about)

    def _about(self) -> dict[str, Any]:
        return {
            "passed": self.passed(list(EXERCISES)),
            "passes": [name for name in EVERYTHING if self.standing(name) == "pass"],
            "results": self.progress.write(self.book),
            "hints": self.hints_seen,
        }

    def _read_about(self, about: Any) -> None:
        self.progress.read(about.get("results", {}))
        self.hints_seen |= about.get("hints", {})

    def _set_aside(self) -> None:
        """Other code is about to take this one's place. This stays saved, and the two never meet."""
        self.leaving()
        self.host.store.keep(self._saved_as)
        self.checking.stop()
        self.trial.choose(self.settings.name)
        self.runner.forget()

    def _hold(self, book: Workbook) -> None:
        if book != self.book:
            self.book = book
            self._save_soon()

    def _save_soon(self) -> None:
        async def save() -> None:
            await asyncio.sleep(BETWEEN_SAVES)
            self._save()

        if not self._saving.busy:
            self._saving.start(save)

    def _save(self) -> None:
        put = self.host.store.put
        self._saved_as = put(KIND, "My exercises", self._bytes(), self._about(), replacing=self._saved_as)

    def _bytes(self) -> bytes:
        return self.book.text.encode(errors="replace")
