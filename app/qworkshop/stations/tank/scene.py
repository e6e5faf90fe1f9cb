"""The picture card's HTML: the boards with their legend, the counters, and warnings about the world."""

from html import escape

from qworkshop.components.markup import ARROWS, MOVE_NAMES, action, counters, readout
from qworkshop.stations.tank import story
from qworkshop.stations.tank.board import Board
from qworkshop.stations.tank.drawing import colour_scale, legend, picture, profile
from qworkshop.stations.tank.state import Session

KEYS = "Arrow keys choose a square, and Enter uses the chosen tool on it. With the Steer tool they move."
LONG_GAME = 1000


def boards_html(session: Session, cursor: int | None, painting: bool) -> str:
    settings, layout = session.settings, session.settings.layout
    scale, paired = colour_scale(session.boards, settings.show), len(session.boards) > 1
    figures = "".join(
        f"<figure>{f'<figcaption>{escape(name)}</figcaption>' * paired}"
        f'<div class="tank-board{" painting" * painting}" role="application" tabindex="0" '
        f'aria-label="{escape(name)}: a grid of {layout.rows} rows and {layout.columns} columns. {KEYS}" '
        f'data-rows="{layout.rows}" data-columns="{layout.columns}">'
        f"{picture(board, settings, scale, cursor)}</div>{profile(board, settings.show, scale)}</figure>"
        for board, name in zip(session.boards, settings.board_names(), strict=True)
    )
    abreast = " abreast" * (paired and layout.columns < 1.6 * layout.rows)
    shape = layout.columns / layout.rows
    key = legend(scale, settings, any(board.glows for board in session.boards))
    return f'<div class="tank-boards{abreast}" style="--shape:{shape:.3f}">{figures}</div>{key}'


def counters_html(session: Session) -> str:
    """Board A's figures, and then board B's where they differ."""
    runs = [board.run for board in session.boards]

    def both(figures: list[int]) -> str:
        return " · ".join(f"{figure:,}" for figure in dict.fromkeys(figures))

    known = [board.known() for board in session.boards]
    squares = f"<small> of {runs[0].world.model.open.sum()}</small>"
    figures = counters(
        ("Know of the cherry", readout("tank-known", known[0], both(known)) + squares),
        ("Sweeps", both([run.sweeps for run in runs])),
        ("Steps", readout("tank-steps", runs[0].steps, both([run.steps for run in runs]))),
        ("Games", readout("tank-games", runs[0].games, both([run.games for run in runs]))),
    )
    notes = "".join(f'<p class="note problem">{warning}</p>' for warning in warnings(session))
    return f'<div class="tank-counters">{figures}{notes}</div>'


def pad_html(session: Session) -> str:
    if not session.can_steer:
        return '<p class="hint">This method never plays, so there is nobody to steer.</p>'
    run = session.boards[0].run
    buttons = "".join(
        action(f"{ARROWS[move]} {MOVE_NAMES[move].title()}", "steer", MOVE_NAMES[move])
        for move in run.world.moves
    )
    hint = (
        "The game is over: the next move is from the start."
        if run.over
        else "Or tap the board, or use its arrow keys."
    )
    return f'<div class="tank-tools">{buttons}<small>{hint}</small></div>'


def warnings(session: Session) -> list[str]:
    first, found = session.boards[0], []
    if not first.can_end:
        found.append(
            "From the start there is no way to a cherry, a ghost or any other end, "
            f"so a game stops only at its time limit of {session.settings.time_limit:,} moves."
        )
    for board in session.boards:
        if first.can_end and (remedy := _remedy_if_stuck(board)):
            found.append(f"The last game ran out of time without finding an end. {remedy}")
        # Below γ = 1 there is always an answer, so there is no need to solve the world just to ask.
        if board.run.settings.gamma == 1 and isinstance(board.truth, str):
            found.append(f"{board.truth[0].upper()}{board.truth[1:]}.")
    if not session.blank and not session.written_history():
        found.append("So much has been done that a link can’t replay it, and will carry only the settings.")
    return list(dict.fromkeys(found))


def _remedy_if_stuck(board: Board) -> str:
    run = board.run
    if run.method.predicts or run.last_length[0] < max(run.settings.time_limit, LONG_GAME) or board.known():
        return ""
    if run.method.policy_based:
        return "If that goes on, the policy is stuck: lower its learning rate and press Forget."
    return "If that goes on, the player is stuck in a habit: more exploration (ε) gets it out."


def square_html(session: Session, cursor: int | None) -> str:
    if cursor is None:
        return '<p class="hint">Point at a square, or tap it, to see what each move from there is worth.</p>'
    parts = [story.square_details(board, cursor, session.settings.show) for board in session.boards]
    return _each(session, parts, "tank-square")


def update_html(session: Session, cursor: int | None) -> str:
    parts = [story.last_update(board, cursor) for board in session.boards]
    return f'<div class="{"tank-running" * bool(session.job)}">{_each(session, parts, "tank-update")}</div>'


def _each(session: Session, parts: list[str], style: str) -> str:
    titles = [f"<h3>{escape(name)}</h3>" * (len(parts) > 1) for name in session.settings.board_names()]
    blocks = (f'<div class="{style}">{title}{part}</div>' for title, part in zip(titles, parts, strict=True))
    return f'<div class="{style}s">{"".join(blocks)}</div>'
