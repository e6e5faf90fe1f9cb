"""The picture card's HTML: the boards with their legend, the counters, and warnings about the world."""

from collections.abc import Callable, Iterator

import numpy as np

from qengine.errors import as_sentence
from qengine.learners.tabular.tuning import CONSTANT
from qengine.worlds.grid.layout import CHERRY
from qengine.worlds.grid.text import doubt
from qworkshop.components.markup.figures import counters, readout, value_key
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.words import brief, number
from qworkshop.stations.tank.model.board import Board
from qworkshop.stations.tank.panes import squares
from qworkshop.stations.tank.panes.grid_drawing import MOST_COLUMNS_WITH_NUMBERS, Picture
from qworkshop.stations.tank.panes.last_update import last_update
from qworkshop.stations.tank.panes.scenery import starts_anywhere
from qworkshop.stations.tank.panes.targets import HINT
from qworkshop.stations.tank.settings import TankPageSettings
from qworkshop.stations.tank.state import TankState

KEYS = "Arrow keys choose a square, and Enter uses the chosen tool on it. With the Steer tool they move."
LONG_GAME = 1000
MARK_KEY = '<span><b class="swatch tank-{}"></b> {}</span>'


def boards_html(state: TankState) -> Markup:
    settings, layout = state.settings, state.settings.layout
    pictures = [squares.picture_of(board, settings.show, state.tools.cursor) for board in state.boards]
    scale, paired = max(picture.scale for picture in pictures), len(pictures) > 1
    frame = html(
        'class="tank-board{}" role="application" tabindex="0" data-keys data-rows="{}" data-columns="{}"',
        " painting" * state.tools.painting,
        *settings.size,
    )
    figures = []
    for picture, name in zip(pictures, settings.board_names(), strict=True):
        label = f"{name}: a grid of {layout.rows} rows and {layout.columns} columns. {KEYS}"
        grid = picture.svg(scale, settings.numbers, state.tools.cursor)
        parts = html("<figcaption>{}</figcaption>", name) * paired, frame, label, grid, picture.bars(scale)
        figures.append(html('<figure>{}<div {} aria-label="{}">{}</div>{}</figure>', *parts))
    shown = squares.TRIANGLES_SHOW if any(picture.quartered for picture in pictures) else squares.SHOWN
    return html(
        '<div class="tank-boards{}" style="--shape:{:.3f}">{}</div>{}<div hidden>{}</div>',
        (" abreast" if layout.columns < 1.6 * layout.rows else " stacked") * paired,
        layout.columns / layout.rows,
        figures,
        value_key(shown[settings.show], scale, 3, _keys(state, pictures)),
        [readout(name, value, "") for name, value in _for_scripts(state, pictures)],
    )


def _keys(state: TankState, pictures: list[Picture]) -> Markup:
    marks = {
        ("glow", "Gets credit"): any(board.glows for board in state.boards),
        ("glow", "Changed"): any(board.iterates for board in state.boards),
        ("wind", "Wind"): any(extra.wind for extra in state.settings.layout.extras.values()),
    }
    keys = [html(MARK_KEY, *mark) for mark, drawn in marks.items() if drawn]
    keys += [html("<span>{}</span>", words) for words in _unseen_rules(state.settings)]
    # In a long key the route keeps its place, or the buttons would jump whenever it made the line wrap.
    routed = any(picture.route or (keys and picture.may_route) for picture in pictures)
    return join([html(MARK_KEY, "route", "Greedy route") * routed, *keys])


def _unseen_rules(settings: TankPageSettings) -> Iterator[str]:
    """What bears on the board's numbers, but can't be drawn on it."""
    if starts_anywhere(settings.layout):
        yield "Starts anywhere"
    if settings.pay == "leaving":
        yield "Paid on leaving"
    if settings.bump_reward:
        yield f"A bump pays {brief(settings.bump_reward)}"
    if settings.reward_noise:
        yield f"Reward noise {brief(settings.reward_noise)}"
    if settings.numbers and settings.layout.columns > MOST_COLUMNS_WITH_NUMBERS:
        yield "No room for numbers"


def _for_scripts(state: TankState, pictures: list[Picture]) -> Iterator[tuple[str, float | None]]:
    yield "tank-gamma", state.settings.gamma
    for name, board, picture in zip(("tank", "tank-b"), state.boards, pictures, strict=False):
        rewards = picture.route_rewards
        yield f"{name}-start-value", board.run.values()[0, board.run.world.model.starts[0]]
        yield f"{name}-route-moves", len(rewards) or None
        yield f"{name}-route-total", sum(rewards) if rewards else None
        yield f"{name}-stable", board.stable
    if len(state.boards) > 1:
        yield "tank-b-known", state.boards[1].known()


def counters_html(state: TankState) -> Markup:
    def counter(name: str, count: Callable[[Board], int]) -> Markup:
        counts = [count(board) for board in state.boards]
        return readout(f"tank-{name}", counts[0], _lettered([f"{each:,}" for each in counts]))

    runs = [board.run for board in state.boards]
    total = counter("squares", lambda board: board.run.world.model.open.sum())
    known = html("{}<small> of&nbsp;{}</small>", counter("known", Board.known), total)
    about_cherry, plays = state.settings.about_the_cherry, not all(run.method.sweeps for run in runs)
    swept, iterates = not plays or runs[0].sweeps > 0, all(board.iterates for board in state.boards)
    improvements = counter("improvements", lambda board: board.iterates.improvements if board.iterates else 0)
    figures = [
        (
            "Know of the cherry" if CHERRY in state.settings.layout.cells else "Know of a prize",
            known,
            about_cherry,
        ),
        ("Last game", _last_totals(state), plays and not about_cherry),
        ("Sweeps", counter("sweeps", lambda board: board.run.sweeps), swept and not iterates),
        ("Improvements", improvements, iterates),
        ("Steps", counter("steps", lambda board: board.run.steps), plays),
        ("Games", counter("games", lambda board: board.run.games), plays),
    ]
    shown = counters(*((label, figure) for label, figure, wanted in figures if wanted))
    for_scripts = [figure for _, figure, wanted in figures if not wanted]
    return html('<div class="tank-counters">{}<div hidden>{}</div></div>', shown, for_scripts)


