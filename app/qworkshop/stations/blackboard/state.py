"""What a visitor has done at the Blackboard, and what each control does to it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from qengine.errors import InputError
from qengine.settings import next_seed
from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Arrival, Keeper
from qworkshop.keeping.store import Thing
from qworkshop.stations.blackboard.model.answers_file import HEADINGS, file_name, write_answers
from qworkshop.stations.blackboard.model.contents import CONTENTS, card, is_worked
from qworkshop.stations.blackboard.model.edits import read_edits, write_edits
from qworkshop.stations.blackboard.model.example import Example, steps_of
from qworkshop.stations.blackboard.model.marking import Verdict, mark
from qworkshop.stations.blackboard.settings import (
    ALL_STEPS,
    LONGEST_ANSWER,
    SHEET,
    BlackboardSettings,
    question_key,
)

ANSWERS = "answers"


class Asked(NamedTuple):
    """A question with an answer box: a card's forecast, or one on a practice sheet."""

    key: str
    example: Example
    name: str
    """What Undo calls its answer."""


class BlackboardState(Keeper[BlackboardSettings]):
    name = "blackboard"
    settings_class = BlackboardSettings
    quiet = ("card", "steps", "axis")

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.given: Mapping[str, str] = {}
        """Each answer that was typed, and each bin that an algorithm was put in, by the question's key."""
        self.checked: Mapping[str, str] = {}
        """The numbers on which an answer was checked. Its verdict lapses when they change."""
        self.working: set[str] = set()
        """The practice questions whose steps are showing."""
        self.came_from = ""
        self._steps: dict[str, int] = {}
        self._saved: dict[str, tuple[str, dict[str, str]]] = {}
        """For each sheet to hand in, where its answers were last saved, and what they were."""
        self.watch(self._save_answers)

    async def open(self, arrival: Arrival[BlackboardSettings]) -> None:
        """A link decides the card that it opens and whatever else it names. All other work is kept."""
        link = arrival.settings
        if arrival.first:
            await self.host.store.refresh()
            given, checked, working = arrival.memo or ({}, {}, [])
            for thing in self.host.store.things(ANSWERS):  # The newest come first, and this tab's before all.
                given = {**thing.about["given"], **given}
            self.given, self.checked = {key: str(given[key]) for key in given if given[key]}, dict(checked)
            self.settings, self.working = link, set(working)
            return
        kept = {name: example for name, example in self._edited.items() if name != link.card}
        about_sheet = link.card == "practice" or any(name in SHEET for name in link.write_briefly())
        sheet = {} if about_sheet else {name: getattr(self.settings, name) for name in SHEET}
        self.retune(replace(link, numbers=write_edits({**kept, **read_edits(link.numbers)[0]}), **sheet))

    def retune(self, settings: BlackboardSettings) -> None:
        if settings.card != self.settings.card:
            self._steps[self.settings.card], self.came_from = self.settings.steps, self.settings.card
        self.settings = settings

    def snapshot(self) -> Any:
        """Undo also returns to the card where the change was made, so that it can be seen."""
        return self.given, self.checked, {name: getattr(self.settings, name) for name in self.quiet}

    def restore(self, settings: BlackboardSettings, snapshot: Any) -> None:
        self.given, self.checked, place = snapshot
        self.retune(replace(settings, **place))

    def memo(self) -> Any:
        return self.given, self.checked, sorted(self.working)

    def caveats(self) -> list[str]:
        key = ["“Show answers” is on, so whoever opens it sees the practice sheet’s answers."]
        own = ["Your own answers aren’t in it."] if self.given or self.checked else []
        name = ["It has your name in it, so it opens your own sheet."] * bool(self.settings.student)
        return key * (self.settings.answers and not self.settings.hand_in) + name + own

    # The cards.

    @property
    def example(self) -> Example | None:
        return self.example_on(self.settings.card) if is_worked(self.settings.card) else None

    def example_on(self, name: str) -> Example:
        return self._edited.get(name, card(name).example)

    @property
    def steps_left(self) -> int:
        return max(len(steps_of(self.example)) - self.settings.steps, 0) if self.example else 0

    def turn_to(self, name: str) -> None:
        if name != self.settings.card:
            self.change(card=name, steps=self._steps.get(name, 0))

    def next_step(self) -> None:
        self.change(steps=self.settings.steps + 1 if self.steps_left > 1 else ALL_STEPS)

    def hide_steps(self) -> None:
        """It clears the forecast too, ready for another go."""
        self.change(steps=0)
        self.type(self.forecast(), "")

    def edit(self, name: str, value: Any) -> None:
        """Changes one of the open card's numbers, or a whole row of them."""
        example = self.example_on(self.settings.card)
        with self.undoable(f"the change to “{example.kinds()[name].label}”", (self.settings.card, name)):
            self._use(example.changed(**{name: value}))

    def reset(self) -> None:
        with self.undoable("“Reset the numbers”"):
            self._use(card(self.settings.card).example)

    def try_out(self, name: str) -> None:
        _, example, tries = card(self.settings.card)
        with self.undoable(f"“{name}”"):
            self._use(example.changed(**next(each.settings for each in tries if each.title == name)))
            self.change(steps=ALL_STEPS)

    # Questions and answers.

    def forecast(self) -> Asked:
        name = self.settings.card
        return Asked(name, self.example_on(name), f"your forecast for “{CONTENTS[name].title}”")

    def sheet(self) -> list[Asked]:
        from qworkshop.stations.blackboard.model.questions import question  # It needs every card.

        sheet = self.settings
        places = [(sheet.seed, sheet.kind, number, sheet.student) for number in range(1, sheet.questions + 1)]
        return [
            Asked(question_key(*place), question(*place), f"your answer to question {number}")
            for number, place in enumerate(places, 1)
        ]

    def download_answers(self) -> None:
        self.host.download(file_name(self.settings), write_answers(self.settings, self._answers.values()))

    def open_saved(self, thing: Thing) -> None:
        with self.undoable("opening saved answers"):
            self.give("", thing.about["given"])
            self.change(**thing.about["sheet"], hand_in=True)

    def next_sheet(self) -> None:
        self.change(seed=next_seed(self.settings.seed))

    def type(self, asked: Asked, typed: str) -> None:
        if len(typed) > LONGEST_ANSWER:
            raise InputError(f"An answer can be at most {LONGEST_ANSWER} characters long")
        if typed != self.given.get(asked.key, ""):
            self.give(asked.name, {asked.key: typed}, gesture=asked.key)

    def check(self, asked: Asked) -> None:
        with self.undoable(f"the check of {asked.name}", asked.key):
            self.checked = {**self.checked, asked.key: repr(asked.example)}
            if asked.key == self.settings.card and self.verdict(asked).kind != "unread":
                self.change(steps=max(self.settings.steps, 1))

    def verdict(self, asked: Asked) -> Verdict:
        checked = asked.key in self.checked and self.checked[asked.key] == repr(asked.example)
        return mark(asked.example, self.given.get(asked.key, "")) if checked else Verdict()

    def give(self, label: str, answers: Mapping[str, str], gesture: str | None = None) -> None:
        """One step of Undo. An empty answer takes the old one away."""
        with self.undoable(label, gesture):
            self.given = {key: answer for key, answer in {**self.given, **answers}.items() if answer}
            self.checked = {key: on for key, on in self.checked.items() if key not in answers}

    def show_working(self, asked: Asked) -> None:
        self.working ^= {asked.key}

    @property
    def _answers(self) -> dict[str, str]:
        return {asked.key: self.given.get(asked.key, "") for asked in self.sheet()}

    def _save_answers(self) -> None:
        """Homework takes more than one sitting, so it outlasts the tab."""
        sheet = self.settings
        if not (sheet.hand_in and sheet.student):
            return
        name, answers = file_name(sheet), self._answers
        key, saved = self._saved.setdefault(name, ("", answers))
        if answers != saved:
            about = {"given": answers, "sheet": {each: getattr(sheet, each) for each in HEADINGS}}
            content = write_answers(sheet, answers.values())
            self._saved[name] = self.host.store.put(ANSWERS, name, content, about, replacing=key), answers

    @property
    def _edited(self) -> Mapping[str, Example]:
        return read_edits(self.settings.numbers)[0]

    def _use(self, example: Example) -> None:
        self.change(numbers=write_edits({**self._edited, self.settings.card: example}))
