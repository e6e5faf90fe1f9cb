"""How the training of a visitor's own brain is going."""

from qengine.training.four_ghosts.progress import LIVES_MEASURED, Progress
from qengine.training.four_ghosts.recipe import Recipe
from qworkshop.components.markup.figures import counters, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Flag, Mark, Series
from qworkshop.components.markup.words import number

MEASURE = (
    f"The chart shows the points per life in practice, over the last {LIVES_MEASURED} lives lost. It is no "
    "exam: practice has random moves, and often starts on a later level."
)


def standing(progress: Progress, recipe: Recipe, waking: bool) -> Markup:
    steps, figure, (minutes, seconds) = progress.steps, progress.points_a_life, divmod(progress.seconds, 60)
    figures = counters(
        ("Decisions", readout("four-trained", steps, f"{steps:,}")),
        ("Time", readout("four-seconds", progress.seconds, f"{minutes:.0f}:{int(seconds):02}")),
        ("Boards", readout("four-boards", progress.boards, f"{progress.boards:,}")),
        ("Points a life", readout("four-points-a-life", figure, number(figure, 0))),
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
    steps, figures, too_low = zip(*progress.curve, strict=True)
    early = sum(too_low)
    start = f"Too low, until {LIVES_MEASURED} lives are lost"
    return [
        Series("Points a life", steps[early:], figures[early:]),
        Series(start, steps[: early + 1], figures[: early + 1], style="dashed"),
        *(Flag(Recipe.kinds()[name].label, step) for step, name in progress.changes),
    ]


def about(search: bool) -> Markup:
    senses = "weighs what a hand-written route search finds" if search else "has no route search to help it"
    return html(
        "<small>It starts from random weights, and {}. The maze shows it as it is now.</small>", senses
    )
