"""The knobs that apply while the brain runs."""

from qworkshop.components.layout import Part, box, grid, stack
from qworkshop.components.markup.controls import Group, Press
from qworkshop.stations.arcade.parts import ArcadeParts
from qworkshop.stations.arcade.settings import SHORT_LABELS

MAIN = ("learning_rate", "gamma", "epsilon", "sync_every", "batch", "memory", "replay", "frozen", "double")
FINE = ("explore_steps", "learn_after", "update_every", "games", "final_rate", "settle_steps")


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state

    def restore() -> None:
        if (defaults := state.settings.with_default_knobs()) != state.settings:
            state.carry_on(defaults, "restoring the defaults", "Defaults restored")

    def buttons() -> Group:
        run = Press(
            "Stop" if state.mode == "training" else "Train",
            lambda: state.toggle("training"),
            "run",
            "primary",
        )
        return Group("row", run, Press("Restore defaults", restore))

    return box(
        "arcade-halves",
        stack(
            grid(*(arcade.knob(name, label=SHORT_LABELS.get(name, "")) for name in MAIN)),
            arcade.drawer("Schedules", lambda: grid(*map(arcade.knob, FINE)), "When it explores and learns"),
        ),
        box(
            "stack arcade-sticky",
            arcade.progress_chart("Each change leaves a marker", height=230),
            arcade.controls(buttons),
        ),
    )
