"""A page of the replay memory, as cards."""

from qengine.training.arcade.brains import settings_of
from qengine.training.arcade.memories import Memory
from qengine.worlds.maze.layout import MOVES, Maze
from qworkshop.components.markup.controls import action
from qworkshop.components.markup.maze import Scene, maze_html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.stations.arcade.model.reports import PAGE, MemoryPage


def memories_html(page: MemoryPage) -> str:
    if not page.memories:
        return '<p class="note">The memory is empty. It fills as the brain trains.</p>'
    maze = settings_of(page.brain).layout
    cards = "".join(_card(maze, *each, index) for index, each in enumerate(page.memories))
    scope = "all" if page.looked_at == page.held else f"the newest {page.looked_at:,} of its"
    start = f'<input inputmode="numeric" size="6" data-action="from" value="{page.first + 1}">'
    onward = page.first + PAGE * (page.first + PAGE < page.listed)
    turns = action("Previous", "page", page.first - PAGE) + action("Next", "page", onward)
    return (
        f'<div class="stack"><div class="arcade-memories">{cards}</div><div class="row level arcade-offer">'
        f'<span class="hint">From {scope} {page.held:,} memories, graded at step '
        f"{page.brain.record['steps']:,}.</span><label>From {start} of {page.listed:,}</label>"
        f'<div class="row">{turns}</div></div></div>'
    )


def _card(maze: Maze, memory: Memory, times: int, index: int) -> str:
    step, last = memory.steps[0], memory.steps[-1]
    ate = "ate a pellet" if any(each.ate for each in memory.steps) else "no pellet"
    result = "caught" if last.caught else "cleared" if last.cleared else ate
    more = f" and {len(memory.steps) - 1} more" if len(memory.steps) > 1 else ""
    repeats = f" <small>× {times:,}</small>" if times > 1 else ""
    terms = (Figure(getattr(memory, name), name, name) for name in ("guess", "target", "gap"))
    gap = write_sum("{} − {} = {}", *terms, places=2)
    picture = maze_html(Scene.of(maze, step.before, move=step.move), "A memory")
    return (
        f"<div>{picture}<p>{MOVES[step.move].capitalize()}{more}: {result}{repeats}</p>{gap}"
        f"{action('Open on the Bench', 'open', index)}</div>"
    )
