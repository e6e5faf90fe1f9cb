"""Counting a maze's boards, against walking every trail."""

import pytest

from qengine.worlds.maze.counting import arrangements, joined_up_boards, seconds_to_try, table_bytes
from qengine.worlds.maze.layout import read_maze


def walked(maze):
    """Every (pellets, player) that a player alone in the maze can bring about, short of clearing it."""
    start = (frozenset(maze.pellet_squares), maze.player_start)
    seen, waiting = {start}, [start]
    for pellets, player in waiting:
        for square in maze.neighbours[player]:
            after = (pellets - {square}, square)
            if after[0] and after not in seen:
                seen.add(after)
                waiting.append(after)
    return len(seen)


@pytest.mark.parametrize("layout", ["loops", "P..G", ".P./.#./.G.", "P._./._../..G.", "..../.PG./...."])
def test_the_count_matches_walking_every_trail(layout):
    maze = read_maze(layout)
    assert joined_up_boards(maze) == walked(maze) * (maze.size - 1)


def test_the_price_of_a_table():
    assert (table_bytes(1000), seconds_to_try(1000, moves_a_second=50)) == (16_000, 80)


def test_the_classic_maze():
    assert arrangements(pellets=27, squares=29) == 134_217_728 * 841
    assert joined_up_boards(read_maze("classic")) == 264_993_148
