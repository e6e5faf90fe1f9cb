"""The recorded runs. They were trained with the page's own Python, so a race here would give just these."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias
from urllib.parse import urlencode

from qengine.training.arcade.experiments import Entrant
from qengine.training.arcade.race import Lap, lap_steps
from qengine.training.task import CLASSIC

PATH = "evidence/arcade.json"
FIRST_SEED = 101
"""Away from the low seeds that recipes are tuned on."""

Runs: TypeAlias = dict[tuple[str, int], list[Lap]]
"""Each run's laps, by its `run_key` and its seed."""


def run_key(entrant: Entrant, steps: int) -> str:
    """Everything but the seed that fixes a run. It names what differs from the textbook's recipe, so it
    changes with a task's own recipe, but not when a setting is added."""
    settings = entrant.settings
    unusual = {
        name: kind.write(getattr(settings, name))
        for name, kind in sorted(settings.kinds().items())
        if name != "seed" and getattr(settings, name) != CLASSIC.get(name, kind.default)
    }
    start = "trained" if entrant.trained else "new"
    return f"{settings.GAME} {start} {steps} {settings.race_games} {urlencode(unusual)}"


def pack(laps: Sequence[Lap]) -> list[list[float]]:
    """Only the exams' figures. A run that diverged is known by having too few."""
    figures = ([lap.score, lap.cleared, lap.predicted, lap.real] for lap in laps if not lap.diverged)
    return [[int(figure) if figure.is_integer() else figure for figure in lap] for lap in figures]


def unpack(packed: Sequence[Sequence[float]], steps: int) -> list[Lap]:
    due = lap_steps(steps)
    laps = [
        Lap(step, float(score), float(cleared), float(predicted), float(real))
        for step, (score, cleared, predicted, real) in zip(due, packed, strict=False)
    ]
    return laps if len(laps) == len(due) else [*laps, laps[-1]._replace(step=due[len(laps)], diverged=True)]


def recorded_runs(evidence: Mapping[str, Any]) -> Runs:
    return {
        (key, seed): unpack(packed, each["steps"])
        for key, each in evidence["runs"].items()
        for seed, packed in enumerate(each["seeds"], FIRST_SEED)
    }
