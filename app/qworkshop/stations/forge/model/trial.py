"""“Run it”: the visitor's function and the textbook's, each driving the same task from the same seed."""

import asyncio
from typing import Any

from qengine.errors import InputError
from qengine.forge import runs
from qengine.forge.jobs import Job, Reply
from qengine.forge.workbook import Workbook
from qworkshop.keeping.keeper import Keeper
from qworkshop.stations.forge.model.runner import Activity, Runner, together

SHOW_SECONDS = 3
"""A grid fills in an instant, so its frames are played over about this long."""
MOST_FRAMES_SHOWN = 30
READ_EVERY = 0.25


class Trial:
    def __init__(self, keeper: Keeper[Any], runner: Runner) -> None:
        self._keeper, self._runner = keeper, runner
        self.activity = Activity(keeper)
        self.name = self.task = ""
        self.book: Workbook | None = None
        """The code that ran, if any has."""
        self.yours = self.ours = runs.read(Reply([]))
        self.frame = 0
        self._textbook: dict[Job, runs.Progress] = {}

    def choose(self, name: str, task: str = "") -> None:
        self.activity.stop()
        self.name, self.task = name, task or next(iter(runs.TASKS[name]))
        self.book, self.frame = None, 0
        self.yours = self.ours = runs.read(Reply([]))

    def start(self, book: Workbook) -> None:
        self.choose(self.name, self.task)
        self.book = book
        self.activity.start(lambda: self._run(book))

    def about(self) -> dict[str, str]:
        """The settings that both runs share, for the chart's CSV."""
        learning = runs.LEARNING.get(self.task, {})
        named = {"seed": 0, "exercise": self.name} | learning
        return {name: str(value) for name, value in named.items() if name != "options"}

    @property
    def frames(self) -> int:
        return max(len(self.yours.frames), len(self.ours.frames))

    def show_frame(self, frame: int) -> None:
        self.activity.stop()
        self.frame = frame

    async def _run(self, book: Workbook) -> None:
        yours = self._drive("yours", runs.job(book.text, self.name, self.task))
        await together(yours, self._run_textbook(runs.job(None, self.name, self.task)))
        shown = min(self.frames, MOST_FRAMES_SHOWN)
        for count in range(1, shown + 1):
            self.frame = count * self.frames // shown
            self._keeper.touch()
            await asyncio.sleep(SHOW_SECONDS / shown)

    async def _run_textbook(self, job: Job) -> None:
        if job in self._textbook:
            self.ours = self._textbook[job]
        else:
            await self._drive("ours", job)
            if self.ours.error:
                raise InputError("the textbook’s run didn’t finish on this device. Press Run it to try again")
            self._textbook[job] = self.ours

    async def _drive(self, side: str, job: Job) -> None:
        now, read_at = self._keeper.host.now, 0.0

        def follow(lines: list[str]) -> None:
            nonlocal read_at
            if now() - read_at > READ_EVERY:
                setattr(self, side, runs.read(Reply(lines)))
                read_at = now()
                self._keeper.touch()

        setattr(self, side, runs.read(await self._runner.run(job, side == "ours", follow)))
