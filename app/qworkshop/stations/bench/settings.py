"""Everything that a link to the Bench carries."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from qengine.settings import any_seed, choice, number, switch, text, whole
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import Rewards
from qworkshop.stations.bench.model.positions import PRESETS, USUAL, tidy_position
from qworkshop.stations.bench.model.presses import LONGEST, tidy_presses
from qworkshop.stations.declarations import like

STEPS_TO_REVEAL = 4
STEADY_SEED = 28
"""With most seeds, some preset's gap grows when Double DQN's pick flips. With this one, none does."""

LOOKS = ("overlay", "reveal")
"""The settings that change no number."""


@dataclass(frozen=True)
class BenchSettings(Rewards):
    position: str = text(
        USUAL,
        longest=130,
        tidy=tidy_position,
        label="Position",
        help="A preset’s name, or a code for a position of your own.",
    )
    move: str = choice(
        MOVES[PRESETS[USUAL].move],
        {name: name for name in MOVES},
        label="Move",
        help="The move that is graded. A preset brings its own.",
    )
    brain: str = choice(
        "trained",
        {"trained": "Trained", "fresh": "Fresh", "arcade": "Arcade’s"},
        label="Brain",
        help="Whose guess is graded.",
    )
    seed: int = any_seed(STEADY_SEED, help="Fixes the fresh brain’s weights and the real ghost’s luck.")
    gamma: float = like(ArcadeSettings, "gamma")
    learning_rate: float = number(
        0.0005,
        0.00001,
        1,
        step=0.00001,
        log=True,
        label="Learning rate",
        help="How far a nudge moves the weights.",
    )
    frozen: bool = switch(
        True, label="Frozen copy", help="Next values come from a copy that nudges leave alone."
    )
    double: bool = switch(
        True, label="Double DQN", help="The live network picks the next move, and the frozen copy values it."
    )
    loss: str = like(ArcadeSettings, "loss", default="huber")
    n_step: int = like(ArcadeSettings, "n_step", default=1)
    tau: float = number(
        0.1,
        0,
        1,
        label="Share τ",
        help="How far a soft update moves the frozen copy towards the live network.",
    )
    soft: bool = switch(
        False, label="Soft update after every nudge", help="The frozen copy then trails the live network."
    )
    overlay: str = choice(
        "none",
        {"none": "Plain", "values": "Values", "changes": "Changes"},
        label="Overlay",
        help="Shows each square’s value and best move, or what the nudges moved.",
    )
    reveal: int = whole(
        STEPS_TO_REVEAL, 0, STEPS_TO_REVEAL, label="Steps revealed", help="The rest are asked as questions."
    )
    nudges: str = text(
        "",
        longest=LONGEST,
        tidy=tidy_presses,
        label="Nudges",
        help="The nudges and syncs done so far, such as 100 or 10/sync/10.",
    )

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        preset = PRESETS.get(given.get("position", ""))
        return {"move": MOVES[preset.move]} if preset else {}

    @property
    def hiding(self) -> bool:
        """Whether any step is still a question. Whatever else would give its answer away is hidden too."""
        return self.reveal < STEPS_TO_REVEAL
