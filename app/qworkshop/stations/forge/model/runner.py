"""Getting the checker's jobs done, and work that takes long enough to need a Stop button."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

from qengine.forge.jobs import MOST_BYTES, Job, Reply, Work
from qworkshop.keeping.keeper import Keeper
from qworkshop.sandbox.interpreter import OnLines
from qworkshop.sandbox.pool import Sandbox

T = TypeVar("T")
ENTRY = "qengine.forge.inside.runner"


class Runner(Protocol):
    """The page's is `Sandboxed`. A `fresh` job shares its interpreter with no other."""

    async def run(self, job: Job, fresh: bool = False, on_lines: OnLines = len) -> Reply: ...
    def warm(self) -> None: ...
    def forget(self) -> None: ...
    def close(self) -> None: ...


class Sandboxed(Sandbox):
    def __init__(self) -> None:
        super().__init__("numpy", "numpy.random", ENTRY)

    async def run(self, job: Job, fresh: bool = False, on_lines: OnLines = len) -> Reply:
        async with self.interpreter(["gymnasium"] * job.needs_gym, fresh) as python:
            outcome = await python.run(f"{ENTRY}:run", job.text, job.seconds, MOST_BYTES, on_lines)
        return Reply(outcome.lines, outcome.stopped)


async def perform(runner: Runner, work: Work[T], fresh: bool = False) -> T:
    try:
        job = next(work)
        while True:
            job = work.send(await runner.run(job, fresh))
    except StopIteration as end:
        result: T = end.value
        return result


class Activity:
    """One piece of background work at a time. Starting another stops the one before."""

    def __init__(self, keeper: Keeper[Any]) -> None:
        self._keeper = keeper
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Callable[[], Awaitable[object]]) -> None:
        self.stop()
        self._task = self._keeper.host.start(work())
        self._task.add_done_callback(lambda _: self._keeper.touch())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None


async def together(*works: Awaitable[object]) -> None:
    """If one fails, the others stop too."""
    tasks = list(map(asyncio.ensure_future, works))
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
