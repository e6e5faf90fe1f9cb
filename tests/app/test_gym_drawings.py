"""The pictures of Gymnasium tasks, against Gymnasium's own spaces and geometry."""

import re

import gymnasium
import numpy as np
import pytest

from qworkshop.stations.arcade.gym.drawings.looks import ACROBOT, BETTING, LOOKS, MOUNTAIN_CAR, Look, Sense
from qworkshop.stations.arcade.gym.drawings.scenes import move_bars, scene, senses_table
from qworkshop.stations.arcade.gym.drawings.value_map import cells_of, grid, value_map

ONE = Look("one", (Sense("<b>Heat", 280, 380),), ("<b>on", "off"), ("<b>", "B"))
MANY = Look("many", ONE.senses * 11, ONE.moves * 4, ONE.signs * 4)
NUMBERED = Look("numbered", (Sense("<b>State", 0, 47),), ONE.moves, ONE.signs, states=48)


def dot(picture):
    return [float(share) / 100 for share in re.search(r"left:([\d.]+)%;bottom:([\d.]+)%", picture).groups()]


@pytest.mark.parametrize(
    "look", [look for look in LOOKS.values() if not look.states], ids=lambda look: look.name
)
def test_a_look_fits_its_task_and_its_grid_holds_only_possible_observations(look):
    env = gymnasium.make(look.name)
    assert len(look.moves) == len(look.signs) == env.action_space.n
    assert all(env.observation_space.contains(cell) for cell in grid(look))


def test_acrobots_grid_holds_what_acrobot_shows_with_its_elbow_straight():
    env = gymnasium.make(ACROBOT.name).unwrapped
    for cell in grid(ACROBOT)[::7]:
        env.state = np.array([np.arctan2(cell[1], cell[0]), 0, cell[4], 0])
        assert env._get_ob() == pytest.approx(cell, abs=1e-6)


@pytest.mark.parametrize("look", [*LOOKS.values(), ONE, MANY, NUMBERED], ids=lambda look: look.name)
def test_the_dot_lies_on_the_tinted_cell_that_was_valued_there(look):
    cells = grid(look)
    assert cells_of(look, cells).tolist() == list(range(len(cells))) or look == ACROBOT
    for cell in np.random.default_rng(0).integers(len(cells), size=4):
        values = np.zeros((len(cells), len(look.moves)))
        values[cell] = 10
        picture = value_map(look, values, cells[cell].tolist())
        width, height = map(float, re.search(r"scale\((\S+) (\S+)\)", picture).groups())
        corner = re.search(r'"high" fill-opacity="1.00" d="M(\d+) (\d+)h1v', picture).groups()
        x, y = dot(picture)
        assert (int(250 * x / width), int(150 * (1 - y) / height)) == tuple(map(int, corner))


def test_the_map_shows_the_best_allowed_move_with_speed_rising_upwards():
    speeds = grid(MOUNTAIN_CAR)[:, 1]
    values = np.stack([-speeds, np.full_like(speeds, np.nan), speeds], axis=1)
    signs = re.findall(r'y="(\d+)" class="">(.)<', value_map(MOUNTAIN_CAR, values, [0.6, -9]))
    assert {(int(y) < 75, sign) for y, sign in signs} == {(True, "→"), (False, "←")}
    assert dot(value_map(MOUNTAIN_CAR, values, [0.6, -9])) == [1, 0]
    assert value_map(MOUNTAIN_CAR, values * np.nan, [0, 0]) == ""


@pytest.mark.parametrize("look", [ONE, MANY, NUMBERED], ids=lambda look: look.name)
def test_a_tasks_own_words_stay_text(look):
    senses, values = grid(look)[0].tolist(), np.zeros((len(grid(look)), len(look.moves)))
    drawn = scene(look, senses) + senses_table(look, senses) + value_map(look, values, senses)
    drawn += move_bars(look, values[0], 0)
    assert "&lt;b&gt;" in drawn
    assert not re.search("<b>(Heat|State|on|<b>)", drawn)


def test_of_many_moves_the_chosen_one_is_marked_and_given_in_figures():
    bars = move_bars(BETTING, [0.0, None, 0.25, *[-0.1] * 13], 2)
    assert re.findall(r'class="chosen">.*?<b>(\w+)', bars) == ["2"]
    assert re.search(r"bet 2: <b[^>]*>0.25<", bars)
    assert "<b>1</b>" not in bars
