"""Pictures of the maze: the board, and what the brain senses of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.layout import MOVES, RIGHT, read_maze
from qengine.worlds.maze.rules import MazeStep, Position, play
from qengine.worlds.maze.senses import BoardSenses, CompassSenses, ScreenSenses
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import EMPTY, Markup, html
from qworkshop.components.markup.maze import Overlay, Scene, maze_html
from qworkshop.components.markup.words import ARROWS, number
from qworkshop.stations.arcade.maze.frame import MazeFrame
from qworkshop.stations.arcade.panes.board import caption

OUTCOMES = {"caught": "Caught", "cleared": "Board cleared", "cut short": "Out of time"}
AGES = ("Now", "1 move ago", "2 moves ago", "3 moves ago")
ABOUT_SENSES = {
    "board": "Four maps of the maze, with a 1 or a 0 for each square. Nothing says which squares are "
    "neighbours: the brain has to find that out.",
    "compass": "A few facts about where each move leads, worked out for it. They mean the same in any maze, "
    "and leave far less to learn.",
    "screen": "Only pictures, as in the Atari DQN. Small filters slide over them to find patterns (a "
    "convolution). The last few pictures, or frames, are stacked.",
}
CORRIDOR = read_maze("#######/#P_._G#/#######")
OPENINGS = {
    "The ghost is leaving": Position.of(player=0, ghost=2, pellets=[2], came_from=1),
    "The ghost is coming": Position.of(player=0, ghost=4, pellets=[2]),
}


def board(
    frame: MazeFrame, title: str, label: str = "The board", reach: float = 0, score: str = "Score"
) -> Markup:
    """With a `reach`, the value that gets the full tint, each square shows its value and its best move."""
    maze = read_maze(frame.maze)
    squares = {maze.places[square]: values for square, values in frame.squares.items()}
    best = {place: max(values) for place, values in squares.items()}
    moves = {place: squares[place].index(value) for place, value in best.items()}
    known = reach and (best or frame.outcome)
    overlay = Overlay("Best move and its value", best, moves, reach) if known else None
    scene = Scene.of(maze, frame.position, facing=frame.last_move, overlay=overlay)
    return maze_html(scene, label) + caption(frame, title, OUTCOMES, score)


def seen(settings: ArcadeSettings, frame: MazeFrame) -> Markup:
    """The very numbers that the network is given for this position."""
    if frame.maze != settings.maze:
        return EMPTY
    eyes, maze = settings.eyes, settings.layout
    numbers = eyes([frame.position])[0]
    if isinstance(eyes, CompassSenses):
        facts = numbers[:-1].reshape(len(MOVES), -1).T
        rows = [
            [name.capitalize(), *(number(fact, 2) for fact in row)]
            for name, row in zip(eyes.FACTS, facts, strict=True)
        ]
        rows.append(["Share of pellets left", number(numbers[-1], 2), "", "", ""])
        return data_table(["Where each move leads", *ARROWS], rows, "What the compass shows")
    if isinstance(eyes, ScreenSenses):
        height, width, _ = eyes.picture
        frames = numbers.reshape(height, width, eyes.frames, -1).transpose(2, 3, 0, 1)
        panels = [
            _panel(
                age,
                width,
                height,
                {name: np.argwhere(lit).tolist() for name, lit in zip(eyes.COLOURS, picture, strict=True)},
            )
            for age, picture in zip(AGES, frames, strict=False)
        ]
    else:
        blocks = zip(
            BoardSenses.BLOCKS, ("pellet", "player", "ghost", "ghost"), numbers.reshape(4, -1), strict=True
        )
        panels = [
            _panel(
                name.capitalize(),
                maze.width,
                maze.height,
                {"line": maze.places, colour: [maze.places[square] for square in np.flatnonzero(lit)]},
            )
            for name, colour, lit in blocks
        ]
    return html('<div class="arcade-panels">{}</div>', panels)


def _panel(name: str, width: int, height: int, layers: Mapping[str, Iterable[Sequence[int]]]) -> Markup:
    paths = (
        html(
            '<path fill="var(--{})" d="{}"/>',
            colour,
            "".join(f"M{x}.06 {y}.06h.88v.88h-.88z" for y, x in places),
        )
        for colour, places in layers.items()
    )
    picture = html('<svg viewBox="0 0 {} {}" aria-hidden="true">{}</svg>', width, height, paths)
    return html('<figure>{}<figcaption class="hint">{}</figcaption></figure>', picture, name)


def two_moves_right(start: Position) -> tuple[MazeStep, MazeStep]:
    first = play(CORRIDOR, start, RIGHT)
    return first, play(CORRIDOR, first.after, RIGHT)


def why_frames_are_stacked() -> Markup:
    """Two games that look the same in one picture, and need different moves."""
    games = []
    for title, start in OPENINGS.items():
        first, second = two_moves_right(start)
        pictures = _still(first.before, "1 move ago"), _still(first.after, "Now")
        ending = "it is caught" if second.caught else "it clears the board"
        games.append(
            html("<div>{}<p><b>{}.</b> If the player goes right, {}.</p></div>", pictures, title, ending)
        )
    return html(
        '<div class="stack"><h3>Why screen senses stack frames</h3><p class="prose">In these two games the '
        "picture marked “Now” is exactly the same, so a brain that sees one frame must make the same move in "
        "both. Only the frame before shows which way the ghost is heading. The Arcade’s maze can be won "
        "without knowing that, but imagine trying to return a ball.</p>"
        '<div class="arcade-halves arcade-heading">{}</div></div>',
        games,
    )


def _still(position: Position, when: str) -> Markup:
    # The ghost's trail is left out, as no single frame has it.
    scene = replace(Scene.of(CORRIDOR, position), came_from=None)
    return html('<div>{}<p class="hint">{}</p></div>', maze_html(scene, when), when)
