"""Half an hour of Turbo and of Four ghosts flat out, at once: memory should stay flat, and the page quick."""

import time

from speed.targets import DRAG, painted_p95

MINUTES = (1, 5, 10, 15, 20, 25, 30)


def print_table(lab):
    print(
        "| Minute | Resident memory | Arcade steps | Four ghosts frames | Arcade knob to painted page, p95 |"
    )
    print("|---|---|---|---|---|")
    with lab.visit() as visitor:
        page = visitor.open("#arcade?speed=turbo")
        visitor.press("Start training")
        began = time.monotonic()
        for minute in MINUTES:
            visitor.open("#four-ghosts?speed=flat-out")
            page.wait_for_timeout(1000 * max(began + 60 * minute - time.monotonic(), 0))
            frames = page.locator(".four-screen").evaluate("(screen) => screen.tally.played")
            _, megabytes = lab.tab_megabytes()
            visitor.open("#arcade")
            visitor.press("Pause")
            visitor.open_drawer("Knobs")
            knob = page.get_by_role("slider", name="Exploration ε")
            watched = page.locator(".counters", has=page.locator("[data-readout=arcade-steps]"))
            wait = painted_p95(knob, watched, DRAG, times=20)
            visitor.type_value("Exploration ε", "0.01")
            visitor.press("Start training")
            steps = visitor.readout("arcade-steps")
            print(
                f"| {minute} | {megabytes:.0f} MB | {steps:,.0f} | {frames:,} | {wait:.0f} ms |", flush=True
            )
