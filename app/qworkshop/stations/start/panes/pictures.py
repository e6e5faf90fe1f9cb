"""The two parts of the machine that only the front page shows: the game and the exam."""

from typing import Any

from qengine.training.arcade.run import ArcadeRun
from qengine.training.exam import EXAM_SEEDS
from qengine.worlds.maze.layout import Maze
from qengine.worlds.maze.rules import Position
from qworkshop.components.markup.figures import readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import Scene, maze_html
from qworkshop.components.markup.words import number
from qworkshop.machine.frames import Frame

FEWEST_STEPS = 1500
"""The exam's picture has room for this many from the start, so that its line is seen to advance."""
LOWEST, HIGHEST = -330, 430


def board(maze: Maze, position: Position, **extras: Any) -> Markup:
    return maze_html(Scene.of(maze, position, **extras))


def exam(run: ArcadeRun) -> Frame:
    def height(score: float) -> int:
        return round(100 * (HIGHEST - max(score, LOWEST)) / (HIGHEST - LOWEST))

    last, games = run.exams[-1], len(EXAM_SEEDS)
    points = [f"{each.step} {height(each.score)}" for each in run.exams]
    width = round(1.02 * max(FEWEST_STEPS, run.steps))
    line = html(
        '<svg class="machine-plot" viewBox="0 0 {width} 100" preserveAspectRatio="none" aria-hidden="true">'
        '<path class="level" d="M0 {zero}H{width}"/><path class="score" d="M{line}"/>'
        '<path class="score dots" d="M{end}h0"/></svg>'
        '<p class="machine-axes"><small>score {score}</small> <small>{steps}</small></p>',
        width=width,
        zero=height(0),
        line="L".join(points),
        end=points[-1],
        score=number(last.score, 0),
        steps=readout("start-steps", run.steps, f"move {run.steps:,}"),
    )
    won = readout("start-exam-cleared", last.cleared, f"wins {round(last.cleared * games)} of {games}")
    return {"exam": line, "exam-note": html('<b class="{}">{}</b>', "idea reward" * (last.cleared == 1), won)}
