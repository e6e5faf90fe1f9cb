"""The marks of practice sheets that were handed in."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from qengine.errors import InputError
from qengine.forge.marking import HandIn
from qworkshop.stations.blackboard.model.answers_file import read_answers
from qworkshop.stations.blackboard.model.marking import Verdict, mark
from qworkshop.stations.blackboard.settings import same_name


class MarkedSheet(NamedTuple):
    file: str
    student: str = ""
    sheet: str = ""
    """Which sheet was answered, in words."""
    verdicts: Sequence[Verdict] = ()
    problem: str = ""

    @property
    def right(self) -> int:
        return sum(verdict.kind == "right" for verdict in self.verdicts)


def mark_sheet(hand_in: HandIn) -> MarkedSheet:
    """The file holds no marks and no questions. Both are worked out again from its name and seed."""
    from qworkshop.stations.blackboard.model.questions import question  # It needs every card.

    try:
        sheet, answers = read_answers(hand_in.source)
    except InputError as error:
        return MarkedSheet(hand_in.name, problem=f"{hand_in.name} can’t be marked: {error}.")
    verdicts = [
        mark(question(sheet.seed, sheet.kind, number, sheet.student), typed) if typed else Verdict()
        for number, typed in enumerate(answers, 1)
    ]
    return MarkedSheet(hand_in.name, sheet.student, f"seed {sheet.seed}, {sheet.kind}", verdicts)


def table(sheets: Sequence[MarkedSheet]) -> list[list[str | int]]:
    longest = max(len(each.verdicts) for each in sheets)
    namesakes = Counter((same_name(each.student), each.sheet) for each in sheets if each.student)
    rows: list[list[str | int]] = [
        ["File", "Student", "Sheet", "Right", "Out of", *map(str, range(1, longest + 1)), "Notes"]
    ]
    for each in sheets:
        kinds = [verdict.kind or "blank" for verdict in each.verdicts] + [""] * longest
        twice = "Another file has the same name and sheet." * (
            namesakes[same_name(each.student), each.sheet] > 1
        )
        slips = [f"{number}: {slip}" for number, one in enumerate(each.verdicts, 1) for slip in one.slips[:1]]
        notes = " ".join(filter(None, [each.problem, twice, *slips]))
        rows.append([*each[:3], each.right, len(each.verdicts), *kinds[:longest], notes])
    return rows
