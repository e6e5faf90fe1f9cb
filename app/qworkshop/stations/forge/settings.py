"""What a link to the Forge carries: a place, and perhaps an assignment. It never carries code."""

import re
from dataclasses import dataclass

from qengine.errors import InputError
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.settings import Settings, choice, switch, text
from qengine.typed import quoted

PAGES = {"exercise": "The exercise", "finish": "Take it home", "teachers": "For teachers"}


def exercise_list(typed: str) -> str:
    """Names in the ladder's order, with commas between."""
    names = re.findall(r"[^\s,;]+", typed.lower())
    for name in names:
        if name not in map(str.lower, EVERYTHING):
            raise InputError(f"there is no exercise named {quoted(name)}")
    return ",".join(name for name in EVERYTHING if name.lower() in names)


@dataclass(frozen=True)
class ForgeSettings(Settings):
    exercise: str = choice(
        next(iter(EXERCISES)),
        {name.lower(): exercise.title for name, exercise in EVERYTHING.items()},
        label="Exercise",
        help="The one that is open.",
    )
    page: str = choice("exercise", PAGES, label="Page", help="Which of the Forge’s pages shows.")
    assigned: str = text(
        "",
        longest=600,
        tidy=exercise_list,
        label="Assigned exercises",
        help="Their names, with commas between. Only these show. With none, they all do.",
    )
    hints: bool = switch(True, label="Offer hints", help="One at a time, on request.")
    answers: bool = switch(True, label="Offer the textbook’s answers", help="To compare with afterwards.")

    @property
    def shown(self) -> list[str]:
        return self.assigned.split(",") if self.assigned else list(EVERYTHING)

    @property
    def counted(self) -> list[str]:
        """The exercises that earn a mark. A broken agent does only if it was assigned."""
        return self.shown if self.assigned else list(EXERCISES)

    @property
    def name(self) -> str:
        """The open exercise as Python spells it, which a link need not."""
        return next((name for name in self.shown if name.lower() == self.exercise), self.shown[0])

    @property
    def is_assignment(self) -> bool:
        return bool(self.assigned) or not self.hints or not self.answers
