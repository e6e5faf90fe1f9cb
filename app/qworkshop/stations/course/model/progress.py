"""What a student has done. Each fact is saved by itself, so that no tab can overwrite another's."""

from collections.abc import Callable, Collection
from typing import Any

from qworkshop.keeping.store import Store
from qworkshop.stations.course.lessons import LESSONS
from qworkshop.stations.course.model.lesson import Lesson, Option, Question

KIND = "course"


class Progress:
    def __init__(self, store: Store) -> None:
        self._store = store

    def predict(self, lesson: Lesson, option: Option) -> None:
        self._note(f"{lesson.name}/prediction", option.words)

    def prediction(self, lesson: Lesson) -> Option | None:
        words = self._recall(f"{lesson.name}/prediction")
        return next((option for option in lesson.prediction.options if option.words == words), None)

    def reach(self, lesson: Lesson, index: int) -> None:
        self._note(f"{lesson.name}/step", index)

    def step(self, lesson: Lesson) -> int | None:
        """The index of the step last seen."""
        index = self._recall(f"{lesson.name}/step")
        return int(index) if index in range(len(lesson.steps)) else None

    def finish_steps(self, lesson: Lesson) -> None:
        self._note(f"{lesson.name}/tried", True)

    def tried(self, lesson: Lesson) -> bool:
        return self._recall(f"{lesson.name}/tried") is True

    def answer(self, lesson: Lesson, check: Question, option: Option) -> None:
        self._note(f"{lesson.name}/check {lesson.checks.index(check)}", option.words)

    def answered(self, lesson: Lesson, check: Question) -> Option | None:
        words = self._recall(f"{lesson.name}/check {lesson.checks.index(check)}")
        return next((option for option in check.options if option.words == words), None)

    def begun(self, lesson: Lesson) -> bool:
        return any(thing.name.startswith(f"{lesson.name}/") for thing in self._store.things(KIND))

    def done(self, lesson: Lesson) -> bool:
        """Its exercises are counted apart, as they need a keyboard and some Python."""
        return self.tried(lesson) and all(
            self.answered(lesson, each) == each.answer for each in lesson.checks
        )

    def passes(self) -> Collection[str]:
        """The exercises that pass in the Forge's newest file."""
        files = self._store.things("forge")
        return list(files[0].about.get("passes", ())) if files else []

    def up_next(self) -> Lesson | None:
        """The lesson last worked on or, if that is done, the next one that isn't."""
        names = list(LESSONS)
        touched = (thing.name.partition("/")[0] for thing in self._store.things(KIND))
        latest = next((names.index(name) for name in touched if name in names), 0)
        in_turn = (LESSONS[name] for name in names[latest:] + names[:latest])
        return next((lesson for lesson in in_turn if not self.done(lesson)), None)

    def forget(self, lessons: Collection[str]) -> Callable[[], None]:
        """Returns what brings it all back."""
        facts = [thing for thing in self._store.things(KIND) if thing.name.partition("/")[0] in lessons]
        for fact in facts:
            self._store.delete(fact.key)

        def bring_back() -> None:
            for fact in reversed(facts):
                self._note(fact.name, fact.about.get("value"), fact.time)

        return bring_back

    def _recall(self, fact: str) -> Any:
        return next((each.about.get("value") for each in self._store.things(KIND) if each.name == fact), None)

    def _note(self, fact: str, value: object, when: float | None = None) -> None:
        older = next((thing.key for thing in self._store.things(KIND) if thing.name == fact), "")
        self._store.put(KIND, fact, f"{fact}: {value}".encode(), {"value": value}, replacing=older, when=when)
