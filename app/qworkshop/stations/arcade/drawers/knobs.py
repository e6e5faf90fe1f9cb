"""The knobs that apply while the brain runs."""

from qworkshop.components.layout import Part, grid, stack
from qworkshop.stations.arcade.parts import ArcadeParts
from qworkshop.stations.arcade.settings import SHORT_LABELS

MAIN = ("learning_rate", "epsilon", "sync_every", "batch", "memory", "replay", "frozen", "double")
FINE = ("explore_steps", "learn_after", "update_every", "games", "final_rate", "settle_steps")


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state

    def restore() -> None:
        if (defaults := state.settings.with_default_knobs()) != state.settings:
            state.carry_on(defaults, "restoring the defaults", "Defaults restored")

    return stack(
        grid(*(arcade.knob(name, label=SHORT_LABELS.get(name, "")) for name in MAIN)),
        arcade.button("Restore defaults", restore),
        arcade.drawer("Schedules", lambda: grid(*map(arcade.knob, FINE)), "When it explores and learns"),
    )
