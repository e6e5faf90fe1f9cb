"""The DQN family: each refinement's knob, beside what it does in the maze."""

from functools import partial

from qengine.training.arcade.experiments import LESSONS
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.controls import Group, Press
from qworkshop.stations.arcade.panes.lessons import lesson_of
from qworkshop.stations.arcade.parts import ArcadeParts, hint
from qworkshop.stations.arcade.settings import label_of

MEMBERS = ("sync", "double", "loss", "n_step", "dueling", "prioritized", "noisy", "hidden")


def build(arcade: ArcadeParts) -> Part:
    state, races = arcade.state, arcade.races
    tau = arcade.bind(arcade.knob("tau", help=False), visible=lambda: state.settings.sync == "soft")

    def line(name: str) -> Group:
        problem = state.settings.kinds()[name].help
        problem += " It needs a new brain." * (name in state.settings.NEW_BRAIN)
        if not (lesson := LESSONS.get(lesson_of(name))):
            return races.line(name, problem)
        seek = partial(races.choose, lesson.shows, seek=True)
        return races.line(
            name,
            problem,
            after=Press(
                "See where it matters", seek, style="race-link", name=f"See where it matters: {lesson.title}"
            ),
        )

    def member(name: str) -> Part:
        knob = stack(arcade.knob(name, help=False, label=label_of(name)), tau if name == "sync" else None)
        return box("race-member", knob, arcade.controls(partial(line, name)))

    return stack(
        hint(
            "Each refinement treats a weakness of DQN (deep Q-network), the Arcade’s way of learning. The "
            "verdicts are from the maze, which is too easy to need them all."
        ),
        box("race-lines", *map(member, MEMBERS)),
    )
