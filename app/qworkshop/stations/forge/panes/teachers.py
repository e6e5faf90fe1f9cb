"""Setting an assignment, and marking a class."""

from collections.abc import Sequence
from functools import partial

from qengine.forge import marking
from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EVERYTHING
from qengine.forge.slips import SLIPS
from qengine.forge.verdict import Verdict
from qworkshop.components.markup.controls import Group, Piece, Press, Tick, progress_line
from qworkshop.components.markup.figures import data_table, readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import counted
from qworkshop.stations.blackboard.model import marked_sheets
from qworkshop.stations.forge.model.classroom import Classroom
from qworkshop.stations.forge.panes.ladder import number_of, place_of, stages
from qworkshop.stations.forge.panes.typesetting import with_code
from qworkshop.stations.forge.state import AGENTS, ForgeState
from qworkshop.tables import to_csv

HOW_TO_SET = "Students open your link, and then press “Download my work” and hand in that file."
HOW_TO_MARK = (
    "Files are marked on the exercises chosen above, each in a sandbox of its own. They stay on this "
    "device, and nothing runs until you press Mark. Answers to the Blackboard’s sheets can go in the same "
    "pile."
)
NO_SECRET = (
    "Hiding hints and answers keeps them out of sight, but they are no secret from a determined student: "
    "anyone can open the Forge without your link."
)
SIGNS = {
    "pass": ("✓", "passed"),
    "fail": ("✗", "not right"),
    "missing": ("–", "not written"),
    "unsettled": ("?", "still learning when its time ran out"),
}
SHEET_SIGNS = {"right": "✓", "wrong": "✗", "blank": "–", "unread": "?"}
MOST_SLIPS = 8


def choosing(state: ForgeState) -> Group:
    assigned = state.settings.assigned.split(",")

    def tick(name: str) -> Tick:
        label = f"{number_of(name)}. {EVERYTHING[name].title}"
        return Tick(label, name in assigned, partial(state.assign, name), key=name)

    groups = (
        Group("", html("<h3>{}</h3>", title), *map(tick, names), label=title)
        for title, names in stages(list(EVERYTHING))
    )
    count = len(state.settings.counted)
    words = (
        f"{counted(count, 'exercise')} chosen."
        if state.settings.assigned
        else f"With none chosen, all {count} count."
    )
    clear = Press(
        "Choose none", partial(state.change, assigned=""), style="quiet", disabled=not state.settings.assigned
    )
    return Group(
        "stack", Group("forge-choosing", *groups), Group("row level", html("<small>{}</small>", words), clear)
    )


def pile(state: ForgeState) -> Piece:
    return Group("stack", _sheets(state), _code(state))


def _sheets(state: ForgeState) -> Piece:
    room = state.classroom
    if not room.sheets:
        return None
    headings, *rows = table = marked_sheets.table(room.sheets)
    shown = [
        [*map(str, row[1:5]), *(SHEET_SIGNS.get(str(cell), str(cell)) for cell in row[5:])] for row in rows
    ]
    download = partial(state.host.download, "sheet-marks.csv", to_csv(table), "text/csv")
    return Group(
        "stack",
        html(
            "<h3>Marks for {}</h3>", readout("forge-sheets", len(rows), counted(len(rows), "practice sheet"))
        ),
        html(
            '<div class="forge-marks">{}</div>', data_table([*map(str, headings[1:])], shown, "Sheets’ marks")
        ),
        html("<small>✓ right · ✗ wrong · – blank · ? not a number</small>"),
        Group(
            "row level",
            Press("Download the sheets’ CSV", download),
            None if room.hand_ins else Press("Remove the files", room.clear, style="quiet"),
        ),
    )


