"""The words and figures of the Arcade's first screen."""

from functools import partial

import numpy as np

from qengine.training.arcade.exams import MASTERY
from qengine.training.exam import EXAM_SEEDS
from qengine.training.run import EXAM_EVERY
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.figures import counters, q_bars, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import NO_VALUE, number
from qworkshop.keeping.saved_list import delete
from qworkshop.stations.arcade.maze import pictures
from qworkshop.stations.arcade.maze.task import Frame
from qworkshop.stations.arcade.model.saved_work import BRAIN, PIN
from qworkshop.stations.arcade.panes.charts import pin_of
from qworkshop.stations.arcade.state import ArcadeState


def board(state: ArcadeState) -> Markup:
    title = "A practice game" if state.settings.speed == "watch" else f"After {state.report.steps:,} steps"
    if state.mode == "driving" or state.stopped == "drive":
        title = "Test drive"
    elif state.mode == "paused":
        title = "Paused" if state.report.frame.moves else "Ready"
    return pictures.board(state.report.frame, title)


def bars(frame: Frame) -> Markup:
    values = [value for value in frame.values if value is not None]
    best = int(np.argmax(values)) if values else None
    return html(
        '<div class="arcade-bars"><h2>Its guess for each move here <small>(Q-values)</small></h2>{}</div>',
        q_bars(frame.values, chosen=best, tag="best", span=(-3, 2), write=partial(number, places=2)),
    )


def bars_near_board(state: ArcadeState) -> Markup | None:
    """On a narrow screen the bars are far below the board, so a test drive repeats them here."""
    return (
        html('<div class="arcade-near">{}</div>', bars(state.report.frame))
        if state.mode == "driving"
        else None
    )


def figures(state: ArcadeState) -> Markup:
    report, score, cleared = state.report, state.curves.result("score"), state.curves.result("cleared")
    boards = NO_VALUE if cleared is None else _of_the_exam(cleared)
    shown = counters(
        ("Steps", readout("arcade-steps", report.steps, f"{report.steps:,}")),
        ("Random moves", f"{state.settings.epsilon_at(report.steps):.0%}"),
        ("Exam score", readout("arcade-exam-score", score, number(score, 0))),
        ("Boards cleared", readout("arcade-exam-cleared", cleared, boards)),
    )
    words = "Every {:,} steps, an exam: the same {} games, with no random moves or learning."
    return html('{}<p class="hint arcade-exam">{}</p>', shown, words.format(EXAM_EVERY, len(EXAM_SEEDS)))


def pins(state: ArcadeState) -> Group:
    def pin() -> None:
        state.pin(pin_of(state.curves, state.settings))

    unpins = (
        Press(f"Unpin “{each.name}”", partial(delete, state, each), each.key, "quiet")
        for each in state.host.store.things(PIN)[::-1]
    )
    button = Press("Pin this run", pin, style="quiet", disabled=len(state.curves.exams) < 2)
    return Group(
        "arcade-pins", _offer("A pinned run stays on the chart, to compare with the next.", button), *unpins
    )


def latest_brain(state: ArcadeState) -> Group | None:
    """On a fresh start, the way to the work of another tab or another day."""
    if state.report.steps or state.undo_label or not (brains := state.host.store.things(BRAIN)):
        return None
    bring = Press("Bring it here", partial(state.open_saved, brains[0]))
    return _offer(f"This browser has saved a {brains[0].name.lower()}.", bring)


def _offer(words: str, button: Press) -> Group:
    return Group("row level arcade-offer", html('<span class="hint">{}</span>', words), button)


def status(state: ArcadeState) -> Markup:
    problem = '<p class="note problem arcade-status" role="alert">{}{}</p>'
    if state.stopped == "diverged":
        return html(problem, html("<b>Training has paused.</b> "), state.why)
    if state.stopped == "died":
        safe = (
            f" Your brain is safe as it was at step {state.report.steps:,}. Press Start training to carry on."
        )
        return html(problem, state.why, safe)
    return html('<p class="note arcade-status" role="status"><span>{}</span></p>', _progress(state))


def _progress(state: ArcadeState) -> str:
    settings, report = state.settings, state.report
    cleared = state.curves.result("cleared")
    if state.mode == "driving":
        return "A test drive is one whole game, with no random moves and no learning."
    if state.stopped == "drive" and report.frame.outcome:
        frame = report.frame
        ending = readout("arcade-drive-cleared", frame.outcome == "cleared", pictures.ENDINGS[frame.outcome])
        moves = readout("arcade-drive-moves", frame.moves, f"{frame.moves:,}")
        return html("It {} after {} moves, scoring {} points.", ending, moves, number(frame.score, 0))
    if state.mode == "paused":
        if not report.steps:
            return (
                "This brain is new, so its guesses are random. Each step of training is one move in a game. "
                "Watch shows every move, and Turbo is quickest."
            )
        paused = f"Paused at step {report.steps:,}" + ", as asked" * (state.stopped == "limit")
        if state.stopped == "won":
            return f"It wins! Training has paused at step {report.steps:,}. Try a test drive, or train on."
        if cleared is None:
            return f"{paused}. Its exam is still to come."
        return f"{paused}. It cleared {_of_the_exam(cleared)} boards in its last exam."
    if report.memories < min(settings.learn_after, settings.memory):
        hurry = " Choose Fast or Turbo to get there sooner." * (settings.speed == "watch")
        return f"It is only storing moves as memories. Learning starts once it has enough.{hurry}"
    if cleared and cleared >= MASTERY:
        risk = " It can still lose in practice, where one random move can be fatal." * (settings.epsilon > 0)
        return f"It wins!{risk} Try a test drive."
    if settings.speed == "watch":
        return "It is learning from a mix of old moves, at a pace that you can follow. Winning takes Turbo."
    hurry = " Turbo is much quicker." * (settings.speed == "fast")
    return f"It is practising and learning out of sight. The board shows how it plays now.{hurry}"


def _of_the_exam(share: float) -> str:
    return f"{round(share * len(EXAM_SEEDS))} of {len(EXAM_SEEDS)}"
