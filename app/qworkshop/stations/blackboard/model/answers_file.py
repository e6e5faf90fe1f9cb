"""The file in which a student hands in a practice sheet: which sheet it is, and an answer on each line."""

import re
from collections.abc import Iterable

from qengine.errors import InputError
from qworkshop.stations.blackboard.settings import LONGEST_ANSWER, BlackboardSettings

TITLE = "Answers to a Q Workshop practice sheet"
HEADINGS = ("student", "seed", "kind", "questions")


def file_name(sheet: BlackboardSettings) -> str:
    return "-".join([*re.findall(r"\w+", sheet.student), sheet.kind, str(sheet.seed)]) + ".answers"


def write_answers(sheet: BlackboardSettings, answers: Iterable[str]) -> bytes:
    entries = [*((name, getattr(sheet, name)) for name in HEADINGS), *enumerate(answers, 1)]
    return "\n".join([TITLE, *(f"{name}: {value}" for name, value in entries), ""]).encode()


def read_answers(text: str) -> tuple[BlackboardSettings, list[str]]:
    entries: dict[str, str] = {}
    for name, colon, value in (line.partition(":") for line in text.splitlines()):
        if colon and entries.setdefault(name.strip().lower(), value.strip()) != value.strip():
            raise InputError("two of its lines begin alike, so it may hold two sheets")
    if missing := [name for name in HEADINGS if not entries.get(name)]:
        raise InputError(f"it has no line for “{missing[0]}”")
    sheet = BlackboardSettings.of(**{name: entries[name] for name in HEADINGS})
    answers = [entries.get(str(number), "") for number in range(1, sheet.questions + 1)]
    if max(map(len, answers)) > LONGEST_ANSWER:
        raise InputError(f"an answer is over {LONGEST_ANSWER} characters long")
    return sheet, answers
