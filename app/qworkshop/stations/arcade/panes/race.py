"""A race as it runs: its lines and its verdict."""

import math
from typing import Any

from qengine.training.arcade.race import CLOSING_LAPS, band, summary
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Mark, Series
from qworkshop.components.markup.words import counted
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.panes import charts, findings

FEWEST_SEEDS_FOR_A_VERDICT = 4
"""With fewer, even a clean sweep could be luck."""


def marks(race: Race) -> list[Mark]:
    lines: list[Mark] = []
    for index, entrant in enumerate(race.entrants):
        steps, low, median, high = band(race.curves(entrant))
        style: Any = "line" if index else "dashed"
        lines.append(Series(entrant.label, steps, median, findings.colour(index), style, (low, high)))
    return [*lines, charts.random_play(race.entrants[0].settings)]


def heading(race: Race) -> Markup:
    senses = " and ".join(dict.fromkeys(entrant.settings.senses for entrant in race.entrants))
    words = (
        f"{counted(len(race.seeds), 'seed')} each, {race.steps:,} steps, {senses} senses. A line is the "
        "median, and its band holds the middle half of the seeds. "
        f"A run ends on the mean of its last {CLOSING_LAPS} exams."
    )
    return html('<h2>Race: {}</h2><p class="hint">{}</p>', race.title, words)


def verdict(race: Race) -> Markup:
    if race.state == "stopped":
        words = f"The race was stopped {race.progress:.0%} of the way, so it has no verdict."
    elif race.tested_nothing:
        words = (
            "Both sides played the very same runs, so there is no verdict. Whatever sets them apart never "
            f"came into play in {race.steps:,} steps."
        )
    elif len(race.seeds) < FEWEST_SEEDS_FOR_A_VERDICT:
        words = f"It takes at least {FEWEST_SEEDS_FOR_A_VERDICT} seeds to tell a difference from luck."
    else:
        results = [{"label": each.label, **summary(race.curves(each))} for each in race.entrants]
        return findings.verdicts(race.name, results)
    return html("<p>{}</p>", words)


def progress_words(race: Race) -> str:
    if (seconds := race.seconds_left()) is None:
        return f"{race.progress:.0%}"
    left = f"{math.ceil(seconds / 5) * 5} s" if seconds < 90 else f"{round(seconds / 60)} min"
    return f"{race.progress:.0%}, about {left} left"
