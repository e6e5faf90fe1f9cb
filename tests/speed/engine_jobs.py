"""Timings of the engine alone. The benchmark runs this file both natively and in the browser's Pyodide."""

import time

from qengine.training.arcade.exams import MASTERY, MASTERY_SEEDS
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import greedy_player, take_exam
from qengine.training.run import EXAM_EVERY
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

GIVE_UP = 400_000


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def mastery(seed, exams_after, **settings):
    """The step of mastery, and for each of the exams after it, whether it fell back."""
    run = ArcadeRun(ArcadeSettings.of(seed=seed, **settings), exam_every=0)

    def next_exam_passes():
        run.advance(EXAM_EVERY)
        return take_exam(greedy_player(run.network), run.settings, MASTERY_SEEDS).mean_cleared >= MASTERY

    while not next_exam_passes() and run.steps < GIVE_UP:
        pass
    return run.steps, [not next_exam_passes() for _ in range(exams_after)]


def training_seconds(steps, **settings):
    run = ArcadeRun(ArcadeSettings.of(**settings))
    return seconds(lambda: run.advance(steps))


def open_world(side):
    return "/".join(["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "G"])


def tank_seconds(steps, runs=1, **settings):
    run = Run(TankSettings.of(**settings), runs=runs)
    return seconds(lambda: [run.step() for _ in range(steps)])
