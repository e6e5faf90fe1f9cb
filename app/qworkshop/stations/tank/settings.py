"""Everything that a link to the Ripple Tank carries."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from qengine.learners.tabular.methods import METHODS
from qengine.learners.tabular.tuning import CONSTANT
from qengine.settings import Choice, Settings, choice, number, switch, text, whole
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import CHERRY, LARGEST_SIDE
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import LARGEST_REWARD
from qworkshop.stations.declarations import like

COMPARABLE = {
    "method": "Method",
    "brain": "Table or network",
    "gamma": "Discount γ",
    "epsilon": "Exploration ε",
    "alpha": "Learning rate α",
    "tuned": "Tuned rates",
    "n": "Moves to look ahead, n",
    "lam": "Trace decay λ",
    "traces": "Kind of traces",
    "planning": "Planning steps",
    "baseline": "Baseline",
}
LOGGED = (*TankSettings.kinds(), *(f"b_{name}" for name in COMPARABLE))
"""The settings that affect what is learned, so a history records their changes."""


def _on_board_b(name: str, default: object) -> Any:
    """The second board's own value of a setting."""
    label, help = f"{COMPARABLE[name]}, on board B", f"Used when compare is {name}."
    return like(TankSettings, name, default=default, label=label, help=help)


@dataclass(frozen=True)
class TankPageSettings(TankSettings):
    speed: int = whole(60, 1, 5000, log=True, label="Speed", help="Steps a second while exploring.")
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
    b_method: str = _on_board_b("method", "sarsa")
    b_brain: str = _on_board_b("brain", "network")
    b_gamma: float = _on_board_b("gamma", 0.5)
    b_epsilon: float = _on_board_b("epsilon", 0.8)
    b_alpha: float = _on_board_b("alpha", 0.1)
    b_tuned: bool = _on_board_b("tuned", False)
    b_n: int = _on_board_b("n", 1)
    b_lam: float = _on_board_b("lam", 0.0)
    b_traces: str = _on_board_b("traces", "accumulating")
    b_planning: int = _on_board_b("planning", 50)
    b_baseline: bool = _on_board_b("baseline", False)
    runs: int = whole(20, 2, 100, label="Runs", help="Independent runs, each with different luck.")
    games: int = whole(100, 2, 2000, log=True, label="Games in each run", help="Or sweeps, when planning.")
    study: str = choice(
        "none",
        {name: name for name in ("none", "own", "cliff", "walk-n", "walk-lambda", "dyna", "bias")},
        label="Comparison",
        help="The comparison over many runs to show.",
    )
    history: str = text(
        "",
        longest=8000,
        label="History",
        help="What has been done so far, such as sweep*3~step*120. Opening the link does it again.",
    )

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """People open these two worlds to check a printed table."""
        return super().preset(given) | ({"numbers": True} if given.get("world") in ("cs188", "jumps") else {})

    @classmethod
    def names_alpha(cls, values: Mapping[str, Any]) -> bool:
        return "alpha" in values or "alpha:" in values.get("history", "") or values.get("compare") == "alpha"

    @property
    def size(self) -> tuple[int, int]:
        return self.layout.rows, self.layout.columns

    @property
    def world_name(self) -> str:
        own = f"your world of {self.layout.columns} × {self.layout.rows}"
        return f"“{PRESETS[self.world].label}”" if self.world in PRESETS else own

    @property
    def about_the_cherry(self) -> bool:
        """A textbook's world asks other questions, and its cherry may be only the way out."""
        own = self.world not in PRESETS and (CHERRY in self.layout.cells or not self.layout.extras)
        return self.world == "cherry" or (own and self.goal_reward > 0)

    @cached_property
    def boards(self) -> list[TankSettings]:
        """The settings of board A and, if there is one, board B."""
        first = TankSettings(**{name: getattr(self, name) for name in TankSettings.kinds()})
        if self.compare == "off":
            return [first]
        return [first, replace(first, **{self.compare: getattr(self, f"b_{self.compare}")})]

    @cached_property
    def tunable(self) -> bool:
        """Whether `tuned` makes a difference to either board."""
        return any(replace(board, tuned=True).tuning != CONSTANT for board in self.boards)

    def board_names(self) -> list[str]:
        """What sets each board apart."""
        if self.compare == "off":
            return [METHODS[self.method].label]
        kind, label = self.kinds()[self.compare], COMPARABLE[self.compare]
        values = {"A": getattr(self, self.compare), "B": getattr(self, f"b_{self.compare}")}
        if isinstance(kind, Choice):
            return [f"{board}: {kind.options[value]}" for board, value in values.items()]
        return [f"{board}: {label} = {kind.write(value)}" for board, value in values.items()]


@dataclass(frozen=True)
class _Boxes(Settings):
    """What can be typed or turned, but is no setting of its own."""

    cost: float = number(0, -LARGEST_REWARD, LARGEST_REWARD, label="Move cost", help="")
    reward: float = number(5, -LARGEST_REWARD, LARGEST_REWARD, label="A square’s reward", help="")
    count: int = whole(100, 1, 100_000, log=True, label="How many", help="")
    unit: str = choice("steps", {"steps": "Steps", "games": "Games"}, label="Of what", help="")
    rows: int = whole(1, 1, LARGEST_SIDE, label="Rows", help="")
    columns: int = whole(1, 1, LARGEST_SIDE, label="Columns", help="")


BOXES: dict[str, Any] = _Boxes.kinds()
