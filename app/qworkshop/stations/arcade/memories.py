"""The replay memory's contents, as HTML."""

from qengine.training.arcade.brains import settings_of
from qengine.training.arcade.memories import Memory
from qengine.worlds.maze.layout import MOVES, Maze
from qworkshop.components.markup import action, idea, number
from qworkshop.components.maze_drawing import Scene, maze_html
from qworkshop.stations.arcade.reports import Recollection

MOST, PAGE = 240, 8


def memories_html(found: Recollection, first: int) -> str:
    if not found.memories:
        return '<p class="note">The memory is empty. It fills as the brain trains.</p>'
    maze = settings_of(found.brain).layout
    shown = found.memories[first : first + PAGE]
    cards = "".join(_card(maze, memory, index) for index, memory in enumerate(shown, start=first))
    last = first + len(shown)
    back = action("Previous", "page", max(first - PAGE, 0))
    onward = action("Next", "page", last if last < len(found.memories) else first)
    return (
        f'<div class="stack"><div class="arcade-memories">{cards}</div><p class="arcade-offer">'
        f'<span class="hint">{first + 1} to {last} of the first {len(found.memories)}, as the brain saw them at '
        f"step {found.steps:,}.</span>{back}{onward}</p></div>"
    )


def _card(maze: Maze, memory: Memory, index: int) -> str:
    step, last = memory.steps[0], memory.steps[-1]
    ate = any(each.ate for each in memory.steps)
    result = (
        "caught" if last.caught else "cleared the board" if last.cleared else "ate" if ate else "no pellet"
    )
    more = f" and {len(memory.steps) - 1} more" if len(memory.steps) > 1 else ""
    numbers = (("guess", memory.guess), ("target", memory.target), ("gap", memory.gap))
    terms = "".join(
        f"<div><dt>{name}</dt><dd>{idea(name, number(value, 2))}</dd></div>" for name, value in numbers
    )
    picture = maze_html(Scene.of(maze, step.before, move=step.move), f"Memory {index + 1}")
    return (
        f"<div>{picture}<p>{MOVES[step.move].capitalize()}{more}: {result}</p><dl>{terms}</dl>"
        f"{action('Open on the Bench', 'open', index)}</div>"
    )
