"""The page's side of the game: the runner's latest report, and what each control tells the runner."""

import asyncio
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from qengine.errors import InputError
from qengine.training.four_ghosts.recipe import Recipe
from qengine.typed import quoted
from qengine.worlds.four_ghosts.game import new_game
from qworkshop.keeping.host import Host, Worker
from qworkshop.keeping.keeper import Arrival, Keeper
from qworkshop.keeping.store import Thing
from qworkshop.keeping.workers import KeptWorker
from qworkshop.stations.four_ghosts.model.own_brain import OwnBrain, as_file, find
from qworkshop.stations.four_ghosts.model.play import NO_GOAL, Goal
from qworkshop.stations.four_ghosts.model.reports import GameReport, OwnGame, Start
from qworkshop.stations.four_ghosts.model.training import Training
from qworkshop.stations.four_ghosts.panes.record import RECORD_PATH, Record
from qworkshop.stations.four_ghosts.settings import BRAINS, SEEDS, FourGhostsSettings
from qworkshop.stations.four_ghosts.tries import LOST_LIFE, PLAIN, TRIES
from qworkshop.stations.four_ghosts.worker.runner import LINE, GameRunner

GAMES_LISTED = 8
FURTHER_STEPS = 100_000
LINGER_SECONDS = 3
"""How long the worker, which costs about 110 MB, outlives the visitor's leaving."""


