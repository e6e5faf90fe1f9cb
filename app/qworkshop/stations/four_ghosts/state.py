"""The page's side of the game: the runner's latest report, and what each control tells the runner."""

import asyncio
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from qengine.errors import InputError
from qengine.worlds.four_ghosts.game import new_game
from qworkshop.keeping.host import Host, Worker
from qworkshop.keeping.keeper import Arrival, Keeper
from qworkshop.keeping.workers import KeptWorker
from qworkshop.stations.four_ghosts.model.play import NO_GOAL, Goal
from qworkshop.stations.four_ghosts.model.reports import GameReport, OwnGame, Start
from qworkshop.stations.four_ghosts.panes.record import RECORD_PATH, Record
from qworkshop.stations.four_ghosts.settings import BRAINS, SEEDS, FourGhostsSettings
from qworkshop.stations.four_ghosts.tries import LOST_LIFE, PLAIN, TRIES
from qworkshop.stations.four_ghosts.worker.runner import LINE, GameRunner

GAMES_LISTED = 8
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
        if settings.game != self.settings.game:
            self._set_course(settings, Start(playing=self.report.running or self.report.over))
        else:
            self.runner.send("tune", settings)
            self.settings = settings

    def brings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return FourGhostsSettings.preset(values)

    def stays_trying(self, values: Mapping[str, Any]) -> bool:
        return values.keys() <= {"brain", "seed"}

    # Links, reloads and Undo.

    async def open(self, arrival: Arrival[FourGhostsSettings]) -> None:
        link = arrival.settings
        if arrival.first:
            paths = [RECORD_PATH, *(f"brains/four-ghosts-{name}.npz" for name in BRAINS)]
            evidence, *files = await asyncio.gather(*map(self.host.fetch, paths))
            self.record, self._brains = Record(evidence), dict(zip(BRAINS, files, strict=True))
        elif link == self.link_settings():
            return
        start = Start(
            Goal(link.decision, link.moves, link.look), own=arrival.memo and OwnGame.read(arrival.memo)
        )
        self._set_course(replace(link, **NO_GOAL.link), start)
        if arrival.first:
            await self.runner.catch_up()
            self.runner.let_go(LINGER_SECONDS)  # The visitor may have gone elsewhere meanwhile.

    def link_settings(self) -> FourGhostsSettings:
        return replace(self.settings, **self._course.place.link)

    def caveats(self) -> list[str]:
        report = self.report
        if not report.unaided:
            return ["Your own moves won’t travel, so it opens this game at its start."]
        if report.over:
            return ["This game is over, so it opens at its start."]
        running = "It opens this game at its start. To share one decision, pause and copy it again."
        return [] if report.place.decision else [running]

    def memo(self) -> Any:
        return self._course.own and self._course.own.write()

    async def catch_up(self) -> None:
        if self.runner.awake:
            self.runner.send("finish_step")
        await self.runner.catch_up()

    def snapshot(self) -> Start | GameReport:
        return self._course

    def restore(self, settings: FourGhostsSettings, snapshot: Start | GameReport) -> None:
        self._set_course(settings, snapshot)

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
        self.settings, self._course = settings, course
        self._orders += 1
        if self.runner.awake:
            self.runner.send("take_up", self._orders, settings, course)
        self.runner.wake()

    def _brief(self, worker: Worker) -> None:
        self.waking = True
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
