"""A race in the page: the runs that it needs, and what has come back so far."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from qengine.settings import Settings, switch, whole
from qengine.training.arcade.experiments import EXPERIMENTS, RACE_STEPS, RACES, Entrant, Experiment
from qengine.training.arcade.race import Lap, band, lap_steps
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.stations.arcade.model.saved_work import Pin

Job: TypeAlias = tuple[ArcadeSettings, int, int, bytes | None]
"""The arguments of `race_seed`."""


@dataclass(frozen=True)
class RaceOptions(Settings):
    seeds: int = whole(5, 1, 20, label="Seeds in a race", help="Each is a separate run, with its own luck.")
    quick: bool = switch(
        False, label="Quick races", help="Race with compass senses, which learn sooner. Results may differ."
    )
    steps: int = whole(
        RACE_STEPS["compass"], 1000, 1_000_000, step=1000, log=True, label="Steps for each run", help=""
    )


def race_for(name: str, quick: bool) -> Experiment:
    """A recorded race, as it is to be run here."""
    race = RACES[name]
    if quick and name in EXPERIMENTS:
        race = replace(race, common={**race.common, "senses": "compass"})
    if race.changes.get("memory", 0) > (usual := race.defaults.memory):
        # A bigger memory changes nothing until the usual one has filled and let its early games go.
        race = replace(race, length=max(race.steps, 2 * usual))
    return race


@dataclass(eq=False)
class Race:
    title: str
    entrants: Sequence[Entrant]
    seeds: Sequence[int]
    steps: int
    name: str = ""
    """That of the recorded race which this repeats, if any."""
    trained_brain: bytes | None = None
    laps: dict[Job, list[Lap]] = field(default_factory=dict)
    state: Literal["running", "finished", "stopped"] = "running"

    def job(self, entrant: Entrant, seed: int) -> Job:
        return entrant.settings, seed, self.steps, self.trained_brain if entrant.trained else None

    def plan(self, earlier: "Race | None") -> list[Job]:
        """The runs still to do. A run always comes out the same, so the last race's are reused."""
        for seed in self.seeds:
            for entrant in self.entrants:
                laps = earlier.laps.get(self.job(entrant, seed), []) if earlier else []
                self.laps[self.job(entrant, seed)] = laps if self._share_done(laps) == 1 else []
        self._start = time.monotonic(), self.progress
        return [job for job, laps in self.laps.items() if not laps]

    @property
    def progress(self) -> float:
        return sum(map(self._share_done, self.laps.values())) / len(self.laps)

    def curves(self, entrant: Entrant) -> list[list[Lap]]:
        return [self.laps[self.job(entrant, seed)] for seed in self.seeds]

    def pins(self) -> list[Pin]:
        bands = [(entrant.label, band(self.curves(entrant))) for entrant in self.entrants]
        return [
            Pin(f"{label}, median of {len(self.seeds)}", [*each.steps], each.median) for label, each in bands
        ]

    def rows(self) -> Iterator[Sequence[object]]:
        yield ["entrant", "settings", "seed", *Lap._fields]
        for entrant in self.entrants:
            changes = " ".join(f"{name}={text}" for name, text in entrant.settings.write_briefly().items())
            for seed, curve in zip(self.seeds, self.curves(entrant), strict=True):
                yield from ([entrant.label, changes, seed, *lap] for lap in curve)

    def progress_words(self) -> str:
        began, reused = self._start
        elapsed, done = time.monotonic() - began, self.progress - reused
        if elapsed < 4 or done <= 0:  # There is not yet enough to go on.
            return f"{self.progress:.0%}"
        seconds = elapsed * (1 - self.progress) / done
        left = f"{math.ceil(seconds / 5) * 5} s" if seconds < 90 else f"{round(seconds / 60)} min"
        return f"{self.progress:.0%}, about {left} left"

    def _share_done(self, laps: list[Lap]) -> float:
        return 1 if laps and laps[-1].diverged else len(laps) / len(lap_steps(self.steps))
