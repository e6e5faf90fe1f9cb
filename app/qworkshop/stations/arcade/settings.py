"""What a link to the Arcade carries: the engine's settings, and how the page runs them."""

from dataclasses import dataclass
from typing import Any

from qengine.settings import choice, switch, whole
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.words import brief
from qworkshop.stations.arcade.maze.task import WORLD, own_words

SHORT_LABELS = {"n_step": "Moves per target", "sync_every": "Steps per sync"}
"""For knobs whose own label would wrap."""


@dataclass(frozen=True)
class ArcadePageSettings(ArcadeSettings):
    speed: str = choice(
        "fast",
        {"watch": "Watch", "fast": "Fast", "turbo": "Turbo"},
        label="Speed",
        help="It changes how soon the run gets somewhere, never where it gets.",
    )
    stop_after: int = whole(
        0,
        0,
        10_000_000,
        step=500,
        log=True,
        label="Stop after N steps",
        help="Training pauses at exactly N steps, and again at each multiple of N. 0 means never.",
    )
    stop_at_win: bool = switch(
        False,
        label="Stop at the first win",
        help="Training pauses at the first exam in which it clears nearly every board.",
    )
    brain: str = choice(
        "new",
        {"new": "New", "trained": "Trained"},
        label="Brain",
        help="Whether the run starts from a new brain or from the trained one.",
    )

    @property
    def recipe(self) -> ArcadeSettings:
        """Only what the engine knows, and a brain file may hold."""
        return ArcadeSettings(**_recipe_values(self))

    def with_recipe(self, recipe: ArcadeSettings, brain: str = "new") -> "ArcadePageSettings":
        return self.changed(**_recipe_values(recipe), brain=brain)

    def with_default_knobs(self) -> "ArcadePageSettings":
        """Everything that a running brain can take up goes back to its default, apart from its world."""
        kept = {name: getattr(self, name) for name in (*self.NEW_BRAIN, WORLD)}
        return self.with_recipe(ArcadeSettings.of(**kept), self.brain)


def recipe_changes(old: ArcadeSettings, new: ArcadeSettings) -> dict[str, Any]:
    return {name: value for name, value in _recipe_values(new).items() if value != getattr(old, name)}


def describe(changes: dict[str, Any], most: int = 2) -> str:
    """Changed settings in a few words, under their knobs' labels: “Discount γ: 0.5, Replay: off”."""
    phrases = [own_words(name, value) or _phrase(name, value) for name, value in changes.items()]
    more = f" and {len(phrases) - most} more" if len(phrases) > most else ""
    return ", ".join(phrases[:most]) + more


def describe_unusual(recipe: ArcadeSettings) -> str:
    return describe({name: getattr(recipe, name) for name in recipe.write_briefly()}, most=3) or "Defaults"


def label_of(name: str) -> str:
    """A knob's label, without the textbook's term in brackets."""
    return SHORT_LABELS.get(name) or ArcadeSettings.kinds()[name].label.partition(" (")[0]


def _recipe_values(settings: ArcadeSettings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in ArcadeSettings.kinds()}


def _phrase(name: str, value: Any) -> str:
    said = brief(value, 5) if type(value) in (int, float) else ArcadeSettings.kinds()[name].say(value)
    return f"{label_of(name)}: {said.partition(':')[0]}"
