"""Background workers as a keeper has them: one that stays, or a pool for a list of jobs."""

import asyncio
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import Any

from qengine.errors import InputError
from qworkshop.keeping.host import Host, Worker
from qworkshop.keeping.keeper import Keeper

MOST_WORKERS = 4  # Each takes about 90 MB.
IDLE_SECONDS = 10
NOTHING = ""
"""The name of a call that does nothing. Its answer comes after whatever earlier calls posted."""


class Countdown:
    """Frees a worker or a sandbox that has been idle for a while. `free` may be a coroutine function."""

    def __init__(self, host: Host, free: Callable[[], object]) -> None:
        self._host, self._free = host, free
        self._running: asyncio.Task[None] | None = None

    def start(self, seconds: float = IDLE_SECONDS) -> None:
        async def linger() -> None:
            await asyncio.sleep(seconds)
            if asyncio.iscoroutine(freeing := self._free()):
                await freeing

        self.cancel()
        self._running = self._host.start(linger())

    def cancel(self) -> None:
        if self._running:
            self._running.cancel()


class KeptWorker:
    """A worker that is started when first needed, and again after it has died or been let go.

    `recipe` gives (make, *args), and the worker's object is `make(post, *args)`. Each new one is passed to
    `brief`, which tells it where things stand. `spawn` can stand in for the host's.
    """

    def __init__(
        self,
        keeper: Keeper[Any],
        recipe: Callable[[], tuple[Any, ...]],
        brief: Callable[[Worker], object],
        on_message: Callable[[Any], object],
        on_death: Callable[[InputError], object],
        spawn: Callable[..., Worker] | None = None,
    ) -> None:
        self._spawn = spawn or keeper.host.spawn
        self._keeper, self._recipe, self._brief = keeper, recipe, brief
        self._on_message, self._on_death = on_message, on_death
        self._worker: Worker | None = None
        self._idle = Countdown(keeper.host, self._free)
        self._heard = 0.0

    @property
    def awake(self) -> bool:
        return self._worker is not None

    @property
    def silence(self) -> float:
        """Seconds since it started or last posted."""
        return self._keeper.host.now() - self._heard

    def wake(self) -> Worker:
        self._idle.cancel()
        if self._worker is None:
            self._worker = self._spawn(*self._recipe(), on_message=self._receive, on_death=self._died)
            self._heard = self._keeper.host.now()
            self._brief(self._worker)
        return self._worker

    def send(self, method: str, *args: Any) -> None:
        self.wake().send(method, *args)

    async def call(self, method: str, *args: Any) -> Any:
        return await self.wake().call(method, *args)

    async def catch_up(self) -> None:
        if self._worker:
            with suppress(InputError):  # It died, which `on_death` reports.
                await self._worker.call(NOTHING)

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def let_go(self, after: float = IDLE_SECONDS) -> None:
        """Frees its memory after so many seconds, unless it is used again first."""
        self._idle.start(after)

    async def _free(self) -> None:
        await self.catch_up()
        self.stop()

    def _receive(self, message: Any) -> None:
        self._heard = self._keeper.host.now()
        try:
            self._on_message(message)
        finally:
            self._keeper.touch()

    def _died(self, error: InputError) -> None:
        self._worker = None
        self._on_death(error)
        self._keeper.touch()


class JobRunner:
    """The object that each worker of a pool hosts."""

    def __init__(self, post: Callable[[tuple[int, Any]], None]) -> None:
        self.post = post

    def run(self, function: Callable[..., Any], index: int, job: tuple[Any, ...]) -> None:
        result = function(*job)
        for item in result if isinstance(result, Generator) else [result]:
            self.post((index, item))


async def run_jobs(
    host: Host,
    function: Callable[..., Any],
    jobs: Sequence[tuple[Any, ...]],
    on_result: Callable[[int, Any], object],
) -> None:
    """Runs `function(*job)` for each job on a pool of workers. Cancel the awaiting task to stop them.

    `on_result` gets the job's index with its result or, from a generator, with each thing it yields.
    """
    waiting = list(enumerate(jobs))

    async def serve() -> None:
        worker = host.spawn(JobRunner, on_message=lambda result: on_result(*result), on_death=lambda _: None)
        try:
            while waiting:
                await worker.call("run", function, *waiting.pop(0))
        finally:
            worker.stop()

    pool = [asyncio.ensure_future(serve()) for _ in range(min(len(jobs), host.cores(), MOST_WORKERS))]
    try:
        await asyncio.gather(*pool)
    finally:
        for task in pool:
            task.cancel()
