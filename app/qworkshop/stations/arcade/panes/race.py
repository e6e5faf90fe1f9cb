"""A race as it runs: its lines, its progress and its verdict."""

import math
from html import escape
from typing import Any

from qengine.training.arcade.race import CLOSING_LAPS, band, summary
from qworkshop.components.markup.controls import action, progress_line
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
    usual = race.entrants[0].settings
    return [*lines, charts.random_play(usual.maze, usual.aggression)]


def heading_html(race: Race) -> str:
    senses = " and ".join(dict.fromkeys(entrant.settings.senses for entrant in race.entrants))
    seeds = counted(len(race.seeds), "seed")
    return (
        f'<h2>Race: {escape(race.title)}</h2><p class="hint">{seeds} each, {race.steps:,} steps, '
        f"{senses} senses. A line is the median, and its band holds the middle half of the seeds. "
        f"A run ends on the mean of its last {CLOSING_LAPS} exams.</p>"
    )


def outcome_html(race: Race) -> str:
    if race.state == "running":
        words = f"{race.progress:.0%}{_time_left(race.seconds_left())}"
        return progress_line(race.progress, words, action("Cancel", "cancel"))
    buttons = [action("Download every seed", "csv"), action("Close", "close", style="quiet")]
    if race.state == "stopped":
        words = f"<p>The race was stopped {race.progress:.0%} of the way, so it has no verdict.</p>"
    else:
        words = _verdict(race)
        buttons.insert(0, action("Pin these lines", "pin"))
    return (
        f'<div class="stack"><div class="note arcade-verdict" role="status">{words}</div>'
        f'<div class="row">{"".join(buttons)}</div></div>'
    )


def _verdict(race: Race) -> str:
    if race.tested_nothing:
        return (
            "<p>Both sides played the very same runs, so there is no verdict. Whatever sets them apart never "
            f"came into play in {race.steps:,} steps.</p>"
        )
    if len(race.seeds) < FEWEST_SEEDS_FOR_A_VERDICT:
        return f"<p>It takes at least {FEWEST_SEEDS_FOR_A_VERDICT} seeds to tell a difference from luck.</p>"
    results = [{"label": each.label, **summary(race.curves(each))} for each in race.entrants]
    return findings.verdicts(race.name, results)


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    left = f"{math.ceil(seconds / 5) * 5} s" if seconds < 90 else f"{round(seconds / 60)} min"
    return f", about {left} left"
