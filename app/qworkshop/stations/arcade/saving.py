"""Keeping the Arcade's work in the browser's storage."""

import asyncio

from qworkshop.runtime import page
from qworkshop.runtime.autosave import Autosave
from qworkshop.stations.arcade.settings import PageSettings
from qworkshop.stations.arcade.work import Session, Work, resume

GATHER = 0.1
"""Seconds to wait for more changes before writing."""


class Saving:
    work: Work

    def __init__(self) -> None:
        self.elsewhere: list[Session] = []
        """The brains that other tabs have saved, newest first."""
        self._store = Autosave("arcade")
        self._waiting = self._has_record = False

    async def open(self, settings: PageSettings, linked: bool) -> Work:
        own, others = await self._read()
        self.work, others = resume(settings, linked, own, others)
        self._has_record = own is not None
        self._offer(others)
        return self.work

    async def look_elsewhere(self) -> None:
        self._offer((await self._read())[1])

    def soon(self) -> None:
        if not self._waiting:
            self._waiting = True
            asyncio.get_running_loop().call_later(GATHER, page.call, self.now)

    async def now(self) -> None:
        self._waiting = False
        # Only a few tabs' records are kept, so an idle visit mustn't take up a place.
        self._has_record |= self.work.worth_saving
        if self._has_record:
            await self._store.save(self.work.to_bytes())

    async def _read(self) -> tuple[Work | None, list[Work]]:
        own, others = None, []
        for saved in await self._store.saved():
            with page.reporting():
                work = Work.from_bytes(saved.content)
                if saved.from_this_tab:
                    own = work
                else:
                    others.append(work)
        return own, others

    def _offer(self, others: list[Work]) -> None:
        sessions = [session for work in others for session in (work.current, *work.shelf[:1])]
        self.elsewhere = [session for session in sessions if session.worth_keeping]
