"""Runs one race at a time, and trains only those of its runs that aren't known already."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from qengine.training.arcade.race import Lap, race_seed
from qworkshop.keeping.workers import run_jobs
from qworkshop.stations.arcade.model import race_evidence
from qworkshop.stations.arcade.model.race import Race, RaceOptions
from qworkshop.stations.arcade.model.race_evidence import FIRST_SEED, Runs
from qworkshop.stations.arcade.settings import OWN
from qworkshop.stations.arcade.state import ArcadeState

FIRST_NEW_SEED = 1001
"""Past any that is recorded."""


class RaceRunner:
    def __init__(self, state: ArcadeState) -> None:
        self.state, self.host = state, state.host
        self.options = RaceOptions()
        self.recorded: Runs = {}
        self._earlier: Runs = {}
        self._code = ""
        """The visitor's own task, as the earlier runs played it."""
        self._as_recorded: dict[str, Race] = {}
        self._loading: asyncio.Task[None] | None = None
        self._running: tuple[Race, Callable[[], object], asyncio.Task[None]] | None = None

    def load(self) -> asyncio.Task[None]:
        """Fetches the evidence, unless it is here or on its way."""
        if not self._loading or (self._loading.done() and not self.recorded):
            self._loading = self.host.start(self._fetch())
        return self._loading

    def as_recorded(self, name: str) -> Race | None:
        """None until the evidence has come."""
        if not self._loading:
            self.load()
        if self.recorded and name not in self._as_recorded:
            self._as_recorded[name] = Race.as_recorded(name, self.recorded)
        race = self._as_recorded.get(name)
        return race if race and race.seeds else None

    def seeds(self, first: int = FIRST_SEED) -> list[int]:
        return [(first + count) % 2**31 for count in range(self.options.seeds)]

    def again(self, race: Race, new_seeds: bool) -> Race:
        first = max(race.seeds[-1] + 1, FIRST_NEW_SEED) if new_seeds else race.seeds[0]
        return replace(race, seeds=self.seeds(first))

    def start(self, race: Race, show: Callable[[], object], afresh: bool = False) -> None:
        """`show` is called after each lap, and at the end. `afresh` trains even the runs that are known."""
        self.stop()
        self._running = race, show, self.host.start(self._run(race, show, afresh))

    def stop(self) -> None:
        if self._running:
            (race, show, task), self._running = self._running, None
            task.cancel()
            self._earlier |= race.whole_runs
            race.state = "finished" if race.progress == 1 else "stopped"
            show()

    async def _fetch(self) -> None:
        evidence = json.loads(await self.host.fetch(race_evidence.PATH))
        self.recorded = race_evidence.recorded_runs(evidence)
        self.state.touch()

    async def _run(self, race: Race, show: Callable[[], object], afresh: bool) -> None:
        if self._code != self.state.own.code:
            self._code, self._earlier = self.state.own.code, {}
        try:
            if not afresh:
                await asyncio.shield(self.load())
                race.reuse(self.recorded, self._earlier)
            if race.progress < 1:
                await self._train(race, show)
        finally:
            if self._running and self._running[0] is race:
                self.stop()

    async def _train(self, race: Race, show: Callable[[], object]) -> None:
        def add(index: int, lap: Lap) -> None:
            race.laps[runs[index]].append(lap)
            show()

        carries_on = next((each for each in race.entrants if each.trained), None)
        jobs = race.jobs(await self.state.fetch_trained(carries_on.settings) if carries_on else None)
        runs = list(jobs)
        if self.state.mode == "training":
            self.state.play("paused")
            self.state.touch()
            self.host.notify("Training is paused, so that the race has the processor to itself.")
        show()
        run = self.state.own.race if race.task == OWN else partial(run_jobs, self.host, race_seed)
        await run(list(jobs.values()), add)
