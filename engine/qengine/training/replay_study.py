"""What replay does to a stream of real moves: how alike its memories are, and how often each is used."""

from random import Random

import numpy as np

from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import Transitions
from qengine.td import Array
from qengine.worlds.maze.layout import MOVES, Maze
from qengine.worlds.maze.rules import SCORING, Game, MazeStep, Position
from qengine.worlds.maze.senses import BoardSenses

EPSILON = 0.1


def careful_move(maze: Maze, position: Position) -> int:
    """Towards the nearest pellet, unless that means stepping next to the ghost."""
    pellets = position.pellet_squares

    def cost(move: int) -> tuple[bool, int]:
        distance = maze.distance[maze.leads_to[position.player][move]]
        return distance[position.ghost] <= 1, min([distance[pellet] for pellet in pellets])

    return min(range(len(MOVES)), key=cost)


def play_moves(maze: Maze, count: int, seed: int) -> list[MazeStep]:
    """Game after game by a careful player, who makes a share ε of its moves at random."""
    luck, steps = Random(seed), []
    game = Game(maze, luck)
    for _ in range(count):
        exploring = luck.random() < EPSILON
        move = int(luck.random() * len(MOVES)) if exploring else careful_move(maze, game.position)
        steps.append(game.play(move))
        if game.ended:
            game = Game(maze, luck)
    return steps


class ReplayStudy:
    """Three memories' worth of moves pass through a replay memory, sampled evenly, as in plain DQN."""

    def __init__(self, maze: Maze, capacity: int, batch: int, update_every: int, seed: int) -> None:
        self.steps = play_moves(maze, 3 * capacity, seed)
        self.rng = np.random.default_rng(seed)
        self.memory = ReplayMemory(capacity)
        moves = _numbered(maze, self.steps)

        self.memory.add(moves.take(np.arange(capacity)))
        drawn = []
        for start in range(capacity, len(self.steps), update_every):
            self.memory.add(moves.take(np.arange(start, min(start + update_every, len(self.steps)))))
            drawn.append(_numbers(self.memory.sample(batch, self.rng)))
        self.uses = np.bincount(np.concatenate(drawn), minlength=len(self.steps))[capacity : 2 * capacity]
        """How often each memory was drawn, for those whose whole stay was watched."""

        self.in_order = self.memory.stored.take(self.memory.newest(capacity))
        self.sampled = self.memory.sample(4 * capacity, self.rng)

    def moves_of(self, memories: Transitions, count: int) -> list[tuple[int, MazeStep]]:
        """The first few of these memories, each with its place in the stream."""
        return [(number, self.steps[number]) for number in _numbers(memories)[:count].tolist()]


def correlation(senses: Array, apart: int = 1) -> float:
    """Pearson's correlation between rows that lie `apart`, pooled over the senses."""
    first, second = (rows - rows.mean(axis=0) for rows in (senses[:-apart], senses[apart:]))
    return float((first * second).sum() / np.sqrt((first * first).sum() * (second * second).sum()))


def updates_in_memory(capacity: int, update_every: int) -> float:
    """How many updates pass before a memory is forgotten."""
    return capacity / update_every


def expected_uses(batch: int, update_every: int) -> float:
    """A memory stays for capacity ÷ update_every updates, and each draws it batch ÷ capacity times."""
    return batch / update_every


def _numbered(maze: Maze, steps: list[MazeStep]) -> Transitions:
    eyes = BoardSenses(maze)
    return Transitions(
        senses=eyes([step.before for step in steps]),
        move=np.array([step.move for step in steps]),
        reward=np.array([SCORING.reward(step) for step in steps]),
        discount=np.array([not step.over for step in steps]),
        next_senses=eyes([step.after for step in steps]),
        story=np.arange(len(steps)),
    )


def _numbers(memories: Transitions) -> Array:
    return np.asarray(memories.story, int)
