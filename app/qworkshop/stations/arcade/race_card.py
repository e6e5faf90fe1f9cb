"""The card in which a race runs, and the recorded races that can be repeated in it."""

import asyncio
import json
from collections.abc import Callable
from functools import partial

from qengine.training.arcade.experiments import RACES
from qengine.training.arcade.race import Lap, race_seed
from qworkshop.components.chart import Chart
from qworkshop.components.controls import Controls
from qworkshop.components.layout import Layout, Part, card
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.controls import Group, Press, progress_line
from qworkshop.components.markup.html import Markup, html
from qworkshop.keeping.workers import run_jobs
from qworkshop.stations.arcade.model.race import Job, Race, RaceOptions, race_for
from qworkshop.stations.arcade.panes import charts, findings
from qworkshop.stations.arcade.panes.claims import CLAIMS
from qworkshop.stations.arcade.state import ArcadeState
from qworkshop.stations.station import Station
from qworkshop.tables import to_csv

DRAW_EVERY = 0.4
"""Seconds."""


class RaceCard:
    def __init__(self, arcade: Station[ArcadeState]) -> None:
        self.arcade, self.state, self.host = arcade, arcade.state, arcade.state.host
        self.options = RaceOptions()
        self._race: Race | None = None
        self._task: asyncio.Task[None] | None = None
        self._recorded: dict[str, Markup] | None = None
        self._draw_due = 0.0

    def layout(self) -> Part:
        self._heading = LiveHtml(css_classes=["arcade-race"])
        self._chart = Chart("Exam scores in the race", "Steps", "Points", height=280, empty="Starting…")
        self._outcome = Controls(css_classes=["arcade-race"])
        self._card = Layout(card("", self._heading, self._chart, self._outcome))
        self._card.visible = False
        self.arcade.on_change(lambda: self.state.saved.pins, self._draw)
        return self._card

    def turn(self, name: str, value: object) -> None:
        self.options = self.options.changed(**{name: value})

    def option(self, name: str) -> Part:
        kind = self.options.kinds()[name]
        return self.arcade.dial(kind, lambda: getattr(self.options, name), partial(self.turn, name))

    def finding(self, name: str, titled: bool = True, apply: Callable[[], object] | None = None) -> Group:
        """A claim, what the recorded race found, and a button to run that race here."""
        if self._recorded is None:
            self._recorded = {}
            self.host.start(self._fetch_evidence())
        title, found = RACES[name].title, self._recorded.get(name)
        claim = html('<p class="muted">{}</p>', words) if (words := CLAIMS[name].words) else None
        body = html("<div>{}{}</div>", html("<h3>{}</h3>", title) if titled else None, claim)
        actions = {"Apply": apply, "Race": partial(self.repeat, name)}
        buttons = (Press(say, do, say + name, name=f"{say}: {title}") for say, do in actions.items() if do)
        return Group("arcade-finding", body, found, Group("row", *buttons))

    def comparison(self, name: str, titled: bool = True) -> Part:
        return self.arcade.controls(lambda: self.finding(name, titled))

    async def repeat(self, name: str) -> None:
        race = race_for(name, self.options.quick)
        brain = await self.state.fetch_trained(race.defaults) if race.trained else None
        self.start(Race(race.title, race.entrants, self.seeds, race.steps, name, brain))

    @property
    def seeds(self) -> list[int]:
        return [(self.state.settings.seed + count) % 2**31 for count in range(self.options.seeds)]

    def start(self, race: Race) -> None:
        if self._task:
            self._task.cancel()
        if self.state.mode == "training":
            self.state.play("paused")
            self.host.notify("Training is paused, so that the race has the processor to itself.")
        jobs, self._race = race.plan(self._race), race
        self._task = self.host.start(self._run(race, jobs))
        self._card.visible = True
        self._heading.put(findings.heading(race))
        self._draw()
        self._heading.reveal()
        self._outcome.reveal()

    def _draw(self) -> None:
        if race := self._race:
            own = race.pins()
            others = [pin for pin in self.state.saved.pins.values() if pin not in own]
            self._chart.draw(charts.race(race, others))
            self._outcome.put(self._outcome_of(race))
            self._draw_due = self.host.now() + DRAW_EVERY

    def _outcome_of(self, race: Race) -> Group:
        def pin() -> None:
            self.state.pin(*race.pins())
            self.host.notify("Pinned. They will show in later races, and on the Arcade’s chart.")

        if race.state == "running" and self._task:
            return progress_line(race.progress, race.progress_words(), Press("Cancel", self._task.cancel))
        table = to_csv(race.rows())
        buttons = (
            Press("Pin these lines", pin) if race.state == "finished" else None,
            Press("Download every seed", partial(self.host.download, "race.csv", table, "text/csv")),
            Press("Close", partial(setattr, self._card, "visible", False), style="quiet"),
        )
        words = html('<div class="note arcade-verdict" role="status">{}</div>', findings.of_race(race))
        return Group("stack", words, Group("row", *buttons))

    async def _run(self, race: Race, jobs: list[Job]) -> None:
        def add(index: int, lap: Lap) -> None:
            race.laps[jobs[index]].append(lap)
            if self.host.now() >= self._draw_due:
                self._draw()

        try:
            await run_jobs(self.host, race_seed, jobs, add)
        finally:
            race.state = "finished" if race.progress == 1 else "stopped"
            self._draw()

    async def _fetch_evidence(self) -> None:
        evidence = json.loads(await self.host.fetch("evidence/arcade.json"))
        self._recorded = {name: findings.recorded(evidence, name) for name in RACES}
        self.state.touch()