def totals_html(state: TankState) -> Markup:
    this = _lettered([number(board.run.earned[0], 2) for board in state.boards])
    return counters(("This game’s total", this), ("Last game’s total", _last_totals(state)))


def _last_totals(state: TankState) -> Markup:
    runs = [board.run for board in state.boards]
    return _lettered([brief(run.last_return[0], 2) if run.games else number(None) for run in runs])


def rates_html(state: TankState) -> Markup | None:
    """The rates of the next move, where they are tuned and so differ from the knobs."""
    if all(board.run.settings.tuning == CONSTANT for board in state.boards):
        return None
    rates = zip(*(board.run.rates() for board in state.boards), strict=True)
    alpha, epsilon = (_lettered([brief(each[0], 3) for each in rate]) for rate in rates)
    falls = any(board.run.settings.tuning.exploring for board in state.boards)
    return html(HINT, ["Now α is ", alpha, [", and ε is ", epsilon] * falls, "."])


def _lettered(figures: list[str]) -> Markup:
    """Each board's figure with its letter, or the one figure that they share."""
    template = '<span class="tank-lettered"><small>{}</small> {}</span>'
    lettered = (html(template, *pair) for pair in zip("AB", figures, strict=True))
    return join(lettered, " ") if len(set(figures)) > 1 else join(figures[:1])


def warnings(state: TankState) -> list[str]:
    """A warning names its board, unless it holds for both."""
    found = [list(_warnings(board)) for board in state.boards]
    shared = [each for each in found[0] if each in found[-1]]
    own = zip("AB", found, strict=False)
    return shared + [f"Board {letter}. {each}" for letter, mine in own for each in mine if each not in shared]


def _warnings(board: Board) -> Iterator[str]:
    run, layout, limit = board.run, board.run.world.layout, board.run.settings.time_limit
    if not board.can_end:
        meant_to_end = layout.ends.any() or not any(extra.pays for extra in layout.extras.values())
        if meant_to_end:
            yield (
                "From the start there is no way to a cherry, a ghost or any other end, "
                f"so a game stops only at its time limit of {limit:,} moves."
            )
    elif run.last_length[0] >= max(limit, LONG_GAME) and not run.method.predicts and not board.known():
        yield "The last game ran out of time without finding an end. If that goes on, " + (
            "the policy is stuck: lower its learning rate and press Forget."
            if run.method.policy_based
            else "the player is stuck in a habit: more exploration (ε) gets it out."
        )
    if board.stable and run.settings.gamma == 1 and (board.error() or 0) > 1e-6 * np.abs(run.values()).max():
        yield "With γ = 1, policy iteration can’t see that never ending the game is better here. Lower γ."
    if doubted := doubt(layout.cells, layout.columns, layout.extras):
        yield as_sentence(doubted)
    # Below γ = 1 there is always an answer, so there is no need to solve the world just to ask.
    if run.settings.gamma == 1 and run.truth.missing:
        yield as_sentence(run.truth.missing)


def square_html(state: TankState) -> Markup:
    """A screen reader hears only of a square that was picked, as it would drown in a running commentary."""
    cursor, picked = state.tools.cursor, state.tools.picked
    heard = "" if state.busy or picked is None else squares.in_words(state.boards[0], picked)
    details = None
    if cursor is not None:
        details = _each(
            state, "tank-square", lambda board: squares.details(board, cursor, state.settings.show)
        )
    return html('<p class="unseen" role="status">{}</p>{}', heard, details)


def update_html(state: TankState) -> Markup:
    updates = _each(state, "tank-update", lambda board: last_update(board, state.tools.cursor))
    blurs = state.replaying or (state.running and state.settings.speed > 3)  # Too quick to read.
    return html('<div class="{}">{}</div>', "tank-running" * blurs, updates)


def truth_html(state: TankState) -> Markup:
    def about(board: Board) -> Markup:
        truth, error = board.run.truth, board.error()
        return html(
            "<p>For {}, the true values are those of {}. The error is now <b>{}</b>.{}</p>",
            board.run.method.label,
            truth.about,
            readout("tank-error", error, number(error)),
            " Squares marked “none” have no true value, and are left out of it." * bool(truth.missing),
        )

    return _each(state, "tank-part", about)


def tables_html(state: TankState) -> Markup:
    return _each(state, "tank-part", lambda board: squares.table(board, state.settings.show))


def _each(state: TankState, style: str, part: Callable[[Board], Markup]) -> Markup:
    """A part for each board, under its name if there are two."""
    block = (
        '<div class="{0}"><h3>{1}</h3>{2}</div>' if len(state.boards) > 1 else '<div class="{0}">{2}</div>'
    )
    named = zip(state.settings.board_names(), state.boards, strict=True)
    blocks = [html(block, style, name, part(board)) for name, board in named]
    return html('<div class="{}s">{}</div>', style, blocks)
