"""The HTML of the Arcade's first screen: the board, the counters, and the sentence on what is happening."""

from html import escape

import numpy as np

from qengine.training.arcade.exams import MASTERY
from qengine.training.exam import EXAM_SEEDS
from qengine.training.run import EXAM_EVERY
from qengine.worlds.maze.layout import read_maze
from qworkshop.components.markup.controls import action
from qworkshop.components.markup.figures import counters, q_bars, readout
from qworkshop.components.markup.maze import Scene, maze_html
from qworkshop.components.markup.words import NO_VALUE, number
from qworkshop.stations.arcade.model.reports import Frame
from qworkshop.stations.arcade.model.saved_work import Session
from qworkshop.stations.arcade.state import ArcadeState

OUTCOMES = {"caught": "Caught", "cleared": "Board cleared", "cut short": "Out of time"}


def board(frame: Frame, title: str, label: str = "The board") -> str:
    scene = Scene.of(read_maze(frame.maze), frame.position, facing=frame.last_move)
    news = OUTCOMES.get(frame.outcome, "Random move" if frame.explored else "")
    badge = f'<b class="arcade-news {frame.outcome.replace(" ", "-")}">{news}</b>' if news else ""
    return (
        f'<div class="arcade-board">{maze_html(scene, label)}<p class="arcade-caption"><span>{title}</span>'
        f"<span>{badge}</span><span>Score <b>{number(frame.score, 0)}</b></span></p></div>"
    )


def board_title(state: ArcadeState) -> str:
    if state.mode == "driving" or state.stopped == "drive":
        return "Test drive"
    if state.mode == "paused":
        return "Paused" if state.report.frame.moves else "Ready"
    return "A practice game" if state.settings.speed == "watch" else f"After {state.report.steps:,} steps"


def bars(frame: Frame) -> str:
    values = [value for value in frame.values if value is not None]
    best = int(np.argmax(values)) if values else None
    return (
        '<div class="arcade-bars"><h2>Its guess for each move here <small>(Q-values)</small></h2>'
        f"{q_bars(frame.values, chosen=best, tag='best', span=(-3, 2), places=2)}</div>"
    )


def bars_near_board(state: ArcadeState) -> str:
    """On a narrow screen the bars are far below the board, so a test drive repeats them here."""
    return f'<div class="arcade-near">{bars(state.report.frame)}</div>' if state.mode == "driving" else ""


def figures(state: ArcadeState) -> str:
    report, score, cleared = state.report, state.curves.result("score"), state.curves.result("cleared")
    boards = NO_VALUE if cleared is None else _of_the_exam(cleared)
    shown = counters(
        ("Steps", readout("arcade-steps", report.steps, f"{report.steps:,}")),
        ("Games", f"{report.games:,}"),
        ("Random moves", f"{state.settings.epsilon_at(report.steps):.0%}"),
        ("Exam score", readout("arcade-exam-score", score, number(score, 0))),
        ("Boards cleared", readout("arcade-exam-cleared", cleared, boards)),
    )
    return (
        f'{shown}<p class="hint arcade-exam">Every {EXAM_EVERY:,} steps, an exam: the same '
        f"{len(EXAM_SEEDS)} games, with no random moves or learning.</p>"
    )


def under_chart(state: ArcadeState) -> str:
    pin = action("Pin this run", "pin", style="quiet", disabled=len(state.curves.exams) < 2)
    unpins = "".join(
        action(f"Unpin “{escape(each.name)}”", "unpin", each.name, style="quiet") for each in state.work.pins
    )
    return (
        '<p class="row level arcade-offer arcade-pins"><span class="hint">A pinned run stays on the chart, '
        f'to compare with the next.</span>{pin}</p><p class="arcade-pins">{unpins}</p>'
    )


def status(state: ArcadeState) -> str:
    if state.stopped == "diverged":
        return _problem(f"<b>Training has paused.</b> {escape(state.why)}")
    if state.stopped == "died":
        return _problem(
            f"{escape(state.why)} Your brain is safe as it was at step {state.report.steps:,}. "
            "Press Start training to carry on."
        )
    return f'<p class="note arcade-status" role="status"><span>{_progress(state)}</span></p>'


def _problem(html: str) -> str:
    return f'<p class="note problem arcade-status" role="alert">{html}</p>'


def _progress(state: ArcadeState) -> str:
    settings, report = state.settings, state.report
    cleared = state.curves.result("cleared")
    if state.mode == "driving":
        return "A test drive is one whole game, with no random moves and no learning."
    if state.stopped == "drive":
        frame = report.frame
        ending = {"caught": "was caught", "cleared": "cleared the board"}.get(
            frame.outcome, "ran out of time"
        )
        ending = readout("arcade-drive-cleared", frame.outcome == "cleared", ending)
        moves = readout("arcade-drive-moves", frame.moves, f"{frame.moves:,}")
        return f"It {ending} after {moves} moves, scoring {number(frame.score, 0)} points."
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


def session_name(session: Session) -> str:
    steps, settings = session.checkpoint.steps, session.settings
    if not session.checkpoint.brain:
        return "your maze" if session.worth_keeping else "the new brain"
    senses = "" if settings.senses == "board" else f"{settings.senses} "
    return f"the {senses}brain with {steps:,} steps"


def undo_line(state: ArcadeState, elsewhere: list[Session]) -> str:
    """The way back to the last brain that was replaced or, on a fresh start, to another tab's."""
    if state.work.shelf:
        last = state.work.shelf[0]
        words = f"You can go back to {session_name(last)}, from before {escape(last.replaced_by)}."
        return _offer(words, action("Undo", "shelf", 0))
    if elsewhere and not state.report.steps:
        return _offer(f"Another tab saved {session_name(elsewhere[0])}.", action("Bring it here", "other", 0))
    return ""


def _offer(words: str, button: str) -> str:
    return f'<p class="row level arcade-offer"><span class="hint">{words}</span>{button}</p>'
