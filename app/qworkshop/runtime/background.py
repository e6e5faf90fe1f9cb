"""Heavy work in other workers, so that the page never waits. `hosted.py` is the far end.

Only our own workers talk to each other, which is why pickle is fine here and nowhere else.
"""

import asyncio
import itertools
import pickle
from collections.abc import Callable
from typing import Any

import workshop_host as host
from pyodide.ffi import create_proxy, to_js

from qengine.errors import InputError
from qworkshop.runtime import page


class Background:
    """An object that lives in a worker of its own, made there as `make(post, *args)`.

    Whatever it passes to `post` arrives at `on_message`. If it has a `work()` method, that is called
    after every command and then again after as many seconds as it returns; None means rest.
    """

    def __init__(
        self,
        make: Callable[..., object],
        *args: Any,
        on_message: Callable[[Any], object],
        on_death: Callable[[InputError], object],
    ) -> None:
        self._on_message, self._on_death = on_message, on_death
        self._answers: dict[int, asyncio.Future[Any]] = {}
        self._tickets = itertools.count()
        self._death: InputError | None = None
        self._callbacks = [create_proxy(self._receive), create_proxy(self._died)]
        self._worker = host.spawn(*self._callbacks)
        self._post(None, make, args)

    def send(self, method: str, *args: Any) -> None:
        """Calls a method without waiting. Calls run in the order they were made."""
        self._post(None, method, args)

    async def call(self, method: str, *args: Any) -> Any:
        """Calls a method, and returns its result or raises its exception."""
        ticket = next(self._tickets)
        self._post(ticket, method, args)
        self._answers[ticket] = asyncio.get_running_loop().create_future()
        return await self._answers[ticket]

    def connect(self, name: str) -> None:
        """Opens a line straight to the script that calls `onLine(name, …)` from `page/lines.js`.

        It is for traffic at every frame. The object's `connect` gets a function that sends text to the
        script, and its `hear` gets the text that the script sends.
        """
        host.connect(self._worker, name)

    def stop(self) -> None:
        self._worker.stop()
        for answer in self._answers.values():
            answer.cancel()
        while self._callbacks:
            self._callbacks.pop().destroy()

    def _post(self, ticket: int | None, method: object, args: tuple[Any, ...]) -> None:
        if self._death:
            raise self._death
        self._worker.post(to_js(pickle.dumps((ticket, method, args))))

    def _receive(self, data: Any) -> None:
        with page.reporting():
            ticket, failed, content = pickle.loads(data.to_bytes())
            if ticket is None:
                (page.report if failed else self._on_message)(content)
            elif not (answer := self._answers.pop(ticket)).done():
                (answer.set_exception if failed else answer.set_result)(content)
        page.settle()

    def _died(self, reason: str) -> None:
        self._death = InputError(f"The background work stopped. {reason}")
        for answer in self._answers.values():
            if not answer.done():
                answer.set_exception(self._death)
        page.call(self._on_death, self._death)
