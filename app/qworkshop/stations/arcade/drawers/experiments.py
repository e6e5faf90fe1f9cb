"""The experiments, and races of one's own."""

from functools import partial

from qengine.training.arcade.experiments import EXPERIMENTS, RACE_STEPS
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.controls import Group
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_sides import Side
from qworkshop.stations.arcade.parts import ArcadeParts


def build(arcade: ArcadeParts) -> Part:
    def card(name: str) -> Group:
        return arcade.races.finding(name, apply=partial(arcade.state.experiment, name))

    return stack(
        html(
            '<p class="prose">Each has the usual story, and what a recorded race found. <b>Apply</b> makes '
            "the change to your brain. But one run can be a fluke, so <b>Race</b> trains new brains with "
            "and without the change, each with its own luck, or seed.</p>"
        ),
        arcade.controls(lambda: Group("arcade-cards", *map(card, EXPERIMENTS))),
        box("arcade-halves", arcade.races.option("seeds"), arcade.races.option("quick")),
        arcade.drawer("A race of your own", lambda: own_race(arcade), "Any two settings"),
    )


def own_race(arcade: ArcadeParts) -> Part:
    races = arcade.races
    sides = (Side("A", senses="compass"), Side("B", senses="compass", gamma="0.5"))

    def usual_steps() -> int:
        return max(RACE_STEPS[side.settings.senses] for side in sides)

    def start() -> None:
        races.start(Race("A against B", [side.entrant for side in sides], races.seeds, races.options.steps))

    arcade.on_change(usual_steps, lambda: races.turn("steps", usual_steps()))
    return box(
        "arcade-halves",
        *(arcade.controls(partial(side.form, lambda: arcade.state.settings.recipe)) for side in sides),
        races.option("steps"),
        box("arcade-middle", arcade.button("Race A against B", start, "primary")),
    )
