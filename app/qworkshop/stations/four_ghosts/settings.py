"""Everything that a link to Four ghosts carries."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from qengine.settings import Settings, any_seed, choice, declared, switch, text, whole
from qengine.training.four_ghosts.live_run import KNOBS
from qengine.training.four_ghosts.recipe import QUICK, Recipe
from qengine.worlds.four_ghosts.levels import LAST_LEVEL
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.stations.four_ghosts.model.shortcut import LONGEST

BRAINS = {"early": "Early", "middle": "Middle", "final": "Final"}
"""The shipped ones."""
OWN = "own"
EVERY_BRAIN = BRAINS | {OWN: "Your own"}
SEEDS = 1_000_000


def from_recipe(name: str, **otherwise: str) -> Any:
    """A setting as the recipe declares it, with the quick plan's default."""
    kind = Recipe.kinds()[name]
    return declared(replace(kind, default=kind.take(QUICK.get(name, kind.default)), **otherwise))


@dataclass(frozen=True)
class FourGhostsSettings(Settings):
    player: str = choice(
        "brain",
        {"brain": "The brain", "you": "You"},
        label="Who plays",
        help="You can take over, or hand back, in the middle of a game.",
    )
    brain: str = choice(
        "final",
        EVERY_BRAIN,
        label="Brain, by stage of training",
        help="Three moments of one training run, or a brain that you train.",
    )
    speed: str = choice(
        "1",
        {"1": "1×", "3": "3×", "10": "10×", "flat-out": "Flat out"},
        label="Speed",
        help="It never changes how the brain’s game goes.",
    )
    level: int = whole(1, 1, LAST_LEVEL, log=True, label="Start at level", help="Where each game begins.")
    seed: int = any_seed(0, largest=SEEDS - 1, help="The same seed, level and brain replay one game.")
    decision: int = whole(
        0, 0, 1_000_000, label="Decision", help="Opens the game paused there. 0 plays from the start."
    )
    moves: str = text(
        "", longest=LONGEST, label="Moves", help="Written by the page, to reach a late decision sooner."
    )
    look: str = choice(
        "best",
        {name: name for name in ("best", *MOVE_NAMES)},
        label="Look into",
        help="The direction that the shading and the update are about, at that decision.",
    )
    targets: bool = switch(False, label="Ghosts’ targets", help="Marks the tile that each ghost aims for.")
    senses: bool = switch(False, label="What the brain senses", help="Shades the room it has to run in.")
    again: bool = switch(True, label="Play on after game over", help="The brain goes on to the next seed.")
    ahead: str = choice(
        "one",
        {"one": "One", "trained": "As in training"},
        label="Moves in the target",
        help="How many real rewards the worked update adds up.",
    )

    training_seed: int = from_recipe(
        "seed", label="Training seed", help="Fixes your brain’s starting weights and practice games."
    )
    search: bool = from_recipe("search")
    point_reward: float = from_recipe("point_reward")
    life_reward: float = from_recipe("life_reward")
    hunger_reward: float = from_recipe("hunger_reward")
    gamma: float = from_recipe("gamma")
    epsilon_most: float = from_recipe("epsilon_most")
    epsilon_least: float = from_recipe("epsilon_least")
    steps: int = from_recipe("steps")

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        brought: dict[str, Any] = {"speed": "1"} if given.get("player") == "you" else {}
        if given.get("brain") == OWN and "seed" in given:
            brought["training_seed"] = given["seed"]
        return brought

    def recipe(self, **more: Any) -> Recipe:
        knobs = {name: getattr(self, name) for name in KNOBS}
        return Recipe.of(plan="quick", seed=self.training_seed, search=self.search, **knobs, **more)

    def for_brain(self, recipe: Recipe) -> "FourGhostsSettings":
        """With a brain of one's own in play, and the settings that it was trained by."""
        knobs = {name: getattr(recipe, name) for name in KNOBS}
        return replace(self, brain=OWN, training_seed=recipe.seed, search=recipe.search, **knobs)

    @property
    def own(self) -> bool:
        return self.brain == OWN

    @property
    def person(self) -> bool:
        return self.player == "you"

    @property
    def frames_a_picture(self) -> int | None:
        """None is flat out."""
        return None if self.speed == "flat-out" else int(self.speed)

    @property
    def game(self) -> tuple[str, int, int]:
        """Changing any of these starts another game."""
        return self.brain, self.seed, self.level
