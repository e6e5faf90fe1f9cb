"""The trainer and the races of the visitor's task, as the page sees them. `inside/jobs.py` is the far end."""

import asyncio
import base64
import json
import pickle
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeAlias, get_type_hints

from qengine.errors import InputError
from qengine.network.brain import GYMNASIUM, Brain
from qengine.training.arcade.race import Lap
from qworkshop.keeping.host import Host
from qworkshop.keeping.workers import MOST_WORKERS, NOTHING
from qworkshop.sandbox import plain
from qworkshop.sandbox.interpreter import Interpreter
from qworkshop.stations.arcade.model.reports import TrainerReport
from qworkshop.stations.arcade.own.shown import check_frame
from qworkshop.stations.arcade.worker.trainer import Trainer

JOBS = "qworkshop.stations.arcade.own.inside.jobs"
MODULES = ("numpy", "numpy.random", "gymnasium", JOBS)
MOST_SILENCE, MOST_BYTES = 15, 60_000_000
STOPS = {
    "time": f"Your task was stopped, as it gave no sign of life for {MOST_SILENCE} seconds.",
    "output": "Your task was stopped, as it sent far too much.",
    "crash": "Python itself stopped while running your task, which may have asked for too much memory.",
}
GARBLED = "Your task interfered with the trainer, so its results couldn’t be read."
NOT_YET = "your task isn’t running: press Start training first"

Listeners: TypeAlias = Mapping[str, tuple[Callable[[Any], Any], Callable[[Any], object]]]
"""For each kind of line: what checks it, and what takes the result."""


class Fault(InputError):
    """What stopped the visitor's code."""

    def __init__(self, sentence: str, line: int = 0) -> None:
        super().__init__(f"Line {line}: {sentence}" if line else sentence)
        self.line = line


class Command(NamedTuple):
    method: str
    args: tuple[Any, ...]
    answer: asyncio.Future[Any] | None = None


class SandboxedTrainer:
    """A `Worker` for a `Trainer`. Each session's commands are held back until `use` gives it code to run."""

    def __init__(
        self,
        host: Host,
        python: Interpreter | None,
        on_message: Callable[[TrainerReport], object],
        on_printed: Callable[[str], object],
        on_death: Callable[[InputError], object],
    ) -> None:
        self.python = python if python and python.usable else Interpreter(MODULES)
        self.code: str | None = None
        """What this session runs. None until a press."""
        self._on_message, self._on_printed, self._on_death = on_message, on_printed, on_death
        self._held: list[Command] = []
        self._queue: list[Command] = []
        self._asked: deque[Command] = deque()
        self._news = asyncio.Event()
        self._busy = False
        self._rest: float | None = None
        self._serving = host.start(self._serve())

    def send(self, method: str, *args: Any) -> None:
        if method == "use":
            self.code, held, self._held = args[0], self._held, []
            self._post(Command(method, args), *held)
        elif method in ("begin", "leave"):
            if self.code is not None:
                self._post(Command("leave", ()))
            self.code, self._held = None, [Command(method, args)]
        elif self.code is None:
            self._held.append(Command(method, args))
        else:
            self._post(Command(method, args))

    async def call(self, method: str, *args: Any) -> Any:
        if self.code is None:
            if method not in ("report", NOTHING):
                raise InputError(NOT_YET)
            if not (self._queue or self._busy):
                return None
            method = NOTHING  # The last session may still have something to say.
        answer = asyncio.get_running_loop().create_future()
        self._post(Command(method, args, answer))
        return await answer

    def connect(self, name: str) -> None:
        raise InputError("nothing in the sandbox may speak to the page")

    def stop(self) -> None:
        self._serving.cancel()
        self.python.close()
        self.code = None
        self._end_calls(asyncio.Future.cancel)

    def _post(self, *commands: Command) -> None:
        self._queue += commands
        self._asked += (command for command in commands if command.answer)
        self._news.set()

    async def _serve(self) -> None:
        listeners: Listeners = {
            "report": (_checked_report, self._on_message),
            "answer": (self._checked_answer, self._answer),
            "printed": (partial(plain.read, str), self._on_printed),
            "rest": (partial(plain.read, float | None), partial(setattr, self, "_rest")),
        }
        try:
            for turn in count():
                if not self._queue and self._rest != 0:
                    self._news.clear()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._news.wait(), self._rest)
                await self.python.prepare(())
                batch, self._queue = (
                    [(method, args, bool(answer)) for method, args, answer in self._queue],
                    [],
                )
                self._busy = True
                await _run(self.python, "train", (turn == 0, batch, self.code is not None), listeners)
                self._busy = False
        except InputError as error:
            self._end_calls(lambda answer: answer.set_exception(InputError(NOT_YET)))
            self._on_death(error)

    def _end_calls(self, end: Callable[[asyncio.Future[Any]], object]) -> None:
        while self._asked:
            if (answer := self._asked.popleft().answer) and not answer.done():
                end(answer)

    def _checked_answer(self, sent: Any) -> Any:
        method = self._asked[0].method
        return plain.read(get_type_hints(getattr(Trainer, method))["return"], sent) if method else None

    def _answer(self, result: Any) -> None:
        if (answer := self._asked.popleft().answer) and not answer.done():
            answer.set_result(result)


def _checked_report(sent: Any) -> TrainerReport:
    report: TrainerReport = plain.read(TrainerReport, sent)
    check_frame(report.frame)
    if report.checkpoint and report.checkpoint.file:
        Brain.from_bytes(report.checkpoint.file, GYMNASIUM)
    return report


async def race(host: Host, code: str, jobs: Sequence[Any], on_result: Callable[[int, Lap], object]) -> None:
    """Like `run_jobs` with `race_seed`, in sandboxes. Cancel the awaiting task to stop them."""
    waiting = list(enumerate(jobs))

    async def serve(python: Interpreter) -> None:
        await python.prepare(())
        while waiting:
            index, job = waiting.pop(0)
            await _run(
                python, "race", (code, job), {"lap": (partial(plain.read, Lap), partial(on_result, index))}
            )

    pythons = [Interpreter(MODULES) for _ in range(min(len(jobs), host.cores(), MOST_WORKERS))]
    pool = [asyncio.ensure_future(serve(python)) for python in pythons]
    try:
        await asyncio.gather(*pool)
    finally:
        for task, python in zip(pool, pythons, strict=True):
            task.cancel()
            python.close()


async def _run(python: Interpreter, name: str, job: object, listeners: Listeners) -> None:
    """Raises Fault if the code fails, or if a line isn't just what its listener expects."""
    heard, faults = 0, list[Fault]()
    listeners = {
        "fault": (lambda sent: Fault(*plain.read(tuple[str, int], sent)), faults.append),
        **listeners,
    }

    def hear(lines: list[str]) -> None:
        nonlocal heard
        fresh, heard = lines[heard:], len(lines)
        for line in fresh:
            try:
                kind, sent = json.loads(line)
                if kind not in listeners:
                    continue
                check, take = listeners[kind]
                content = check(sent)
            except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
                python.close()
                raise Fault(GARBLED) from None
            take(content)

    text = base64.b64encode(pickle.dumps(job)).decode()
    outcome = await python.run(f"{JOBS}:{name}", text, MOST_SILENCE, MOST_BYTES, hear, each_line=True)
    hear(outcome.lines)
    if faults or outcome.stopped:
        raise faults[0] if faults else Fault(STOPS.get(outcome.stopped, GARBLED))
