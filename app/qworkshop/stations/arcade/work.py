"""A visitor's work in the Arcade, and the versioned bytes in which it outlives a reload."""

import io
import json
import zipfile
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from qengine.errors import InputError
from qengine.worlds.maze.layout import PRESETS
from qworkshop.stations.arcade.reports import Checkpoint, Curves
from qworkshop.stations.arcade.settings import PageSettings

VERSION = 1
MOST_SHELVED, MOST_PINS = 8, 5


@dataclass(eq=False)
class Session:
    """One brain's life, from when it is made or loaded until something replaces it."""

    settings: PageSettings
    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    replaced_by: str = ""
    number: int = field(default_factory=count().__next__)

    @property
    def worth_keeping(self) -> bool:
        return bool(self.checkpoint.brain) or self.settings.maze not in PRESETS


class Pin(NamedTuple):
    name: str
    steps: list[float]
    scores: list[float]


@dataclass
class Work:
    current: Session
    shelf: list[Session] = field(default_factory=list)
    """Brains that were replaced, the latest first."""
    pins: list[Pin] = field(default_factory=list)
    draft: str = ""
    """The rows in the maze editor, joined by “/”. They need not be a playable maze yet."""

    @property
    def worth_saving(self) -> bool:
        return bool(self.current.worth_keeping or self.shelf or self.pins or self.draft)

    def shelve(self, session: Session, replaced_by: str) -> None:
        session.replaced_by = replaced_by
        self.shelf = [session, *self.shelf][:MOST_SHELVED]

    def pin(self, *pins: Pin) -> None:
        others = [pin for pin in self.pins if pin.name not in {new.name for new in pins}]
        if len(others) + len(pins) > MOST_PINS:
            raise InputError(f"the chart has room for {MOST_PINS} pinned runs: unpin one first")
        self.pins = [*others, *pins]

    def to_bytes(self) -> bytes:
        sessions = [self.current, *self.shelf]
        about = {"version": VERSION, "pins": self.pins, "draft": self.draft}
        entries: dict[str, Any] = {"about": json.dumps(about | {"sessions": list(map(_about, sessions))})}
        for index, session in enumerate(sessions):
            entries[f"brain{index}"] = np.frombuffer(session.checkpoint.brain, np.uint8)
            entries[f"exams{index}"] = session.checkpoint.curves.exams
            entries[f"practice{index}"] = session.checkpoint.curves.practice
        np.savez(file := io.BytesIO(), **entries)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Work":
        try:
            entries = np.load(io.BytesIO(data))
            about = json.loads(entries["about"].item())
            if about["version"] > VERSION:
                raise InputError("your saved work comes from a newer Q Workshop, so it was not opened")
            current, *shelf = (_session(each, entries, index) for index, each in enumerate(about["sessions"]))
            return cls(current, shelf, [Pin(*pin) for pin in about["pins"]], about["draft"])
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            raise InputError("your saved work is damaged, so it was not opened") from None


def _about(session: Session) -> dict[str, Any]:
    return {
        "settings": session.settings.write(),
        "steps": session.checkpoint.steps,
        "flags": session.checkpoint.curves.flags,
        "replaced_by": session.replaced_by,
    }


def _session(about: dict[str, Any], entries: Any, index: int) -> Session:
    flags = tuple((step, text) for step, text in about["flags"])
    curves = Curves(entries[f"exams{index}"], entries[f"practice{index}"], flags)
    checkpoint = Checkpoint(about["steps"], curves, entries[f"brain{index}"].tobytes())
    return Session(PageSettings.read(about["settings"])[0], checkpoint, about["replaced_by"])


def resume(
    settings: PageSettings, linked: bool, own: Work | None, others: list[Work]
) -> tuple[Work, list[Work]]:
    """The work to open with, from this tab's save and other tabs' (newest first), and the saves left over.

    An address that matches a save is a reload, or a killed tab come back. But in a new tab, a link with a
    seed of its own always means a fresh run.
    """

    def matches(work: Work) -> bool:
        return not linked or work.current.settings == settings

    if own:
        if not matches(own):
            replaced, own.current = own.current, Session(settings)
            if replaced.worth_keeping:
                own.shelve(replaced, "a link")
        return own, others
    if settings.seed == PageSettings.seed and (found := next(filter(matches, others), None)):
        return found, [work for work in others if work is not found]
    return Work(Session(settings), draft=next((work.draft for work in others), "")), others
