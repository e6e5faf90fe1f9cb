"""The picture card's HTML: the boards with their legend, the counters, and warnings about the world."""

from collections.abc import Callable

from qengine.learners.tabular.tuning import CONSTANT
from qengine.worlds.grid.text import doubt
from qworkshop.components.markup.figures import counters, readout, value_key
from qworkshop.components.markup.html import EMPTY, Markup, html, join
from qworkshop.components.markup.words import brief, number
from qworkshop.stations.tank.model.board import Board
from qworkshop.stations.tank.panes.grid_drawing import MOST_COLUMNS_WITH_NUMBERS
from qworkshop.stations.tank.panes.last_update import last_update
from qworkshop.stations.tank.panes.squares import (
    SHOWN,
    picture_of,
    square_details,
    square_in_words,
    values_table,
)
from qworkshop.stations.tank.state import TankState

KEYS = "Arrow keys choose a square, and Enter uses the chosen tool on it. With the Steer tool they move."
LONG_GAME = 1000


def boards_html(state: TankState) -> Markup:
    settings, layout = state.settings, state.settings.layout
    pictures = [picture_of(board, settings.show) for board in state.boards]
    scale, paired = max(picture.scale for picture in pictures), len(pictures) > 1
    figures = [
        html(
            '<figure>{caption}<div class="tank-board{painting}" role="application" tabindex="0" '
            'aria-label="{name}: a grid of {rows} rows and {columns} columns. {keys}" '
            'data-keys data-rows="{rows}" data-columns="{columns}">{grid}</div>{bars}</figure>',
            caption=html("<figcaption>{}</figcaption>", name) * paired,
            painting=" painting" * state.tools.painting,
            name=name,
            rows=layout.rows,
            columns=layout.columns,
            keys=KEYS,
            grid=picture.svg(scale, settings.numbers, state.tools.cursor),
            bars=picture.bars(scale),
        )
        for picture, name in zip(pictures, settings.board_names(), strict=True)
    ]
    keys = Markup('<span><b class="swatch tank-glow"></b> Gets credit</span>') * any(
        board.glows for board in state.boards
    )
    if settings.numbers and layout.columns > MOST_COLUMNS_WITH_NUMBERS:
        keys += Markup("<span>No room for numbers</span>")
    return html(
        '<div class="tank-boards{}" style="--shape:{:.3f}">{}</div>{}',
        " abreast" * (paired and layout.columns < 1.6 * layout.rows),
        layout.columns / layout.rows,
        figures,
        value_key(SHOWN[settings.show], scale, 3, keys),
    )


def counters_html(state: TankState) -> Markup:
    def counter(name: str, count: Callable[[Board], int]) -> Markup:
        counts = [count(board) for board in state.boards]
        return readout(f"tank-{name}", counts[0], _lettered([f"{each:,}" for each in counts]))

    squares = counter("squares", lambda board: board.run.world.model.open.sum())
    figures = counters(
        ("Know of the cherry", html("{}<small> of {}</small>", counter("known", Board.known), squares)),
        ("Sweeps", counter("sweeps", lambda board: board.run.sweeps)),
        ("Steps", counter("steps", lambda board: board.run.steps)),
        ("Games", counter("games", lambda board: board.run.games)),
    )
    notes = [html('<p class="note problem">{}</p>', warning) for warning in warnings(state)]
    return html('<div class="tank-counters">{}{}</div>', figures, notes)


def totals_html(state: TankState) -> Markup:
    runs = [board.run for board in state.boards]
    this = [number(run.earned[0], 2) for run in runs]
    last = [number(run.last_return[0] if run.games else None, 2) for run in runs]
    return counters(("This game’s total", _lettered(this)), ("Last game’s total", _lettered(last)))


def rates_html(state: TankState) -> Markup | None:
    """The rates of the next move, where they are tuned and so differ from the knobs."""
    if all(board.run.settings.tuning == CONSTANT for board in state.boards):
        return None
    rates = zip(*(board.run.rates() for board in state.boards), strict=True)
    alpha, epsilon = (_lettered([brief(each[0], 3) for each in rate]) for rate in rates)
    falls = any(board.run.settings.tuning.exploring for board in state.boards)
    return html('<p class="hint">Now α is {}{}.</p>', alpha, [", and ε is ", epsilon] * falls)


