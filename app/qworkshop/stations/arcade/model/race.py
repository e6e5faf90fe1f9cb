"""A race in the page: the runs that it needs, and what has come back so far."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import Literal, Self, TypeAlias

from qengine.settings import Settings, switch, whole
from qengine.training.arcade.experiments import EXPERIMENTS, RACE_STEPS, RACES, Entrant, Experiment, Truth
from qengine.training.arcade.race import Lap, band, lap_steps
from qengine.training.task import Task
from qworkshop.stations.arcade.model.race_evidence import FIRST_SEED, Runs, run_key
from qworkshop.stations.arcade.model.saved_work import Pin
from qworkshop.stations.arcade.settings import task_name
from qworkshop.tables import Run, run_cells

Job: TypeAlias = tuple[Task, int, int, bytes | None]
"""The arguments of `race_seed`."""


@dataclass(frozen=True)
class RaceOptions(Settings):
    seeds: int = whole(5, 1, 20, label="Seeds in a race", help="Each is a separate run, with its own luck.")
    quick: bool = switch(
        False,
        label="Quick races",
        help="In the maze, race with compass senses, which learn sooner. Results may differ.",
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
    """The others are measured against the first."""
    seeds: Sequence[int]
    steps: int
    name: str = ""
    """That of the experiment which this is, if any."""

    def __post_init__(self) -> None:
        self.state: Literal["running", "finished", "stopped"] = "running"
        self._keys = {entrant: run_key(entrant, self.steps) for entrant in self.entrants}
        self.laps: Runs = {(key, seed): [] for seed in self.seeds for key in self._keys.values()}
        self.recorded = self.repeated = 0
        """How many of its runs came from the evidence, and from earlier races."""
        self._start = time.monotonic(), 0.0

    @classmethod
    def of(cls, name: str, seeds: Sequence[int], quick: bool = False) -> Self:
        """A refinement is the subject, and so comes last, even where it is the default."""
        race = race_for(name, quick)
        entrants = race.entrants
        if len(entrants) == 2 and entrants[0].label == list(race.options)[-1]:
            entrants.reverse()
        return cls(race.title, entrants, seeds, race.steps, name)

    @classmethod
    def as_recorded(cls, name: str, recorded: Runs) -> Self:
        """On every seed that the evidence has for all its sides."""
        keys = cls.of(name, ())._keys.values()
        seeds = takewhile(lambda seed: all((key, seed) in recorded for key in keys), count(FIRST_SEED))
        race = cls.of(name, list(seeds))
        race.reuse(recorded, {})
        race.state = "finished"
        return race

    @property
    def task(self) -> str:
        return task_name(self.entrants[0].settings)

    @property
    def judged_by(self) -> str:
        return RACES[self.name].judged_by if self.name else "score"

    @property
    def truth(self) -> Truth | None:
        return RACES[self.name].truth if self.name else None

    def reuse(self, recorded: Runs, earlier: Runs) -> None:
        """A run always comes out the same, so one that is known needn't be trained."""
        self.recorded = len(self.laps.keys() & recorded)
        self.repeated = len((self.laps.keys() - recorded) & earlier.keys())
        self.laps = {run: recorded.get(run) or earlier.get(run) or [] for run in self.laps}
        self._start = time.monotonic(), self.progress

    def jobs(self, trained_brain: bytes | None = None) -> dict[tuple[str, int], Job]:
        """The runs still to do."""
        return {
            (key, seed): (entrant.settings, seed, self.steps, trained_brain if entrant.trained else None)
            for seed in self.seeds
            for entrant, key in self._keys.items()
            if not self.laps[key, seed]
        }

    @property
    def whole_runs(self) -> Runs:
        return {run: laps for run, laps in self.laps.items() if self._share_done(laps) == 1}

    @property
    def progress(self) -> float:
        return sum(map(self._share_done, self.laps.values())) / (len(self.laps) or 1)

    def curves(self, entrant: Entrant) -> list[list[Lap]]:
        return [self.laps[self._keys[entrant], seed] for seed in self.seeds]

    def run_of(self, entrant: Entrant) -> Run:
        return entrant.settings.write() | {"seed": " ".join(map(str, self.seeds))}

    def pins(self) -> list[Pin]:
        bands = {entrant: band(self.curves(entrant)) for entrant in self.entrants}
        label = f", median of {len(self.seeds)}"
        return [
            Pin(entrant.label + label, [*each.steps], each.median, self.task, dict(self.run_of(entrant)))
            for entrant, each in bands.items()
        ]

    def rows(self) -> Iterator[Sequence[object]]:
        yield ["entrant", "settings", "seed", *Lap._fields]
        for entrant in self.entrants:
            _, settings = run_cells(entrant.settings.write())
            for seed, curve in zip(self.seeds, self.curves(entrant), strict=True):
                yield from ([entrant.label, settings, seed, *lap] for lap in curve)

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
