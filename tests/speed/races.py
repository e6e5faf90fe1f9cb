"""How long the Arcade's races take, 5 seeds a side."""

import time

from speed.lab import Figure


def seconds_to_verdict(visitor, button):
    began = time.perf_counter()
    visitor.press(button)
    visitor.button("Pin these lines").wait_for(timeout=300_000)
    seconds = time.perf_counter() - began
    visitor.press("Close")
    visitor.button("Pin these lines").wait_for(state="hidden")
    return seconds


def open_own_race(visitor, link):
    visitor.open(link)
    visitor.open_drawer("Experiments")
    visitor.open_drawer("A race of your own")


def race_seconds(visitor, seeds):
    """Compass senses, on seeds that are neither recorded nor trained already."""
    open_own_race(visitor, f"#arcade?seed={1000 * seeds}")
    visitor.type_value("Seeds in a race", str(seeds))
    return seconds_to_verdict(visitor, "Race A against B")


def race(lab):
    with lab.visit() as visitor:
        yield Figure(
            "A 5-seed race of two settings, compass senses", race_seconds(visitor, 5), "s", "≤ 20", 1
        )


def card_race(lab):
    with lab.visit() as visitor:
        open_own_race(visitor, "#arcade")
        seconds = seconds_to_verdict(visitor, "Race: No replay")
        yield Figure("A card's race, board senses, 5 seeds a side", seconds, "s", "≤ 20", 1)
        for senses in visitor.page.locator(".race-side").get_by_label("Senses", exact=True).all():
            senses.select_option("board")
        seconds = seconds_to_verdict(visitor, "Race A against B")
        yield Figure("… against settings of one's own, which must be trained", seconds, "s", "–", 1)


PROBES = [race, card_race]