def _code(state: ForgeState) -> Piece:
    room, names = state.classroom, state.settings.counted
    total, done = len(room.hand_ins), len(room.marked)
    if not total:
        return None
    if room.activity.busy:
        return progress_line(done / total, f"{done} of {total} marked", Press("Stop", room.activity.stop))
    quick = [name for name in names if name not in AGENTS]
    again = done and quick == room.names != names
    mark_all = _mark(room, names, *(("Mark {} with whole agents", "") if again else ("Mark {}", "primary")))
    slow = mark_all and quick != names
    buttons = Group(
        "row level",
        mark_all,
        _mark(room, quick, "Mark {} without whole agents", "") if slow and quick else None,
        Press("Download CSV", partial(_download, state), style="" if mark_all and not again else "primary")
        if done
        else None,
        Press("Remove the files", room.clear, style="quiet"),
    )
    note = "A whole agent, such as exercise 14, takes up to 15 seconds a file. The rest take about one."
    return Group("stack", buttons, html("<small>{}</small>", note) if slow else None)


def _mark(room: Classroom, names: list[str], label: str, style: str) -> Press | None:
    left = len(room.hand_ins) - len(room.marked) * (names == room.names)
    return (
        Press(label.format(counted(left, "file")), partial(room.mark, names), label, style) if left else None
    )


def results(state: ForgeState) -> Markup | None:
    marked, names = state.classroom.marked, state.classroom.names
    if not marked:
        return None
    headings = [html('<abbr title="{}: {}">{}</abbr>', place_of(name), name, _short(name)) for name in names]
    # The folder that holds them all says nothing about whose file each is.
    tops = {each.name.partition("/")[0] for each in state.classroom.hand_ins}
    shared = f"{tops.pop()}/" if len(tops) == 1 and len(state.classroom.hand_ins) > 1 else ""
    rows = [[_file(each.name.removeprefix(shared)), *_row(each, names)] for each in marked]
    table = data_table(["File", "Passed", *headings, "Slips and notes"], rows, "Marks")
    key = " · ".join(map(" ".join, SIGNS.values()))
    count = readout("forge-marked", len(marked), counted(len(marked), "file"))
    return html(
        '{}<h3>Marks for {}</h3><div class="forge-marks">{}</div><small>{}</small>',
        _commonest(marked),
        count,
        table,
        key,
    )


def _commonest(marked: list[marking.Marked]) -> Markup | None:
    rows = [
        html(
            '<li><span>{}</span><i style="--share:{:.1%}"></i><b>{}</b></li>',
            with_code(SLIPS[slip]),
            students / len(marked),
            counted(students, "student"),
        )
        for slip, students in marking.commonest_slips(marked)[:MOST_SLIPS]
    ]
    return (
        html('<h3>The class’s commonest slips</h3><ol class="forge-commonest">{}</ol>', rows)
        if rows
        else None
    )


def _short(name: str) -> str:
    return f"{'B' * (name in BUGS)}{number_of(name)}"


def _file(path: str) -> Markup:
    """A course system puts the student's name in the folder, so that leads."""
    folder, _, name = path.rpartition("/")
    return html("{}<small>/{}</small>", folder, name) if folder else html("{}", name)


def _row(marked: marking.Marked, names: Sequence[str]) -> list[str]:
    if not marked.verdicts:
        return [f"0 of {len(names)}", *[""] * len(names), marked.problem]
    verdicts = [marked.verdicts[name] for name in names]
    places: dict[str, list[str]] = {}
    for name, verdict in zip(names, verdicts, strict=True):
        if verdict.slip:
            places.setdefault(verdict.slip, []).append(_short(name))
    slips = [f"{', '.join(where)}: {SLIPS[slip]}" for slip, where in places.items()]
    notes = str(marking.table([marked], names)[1][-1])
    return [
        f"{marked.passed} of {len(names)}",
        *map(_sign, verdicts),
        html("{}", [html("<p>{}</p>", with_code(words)) for words in (*slips, notes) if words]),
    ]


def _sign(verdict: Verdict) -> Markup:
    kind = "unsettled" if verdict.unsettled else verdict.result
    sign, meaning = SIGNS[kind]
    template = '<span class="forge-sign {}" role="img" aria-label="{}" title="{}">{}</span>'
    return html(template, kind, meaning, verdict.headline, sign)


def _download(state: ForgeState) -> None:
    room = state.classroom
    state.host.download("forge-marks.csv", to_csv(marking.table(room.marked, room.names)), "text/csv")
