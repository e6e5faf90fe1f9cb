"""The ghosts in words: the clock that they share, and each one's rule and present business."""

import math
from typing import Any

from qengine.worlds.four_ghosts.snapshot import snapshot
from qengine.worlds.four_ghosts.state import Game
from qengine.worlds.four_ghosts.targets import CLYDE_SHYNESS
from qworkshop.components.markup.html import Markup
from qworkshop.stations.four_ghosts.screen.art import icon, sprite_of

RULES = {
    "Blinky": "Aims at the player’s own tile, and speeds up as the dots run out.",
    "Pinky": "Aims four tiles ahead of the player, to cut it off.",
    "Inky": "Aims opposite Blinky, across a spot two tiles ahead of the player.",
    "Clyde": f"Aims at the player, or at his corner when nearer than {CLYDE_SHYNESS} tiles.",
}
DOING = {
    "chase": "Chasing",
    "scatter": "Off to his corner",
    "shy": "Too close: backing off",
    "frightened": "Fleeing at random",
    "eyes": "Eaten: going home",
    "entering": "Entering the house",
    "waiting": "Waiting in the house",
    "leaving": "Leaving the house",
}
SHORTEST_DRAWN, LONGEST_DRAWN = 7, 20
"""Seconds. Waves last from one frame to for ever, so the timeline can't be to scale."""


def ghost_cards(game: Game) -> Markup:
    seen = snapshot(game)
    cards = "".join(
        f"<li><h3>{icon(sprite_of(ghost, white=False))}{ghost['name']}</h3><b>{_doing(ghost)}</b>"
        f'<p class="hint">{RULES[ghost["name"]]}</p>{_place(ghost)}</li>'
        for ghost in seen["ghosts"]
    )
    timeline = _timeline(seen["wave"], seen["fright"]["left"])
    return Markup(f'<div class="four-ghosts">{timeline}<ul>{cards}</ul></div>')


def _doing(ghost: dict[str, Any]) -> str:
    if ghost["doing"] == "waiting" and ghost["next_to_leave"]:
        return "Next to leave"
    return "Chasing, faster" if ghost["doing"] == "chase" and ghost["elroy"] else DOING[ghost["doing"]]


def _place(ghost: dict[str, Any]) -> str:
    target = ghost["target"]
    return f'<p class="unseen">Target: column {target[0]}, row {target[1]}.</p>' if target else ""


def _timeline(wave: dict[str, Any], fright_left: float) -> str:
    lengths = [*wave["lengths"], math.inf]
    now = "Scatter" if wave["scatter"] else "Chase"
    left = lengths[wave["number"]] - wave["elapsed"]
    if fright_left:
        status = f"Frightened for {_duration(math.ceil(fright_left))}: the clock waits"
    else:
        status = f"{now} from now on" if left == math.inf else f"{now} for {_duration(math.ceil(left))} more"
    parts = []
    for index, seconds in enumerate(lengths):
        # Whole seconds spare the page a redraw at every report.
        share = max(1 - math.ceil(left) / seconds, 0) if left < math.inf else 1
        done = share if index == wave["number"] else index < wave["number"]
        classes = ("chase" if index % 2 else "scatter") + " now" * (index == wave["number"])
        width = min(
            max(seconds, SHORTEST_DRAWN), LONGEST_DRAWN if index < len(lengths) - 1 else SHORTEST_DRAWN
        )
        style = f"flex-grow:{width:g};--done:{done:.0%}"
        parts.append(f'<span class="{classes}" style="{style}">{_duration(seconds)}</span>')
    described = ", then ".join(
        f"{'chase' if index % 2 else 'scatter'} {_duration(seconds)}" for index, seconds in enumerate(lengths)
    )
    return (
        f"<header><b>{status}</b></header>"
        f'<div class="four-waves" role="img" aria-label="Waves: {described}">{"".join(parts)}</div>'
        '<p class="hint">In waves, they <i class="scatter"></i>scatter to their corners, '
        'then <i class="chase"></i>chase by these rules:</p>'
    )


def _duration(seconds: float) -> str:
    if seconds == math.inf:
        return "∞"
    if seconds < 1:
        return f"1/{1 / seconds:.0f} s"
    return f"{seconds:.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"
