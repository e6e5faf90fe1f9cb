"""What the Ripple Tank says is so: its cards' promises, its true values, and which board is which."""

import re

import numpy as np
import pytest

from app.tank.rig import opened, values
from qworkshop.stations.tank.panes import board_card
from qworkshop.stations.tank.panes.squares import picture_of
from qworkshop.stations.tank.tries import TRIES


def tried(name):
    return opened(**TRIES[name].settings)


def tinted(state, board=0):
    """The squares that the drawing colours, as (row, column)."""
    svg = board_card.boards_html(state).split("<figure>")[board + 1]
    paths = "".join(re.findall(r'class="(?:high|low)" fill-opacity="[^"]*" d="([^"]*)"', svg))
    return {(int(y), int(x)) for x, y in re.findall(r"M(\d+) (\d+)", paths)}


def moves_to_cherry(layout):
    cells = {divmod(square, layout.columns): cell for square, cell in enumerate(layout.cells)}
    queue = [place for place, cell in cells.items() if cell == "G"]
    far = dict.fromkeys(queue, 0)
    for row, column in queue:
        for near in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if cells.get(near) in (".", "S") and near not in far:
                far[near] = far[row, column] + 1
                queue.append(near)
    return {place: moves for place, moves in far.items() if moves}


def best_play(layout, gamma):
    far = moves_to_cherry(layout)
    places = [divmod(square, layout.columns) for square in range(len(layout.cells))]
    return [10 * gamma ** (far[place] - 1) if place in far else 0 for place in places]


def test_every_card_has_a_test_here():
    assert all(f"test_the_{name}_card" in globals() for name in TRIES)


def test_the_sweep_card():
    state = tried("sweep")
    far = moves_to_cherry(state.settings.layout)
    for sweeps in range(1, 12):
        assert tinted(state) == {place for place, moves in far.items() if moves <= sweeps}
        state.do("sweep")


def test_the_cliff_card():
    state = tried("cliff")
    risky, safe = (picture_of(board, "values", None).route for board in state.boards)
    assert state.settings.board_names() == ["A: Q-learning", "B: SARSA"]
    assert risky == [36, *range(24, 36), 47]
    assert safe[-1] == 47
    assert not set(safe) & set(range(25, 35))


def test_a_discount_of_a_half_halves_the_value_with_every_square():
    state = opened("#tank?gamma=0.5&numbers=on&history=sweep*12")
    assert values(state).tolist() == best_play(state.settings.layout, 0.5)
    assert ">0.04</text>" in board_card.boards_html(state)


def test_the_network_card():
    state = tried("network")
    assert [(board.run.games, board.run.last_return[0]) for board in state.boards] == [(1, 10), (1, 10)]
    assert state.settings.board_names() == ["A: Table", "B: Network"]
    assert len(tinted(state, 0)) == 1
    assert len(tinted(state, 1)) > 20


def test_the_move_card():
    state, before = tried("move"), opened().settings.layout
    after = state.settings.layout
    stale = np.where(after.where("G"), 0, best_play(before, 0.9))
    assert values(state) == pytest.approx(stale)
    assert state.boards[0].known() == 0
    for _ in range(20):
        state.do("sweep")
    assert values(state) == pytest.approx(best_play(after, 0.9))


@pytest.mark.parametrize(("show", "start"), [("truth", "8.000"), ("error", "−8.000")])
def test_a_square_with_no_true_value_shows_none(show, start):
    state = opened(world="S..G/..##/..#.", gamma=1, step_reward=-1, show=show)
    cells = re.findall("<td>(.*?)</td>", board_card.tables_html(state))
    assert (cells[1], cells[-1], cells.count("none")) == (start, "none", 1)
    assert board_card.boards_html(state).count(">none</text>") == 1
    assert "true value" in board_card.boards_html(state)
    state.tools.point_at(11)
    assert "no true value" in board_card.square_html(state)
    assert "no true value" in board_card.truth_html(state)
    assert "no finite answer" in board_card.warnings(state)[0]


def test_two_boards_figures_say_which_is_which():
    state = opened(world="S.G", compare="epsilon", epsilon=0, b_epsilon=1, step_reward=-1, history="step*40")
    a, b = (board.run for board in state.boards)
    assert f"A {a.games} B {b.games}" in board_card.counters_html(state).striptags()
    assert re.search(r"A 9 B −?\d", board_card.totals_html(state).striptags())
    for part in (board_card.tables_html, board_card.truth_html):
        assert re.findall("<h3>(.*?)</h3>", part(state)) == ["A: Exploration ε = 0", "B: Exploration ε = 1"]


def test_the_rates_on_show_are_those_of_the_next_update():
    state = opened(method="expected-sarsa", brain="network", history="step*300")
    alpha, epsilon = map(float, re.findall(r"\d\.\d+", board_card.rates_html(state)))
    state.do("step")
    assert alpha == pytest.approx(state.boards[0].last.lessons[0].rate[0], abs=5e-4)
    assert alpha < state.settings.alpha
    assert epsilon > state.settings.epsilon
    state.change(tuned=False)
    assert (state.settings.tunable, board_card.rates_html(state), opened().settings.tunable) == (
        True,
        None,
        False,
    )


def test_a_link_whose_numbers_all_end_the_game_says_so():
    assert "Every number ends the game" in board_card.warnings(opened("#tank?world=S,0,0,1"))[0]


def test_a_warning_about_one_board_names_it():
    state = opened(world="S..G/..##/..#.", compare="gamma", b_gamma=1, step_reward=-1)
    (warning,) = board_card.warnings(state)
    assert warning.startswith("Board B. ")
