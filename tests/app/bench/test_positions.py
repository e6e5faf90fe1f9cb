"""Presets, and pieces placed by hand."""

import random
import re

import pytest

from app.bench.helpers import CLASSIC, bench_of, borrowing, everything_shown, steps_of
from qengine.errors import InputError
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze import layout
from qengine.worlds.maze.layout import read_maze
from qengine.worlds.maze.rules import Position, play
from qworkshop.stations.bench.model.positions import (
    PRESETS,
    find_preset,
    place,
    read_position,
    write_position,
)


@pytest.mark.parametrize(
    ("position", "reward", "over"),
    [
        ("pellet-ahead", 0.09, False),
        ("into-the-ghost", -3.01, True),
        ("fleeing", 0.09, False),
        ("into-a-wall", -0.01, False),
        ("last-pellet", 2.09, True),
        ("empty-corridor", -0.01, False),
    ],
)
def test_presets_pay_what_the_rules_say(position, reward, over):
    bench = bench_of(position=position, gamma=0.5)
    html = steps_of(bench)
    read = {name: float(value) for name, value in re.findall(r'"bench-([\w-]+)" data-value="(.*?)"', html)}
    assert html.count("data-readout") == len(read) == 6
    assert (read["reward"], read["gamma"], read["next-value"] == 0) == (pytest.approx(reward), 0.5, over)
    assert read["target"] == pytest.approx(reward + 0.5 * read["next-value"])
    assert read["gap"] == pytest.approx(read["guess"] - read["target"])


@pytest.mark.parametrize("maze", layout.PRESETS)
def test_every_preset_is_found_in_every_preset_maze(maze):
    assert all(find_preset(read_maze(maze), name) for name in PRESETS)


def test_a_maze_with_no_room_for_the_presets_opens_at_its_start():
    bench = borrowing(ArcadeRun(ArcadeSettings.of(maze="G/./P"), exam_every=0))
    assert bench.position == Position.of(2, 0, [1])
    assert "Pellet ahead" not in everything_shown(bench)


def test_any_taps_leave_a_position_that_a_link_can_carry():
    luck, position = random.Random(0), find_preset(CLASSIC, "pellet-ahead")
    for _ in range(500):
        piece, square = luck.choice(["player", "ghost", "pellet", "pellet"]), luck.randrange(CLASSIC.size)
        position = place(CLASSIC, position, piece, square)
        assert read_position(CLASSIC, write_position(position)) == position
        assert piece == "pellet" or getattr(position, piece) == square


def test_a_ghost_placed_by_hand_chases_and_breaks_ties_in_order():
    at = CLASSIC.square_at
    position = place(CLASSIC, Position.of(at[5, 3], 0, [1]), "ghost", at[3, 5])
    assert CLASSIC.places[play(CLASSIC, position, layout.DOWN).after.ghost] == (4, 5)  # Down before left.


def test_the_last_pellet_stays():
    with pytest.raises(InputError, match="add another pellet"):
        place(CLASSIC, Position.of(0, 5, [1]), "pellet", 1)


def test_placing_the_player_keeps_the_ghosts_heading():
    turned = place(CLASSIC, start := find_preset(CLASSIC, "pellet-ahead"), "ghost", start.ghost)
    for position in (start, turned):
        for square in set(range(CLASSIC.size)) - {position.ghost}:
            assert place(CLASSIC, position, "player", square)[1:3] == position[1:3]
