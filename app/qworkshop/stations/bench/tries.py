"""Things to try. Each starts from the usual settings, so it shows what it promises."""

from dataclasses import dataclass

from qworkshop.keeping.keeper import Try


@dataclass(frozen=True)
class BenchTry(Try):
    pane: str = "story"
    """Where to look: at the "story" and the chart under it, or at the boards under the "tools"."""
    closes: float = 0
    """If given, the learning rate is set so that a nudge closes this share of the gap."""


TRIES = {
    "fear": BenchTry(
        "Teach it to fear the ghost",
        "A fresh brain is caught 100 times. See that one lesson spill onto squares where it never stood.",
        {"brain": "fresh", "position": "into-the-ghost", "overlay": "changes", "nudges": "100"},
        pane="tools",
        closes=0.1,
    ),
    "overshoot": BenchTry(
        "Overshoot",
        "With too high a learning rate, each nudge jumps past the target: a zigzag in the chart.",
        {"brain": "fresh", "position": "fleeing", "double": False, "nudges": "10"},
        closes=1.8,
    ),
    "moving": BenchTry(
        "Chase a moving target",
        "With no frozen copy, each nudge drags the target up too. Switch the copy on and nudge again: "
        "the target holds still.",
        # Under Double DQN the live network would still pick the next move, and the target could hop.
        {"brain": "fresh", "position": "into-a-wall", "move_reward": 100, "nudges": "100"}
        | {"frozen": False, "double": False},
        closes=0.1,
    ),
    "short": BenchTry(
        "Live for the moment",
        "With a discount of 0, the target is the reward alone.",
        {"gamma": 0},
        pane="tools",
    ),
}
