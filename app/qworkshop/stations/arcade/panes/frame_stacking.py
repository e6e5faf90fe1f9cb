"""Why frames are stacked: two games that look the same in one picture, and need different moves."""

from dataclasses import replace

from qengine.worlds.maze.layout import RIGHT, read_maze
from qengine.worlds.maze.rules import MazeStep, Position, play
from qworkshop.components.markup.maze import Scene, maze_html

CORRIDOR = read_maze("#######/#P_._G#/#######")
OPENINGS = {
    "The ghost is leaving": Position.of(player=0, ghost=2, pellets=[2], came_from=1),
    "The ghost is coming": Position.of(player=0, ghost=4, pellets=[2]),
}


def two_moves_right(start: Position) -> tuple[MazeStep, MazeStep]:
    first = play(CORRIDOR, start, RIGHT)
    return first, play(CORRIDOR, first.after, RIGHT)


def figure() -> str:
    games = []
    for title, start in OPENINGS.items():
        first, second = two_moves_right(start)
        ending = "it is caught" if second.caught else "it clears the board"
        games.append(
            f"<div>{_picture(first.before, '1 move ago')}{_picture(first.after, 'Now')}"
            f"<p><b>{title}.</b> If the player goes right, {ending}.</p></div>"
        )
    return (
        '<div class="stack"><h3>Why screen senses stack frames</h3><p class="prose">In these two games the '
        "picture marked “Now” is exactly the same, so a brain that sees one frame must make the same move in "
        "both. Only the frame before shows which way the ghost is heading. The Arcade’s maze can be won "
        "without knowing that, but imagine trying to return a ball.</p>"
        f'<div class="arcade-halves arcade-heading">{"".join(games)}</div></div>'
    )


def _picture(position: Position, when: str) -> str:
    # The ghost's trail is left out, as no single frame has it.
    scene = replace(Scene.of(CORRIDOR, position), came_from=None)
    return f'<div>{maze_html(scene, when)}<p class="hint">{when}</p></div>'
