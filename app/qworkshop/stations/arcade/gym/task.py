"""A Gymnasium task, as the page shows it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from qengine.errors import InputError
from qengine.network.architecture import Architecture
from qengine.network.brain import MISMATCH, Brain
from qengine.td import Array
from qengine.training.arcade.memories import Memory
from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import ACROBOT, BETTING, BUILT_IN, CART_POLE, MOUNTAIN_CAR
from qengine.worlds.betting import true_values
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Level
from qworkshop.components.markup.words import brief
from qworkshop.stations.arcade.gym.drawings.looks import LOOKS, Look
from qworkshop.stations.arcade.gym.drawings.scenes import move_bars, scene, senses_table
from qworkshop.stations.arcade.gym.drawings.value_map import value_map
from qworkshop.stations.arcade.panes.board import caption, guesses
from qworkshop.stations.arcade.settings import OWN

ABOUT = {
    CART_POLE: "Push the cart to keep the pole upright. Each move earns 1, until the pole falls, the cart "
    "leaves the track, or 500 moves are up.",
    MOUNTAIN_CAR: "The engine is too weak for the hill, so the car must swing back and forth. Each move "
    "costs 1, until it reaches the flag.",
    ACROBOT: "Only the elbow has a motor. Each move costs 1, until the tip swings above the line.",
    BETTING: "Every bet loses 0.1 on average, but its payout is very noisy. The best play is to walk away, "
    "which is worth exactly 0.",
}
NO_MAP = html('<p class="arcade-no-map hint">A map of its values appears here once the task has loaded.</p>')
OUTCOMES = {"cleared": "Passed", "over": "Game over", "cut short": "Out of time"}
ENDINGS = {"cleared": "reached the pass mark", "over": "ended its game", "cut short": "ran out of time"}
PAST_THE_LIMIT = (
    "But values look past a time limit, where the rewards stop, so short games that are cut off also part "
    "the lines."
)
LUCK = {
    "cleared": "walked away",
    "passes": "",
    "scores": "It wins by walking away from every table: a score above 0 is only luck.",
}


@dataclass(frozen=True, eq=False)
class GymFrame:
    look: Look
    senses: list[float]
    """The newest observation, however many are stacked."""
    score: float = 0
    moves: int = 0
    last_move: int | None = None
    explored: bool = False
    outcome: str = ""
    """One of `OUTCOMES`, once it has ended."""
    values: list[float | None] = field(default_factory=list)
    """None for a move that isn't allowed."""
    grid: Array = field(default_factory=lambda: np.zeros((0, 0), np.float32))
    """Each move's value in each cell of the map."""


def width(look: Look) -> int:
    """How many numbers one observation has."""
    return look.states or len(look.senses)


@dataclass(frozen=True)
class ShownGym:
    recipe: GymSettings
    rules = ("masks", "most_moves", "speeds")

    @staticmethod
    def recipe_in(brain: Brain) -> GymSettings:
        """A file only names its task. Unless the page has that one, the visitor must give its class."""
        return replace(GymSettings.written_in(brain), task=brain.senses if brain.senses in BUILT_IN else OWN)

    @property
    def title(self) -> str:
        title = BUILT_IN[self.recipe.task].title.removeprefix("The ")
        return title[0].upper() + title[1:]

    @property
    def trained_brain(self) -> str:
        return f"brains/{BUILT_IN[self.recipe.task].brain}"

    @property
    def random_score(self) -> float | None:
        return self.recipe.built_in.random_score if self.recipe.built_in else None

    @property
    def truth(self) -> Level | None:
        task, gamma = self.recipe.task, self.recipe.gamma
        if task == CART_POLE and gamma < 1:  # It earns 1 a move, and values look past the time limit.
            return Level("Most possible", 1 / (1 - gamma))
        return Level("Best play", float(true_values().max())) if task == BETTING else None

    @property
    def words(self) -> dict[str, str]:
        mark = brief(self.recipe.pass_mark) if math.isfinite(self.recipe.pass_mark) else ""
        usual = ENDINGS | {
            "about": ABOUT.get(self.recipe.task, ""),
            "passes": f"Games at {mark}+" * bool(mark),
            "scores": f"The pass mark is a mean of {mark}." * bool(mark),
            "risk": "Random moves can still spoil a practice game.",
            "values": PAST_THE_LIMIT,
        }
        return usual | LUCK if self.recipe.task == BETTING else usual

    def has_won(self, score: float, cleared: float) -> bool:
        """Up to half of the brains that still bet would pass 0 by luck. Only one that doesn't hits it."""
        return score == 0 if self.recipe.senses_name == BETTING else score >= self.recipe.pass_mark

    def check_fits(self, brain: Brain) -> None:
        own = brain.network.architecture
        if own != replace(self.architecture(self.opening()), centres=own.centres, spreads=own.spreads):
            raise InputError(MISMATCH)

    def opening(self) -> GymFrame:
        look = LOOKS[self.recipe.task]
        return GymFrame(look, [0.0] * width(look), values=[None] * len(look.moves))

    def architecture(self, frame: GymFrame) -> Architecture:
        return self.recipe.network_for(width(frame.look) * self.recipe.stack, len(frame.look.moves))

    def signs(self, frame: GymFrame) -> Sequence[str]:
        return frame.look.signs

    def board(self, frame: GymFrame, title: str) -> Markup:
        move = frame.last_move
        if self.recipe.task == BETTING and move is not None and not frame.outcome:
            move = int(np.argmax(np.array(frame.values)))  # Its last bet was made at another table.
        return html(
            '<div class="arcade-scene">{}{}</div>{}{}',
            scene(frame.look, frame.senses, move),
            caption(frame, title, OUTCOMES),
            value_map(frame.look, frame.grid, frame.senses)
            if any(each is not None for each in frame.values)
            else NO_MAP,
            guesses(frame.values, lambda best: move_bars(frame.look, frame.values, best)),
        )

    def senses(self, frame: GymFrame) -> Markup:
        return senses_table(frame.look, frame.senses)

    def remembered(self, frame: GymFrame, memory: Memory) -> tuple[Markup, Markup, str]:
        assert memory.senses is not None and memory.next_senses is not None
        look, ending = frame.look, "" if memory.discount or not self.recipe.gamma else ", then game over"
        later = " and the moves after it" * (self.recipe.n_step > 1)
        name = look.moves[memory.move]
        return (
            scene(look, memory.senses[: width(look)].tolist(), memory.move),
            scene(look, memory.next_senses[: width(look)].tolist()),
            f"{name[:1].upper()}{name[1:]}{later}{ending}",
        )
