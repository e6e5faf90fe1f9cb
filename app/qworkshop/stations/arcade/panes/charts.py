"""What the Arcade's charts show."""

import math
from collections.abc import Collection, Iterable

from qengine.training.task import Task
from qworkshop.components.markup.marks import Flag, Level, Mark, Series
from qworkshop.stations.arcade.model.reports import Curves
from qworkshop.stations.arcade.model.saved_work import MOST_PINS, Pin
from qworkshop.stations.arcade.settings import ArcadePageSettings, describe_unusual
from qworkshop.stations.arcade.shown import shown_task


def progress(curves: Curves, settings: Task, pins: Collection[Pin]) -> list[Mark]:
    steps = curves.column("step")
    if len(steps) < 2 and not len(curves.practice) and not pins:
        return []
    return [
        Series("Exam", steps, curves.column("score"), "series-1", "line-dots" if len(steps) < 40 else "line"),
        Series("Practice games", curves.practice[:, 0], curves.practice[:, 1], "muted", "dots"),
        *random_play(settings),
        *[Level("Pass mark", settings.pass_mark, "reward")] * math.isfinite(settings.pass_mark),
        *pinned(pins),
        *_flags(curves),
    ]


def random_play(settings: Task) -> list[Mark]:
    score = shown_task(settings).random_score
    return [] if score is None else [Level("Random play", score)]


def pinned(pins: Iterable[Pin]) -> list[Mark]:
    return [
        Series(pin.name, pin.steps, pin.scores, f"series-{index % MOST_PINS + 3}", "dashed", run=pin.run)
        for index, pin in enumerate(pins)
    ]


def pin_of(curves: Curves, settings: ArcadePageSettings) -> Pin:
    name = f"{describe_unusual(settings.recipe)}, to step {curves.latest('step'):,.0f}"
    return Pin(
        name, curves.column("step").tolist(), curves.column("score").tolist(), settings.task, settings.write()
    )


def loss(curves: Curves) -> list[Mark]:
    learning = curves.column("loss") >= 0
    if learning.sum() < 2:
        return []
    return [
        Series("Loss", curves.column("step")[learning], curves.column("loss")[learning], "gap"),
        *_flags(curves),
    ]


def honesty(curves: Curves, truth: Level | None) -> list[Mark]:
    steps = curves.column("step")
    if len(steps) < 2:
        return []
    return [
        Series("Predicted", steps, curves.column("predicted"), "guess"),
        Series("Really got", steps, curves.column("real"), "reward", "dashed"),
        *filter(None, [truth]),
        *_flags(curves),
    ]


def _flags(curves: Curves) -> list[Mark]:
    return [Flag(text, step) for step, text in curves.flags]
