"""The experiments, and races of one's own."""

from typing import TYPE_CHECKING

from qengine.training.arcade.experiments import EXPERIMENTS, RACE_STEPS
from qworkshop.components.knobs import knob
from qworkshop.components.layout import Part, box, stack
from qworkshop.stations.arcade.findings import named_action
from qworkshop.stations.arcade.sides import Side

if TYPE_CHECKING:
    from qworkshop.stations.arcade.view import Arcade

TITLE, HINT = "Experiments", "Break it on purpose, and test the folklore"


def build(arcade: "Arcade") -> Part:
    track = arcade.track

    def cards() -> str:
        each = (track.card_html(name, more=named_action("Apply", "apply", name)) for name in EXPERIMENTS)
        return f'<div class="arcade-cards">{"".join(each)}</div>'

    async def apply(name: str) -> None:
        experiment = EXPERIMENTS[name]
        if experiment.trained:
            await arcade.load_trained()
        arcade.coach.experiment(arcade.settings.changed(**experiment.changes), experiment.title)
        arcade.show_chart()

    async def pressed(action: str, name: str) -> None:
        await (track.repeat if action == "race" else apply)(name)

    return stack(
        '<p class="prose">Each card tells the usual story, then what a recorded race found. <b>Apply</b> '
        "makes the change to the brain above and marks the chart; Undo takes it back. But one run can be a "
        "fluke, so <b>Race</b> trains new brains with and without the change, several times over. "
        "Each of those runs has its own luck, fixed by a number called its seed.</p>",
        arcade.live(cards, pressed),
        box("arcade-halves", knob(track.options, "seeds"), knob(track.options, "quick")),
        arcade.drawer("A race of your own", lambda: own_race(arcade), "Any two settings"),
    )


def own_race(arcade: "Arcade") -> Part:
    track = arcade.track
    sides = (Side("A", senses="compass"), Side("B", senses="compass", gamma="0.5"))

    def usual_steps() -> int:
        return max(RACE_STEPS[side.settings.senses] for side in sides)

    def editor(side: Side) -> Part:
        def act(name: str, value: str) -> None:
            before = usual_steps()
            if name == "copy":
                side.copy(arcade.settings.recipe)
            else:
                side.act(name, value)
            if usual_steps() != before:
                track.options.change(steps=usual_steps())

        return arcade.live(side.html, act)

    def start() -> None:
        track.start("A against B", [side.entrant for side in sides], track.options.settings.steps)

    return box(
        "arcade-halves",
        *map(editor, sides),
        knob(track.options, "steps"),
        box("arcade-middle", arcade.button("Race A against B", start, "primary")),
    )
