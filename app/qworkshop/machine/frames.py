"""What the machine shows at one moment. Looking changes no weight, and uses none of the run's luck.

A frame maps each slot to its HTML. The memory and the networks have too many marks, and go as digits.
What a frame is made from is plain data, so it may come from a sandbox.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from qengine.learners.agent import Agent
from qengine.learners.dqn import DQN
from qengine.learners.dqn_settings import DQNSettings
from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import Transitions
from qengine.network.network import Network
from qengine.td import Array, masked
from qengine.training.arcade.memories import Memory, graded
from qengine.worlds.maze.layout import Maze
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import Scene, maze_html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import ARROWS, counted, number

Frame: TypeAlias = dict[str, Any]

CELLS = 1000
MOST_UNITS = 21
"""How many of a layer's units are drawn."""
MOST_GAPS = 32
MOST_VALUES = 4
LEAST_REACH = 0.75
"""The gaps’ picture zooms in no further than this, so that small gaps look small."""


class Thought(NamedTuple):
    """A network's weights from 0 to 8, where 4 is nothing. Given senses, also what it makes of them."""

    wires: list[list[str]]
    units: tuple[str, ...] = ()
    values: tuple[tuple[int, float], ...] = ()
    """(move, value), for the move in question and the best of the others."""
    move: int = 0

    @classmethod
    def of(
        cls, network: Network, senses: Array | None = None, move: int = 0, allowed: Array | None = None
    ) -> Self:
        layers = [layer.weights[:MOST_UNITS, :MOST_UNITS] for layer in network.dense_layers]
        wires = [[_digits(row) for row in 4 + _levels(weights, 4)] for weights in layers]
        if senses is None:
            return cls(wires)
        traces = [trace for trace in network.trace(senses, move, 0) if trace.layer in network.dense_layers]
        units = tuple(_digits(_levels(np.abs(trace.rows.ravel()[:MOST_UNITS]), 2)) for trace in traces)
        values = enumerate(masked(network.values(senses[None])[0], allowed).tolist())
        ranked = sorted(values, key=lambda each: (each[0] != move, -each[1]))[:MOST_VALUES]
        return cls(wires, units, tuple(sorted(each for each in ranked if each[1] != -np.inf)), move)

    def frame(self, part: str, signs: Sequence[str] = ARROWS) -> Frame:
        row = '<p class="{}"><span>{}</span> {}</p>'
        size = max((abs(value) for _, value in self.values), default=0)
        places = 2 if size < 100 else 1 if size < 1000 else 0  # There is room for about five digits.
        rows = (
            html(row, "chosen" * (at == self.move), signs[at], number(value, places))
            for at, value in self.values
        )
        return {f"{part}-net": {"wires": self.wires, "units": list(self.units)}, part: html("{}", rows)}


@dataclass(frozen=True, eq=False)
class Lesson:
    """What a learner makes of a handful of memories. The picture follows one of them through the machine."""

    gaps: list[float]
    row: int
    one: Memory
    live: Thought
    frozen: Thought
    moves: int = 1
    """How many moves’ rewards that one adds up."""

    @classmethod
    def of(cls, learner: DQN, batch: Transitions, row: int | None = None) -> Self:
        memories = graded(learner, batch)
        gaps = [memory.gap for memory in memories]
        # By default the most surprising of those with a future, which use every part.
        row = int(np.argmax(np.abs(gaps) * (batch.discount > 0))) if row is None else row
        after, allowed = (
            batch.next_senses[row],
            None if batch.next_allowed is None else batch.next_allowed[row],
        )
        valuer = learner.frozen if learner.use_frozen else learner.live
        pick = masked((learner.live if learner.double else valuer).values(after[None])[0], allowed).argmax()
        live = Thought.of(learner.live, batch.senses[row], memories[row].move)
        return cls(gaps, row, memories[row], live, Thought.of(valuer, after, int(pick), allowed))

    @property
    def move(self) -> int:
        return self.one.move

    def handful(self, pictures: Sequence[Markup], signs: Sequence[str] = ARROWS) -> Frame:
        card = html(
            '<div class="machine-card">{}<span>{} <b class="idea reward">{}</b></span></div>',
            pictures,
            f"{signs[self.move]} earned" if self.moves == 1 else f"{self.moves} moves got",
            number(self.one.reward, 2),
        )
        return {"handful": card, "handful-note": f"1 of {len(self.gaps)}"}

    def guess(self, signs: Sequence[str] = ARROWS) -> Frame:
        return self.live.frame("live", signs) | guess_frame(self.one.guess)

    def target(self, signs: Sequence[str] = ARROWS) -> Frame:
        worked = html('<p class="machine-sum">{}</p>', self.target_sum())
        return self.frozen.frame("frozen", signs) | {"target": worked}

    def target_sum(self) -> Markup:
        return write_sum(
            "{} + {} × {} = {}",
            Figure(self.one.reward, colour="reward"),
            Figure(self.one.discount, brief=True),
            Figure(self.one.next_value, colour="frozen"),
            Figure(self.one.target, colour="target"),
            places=2,
        )

    def gap(self) -> Frame:
        """How far each memory's guess stands above or below its target, which is the line."""
        gaps = np.array(self.gaps[:MOST_GAPS])
        tips = list(enumerate(np.rint(-50 * gaps / max(np.abs(gaps).max(), LEAST_REACH)).astype(int)))
        picture = html(
            '<svg class="machine-plot" viewBox="-.5 -50 {0} 100" preserveAspectRatio="none" '
            'aria-hidden="true"><path class="gap" d="{1}"/><path class="target" d="M-.5 0h{0}"/>'
            '<path class="guess dots" d="{2}"/></svg>',
            len(tips),
            "".join(f"M{x} 0V{y}" for x, y in tips),
            "".join(f"M{x} {y}h0" for x, y in tips),
        )
        return {"gap": picture, "gap-note": html('<b class="idea">{}</b>', number(self.one.gap, 2))}

    def whole(self, pictures: Sequence[Markup], signs: Sequence[str] = ARROWS) -> Frame:
        return self.handful(pictures, signs) | self.guess(signs) | self.target(signs) | self.gap()


