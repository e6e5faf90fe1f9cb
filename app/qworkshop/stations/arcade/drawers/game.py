"""Your own game: the ghost and the maze, and playing it yourself."""

from qworkshop.components.layout import Part, box, stack
from qworkshop.stations.arcade.maze.editor import MazeEditor
from qworkshop.stations.arcade.maze.exam_drawer import ExamDrawer
from qworkshop.stations.arcade.maze.task import REWARDS
from qworkshop.stations.arcade.parts import ArcadeParts

RULES = (*REWARDS, "aggression")


def build(arcade: ArcadeParts) -> Part:
    def restore() -> None:
        usual = {name: arcade.state.settings.kinds()[name].default for name in RULES}
        arcade.state.carry_on(arcade.state.settings.changed(**usual), "restoring the usual game")

    return stack(
        box(
            "arcade-halves",
            arcade.knob("aggression"),
            box("arcade-middle", arcade.button("Restore the usual game", restore)),
        ),
        box("race-lines", arcade.races.comparison("reward")),
        arcade.drawer(
            "Maze editor", lambda: MazeEditor(arcade).layout(), "Presets, or your own up to 21 × 21"
        ),
        arcade.drawer(
            "Take the exam yourself", lambda: ExamDrawer(arcade).layout(), "The brain’s own 10 games"
        ),
    )
