"""The brain's senses, with their values at the decision on screen, and the recipe that trained it."""

from collections.abc import Callable

from qengine.settings import Choice
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.senses import GROUP_NOTES, GROUPS, SCALE, SENSE_NAMES
from qworkshop.components.markup.controls import Group, choices
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.components.markup.words import NO_VALUE, arrow, number
from qworkshop.stations.four_ghosts.model.reports import PAGE_ORDER, GameReport

FIRST_GROUP = next(iter(GROUPS))


def introduction(recipe: Recipe) -> Markup:
    return Markup(
        f'<p class="prose">The brain never sees the picture. On entering a tile it gets {len(SENSE_NAMES)} '
        "numbers for each open direction. One network of "
        f"{recipe.architecture.size():,} weights turns each set into a value, and the highest value wins.</p>"
        '<p class="prose"><b>The richest of them come from a hand-written route search.</b> It follows '
        "the player’s routes three to four seconds ahead, and runs the ghosts’ own targeting, to find "
        "the room to run: the tiles that the player could pass before a ghost can be there. The search "
        "chooses no move. Training taught the network how to weigh what it finds, so the score is the work "
        f"of both.{'' if recipe.search else ' This brain goes without it, so those senses are all 0.'}</p>"
    )


def sense_table(report: GameReport, group: str, choose: Callable[[str], object]) -> Group:
    """One group at a time, which keeps each redraw small."""
    labels = {name: html("{} <small>{}</small>", name, len(names)) for name, names in GROUPS.items()}
    tabs = choices("Group of senses", labels, group, choose, "compact")
    first = sum(len(GROUPS[name]) for name in list(GROUPS)[: list(GROUPS).index(group)])
    decision = report.turn.decision if report.turn else None

    def value(way: int, sense: int) -> str:
        return (
            number(decision.senses[way, sense] * SCALE, 2) if decision and decision.allowed[way] else NO_VALUE
        )

    rows = (
        [name, *(value(way, sense) for way in PAGE_ORDER)] for sense, name in enumerate(GROUPS[group], first)
    )
    arrows = map(arrow, range(len(PAGE_ORDER)))
    return Group(
        "stack four-senses",
        html("<h3>Its senses, right now</h3>"),
        tabs,
        html(
            '<p class="hint">{} Each number is scaled to lie between −2 and 2. A dash is a wall.</p>',
            GROUP_NOTES[group],
        ),
        data_table(["Sense", *arrows], rows, f"Senses: {group}"),
        tag="section",
    )


def recipe_table(recipe: Recipe) -> Markup:
    rows = []
    for name, kind in recipe.kinds().items():
        value = getattr(recipe, name)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        shown = kind.options[value] if isinstance(kind, Choice) else kind.write(value)
        rows.append(
            [
                html("{}<br><small>{}</small>", kind.label, kind.help),
                write_figure(value) if is_number else shown,
            ]
        )
    table = data_table(["Setting", "Value"], rows, "The recipe")
    return html(
        '<section class="stack four-recipe"><h3>The recipe</h3><p>{}</p>{}</section>',
        recipe.reward_words,
        table,
    )
