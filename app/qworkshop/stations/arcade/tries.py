"""Things to try. Each runs a new brain in Turbo, apart from the trained brain's test drive."""

from qworkshop.keeping.keeper import Try

EXPERT = "expert"
TRIES = {
    "turbo": Try(
        "From nothing to a win",
        "A new brain, flat out. Watch the exam line leave random play behind, and the board get cleared.",
        {"stop_after": 100_000},
    ),
    EXPERT: Try(
        "Watch a trained brain",
        "It plays one whole game. See a move’s bar drop whenever that move leads to the ghost.",
        {"brain": "trained"},
    ),
    "compass": Try(
        "Give it a compass",
        "Now it is told what lies in each direction, not shown the board. It needs far fewer steps.",
        {"senses": "compass", "stop_after": 20_000},
    ),
    "wrong": Try(
        "Reward the wrong thing",
        "Pay it 300 points for being caught. It learns just as well, but what it learns is to lose.",
        {"senses": "compass", "caught_reward": 300, "stop_after": 20_000},
    ),
}
