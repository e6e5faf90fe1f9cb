"""What a link to the Arcade carries: the engine's settings, and how the page runs them."""

from dataclasses import dataclass
from typing import Any

from qengine.settings import Choice, Settings, choice, switch, whole
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.rules import Rewards
from qworkshop.components.markup.words import brief

TRAINED_BRAINS = {"board": "arcade", "compass": "arcade-compass"}
RULES_OF_PLAY = {"maze", "aggression"}
"""The settings that change the exam itself."""
PRICES = {"maze", "gamma", *Rewards.kinds()}
"""The settings that change how big a true value can be."""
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
        return ArcadeSettings(**values_of(self, ArcadeSettings))

    def with_recipe(self, recipe: ArcadeSettings, brain: str = "new") -> "ArcadePageSettings":
        return self.changed(**values_of(recipe, ArcadeSettings), brain=brain)

    def with_default_knobs(self) -> "ArcadePageSettings":
        """Everything that a running brain can take up goes back to its default, apart from the maze."""
        kept = {name: getattr(self, name) for name in (*self.NEW_BRAIN, "maze")}
        return self.with_recipe(ArcadeSettings.of(**kept), self.brain)


def trained_brain_path(senses: str) -> str:
    return f"brains/{TRAINED_BRAINS.get(senses, TRAINED_BRAINS['board'])}.npz"


def values_of(settings: Settings, of_class: type[Settings]) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in of_class.kinds()}


def differences(old: ArcadeSettings, new: ArcadeSettings) -> dict[str, Any]:
    values = values_of(new, ArcadeSettings)
    return {name: value for name, value in values.items() if value != getattr(old, name)}


def describe(changes: dict[str, Any], most: int = 2) -> str:
    """Changed settings in a few words, under their knobs' labels: “Discount γ: 0.5, Replay: off”."""
    phrases = [_phrase(name, value) for name, value in changes.items()]
    more = f" and {len(phrases) - most} more" if len(phrases) > most else ""
    return ", ".join(phrases[:most]) + more


def describe_unusual(recipe: ArcadeSettings) -> str:
    return describe({name: getattr(recipe, name) for name in recipe.write_briefly()}, most=3) or "Defaults"


def label_of(name: str) -> str:
    """A knob's label, without the textbook's term in brackets."""
    return SHORT_LABELS.get(name) or ArcadeSettings.kinds()[name].label.partition(" (")[0]


def _phrase(name: str, value: Any) -> str:
    kind = ArcadeSettings.kinds()[name]
    if name == "maze" and "/" in value:
        return "Your own maze"
    if isinstance(kind, Choice):
        return f"{label_of(name)}: {kind.options[value].partition(':')[0]}"
    return f"{label_of(name)}: {brief(value, 5) if type(value) in (int, float) else kind.write(value)}"
