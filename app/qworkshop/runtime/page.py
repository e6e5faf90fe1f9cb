"""What Python can ask of the page around it, and when it does so. This module is the keepers' `Host`."""

import asyncio
import json
import pkgutil
import sys
import time
import traceback
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from qengine.errors import InputError, as_sentence
from qengine.settings import SettingError
from qworkshop.keeping.host import Worker
from qworkshop.keeping.store import Store
from qworkshop.runtime import browser, late_imports

_queued: dict[Callable[[], object], None] = {}
_tasks: set[asyncio.Task[None]] = set()

store = Store(sys.modules[__name__], browser.Database())
after_events: list[Callable[[], object]] = []
"""Each is called after every handler."""


def now() -> float:
    return time.monotonic()


def cores() -> int:
    return int(browser.host().cores)


def post(type: str, **fields: Any) -> None:
    browser.host().post(json.dumps({"type": type, **fields}, allow_nan=False))


def notify(text: str, *, problem: bool = False) -> None:
    """Shows plain text at the foot of the page. A problem stays until it is dismissed."""
    post("notice", text=text, problem=problem)


def log(error: BaseException) -> None:
    browser.host().log_error("".join(traceback.format_exception(error)))


def sentence(error: InputError) -> str:
    return as_sentence(error.about(error.label) if isinstance(error, SettingError) else str(error))


def report(error: BaseException) -> None:
    if isinstance(error, InputError):
        notify(sentence(error), problem=True)
    else:
        log(error)
        notify(f"That didn’t work, because of a fault in the workshop ({error!r:.200}).", problem=True)


@contextmanager
def reporting() -> Iterator[None]:
    """Turns an exception into a notice, so that the page goes on."""
    try:
        yield
    except Exception as error:
        report(error)


def start(job: Awaitable[object]) -> asyncio.Task[None]:
    """Runs a coroutine in the background, reporting its errors. Cancel the task to stop it."""

    async def reported() -> None:
        with reporting():
            await job

    task = asyncio.ensure_future(reported())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    if asyncio.iscoroutine(job):  # If the task is cancelled before it begins, nothing else would close it.
        task.add_done_callback(lambda _: job.close())
    return task


def call(handler: Callable[..., object], *args: Any) -> None:
    """Calls an event's handler, reporting its errors. A redraw follows its start and its end."""
    with reporting():
        if asyncio.iscoroutine(result := handler(*args)):
            start(result).add_done_callback(_handled)
    _handled()


def soon(action: Callable[[], object]) -> None:
    """Runs the action once the current event is dealt with, and only once however often it is asked for."""
    if not _queued:
        asyncio.get_running_loop().call_soon(settle)
    _queued[action] = None


def settle() -> None:
    while _queued:
        action = next(iter(_queued))
        del _queued[action]
        with reporting():
            action()


def go(fragment: str, replace: bool = False) -> None:
    """Follows a link such as `#bench`. With `replace`, Back skips the address that it leaves."""
    post("go", fragment=fragment, replace=replace)


def print_page() -> None:
    """Opens the browser's print dialogue, once everything so far is drawn."""
    settle()
    post("print")


def download(name: str, content: bytes, mime: str = "application/octet-stream") -> None:
    browser.host().offer(name, browser.to_js(content), mime)


async def fetch(path: str) -> bytes:
    """A file from `static/`, such as `brains/arcade.npz`."""
    return bytes((await browser.ask("fetch", path, failure=InputError)).to_bytes())


async def prefetch(*modules: str) -> None:
    await late_imports.prefetch(*modules)


async def station(name: str) -> Any:
    """Another station's keeper. It is loaded if need be, but not shown."""
    return await pkgutil.resolve_name("qworkshop.runtime.router:router").keeper(name)


def spawn(
    make: Callable[..., object],
    *args: Any,
    on_message: Callable[[Any], object],
    on_death: Callable[[InputError], object],
) -> Worker:
    background = pkgutil.resolve_name("qworkshop.runtime.background:Background")
    worker: Worker = background(make, *args, on_message=on_message, on_death=on_death)
    return worker


def _handled(*_: object) -> None:
    for action in after_events:
        action()
