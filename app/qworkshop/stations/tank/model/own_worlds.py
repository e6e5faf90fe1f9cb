"""The worlds that a visitor has painted, pasted or opened, as saved work."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from qengine.errors import InputError
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import GridRules
from qworkshop.keeping.host import Host
from qworkshop.keeping.store import OldRecord
from qworkshop.stations.tank.settings import TankPageSettings

WORLD = "world"
OF_THE_WORLD = ("world", "gamma", *GridRules.kinds())
"""The settings that belong to the world rather than to the learner."""


def in_saved_world(about: Mapping[str, Any], settings: TankPageSettings) -> TankPageSettings:
    """A world is so small that the label, by which it is listed, holds all of it."""
    try:
        return settings.changed(**{name: about["settings"][name] for name in OF_THE_WORLD})
    except (InputError, KeyError, TypeError):
        raise InputError("that saved world is damaged, so it was not opened") from None


class OwnWorlds:
    def __init__(self, host: Host) -> None:
        self._host, self._store, self._draft = host, host.store, ""

    async def load(self) -> None:
        await self._store.refresh()
        await self._store.migrate("tank", self._take_in)

    def resumed(self, settings: TankPageSettings) -> TankPageSettings:
        """In the latest world, unless the visitor went on to a ready-made one."""
        if (things := self._store.things(WORLD)) and things[0].about.get("unfinished"):
            try:
                return in_saved_world(things[0].about, settings)
            except InputError as error:
                self._host.report(error)
        return settings

    def follow(self, old: TankPageSettings, new: TankPageSettings) -> None:
        """Saves the world as it now is. One unbroken series of edits keeps only its last world."""
        if all(getattr(old, name) == getattr(new, name) for name in OF_THE_WORLD):
            return
        if new.world not in PRESETS:
            self._draft = self._put(new, unfinished=True, replacing=self._draft)
            return
        self.settle()
        if (things := self._store.things(WORLD)) and (latest := things[0]).about.get("unfinished"):
            with suppress(InputError):  # A damaged one can't be returned to anyway.
                self._put(in_saved_world(latest.about, new), unfinished=False, when=latest.time)

    def settle(self) -> None:
        """Ends the series of edits, so that its world stays."""
        self._store.keep(self._draft)
        self._draft = ""

    def _put(self, settings: TankPageSettings, unfinished: bool, **options: Any) -> str:
        texts = {name: text for name, text in settings.write().items() if name in OF_THE_WORLD}
        name, about = settings.world_name.capitalize(), {"settings": texts, "unfinished": unfinished}
        return self._store.put(WORLD, name, json.dumps(texts, sort_keys=True).encode(), about, **options)

    def _take_in(self, record: OldRecord) -> None:
        """In format 1, each tab saved every world that it knew of."""
        saved = json.loads(record.content)
        if saved["format"] != 1:
            raise InputError("unknown format")
        for time, texts in saved["worlds"]:
            unfinished = texts["world"] == saved["latest"]
            self._store.keep(self._put(TankPageSettings.of(**texts), unfinished, when=float(time)))
