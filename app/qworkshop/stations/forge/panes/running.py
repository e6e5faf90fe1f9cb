"""“Run it”: the visitor's picture beside the textbook's."""

from functools import partial

import numpy as np

from qengine.forge import runs
from qengine.worlds.grid.rules import GridRules
from qworkshop.components.markup.controls import Group, Press, choices
from qworkshop.components.markup.figures import idea, readout, value_key
from qworkshop.components.markup.html import EMPTY, Markup, html
from qworkshop.components.markup.marks import Series
from qworkshop.components.markup.words import NO_VALUE, number
from qworkshop.stations.forge.model.progress import fingerprints
from qworkshop.stations.forge.model.trial import Trial
from qworkshop.stations.forge.panes.typesetting import with_code
from qworkshop.stations.forge.panes.verdict import ShowLine, line_press, printed
from qworkshop.stations.forge.state import ForgeState
from qworkshop.stations.tank.panes.grid_drawing import Picture

NAMES = {"yours": "Your code", "ours": "The textbook’s"}
UNSEEN = "Your code isn’t right yet, but its mistake makes no difference in this task. Many bugs hide so."
AFTER_GAME_OVER = "At game over, the next square that it is shown is the next game’s start."
COLOURS = {"yours": "guess", "ours": "target"}


def run_controls(state: ForgeState, show_line: ShowLine) -> Group:
    trial, name = state.trial, state.settings.name
    tasks = {task: runs.TASK_LABELS[task] for task in runs.TASKS[name]}
    what = "fills the Ripple Tank’s grid" if trial.task == "grid" else "trains a new network"
    lead = html(
        "<header><h2>Run it</h2><p class='muted'>Right or wrong, your <code>{}</code> {}, beside the "
        "textbook’s. {}</p></header>",
        name,
        what,
        AFTER_GAME_OVER if trial.task == "grid" else None,
    )
    busy = trial.activity.busy
    buttons = Group(
        "row level",
        choices("Task", tasks, trial.task, partial(trial.choose, name)) if len(tasks) > 1 else None,
        Press("Run it", state.run),
        Press("Stop the run", trial.activity.stop, disabled=not busy),
    )
    return Group("forge-run-head", lead, buttons, _trouble(state, show_line))


def grids(trial: Trial) -> Markup:
    world, rules = runs.world(), GridRules()
    values = {side: _values(trial, side, len(world.layout.cells)) for side in NAMES}
    scale = Picture(world, rules, values["ours"]).scale
    boards = [
        html(
            '<figure><figcaption class="idea {}">{}</figcaption>{}</figure>',
            COLOURS[side],
            NAMES[side],
            Picture(world, rules, values[side]).svg(scale, numbers=trial.frame > 0),
        )
        for side in NAMES
    ]
    return html(
        '<div class="forge-run-grids">{}</div>{}<p class="forge-run-words">{}</p>',
        boards,
        value_key("Value of a square", scale, 2),
        _difference(trial, np.abs(values["yours"] - values["ours"])[world.model.open]),
    )


def curves(trial: Trial) -> list[Series]:
    """Ours has dots, as a right answer's curve can lie exactly over it."""
    yours, ours = (np.reshape(side.curve, (-1, 2)).T for side in (trial.yours, trial.ours))
    both = [
        Series(NAMES["ours"], ours[0], ours[1], COLOURS["ours"], "line-dots"),
        Series(NAMES["yours"], yours[0], yours[1], COLOURS["yours"]),
    ]
    return both if trial.book else []


def exams(trial: Trial) -> Markup:
    if trial.book is None:
        return EMPTY
    yours, ours = trial.yours.exam, trial.ours.exam
    if yours is None or ours is None:
        return html('<p class="forge-run-words">{}</p>', "Training both…" if trial.activity.busy else "")
    same = trial.yours.curve == trial.ours.curve
    return html(
        '<p class="forge-run-words">Playing without random moves at the end, yours scores {} and the '
        "textbook’s scores {}. {}</p>",
        idea(COLOURS["yours"], readout("forge-exam-yours", yours, number(yours, 0))),
        idea(COLOURS["ours"], readout("forge-exam-ours", ours, number(ours, 0))),
        "The two curves are identical."
        if same
        else "Luck moves a score too, so only Check can say who is right.",
    )


def _trouble(state: ForgeState, show_line: ShowLine) -> Group | None:
    trial, name = state.trial, state.settings.name
    if trial.book is None:
        return None
    current = fingerprints(trial.book)[name] == fingerprints(state.book)[name]
    yours = trial.yours
    alike = yours.done and (yours.frames, yours.curve) == (trial.ours.frames, trial.ours.curve)
    unseen = current and alike and state.standing(name) == "fail"
    problem = html('<p class="note problem" role="alert">{}</p>', with_code(yours.error))
    return Group(
        "forge-trouble",
        problem if yours.error else None,
        line_press(state.book, *trial.book.locate(yours.line), name, show_line)
        if yours.line and current
        else None,
        html("<small>{}</small>", UNSEEN) if unseen else None,
        None if current else html("<small>This run was made before your last edit.</small>"),
        printed(yours.printed),
    )


def _values(trial: Trial, side: str, squares: int) -> np.ndarray:
    """A run that broke off stays on its last frame."""
    so_far = getattr(trial, side).frames[: trial.frame]
    return np.array(so_far[-1][1], float) if so_far else np.zeros(squares)


def _difference(trial: Trial, gaps: np.ndarray) -> Markup:
    if not trial.frame or trial.frame > len(trial.ours.frames):
        return html("Starting…" if trial.activity.busy else "Both grids start blank.")
    if trial.frame > len(trial.yours.frames):
        return html("Your code didn’t get this far.")
    unit = "sweep" if trial.name == "value_sweep" else "game"
    largest = float(gaps.max())
    gap = readout("forge-grid-gap", largest, number(largest) if np.isfinite(largest) else NO_VALUE)
    return html(
        "After {} <b>{}</b>, the largest gap between the two grids is <b class='idea gap'>{}</b>.",
        unit,
        trial.ours.frames[trial.frame - 1][0],
        gap,
    )
