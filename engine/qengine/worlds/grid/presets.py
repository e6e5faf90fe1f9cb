"""Ready-made grid worlds, each with the settings that its source uses.

The policy's learning rate is our own: it is smaller where returns are large, and larger where they are small.

"Sutton and Barto" is *Reinforcement Learning: An Introduction*, 2nd edition.
"""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Preset:
    label: str
    text: str
    settings: dict[str, Any]
    note: str
    """Where the world comes from, and how that source's convention differs from ours."""


PRESETS = {
    "cherry": Preset(
        "Cherry and ghost",
        """
        .......
        .##..G.
        ....#..
        .#..#H.
        .#.....
        S......
        """,
        {},
        "One cherry, one ghost and a few walls.",
    ),
    "cliff": Preset(
        "Cliff walking",
        """
        ............
        ............
        ............
        SCCCCCCCCCCG
        """,
        {"gamma": 1, "step_reward": -1, "goal_reward": -1, "alpha": 0.5, "epsilon": 0.1}
        | {"policy_rate": 0.01},
        "Sutton and Barto, example 6.6. Every move pays −1, and a fall pays −100 and goes back to the start. "
        "Here an end square’s reward replaces the move cost, so the cherry pays −1 to match the book.",
    ),
    "random-walk": Preset(
        "19-state random walk",
        "H.........S.........G",
        {"gamma": 1, "goal_reward": 1, "hazard_reward": -1, "moves": "left-right", "alpha": 0.4}
        | {"method": "n-step-td"},
        "Sutton and Barto, example 7.1. The player moves only left and right; the ends pay −1 and +1.",
    ),
    "dyna-maze": Preset(
        "Dyna maze",
        """
        .......#G
        ..#....#.
        S.#....#.
        ..#......
        .....#...
        .........
        """,
        {
            "gamma": 0.95,
            "goal_reward": 1,
            "alpha": 0.1,
            "epsilon": 0.1,
            "policy_rate": 1,
            "time_limit": 5000,
            "method": "dyna-q",
        },
        "Sutton and Barto, example 8.1. Only the cherry pays, and it is 14 moves away.",
    ),
    "4x3": Preset(
        "The 4 × 3 world",
        """
        ...G
        .#.H
        S...
        """,
        {"gamma": 1, "goal_reward": 1, "hazard_reward": -1, "step_reward": -0.04, "slip": 0.2, "alpha": 0.1},
        "Russell and Norvig, Artificial Intelligence: A Modern Approach. Here reward is paid on entering a "
        "square, as in the 4th edition. For the 3rd edition’s values, have it paid on leaving.",
    ),
    "cs188": Preset(
        "4 × 3, as in CS188",
        """
        ...G
        .#.H
        S...
        """,
        {"goal_reward": 1, "hazard_reward": -1, "slip": 0.2, "pay": "leaving", "alpha": 0.5}
        | {"method": "value-iteration"},
        "Berkeley’s CS188. An end square pays when the player takes its exit, one move after reaching it. "
        "That course’s noise is our slip, and its living reward is our move cost with the sign turned.",
    ),
    "4x4": Preset(
        "4 × 4, random policy",
        """
        GSSS
        SSSS
        SSSS
        SSSG
        """,
        {"gamma": 1, "step_reward": -1, "goal_reward": -1, "alpha": 0.1, "policy_rate": 0.01}
        | {"method": "policy-evaluation"},
        "Sutton and Barto, example 4.1. Every move pays −1, and games start anywhere. Here an end square’s "
        "reward replaces the move cost, so the corners pay −1 to match the book.",
    ),
    "jumps": Preset(
        "5 × 5 with jumps",
        """
        S  SA+10  S  SB+5  S
        S  S      S  S     S
        S  S      S  SB'   S
        S  S      S  S     S
        S  SA'    S  S     S
        """,
        {
            "bump_reward": -1,
            "alpha": 0.2,
            "policy_rate": 0.01,
            "time_limit": 100,
            "method": "value-iteration",
        },
        "Sutton and Barto, example 3.5. Any move from A pays 10 and lands on A′, and from B it pays 5 and "
        "lands on B′. Bumping the edge pays −1. It never ends (a continuing task), so here games start "
        "anywhere and are cut short after 100 moves.",
    ),
    "windy": Preset(
        "Windy grid",
        """
        ..........
        ..........
        ..........
        S......G..
        ..........
        ..........
        ..........
        wind 0 0 0 1 1 1 2 2 1 0
        """,
        {"gamma": 1, "step_reward": -1, "goal_reward": -1, "alpha": 0.5, "epsilon": 0.1, "policy_rate": 0.01}
        | {"time_limit": 10_000, "method": "sarsa"},
        "Sutton and Barto, example 6.5. Every move pays −1, and the wind on the square that it leaves "
        "blows the player up by one or two more. The shortest route takes 15 moves.",
    ),
    "frozen-lake": Preset(
        "Frozen Lake",
        """
        SFFF
        FHFH
        FFFH
        HFFG
        """,
        {"gamma": 0.99, "goal_reward": 1, "hazard_reward": 0, "slip": 2 / 3, "alpha": 0.1, "time_limit": 100},
        "Gymnasium’s FrozenLake-v1. A move goes ahead or to either side, a third of the time each. "
        "The ghosts are its holes: they end the game and pay nothing.",
    ),
}
