"""The stations in order, with the words that the page shows before Python has loaded."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    title: str
    topic: str
    lead: str
    view: str
    """The station's class, as `module:Class`. It is imported when the station is first opened."""
    onward: str
    """HTML at the foot of the station: the next stop on the guided path."""
    preview: Callable[[], str] = str
    """HTML computed at build time and shown until the station is live."""
    pack: str = ""
    """The station's Python, if `app.pack` doesn't hold it. It is downloaded on the first visit."""


STATIONS = {
    "bench": Entry(
        "Bench",
        "1 · One update, worked out",
        "A “brain” learns this maze by guessing what each move is worth. What happens next "
        "gives a better guess, the target, and a nudge shrinks the gap between them.",
        "qworkshop.stations.bench.view:Bench",
        'One update fixes one guess. <a href="#tank">See many add up in the Ripple Tank&nbsp;→</a>',
        lambda: pkgutil.resolve_name("qworkshop.stations.bench.preview:preview")(),
    ),
    "tank": Entry(
        "Ripple Tank",
        "2 · Value spreads",
        "At first no square knows that the cherry exists. Each update lets a square learn from its "
        "neighbour, so the news spreads outward like a ripple.",
        "qworkshop.stations.tank.view:Tank",
        'You have seen value spread. <a href="#arcade">Train a brain of your own in the Arcade&nbsp;→</a>',
    ),
    "arcade": Entry(
        "Arcade",
        "3 · A network learns, live",
        "A new brain knows nothing about the maze. It plays, remembers what happened, and repeats the "
        "Bench’s update thousands of times until it wins.",
        "qworkshop.stations.arcade.view:Arcade",
        'The same update scales up. <a href="#four-ghosts">Watch it face four ghosts&nbsp;→</a>',
    ),
    "four-ghosts": Entry(
        "Four ghosts",
        "4 · The full 1980 game",
        "A hand-written search finds safe routes, and a network learned to weigh them with the same update "
        "as the Bench. Watch it play, pause on any decision, or take the stick yourself.",
        "qworkshop.stations.four_ghosts.view:FourGhosts",
        'Now try it with pencil and paper. <a href="#blackboard">Go to the Blackboard&nbsp;→</a>',
        lambda: pkgutil.resolve_name("qworkshop.stations.four_ghosts.preview:preview")(),
    ),
    "blackboard": Entry(
        "Blackboard",
        "5 · Worked examples",
        "The pencil-and-paper side of the course. Make a forecast, reveal the steps one at a time, "
        "and change any number to see what follows.",
        "qworkshop.stations.blackboard.view:Blackboard",
        'You can work it by hand. <a href="#forge">Now write it yourself in the Forge&nbsp;→</a>',
    ),
    "forge": Entry(
        "Forge",
        "6 · Write it yourself",
        "Build DQN in real Python, one small function at a time. When one is wrong, you are told "
        "which slip you made, and you can watch what it does.",
        "qworkshop.stations.forge.view:Forge",
        'That is the last station. <a href="#bench">Back to the Bench&nbsp;→</a>',
        pack="forge.pack",
    ),
}
