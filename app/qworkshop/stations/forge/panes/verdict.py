"""What the checker said: the slip, the smallest failing case, and the visitor's number beside ours."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qengine.forge.exercises import EVERYTHING
from qengine.forge.verdict import Verdict
from qengine.forge.workbook import TOP, Workbook
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.figures import data_table, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.forge.panes.ladder import STANDINGS, place_of
from qworkshop.stations.forge.panes.typesetting import with_calls, with_code
from qworkshop.stations.forge.state import AGENTS, ForgeState

ShowLine = Callable[[str, int], object]
LeadTo = Callable[[str, str], object]
"""Opens an exercise or a page, and takes the eye and the focus to its heading."""
LABELS = {"pass": "Passed", "fail": "Not yet", "missing": "Not written"}


class Fault(NamedTuple):
    section: str
    line: int
    """Within the section."""


def fault(state: ForgeState) -> Fault | None:
    """Where the open exercise's last check stopped, so long as that code hasn't changed."""
    name = state.settings.name
    if not state.progress.is_current(state.book, name):
        return None
    verdict, book = state.progress.latest[name]
    return Fault(*book.locate(verdict.line)) if verdict.line else None


def headline(state: ForgeState) -> Markup:
    """It is always on the page, so that a screen reader hears it change."""
    name, style = state.settings.name, "idle"
    if state.checking.busy and name in state.being_checked:
        agent = name in AGENTS
        style, words = "busy", html("Training your agent on the tiny tasks…" if agent else "Checking…")
    elif checked := state.progress.latest.get(name):
        verdict, current = checked.verdict, state.progress.is_current(state.book, name)
        style = "idle" if not current else "missing" if verdict.unsettled else verdict.result
        label = "Needs more steps" if verdict.unsettled else LABELS[verdict.result]
        words = html(
            "<b>{}</b> {}", label if current else "Before your last edit:", with_code(verdict.headline)
        )
    elif state.standing(name) == "pass":
        style, words = "pass", html("<b>Passed</b> This code passed when you last checked it.")
    else:
        words = html("Press Check to try your code on many cases. Nothing runs until you do.")
    if style in ("pass", "fail"):
        words = readout("forge-verdict", int(style == "pass"), words)
    return html('<p class="forge-headline {}" role="status">{}</p>', style, words)


def details(state: ForgeState, show_line: ShowLine, lead_to: LeadTo) -> Piece:
    name = state.settings.name
    checked, where = state.progress.latest.get(name), fault(state)
    presses = [
        line_press(state.book, *where, name, show_line) if where else None,
        Press("Check with more steps", partial(state.check, patient=True))
        if checked and checked.verdict.unsettled
        else None,
        _onward(state, lead_to) if state.standing(name) == "pass" else None,
        _compare(state),
    ]
    return Group(
        "forge-verdict",
        headline(state),
        _evidence(checked.verdict, name in AGENTS) if checked else None,
        Group("row", *presses) if any(presses) else None,
        _summary(state, lead_to) if state.checked_all else None,
    )


def line_press(book: Workbook, section: str, line: int, here: str, show_line: ShowLine) -> Press:
    elsewhere = "" if section == here else ", in the imports" if section == TOP else f", in {section}"
    label = f"Go to line {book.first_line(section) + line - 1}{elsewhere}"
    return Press(label, partial(show_line, section, line), key="line")


def printed(text: str) -> Markup | None:
    block = '<div class="forge-printed"><h3>Your code printed</h3><pre tabindex="0">{}</pre></div>'
    return html(block, text) if text else None


def _evidence(verdict: Verdict, agent: bool) -> Markup:
    facts = [
        ("case", "The task" if agent else "The smallest case that fails", with_calls(verdict.case)),
        ("guess", "Yours", verdict.yours),
        ("target", "Ours", verdict.ours),
        ("working", "The working", verdict.working),
    ]
    cells = [html('<div class="{}"><dt>{}</dt><dd>{}</dd></div>', *fact) for fact in facts if fact[2]]
    table = verdict.table and data_table(verdict.table[0], verdict.table[1:], "The tiny tasks")
    return html(
        "{}{}{}",
        html('<dl class="forge-evidence">{}</dl>', cells) if cells else None,
        table,
        printed(verdict.printed),
    )


def _onward(state: ForgeState, lead_to: LeadTo) -> Press | None:
    name, shown = state.settings.name, state.settings.shown
    if name == "train":
        return Press("Next: take it home →", partial(lead_to, name, "finish"), key="finish")
    later = shown[shown.index(name) + 1 :]
    if not later:
        return None
    return Press(
        f"Next: {EVERYTHING[later[0]].title} →", partial(lead_to, later[0], "exercise"), key=f"next {name}"
    )


def _compare(state: ForgeState) -> Press | None:
    def flip() -> None:
        state.comparing = not state.comparing

    return Press("Compare with the textbook", flip, pressed=state.comparing) if state.may_compare else None


def _summary(state: ForgeState, lead_to: LeadTo) -> Group:
    """After Check all, whatever needs another look."""
    names = state.settings.shown
    failing = [name for name in names if state.standing(name) == "fail" and name in state.progress.latest]
    rows = (
        Group(
            "",
            Press(
                f"{place_of(name)}: {EVERYTHING[name].title}",
                partial(lead_to, name, "exercise"),
                style="link",
            ),
            html("<span>{}</span>", with_code(state.progress.latest[name].verdict.headline)),
            tag="li",
        )
        for name in failing
    )
    counted = state.settings.counted
    words = f"{state.passed(counted)} of {len(counted)} passed"
    words += f", and {len(failing)} {STANDINGS['fail']}." if failing else "."
    if state.checking.busy:
        words = f"Checking {', '.join(state.being_checked) if len(state.being_checked) == 1 else 'them all'}…"
    return Group(
        "forge-summary",
        html('<h3>All exercises</h3><p role="status">{}</p>', words),
        Group("", *rows, tag="ul"),
    )
