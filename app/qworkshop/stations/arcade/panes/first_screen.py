"""The words and figures of the Arcade's first screen."""

from functools import partial

from qengine.training.arcade.exams import MASTERY
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import EXAM_SEEDS
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.figures import counters, q_bars, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import NO_VALUE, number
from qworkshop.keeping.saved_list import delete
from qworkshop.stations.arcade.maze import pictures
from qworkshop.stations.arcade.maze.task import usual_value
from qworkshop.stations.arcade.model.saved_work import BRAIN, PIN
from qworkshop.stations.arcade.panes.charts import pin_of
from qworkshop.stations.arcade.state import ArcadeState


def board(state: ArcadeState) -> Markup:
    frame, speed = state.report.frame, state.settings.speed
    title = "Practice" if speed == "watch" else "Its best play"
    if state.mode == "driving" or state.stopped == "drive":
        title = "Test drive"
    elif state.mode == "paused":
        title = "Paused" if frame.moves else "Ready"
    values = [value for value in frame.values if value is not None]
    best = values.index(max(values)) if values else None
    return html(
        '<div class="arcade-board {}">{}<div class="arcade-bars"><p>Its guesses (Q-values)</p>{}</div></div>',
        "arcade-calm" * state.flat_out,
        pictures.board(frame, title, reach=usual_value(state.settings)),
        q_bars(
            frame.values,
            chosen=best,
            span=(-3, 2),
            write=partial(number, places=2),
        ),
    )


def figures(state: ArcadeState) -> Markup:
    report, score, cleared = state.report, state.curves.result("score"), state.curves.result("cleared")
    boards = NO_VALUE if cleared is None else _of_the_exam(cleared)
    return counters(
        ("Steps", readout("arcade-steps", report.steps, f"{report.steps:,}")),
        ("Exploring", f"{state.settings.epsilon_at(report.steps):.0%}"),
        ("Exam score", readout("arcade-exam-score", score, number(score, 0))),
        ("Boards cleared", readout("arcade-exam-cleared", cleared, boards)),
    )


def code(settings: ArcadeSettings) -> list[str]:
    """The textbook's functions for the update that these settings make, and then its whole loop."""
    target = "double_dqn_targets" if settings.double and settings.frozen else "dqn_targets"
    return [target, *["n_step_target"] * (settings.n_step > 1), "gradient", "train"]


def pins(state: ArcadeState) -> Group:
    def pin() -> None:
        state.pin(pin_of(state.curves, state.settings))

    unpins = (
        Press(f"Unpin “{each.name}”", partial(delete, state, each), each.key, "quiet")
        for each in state.host.store.things(PIN)[::-1]
    )
    button = Press("Pin this run", pin, style="quiet") if len(state.curves.exams) > 1 else None
    return Group("row", button, *unpins)


def latest_brain(state: ArcadeState) -> Group | None:
    """On a fresh start, the way to the work of another tab or another day."""
    if state.report.steps or state.undo_label or not (brains := state.host.store.things(BRAIN)):
        return None
    bring = Press("Bring it here", partial(state.open_saved, brains[0]))
    words = html('<span class="hint">This browser has saved a {}.</span>', brains[0].name.lower())
    return Group("row level arcade-offer", words, bring)


def status(state: ArcadeState) -> Markup:
    problem = '<p class="note problem arcade-status" role="alert">{}{}</p>'
    if state.stopped == "diverged":
        return html(problem, html("<b>Training has paused.</b> "), state.why)
    if state.stopped == "died":
        safe = (
            f" Your brain is safe as it was at step {state.report.steps:,}. Press Start training to carry on."
        )
        return html(problem, state.why, safe)
    if state.stopped == "drive" and (frame := state.report.frame).outcome:
        return html(
            '<p class="arcade-status" role="status">It {} after {} moves, scoring {} points.</p>',
            readout("arcade-drive-cleared", frame.outcome == "cleared", pictures.ENDINGS[frame.outcome]),
            readout("arcade-drive-moves", frame.moves, f"{frame.moves:,}"),
            number(frame.score, 0),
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
    if (state.curves.result("cleared") or 0) >= MASTERY:
        risk = " It can still lose in practice, where one random move can be fatal." * (settings.epsilon > 0)
        return f"It wins!{risk} Try a test drive."
    return f"A step is one practice move. Scores count the usual points, whatever you pay it.{hurry}"


def _of_the_exam(share: float) -> str:
    return f"{round(share * len(EXAM_SEEDS))} of {len(EXAM_SEEDS)}"
