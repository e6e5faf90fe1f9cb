"""A board's last update, in words and arithmetic. Every number comes from the update's own record."""

from collections.abc import Iterator, Sequence

import numpy as np

from qengine.learners.tabular.dyna import DynaQ
from qengine.learners.tabular.n_step import NStepLearner
from qengine.learners.tabular.planning import Improvement, Sweep
from qengine.learners.tabular.records import Lesson, Push
from qengine.worlds.grid.layout import CHERRY, GHOST
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import MOVE_NAMES, counted, number
from qworkshop.stations.tank.model.board import Board, Learned
from qworkshop.stations.tank.panes.last_sweep import improved, swept
from qworkshop.stations.tank.panes.squares import SETS, place
from qworkshop.stations.tank.panes.targets import HINT, chosen, target_sum, weighted_sum

MOST_REWARDS_WRITTEN = 6
BLANK = Markup(
    "A move’s <b>value</b> is the reward that the player (the agent) can expect until the game (the episode) "
    "ends. Each starts at 0, and an <b>update</b> corrects it from the square next door. <b>Explore</b> "
    "learns by playing, and <b>Sweep</b> from the world’s rules."
)
BLANK_POLICY = Markup(
    "A <b>policy</b> says which move to make on each square. The first one moves at random. <b>Evaluate</b> "
    "finds what each square is worth under it, and <b>Improve</b> turns it to the moves that then look best."
)
CODE = {
    "q-learning": "q_learning",
    "dyna-q": "q_learning",
    "double-q": "double_q_learning",
    "sarsa": "sarsa",
    "reinforce": "policy_gradient",
    "actor-critic": "policy_gradient",
}


def textbook_names(boards: Sequence[Board]) -> list[str]:
    """The functions in `qengine.textbook` that make the boards' last updates."""

    def name(board: Board) -> str:
        run = board.run
        if isinstance(board.last, Improvement):
            return "improve_policy"
        if run.method.sweeps or isinstance(board.last, Sweep):
            return "policy_sweep" if run.learner.policy is not None else "value_sweep"
        return CODE.get(run.settings.method, "with_traces" if "lam" in run.method.own_settings else "n_step")

    return list(dict.fromkeys(map(name, boards)))


def last_update(board: Board, square: int | None) -> Markup:
    """After a sweep, every square has arithmetic of its own, and `square` chooses whose."""
    last, updated = board.last, board.updated(square)
    if last is None or updated is None:
        blank = BLANK_POLICY if board.iterates else BLANK
        return html('<p class="muted">{}</p>', _waiting(board) if board.moved else blank)
    if isinstance(last, Learned):
        parts = _learned(board, last)
    else:
        parts = (
            swept(board, last, updated[0]) if isinstance(last, Sweep) else improved(board, last, updated[0])
        )
    return join([*parts, html(HINT, _waiting(board)) if board.moved else None])


def _waiting(board: Board) -> str:
    learner = board.run.learner
    if not isinstance(learner, NStepLearner):
        return "The latest move’s update waits for the next move."
    until = "the game ends" if learner.n == np.inf else f"it can look {counted(int(learner.n), 'move')} ahead"
    return f"The latest move’s update waits until {until}."


