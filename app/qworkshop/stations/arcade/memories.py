"""Browsing the replay memory: ranked in the worker, and shown a page at a time."""

from collections import Counter
from typing import NamedTuple

from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.brains import settings_of
from qengine.training.arcade.memories import Memory, recall
from qengine.training.arcade.run import ArcadeRun
from qengine.worlds.maze.layout import MOVES, Maze
from qworkshop.components.markup import action, idea, number
from qworkshop.components.maze_drawing import Scene, maze_html

PAGE = 8
BUDGET = 10**9
"""Memories looked at × the network's weights. It keeps a look to about a second."""


class MemoryPage(NamedTuple):
    first: int
    memories: list[tuple[Memory, int]]
    """Each with the number of times that it is in the memory."""
    listed: int
    looked_at: int
    held: int
    brain: Brain
    frozen: Array
    """The two networks that graded them, so that the Bench gets the same numbers."""


class Recollection:
    def __init__(self, run: ArcadeRun, by_surprise: bool) -> None:
        most = BUDGET // run.network.parameters.size
        found = recall(run, most, by_surprise, among=most)
        self._listed = _without_repeats(found) if by_surprise else [(memory, 1) for memory in found]
        self._source = (
            len(found),
            len(run.agent.memory),
            run.brain(),
            run.agent.learner.frozen.parameters.copy(),
        )

    def page(self, first: int) -> MemoryPage:
        first = max(0, min(first, len(self._listed) - 1))
        return MemoryPage(first, self._listed[first : first + PAGE], len(self._listed), *self._source)


def _without_repeats(memories: list[Memory]) -> list[tuple[Memory, int]]:
    keys = [(each.steps[0].before.player, each.steps[0].move, each.guess, each.target) for each in memories]
    example = dict(zip(keys, memories, strict=True))
    return [(example[key], times) for key, times in Counter(keys).items()]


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
        f'<div class="stack"><div class="arcade-memories">{cards}</div><div class="arcade-offer">'
        f'<span class="hint">From {scope} {page.held:,} memories, graded at step '
        f"{page.brain.record['steps']:,}.</span><label>From {start} of {page.listed:,}</label>"
        f'<div class="segments">{turns}</div></div></div>'
    )


def _card(maze: Maze, memory: Memory, times: int, index: int) -> str:
    step, last = memory.steps[0], memory.steps[-1]
    ate = "ate a pellet" if any(each.ate for each in memory.steps) else "no pellet"
    result = "caught" if last.caught else "cleared" if last.cleared else ate
    more = f" and {len(memory.steps) - 1} more" if len(memory.steps) > 1 else ""
    repeats = f" <small>× {times:,}</small>" if times > 1 else ""
    numbers = (("guess", memory.guess), ("target", memory.target), ("gap", memory.gap))
    terms = "".join(
        f"<div><dt>{name}</dt><dd>{idea(name, number(value, 2))}</dd></div>" for name, value in numbers
    )
    picture = maze_html(Scene.of(maze, step.before, move=step.move), "A memory")
    return (
        f"<div>{picture}<p>{MOVES[step.move].capitalize()}{more}: {result}{repeats}</p><dl>{terms}</dl>"
        f"{action('Open on the Bench', 'open', index)}</div>"
    )
