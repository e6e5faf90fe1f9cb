"""A teacher's pile of files, and their marks."""

from collections.abc import Iterable, Sequence
from typing import Any

from qengine.forge import marking
from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.workers import MOST_WORKERS
from qworkshop.stations.blackboard.model.marked_sheets import MarkedSheet, mark_sheet
from qworkshop.stations.forge.model.runner import Activity, Runner, perform, together


class Classroom:
    """Students' files are held only until the page closes, and never saved."""

    def __init__(self, keeper: Keeper[Any], runner: Runner) -> None:
        self._keeper, self._runner = keeper, runner
        self.activity = Activity(keeper)
        self.hand_ins: list[marking.HandIn] = []
        self.sheets: list[MarkedSheet] = []
        self._answers: list[marking.HandIn] = []
        self.names: Sequence[str] = ()
        """The exercises that were marked."""
        self._marked: dict[int, marking.Marked] = {}

    @property
    def marked(self) -> list[marking.Marked]:
        return [self._marked[index] for index in sorted(self._marked)]

    def add(self, files: Iterable[tuple[str, bytes]]) -> None:
        """No code runs yet. Answers to practice sheets are only numbers, so they are marked at once."""
        fresh = marking.hand_ins(files, [*self.hand_ins, *self._answers])
        self.hand_ins += [each for each in fresh if not each.answers]
        self._answers += (answers := [each for each in fresh if each.answers])
        self.sheets += map(mark_sheet, answers)

    def clear(self) -> None:
        self.activity.stop()
        self.hand_ins, self._marked, self._answers, self.sheets = [], {}, [], []

    def mark(self, names: Sequence[str]) -> None:
        """Carries on from where it was stopped, unless the exercises are others now."""
        if names != self.names:
            self.names, self._marked = names, {}
        self.activity.start(self._mark_all)

    async def _mark_all(self) -> None:
        waiting = (each for each in enumerate(self.hand_ins) if each[0] not in self._marked)

        async def lane() -> None:
            for index, hand_in in waiting:
                # Each file has an interpreter to itself, so none can affect another.
                self._marked[index] = await perform(
                    self._runner, marking.mark(hand_in, self.names), fresh=True
                )
                self._keeper.touch()

        await together(*(lane() for _ in range(min(self._keeper.host.cores(), MOST_WORKERS))))
