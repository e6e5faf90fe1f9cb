"""The words and figures of the Arcade's first screen."""

import json
from functools import partial

from qengine.learners.dqn_settings import DQNSettings
from qengine.training.exam import EXAM_SEEDS
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.figures import counters, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import NO_VALUE
from qworkshop.keeping.saved_list import delete
from qworkshop.stations.arcade.gym.task import GymFrame
from qworkshop.stations.arcade.model.saved_work import BRAIN, PIN
from qworkshop.stations.arcade.panes.board import points
from qworkshop.stations.arcade.panes.charts import pin_of
from qworkshop.stations.arcade.settings import MAZE, OWN
from qworkshop.stations.arcade.state import ArcadeState


def board(state: ArcadeState) -> Markup:
    frame, speed = state.report.frame, state.settings.speed
    title = "Practice" if speed == "watch" else "Its best play"
    if state.mode == "driving" or state.stopped == "drive":
        title = "Test drive"
    elif state.mode == "paused":
        title = "Paused" if frame.moves else "Ready"
    style = f"{'arcade-calm ' * state.flat_out}{'arcade-gym' * (state.settings.task != MAZE)}"
    return html('<div class="arcade-board {}">{}</div>', style, state.task.board(frame, title))


def machine(state: ArcadeState) -> str:
    if not (glimpse := state.machine):
        return ""
    task, frame, lesson = state.task, state.report.frame, glimpse.lesson
    pictures = task.remembered(frame, lesson.one)[:2] if lesson else ()
    return json.dumps(glimpse.frame(pictures, task.signs(frame), in_maze=state.settings.task == MAZE))


def figures(state: ArcadeState) -> Markup:
    report, score, cleared = state.report, state.curves.result("score"), state.curves.result("cleared")
    passes, predicted = state.task.words["passes"], state.curves.result("predicted")
    boards = readout("arcade-exam-cleared", cleared, NO_VALUE if cleared is None else _of_the_exam(cleared))
    value = readout("arcade-predicted", predicted, points(predicted))
    return counters(
        ("Steps", readout("arcade-steps", report.steps, f"{report.steps:,}")),
        ("Exploring", f"{state.settings.epsilon_at(report.steps):.0%}"),
        ("Exam score", readout("arcade-exam-score", score, points(score))),
        (passes, boards) if passes else ("Predicted value", value),
    ) + html(
        "<div hidden>{}{}{}</div>",
        value if passes else boards,
        readout("arcade-returned", state.curves.result("real"), ""),
        readout("arcade-diverged", state.stopped == "diverged", ""),
    )


def code(settings: DQNSettings) -> list[str]:
    """The textbook's functions for the update that these settings make, and then its whole loop."""
    target = "double_dqn_targets" if settings.double and settings.frozen else "dqn_targets"
    return [target, *["n_step_target"] * (settings.n_step > 1), "gradient", "train"]


def pins(state: ArcadeState) -> Group:
    def pin() -> None:
        state.pin(pin_of(state.curves, state.settings))

    unpins = (
        Press(f"Unpin “{each.name}”", partial(delete, state, each), each.key, "quiet")
        for each in state.host.store.things(PIN)[::-1]
        if (pinned := state.saved.pins.get(each.key)) is None or pinned.task == state.settings.task
    )
    button = Press("Pin this run", pin, style="quiet") if len(state.curves.exams) > 1 else None
    return Group("row", button, *unpins)


def latest_brain(state: ArcadeState) -> Group | None:
    """On a fresh start, the way to the work of another tab or another day."""
    if state.report.steps or state.undo_label or not (brains := state.host.store.things(BRAIN)):
        return None
    bring = Press("Bring it here", partial(state.open_saved, brains[0]))
    words = html('<span class="hint">This browser has saved “{}”.</span>', brains[0].name)
    return Group("row level arcade-offer", words, bring)


def status(state: ArcadeState) -> Markup:
    problem = '<p class="note problem arcade-status" role="alert">{}{}</p>'
    frame = state.report.frame
    if state.stopped == "diverged":
        advice = frame.look.advice if isinstance(frame, GymFrame) else ""
        return html(problem, html("<b>Training has paused.</b> "), advice or state.why)
    if state.stopped == "died":
        press = "Mend the code, and press" if state.settings.task == OWN else "Press"
        steps = state.report.steps
        safe = f" Your brain is safe as it was at step {steps:,}. {press} Start training to carry on."
        return html(problem, state.why, safe * bool(steps))
    if state.stopped == "drive" and frame.outcome:
        return html(
            '<p class="arcade-status" role="status">It {} after {}, scoring {} points.</p>',
            readout("arcade-drive-cleared", frame.outcome == "cleared", state.task.words[frame.outcome]),
            readout("arcade-drive-moves", frame.moves, f"{frame.moves:,}")
            + f" move{'s' * (frame.moves != 1)}",
            points(frame.score),
        )
    return html('<p class="arcade-status routine unprojected" role="status">{}</p>', _progress(state))


def _progress(state: ArcadeState) -> str:
    settings, report = state.settings, state.report
    if state.mode == "driving":
        return "A test drive is one whole game, with no random moves and no learning."
    if state.stopped == "won":
        return f"It wins! Training has paused at step {report.steps:,}. Try a test drive, or train on."
    if state.mode == "paused":
        paused = f"Paused at step {report.steps:,}{', as asked' * (state.stopped == 'limit')}."
        return paused if report.steps else "This brain is new, so its guesses are random."
    hurry = " Turbo is much quicker." * (settings.speed != "turbo")
    if report.memories < min(settings.learn_after, settings.memory):
        return f"It is storing moves as memories, and learns once it has enough.{hurry}"
    score, cleared, words = state.curves.result("score"), state.curves.result("cleared"), state.task.words
    if score is not None and state.task.has_won(score, cleared or 0):
        return f"It wins! {words['risk'] * (settings.epsilon > 0)} Try a test drive."
    return f"A step is one practice move. {words['scores']}{hurry}"


def _of_the_exam(share: float) -> str:
    return f"{round(share * len(EXAM_SEEDS))} of {len(EXAM_SEEDS)}"
