"""The Arcade's keeper: what a visitor can do, and what a link, a reload or Undo brings back."""

from typing import Any

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.experiments import EXPERIMENTS
from qengine.typed import quoted
from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Arrival
from qworkshop.keeping.store import Thing
from qworkshop.stations.arcade.maze.drawing import Drawing
from qworkshop.stations.arcade.maze.own_exam import OwnExams
from qworkshop.stations.arcade.maze.task import trained_brain_path
from qworkshop.stations.arcade.model.first_format import migrate
from qworkshop.stations.arcade.model.saved_work import MOST_PINS, Pin, run_of
from qworkshop.stations.arcade.model.sessions import Session, SessionKeeper
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.tries import EXPERT, TRIES

UNDO_BYTES = 50_000_000
"""Of brains that Undo may hold. Past that it forgets its oldest steps, but never the last two."""


class ArcadeState(SessionKeeper):
    name, settings_class, tries = "arcade", ArcadePageSettings, TRIES
    quiet = ("speed", "stop_after", "stop_at_win")

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.drawing, self.own_exams = Drawing(self), OwnExams(self)
        self._shipped: dict[str, bytes] = {}
        self._revived = ""
        self.watch(self._save_place)
        self.watch(self._lighten_undo)

    # What the visitor does.

    def start_over(self) -> None:
        if self.report.steps or self.session.checkpoint.file or self.mode != "paused":
            with self.undoable("starting over"):
                self.begin(self.settings)

    def carry_on(self, settings: ArcadePageSettings, label: str, flag: str = "") -> None:
        """Changes several settings as one step of Undo. The chart's marker says `flag`, if there is one."""
        with self.undoable(label):
            self.retune(settings, flag)

    async def experiment(self, name: str) -> None:
        experiment = EXPERIMENTS[name]
        file = await self.fetch_trained(self.settings.senses) if experiment.trained else b""
        with self.undoable(f"the experiment “{experiment.title}”"):
            if file:
                self._load(file, brain="trained")
            self.retune(self.settings.changed(**experiment.changes), experiment.title)
            self.play("training")

    async def load_trained(self, senses: str = "") -> None:
        file = await self.fetch_trained(senses or self.settings.senses)
        with self.undoable("loading the trained brain"):
            self._load(file, brain="trained")

    async def fetch_trained(self, senses: str) -> bytes:
        if (path := trained_brain_path(senses)) not in self._shipped:
            self._shipped[path] = await self.host.fetch(path)
        if senses != (other := Brain.from_bytes(self._shipped[path]).senses):
            self.host.notify(f"No trained brain has {senses} senses, so this one has {other} senses.")
        return self._shipped[path]

    def open_file(self, name: str, file: bytes) -> None:
        with self.undoable(f"opening {quoted(name)}"):
            try:
                self._load(file)
            except InputError as error:
                raise InputError(f"{quoted(name)} was not opened: {error}") from None
            self._saved_as(self.saved.put_brain(self.session.checkpoint, self.settings))
        self.host.notify(f"Opened {quoted(name)}, with the settings that it was trained with.")

    async def open_saved(self, thing: Thing) -> None:
        file = await self.host.store.read(thing.key)
        with self.undoable(f"opening “{thing.name}”"):
            self._load(file)
            self._saved_as(thing.key)

    async def download(self) -> None:
        await self.catch_up()
        saved, settings = self.session.checkpoint, self.settings.recipe
        file = saved.file or settings.new_brain().to_bytes()
        self.host.download(f"arcade-{settings.senses}-{saved.steps}-steps.npz", file)

    def pin(self, *pins: Pin) -> None:
        if fresh := [pin for pin in pins if not self.saved.has_pin(pin)]:
            if len(self.saved.pins) + len(fresh) > MOST_PINS:
                raise InputError(f"the chart has room for {MOST_PINS} pinned runs: unpin one first")
            keys: list[str] = []
            with self.undoable("pinning", also=lambda: [*map(self.host.store.delete, keys)]):
                keys += map(self.saved.put_pin, fresh)

    async def brain_for_bench(self) -> tuple[Brain, Array] | None:
        """The brain as it is now, and its frozen copy's parameters."""
        return await self.worker.call("snapshot") if self.report.steps else None

    # What every keeper does.

    async def open(self, arrival: Arrival[ArcadePageSettings]) -> None:
        """A link asks for a fresh run. Back and forward only turn knobs, if this brain can take them up."""
        settings, seeded = arrival.settings, arrival.asks_for("seed")
        same_brain = settings.brain == self.settings.brain and not self.settings.needs_new_brain(settings)
        if arrival.first:
            await self._start_from(*await self._left_off(arrival))
        elif same_brain and (arrival.revisit or (settings == self.settings and not seeded)):
            self.retune(settings)
        else:
            await self._start_from(settings, self.saved.brain_trained_under(settings) * arrival.revisit)

    async def _left_off(self, arrival: Arrival[ArcadePageSettings]) -> tuple[ArcadePageSettings, str]:
        """The settings and the saved brain to open with: this tab's, or else the latest that fit."""
        await self.saved.refresh()
        await migrate(self.host.store, self.saved)
        settings, memo = arrival.settings, arrival.memo
        if arrival.asks_for("seed"):
            return settings, ""
        if not memo and (place := await self.saved.place()):
            settings = settings if arrival.named else place[0]
            memo = place[1] if run_of(place[0]) == run_of(settings) else None
        if not memo:
            return settings, self.saved.brain_trained_under(settings)
        self.drawing.draft, key = str(memo["draft"]), str(memo["brain"])
        self.own_exams.read(settings, memo.get("exam", []))
        if key and not self.host.store.thing(key):  # A later draft may have taken its place.
            key = self.saved.brain_trained_under(settings) or key
        return settings, key

    async def _start_from(self, settings: ArcadePageSettings, key: str) -> None:
        if not key and settings.brain == "new":
            return self.begin(settings)
        try:
            file = await (self.host.store.read(key) if key else self.fetch_trained(settings.senses))
            self._load(file, under=settings)
            self._saved_as(key)
        except InputError as error:
            self.host.report(error)
            return self.begin(settings)
        return None if len(self.curves.exams) else await self.catch_up()  # It has a new game's exam to sit.

    def set_up(self, name: str) -> None:
        """The trained brain must have been fetched."""
        if name == EXPERT:
            self._load(self._shipped[trained_brain_path("board")], brain="trained")
        else:
            self.begin(ArcadePageSettings.of(speed="turbo", **TRIES[name].settings))
        self.play("driving" if name == EXPERT else "training")

    def snapshot(self) -> tuple[Session, str]:
        return self.session, self.drawing.draft

    def restore(self, settings: ArcadePageSettings, snapshot: tuple[Session, str]) -> None:
        session, draft = snapshot
        self.drawing.restore(draft)
        if session is self.session:
            return self.retune(settings)
        if self._keys.get(self.session.number) not in (None, self._revived):
            self.host.notify(f"The brain with {self.report.steps:,} steps is kept under Saved brains.")
        self._take_up(session, settings)
        if self.key and not self.host.store.thing(self.key):  # A later save had outdone it.
            self._revived = self.saved.put_brain(session.checkpoint, settings, replacing=self._revived)
            self._keys[session.number] = self._revived
        return None

    def caveats(self) -> list[str]:
        start = "the trained brain as it came" if self.settings.brain == "trained" else "a new brain"
        brain = (
            f"Your brain won’t travel: the link opens {start}, with these settings. "
            "To send yours, use Download brain, under Saved brains."
        )
        editing = self.drawing.rows != self.drawing.in_play
        stay = {
            brain: self.key,
            "The maze that you are editing isn’t in play, so it won’t travel.": editing,
            "Pinned runs won’t travel.": self.saved.pins,
        }
        return [sentence for sentence, holds in stay.items() if holds]

    def memo(self) -> dict[str, Any]:
        key = self.key if self.host.store.thing(self.key) else ""
        return {"brain": key, "draft": self.drawing.draft, "exam": self.own_exams.write()}

    def _lighten_undo(self) -> None:
        def held() -> int:
            files = (step.before.snapshot[0].checkpoint.file for step in self._undos)
            return sum({id(file): len(file) for file in files}.values())

        while self.undo_count > 2 and held() > UNDO_BYTES:
            self._undos.popleft()

    def _save_place(self) -> None:
        """A tab that has only followed a link doesn't take the place of one that did some work."""
        if (memo := self.memo())["brain"] or memo["draft"]:
            self.saved.put_place(self.settings, memo)
