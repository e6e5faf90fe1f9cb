"""Marking a class: from the files that were handed in to a table of marks and slips."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from qengine.errors import InputError, as_sentence
from qengine.forge.checking import check
from qengine.forge.jobs import Work
from qengine.forge.verdict import Verdict
from qengine.forge.workbook import LARGEST_FILE, decode

MOST_FILES, MOST_ENTRIES = 500, 10_000
LARGEST_ZIP = 50_000_000
"""Bytes, for a zip and for all the zips inside it together."""
CLUTTER = ("__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini")
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class HandIn(NamedTuple):
    name: str
    """With its folders, as course systems put the student's name there."""
    source: str = ""
    problem: str = ""
    """Why it can't be marked."""
    answers: bool = False
    """Whether it holds the answers to a practice sheet, rather than code."""


@dataclass(frozen=True)
class Marked:
    name: str
    verdicts: dict[str, Verdict]
    problem: str = ""

    @property
    def passed(self) -> int:
        return sum(verdict.result == "pass" for verdict in self.verdicts.values())


def hand_ins(files: Iterable[tuple[str, bytes]], held: Sequence[HandIn] = ()) -> list[HandIn]:
    """Those that aren't `held` already, in order of name, and each with a name of its own.

    A file that can't be read gets a row that says why, and spoils no other.
    """
    found: list[HandIn] = []
    files = list(files)
    wanted = _worth_a_row([name for name, _ in files])
    for name, data in (file for file in files if file[0] in wanted):
        for hand_in in _unzipped(name, data) if _is_zip(name) else [_read(name, data)]:
            found.append(hand_in)
            if len(found) > MOST_FILES:
                raise InputError(f"there are over {MOST_FILES} files: mark them in smaller groups")
    names, fresh = {hand_in.name for hand_in in held}, []
    for hand_in in found:
        namesakes = (f"{hand_in.name} ({number})" for number in count(2))
        for name in chain([hand_in.name], namesakes):
            if name not in names:
                names.add(name)
                fresh.append(hand_in._replace(name=name))
                break
            if hand_in._replace(name=name) in held:
                break
    return sorted(fresh, key=lambda hand_in: hand_in.name.casefold())


def mark(hand_in: HandIn, names: Sequence[str]) -> Work[Marked]:
    if hand_in.problem:
        return Marked(hand_in.name, {}, hand_in.problem)
    verdicts = yield from check(hand_in.source, names)
    if all(verdict.result == "missing" for verdict in verdicts.values()):
        return Marked(hand_in.name, verdicts, "None of these exercises is written in this file.")
    return Marked(hand_in.name, verdicts)


def table(marked: Iterable[Marked], names: Sequence[str]) -> list[list[str | int]]:
    rows: list[list[str | int]] = [["File", "Passed", "Out of", *names, "Slips", "Notes"]]
    for file in marked:
        verdicts = {name: file.verdicts[name] for name in names if name in file.verdicts}
        results = ["needs more steps" if v.unsettled else v.result for v in verdicts.values()]
        results = results or [""] * len(names)
        slips = "; ".join(f"{name}: {verdict.slip}" for name, verdict in verdicts.items() if verdict.slip)
        broken = (v for v in verdicts.values() if v.result == "fail" and not (v.slip or v.yours))
        errors: dict[object, str] = {}
        for verdict in broken:  # One line can stop several exercises.
            errors.setdefault(verdict.line or verdict.headline, verdict.message.partition("\n")[0])
        notes = file.problem or " ".join(errors.values())
        rows.append([file.name, file.passed, len(names), *results, slips, notes])
    return rows


def commonest_slips(marked: Iterable[Marked]) -> list[tuple[str, int]]:
    """Each slip with the number of files that have it, the commonest first."""
    slips = ({verdict.slip for verdict in file.verdicts.values() if verdict.slip} for file in marked)
    return Counter(slip for own in slips for slip in sorted(own)).most_common()


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_python(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))


def _is_answers(name: str) -> bool:
    return name.lower().endswith((".answers", ".answers.txt"))


def _read(name: str, data: bytes) -> HandIn:
    if _is_answers(name):
        return HandIn(name, data[:LARGEST_FILE].decode("utf-8-sig", "replace"), answers=True)
    if not _is_python(name):
        return HandIn(name, problem="This isn't a .py file.")
    if not data.strip():
        return HandIn(name, problem="This file is empty.")
    try:
        return HandIn(name, decode(data))
    except InputError as error:
        return HandIn(name, problem=as_sentence(str(error)))


def _unzipped(name: str, data: bytes, folder: str = "") -> Iterator[HandIn]:
    """`folder` is given for a student's own zip inside the class's, which is as deep as it goes."""
    if len(data) > LARGEST_ZIP:
        raise InputError(f"{name} is over {LARGEST_ZIP // 10**6} MB, which is too large")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except UNREADABLE:
        yield HandIn(name, problem="This zip is damaged.")
        return
    entries = [
        entry for entry in archive.infolist() if not entry.is_dir() and not _is_clutter(entry.filename)
    ]
    if not entries or len(entries) > MOST_ENTRIES:
        yield HandIn(
            name, problem=f"This zip holds over {MOST_ENTRIES:,} files." if entries else "This zip is empty."
        )
        return
    wanted, room = _worth_a_row([folder + entry.filename for entry in entries]), LARGEST_ZIP
    for entry in (entry for entry in entries if folder + entry.filename in wanted):
        path, inner_zip = folder + entry.filename, _is_zip(entry.filename) and not folder
        if not (inner_zip or _is_python(path) or _is_answers(path)):
            yield _read(path, b"")
        elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield HandIn(path, problem="This is packed in an unusual way. Unzip it first.")
        elif inner_zip and entry.file_size > room:
            yield HandIn(path, problem="This zip is too large.")
        else:
            try:
                with archive.open(entry) as file:
                    content = file.read(room if inner_zip else LARGEST_FILE + 1)
            except UNREADABLE:
                yield HandIn(path, problem="This is damaged, or locked with a password.")
                continue
            room -= len(content) * inner_zip
            yield from _unzipped(path, content, f"{path}/") if inner_zip else [_read(path, content)]


def _worth_a_row(paths: list[str]) -> set[str]:
    """In a folder with one file of code, the others are only its company.

    With none, or with several, as when a class's files lie together, each may be a student's only hand-in.
    """
    paths = [path for path in paths if not _is_clutter(path)]
    code = [path for path in paths if _is_python(path) or _is_zip(path)]
    own = {folder for folder, files in Counter(map(_folder, code)).items() if folder and files == 1}
    return {*code, *(path for path in paths if _folder(path) not in own or _is_answers(path))}


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _is_clutter(path: str) -> bool:
    return any(part in CLUTTER or (part.startswith(".") and part.strip(".")) for part in path.split("/"))
