"""A person takes the brain's exam."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from qengine.training.arcade.exams import exam_game
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import EXAM_SEEDS
from qworkshop.keeping.keeper import Keeper


class OwnExam:
    def __init__(self, settings: ArcadeSettings) -> None:
        self.settings = settings
        self.games = [exam_game(settings, EXAM_SEEDS[0])]

    @property
    def scores(self) -> list[float]:
        return [game.score for game in self.games if game.ended]

    @property
    def has_next(self) -> bool:
        return self.games[-1].ended and len(self.games) < len(EXAM_SEEDS)

    def move(self, move: int) -> None:
        if not self.games[-1].ended:
            self.games[-1].play(move)

    def next_game(self) -> None:
        if self.has_next:
            self.games.append(exam_game(self.settings, EXAM_SEEDS[len(self.games)]))


class OwnExams:
    """One for each maze and ghost, so that a change of either loses nothing."""

    def __init__(self, keeper: Keeper[Any]) -> None:
        self._keeper = keeper
        self._exams: dict[tuple[str, float], OwnExam] = {}

    @property
    def current(self) -> OwnExam:
        settings = self._keeper.settings
        return self._exams.get(_rules(settings)) or self._put(OwnExam(settings))

    def take_again(self) -> None:
        with self._keeper.undoable("starting your exam again", also=partial(self._put, self.current)):
            self._put(OwnExam(self._keeper.settings))

    def write(self) -> list[str]:
        """The moves of each game."""
        exam = self._exams.get(_rules(self._keeper.settings))
        return ["".join([str(step.move) for step in game.steps]) for game in exam.games] if exam else []

    def read(self, settings: ArcadeSettings, games: Sequence[str]) -> None:
        exam = self._put(OwnExam(settings))
        for moves in games:
            exam.next_game()
            for move in moves:
                exam.move(int(move))

    def _put(self, exam: OwnExam) -> OwnExam:
        self._exams[_rules(exam.settings)] = exam
        return exam


def _rules(settings: ArcadeSettings) -> tuple[str, float]:
    return settings.maze, settings.aggression
