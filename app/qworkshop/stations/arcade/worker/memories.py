"""The replay memory, graded and ranked for browsing."""

from collections import Counter
from typing import Any

from qengine.training.arcade.memories import Memory, recall
from qengine.training.run import TaskRun
from qworkshop.stations.arcade.model.reports import PAGE, MemoryPage

BUDGET = 10**9
"""Memories looked at × the network's weights. It keeps a look to about a second."""


class RankedMemories:
    def __init__(self, run: TaskRun[Any], by_surprise: bool) -> None:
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
    keys = [(each.move, each.guess, each.target) for each in memories]
    example = dict(zip(keys, memories, strict=True))
    return [(example[key], times) for key, times in Counter(keys).items()]