class FourGhostsState(Keeper[FourGhostsSettings]):
    name = "four-ghosts"
    settings_class = FourGhostsSettings
    tries = TRIES
    quiet = ("speed", "targets", "senses", "again", "ahead")

    record: Record

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.report = GameReport(self.settings, new_game())
        self.finished: deque[GameReport] = deque(maxlen=GAMES_LISTED)
        self.waking = False
        self._brains: dict[str, bytes] = {}
        self._course: Start | GameReport = Start()
        """What would bring any runner to the present game: all that Undo and a new worker need."""
        self._orders = 0
        """How many courses have been set, so that a late report on an earlier one can be told apart."""
        self.runner = KeptWorker(
            self, lambda: (GameRunner, self._brains), self._brief, self._receive, self._died
        )
        self.training = Training(host, OwnBrain(self.settings.recipe()), self._learned)

    # Presses. Those that only move the game on go straight to the runner.

    def play_or_pause(self) -> None:
        if self.report.over:
            self.new_game()
        else:
            self.runner.send("pause" if self.report.running else "play")

    def new_game(self) -> None:
        with self.undoable("the new game"):
            self.trying = ""
            self._next_game()

    def set_up(self, name: str) -> None:
        settings = self.settings.changed(**{**PLAIN, **TRIES[name].settings})
        self._set_course(settings, Start(Goal(lost_life=name == LOST_LIFE), playing=True))

    def retune(self, settings: FourGhostsSettings) -> None:
        if self._fit_brain(settings) or settings.game != self.settings.game:
            self._set_course(settings, Start(playing=self.report.running or self.report.over))
        else:
            self.runner.send("tune", settings)
            self._take(settings)

    def brings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return FourGhostsSettings.preset(values)

    def stays_trying(self, values: Mapping[str, Any]) -> bool:
        return values.keys() <= {"brain", "seed"}

    # The visitor's own brain.

    @property
    def own_recipe(self) -> Recipe:
        shaped = self.training.own.recipe  # A brain from a file keeps its network.
        return self.settings.recipe(width=shaped.width, layers=shaped.layers)

    @property
    def trained_out(self) -> bool:
        return self.training.own.progress.steps >= self.settings.steps

    def train_or_pause(self) -> None:
        if self.training.running:
            self.training.pause()
        else:
            if self.trained_out:
                self.change(steps=self.training.own.progress.steps + FURTHER_STEPS)
            self.training.start(self.own_recipe)
        self.touch()

    def start_over(self) -> None:
        if self.training.own.saved or self.training.running:
            self._open_brain("starting over", OwnBrain(self.settings.recipe()))

    def open_file(self, name: str, file: bytes) -> None:
        try:
            own = OwnBrain.from_file(file)
        except InputError as error:
            raise InputError(f"{quoted(name)} was not opened: {error}") from None
        self._open_brain(f"opening {quoted(name)}", own)
        self.host.notify(f"Opened {quoted(name)}, with the rewards that it was trained with.")

    async def open_saved(self, thing: Thing) -> None:
        if thing.key != self.training.own.key:
            self._open_brain(f"opening “{thing.name}”", await OwnBrain.from_store(self.host.store, thing))

    async def download(self) -> None:
        await self.training.catch_up()
        self.host.download(*as_file(self.training.own.brain))

    def _open_brain(self, label: str, own: OwnBrain) -> None:
        with self.undoable(label):
            self.training.take_up(own)
            self._set_course(self.settings.for_brain(own.recipe), Start())

    def _fit_brain(self, settings: FourGhostsSettings) -> bool:
        """Other senses or another seed need a new brain. Returns whether the one on screen was replaced."""
        old = self.training.own
        if (settings.training_seed, settings.search) == (old.recipe.seed, old.recipe.search):
            return False
        self.training.take_up(OwnBrain(settings.recipe()))
        if old.saved:
            self.host.notify("That needs a new brain. The one before it is kept under Saved brains.")
        return settings.own

    def _learned(self) -> None:
        self._teach()
        self.touch()

    def _teach(self) -> None:
        if self.settings.own and self.runner.awake:
            self.runner.send("teach", self.training.own.under(self.own_recipe))

    # Links, reloads and Undo.

    async def open(self, arrival: Arrival[FourGhostsSettings]) -> None:
        link, memo = arrival.settings, arrival.memo or {}
        if arrival.first:
            paths = [RECORD_PATH, *(f"brains/four-ghosts-{name}.npz" for name in BRAINS)]
            evidence, *files = await asyncio.gather(*map(self.host.fetch, paths))
            self.record, self._brains = Record(evidence), dict(zip(BRAINS, files, strict=True))
            await self._bring_back(memo.get("brain"))
        elif link == self.link_settings():
            return
        own_game = OwnGame.read(memo) if "game" in memo else None
        start = Start(Goal(link.decision, link.moves, link.look), own=own_game)
        self._fit_brain(link)
        self._set_course(replace(link, **NO_GOAL.link), start)
        if arrival.first:
            await self.runner.catch_up()
            self.runner.let_go(LINGER_SECONDS)  # The visitor may have gone elsewhere meanwhile.

    async def _bring_back(self, memo: list[str] | None) -> None:
        if memo:
            await self.host.store.refresh()
            if thing := find(self.host.store, *memo):
                self.training.take_up(await OwnBrain.from_store(self.host.store, thing))

    def link_settings(self) -> FourGhostsSettings:
        return replace(self.settings, **self._course.place.link)

    def caveats(self) -> list[str]:
        report = self.report
        if self.settings.own:
            lost = "Your brain won’t travel, so it opens a new one. To send yours, use Download brain."
            return [lost] if self.training.own.saved else []
        if not report.unaided:
            return ["Your own moves won’t travel, so it opens this game at its start."]
        if report.over:
            return ["This game is over, so it opens at its start."]
        running = "It opens this game at its start. To share one decision, pause and copy it again."
        return [] if report.place.decision else [running]

    def memo(self) -> Any:
        game, own = self._course.own, self.training.own
        return (game.write() if game else {}) | ({"brain": own.memo()} if own.saved else {}) or None

    async def catch_up(self) -> None:
        if self.runner.awake:
            self.runner.send("finish_step")
        await self.training.catch_up()
        await self.runner.catch_up()

    def snapshot(self) -> tuple[Start | GameReport, OwnBrain]:
        return self._course, self.training.own

    def restore(self, settings: FourGhostsSettings, snapshot: tuple[Start | GameReport, OwnBrain]) -> None:
        course, own = snapshot
        if own is not self.training.own:
            self.training.take_up(own)
        self._set_course(settings, course)

    # The runner.

    @property
    def replaying(self) -> bool:
        on_its_way = self.report.order != self._orders or self.report.mode == "seeking"
        return self.runner.awake and (self.waking or on_its_way)

    def shown(self, showing: bool) -> None:
        if showing or self.runner.awake:
            self.runner.send("rest", not showing)
        if not showing:
            self.runner.let_go(LINGER_SECONDS)

    def leaving(self) -> None:
        if self.settings.person and self.report.running:
            self.runner.send("pause")

    def _next_game(self) -> None:
        self._set_course(self.settings.changed(seed=(self.settings.seed + 1) % SEEDS), Start(playing=True))

    def _set_course(self, settings: FourGhostsSettings, course: Start | GameReport) -> None:
        self._take(settings)
        self._course = course
        self._orders += 1
        if self.runner.awake:
            self.runner.send("take_up", self._orders, settings, course)
        self.runner.wake()

    def _take(self, settings: FourGhostsSettings) -> None:
        self.settings = settings
        self.training.tune(self.own_recipe)
        self._teach()

    def _brief(self, worker: Worker) -> None:
        self.waking = True
        self._teach()
        worker.send("take_up", self._orders, self.settings, self._course)
        worker.connect(LINE)

    def _receive(self, report: GameReport) -> None:
        if report.order != self._orders:
            return
        before, self.report, self._course, self.waking = self.report, report, report, False
        if report.over and not before.over and before.order == report.order:
            self.finished.appendleft(report)
            if before.mode == "seeking" and before.goal.decision:
                self.host.report(InputError(f"this game ends before decision {before.goal.decision:,}"))
        if report.played_out and self.settings.again and not self.settings.person:
            self._next_game()

    def _died(self, error: InputError) -> None:
        self.report, self.waking = replace(self.report, mode="paused", goal=NO_GOAL), False
        if self.report.order == self._orders:
            self._course = self.report
        self.host.notify(f"{error} Press Play to carry on.", problem=True)
