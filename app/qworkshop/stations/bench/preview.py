"""The Bench's first view as plain HTML, worked out at build time and shown while Python loads."""

from qengine.network.brain import Brain
from qengine.training.arcade.brains import GAME
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.paths import static_dir
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.panes.board_card import board, board_tools, outcome
from qworkshop.stations.bench.panes.layout import PANES, framed
from qworkshop.stations.bench.panes.steps import brain_row, one_step
from qworkshop.stations.bench.panes.story import story
from qworkshop.stations.bench.settings import BenchSettings
from qworkshop.stations.bench.state import TRAINED_BRAIN

BLANK = html('<div class="bench-blank"></div>')


def preview() -> Markup:
    bench = BenchModel(Brain.load(static_dir() / TRAINED_BRAIN, GAME), BenchSettings())
    drawn: dict[str, list[Piece]] = {
        "tools": [board_tools(bench, _idle, "player", _idle)],
        "board": [board(bench, taps="")],
        "outcome": [outcome(bench)],
        **{name: [one_step(bench, at, bench.worked(), _idle)] for at, name in enumerate(PANES)},
        "sliders": [BLANK] * 3,
        "nudges": [BLANK],
        "story": [story(bench)],
        "brain": [brain_row(bench, _idle, _idle)],
    }
    return join(framed({name: list(map(_shape, drawn[name])) for name in drawn}))


def _shape(piece: Piece) -> Markup:
    """Nothing can be pressed yet, so each button leaves only its shape."""
    if isinstance(piece, Group):
        return html('<{0} class="{1}">{2}</{0}>', piece.tag, piece.style, map(_shape, piece.parts))
    if isinstance(piece, Press):
        return html('<span class="{}{}">{}</span>', piece.style, " chosen" * bool(piece.pressed), piece.label)
    return html("{}", piece)


def _idle(*_: object, **__: object) -> None:
    """Stands in for what a button would do."""