def _learned(board: Board, learned: Learned) -> Iterator[Markup]:
    run, lessons = board.run, learned.lessons
    lesson = board.lesson(learned)
    step, last, update = lesson.step, lesson.last, lesson.update
    moves = last.time - step.time + 1
    reach = f", then made {counted(moves - 1, 'more move')}" * (moves > 1)
    went, start = MOVE_NAMES[run.world.moves[step.move[0]]], place(board, step.square[0])
    did = _deed(board, int(step.square[0]), went)
    yield html("<p>From {}, it {}{}{}.</p>", start, did, reach, _ending(board, learned, lesson))

    if 1 < moves <= MOST_REWARDS_WRITTEN:
        terms = [(weight[0], chosen(reward[0])) for weight, reward in lesson.rewards()]
        yield html(HINT, ["Rewards, discounted: ", weighted_sum(terms, update.reward[0])])
    steady = np.isclose(last.discount[0] ** moves, update.discount[0], atol=0)  # γ may have been changed.
    discounts = html("discount<sup>{}</sup>", moves) if steady else f"{moves} discounts"
    reward = "noisy reward" if board.then.reward_noise else "reward"
    captions = (f"{moves} {reward}s", discounts) if moves > 1 else (reward, "discount")
    guess, next_value = "guess", run.method.rule.name if run.method.learns_moves else "next value"
    if split := lesson.split:
        learns, other = SETS[split.learns[0]], SETS[1 - split.learns[0]]
        guess, next_value = f"{learns}’s guess", f"{other}’s next value"
    yield target_sum(update, last.goes_on[0], *captions, next_value)

    network = run.settings.brain == "network"
    trace = [] if lesson.trace is None else [Figure(lesson.trace[0], "trace", brief=True)]
    yield write_sum(
        "{} + {}" + " × {}" * len(trace) + " × {} = {}",
        Figure(update.guess[0], guess, "guess"),
        Figure(lesson.rate[0], "rate", brief=True),
        *trace,
        Figure(update.td_error[0], "target − guess", "gap"),
        Figure(lesson.asked[0], "aim" if network else "new guess", "guess"),
    )
    if network:
        landed = f"The network landed on {number(lesson.after[0])}."
        yield html(HINT, f"{landed} It can only aim, as its shared weights move other squares too.")
    if split:
        picked = (
            "the exit" if _exits(board, last.next_square[0]) else MOVE_NAMES[run.world.moves[split.picked[0]]]
        )
        picks = f" Its best next move is {picked}, which {other} valued." * bool(last.goes_on[0])
        yield html(HINT, f"A coin chose {learns} to learn.{picks} The board shows their mean.")
    if lesson.push and not _exits(board, step.square[0]):
        yield from _pushed(lesson, lesson.push, went)
    if others := _others(board, lessons):
        yield html(HINT, others)


def _pushed(lesson: Lesson, push: Push, went: str) -> Iterator[Markup]:
    late = html("discount<sup>{}</sup>", lesson.step.time)
    fade = [] if push.fade is None else [Figure(push.fade, late, brief=True)]
    yield write_sum(
        "{}" + " × {}" * len(fade) + " × {} = {}",
        Figure(push.rate, "policy’s rate", brief=True),
        *fade,
        Figure(push.advantage[0], push.judge, "gap"),
        Figure(push.size[0], "push", brief=True),
    )
    chance = number(push.chances[0, lesson.step.move[0]], 2)
    own = f"The chance of {went} was {chance}, so its preference is moved by (1 − {chance}) × push."
    yield html(HINT, f"{own} The others fall by their own chances × push.")


def _exits(board: Board, square: int) -> bool:
    ends = board.then.layout.ends
    return board.then.pay == "leaving" and square < len(ends) and bool(ends[square])


def _deed(board: Board, square: int, went: str) -> str:
    extra = board.then.layout.extra(square)
    if _exits(board, square):
        return "took the exit"
    return f"chose {went}" + " and jumped" * extra.jumps + " in the wind" * bool(extra.wind)


def _ending(board: Board, learned: Learned, lesson: Lesson) -> str:
    if lesson.last.goes_on[0]:
        return ". Time ran out, which is not game over, so the next value still counts" * learned.out_of_time
    reached = None if board.then.pay == "leaving" else board.then.layout.cells[lesson.last.next_square[0]]
    return {CHERRY: ", reaching the cherry", GHOST: ", meeting a ghost"}.get(
        str(reached), ", ending the game"
    )


def _others(board: Board, lessons: list[Lesson]) -> str:
    more, learner = len(lessons) - 1, board.run.learner
    if more and isinstance(learner, DynaQ):
        return f"Then it replayed {counted(more, 'remembered move')}, on the glowing squares."
    if more and isinstance(learner, NStepLearner):
        return f"Then {counted(more, 'later move')} got the same kind of update."
    traced = lessons[-1].trace is not None
    return "Each glowing square got the same correction, times its own trace." * traced
