"""Builds each station when it is first needed, and keeps the address and the settings in step."""

import asyncio
import pkgutil
from collections.abc import Collection
from functools import partial
from typing import Any

from qengine.settings import Settings
from qworkshop.components.layout import Layout
from qworkshop.links import read_link, write_lasting_link, write_link
from qworkshop.runtime import page
from qworkshop.runtime.bridge import Bridge
from qworkshop.stations.catalogue import STATIONS
from qworkshop.stations.station import Station

MOST_PROBLEMS_NAMED = 6


class Router:
    def __init__(self) -> None:
        self.stations: dict[str, Station[Any]] = {}
        self.bridges: dict[str, Bridge] = {}
        self.current = ""
        self._embed = False
        self._asked = self._visit = 0
        self._loading = {name: asyncio.Lock() for name in STATIONS}

    async def station(self, name: str) -> Any:
        """A station that another wants to hand something to. It is loaded if need be, but not shown."""
        async with self._loading[name]:
            if name not in self.stations:
                await self._load(name, _station_class(name).settings_class())
        return self.stations[name]

    async def open(self, fragment: str, revisit: bool, visit: int) -> None:
        """Shows what the address asks for. `revisit` is true for back, forward and reload.

        The page numbers its visits, so that both sides can tell when one has been overtaken.
        """
        self._asked = visit
        link = read_link(fragment, STATIONS)
        name = link.station
        settings, problems = _station_class(name).settings_class.read(link.texts)
        _name_problems(link.problems + problems)
        async with self._loading[name]:
            station = self.stations.get(name)
            if station is None:
                station = await self._load(name, settings, link.texts, revisit)
            elif link.texts or revisit:
                station.named_by_link = () if revisit else link.texts
                with page.reporting():
                    if asyncio.iscoroutine(
                        following := (station.revisit if revisit else station.follow)(settings)
                    ):
                        await following
        if visit != self._asked:
            return
        if name not in self.bridges:
            root = Layout(station.layout())
            station.redraw()
            self.bridges[name] = Bridge(name, root)
        self.current, self._embed, self._visit = name, link.embed, visit
        for other in self.stations.values():
            other.set_showing(other is station)
        self._show_address(name)
        page.settle()
        page.post("opened", station=name, visit=visit)

    def copy_link(self) -> None:
        if self.current:
            texts = self.stations[self.current].settings.write()
            page.post("link", fragment=write_lasting_link(self.current, texts))

    async def _load(
        self, name: str, settings: Settings, named: Collection[str] = (), revisit: bool = False
    ) -> Station[Any]:
        station = _station_class(name)(settings)
        station.named_by_link = () if revisit else named
        await station.load(bool(named))
        station.tuner.watch(station.retune)
        show_address = partial(self._show_address, name)
        station.tuner.watch(lambda old, new: page.soon(show_address))
        self.stations[name] = station
        return station

    def _show_address(self, name: str) -> None:
        texts = self.stations[name].settings.write_briefly()
        page.post("address", station=name, fragment=write_link(name, texts, self._embed), visit=self._visit)


def _station_class(name: str) -> type[Station[Any]]:
    station_class: type[Station[Any]] = pkgutil.resolve_name(STATIONS[name].view)
    return station_class


def _name_problems(problems: list[str]) -> None:
    if problems:
        named = "; ".join(problems[:MOST_PROBLEMS_NAMED])
        unnamed = len(problems) - MOST_PROBLEMS_NAMED
        more = f"; and {unnamed} more" if unnamed > 0 else ""
        page.notify(
            f"Part of this link could not be used: {named}{more}. The rest was applied.", problem=True
        )


router = Router()
