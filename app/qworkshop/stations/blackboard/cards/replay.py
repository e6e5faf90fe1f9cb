"""Why a DQN learns from a random mix of old moves, measured on real games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qengine.learners.transitions import Transitions
from qengine.settings import any_seed, whole
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.replay_study import ReplayStudy, correlation, expected_uses, updates_in_memory
from qengine.worlds.maze.layout import read_maze
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Level, Mark, Series
from qworkshop.components.markup.maze import Scene, maze_html
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.example import Card, Example, Plot, Step
from qworkshop.stations.blackboard.model.notation import bars, counted, worked

MAZE = read_maze("classic")
BOARDS_SHOWN = 4
MOST_BARS = 7
MOVES_APART = range(1, 11)


@dataclass(frozen=True)
class Replay(Example):
    working = slice(2, 3)

    memory: int = whole(200, 50, 500, label="Memory size", help="")
    batch: int = whole(32, 1, 256, label="Batch", help="")
    every: int = whole(4, 1, 16, label="Moves per update", help="")
    seed: int = any_seed(2, label="Seed of the games", help="")

    def question(self) -> Markup:
        return self.say(
            "A replay memory keeps the last {memory} moves. After every <b>{}</b>, an update draws a batch "
            "of {batch} of them at random. On average, how many times is a memory used before it is "
            "forgotten?",
            counted(self.every, "move") if self.every > 1 else "move",
        )

    def answer(self) -> float:
        return expected_uses(self.batch, self.every)

    def slips(self) -> Iterator[tuple[str, float]]:
        yield "That is its share of one batch. It stays for many updates.", self.batch / self.memory
        yield "That would need an update at every move.", expected_uses(self.batch, 1)
        yield "That is how many updates it stays for. Each may or may not draw it.", self._stay

    def steps(self) -> Iterator[Step]:
        study = self._study
        yield self.step(
            "Take memories in order",
            f"A simple pellet-seeking player has just made {len(study.steps):,} moves in the real maze. One "
            "board is much like the next, so learning from them in order drags the network towards whatever "
            "is happening now.",
            figure=self._strip(study.in_order),
        )
        yield self.step(
            "Draw them at random",
            "Now each comes from anywhere in the memory. Correlation measures how alike a board and the next "
            "one are: 1 is identical, and 0 is no more alike than chance.",
            figure=self._strip(study.sampled)
            + bars(
                {"consecutive": round(self._alike[0], 2), "sampled": round(self._sampled, 2)}, span=(0, 1)
            ),
        )
        yield self.step(
            "Count the uses",
            "A memory stays for {} updates, and each of an update’s draws picks it with chance 1 in "
            "{memory}. The size cancels out. Without replay, each move would be used exactly once.",
            worked("{} ÷ {} = {}", self.memory, self.every, self._stay),
            figure=worked(
                "{} ÷ {} = {}",
                (self.batch, "batch"),
                (self.every, "moves per update"),
                (self.answer(), "on average"),
            ),
        )
        yield self.step(
            "Check it against the real memory",
            "{} memories were followed from arrival until forgotten. Their average was <b>{}</b> "
            "uses, the fewest {} and the most {}. The bars count the memories.",
            len(study.uses),
            round(study.uses.mean(), 2),
            study.uses.min(),
            study.uses.max(),
            figure=bars(self._tally()),
        )
        yield self.step(
            "Go one better",
            "Here every memory has the same chance, as in plain DQN. <i>Prioritized replay</i> draws "
            "those with a large gap more often. That skews what is learned, so each draw is given a "
            "weight, which corrects part of the skew. The Arcade has a switch for it, which starts {}.",
            "on" if ArcadeSettings().prioritized else "off",
        )

    def plot(self) -> Plot:
        return Plot("How alike two memories are", "Moves apart", "Correlation")

    def marks(self) -> list[Mark]:
        return [
            Series("Consecutive", MOVES_APART, self._alike, "series-1", "line-dots"),
            Level("Sampled at random", self._sampled),
        ]

    @property
    def _stay(self) -> float:
        return updates_in_memory(self.memory, self.every)

    @cached_property
    def _study(self) -> ReplayStudy:
        return ReplayStudy(MAZE, self.memory, self.batch, self.every, self.seed)

    @cached_property
    def _alike(self) -> list[float]:
        return [correlation(self._study.in_order.senses, apart) for apart in MOVES_APART]

    @cached_property
    def _sampled(self) -> float:
        return correlation(self._study.sampled.senses)

    def _tally(self) -> dict[str, float]:
        uses = self._study.uses
        fewest = int(uses.min())
        width = int(uses.max() - fewest) // MOST_BARS + 1
        tally: dict[str, float] = {}
        for index, count in enumerate(np.bincount((uses - fewest) // width).tolist()):
            low = fewest + index * width
            tally[counted(low, "use") if width == 1 else f"{low}–{low + width - 1} uses"] = count
        return tally

    def _strip(self, memories: Transitions) -> Markup:
        boards = (
            html("<div>{}<small>move {:,}</small></div>", maze_html(Scene.of(MAZE, step.before)), index + 1)
            for index, step in self._study.moves_of(memories, BOARDS_SHOWN)
        )
        return html('<div class="blackboard-strip">{}</div>', boards)


REPLAY = Card(
    "DQN stores each move as a memory, and learns from random handfuls of them, called batches. That mixes "
    "up moves that are too much alike, and lets one move teach more than once.",
    Replay(),
    [
        Try(
            "Keep more memories",
            "Each stays longer but is drawn less often, so the uses in step 4 stay about the same.",
            {"memory": 500},
        ),
        Try(
            "Draw only a few",
            "With a batch of 4, about a third are forgotten unused. See the top bar of step 4.",
            {"batch": 4},
        ),
    ],
)
