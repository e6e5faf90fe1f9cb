"""A brain of one's own in Four ghosts: how fast the page trains it, and what three minutes are worth."""

import statistics
import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as StillTraining

from qengine.network.brain import Brain
from qengine.training.four_ghosts.exam import examine
from speed.lab import REFERENCE, Figure

SECONDS = 180
EXAM_SEEDS = range(50)


def own_brain_rate(lab):
    """In a minute. `tests/score_quick_plan.py` says what the decisions of three minutes score."""
    with lab.visit() as visitor:
        page = visitor.open("#four-ghosts?brain=own&seed=101&steps=1000000")
        visitor.press("Start training")
        began = time.monotonic()
        visitor.until("four-trained", lambda steps: steps > 0)
        yield Figure(
            "Four ghosts, from Start training to the first report", time.monotonic() - began, "s", "–", 1
        )
        readings = []
        for wait in (15, 35):  # By then the helpers are up, and the brain is past its first blunders.
            page.wait_for_timeout(1000 * wait)
            before = visitor.readout("four-trained")
            readings.append((visitor.until("four-trained", before.__lt__), time.monotonic()))
    (first, start), (last, end) = readings
    yield Figure("Four ghosts training in the page", (last - first) / (end - start), "decisions/s", "–", -1)


def own_brain_score(lab):
    """Each run gets as long as three minutes would be at the reference yardstick."""
    allowed, scores, times = SECONDS * REFERENCE / lab.yardstick(), [], []
    for seed in lab.seeds(5):
        with lab.visit() as visitor:
            visitor.open(f"#four-ghosts?brain=own&seed={seed}")
            visitor.press("Start training")
            began = time.monotonic()
            with suppress(StillTraining):
                visitor.button("Train further").wait_for(timeout=1000 * allowed)
            times.append(time.monotonic() - began)
            brain = Brain.from_bytes(visitor.download("Download brain"))
        scores.append(examine(brain, EXAM_SEEDS).mean_score)
    yield Figure(
        "Four ghosts, 3 minutes in the page, median", statistics.median(scores), "points", "> 38,508"
    )
    yield Figure("… the lowest seed", min(scores), "points")
    yield Figure("… time trained, median", statistics.median(times), "s", f"≤ {SECONDS}", 1)


PROBES = [own_brain_rate, own_brain_score]
