"""The stations in order, with the words that the page shows before Python has loaded."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    title: str
    lead: str
    """One line on a laptop, and two on a phone."""
    view: str
    """The station's class, as `module:Class`. It is imported when the station is first opened."""
    onward: str
    """HTML at the foot of the station: the next stop on the guided path."""
    preview: Callable[[], str] = str
    """HTML computed at build time and shown until the station is live."""


STATIONS = {
    "start": Entry("Start", "", "qworkshop.stations.start.view:Start", ""),  # Its words are in start.html.
    "bench": Entry(
        "Bench",
        "One Q-learning update, worked out: a guess at what a move is worth is nudged towards a better one.",
        "qworkshop.stations.bench.view:Bench",
        'One update fixes one guess. <a href="#tank">See many add up in the Ripple Tank&nbsp;→</a>',
        lambda: pkgutil.resolve_name("qworkshop.stations.bench.preview:preview")(),
    ),
    "tank": Entry(
        "Ripple Tank",
        "With a table in place of a network, you can watch value spread from square to square.",
        "qworkshop.stations.tank.view:Tank",
        'You have seen value spread. <a href="#arcade">Train a brain of your own in the Arcade&nbsp;→</a>',
    ),
    "arcade": Entry(
        "Arcade",
        "A new network plays, remembers, and repeats the Bench’s update until it wins.",
        "qworkshop.stations.arcade.view:Arcade",
        'The same update scales up. <a href="#four-ghosts">Watch it face four ghosts&nbsp;→</a>',
    ),
    "four-ghosts": Entry(
        "Four ghosts",
        "The full 1980 game. A hand-written search finds safe routes, and a network learned to weigh them.",
        "qworkshop.stations.four_ghosts.view:FourGhosts",
        'Now try it with pencil and paper. <a href="#blackboard">Go to the Blackboard&nbsp;→</a>',
        lambda: pkgutil.resolve_name("qworkshop.stations.four_ghosts.preview:preview")(),
    ),
    "blackboard": Entry(
        "Blackboard",
        "Worked examples for pencil and paper. Make a forecast, reveal the steps, and change any number.",
        "qworkshop.stations.blackboard.view:Blackboard",
        'You can work it by hand. <a href="#forge">Now write it yourself in the Forge&nbsp;→</a>',
    ),
    "forge": Entry(
        "Forge",
        "Build DQN in real Python, one small function at a time, and be told which slip you made.",
        "qworkshop.stations.forge.view:Forge",
        'Each exercise belongs to a lesson. <a href="#course">Go to the course&nbsp;→</a>',
    ),
    "course": Entry(
        "Course",
        "From nothing to a DQN of your own, in three weeks.",
        "qworkshop.stations.course.view:Course",
        "",
    ),
}
