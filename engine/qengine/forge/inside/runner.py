"""The way in: does one job, and sends what happened as lines of JSON. `jobs.py` writes and reads them."""

import json
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from qengine.forge.inside.loading import load, seed_everything
from qengine.forge.inside.plain import unpacked
from qengine.forge.inside.trials import TRIALS
from qengine.forge.inside.watch import watched

MOST_LINES = {"probe": 10_000_000}
USUAL_LINES = 500_000
NO_USE_GOING_ON = ("Endless", "Flood", "MemoryError", "RecursionError", "NotImplementedError")


def run(job: str, send: Callable[[str], None]) -> None:
    def tell(message: dict[str, Any]) -> None:
        send(json.dumps(message))

    asked = json.loads(job)
    names = load(asked, tell)
    for name, trial, cases in asked["trials"]:
        tell({"tried": try_cases(names[name], trial, cases, asked["training"]) if name in names else None})
    if asked["drive"]:
        from qengine.forge.inside.driving import drive

        tell({"driven": watched(partial(drive, names, tell, **asked["drive"]), MOST_LINES["probe"])})


def try_cases(answer: Any, trial: str, cases: list[Any], training: float) -> list[dict[str, Any]]:
    """`training` is the seconds that all the cases of a probe may take."""
    outcomes: list[dict[str, Any]] = []
    deadline = time.monotonic() + training
    for case in cases:
        if trial != "call" or not outcomes:
            seed_everything()
        time_left = [deadline - time.monotonic()] * (trial == "probe")
        action = partial(TRIALS[trial], answer, *time_left, *unpacked(case))
        outcomes.append(outcome := watched(action, MOST_LINES.get(trial, USUAL_LINES)))
        if "error" in outcome and (trial == "probe" or outcome["error"]["kind"] in NO_USE_GOING_ON):
            break
    return outcomes
