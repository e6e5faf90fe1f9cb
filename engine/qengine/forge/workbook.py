"""The one ordinary `.py` file that holds all of a student's work, seen as a section for each exercise.

A section runs from a line such as `# %% sarsa` to the next of its kind. Where that line is missing, the
section begins at the exercise's `def` or `class`. Sections are only views of the text, so nothing is lost.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from typing import NamedTuple, Self

from qengine.errors import InputError
from qengine.forge.exercises import EVERYTHING, EXERCISES

LARGEST_FILE = 300_000
TOP = ""
"""The name of whatever lies above the first exercise."""

HEADING = '''"""My answers to the Forge's exercises. Check them in the page, or with `qworkshop check`."""

import numpy as np
'''
MARKER = re.compile(r"#\s*%%\s*(\w+)\s*")
DEFINITION = re.compile(r"(?:def|class)\s+(\w+)")
COMMENT_OR_STRING = re.compile(r"""#.*|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|"[^"\n]*"|'[^'\n]*'""")


class Section(NamedTuple):
    name: str
    first: int
    last: int
    """Line numbers, from 1. The marker lies just before `first`, if there is one."""
    marked: bool


def decode(data: bytes) -> str:
    """A file's text, read as Python reads it."""
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"the file is over {LARGEST_FILE // 1000} kB, which is too large for these exercises"
        )
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        raise InputError("the file isn't Python text: save it as a .py file, in UTF-8")
    if re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        raise InputError("the file is a notebook: export it as a .py file")
    return text


def tidy(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def without_words(text: str) -> str:
    """The code alone, on the same lines, without its comments and strings."""
    return COMMENT_OR_STRING.sub(lambda found: "\n" * found[0].count("\n"), text)


def definitions(text: str) -> list[tuple[str, int]]:
    """The name and line of each top-level `def` and `class`. It works on a file with syntax errors too."""
    found = (DEFINITION.match(line) for line in without_words(text).split("\n"))
    return [(match[1], number) for number, match in enumerate(found, 1) if match]


def sections(text: str) -> list[Section]:
    lines = text.split("\n")
    starts: dict[str, tuple[int, bool]] = {}
    for number, line in enumerate(lines, 1):
        if (marker := MARKER.fullmatch(line)) and marker[1] in EVERYTHING:
            starts.setdefault(marker[1], (number, True))
    for name, number in definitions(text):
        if name in EVERYTHING and name not in starts:
            # Decorators and comments just above belong to it.
            while number > 1 and re.match(r"@|#(?!!|\s*%%|.*coding[:=])", lines[number - 2]):
                number -= 1
            starts[name] = number, False
    ordered = [(TOP, (1, False)), *sorted(starts.items(), key=lambda start: start[1])]
    ends = [number - 1 for _, (number, _) in ordered[1:]] + [len(lines)]
    return [
        Section(name, number + marked, last, marked)
        for (name, (number, marked)), last in zip(ordered, ends, strict=True)
    ]


@dataclass(frozen=True)
class Workbook:
    text: str

    @classmethod
    def new(cls) -> Self:
        parts = [f"# %% {name}\n{exercise.starter}" for name, exercise in EXERCISES.items()]
        return cls("\n\n".join([HEADING, *parts]))

    @classmethod
    def read(cls, text: str) -> Self:
        """Adds the markers that are missing, so that a section stays put while its `def` is being edited."""
        lines = tidy(text).split("\n")
        for section in reversed(sections(tidy(text))[1:]):
            if not section.marked:
                lines.insert(section.first - 1, f"# %% {section.name}")
        return cls("\n".join(lines))

    def code(self, name: str) -> str:
        """The exercise's section, or its starter if the file has none."""
        if name not in self._sections:
            return EVERYTHING[name].starter
        _, first, last, _ = self._sections[name]
        lines = self._lines[first - 1 : last]
        return "\n".join(lines[:-1] if last < len(self._lines) and lines[-2:] == ["", ""] else lines)

    def with_code(self, name: str, code: str) -> Self:
        """`code(name)` then gives back just what was typed, down to its blank lines."""
        lines, new = self._lines, tidy(code).split("\n")
        if name in self._sections:
            _, first, last, _ = self._sections[name]
            before, after = lines[: first - 1], lines[last:]
        else:
            order = list(EVERYTHING)
            later = [
                section for section in self._sections.values() if section.name in order[order.index(name) :]
            ]
            split = later[0].first - 2 if later else len(lines)
            before, after = lines[:split], lines[split:]
            gap = [""] * (not later and lines[-1] == "")
            before = [*before, *gap, f"# %% {name}"]
        gap = [""] * (bool(after) and new[-1] == "")
        return self.read("\n".join(before + new + gap + after))

    def first_line(self, name: str) -> int:
        """The line of the file on which `code(name)` begins."""
        book = self if name in self._sections else self.with_code(name, self.code(name))
        return book._sections[name].first

    def locate(self, line: int) -> tuple[str, int]:
        """The section that holds a line of the file, and the line's number within it."""
        begun = [section for section in self._sections.values() if section.first - section.marked <= line]
        name, first, _, _ = begun[-1] if begun else self._sections[TOP]
        return name, max(1, line - first + 1)

    @property
    def names(self) -> list[str]:
        """Of the sections that the file has, in its own order."""
        return list(self._sections)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _sections(self) -> dict[str, Section]:
        return {section.name: section for section in sections(self.text)}
