"""Things to try. Each starts from the usual settings, so it shows what it promises."""

from dataclasses import dataclass

from qworkshop.keeping.keeper import Try


@dataclass(frozen=True)
class BenchTry(Try):
    pane: str = "story"
    """Where to look."""
    closes: float = 0
    """If given, the learning rate is set so that a nudge closes this share of the gap."""


TRIES = {
    "fear": BenchTry(
        "Teach it to fear the ghost",
        "A fresh brain is caught 100 times, and its guess sinks. On the board, see how that one lesson "
        "spills onto squares that it never stood on.",
        {"brain": "fresh", "position": "into-the-ghost", "overlay": "changes", "nudges": "100"},
        closes=0.1,
    ),
    "overshoot": BenchTry(
        "Overshoot",
        "With too high a learning rate, a nudge jumps past the target. Look for the zigzag in the chart.",
        {"brain": "fresh", "position": "fleeing", "double": False, "nudges": "10"},
        closes=1.8,
    ),
    "moving": BenchTry(
        "Chase a moving target",
        "Here every move pays well, and there is no frozen copy, so each nudge drags the target up along "
        "with the guess. Switch the copy on and nudge again: now the target holds still.",
        # Under Double DQN the live network would still pick the next move, and the target could hop.
        {"brain": "fresh", "position": "into-a-wall", "move_reward": 100, "nudges": "100"}
        | {"frozen": False, "double": False},
        closes=0.1,
    ),
    "short": BenchTry(
        "Live for the moment",
        "With a discount of 0 the next board counts for nothing, and the target is the reward alone.",
        {"gamma": 0},
        pane="target",
    ),
}
