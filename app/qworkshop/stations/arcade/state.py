"""The Arcade's keeper: what a visitor can do, and what a link, a reload or Undo brings back."""

from collections.abc import Collection, Mapping
from typing import Any

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.experiments import EXPERIMENTS
from qengine.typed import quoted
from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Arrival, Try
from qworkshop.keeping.store import Thing
from qworkshop.stations.arcade.maze.drawing import Drawing
from qworkshop.stations.arcade.maze.own_exam import OwnExams
from qworkshop.stations.arcade.model.first_format import migrate
from qworkshop.stations.arcade.model.saved_work import MOST_PINS, Pin, run_of
from qworkshop.stations.arcade.model.sessions import Session, SessionKeeper
from qworkshop.stations.arcade.own.template import TEMPLATE
from qworkshop.stations.arcade.settings import MAZE, OWN, ArcadePageSettings, Recipe
from qworkshop.stations.arcade.shown import shown_task
from qworkshop.stations.arcade.tries import TRIES

UNDO_BYTES = 50_000_000
"""Of brains that Undo may hold. Past that it forgets its oldest steps, but never the last two."""
MOST_NAMED = 3
"""Of the settings that a choice brings with it."""
CODE_STAYS = "Your code won’t travel, as a link never holds any. To send it, use Download my task."


