"""A board's last update, in words and arithmetic. Every number comes from the update's own record."""

from collections.abc import Iterator, Sequence

import numpy as np

from qengine.learners.tabular.n_step import NStepLearner
from qengine.learners.tabular.planning import DynaQ, Sweep
from qengine.learners.tabular.records import Lesson, Push
from qengine.td import Update
from qengine.worlds.grid.layout import CHERRY, GHOST
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.sums import Figure, write_figure, write_sum
from qworkshop.components.markup.words import MOVE_LABELS, MOVE_NAMES, counted, number
from qworkshop.stations.tank.model.board import Board, Learned
from qworkshop.stations.tank.panes.squares import place

MOST_REWARDS_WRITTEN = 6
TARGET = "{} + {} × {} = {}"
HINT = '<p class="hint">{}</p>'
BLANK = Markup(
    "A move’s <b>value</b> is the reward to expect from there on. Each starts at 0, and an <b>update</b> "
    "corrects it from the square next door. <b>Explore</b> learns by playing, and <b>Sweep</b> from the "
    "world’s rules."
)
CODE = {
    "q-learning": "q_learning",
    "dyna-q": "q_learning",
    "sarsa": "sarsa",
    "reinforce": "policy_gradient",
    "actor-critic": "policy_gradient",
}


def textbook_names(boards: Sequence[Board]) -> list[str]:
    """The functions in `qengine.textbook` that make the boards' last updates."""

    def name(board: Board) -> str:
        run = board.run
        if run.method.sweeps or isinstance(board.last, Sweep):
            return "policy_sweep" if run.method.predicts else "value_sweep"
        return CODE.get(run.settings.method, "with_traces" if "lam" in run.method.own_settings else "n_step")

    return list(dict.fromkeys(map(name, boards)))


def last_update(board: Board, square: int | None) -> Markup:
    """After a sweep, every square has arithmetic of its own, and `square` chooses whose."""
    last, updated = board.last, board.updated(square)
    if last is None or updated is None:
        return html('<p class="muted">{}</p>', _waiting(board) if board.moved else BLANK)
    parts = _swept(board, last, updated[0]) if isinstance(last, Sweep) else _learned(board, last)
    return join([*parts, html(HINT, _waiting(board)) if board.moved else None])


def _waiting(board: Board) -> str:
    learner = board.run.learner
    if not isinstance(learner, NStepLearner):
        return "The latest move’s update waits for the next move."
    until = "the game ends" if learner.n == np.inf else f"it can look {counted(int(learner.n), 'move')} ahead"
    return f"The latest move’s update waits until {until}."


def _target(update: Update, goes_on: bool, reward: str, discount: str, next_value: str) -> Markup:
    """The strings are captions."""
    return write_sum(
        TARGET,
        Figure(update.reward[0], reward, "reward"),
        Figure(update.discount[0], discount if goes_on else "game over", brief=True),
        Figure(update.next_value[0] if goes_on else 0.0, next_value),
        Figure(update.target[0], "target", "target"),
    )


def _swept(board: Board, sweep: Sweep, here: int) -> Iterator[Markup]:
    changes = np.abs(sweep.after - sweep.before)
    backup, changed = sweep.backup(here), int((changes > 1e-9 * np.abs(sweep.after)).sum())
    rule = (
        "It averages over the policy’s moves."
        if backup.move is None
        else f"Its best move: {MOVE_NAMES[board.run.world.moves[backup.move]]}."
    )
    effect = counted(changed, "square") if changed else "nothing: the values have settled"
    method = "policy evaluation" if backup.move is None else "value iteration"
    yield html("<p>A sweep of {} changed {}. Here is {}. {}</p>", method, effect, place(board, here), rule)

    update = backup.update
    if len(backup.directions) == 1:
        yield _target(update, backup.goes_on[0], "reward", "discount", "next value")
    else:
        terms = zip(
            map(_chosen, update.reward), map(_chosen, update.discount), update.next_value, strict=True
        )
        sums = (write_sum(TARGET, *each, target) for each, target in zip(terms, update.target, strict=True))
        ways = [MOVE_LABELS[way] for way in backup.directions]
        rows = zip(ways, map(write_figure, backup.chances), sums, strict=True)
        yield data_table(("Goes", "Chance", "Reward + γ × next value"), rows, "Where it may go")
        weighted = _weighted(list(zip(backup.chances, update.target, strict=True)), backup.target)
        yield html("<p>Weighted by their chances, they make the target: {}</p>", weighted)
    fitted = ", as the network can only get near its targets" * (board.run.settings.brain == "network")
    before, after = number(sweep.before[here]), number(sweep.after[here])
    went = f"stayed at {after}" if before == after else f"went from {before} to {after}"
    yield html("<p>Its value {}{}.</p>", went, fitted)


