"""What the small maze adds to the exam: a mark to pass, random play, and its games for a person."""

from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import Player, random_among
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import Game

MASTERY_SEEDS = range(100)
MASTERY = 0.9
"""A brain has mastered the maze once it clears this share of those 100 games."""


def random_player(seed: int = 0) -> Player:
    return random_among(len(MOVES), seed)


def exam_game(settings: ArcadeSettings, seed: int) -> Game:
    """One of the exam's games, to be played a move at a time."""
    return Game(settings.layout, seed, settings.aggression)