class ArcadeState(SessionKeeper):
    name, settings_class, tries = "arcade", ArcadePageSettings, TRIES
    quiet = ("speed", "stop_after", "stop_at_win", "experiment")

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.drawing, self.own_exams = Drawing(self), OwnExams(self)
        self._shipped: dict[str, bytes] = {}
        self._revived = ""
        self.watch(self._save_place)
        self.watch(self._lighten_undo)

    # What the visitor does.

    def change(self, **values: Any) -> None:
        """No setting that suited one task is likely to suit another, so each starts on its own recipe."""
        if (task := values.get("task", self.settings.task)) == self.settings.task:
            return super().change(**values)
        kept = {name: getattr(self.settings, name) for name in ("seed", "speed", "experiment")}
        with self.undoable("the change of task"):
            return self.retune(ArcadePageSettings.of(**kept | values | {"task": task}))

    def announce(self, cause: str, brought: Collection[str], kept: Collection[str] = ()) -> None:
        if len(brought) <= MOST_NAMED:
            return super().announce(cause, brought, kept)
        yours = f", but your {' and '.join(map(self.label_of, sorted(kept)))} stayed" if kept else ""
        return self.host.notify(f"“{cause}” brought the settings that suit it{yours}.")

    def start_over(self) -> None:
        if self.report.steps or self.session.checkpoint.file or self.mode != "paused":
            with self.undoable("starting over"):
                self.begin(self.settings)

    def run_own(self) -> None:
        with self.undoable("running your task"):
            self.begin(self.settings)
            self.play("training")

    async def open_code(self, code: str, label: str) -> None:
        """It may be someone else's, so it gets an interpreter of its own."""
        if self.own.running is not None:
            await self.halt()
        self.own.start_from(code, label)
        self.own.forget_last_run()
        self.stopped = self.why = ""

    def carry_on(self, settings: ArcadePageSettings, label: str, flag: str = "") -> None:
        """Changes several settings as one step of Undo. The chart's marker says `flag`, if there is one."""
        with self.undoable(label):
            self.retune(settings, flag)

    async def experiment(self, name: str) -> None:
        experiment = EXPERIMENTS[name]
        await self.apply(experiment.changes, experiment.title, experiment.trained)

    async def apply(self, changes: Mapping[str, Any], title: str, trained: bool = False) -> None:
        """Changes the brain in play, or else the trained one, and trains on."""
        file = await self.fetch_trained(self.settings.recipe) if trained else b""
        with self.undoable(f"the experiment “{title}”"):
            if file:
                self._load(file, brain="trained")
            self.retune(self.settings.changed(**changes), title)
            self.play("training")

    async def train_afresh(self, recipe: Recipe, label: str, trained: bool = False, **page: Any) -> None:
        """Trains a new brain, or the trained one, on any task. `page` may set the speed, for one."""
        file = await self.fetch_trained(recipe) if trained else b""
        settings = self.settings.with_recipe(recipe, "trained" if trained else "new").changed(**page)
        with self.undoable(label):
            self._load(file, under=settings) if file else self.begin(settings)
            self.play("training")

    async def load_trained(self, recipe: Recipe | None = None) -> None:
        file = await self.fetch_trained(recipe or self.settings.recipe)
        with self.undoable("loading the trained brain"):
            self._load(file, brain="trained")

    async def fetch_trained(self, recipe: Recipe) -> bytes:
        if (path := shown_task(recipe).trained_brain) not in self._shipped:
            self._shipped[path] = await self.host.fetch(path)
        if (senses := recipe.senses_name) != (other := Brain.from_bytes(self._shipped[path]).senses):
            self.host.notify(f"No trained brain has {senses} senses, so this one has {other} senses.")
        return self._shipped[path]

    @property
    def tries_here(self) -> dict[str, Try]:
        task = self.settings.task
        return {name: each for name, each in TRIES.items() if each.settings.get("task", MAZE) == task}

    async def fetch_and_try(self, name: str) -> None:
        if (settings := ArcadePageSettings.of(**TRIES[name].settings)).brain == "trained":
            await self.fetch_trained(settings.recipe)
        self.try_out(name)

    def open_file(self, name: str, file: bytes) -> None:
        with self.undoable(f"opening {quoted(name)}"):
            try:
                self._load(file)
            except InputError as error:
                raise InputError(f"{quoted(name)} was not opened: {error}") from None
            self._saved_as(self.saved.put_brain(self.session.checkpoint, self.settings))
        task = quoted(Brain.from_bytes(file).senses)
        lacking = f" The page lacks its task, {task}: give its class in the editor, and press Test drive."
        opened = f"Opened {quoted(name)}, with the settings that it was trained with."
        self.host.notify(opened + lacking * (self.settings.task == OWN))

    async def open_saved(self, thing: Thing) -> None:
        file = await self.host.store.read(thing.key)
        with self.undoable(f"opening “{thing.name}”"):
            self._load(file)
            self._saved_as(thing.key)

    async def download(self) -> None:
        await self.catch_up()
        saved = self.session.checkpoint
        file = saved.file or (await self.worker.call("snapshot"))[0].to_bytes()
        self.host.download(
            f"arcade-{self.task.title.lower().replace(' ', '-')}-{saved.steps}-steps.npz", file
        )

    def pin(self, *pins: Pin) -> None:
        if fresh := [pin for pin in pins if not self.saved.has_pin(pin)]:
            if len(self.saved.pins_of(fresh[0].task)) + len(fresh) > MOST_PINS:
                raise InputError(f"the chart has room for {MOST_PINS} pinned runs: unpin one first")
            keys: list[str] = []
            with self.undoable("pinning", also=lambda: [*map(self.host.store.delete, keys)]):
                keys += map(self.saved.put_pin, fresh)

    async def brain_for_bench(self) -> tuple[Brain, Array] | None:
        """The brain as it is now, and its frozen copy's parameters. The Bench knows only the maze."""
        return (
            await self.worker.call("snapshot") if self.report.steps and self.settings.task == MAZE else None
        )

    # What every keeper does.

    async def open(self, arrival: Arrival[ArcadePageSettings]) -> None:
        """A link asks for a fresh run. Back and forward only turn knobs, if this brain can take them up."""
        settings, seeded = arrival.settings, arrival.asks_for("seed")
        same_brain = settings.brain == self.settings.brain and not self.settings.needs_new_brain(settings)
        if arrival.first:
            await self._start_from(*await self._left_off(arrival))
        elif set(arrival.named) == {"experiment"} and not arrival.revisit:
            self.retune(self.settings.changed(experiment=settings.experiment))
        elif same_brain and (arrival.revisit or (settings == self.settings and not seeded)):
            self.retune(settings)
        else:
            await self._start_from(settings, self.saved.brain_trained_under(settings) * arrival.revisit)

    async def _left_off(self, arrival: Arrival[ArcadePageSettings]) -> tuple[ArcadePageSettings, str]:
        """The settings and the saved brain to open with: this tab's, or else the latest that fit."""
        await self.saved.refresh()
        await migrate(self.host.store, self.saved)
        settings, memo = arrival.settings, arrival.memo
        await self.own.recall(str((memo or {}).get("code")))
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
            file = await (self.host.store.read(key) if key else self.fetch_trained(settings.recipe))
            self._load(file, under=settings)
            self._saved_as(key)
        except InputError as error:
            self.host.report(error)
            return self.begin(settings)
        return None if len(self.curves.exams) else await self.catch_up()  # It has a new game's exam to sit.

    def set_up(self, name: str) -> None:
        """The trained brain must have been fetched."""
        settings = ArcadePageSettings.of(**{"speed": "turbo", **TRIES[name].settings})
        if trained := settings.brain == "trained":
            self._load(self._shipped[shown_task(settings).trained_brain], brain="trained")
        else:
            self.begin(settings)
        self.play("driving" if trained else "training")

    def snapshot(self) -> tuple[Session, str, str]:
        return self.session, self.drawing.draft, self.own.code

    def restore(self, settings: ArcadePageSettings, snapshot: tuple[Session, str, str]) -> None:
        session, draft, code = snapshot
        self.own.restore(code)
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
        editing = self.settings.task == MAZE and self.drawing.rows != self.drawing.in_play
        stay = {
            brain: self.key,
            "The maze that you are editing isn’t in play, so it won’t travel.": editing,
            CODE_STAYS: self.settings.task == OWN and self.own.code != TEMPLATE,
            "Pinned runs won’t travel.": self.saved.pins_of(self.settings.task),
        }
        return [sentence for sentence, holds in stay.items() if holds]

    def memo(self) -> dict[str, Any]:
        key = self.key if self.host.store.thing(self.key) else ""
        return {
            "brain": key,
            "draft": self.drawing.draft,
            "exam": self.own_exams.write(),
            "code": self.own.key,
        }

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
