"""How many different boards a maze has: the rows that a table of its values would need."""

from functools import cache

from qengine.worlds.maze.layout import MOVES, Maze

BYTES_PER_VALUE = 4


def arrangements(pellets: int, squares: int) -> int:
    """Each pellet is there or eaten, and the player and the ghost each stand anywhere."""
    return (1 << pellets) * squares * squares


def table_bytes(boards: float) -> float:
    """The size of a table with a value for each move on each board."""
    return boards * len(MOVES) * BYTES_PER_VALUE


def seconds_to_try(boards: float, moves_a_second: float) -> float:
    """How long it takes to make each move on each board, once."""
    return boards * len(MOVES) / moves_a_second


def joined_up_boards(maze: Maze) -> int:
    """The arrangements in which a game could still be going on, judged by the player's trail alone.

    The player eats whatever it walks over, so the squares it can have visited are joined to its start, and
    it stands on one of them. A pellet is left, and the ghost is on any other square.

    The work grows steeply with the maze's width: this is for mazes of a few dozen squares.
    """
    beside = [sum(1 << other for other in others) for others in maze.neighbours]

    def within_reach(edge: int, undecided: int) -> int:
        reached = fresh = edge
        while fresh:
            square = fresh.bit_length() - 1
            more = beside[square] & undecided & ~reached
            reached, fresh = reached | more, fresh ^ 1 << square | more
        return reached

    @cache
    def trails(edge: int, undecided: int) -> tuple[int, int]:
        """The ways to extend a trail into the squares on its edge, and the squares that they add in all."""
        if not edge:
            return 1, 0
        square = edge.bit_length() - 1
        rest = undecided ^ 1 << square
        ways, squares = trails((edge | beside[square]) & rest, rest)
        squares += ways
        # Passing by an empty square leaves the same pellets as visiting it, so it is no new board.
        if square in maze.pellet_squares:
            more_ways, more_squares = trails(edge & rest, within_reach(edge & rest, rest))
            ways, squares = ways + more_ways, squares + more_squares
        return ways, squares

    _, player_places = trails(1 << maze.player_start, (1 << maze.size) - 1)
    return (player_places - maze.size) * (maze.size - 1)  # Less the one trail that clears the board.
