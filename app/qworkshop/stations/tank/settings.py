"""Everything that a link to the Ripple Tank carries."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Self

from qengine.settings import Settings, choice, switch, text, whole
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import LARGEST_SIDE
from qworkshop.stations.tank.history import LONGEST, History

COMPARABLE = {
    "method": "Method",
    "brain": "Table or network",
    "gamma": "Discount γ",
    "epsilon": "Exploration ε",
    "alpha": "Learning rate α",
    "n": "Moves to look ahead, n",
    "lam": "Trace decay λ",
    "traces": "Kind of traces",
    "planning": "Planning steps",
    "baseline": "Baseline",
}


def second(name: str, default: object) -> Any:
    """The second board's own value of a setting."""
    kind = dataclasses.replace(
        TankSettings.kinds()[name],
        default=default,
        label=f"{COMPARABLE[name]}, on board B",
        help=f"Used when compare is {name}.",
    )
    return dataclasses.field(default=default, metadata={"kind": kind})


@dataclass(frozen=True)
class StationSettings(TankSettings):
    speed: int = whole(20, 1, 5000, log=True, label="Speed", help="Steps a second while exploring.")
    show: str = choice(
        "values",
        {"values": "Learned", "truth": "Truth", "error": "Error"},
        label="Show on the grid",
        help="The error is the learned value less the true one.",
    )
    numbers: bool = switch(False, label="Numbers", help="Write each square’s value on it.")
    compare: str = choice(
        "off",
        {"off": "No second board"} | COMPARABLE,
        label="A second board differs in",
        help="The one setting in which board B differs from board A.",
    )
    b_method: str = second("method", "sarsa")
    b_brain: str = second("brain", "network")
    b_gamma: float = second("gamma", 0.5)
    b_epsilon: float = second("epsilon", 0.8)
    b_alpha: float = second("alpha", 0.1)
    b_n: int = second("n", 1)
    b_lam: float = second("lam", 0.0)
    b_traces: str = second("traces", "accumulating")
    b_planning: int = second("planning", 50)
    b_baseline: bool = second("baseline", False)
    runs: int = whole(20, 2, 100, label="Runs", help="Independent runs, each with different luck.")
    games: int = whole(100, 2, 2000, log=True, label="Games in each run", help="Or sweeps, when planning.")
    study: str = choice(
        "none",
        {name: name for name in ("none", "own", "cliff", "walk-n", "walk-lambda", "dyna")},
        label="Comparison",
        help="The comparison over many runs to show.",
    )
    history: str = text(
        "",
        longest=LONGEST,
        tidy=lambda typed: History.read(typed).write(),
        label="History",
        help="What has been done so far, such as sweep*3~step*120. Opening the link does it again.",
    )

    def in_world(self, preset: str) -> Self:
        """A fresh start in a ready-made world, with all of its settings."""
        return self.changed(world=preset, history="", **self.preset({"world": preset}))

    def boards(self) -> list[TankSettings]:
        """The settings of board A and, if there is one, board B."""
        first = TankSettings(**{name: getattr(self, name) for name in TankSettings.kinds()})
        if self.compare == "off":
            return [first]
        return [first, first.changed(**{self.compare: getattr(self, f"b_{self.compare}")})]

    def board_names(self) -> list[str]:
        """What sets each board apart."""
        name = "method" if self.compare == "off" else self.compare
        kind = self.kinds()[name]
        options = getattr(kind, "options", None)
        values = [getattr(board, name) for board in self.boards()]
        names = [
            options[value] if options else f"{COMPARABLE[name]} = {kind.write(value)}" for value in values
        ]
        return names if len(names) == 1 else [f"A: {names[0]}", f"B: {names[1]}"]


@dataclass(frozen=True)
class RunLength(Settings):
    count: int = whole(100, 1, 100_000, log=True, label="How many", help="")
    unit: str = choice("steps", {"steps": "Steps", "games": "Games"}, label="Of what", help="")


@dataclass(frozen=True)
class Size(Settings):
    rows: int = whole(1, 1, LARGEST_SIDE, label="Rows", help="")
    columns: int = whole(1, 1, LARGEST_SIDE, label="Columns", help="")
