"""How long Turbo takes to reach CartPole's pass mark in the page, exams and drawing included."""

import math
import statistics

from qengine.training.recipes import BUILT_IN, CART_POLE
from speed.lab import Figure

UNTIL_IT_PAUSES = """async (button, [steps, score, mark, last]) => {
    const began = performance.now();
    button.click();
    while (Number(score.dataset.value) < mark && Number(steps.dataset.value) < last) {
        await new Promise((next) => setTimeout(next, 20));
    }
    return (performance.now() - began) / 1000;
}"""


def cart_pole(lab):
    """A seed that hasn't passed by three times the recipe's length counts as never passing."""
    task, times, steps = BUILT_IN[CART_POLE], [], []
    last = 3 * task.steps
    with lab.visit() as visitor:
        for seed in lab.seeds(9):
            link = f"#arcade?task={CART_POLE}&seed={seed}&speed=turbo&stop_at_win=on&stop_after={last}"
            page = visitor.open(link)
            page.locator(".gym-map").wait_for()  # The training worker has started.
            readouts = [page.locator(f"[data-readout=arcade-{name}]") for name in ("steps", "exam-score")]
            watched = [*(each.element_handle() for each in readouts), task.pass_mark, last]
            seconds = visitor.button("Start training").evaluate(UNTIL_IT_PAUSES, watched, timeout=0)
            times.append(seconds if visitor.readout("arcade-exam-score") >= task.pass_mark else math.inf)
            steps.append(visitor.readout("arcade-steps"))
    yield Figure("Turbo to 475 on CartPole, median", statistics.median(times), "s", "≤ 10", 1)
    yield Figure("… median step", statistics.median(steps), "steps")


PROBES = [cart_pole]
