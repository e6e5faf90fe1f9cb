"""Everything that a link to the Blackboard carries."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from qengine.settings import Settings, any_seed, choice, switch, text, whole
from qworkshop.stations.blackboard.model.contents import CONTENTS
from qworkshop.stations.blackboard.model.edits import read_edits, tidy_edits, write_edits

ALL_STEPS = 9
LONGEST_EDITS, LONGEST_ANSWER = 8000, 100
SHEET = ("seed", "kind", "questions", "answers", "hand_in", "student")

KINDS = {
    "target": "Ordinary targets",
    "game-over": "Game over",
    "negative": "Negative values",
    "double": "Double DQN targets",
    "n-step": "n-step targets",
    "soft": "One soft update",
    "td-error": "TD errors",
    "update": "n-step updates",
    "bellman": "The Bellman equation",
    "robot": "Word problems",
    "divergence": "A runaway weight",
    "lambda": "λ-returns",
    "trace": "Traces",
    "replay": "Reusing memories",
    "boards": "Counting boards",
}


def same_name(student: str) -> str:
    """What is left of a name without its letter case, or the way that a keyboard spells its accents."""
    return unicodedata.normalize("NFKC", student).casefold()


def question_key(seed: int, kind: str, number: int, student: str) -> str:
    """What fixes a practice question's numbers."""
    return f"{seed}/{kind}/{number}" + f"/{same_name(student)}" * bool(student)


@dataclass(frozen=True)
class BlackboardSettings(Settings):
    card: str = choice(
        "bellman",
        {name: entry.title for name, entry in CONTENTS.items()},
        label="Card",
        help="The example or page that is open.",
    )
    steps: int = whole(0, 0, ALL_STEPS, label="Steps", help="How many of the card’s steps are showing.")
    numbers: str = text(
        "",
        longest=LONGEST_EDITS,
        tidy=tidy_edits,
        label="Edited numbers",
        help="Each as card.name:value, joined by /. A row of numbers is joined by commas.",
    )
    axis: int = whole(1, 1, 3, label="Axis", help="Which of the three the sorting exercise is on.")
    seed: int = any_seed(1, help="The same seed gives everyone the same sheet.")
    kind: str = choice(
        "mixed",
        {"mixed": "Every kind in turn", **KINDS},
        label="Kind of question",
        help="What the sheet asks.",
    )
    questions: int = whole(15, 1, 40, label="Questions", help="How many are on the sheet.")
    answers: bool = switch(False, label="Show answers", help="On the page, and on paper.")
    hand_in: bool = switch(
        False, label="To hand in", help="The sheet asks for a name, and shows no checks, working or answers."
    )
    student: str = text(
        "",
        longest=80,
        tidy=lambda typed: " ".join(typed.split()),
        label="Your name",
        help="Each name gets numbers of its own.",
    )

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """A link that gives only a seed means the practice sheet."""
        return {"card": "practice"} if given.keys() & SHEET else {}

    @classmethod
    def read(cls, texts: Mapping[str, str]) -> tuple[Self, list[str]]:
        """One bad number in `numbers` costs only itself."""
        if not 0 < len(texts.get("numbers", "")) <= LONGEST_EDITS:
            return super().read(texts)
        examples, bad_numbers = read_edits(texts["numbers"])
        settings, problems = super().read({**texts, "numbers": write_edits(examples)})
        return settings, problems + bad_numbers
