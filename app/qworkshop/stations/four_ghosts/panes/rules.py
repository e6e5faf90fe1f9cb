"""The rules in brief, each with its source, and the choices that the sources leave open."""

from qengine.worlds.four_ghosts.game import (
    DOT_POINTS,
    ENERGIZER_POINTS,
    EXTRA_LIFE_SCORE,
    FIRST_GHOST_POINTS,
    FRUIT_AFTER_DOTS,
    LIVES,
    STICKY_PERCENT,
)
from qengine.worlds.four_ghosts.levels import LAST_LEVEL, LEVELS, SECOND, level_table
from qengine.worlds.four_ghosts.maze import ALL_DOTS
from qengine.worlds.four_ghosts.moves import STALLED_FRAMES
from qworkshop.components.markup.figures import counters
from qworkshop.components.markup.html import Markup, html, join

RULES = [
    (
        "Scoring",
        f"A board has {ALL_DOTS} dots, worth {DOT_POINTS} points each, or {ENERGIZER_POINTS} for the four "
        f"big ones (energizers). Ghosts eaten on one energizer bring {FIRST_GHOST_POINTS}, then double each "
        f"time. Fruit appears after {' and '.join(map(str, FRUIT_AFTER_DOTS))} dots, for 9 to 10 seconds.",
        "The Basics",
    ),
    (
        "Speed",
        "Speeds change with the level. The player stops for one frame to eat a dot and three for an "
        "energizer, but can cut corners, which ghosts cannot.",
        "Speed; Cornering; Table A.1",
    ),
    (
        "Turning",
        "A ghost decides one tile ahead and never chooses to turn back. It takes the exit nearest its "
        "target as the crow flies; ties go up, then left, down, right.",
        "Looking Ahead; Intersections",
    ),
    (
        "Targets",
        "Each ghost has its own rule. When the player faces up, a sum overflows, and Pinky and Inky "
        "look as far to the left as ahead. With few dots left Blinky speeds up twice and stops scattering "
        "(“Cruise Elroy”).",
        "Meet The Ghosts",
    ),
    (
        "Waves",
        "The ghosts scatter four times, chase in between, and then chase for good. Each change makes them "
        "turn back. The clock restarts with each life and level.",
        "Scatter, Chase, Repeat…; Reversal Of Fortune",
    ),
    (
        "Fright",
        "An energizer turns the ghosts back, slows them and makes them edible, while the wave clock waits. "
        "On late levels it only turns them back. An eaten ghost’s eyes go home to revive.",
        "Frightening Behavior",
    ),
    (
        "The house",
        "Ghosts leave after their own count of dots, or a shared count after a lost life, or when the "
        "player eats nothing for a few seconds.",
        "Home Sweet Home",
    ),
    (
        "Safer places",
        "Ghosts are slow in the side tunnel. Unless frightened or eaten, they can’t turn up just above the "
        "house or at the player’s start.",
        "Areas To Exploit",
    ),
    (
        "Being caught",
        "Only sharing a tile counts, so a ghost and a player who swap tiles in one frame pass through "
        "each other.",
        "What Tile Am I In?; Just Passing Through",
    ),
]

CHOICES = [
    (
        "Decisions",
        "The brain decides on entering each tile, and holds the stick until the next.",
    ),
    (
        "Sticky stick",
        f"In each frame the brain’s stick has a {STICKY_PERCENT}% chance of staying where it was, so it "
        "can’t learn one route by heart. Yours never sticks.",
    ),
    (
        "Lives",
        f"{LIVES}, and one more at {EXTRA_LIFE_SCORE:,} points. The game ends after level {LAST_LEVEL}, "
        f"or if the brain eats no dot for {STALLED_FRAMES // (60 * SECOND)} minutes.",
    ),
    (
        "Pace",
        f"100% speed is 1.25 pixels a frame, spread evenly, at {SECOND} frames a second. Eyes move 1.5 "
        "pixels a frame, and ghosts in the house 0.5. Eating a ghost doesn’t stop the game.",
    ),
    (
        "Chance",
        "Frightened ghosts turn by our own seeded random numbers, which restart with each life and level.",
    ),
    (
        "Corners",
        "Our scatter targets lie one row below those in the Dossier’s figure: on rows 0 and 35, where it has "
        "−1 and 34. That changes a ghost’s choice at three junctions.",
    ),
    (
        "Fright times",
        "Our copy of Table A.1 cuts off the seconds and flashes of fright, so those follow other public "
        "descriptions of the game.",
    ),
]


def rules() -> Markup:
    facts = join(html("<div><dt>{}</dt><dd>{} <small>{}</small></dd></div>", *rule) for rule in RULES)
    choices = join(html("<div><dt>{}</dt><dd>{}</dd></div>", *choice) for choice in CHOICES)
    return Markup(
        '<div class="stack four-rules"><section class="stack"><h3>From the 1980 game</h3>'
        "<p>The source is Jamey Pittman’s <cite>The Pac-Man Dossier</cite>; its sections are named in small "
        f"print. No code, art or sound comes from the game itself.</p><dl>{facts}</dl></section>"
        f'<section class="stack"><h3>Our choices</h3><dl>{choices}</dl></section></div>'
    )


def this_level(level: int) -> Markup:
    table = level_table(level)
    figures = counters(
        ("Player’s speed", f"{table.player_speed}%"),
        ("Ghosts’ speed", f"{table.ghost_speed}%"),
        ("In the tunnel", f"{table.tunnel_speed}%"),
        ("Fright", f"{table.fright_seconds} s" if table.fright_seconds else "none"),
        ("Blinky hurries at", f"{table.elroy1_dots} dots"),
    )
    same = f" (as every level from {len(LEVELS)} on)" * (level >= len(LEVELS))
    return html('<section class="note stack"><h3>Level {}{}</h3>{}</section>', level, same, figures)
