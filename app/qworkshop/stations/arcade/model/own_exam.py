"""A person takes the exam."""

from qengine.training.arcade.exams import exam_game
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import EXAM_SEEDS


class OwnExam:
    def __init__(self, settings: ArcadeSettings) -> None:
        self.settings = settings
        self.scores: list[float] = []
        self.brain_scores: list[float] = []
        self.index = 0
        self.game = exam_game(settings, EXAM_SEEDS[0])

    def is_for(self, settings: ArcadeSettings) -> bool:
        return (settings.maze, settings.aggression) == (self.settings.maze, self.settings.aggression)

    @property
    def finished(self) -> bool:
        return len(self.scores) == len(EXAM_SEEDS)

    def move(self, move: int) -> None:
        if not self.game.ended:
            self.game.play(move)
            if self.game.ended:
                self.scores.append(self.game.score)

    def next_game(self) -> None:
        if self.game.ended and not self.finished:
            self.index += 1
            self.game = exam_game(self.settings, EXAM_SEEDS[self.index])
