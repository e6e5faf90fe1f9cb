"""What passes. A result belongs to the code that earned it: an edit ends it, and Undo restores it."""

import hashlib
import re
from functools import lru_cache
from keyword import iskeyword
from typing import Literal, NamedTuple

from qengine.forge.exercises import EVERYTHING
from qengine.forge.verdict import Verdict
from qengine.forge.workbook import TOP, Workbook, without_words

Standing = Literal["new", "begun", "pass", "fail"]


class Checked(NamedTuple):
    verdict: Verdict
    book: Workbook
    """As it was then, which is what the verdict's line counts in."""


class Progress:
    def __init__(self) -> None:
        self.latest: dict[str, Checked] = {}
        self._passes: dict[str, bool] = {}
        """By fingerprint."""

    def record(self, book: Workbook, name: str, verdict: Verdict) -> None:
        self.latest[name] = Checked(verdict, book)
        if verdict.result == "missing" or verdict.unsettled:
            self._passes.pop(fingerprints(book)[name], None)
        else:
            self._passes[fingerprints(book)[name]] = verdict.result == "pass"

    def standing(self, book: Workbook, name: str) -> Standing:
        passes = self._passes.get(fingerprints(book)[name])
        if passes is None:
            return "begun" if edited(book, name) else "new"
        return "pass" if passes else "fail"

    def is_current(self, book: Workbook, name: str) -> bool:
        """Whether the latest verdict is about the code as it stands."""
        return name in self.latest and fingerprints(self.latest[name].book)[name] == fingerprints(book)[name]

    def write(self, book: Workbook) -> dict[str, bool]:
        return {key: self._passes[key] for key in fingerprints(book).values() if key in self._passes}

    def read(self, written: dict[str, bool]) -> None:
        self._passes = {str(key): passes is True for key, passes in written.items()} | self._passes


def edited(book: Workbook, name: str) -> bool:
    return book.code(name).strip() != EVERYTHING[name].starter.strip()


@lru_cache(maxsize=32)
def fingerprints(book: Workbook) -> dict[str, str]:
    """For each exercise, a hash of its section, the imports, and every section that it might call."""
    code = {name: book.code(name) for name in (TOP, *EVERYTHING)}
    uses = {name: [other for other in code if _words(code[name]) & _defined(code[other])] for name in code}
    hashes = {}
    for name in EVERYTHING:
        reached = [name, TOP]
        for each in reached:
            reached += [other for other in uses[each] if other not in reached]
        text = "\0".join([name, *(code[each].strip() for each in reached)])
        hashes[name] = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
    return hashes


@lru_cache(maxsize=64)
def _words(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", without_words(code)))


@lru_cache(maxsize=64)
def _defined(code: str) -> frozenset[str]:
    """The names that a section may give a meaning to: every word of its unindented lines, but arguments."""
    lines = re.findall(r"^[^\s#][^\n(=]*", without_words(code), re.MULTILINE)
    return frozenset(word for line in lines for word in re.findall(r"\w+", line) if not iskeyword(word))
