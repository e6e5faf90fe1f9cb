"""The Ripple Tank's state and wording."""

import re

import numpy as np
import pytest

from app.tank.rig import findings, opened, values
from qengine.learners.tabular.methods import METHODS
from qengine.settings import Number
from qengine.worlds.grid.presets import PRESETS
from qworkshop.stations.blackboard.model.algorithms import ALGORITHMS
from qworkshop.stations.tank.panes import board_card
from qworkshop.stations.tank.panes.method_card import method_card
from qworkshop.stations.tank.settings import TankPageSettings


def page(state):
    state.tools.point_at(int(state.boards[0].run.world.model.starts[0]))
    panes = ("boards", "counters", "square", "update", "truth", "tables", "totals")
    return "".join(getattr(board_card, f"{pane}_html")(state) for pane in panes)


@pytest.mark.parametrize("step_reward", [0, -3])
def test_the_news_spreads_one_square_a_sweep(step_reward):
    state = opened(step_reward=step_reward)
    distance = np.round(np.log(opened().boards[0].run.truth.values.clip(1e-99) / 10) / np.log(0.9)) + 1
    for sweeps in range(12):
        assert state.boards[0].known() == (distance <= sweeps).sum()
        assert step_reward or ((values(state) > 0) == (distance <= sweeps)).all()
        state.do("sweep")


@pytest.mark.parametrize("world", PRESETS)
def test_the_address_restores_a_preset(world):
    for settings in [TankPageSettings.of(world=world), TankPageSettings(world=world)]:
        assert TankPageSettings.read(settings.write_briefly()) == (settings, [])


@pytest.mark.parametrize("method", METHODS)
def test_no_extreme_setting_shows_nan(method):
    rng = np.random.default_rng(list(METHODS).index(method))
    numbers = {name: kind for name, kind in TankPageSettings.kinds().items() if isinstance(kind, Number)}
    for trial in range(6):
        extremes = {name: [kind.low, kind.high][rng.integers(2)] for name, kind in numbers.items()}
        brain, show = ["table", "network"][trial % 2], ["values", "truth", "error"][trial % 3]
        state = opened(
            world=["S.C/H#G", "S,A+1,C/A',v,G"][trial > 2],
            pay=["entering", "leaving"][trial > 3],
            method=method,
            brain=brain,
            show=show,
            numbers=True,
            traces="accumulating",
            **extremes,
        )
        state.do("step", 12 if method == "dyna-q" or METHODS[method].sweeps else 100)
        assert all("run away" in notice for notice in state.host.notices)
        assert not re.search(r"\b(nan|inf)\b", page(state), re.IGNORECASE)


def test_runaway_values_stop_the_run_with_an_explanation():
    state = opened(world="random-walk", method="td-lambda", traces="accumulating", lam=1, alpha=1)
    state.run(100_000, "steps")
    assert "run away" in state.host.notices[0]
    assert not state.busy


def test_worlds_without_an_answer_are_explained():
    endless, infinite = board_card.warnings(opened(world="S#G", gamma=1, step_reward=-1, history="step*5"))
    assert "no way" in endless
    assert "no finite answer" in infinite


def test_a_player_that_is_stuck_is_explained():
    (warning,) = board_card.warnings(opened(world="S.G", history="left*1000"))
    assert "more exploration" in warning
    assert not board_card.warnings(opened(world="S.G", history="left*1000~right*2"))


def test_ones_own_comparison_keeps_the_two_returns_apart():
    own = TankPageSettings(study="own", compare="method", b_method="value-iteration", runs=3, games=12)
    (learning, greedy, error), _ = findings(own)
    assert [len(plot.marks) for plot in (learning, greedy, error)] == [1, 2, 2]
    assert (greedy.marks[1].y[-1], error.marks[1].y[-1]) == pytest.approx((10, 0))


@pytest.mark.parametrize("name", METHODS)
def test_a_method_is_classed_as_on_the_blackboard(name):
    assert tuple(re.findall("<dt>(.*?)</dt>", method_card(name))) == ALGORITHMS[METHODS[name].label].answers


def test_a_sweep_that_changes_nothing_says_so():
    words = board_card.update_html(opened(gamma=0.5, history="sweep*12"))
    assert "the values have settled" in words
    assert "stayed at 0.313" in words


def test_three_equally_good_ways_to_the_cherry_all_get_an_arrow():
    def arrows(world):
        html = board_card.boards_html(opened(world=world, history="sweep*1"))
        return re.search(r'class="arrows" d="([^"]*)"', html)[1].count("M1 1")

    assert arrows("#G#/GSG/###") == 3
    assert arrows("#.#/.S./#H#") == 0
