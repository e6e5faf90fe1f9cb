"""The experiments: a card for each idea, a line for each way to break a brain, and one's own race."""

from functools import cache, partial

from qengine.training.arcade.experiments import EXPERIMENTS, LESSONS, RACE_STEPS, RACES
from qengine.training.gym_settings import GymSettings
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.controls import Group
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_evidence import FIRST_SEED
from qworkshop.stations.arcade.model.race_sides import Side
from qworkshop.stations.arcade.panes import lessons, race_pictures
from qworkshop.stations.arcade.parts import ArcadeParts
from qworkshop.stations.arcade.race_card import RaceCard
from qworkshop.stations.arcade.settings import MAZE, Recipe, task_name

OWN_TASK_STEPS = 20_000


def build(arcade: ArcadeParts) -> Part:
    def lines(clear: bool) -> Part:
        return arcade.controls(lambda: _lines(arcade, clear))

    return stack(
        _cards(arcade),
        html(
            '<div class="race-intro"><h3>Break it on purpose</h3><p class="hint"><b>Apply</b> makes the '
            "change to your brain. One run can be a fluke, so <b>Race</b> compares several, in the maze."
            "</p></div>"
        ),
        lines(clear=True),
        arcade.drawer("No clear effect in the maze", lambda: lines(clear=False)),
        arcade.drawer("A race of your own", lambda: own_race(arcade), "Any two settings"),
        box("arcade-halves", arcade.races.option("seeds"), arcade.races.option("quick")),
    )


def _cards(arcade: ArcadeParts) -> Part:
    races, runner = arcade.races, arcade.races.runner
    card = RaceCard(runner, "experiment", races.show_board)

    def chosen() -> str:
        name = arcade.state.settings.experiment
        return name if name in RACES else next(iter(LESSONS.values())).shows

    @cache
    def sketch(race: Race | None) -> Markup:
        return race_pictures.sketch(race) if race else html("<svg></svg>")

    def show() -> None:
        if race := runner.as_recorded(chosen()):
            card.show(race)

    def come_into_view() -> None:
        if races.sought and card.race:
            races.sought = False
            card.outcome.reveal()
            story.reveal("h3")

    tiles = arcade.controls(
        lambda: lessons.tiles(chosen(), lambda name: sketch(runner.as_recorded(name)), races.choose)
    )
    story = arcade.controls(lambda: lessons.story(chosen(), races.choose), "race-part")
    arcade.on_change(lambda: runner.as_recorded(chosen()), show)
    arcade.on_redraw(come_into_view)
    return stack(tiles, box("experiment stack", story, card.layout(), tag="section"))


def _lines(arcade: ArcadeParts, clear: bool) -> Group:
    def is_clear(name: str) -> bool:
        return any(each.direction != "unclear" for each in arcade.races.found(name))

    lines = (arcade.races.line(name, apply=True) for name in EXPERIMENTS if is_clear(name) == clear)
    return Group("race-lines", *lines)


def own_race(arcade: ArcadeParts) -> Part:
    """On the task that is in the Arcade. Each task keeps its own two sides."""
    races, state = arcade.races, arcade.state

    @cache
    def sides_for(task: str) -> tuple[Side, Side]:
        start = {"senses": "compass"} if task == MAZE else {}
        return Side("A", task, **start), Side("B", task, **start, gamma="0.5")

    def sides() -> tuple[Side, Side]:
        return sides_for(task_name(state.settings))

    def usual_steps() -> int:
        return max(_usual_steps(side.settings) for side in sides())

    def form(index: int) -> Group:
        return sides()[index].form(lambda: state.settings.recipe)

    def start() -> None:
        seeds = races.runner.seeds(state.settings.seed or FIRST_SEED)
        races.start(
            Race("A against B", [side.entrant for side in sides()], seeds, races.runner.options.steps)
        )

    arcade.on_change(usual_steps, lambda: races.turn("steps", usual_steps()))
    return box(
        "arcade-halves",
        *(arcade.controls(partial(form, index)) for index in range(2)),
        races.option("steps"),
        box("arcade-middle", arcade.button("Race A against B", start, "primary")),
    )


def _usual_steps(recipe: Recipe) -> int:
    if isinstance(recipe, GymSettings):
        return recipe.usual_steps if recipe.built_in else OWN_TASK_STEPS
    return RACE_STEPS[recipe.senses]