def _chosen(value: float) -> Figure:
    return Figure(value, brief=True)


def _weighted(terms: Sequence[tuple[float, float | Figure]], total: float) -> Markup:
    shape = " + ".join("{}" if weight == 1 else "{} × {}" for weight, _ in terms)
    figures = (each for weight, value in terms for each in [_chosen(weight), value][int(weight == 1) :])
    return write_sum(f"{shape} = {{}}", *figures, total)


def _learned(board: Board, learned: Learned) -> Iterator[Markup]:
    run, lessons = board.run, learned.lessons
    lesson = board.lesson(learned)
    step, last, update = lesson.step, lesson.last, lesson.update
    moves = last.time - step.time + 1
    reach = f", then made {counted(moves - 1, 'more move')}" * (moves > 1)
    went, start = MOVE_NAMES[run.world.moves[step.move[0]]], place(board, step.square[0])
    yield html("<p>From {}, it chose {}{}{}.</p>", start, went, reach, _ending(learned, lesson))

    if 1 < moves <= MOST_REWARDS_WRITTEN:
        terms = [(weight[0], _chosen(reward[0])) for weight, reward in lesson.rewards()]
        yield html(HINT, ["Rewards, discounted: ", _weighted(terms, update.reward[0])])
    steady = np.isclose(last.discount[0] ** moves, update.discount[0], atol=0)  # γ may have been changed.
    discounts = html("discount<sup>{}</sup>", moves) if steady else f"{moves} discounts"
    captions = (f"{moves} rewards", discounts) if moves > 1 else ("reward", "discount")
    next_value = run.method.rule.name if run.method.learns_moves else "next value"
    yield _target(update, last.goes_on[0], *captions, next_value)

    network = run.settings.brain == "network"
    trace = [] if lesson.trace is None else [Figure(lesson.trace[0], "trace", brief=True)]
    yield write_sum(
        "{} + {}" + " × {}" * len(trace) + " × {} = {}",
        Figure(update.guess[0], "guess", "guess"),
        Figure(lesson.rate[0], "rate", brief=True),
        *trace,
        Figure(update.td_error[0], "target − guess", "gap"),
        Figure(lesson.asked[0], "aim" if network else "new guess", "guess"),
    )
    if network:
        landed = f"The network landed on {number(lesson.after[0])}."
        yield html(HINT, f"{landed} It can only aim, as its shared weights move other squares too.")
    if lesson.push:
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


def _ending(learned: Learned, lesson: Lesson) -> str:
    if lesson.last.goes_on[0]:
        return ". Time ran out, which is not game over, so the next value still counts" * learned.out_of_time
    endings = {CHERRY: ", reaching the cherry", GHOST: ", meeting a ghost"}
    return endings.get(str(learned.reached), ", ending the game")


def _others(board: Board, lessons: list[Lesson]) -> str:
    more, learner = len(lessons) - 1, board.run.learner
    if more and isinstance(learner, DynaQ):
        return f"Then it replayed {counted(more, 'remembered move')}, on the glowing squares."
    if more and isinstance(learner, NStepLearner):
        return f"Then {counted(more, 'later move')} got the same kind of update."
    traced = lessons[-1].trace is not None
    return "Each glowing square got the same correction, times its own trace." * traced
