"""How the training of a visitor's own brain is going."""

from qengine.training.four_ghosts.live_run import LIVES_MEASURED, Progress
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.maze import ALL_DOTS
from qworkshop.components.markup.figures import counters, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Flag, Level, Mark, Series
from qworkshop.components.markup.words import number

MEASURE = (
    f"The chart counts the dots eaten in practice for each of the last {LIVES_MEASURED} lives lost, in "
    f"boards of {ALL_DOTS}. Practice has random moves and starts on harder levels, so it is no exam score."
)


def standing(progress: Progress, recipe: Recipe, waking: bool) -> Markup:
    steps, figure, (minutes, seconds) = progress.steps, progress.boards_a_life, divmod(progress.seconds, 60)
    figures = counters(
        ("Decisions", readout("four-trained", steps, f"{steps:,}")),
        ("Time", readout("four-seconds", progress.seconds, f"{minutes:.0f}:{int(seconds):02}")),
        ("Cleared", readout("four-boards", progress.boards, f"{progress.boards:,}")),
        ("Boards a life", readout("four-boards-a-life", figure, number(figure, 2))),
    )
    share = min(steps / recipe.steps, 1)
    words = (
        "Starting…" if waking else "Finished" if share == 1 else f"{int(100 * share)}% of {recipe.steps:,}"
    )
    bar = html('<progress aria-label="Training" value="{:.3f}"></progress><small>{}</small>', share, words)
    return html('<div class="four-standing">{}<div class="progress-line">{}</div></div>', figures, bar)


def marks(progress: Progress) -> list[Mark]:
    if not progress.curve:
        return []
    steps, figures = zip(*progress.curve, strict=True)
    return [
        Series("Boards a life", steps, figures),
        Level("A whole board on one life", 1),
        *(Flag(Recipe.kinds()[name].label, step) for step, name in progress.changes),
    ]


def about(search: bool) -> Markup:
    senses = "weighs what a hand-written route search finds" if search else "has no route search to help it"
    return html(
        "<small>It starts from random weights, and {}. The maze shows it as it is now.</small>", senses
    )
