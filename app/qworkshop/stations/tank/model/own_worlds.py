"""The worlds that a visitor has painted, pasted or opened, as saved work."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from qengine.errors import InputError
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import GridRules
from qworkshop.keeping.store import OldRecord, Store, Thing
from qworkshop.stations.tank.settings import TankPageSettings

WORLD = "world"
OF_THE_WORLD = ("world", "gamma", *GridRules.kinds())
"""The settings that belong to the world rather than to the learner."""


def world_of(settings: TankPageSettings) -> dict[str, str]:
    kinds = settings.kinds()
    return {name: kinds[name].write(getattr(settings, name)) for name in OF_THE_WORLD}


def in_saved_world(about: Mapping[str, Any], settings: TankPageSettings) -> TankPageSettings:
    """A world is so small that the label, by which it is listed, holds all of it."""
    try:
        return settings.changed(**{name: about["settings"][name] for name in OF_THE_WORLD})
    except (InputError, KeyError, TypeError):
        raise InputError("that saved world is damaged, so it was not opened") from None


class OwnWorlds:
    def __init__(self, store: Store) -> None:
        self._store, self._draft = store, ""

    async def load(self) -> None:
        await self._store.refresh()
        await self._store.migrate("tank", self._take_in)

    @property
    def unfinished(self) -> Thing | None:
        """The latest world, unless the visitor went on to a ready-made one."""
        things = self._store.things(WORLD)
        return things[0] if things and things[0].about.get("unfinished") else None

    def follow(self, settings: TankPageSettings) -> None:
        """Saves the world as it now is. One unbroken series of edits keeps only its last world."""
        if settings.world not in PRESETS:
            self._draft = self._put(settings, unfinished=True, replacing=self._draft)
            return
        self.settle()
        if left := self.unfinished:
            with suppress(InputError):  # A damaged one can't be returned to anyway.
                self._put(in_saved_world(left.about, settings), unfinished=False, when=left.time)

    def settle(self) -> None:
        """Ends the series of edits, so that its world stays."""
        self._store.keep(self._draft)
        self._draft = ""

    def _put(
        self, settings: TankPageSettings, unfinished: bool, replacing: str = "", when: float | None = None
    ) -> str:
        about = {"settings": world_of(settings), "unfinished": unfinished}
        name, content = settings.world_name.capitalize(), json.dumps(about["settings"]).encode()
        return self._store.put(WORLD, name, content, about, replacing=replacing, when=when)

    def _take_in(self, record: OldRecord) -> None:
        """In format 1, each tab saved every world that it knew of."""
        saved = json.loads(record.content)
        if saved["format"] != 1:
            raise InputError("unknown format")
        for time, texts in saved["worlds"]:
            self._store.keep(
                self._put(TankPageSettings.of(**texts), texts["world"] == saved["latest"], when=float(time))
            )