def _lettered(figures: list[str]) -> Markup:
    """Each board's figure with its letter, or the one figure that they share."""
    if len(set(figures)) == 1:
        return join(figures[:1])
    return join(
        (
            html('<span class="tank-lettered"><small>{}</small> {}</span>', *pair)
            for pair in zip("AB", figures, strict=True)
        ),
        " ",
    )


def warnings(state: TankState) -> list[str]:
    first, layout, found = state.boards[0], state.settings.layout, []
    if doubted := doubt(layout.cells, layout.columns):
        found.append(_sentence(doubted))
    if not first.can_end:
        found.append(
            "From the start there is no way to a cherry, a ghost or any other end, "
            f"so a game stops only at its time limit of {state.settings.time_limit:,} moves."
        )
    for_boards = [_board_warnings(board) for board in state.boards]
    for letter, own in zip("AB", for_boards, strict=False):
        found += [
            each if all(each in other for other in for_boards) else f"Board {letter}. {each}" for each in own
        ]
    return list(dict.fromkeys(found))


def _board_warnings(board: Board) -> list[str]:
    run, found = board.run, []
    cut_short = run.last_length[0] >= max(run.settings.time_limit, LONG_GAME)
    if cut_short and board.can_end and not run.method.predicts and not board.known():
        remedy = (
            "the policy is stuck: lower its learning rate and press Forget"
            if run.method.policy_based
            else "the player is stuck in a habit: more exploration (ε) gets it out"
        )
        found.append(f"The last game ran out of time without finding an end. If that goes on, {remedy}.")
    # Below γ = 1 there is always an answer, so there is no need to solve the world just to ask.
    if run.settings.gamma == 1 and (missing := run.truth.missing):
        found.append(_sentence(missing))
    return found


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def square_html(state: TankState) -> Markup:
    """A screen reader hears only of a square that was picked, as it would drown in a running commentary."""
    cursor, picked = state.tools.cursor, state.tools.picked
    heard = "" if state.busy or picked is None else square_in_words(state.boards[0], picked)
    if cursor is None:
        details = Markup(
            '<p class="hint">Point at a square, or tap it, to see what each move from there is worth.</p>'
        )
    else:
        details = _each(
            state, "tank-square", lambda board: square_details(board, cursor, state.settings.show)
        )
    return html('<p class="unseen" role="status">{}</p>{}', heard, details)


def update_html(state: TankState) -> Markup:
    updates = _each(state, "tank-update", lambda board: last_update(board, state.tools.cursor))
    return html('<div class="{}">{}</div>', "tank-running" * state.busy, updates)


def truth_html(state: TankState) -> Markup:
    def about(board: Board) -> Markup:
        truth, error = board.run.truth, board.error()
        return html(
            "<p>For {} they are those of {}. The error is now <b>{}</b>.{}</p>",
            board.run.method.label,
            truth.about,
            readout("tank-error", error, number(error)),
            " Squares marked “none” have no true value, and are left out of it." * bool(truth.missing),
        )

    return html(
        '<div class="stack"><p>The true values are solved from the rules. The error is how far off a typical '
        "square is (root mean square, RMS).</p>{}</div>",
        _each(state, "tank-part", about),
    )


def tables_html(state: TankState) -> Markup:
    return _each(state, "tank-part", lambda board: values_table(board, state.settings.show))


def _each(state: TankState, style: str, part: Callable[[Board], Markup]) -> Markup:
    """A part for each board, under its name if there are two."""
    titles = [html("<h3>{}</h3>", name) for name in state.settings.board_names()]
    blocks = [
        html('<div class="{}">{}{}</div>', style, title if len(titles) > 1 else EMPTY, part(board))
        for title, board in zip(titles, state.boards, strict=True)
    ]
    return html('<div class="{}s">{}</div>', style, blocks)
