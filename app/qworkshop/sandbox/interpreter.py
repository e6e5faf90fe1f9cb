"""One sandboxed interpreter, as the page worker sees it. Only text comes out, and none of it is trusted."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import workshop_host as host
from pyodide.ffi import JsException, create_proxy

from qengine.errors import InputError

START_SECONDS = 90


@dataclass
class Outcome:
    lines: list[str] = field(default_factory=list)
    stopped: str = ""
    """Why it didn't finish: "time", "output" or "crash"."""
    reason: str = ""


class Interpreter:
    """It starts at once and imports `modules`. Close it when done, as it holds about 100 MB."""

    def __init__(self, modules: Iterable[str]) -> None:
        self.usable = True
        self._imported: set[str] = set()
        self._messages: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        self._listener = create_proxy(lambda *message: self._messages.put_nowait(message))
        self._frame: Any = None
        self.started = asyncio.ensure_future(self._start(modules))
        self.started.add_done_callback(lambda task: task.cancelled() or task.exception())  # A spare's waits.

    async def prepare(self, modules: Iterable[str]) -> None:
        """Waits until it has started, and has imported these too."""
        await asyncio.shield(self.started)
        await self._import(modules)

    async def run(
        self,
        entry: str,
        text: str,
        seconds: float,
        most_bytes: int,
        on_line: Callable[[list[str]], object] = lambda lines: None,
    ) -> Outcome:
        """Calls `entry(text, send)` inside. `on_line` gets the lines so far, whenever it sends another."""
        self._frame.run(entry, text, most_bytes)
        return await self._listen(seconds, on_line)

    def close(self) -> None:
        self.usable = False
        self.started.cancel()
        if self._frame:
            self._frame.close()
            self._listener.destroy()
            self._frame = None

    async def _start(self, modules: Iterable[str]) -> None:
        opening = asyncio.ensure_future(self._open())
        await asyncio.shield(opening)
        _require(await self._listen(START_SECONDS))
        await self._import(modules)

    async def _open(self) -> None:
        try:
            self._frame = await host.sandbox(self._listener)
        except JsException as error:
            self.usable = False
            raise InputError(error.message) from None
        if not self.usable:  # It was closed while the files were on their way.
            self.close()

    async def _import(self, modules: Iterable[str]) -> None:
        if missing := [name for name in modules if name not in self._imported]:
            _require(await self.run("qworkshop.sandbox.inside:prepare", " ".join(missing), START_SECONDS, 0))
            self._imported.update(missing)

    async def _listen(
        self, seconds: float, on_line: Callable[[list[str]], object] = lambda lines: None
    ) -> Outcome:
        outcome = Outcome()
        timer = asyncio.get_running_loop().call_later(seconds, self._messages.put_nowait, ("time", ""))
        try:
            while (message := await self._messages.get())[0] == "line":
                outcome.lines.append(message[1])
                on_line(outcome.lines)
        finally:
            timer.cancel()
        kind, text = message
        if kind != "done":
            outcome.stopped, outcome.reason = kind, text
        if message != ("done", ""):
            self.usable = False
        return outcome

    @property
    def quiet(self) -> bool:
        """Whether nothing has happened since its last job, as it may if that left a timer behind."""
        return self._messages.empty()


def _require(outcome: Outcome) -> None:
    if outcome.stopped:
        raise InputError(f"The sandbox could not start ({outcome.reason or 'it took too long'}). Try again")
