"""A background worker's entry point. It holds one object for `background.Background`, and has no Panel."""

import gc
import pickle
import traceback
from collections.abc import Callable
from typing import Any

import workshop_host as host
from pyodide.ffi import to_js

from qengine.errors import InputError

_hosted: Any = None


def receive(data: Any) -> None:
    global _hosted
    ticket, method, args = pickle.loads(data.to_bytes())
    if _hosted is None:
        _hosted = method(lambda message: _post(None, False, message), *args)
        gc.freeze()
        gc.enable()
        return
    try:
        result = getattr(_hosted, method)(*args) if method else None
        if ticket is not None:
            _post(ticket, False, result)
    except Exception as error:
        _post_error(ticket, error)


def connect(tell: Callable[[str], None]) -> None:
    _hosted.connect(tell)


def hear(text: str) -> None:
    try:
        _hosted.hear(text)
    except Exception as error:
        _post_error(None, error)


def work() -> float | None:
    try:
        return _hosted.work() if hasattr(_hosted, "work") else None
    except Exception as error:
        _post_error(None, error)
        return None


def _post_error(ticket: int | None, error: Exception) -> None:
    if not isinstance(error, InputError):
        error.add_note("".join(traceback.format_tb(error.__traceback__)))  # Pickling drops the traceback.
    _post(ticket, True, error)


def _post(ticket: int | None, failed: bool, content: object) -> None:
    host.post(to_js(pickle.dumps((ticket, failed, content))))
