"""The card in which a race runs, and the recorded races that can be repeated in it."""

import asyncio
import json
import time
from typing import TYPE_CHECKING

from qengine.training.arcade.experiments import RACES, Entrant
from qengine.training.arcade.race import Lap, race_seed
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Layout, Part, card
from qworkshop.components.live import LiveHtml
from qworkshop.runtime import page
from qworkshop.runtime.background import run_jobs
from qworkshop.stations.arcade.model.race import Job, Race, RaceOptions, race_for
from qworkshop.stations.arcade.panes import charts, findings
from qworkshop.stations.arcade.panes.claims import CLAIMS
from qworkshop.stations.arcade.panes.race import heading_html, marks, outcome_html
from qworkshop.stations.arcade.settings import trained_brain_path
from qworkshop.tables import to_csv
from qworkshop.tuner import Tuner

if TYPE_CHECKING:
    from qworkshop.stations.arcade.view import Arcade

DRAW_EVERY = 0.4
"""Seconds."""


class RaceCard:
    def __init__(self, arcade: "Arcade") -> None:
        self.arcade = arcade
        self.options = Tuner(RaceOptions())
        self._race: Race | None = None
        self._task: asyncio.Task[None] | None = None
        self._recorded: dict[str, str] | None = None
        self._draw_due = 0.0

    def layout(self) -> Part:
        self._heading = self.arcade.live(
            lambda: heading_html(self._race) if self._race else "", style="arcade-race"
        )
        self._chart = Chart("Exam scores in the race", "Steps", "Points", height=280, empty="Starting…")
        self._outcome = LiveHtml(on_action=self._act)
        self._outcome.css_classes = ["arcade-race"]
        self._card = Layout(card("", self._heading, self._chart, self._outcome))
        self._card.visible = False
        return self._card

    def card_html(self, name: str, titled: bool = True, more: str = "") -> str:
        """A claim, what the recorded race found, and a button to run that race here."""
        if self._recorded is None:
            self._recorded = {}
            page.call(self._fetch_evidence, then=self.arcade.refresh)
        title = f"<h3>{RACES[name].title}</h3>" * titled
        claim = f'<p class="muted">{words}</p>' if (words := CLAIMS[name].words) else ""
        buttons = more + findings.named_action("Race", "race", name)
        found = self._recorded.get(name, "")
        body = title + claim + found if titled else found + claim
        return f'<div class="arcade-finding">{body}<div class="row">{buttons}</div></div>'

    def comparison(self, name: str, titled: bool = True) -> Part:
        return self.arcade.live(
            lambda: self.card_html(name, titled), lambda _, name: self.repeat(name), style="arcade-fill"
        )

    async def repeat(self, name: str) -> None:
        race = race_for(name, self.options.settings.quick)
        brain = await page.fetch(trained_brain_path(race.defaults.senses)) if race.trained else None
        self.start(race.title, race.entrants, race.steps, name, brain)

    def start(
        self, title: str, entrants: list[Entrant], steps: int, name: str = "", brain: bytes | None = None
    ) -> None:
        if self._task:
            self._task.cancel()
        if self.arcade.state.mode == "training":
            self.arcade.state.play("paused")
            page.notify("Training is paused, so that the race has the processor to itself.")
        first = self.arcade.settings.seed
        seeds = [(first + count) % 2**31 for count in range(self.options.settings.seeds)]
        race = Race(title, entrants, seeds, steps, name, brain)
        jobs, self._race = race.plan(self._race), race
        self._task = page.start(self._run(race, jobs))
        self._card.visible = True
        self.draw()
        self._heading.reveal()
        self._outcome.reveal()

    def draw(self) -> None:
        if race := self._race:
            own = race.pins()
            self._chart.draw(
                [*marks(race), *charts.pinned([pin for pin in self.arcade.work.pins if pin not in own])]
            )
            self._outcome.html = outcome_html(race)
            self._draw_due = time.monotonic() + DRAW_EVERY

    async def _run(self, race: Race, jobs: list[Job]) -> None:
        def add(index: int, lap: Lap) -> None:
            race.laps[jobs[index]].append(lap)
            if time.monotonic() >= self._draw_due:
                self.draw()

        try:
            await run_jobs(race_seed, jobs, add)
        finally:
            race.state = "finished" if race.progress == 1 else "stopped"
            self.draw()

    def _act(self, name: str, _: str) -> None:
        assert self._race and self._task
        if name == "cancel":
            self._task.cancel()
        elif name == "csv":
            page.download("race.csv", to_csv(self._race.rows()), "text/csv")
        elif name == "pin":
            self.arcade.work.pin(*self._race.pins())
            self.arcade.pins_changed()
            page.notify("Pinned. They will show in later races, and on the Arcade’s chart.")
        else:
            self._card.visible = False

    async def _fetch_evidence(self) -> None:
        evidence = json.loads(await page.fetch("evidence/arcade.json"))
        self._recorded = {
            name: findings.recorded(evidence, name) for name in evidence["races"].keys() & RACES
        }
