"""What the Arcade keeps in the store: brains, pinned runs, and the place where the latest work left off."""

import json
from itertools import count
from typing import Any, NamedTuple

from qengine.errors import InputError
from qworkshop.keeping.host import Host
from qworkshop.keeping.store import Thing
from qworkshop.stations.arcade.model.reports import Checkpoint, Merit
from qworkshop.stations.arcade.panes.board import points
from qworkshop.stations.arcade.settings import MAZE, ArcadePageSettings, describe_unusual
from qworkshop.stations.arcade.shown import shown_task

BRAIN, PIN, PLACE = "arcade-brain", "arcade-pin", "arcade-place"
MOST_PINS = 5


class Pin(NamedTuple):
    name: str
    steps: list[float]
    scores: list[float]
    task: str = MAZE
    run: dict[str, str] = {}  # noqa: RUF012
    """Its settings, for the chart's CSV."""


class SavedWork:
    def __init__(self, host: Host) -> None:
        self._host, self._store = host, host.store
        self._pins: dict[str, Pin] = {}
        self._place = b""
        self._aside: dict[str, tuple[int, Merit]] = {}
        self._best: dict[tuple[int, object], str] = {}

    async def refresh(self) -> None:
        """Hears of other tabs' work. Of the content, only the pins are read."""
        await self._store.refresh()
        for thing in self._store.things(PIN):
            if thing.key not in self._pins and (pin := await self._read(thing)):
                self._pins[thing.key] = Pin(*pin)

    def put_brain(self, saved: Checkpoint, settings: ArcadePageSettings, **options: Any) -> str:
        name = f"{shown_task(settings).title} brain with {saved.steps:,} steps"
        score = saved.curves.result("score")
        exam = "No exam yet" if score is None else f"Exam score {points(score)}"
        about = {"detail": f"{exam} · {describe_unusual(settings.recipe)}", "run": run_of(settings)}
        return self._store.put(BRAIN, name, saved.file, about, **options)

    def set_aside(self, run: int, key: str, merit: Merit) -> None:
        """Notes how good a saved brain was when a change was made to it."""
        self._aside.setdefault(key, (run, merit))

    def outdone(self, run: int, latest: str) -> str:
        """The saved brain that a run's next save replaces, if any.

        Of the brains that a run has set aside, the best in each exam stays, so no change can cost a winner.
        """
        if latest not in self._aside:
            return latest
        owner, merit = self._aside[latest]
        if owner != run:  # A rerun is passing through the very same brain.
            return ""
        rival = self._best.setdefault((run, merit.rules), latest)
        if merit > self._aside[rival][1]:
            self._best[run, merit.rules] = latest
            return rival
        return "" if latest == rival else latest

    def brain_trained_under(self, settings: ArcadePageSettings) -> str:
        run = run_of(settings)
        return next((thing.key for thing in self._store.things(BRAIN) if thing.about.get("run") == run), "")

    @property
    def pins(self) -> dict[str, Pin]:
        """By key, oldest first."""
        keys = (thing.key for thing in self._store.things(PIN)[::-1])
        return {key: self._pins[key] for key in keys if key in self._pins}

    def pins_of(self, task: str) -> list[Pin]:
        return [pin for pin in self.pins.values() if pin.task == task]

    def has_pin(self, pin: Pin) -> bool:
        return any(other.name.startswith(pin.name) and other[1:] == pin[1:] for other in self.pins.values())

    def put_pin(self, pin: Pin) -> str:
        """Another run of the same name gets a number."""
        taken = {other.name for other in self.pins_of(pin.task)}
        names = (f"{pin.name} ({nth})" if nth > 1 else pin.name for nth in count(1))
        pin = pin._replace(name=next(name for name in names if name not in taken))
        key = self._store.put(PIN, pin.name, json.dumps(pin).encode())
        self._pins[key] = pin
        return key

    def put_place(self, settings: ArcadePageSettings, memo: dict[str, Any]) -> None:
        """What a new tab takes up. There is only ever one."""
        if self._place != (place := json.dumps([settings.write(), memo]).encode()):
            self._place, key = place, self._store.put(PLACE, "The note of where you left off", place)
            for earlier in {thing.key for thing in self._store.things(PLACE)} - {key}:
                self._store.delete(earlier)

    async def place(self) -> tuple[ArcadePageSettings, dict[str, Any]] | None:
        if not (places := self._store.things(PLACE)) or not (place := await self._read(places[0])):
            return None
        texts, memo = place
        deleted = {} if self._store.thing(memo["brain"]) else {"brain": ""}
        return ArcadePageSettings.read(texts)[0], memo | deleted

    async def _read(self, thing: Thing) -> Any:
        try:
            return json.loads(await self._store.read(thing.key))
        except InputError as error:
            self._host.report(error)
            return None


def run_of(settings: ArcadePageSettings) -> dict[str, str]:
    """The settings that decide how a run goes."""
    return settings.recipe.write() | {"brain": settings.brain}
