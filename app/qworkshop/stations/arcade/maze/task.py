"""The maze, as the page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from qengine.network.architecture import Architecture
from qengine.network.brain import Brain
from qengine.training.arcade.exams import MASTERY, random_player
from qengine.training.arcade.memories import Memory
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import take_exam
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import REWARD_PER_POINT, opening
from qworkshop.components.markup.figures import q_bars
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.words import ARROWS, number
from qworkshop.machine.frames import maze_pictures
from qworkshop.stations.arcade.maze import pictures
from qworkshop.stations.arcade.maze.frame import MazeFrame
from qworkshop.stations.arcade.panes.board import guesses

REWARDS = {"move_reward": 100, "pellet_reward": 100, "caught_reward": 500, "cleared_reward": 500}
"""With how far each one's slider goes. Its box takes more."""
POINTS_PER_UNIT = 1 / REWARD_PER_POINT
TRAINED_BRAINS = {"board": "arcade", "compass": "arcade-compass"}
RANDOM_PLAY_SQUARES = 15_000
"""Random play is averaged over this many games ÷ the maze's squares, since games last longer in big mazes."""
WORDS = {
    "caught": "was caught",
    "cleared": "cleared the board",
    "cut short": "ran out of time",
    "about": "",
    "passes": "Boards cleared",
    "scores": "Scores count the usual points, whatever you pay it.",
    "risk": "It can still lose in practice, where one random move can be fatal.",
    "values": "One unit is 100 points.",
}


@dataclass(frozen=True)
class ShownMaze:
    recipe: ArcadeSettings
    rules = ("aggression", "maze")
    words = WORDS
    truth = None
    recipe_in = ArcadeSettings.of_brain

    @property
    def title(self) -> str:
        return self.recipe.senses.capitalize()

    @property
    def trained_brain(self) -> str:
        return f"brains/{TRAINED_BRAINS.get(self.recipe.senses, TRAINED_BRAINS['board'])}.npz"

    @property
    def random_score(self) -> float:
        return _random_score(self.recipe.maze, self.recipe.aggression)

    def has_won(self, score: float, cleared: float) -> bool:
        return cleared >= MASTERY

    def check_fits(self, brain: Brain) -> None:
        self.recipe.check_fits(brain)

    def opening(self) -> MazeFrame:
        return MazeFrame(self.recipe.maze, opening(self.recipe.layout))

    def architecture(self, frame: MazeFrame) -> Architecture:
        return self.recipe.architecture

    def signs(self, frame: MazeFrame) -> Sequence[str]:
        return ARROWS

    def board(self, frame: MazeFrame, title: str) -> Markup:
        bars = partial(q_bars, frame.values, span=(-3, 2), write=partial(number, places=2))
        repaid = not REWARDS.keys().isdisjoint(self.recipe.write_briefly())  # The score ignores that.
        score = "Usual points" if repaid else "Score"
        picture = pictures.board(frame, title, reach=self._usual_value(), score=score)
        return picture + guesses(frame.values, lambda best: bars(chosen=best))

    def senses(self, frame: MazeFrame) -> Markup:
        return pictures.seen(self.recipe, frame)

    def remembered(self, frame: MazeFrame, memory: Memory) -> tuple[Markup, Markup, str]:
        last = memory.steps[-1]
        ate = "ate a pellet" if any(each.ate for each in memory.steps) else "no pellet"
        result = "caught" if last.caught else "cleared" if last.cleared else ate
        more = f" and {len(memory.steps) - 1} more" if len(memory.steps) > 1 else ""
        words = f"{MOVES[memory.move].capitalize()}{more}: {result}"
        return *maze_pictures(self.recipe.layout, memory), words

    def _usual_value(self) -> float:
        """The value that gives a square its full tint. It holds still, so that colour comes with learning."""
        recipe = self.recipe
        steady = max(abs(recipe.move_reward), abs(recipe.pellet_reward)) / max(1 - recipe.gamma, 0.05)
        endings = max(abs(recipe.caught_reward), abs(recipe.cleared_reward))
        return max(steady, endings / 3, 1) / POINTS_PER_UNIT


@lru_cache(maxsize=32)
def _random_score(maze: str, aggression: float) -> float:
    settings = ArcadeSettings.of(senses="compass", maze=maze, aggression=aggression)
    games = range(max(RANDOM_PLAY_SQUARES // settings.layout.size, 20))
    return take_exam(random_player(), settings, games).mean_score
