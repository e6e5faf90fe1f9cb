"""Builds each station when it is first needed, and keeps the address and this tab's autosave in step."""

import asyncio
import pkgutil
from functools import partial
from typing import Any

from qworkshop.links import Link, read_link, write_link
from qworkshop.runtime import page
from qworkshop.runtime.bridge import Bridge
from qworkshop.stations.catalogue import STATIONS
from qworkshop.stations.station import Station

# In seconds.
REPLAY_CHECK = 0.05
BETWEEN_SAVES = 0.1


class Router:
    def __init__(self) -> None:
        self.stations: dict[str, Station[Any]] = {}
        self.bridges: dict[str, Bridge] = {}
        self.autosaves: dict[str, str] = {}
        """Each station's, as this tab last had them."""
        self.current = ""
        self._embed = False
        self._asked = self._visit = 0
        self._loading = {name: asyncio.Lock() for name in STATIONS}
        self._unsaved: set[str] = set()
        self._saving: asyncio.Task[None] | None = None
        page.after_events.append(self._touch_current)

    async def keeper(self, name: str) -> Any:
        return (await self._arrive(Link(name))).state

    async def open(self, fragment: str, revisit: bool, visit: int) -> None:
        """Shows what the address asks for. `revisit` is true for back, forward and reload.

        The page numbers its visits, so that both sides can tell when one has been overtaken.
        """
        self._asked = visit
        link = read_link(fragment, STATIONS)
        name, station = link.station, await self._arrive(link, revisit)
        if visit != self._asked:
            return
        if name not in self.bridges:
            self.bridges[name] = Bridge(name, station.root())
        self.current, self._embed, self._visit = name, link.embed, visit
        for other in self.stations.values():
            other.set_showing(other is station)
        self._save(name, always=True)
        page.start(self._report_opened(name, visit))

    async def copy_link(self) -> None:
        fragment, caveats = await self.stations[self.current].state.copy_link() if self.current else ("", [])
        page.post("link", fragment=fragment, caveats=" ".join(caveats))

    def undo(self) -> None:
        if self.current:
            self.stations[self.current].state.undo()

    def leaving(self) -> None:
        for name, station in self.stations.items():
            page.call(station.state.leaving)
            self._save(name)

    async def _arrive(self, link: Link, revisit: bool = False) -> Station[Any]:
        name = link.station
        async with self._loading[name]:
            if station := self.stations.get(name):
                with page.reporting():
                    await station.state.arrive(link, revisit)
                return station
            await page.prefetch(STATIONS[name].view.partition(":")[0])
            view: type[Station[Any]] = pkgutil.resolve_name(STATIONS[name].view)
            keeper = view.keeper_class(page)
            await keeper.arrive(link, revisit, self.autosaves.get(name, ""))
            keeper.watch(partial(self._save_soon, name))
            self.stations[name] = view(keeper)
            return self.stations[name]

    async def _report_opened(self, name: str, visit: int) -> None:
        """That makes the page ready, so it waits for a link's replay. The station can be used meanwhile."""
        if (keeper := self.stations[name].state).replaying:
            page.post("progress", share=1, text="")  # It puts the page's own bar away.
            while keeper.replaying and visit == self._asked:
                await asyncio.sleep(REPLAY_CHECK)
            page.post("progress", share=1, text="Opening…")
        page.settle()
        page.post("opened", station=name, visit=visit)

    def _touch_current(self) -> None:
        if self.current:
            self.stations[self.current].state.touch()

    def _save_soon(self, name: str) -> None:
        self._unsaved.add(name)
        if self._saving is None or self._saving.done():
            self._saving = page.start(self._keep_saving())

    async def _keep_saving(self) -> None:
        while self._unsaved:
            page.settle()  # The redraw comes first.
            while self._unsaved:
                self._save(self._unsaved.pop())
            await asyncio.sleep(BETWEEN_SAVES)

    def _save(self, name: str, always: bool = False) -> None:
        texts, autosave = self.stations[name].state.autosave()
        if always or autosave != self.autosaves.get(name):
            self.autosaves[name] = autosave
            fragment = write_link(name, texts, self._embed)
            page.post("address", station=name, fragment=fragment, autosave=autosave, visit=self._visit)


router = Router()
