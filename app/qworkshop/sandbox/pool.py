"""Hands out sandboxed interpreters, and keeps a spare ready so that nobody waits for one to start."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from qworkshop.sandbox.interpreter import Interpreter


class Sandbox:
    """`modules` are imported by every interpreter as it starts."""

    def __init__(self, *modules: str) -> None:
        self._modules = modules
        self._used: Interpreter | None = None
        self._spare: Interpreter | None = None

    def warm(self) -> None:
        self._spare = self._spare or Interpreter(self._modules)

    def forget(self) -> None:
        """The next code is someone else's, and must find no trace of the last."""
        if self._used:
            self._used.close()
        self._used = None

    def close(self) -> None:
        self.forget()
        if self._spare:
            self._spare.close()
        self._spare = None

    @asynccontextmanager
    async def interpreter(
        self, modules: Iterable[str] = (), fresh: bool = False
    ) -> AsyncIterator[Interpreter]:
        """Lends one that is ready. A `fresh` one has run nothing before, and runs nothing afterwards.

        Cancelling the borrower ends whatever is running.
        """
        lent = (None if fresh else self._take_used()) or self._take_spare()
        keep = False
        try:
            await lent.prepare(modules)
            yield lent
            keep = lent.usable and not fresh and self._used is None
        finally:
            if keep:
                self._used = lent
            else:
                lent.close()
            self.warm()

    def _take_used(self) -> Interpreter | None:
        if self._used and not self._used.usable:
            self.forget()
        used, self._used = self._used, None
        return used

    def _take_spare(self) -> Interpreter:
        spare, self._spare = self._spare, None
        if spare and spare.usable:
            return spare
        if spare:  # It failed to start, perhaps for want of a connection that is back now.
            spare.close()
        return Interpreter(self._modules)
