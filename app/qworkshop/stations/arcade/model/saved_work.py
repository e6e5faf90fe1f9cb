"""What the Arcade keeps in the store: brains, pinned runs, and the place where the latest work left off."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from qengine.errors import InputError
from qworkshop.components.markup.words import number
from qworkshop.keeping.host import Host
from qworkshop.keeping.store import Thing
from qworkshop.stations.arcade.model.reports import Checkpoint
from qworkshop.stations.arcade.settings import ArcadePageSettings, describe_unusual
from qworkshop.tables import to_csv

BRAIN, PIN, PLACE = "arcade-brain", "arcade-pin", "arcade-place"
MOST_PINS = 5


class Pin(NamedTuple):
    name: str
    steps: list[float]
    scores: list[float]


class SavedWork:
    def __init__(self, host: Host) -> None:
        self._host, self._store = host, host.store
        self._pins: dict[str, Pin] = {}
        self._place = b""

    async def refresh(self) -> None:
        """Hears of other tabs' work. Of the content, only the pins are read."""
        await self._store.refresh()
        for thing in self._store.things(PIN):
            if thing.key not in self._pins:
                try:
                    self._pins[thing.key] = Pin(*json.loads(await self._store.read(thing.key)))
                except InputError as error:
                    self._host.report(error)

    def put_brain(
        self,
        checkpoint: Checkpoint,
        settings: ArcadePageSettings,
        replacing: str = "",
        when: float | None = None,
    ) -> str:
        name = f"{settings.senses.capitalize()} brain with {checkpoint.steps:,} steps"
        score = checkpoint.curves.result("score")
        exam = "No exam yet" if score is None else f"Exam score {number(score, 0)}"
        about = {"detail": f"{exam} · {describe_unusual(settings.recipe)}", "run": run_of(settings)}
        return self._store.put(BRAIN, name, checkpoint.file, about, replacing=replacing, when=when)

    def brain_trained_under(self, settings: ArcadePageSettings) -> str:
        run = run_of(settings)
        return next((thing.key for thing in self._store.things(BRAIN) if thing.about.get("run") == run), "")

    @property
    def pins(self) -> dict[str, Pin]:
        """Those on the chart, by key and oldest first. Runs that were given one name get a number each."""
        pins: dict[str, Pin] = {}
        names: list[str] = []
        for thing in self._store.things(PIN)[:MOST_PINS][::-1]:
            if pin := self._pins.get(thing.key):
                names.append(pin.name)
                nth = names.count(pin.name)
                pins[thing.key] = pin._replace(name=f"{pin.name} ({nth})") if nth > 1 else pin
        return pins

    def is_pinned(self, pin: Pin) -> bool:
        return any(self._pins.get(thing.key) == pin for thing in self._store.things(PIN))

    def put_pin(self, pin: Pin, when: float | None = None) -> str:
        key = self._store.put(PIN, pin.name, json.dumps(pin).encode(), {"detail": "A pinned run"}, when=when)
        self._pins[key] = pin
        return key

    def put_place(
        self, settings: ArcadePageSettings, memo: Mapping[str, Any], when: float | None = None
    ) -> None:
        """What a new tab takes up. There is only ever one."""
        if self._place != (place := json.dumps([settings.write(), memo]).encode()):
            self._place, earlier = place, self._store.things(PLACE)
            if not (when and earlier and earlier[0].time > when):
                key = self._store.put(PLACE, "", place, when=when)
                for thing in earlier:
                    if thing.key != key:
                        self._store.delete(thing.key)

    async def place(self) -> tuple[ArcadePageSettings, dict[str, Any]] | None:
        for thing in self._store.things(PLACE):
            try:
                texts, memo = json.loads(await self._store.read(thing.key))
                deleted = {} if self._store.thing(memo["brain"]) else {"brain": ""}
                return ArcadePageSettings.read(texts)[0], memo | deleted
            except InputError:
                self._host.notify(
                    "The note of where you left off is damaged. See Saved brains.", problem=True
                )
                self._store.delete(thing.key)
        return None


def as_file(thing: Thing, content: bytes) -> tuple[str, bytes]:
    if thing.kind == PIN:
        name, steps, scores = json.loads(content)
        return "pinned-run.csv", to_csv([("step", name), *zip(steps, scores, strict=True)])
    return (
        f"arcade-{thing.name.lower().replace(' brain with', '').replace(',', '').replace(' ', '-')}.npz",
        content,
    )


def run_of(settings: ArcadePageSettings) -> dict[str, str]:
    """The settings that decide how a run goes."""
    return settings.recipe.write() | {"brain": settings.brain}
