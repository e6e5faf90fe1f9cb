"""The comparisons to choose from, and what the chosen one has found."""

from collections.abc import Callable
from functools import lru_cache

from qengine.learners.tabular.methods import METHODS
from qengine.worlds.grid.rules import GridWorld
from qworkshop.components.markup.controls import Group, Piece, Press, progress_line
from qworkshop.components.markup.figures import readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.tries import try_cards
from qworkshop.keeping.keeper import Try
from qworkshop.stations.tank.model.comparisons import Comparison
from qworkshop.stations.tank.model.studies import READY_MADE
from qworkshop.stations.tank.panes.grid_drawing import Picture
from qworkshop.stations.tank.state import TankState

STALE = Markup(
    '<p class="note" role="status">There is no comparison for the world and settings as they now are. '
    "Press a card to make one.</p>"
)


def cards(state: TankState, choose: Callable[[str], object]) -> Group:
    settings = state.settings
    own = {"own": Try("Your own", f"{' against '.join(settings.board_names())}, in the world above.")}
    chosen = settings.study if state.comparisons.current else ""
    return Group("tank-studies", try_cards(own | READY_MADE, chosen, choose))


def status(state: TankState) -> Piece:
    if not (made := state.comparisons.current):
        return None if state.settings.study == "none" else STALE
    if made.seconds is None:
        progress = progress_line(
            made.progress, f"{made.progress:.0%}", Press("Cancel", lambda: state.compare("none"))
        )
        return Group("tank-study-running", html("<p>{}</p>", made.study.about), progress)
    banded = any(getattr(mark, "band", None) for plot in made.plots for mark in plot.marks)
    return html(
        '{}<div class="prose" role="status"><p class="hint">{}{} It took {} s.</p>{}</div>',
        _routes(made),
        made.study.about,
        " Lines are means, and bands reach two standard errors either side." * banded,
        readout("tank-study-seconds", made.seconds, f"{made.seconds:.1f}"),
        [html("<p>{}</p>", sentence.replace(" = ", "\xa0=\xa0")) for sentence in made.words],
    )


@lru_cache(maxsize=1)  # The findings are described at every redraw.
def _routes(made: Comparison) -> Markup | None:
    figures = []
    for settings, curves in zip(made.study.routes, made.results, strict=False):
        world, mean = GridWorld(settings.layout, settings), curves.values.mean(axis=1)
        picture = Picture(world, settings, mean.max(axis=1), mean, triangles=True, routed=True)
        caption = f"{METHODS[settings.method].label}: {len(picture.route) - 1} moves"
        template = "<figure><figcaption>{} <small>by the runs’ mean Q</small></figcaption>{}</figure>"
        figures.append(html(template, caption, picture.svg()))
    return html('<div class="tank-routes">{}</div>', figures) if figures else None
