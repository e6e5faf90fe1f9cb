"""Things to try. Each starts from `PLAIN`, and keeps the seed."""

from qengine.worlds.four_ghosts.levels import LEVELS
from qworkshop.keeping.keeper import Try

PLAIN = {"player": "brain", "brain": "final", "speed": "1", "level": 1, "targets": False, "senses": False}
LOST_LIFE = "lost-life"
TRIES = {
    "skill": Try(
        "Watch skill grow",
        "The early brain, here at 10×, seldom clears a board. Then pick Middle and Final: "
        "they clear board after board.",
        {"brain": "early", "speed": "10", "again": False},
    ),
    "targets": Try(
        "Read the ghosts’ minds",
        "Rings mark their targets. When the first wave ends, see them jump from the corners "
        "and follow the player.",
        {"targets": True},
    ),
    LOST_LIFE: Try(
        "Find the fatal move",
        "Skips to the move on which the early brain is first caught. "
        "Press “See the update”: did it see that coming?",
        {"brain": "early", "ahead": "one"},
    ),
    "room": Try(
        "Survive with no defence",
        f"On level {len(LEVELS)} ghosts outrun the player and can’t be eaten. "
        "See the shaded room to run shrink when they block the way, and then open up again.",
        {"level": len(LEVELS), "senses": True},
    ),
}
