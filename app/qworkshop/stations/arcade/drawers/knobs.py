"""The knobs that apply while the brain runs."""

from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import BUILT_IN
from qworkshop.components.layout import Part, grid, stack
from qworkshop.stations.arcade.parts import ArcadeParts
from qworkshop.stations.arcade.settings import GYM_ONLY, SHORT_LABELS

MAIN = ("learning_rate", "epsilon", "sync_every", "batch", "memory", "replay", "frozen", "double")
FINE = ("explore_steps", "learn_after", "update_every", "games", "final_rate", "settle_steps")
RULES = [name for name in GYM_ONLY if name not in (*GymSettings.NEW_BRAIN, "speeds")]


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state

    def restore() -> None:
        if (defaults := state.settings.with_default_knobs()) != state.settings:
            state.carry_on(defaults, "restoring the defaults", "Defaults restored")

    def has_speeds() -> bool:
        return bool((task := BUILT_IN.get(state.settings.task)) and task.speeds)

    def rules() -> Part:
        return grid(*map(arcade.knob, RULES), arcade.bind(arcade.knob("speeds"), visible=has_speeds))

    return stack(
        grid(*(arcade.knob(name, label=SHORT_LABELS.get(name, "")) for name in MAIN)),
        arcade.button("Restore defaults", restore),
        arcade.drawer("Schedules", lambda: grid(*map(arcade.knob, FINE)), "When it explores and learns"),
        arcade.outside_the_maze(arcade.drawer("Rules", rules, "Time limit, masks and speeds")),
    )
