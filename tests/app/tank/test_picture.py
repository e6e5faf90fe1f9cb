"""What the board draws, and what stands around it."""

import re

import numpy as np
import pytest

from app.tank.rig import findings, opened, values
from qengine.learners.tabular.methods import METHODS
from qengine.textbook.planning import policy_sweep
from qengine.worlds.grid.presets import PRESETS
from qworkshop.site.listings import listings
from qworkshop.stations.tank.panes import board_card, comparison, controls
from qworkshop.stations.tank.panes.last_update import textbook_names
from qworkshop.stations.tank.panes.squares import picture_of
from qworkshop.stations.tank.settings import TankPageSettings


def shapes(state, kind):
    """The corners of each shape of this class, as sets of (x, y)."""
    found = []
    for path in re.findall(f'class="{kind}[^>]* d="([^"]*)"', board_card.boards_html(state)):
        for shape in path.split("z")[:-1]:
            corners = []
            for command, text in re.findall("([Mmhvl])([^Mmhvl]+)", shape):
                steps = [float(each) for each in re.findall(r"-?\d*\.?\d", text)]
                step = {"h": [*steps, 0], "v": [0, *steps]}.get(command, steps)
                point = np.add(corners[-1] if corners else 0, step)
                corners = [point] if command in "Mm" else [*corners, point]
            found.append({tuple(corner) for corner in corners})
    return found


@pytest.mark.parametrize(
    ("move", "side"),
    [
        ("up", {(1, 1), (2, 1)}),
        ("down", {(1, 2), (2, 2)}),
        ("left", {(1, 1), (1, 2)}),
        ("right", {(2, 1), (2, 2)}),
    ],
)
def test_a_move_tints_and_flashes_the_triangle_on_its_own_side(move, side):
    state = opened(world="#G#/GSG/#G#", history=f"{move}*1")
    assert shapes(state, "high") == shapes(state, "flash") == [side | {(1.5, 1.5)}]


@pytest.mark.parametrize(
    ("link", "route"),
    [
        ("world=S../..G", []),
        ("world=S%23G/...&history=sweep*3", []),
        ("world=S%23G/...&history=sweep*4", [0, 3, 4, 5, 2]),
        ("world=S..G&moves=left-right&history=sweep*3", [0, 1, 2, 3]),
        ("world=S..G&show=truth", [0, 1, 2, 3]),
        ("world=S..G&method=td&history=sweep*9", []),
        ("world=S.SG&history=sweep*9", []),
    ],
)
def test_the_greedy_route(link, route):
    state = opened(f"#tank?{link}")
    assert picture_of(state.boards[0], state.settings.show, None).route == route


@pytest.mark.parametrize("name", METHODS)
def test_the_main_button_runs_the_chosen_method_whose_code_can_be_shown(name):
    state = opened(method=name)
    main = controls.buttons(state).parts[0]
    main.action()
    run = state.boards[0].run
    assert main.style == "primary"
    assert (run.sweeps, run.steps) == ((1, 0) if METHODS[name].sweeps else (0, 1))
    assert set(textbook_names(state.boards)) <= listings().keys()


def test_a_sweep_under_another_method_is_named_for_what_it_is():
    state = opened(method="sarsa", history="sweep*1")
    assert "A sweep of value iteration" in board_card.update_html(state)
    assert textbook_names(state.boards) == ["value_sweep"]


def test_the_code_shown_for_policy_evaluation_gives_the_boards_numbers():
    state = opened(world="S.G", moves="left-right", method="policy-evaluation", history="sweep*3")
    P = [[[(1, 0, 0, False)], [(1, 1, 0, False)]], [[(1, 0, 0, False)], [(1, 2, 10, True)]], []]
    V = np.zeros(3)
    for _ in range(3):
        V = policy_sweep(V, P, np.full((3, 2), 0.5), 0.9)
    assert values(state) == pytest.approx(V) == [3.2625, 6.0125, 0]


@pytest.mark.parametrize("world", PRESETS)
def test_only_the_cherrys_own_world_counts_who_knows_of_it(world):
    counters = board_card.counters_html(opened(world=world))
    assert ("Know of the cherry" in counters) == (world == "cherry")
    assert counters.count('data-readout="tank-') == 6


@pytest.mark.slow
def test_the_cliff_comparison_draws_the_safe_and_the_risky_route():
    state = opened(study="cliff")
    state.comparisons.start(sought=False)
    made = state.comparisons.current
    made.results = [list(job(board, 200, 10))[-1] for job, board, *_ in made.study.jobs]
    made.seconds = 1
    assert re.findall(r">([\w-]+): (\d+) moves", comparison.status(state)) == [
        ("SARSA", "17"),
        ("Q-learning", "13"),
    ]


@pytest.mark.slow
def test_the_first_games_on_the_cliff_dont_flatten_its_charts():
    plots, _ = findings(TankPageSettings.of(world="cliff", study="own", compare="method", runs=10))
    assert "from" in plots[0].x_label
    assert all(line.y.min() > -150 and line.x[0] <= 24 for plot in plots[:2] for line in plot.marks)
