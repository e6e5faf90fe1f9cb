"""The ladder: every exercise as a rung, in stages, and how far the visitor has got."""

from collections.abc import Iterator
from functools import partial

from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.figures import readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.forge.state import ForgeState

STAGE_STARTS = {
    "discounted_return": "Values",
    "epsilon_greedy": "Tables",
    "n_step_target": "Returns",
    "forward": "Networks",
    "ReplayMemory": "DQN",
    "bug_1": "Find the bug",
}
STANDINGS = {"new": "not started", "begun": "not checked yet", "pass": "passed", "fail": "not right yet"}


def stages(names: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each stage's title, with those of these exercises that belong to it."""
    members: dict[str, list[str]] = {}
    title = ""
    for name in EVERYTHING:
        title = STAGE_STARTS.get(name, title)
        members.setdefault(title, []).extend([name] * (name in names))
    return ((title, found) for title, found in members.items() if found)


def number_of(name: str) -> int:
    return list(EXERCISES if name in EXERCISES else BUGS).index(name) + 1


def place_of(name: str) -> str:
    return f"{'Exercise' if name in EXERCISES else 'Bug'} {number_of(name)}"


def ladder(state: ForgeState) -> Group:
    settings = state.settings
    # While a teacher chooses, every rung keeps its place, so that the page doesn't jump.
    shown = list(EVERYTHING) if settings.page == "teachers" else settings.shown
    parts = [_stage(title, *(_rung(state, name) for name in names)) for title, names in stages(shown)]
    if "train" in shown:
        parts.append(_stage("Finish", page_press(state, "finish", "Take it home", "forge-rung wide")))
    return Group("forge-ladder", *parts, tag="nav", label="Exercises")


def page_press(state: ForgeState, page: str, label: str, style: str) -> Press:
    return Press(label, partial(state.change, page=page), style=style, current=state.settings.page == page)


def teachers_press(state: ForgeState) -> Press | None:
    if state.settings.is_assignment and not state.teaching:
        return None
    return page_press(state, "teachers", "For teachers", "quiet")


def tally(state: ForgeState) -> Markup:
    settings = state.settings
    passed, total, mended = state.passed(settings.counted), len(settings.counted), state.passed(list(BUGS))
    bugs = html(" · {} of {} bugs mended", readout("forge-mended", mended, str(mended)), len(BUGS))
    return html(
        '<p class="forge-tally"><progress aria-label="Exercises passed" value="{}" max="{}"></progress>'
        "<span>{}<b>{} of {}</b> passed{}</span></p>",
        passed,
        total,
        "Your assignment: " * settings.is_assignment,
        readout("forge-passed", passed, str(passed)),
        total,
        bugs if mended and not settings.assigned else None,
    )


def _stage(title: str, *presses: Press) -> Group:
    return Group(
        "forge-stage",
        html('<small aria-hidden="true">{}</small>', title),
        Group("forge-rungs", *presses),
        label=title,
    )


def _rung(state: ForgeState, name: str) -> Press:
    standing = state.standing(name)
    spoken = f"{place_of(name)}: {EVERYTHING[name].title}, {STANDINGS[standing]}"
    return Press(
        html('<span title="{}">{}</span>', spoken, number_of(name)),
        partial(state.go_to, name),
        key=name,
        style=f"forge-rung {standing}",
        name=spoken,
        disabled=name not in state.settings.shown,
        current=state.settings.page == "exercise" and name == state.settings.name,
    )
