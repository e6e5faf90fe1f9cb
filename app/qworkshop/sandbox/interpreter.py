"""One sandboxed interpreter, as the page worker sees it. Only text comes out, and none of it is trusted."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from qengine.errors import InputError
from qworkshop.runtime import browser

START_SECONDS = 90
OnLines: TypeAlias = Callable[[list[str]], object]


@dataclass
class Outcome:
    lines: list[str] = field(default_factory=list)
    stopped: str = ""
    """Why it didn't finish: "time", "output" or "crash"."""
    reason: str = ""


class Interpreter:
    """It starts at once and imports `modules`. Close it when done, as it holds about 100 MB."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._sound = True
        self._imported: set[str] = set()
        self._line: Any = None
        self._started = asyncio.ensure_future(self._start(modules))
        # A spare's failure is reported only if someone asks for it.
        self._started.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def prepare(self, modules: Iterable[str]) -> None:
        """Waits until it has started, and has imported these too."""
        await asyncio.shield(self._started)
        await self._import(modules)

    async def run(
        self,
        entry: str,
        text: str,
        seconds: float,
        most_bytes: int,
        on_lines: OnLines = len,
        each_line: bool = False,
    ) -> Outcome:
        """Calls `entry(text, send)` inside. `on_lines` gets all that it has sent, whenever there is more.

        With `each_line`, the time starts again whenever it sends something.
        """
        self._line.run(entry, text, most_bytes)
        return await self._listen(seconds, on_lines, each_line)

    @property
    def usable(self) -> bool:
        """Not after a stop, nor if a job spoilt it or left something running that has spoken since."""
        return self._sound and not (self._started.done() and self._line.unread())

    def close(self) -> None:
        self._sound = False
        if self._line:
            self._line.close()
            self._started.cancel()

    async def _start(self, modules: Iterable[str]) -> None:
        try:
            self._line = await browser.ask("sandbox", failure=InputError)
            if not self._sound:  # It was closed while its files were on their way.
                self.close()
            _require(await self._listen(START_SECONDS))
            await self._import(modules)
        except InputError:
            self._sound = False
            raise

    async def _import(self, modules: Iterable[str]) -> None:
        if missing := [name for name in modules if name not in self._imported]:
            _require(await self.run("qworkshop.sandbox.inside:prepare", " ".join(missing), START_SECONDS, 0))
            self._imported.update(missing)

    async def _listen(self, seconds: float, on_lines: OnLines = len, each_line: bool = False) -> Outcome:
        lines: list[str] = []
        self._line.limit(seconds, each_line)
        while True:
            heard = list(await self._line.next())
            for count, (kind, text) in enumerate(heard, 1):
                if kind != "line":
                    # Anything that follows means that the code only claimed to be done.
                    self._sound &= (kind, text, count) == ("done", "", len(heard))
                    return Outcome(lines) if kind == "done" else Outcome(lines, kind, text)
                lines.append(text)
            on_lines(lines)


def _require(outcome: Outcome) -> None:
    if outcome.stopped:
        raise InputError(f"The sandbox could not start ({outcome.reason or 'it took too long'}). Try again")
