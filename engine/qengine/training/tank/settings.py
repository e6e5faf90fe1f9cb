"""Everything that fixes a run in the Ripple Tank."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from qengine.learners.tabular.learner import LearningSettings
from qengine.learners.tabular.methods import METHODS
from qengine.learners.tabular.tuning import CONSTANT, Tuning
from qengine.settings import any_seed, choice, switch, text, whole
from qengine.worlds.grid.layout import Layout
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import GridRules
from qengine.worlds.grid.text import LONGEST_TEXT, read_layout, write_layout


@lru_cache(maxsize=8)  # Settings are checked at every change, and a large world takes a while to read.
def _layout(world: str) -> Layout:
    return read_layout(PRESETS[world].text if world in PRESETS else world)


@lru_cache(maxsize=8)
def tidy_world(typed: str) -> str:
    name = typed.strip().lower()
    return name if name in PRESETS else write_layout(read_layout(typed), "/")


@dataclass(frozen=True)
class TankSettings(LearningSettings, GridRules):
    world: str = text(
        "cherry",
        longest=LONGEST_TEXT,
        tidy=tidy_world,
        label="World",
        help=f"One of {', '.join(PRESETS)}; or a world as text, with / between its rows.",
    )
    method: str = choice(
        "q-learning",
        {name: method.label for name, method in METHODS.items()},
        label="Method",
        help="How the values are learned.",
    )
    brain: str = choice(
        "table",
        {"table": "Table", "network": "Network"},
        label="Keep the values in a",
        help="A table has a separate number for everything. A network shares its weights between squares.",
    )
    policy: str = choice(
        "random",
        {"random": "Random moves", "best": "Best moves, with ε random"},
        label="Policy to evaluate",
        help="The fixed way of playing whose values are learned.",
    )
    time_limit: int = whole(
        1000, 1, 10_000, log=True, label="Time limit", help="The moves after which a game is cut short."
    )
    seed: int = any_seed(1, help="The same seed and settings give the same run.")
    tuned: bool = switch(
        True,
        label="Tune the rates to the method",
        help="Where a method needs it, α falls from its setting, and ε falls from 1 to its setting.",
    )

    @classmethod
    def of(cls, /, **values: Any) -> Self:
        """Whoever names a learning rate gets just that rate, unless they ask for tuning too."""
        return super().of(**({"tuned": False} if cls.names_alpha(values) else {}) | values)

    @classmethod
    def names_alpha(cls, values: Mapping[str, Any]) -> bool:
        return "alpha" in values

    def write_briefly(self) -> dict[str, str]:
        brief = super().write_briefly()
        return brief | {"tuned": "on"} if self.tuned and self.names_alpha(brief) else brief

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """A ready-made world brings its rules, and the method and rates that its source uses."""
        if given.get("world") not in PRESETS:
            return {}
        rates = ["gamma", "epsilon", "alpha", "policy_rate"]
        brought = [*GridRules.kinds(), *rates, "time_limit", "method", "policy"]
        own = PRESETS[given["world"]].settings
        return {name: cls.kinds()[name].default for name in brought} | {"tuned": "alpha" not in own} | own

    @property
    def tuning(self) -> Tuning:
        tuning = METHODS[self.method].tuning
        return tuning if self.tuned and self.brain in tuning.brains else CONSTANT

    @property
    def layout(self) -> Layout:
        return _layout(self.world)