class Shelf(NamedTuple):
    """The replay memory. A large one is thinned."""

    held: int
    cells: str
    """A digit for each: 1 for a reward above 0, and 2 more at game over."""
    rings: list[int]

    @classmethod
    def of(cls, memory: ReplayMemory, ringed: Array | None = None) -> Self:
        if not len(memory):
            return cls(0, "", [])
        slots = np.arange(CELLS) * memory.capacity // CELLS
        slots = slots[slots < len(memory)]
        cells = _digits((memory.stored.reward[slots] > 0) + 2 * (memory.stored.discount[slots] == 0))
        rings = [] if ringed is None else (ringed[:MOST_GAPS] * CELLS // memory.capacity).tolist()
        return cls(len(memory), cells, rings)

    def frame(self, in_maze: bool = True) -> Frame:
        """Only the maze has an ending that is known to be a win, and gets a colour of its own."""
        key = html(
            "<i></i>{} <i></i>{} <i></i>drawn", *(("pellet", "caught") if in_maze else ("reward", "ending"))
        )
        cells = self.cells if in_maze else self.cells.replace("3", "2")
        return {"cells": cells, "rings": self.rings, "memory": key, "memory-note": counted(self.held, "move")}


@dataclass(frozen=True, eq=False)
class Glimpse:
    """Any agent, working on a handful that is drawn for the eye alone."""

    shelf: Shelf
    lesson: Lesson | None
    """None while the memory is empty. Both networks are then `idle`."""
    idle: Thought | None = None
    sync_note: str = ""

    @classmethod
    def of(cls, agent: Agent) -> Self:
        if not len(memory := agent.memory):
            return cls(Shelf.of(memory), None, Thought.of(agent.learner.live))
        slots = np.random.default_rng(agent.steps).integers(len(memory), size=agent.settings.batch)
        lesson = Lesson.of(agent.learner, memory.stored.take(slots))
        lesson = replace(lesson, moves=moves_in(lesson.one, agent.settings))
        return cls(Shelf.of(memory, slots), lesson, None, sync_note(agent))

    def frame(self, pictures: Sequence[Markup], signs: Sequence[str], in_maze: bool) -> Frame:
        frame = self.shelf.frame(in_maze) | {"frozen-note": self.sync_note}
        if self.idle:
            frame |= self.idle.frame("live") | self.idle.frame("frozen")
        return frame | (self.lesson.whole(pictures, signs) if self.lesson else {})


def moves_in(memory: Memory, settings: DQNSettings) -> int:
    """Its discount is γ to that power, which tells of a game that was cut short too."""
    if 0 < memory.discount < 1 and 0 < settings.gamma < 1:
        return round(math.log(memory.discount, settings.gamma))
    return len(memory.steps) or settings.n_step


def maze_pictures(maze: Maze, memory: Memory) -> tuple[Markup, Markup]:
    before = Scene.of(maze, memory.steps[0].before, move=memory.move)
    return maze_html(before, "Before"), maze_html(Scene.of(maze, memory.steps[-1].after), "After")


def idle_frame(learner: DQN) -> Frame:
    return Thought.of(learner.live).frame("live") | Thought.of(learner.frozen).frame("frozen")


def sync_note(agent: Agent) -> str:
    settings = agent.settings
    if not settings.frozen:
        return "not in use"
    wait = -agent.steps % settings.sync_every
    return "trailing" if settings.sync == "soft" else f"sync in {wait:,}" if wait else "in sync"


def guess_frame(value: float) -> Frame:
    return {"guess": html('<b class="idea machine-figure">{}</b>', number(value, 2))}


def _levels(values: Array, most: int) -> Array:
    levels: Array = np.rint(most * np.nan_to_num(values / (np.abs(values).max() or 1)))
    return levels


def _digits(levels: Array) -> str:
    return (levels.astype(np.uint8) + ord("0")).tobytes().decode()
