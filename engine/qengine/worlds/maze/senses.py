"""What a brain sees. Each kind of senses turns a list of positions into rows of numbers from 0 to 1."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from qengine.td import Array
from qengine.worlds.maze.layout import MOVES, Maze
from qengine.worlds.maze.rules import Position, ghost_options


class Senses:
    size: int

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def __call__(self, positions: Sequence[Position]) -> Array:
        raise NotImplementedError

    def names(self) -> list[str]:
        """What each number means, in words."""
        raise NotImplementedError


class BoardSenses(Senses):
    """The whole board: four blocks with a 0 or 1 for each square. They only make sense in one maze."""

    BLOCKS = ("pellet at", "player at", "ghost at", "ghost came from")

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self.size = len(self.BLOCKS) * maze.size

    def __call__(self, positions: Sequence[Position]) -> Array:
        block = self.maze.size
        boards = [
            pellets | 1 << (block + player) | 1 << (2 * block + ghost) | 1 << (3 * block + came_from)
            for player, ghost, came_from, pellets, _ in positions
        ]
        return _bits(boards, self.size)

    def names(self) -> list[str]:
        return [f"{what} row {y + 1}, column {x + 1}" for what in self.BLOCKS for y, x in self.maze.places]


class CompassSenses(Senses):
    """Five facts about where each move leads, and the share of pellets left. They fit any maze."""

    FACTS = (
        "a wall",
        "nearness of the closest pellet",
        "the ghost can be there next move",
        "how soon the ghost can be there",
        "the ghost’s distance",
    )
    FAR = 10
    size = len(MOVES) * len(FACTS) + 1

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self._arrivals: dict[tuple[int, int], list[int]] = {}
        self._rings = [[0] * (max(distances) + 1) for distances in maze.distance]
        """rings[square][d] has a bit for each square that is d moves away."""
        for rings, distances in zip(self._rings, maze.distance, strict=True):
            for square, distance in enumerate(distances):
                rings[distance] |= 1 << square

    def __call__(self, positions: Sequence[Position]) -> Array:
        maze = self.maze
        facts: list[float] = []
        for player, ghost, came_from, pellets, _ in positions:
            arrivals = self._ghost_arrivals(ghost, came_from)
            for square in maze.leads_to[player]:
                facts += (
                    square == player,
                    self._pellet_nearness(square, pellets),
                    arrivals[square] <= 1,
                    1 / max(arrivals[square], 1),
                    min(maze.distance[ghost][square] / self.FAR, 1),
                )
            facts.append(min(pellets.bit_count() / len(maze.pellet_squares), 1))
        return np.array(facts, np.float32).reshape(-1, self.size)

    def names(self) -> list[str]:
        return [f"{move}: {fact}" for move in MOVES for fact in self.FACTS] + ["share of pellets left"]

    def _pellet_nearness(self, square: int, pellets: int) -> float:
        for distance, ring in enumerate(self._rings[square]):
            if ring & pellets:
                return 1 / (1 + distance)
        return 0

    def _ghost_arrivals(self, ghost: int, came_from: int) -> list[int]:
        """The fewest moves in which the ghost can reach each square, given that it can't turn back."""
        if (start := (ghost, came_from)) not in self._arrivals:
            arrivals = self._arrivals[start] = [self.maze.size] * self.maze.size
            moves_to, reached = {start: 0}, [start]
            for square, previous in reached:
                arrivals[square] = min(arrivals[square], moves := moves_to[square, previous])
                for option in ghost_options(self.maze, square, previous):
                    if (option, square) not in moves_to:
                        moves_to[option, square] = moves + 1
                        reached.append((option, square))
        return self._arrivals[start]


class ScreenSenses(Senses):
    """The last few pictures of the game, newest first, with a pixel for each square.

    Pellets, player and ghost each have a colour channel. One picture can't show which way the ghost is
    heading, which is why the Atari DQN stacks four.
    """

    COLOURS = ("pellet", "player", "ghost")

    def __init__(self, maze: Maze, frames: int = 4) -> None:
        super().__init__(maze)
        self.frames = frames
        places = np.array(maze.places)
        self._corner = places.min(axis=0) - 1  # A dark border puts every square at the centre of a patch.
        rows, columns = (places.max(axis=0) - self._corner + 2).tolist()
        self.picture = (rows, columns, frames * len(self.COLOURS))
        self.size = rows * columns * self.picture[2]
        self._pixels = (places - self._corner) @ (columns, 1)

    def __call__(self, positions: Sequence[Position]) -> Array:
        channels = []
        for player, ghost, came_from, pellets, past in positions:
            # A position set up by hand has no past, so only the ghost is shown as having moved.
            shown = [(player, ghost, pellets), *(past or [(player, came_from, pellets)])]
            for player_then, ghost_then, pellets_then in (shown + shown[-1:] * 2)[: self.frames]:
                channels += [pellets_then, 1 << player_then, 1 << ghost_then]
        by_channel = _bits(channels, self.maze.size).reshape(len(positions), self.picture[2], -1)
        pictures = np.zeros((len(positions), self.picture[0] * self.picture[1], self.picture[2]), np.uint8)
        pictures[:, self._pixels] = by_channel.transpose(0, 2, 1)
        return pictures.reshape(len(positions), -1)

    def names(self) -> list[str]:
        ages = ("now", "1 move ago", "2 moves ago", "3 moves ago")[: self.frames]
        top, left = self._corner + 1
        return [
            f"{colour} at row {top + y}, column {left + x}, {age}"
            for y, x in np.ndindex(self.picture[:2])
            for age in ages
            for colour in self.COLOURS
        ]


@lru_cache(maxsize=8)
def make_senses(name: str, maze: Maze, frames: int = 4) -> Senses:
    """`name` is board, compass or screen."""
    if name == "screen":
        return ScreenSenses(maze, frames)
    return {"board": BoardSenses, "compass": CompassSenses}[name](maze)


def _bits(numbers: list[int], count: int) -> Array:
    """Each number's lowest bits, as a row of bytes."""
    width = (count + 7) // 8
    packed = np.frombuffer(b"".join([number.to_bytes(width, "little") for number in numbers]), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, count=count, bitorder="little")
