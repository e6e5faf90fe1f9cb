"""The panes beside the maze: the scoreboard, the brain's values, and the games that have finished."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES, TILE_PIXELS
from qengine.worlds.four_ghosts.snapshot import ROOM_NOTES, snapshot
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.figures import counters, data_table, idea, q_bars, readout
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.words import arrow, number
from qworkshop.stations.four_ghosts.model.reports import PAGE_ORDER, GameReport, listed_values
from qworkshop.stations.four_ghosts.screen.art import icon
from qworkshop.stations.four_ghosts.settings import EVERY_BRAIN

Tell: TypeAlias = Callable[..., object]
"""Sends the runner a command."""


def scoreboard(report: GameReport) -> Markup:
    seen = snapshot(report.game)
    score, level, lives, fruit, player = (
        seen[name] for name in ("score", "level", "lives", "fruit", "player")
    )
    pictured = '<span role="img" aria-label="{}">{}</span>'
    players = html(pictured, lives, icon("player-0") * lives or "0")
    prize = html(pictured + " {:,}", fruit["name"], icon(fruit["name"]), fruit["points"])
    figures = counters(
        ("Score", readout("four-score", score, f"{score:,}")),
        ("Level", readout("four-level", level, str(level))),
        ("Lives", readout("four-lives", lives, players)),
        (f"Fruit, {math.ceil(fruit['left'])} s left" if fruit["left"] else "Fruit", prize),
    )
    where = (
        f"The player is in column {player['x'] // TILE_PIXELS}, row {player['y'] // TILE_PIXELS}, "
        f"facing {player['facing']}. Dots left: {seen['dots_left']}."
    )
    return html('<div class="four-scoreboard">{}<p class="unseen">{}</p></div>', figures, where)


def thinking(report: GameReport, tell: Tell, see_update: Callable[[], object]) -> Piece:
    """The value of each direction. In a pause, a direction can be picked for a closer look."""
    turn, person = report.turn, report.settings.person
    if turn is None:
        return None
    best = PAGE_ORDER.index(turn.decision.move)
    words = html(
        "<header><h2>What the brain {}</h2><small>{}decision {}</small></header>"
        '<p class="hint">Its {} at the reward to come from each open direction (Q-value).</p>{}',
        "would do" if person else "thinks",
        "last " * report.over,
        readout("four-decision", turn.number, f"{turn.number:,}"),
        idea("guess", "guess"),
        q_bars(listed_values(turn.decision), chosen=best, tag="best", write=partial(number, places=2)),
    )
    foot: list[Piece]
    if report.study:
        foot = [directions(report, tell), Press("See the update", see_update, style="unprojected")]
    elif person:
        foot = [html('<p class="hint">The blue arrow in the maze shows its best move as you play.</p>')]
    else:
        foot = [html('<p class="hint">It takes the highest. Pause to look into one decision.</p>')]
    return Group("four-thinking", words, Group("", *foot, tag="footer"))


def directions(report: GameReport, tell: Tell) -> Group:
    """A button for each direction. The one pressed is what the overlay and the update are about."""
    allowed = report.turn.decision.allowed if report.turn else ()
    presses = (
        Press(
            arrow(move, "Look into"),
            partial(tell, "consider", way),
            pressed=way == report.move,
            disabled=not allowed[way],
        )
        for move, way in enumerate(PAGE_ORDER)
    )
    ways = Group("segments compact", *presses, label="Direction")
    return Group("four-directions", html("<small>Look into</small>"), ways)


def over_the_maze(report: GameReport, waking: bool, tell: Tell) -> Piece:
    """What the visitor is waiting for, if anything."""
    if waking:
        return html('<div class="four-wait card" role="status">Waking the brain…</div>')
    if report.mode != "seeking" or report.turn is None:
        return None
    done, goal = report.turn.number, report.goal.decision
    where = f"decision {goal:,}" if goal else "a lost life"
    bar = (
        html('<progress aria-label="Progress" value="{}" max="{}"></progress>', done, goal) if goal else None
    )
    words = html("<b>Replaying to {}</b>{}<small>Now at decision {:,}</small>", where, bar, done)
    return Group("four-wait card", words, Press("Stop here", partial(tell, "pause")))


def under_the_maze(report: GameReport) -> Markup:
    lines = []
    if report.settings.person:
        lines.append("Steer with the arrow keys, WASD, a swipe on the maze, or the pad. P pauses.")
    if report.settings.targets:
        lines.append(
            "A ring marks each ghost’s target; a broken ring, one that lies beyond the maze. When the player "
            "faces up, Pinky and Inky also aim to its left: a bug in the original."
        )
    if report.settings.senses:
        way = DIRECTION_NAMES[report.move] if report.mode == "paused" else "the way it is heading"
        keys = (
            html('<span><i style="--layers:{}"></i>{}</span> ', len(ROOM_NOTES) - index, note)
            for index, note in enumerate(ROOM_NOTES.values())
        )
        lines.append(html("Room to run, going {}: {}", way, keys))
    return join(html('<p class="hint four-keys">{}</p>', line) for line in lines)


def finished_games(reports: Iterable[GameReport]) -> Markup:
    rows = [
        [
            f"{EVERY_BRAIN[report.settings.brain]} brain" if report.unaided else "You",
            str(report.settings.seed),
            " to ".join(map(str, sorted({report.settings.level, report.game.level}))),
            html("<b>{:,}</b>", report.game.score),
        ]
        for report in reports
    ]
    if not rows:
        return html('<p class="note">Finished games will be listed here.</p>')
    return data_table(["Player", "Seed", "Levels", "Score"], rows, "Finished games")
