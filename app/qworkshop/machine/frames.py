"""What the machine shows at one moment. Looking changes no weight, and uses none of the run's luck.

A frame maps each slot to its HTML. The memory and the networks have too many marks, and go as digits.
"""

import json
from typing import Any, TypeAlias

import numpy as np

from qengine.learners.agent import Agent
from qengine.learners.dqn import DQN
from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import Transitions
from qengine.network.network import Network
from qengine.td import Array, Update
from qengine.worlds.maze.layout import Maze
from qengine.worlds.maze.rules import MazeStep
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import Scene, maze_html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import ARROWS, counted, number

Frame: TypeAlias = dict[str, Any]

CELLS = 1000
MOST_UNITS = 21
"""How many of a layer's units are drawn."""
MOST_GAPS = 32
LEAST_REACH = 0.75
"""The gaps’ picture zooms in no further than this, so that small gaps look small."""


class Lesson:
    """What a learner makes of a handful of memories. The picture follows one of them through the machine."""

    def __init__(self, learner: DQN, batch: Transitions, row: int | None = None) -> None:
        self.learner, self.batch = learner, batch
        self.all = learner.assess(batch)
        # By default the most surprising of those with a future, which use every part.
        self.row = int(np.argmax(np.abs(self.all.gap) * (batch.discount > 0))) if row is None else row
        columns = (getattr(self.all, name) for name in Update.__match_args__)
        self.one = Update(*(float(column[self.row]) for column in columns))
        self.move = int(batch.move[self.row])

    def handful(self, maze: Maze | None) -> Frame:
        boards = None
        if maze and self.batch.story is not None:
            story: tuple[MazeStep, ...] = self.batch.story[self.row]
            before, after = Scene.of(maze, story[0].before, move=self.move), Scene.of(maze, story[-1].after)
            boards = maze_html(before, "Before") + maze_html(after, "After")
        card = html(
            '<div class="machine-card">{}<span>{} earned <b class="idea reward">{}</b></span></div>',
            boards,
            _move_name(self.learner.live, self.move),
            number(self.one.reward, 2),
        )
        return {"handful": card, "handful-note": f"1 of {len(self.batch.move)}"}

    def guess(self) -> Frame:
        live = network_frame("live", self.learner.live, self.batch.senses[self.row], self.move)
        return live | guess_frame(self.one.guess)

    def target(self) -> Frame:
        learner, senses = self.learner, self.batch.next_senses[self.row]
        valuer = learner.frozen if learner.use_frozen else learner.live
        pick = int((learner.live if learner.double else valuer).best_moves(senses[None])[0])
        worked = html('<p class="machine-sum">{}</p>', self.target_sum())
        return network_frame("frozen", valuer, senses, pick) | {"target": worked}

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
        gaps = np.asarray(self.all.gap)[:MOST_GAPS]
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

    def whole(self, maze: Maze | None) -> Frame:
        return self.handful(maze) | self.guess() | self.target() | self.gap()


def machine_frame(agent: Agent) -> str:
    """Any agent's machine as JSON, working on a handful that is drawn for the eye alone."""
    memory, learner = agent.memory, agent.learner
    slots = np.random.default_rng(agent.steps).integers(len(memory) or 1, size=agent.settings.batch)
    if not len(memory):
        return json.dumps(idle_frame(learner) | memory_frame(memory))
    lesson = Lesson(learner, memory.stored.take(slots)).whole(getattr(agent.settings, "layout", None))
    return json.dumps(lesson | memory_frame(memory, slots) | {"frozen-note": sync_note(agent)})


def idle_frame(learner: DQN) -> Frame:
    return network_frame("live", learner.live) | network_frame("frozen", learner.frozen)


def sync_note(agent: Agent) -> str:
    settings = agent.settings
    if not settings.frozen:
        return "not in use"
    wait = -agent.steps % settings.sync_every
    return "trailing" if settings.sync == "soft" else f"sync in {wait:,}" if wait else "in sync"


def memory_frame(memory: ReplayMemory, ringed: Array | None = None) -> Frame:
    """A digit for each cell: 1 for a reward above 0, and 2 more at game over. A large memory is thinned."""
    cells = ""
    if len(memory):
        slots = np.arange(CELLS) * memory.capacity // CELLS
        slots = slots[slots < len(memory)]
        cells = _digits((memory.stored.reward[slots] > 0) + 2 * (memory.stored.discount[slots] == 0))
    rings = [] if ringed is None else (ringed[:MOST_GAPS] * CELLS // memory.capacity).tolist()
    return {"cells": cells, "rings": rings, "memory-note": counted(len(memory), "move")}


def network_frame(part: str, network: Network, senses: Array | None = None, move: int = 0) -> Frame:
    """Weights from 0 to 8, where 4 is nothing. Given senses: each unit's activity, and the moves' values."""
    layers = [layer.weights[:MOST_UNITS, :MOST_UNITS] for layer in network.dense_layers]
    wires = [[_digits(row) for row in 4 + _levels(weights, 4)] for weights in layers]
    if senses is None:
        return {f"{part}-net": {"wires": wires, "units": []}, part: ""}
    traces = [trace for trace in network.trace(senses, move, 0) if trace.layer in network.dense_layers]
    units = [_digits(_levels(np.abs(trace.rows.ravel()[:MOST_UNITS]), 2)) for trace in traces]
    values = (
        html(
            '<p class="{}"><span>{}</span> {}</p>',
            "chosen" * (each == move),
            _move_name(network, each),
            number(value, 2),
        )
        for each, value in enumerate(network.values(senses[None])[0].tolist())
    )
    return {f"{part}-net": {"wires": wires, "units": units}, part: html("{}", values)}


def guess_frame(value: float) -> Frame:
    return {"guess": html('<b class="idea machine-figure">{}</b>', number(value, 2))}


def _move_name(network: Network, move: int) -> str:
    return ARROWS[move] if network.architecture.moves == len(ARROWS) else f"#{move}"


def _levels(values: Array, most: int) -> Array:
    levels: Array = np.rint(most * np.nan_to_num(values / (np.abs(values).max() or 1)))
    return levels


def _digits(levels: Array) -> str:
    return (levels.astype(np.uint8) + ord("0")).tobytes().decode()
