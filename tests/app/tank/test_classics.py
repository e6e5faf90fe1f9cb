"""Jumps, wind, exits, policy iteration and Double Q-learning, as the page paints and tells them."""

import re

import numpy as np
import pytest

from app.tank.rig import findings, opened, stroke, values
from qengine.errors import InputError
from qworkshop.stations.tank.model.studies import plan
from qworkshop.stations.tank.panes import board_card, controls
from qworkshop.stations.tank.panes.last_update import textbook_names
from shown_sums import as_read, check_sums


def told(state, square=None):
    state.tools.point_at(square)
    return as_read(board_card.update_html(state))


def readouts(state):
    shown = board_card.boards_html(state) + board_card.counters_html(state)
    return {name: float(value) for name, value in re.findall('"tank-([^"]*)" data-value="([^"]+)"', shown)}


def test_rewards_and_wind_are_painted_beside_each_other_and_rubbed_out_alone():
    state = opened(world="S.#.G")
    stroke(state, "reward", 1)
    state.tools.wind = "<<"
    stroke(state, "wind", 0, 4)
    assert state.settings.world == "S+<2,<2+5,#,<2,G"
    stroke(state, "wind", 1, 3)
    stroke(state, "erase", 0)
    assert state.settings.world == "S,.+5,#,.,G"
    stroke(state, "reward", 1, 4)
    assert state.settings.world == "S.#.G"
    with pytest.raises(InputError, match="only on an open square"):
        stroke(state, "wind", 2)


def test_a_jump_takes_two_taps_and_goes_with_its_landing():
    state = opened(world="S...#")
    stroke(state, "jump", 1)
    with pytest.raises(InputError, match="must land"):
        stroke(state, "jump", 4)
    for square in (0, 2, 0):
        stroke(state, "jump", square)
    assert state.settings.world == "S+A',A+5,A+5,.,#"
    stroke(state, "wall", 1)
    assert state.settings.world == "S+A',#,A+5,.,#"
    stroke(state, "jump", 0)
    assert state.settings.world == "S#..#"
    stroke(state, "jump", 3)
    state.edit_world(state.settings.layout.resized(1, 2), "resizing")
    assert state.tools.jump_from is None


def test_policy_iteration_is_told_stage_by_stage():
    state, labels = opened(world="S.G", moves="left-right", method="policy-iteration", gamma=0.5), []
    for words, code in (
        ("Its value went from 0.000 to 5.455", "policy_sweep"),
        ("← left 0.909 → right 10.000", "improve_policy"),
        ("The policy’s move: right", "policy_sweep"),
        ("the policy is stable", "improve_policy"),
    ):
        assert not readouts(state)["stable"]
        main = controls.buttons(state).parts[0]
        main.action()
        labels.append(main.label)
        assert words in told(state, 1)
        assert textbook_names(state.boards) == [code]
    assert labels == ["Evaluate", "Improve"] * 2
    assert [readouts(state)[name] for name in ("stable", "improvements", "start-value", "known")] == [
        1,
        1,
        5,
        2,
    ]
    state.change(goal_reward=-10)
    assert not readouts(state)["stable"]
    state.do("sweep", 6)
    assert (readouts(state)["stable"], *values(state)) == (1, 0, 0, 0)


def test_a_policy_that_walks_in_a_circle_hears_of_no_cherry():
    state = opened(world="S..G", method="policy-iteration", history="sweep*2")
    state.boards[0].run.learner.policy[:] = np.eye(4)[[3, 2, 3, 0]]
    state.boards[0]._heard[0] = False
    state.do("sweep")
    assert readouts(state)["known"] == 1


@pytest.mark.parametrize("brain", ["table", "network"])
def test_the_new_methods_can_be_compared_in_a_world_with_everything(brain):
    rules = {
        "world": "S,A+1,^/A',.-1,G",
        "pay": "leaving",
        "reward_noise": 1,
        "time_limit": 20,
        "brain": brain,
    }
    boards = {"compare": "method", "method": "double-q", "b_method": "policy-iteration"}
    (*_, error), _ = findings(opened(study="own", runs=2, games=6, **rules, **boards).settings)
    assert [line.y[-1] < line.y[0] for line in error.marks] == [True, True]


def test_policy_iteration_says_where_it_falls_short_without_a_discount():
    stuck = opened(world="S.H", method="policy-iteration", gamma=1, history="sweep*4")
    assert "never ending the game is better" in board_card.warnings(stuck)[0]
    assert not board_card.warnings(opened(world="4x3", method="policy-iteration", history="sweep*12"))
    assert "can’t be solved" in told(
        opened(world="jumps", method="policy-iteration", gamma=1, history="sweep*1")
    )


def test_double_q_learning_shows_both_sets_and_the_one_that_learned():
    state = opened(world="S.G", method="double-q", history="right*9")
    learns, other = re.search(r"chose (Q.) to learn.* is right, which (Q.) valued", told(state)).groups()
    target, nudge = check_sums(board_card.update_html(state))
    rows = {}
    for square in (0, 1):
        state.tools.point_at(square)
        rows[square] = dict(re.findall(r"(Q.?):.*?right ([\d.]+)", as_read(board_card.square_html(state))))
    assert f"× {rows[1][other]} =" in target.text
    assert float(rows[0][learns]) == pytest.approx(float(nudge.result), abs=1e-3)
    assert 2 * float(rows[0]["Q"]) == pytest.approx(float(rows[0]["Q₁"]) + float(rows[0]["Q₂"]), abs=2e-3)


def test_any_move_takes_an_exit_which_is_what_tells_of_the_cherry():
    state = opened(world="SG", pay="leaving", step_reward=-1, history="right*1")
    assert (state.boards[0].run.games, readouts(state)["known"]) == (0, 0)
    state.act("left")
    assert "took the exit, ending the game" in told(state)
    assert (state.boards[0].player, values(state)[1], readouts(state)["known"]) == (1, 5, 1)
    state.act("sweep")
    assert "Its only move is the exit" in told(state, 1)
    assert [readouts(state)[name] for name in ("known", "route-moves", "route-total")] == [2, 2, 9]


def test_the_route_follows_wind_and_jumps():
    windy = readouts(opened(world="windy", method="value-iteration", history="sweep*20"))
    assert (windy["route-moves"], windy["route-total"]) == (15, -15)
    state = opened(world="S,A+1,#,A',G", history="sweep*3")
    assert readouts(state)["route-total"] == 11
    assert "Any move jumps to row 1, column 4" in told(state, 1)


def test_a_world_that_is_meant_to_go_on_for_ever_is_no_problem():
    assert not board_card.warnings(opened(world="jumps", method="q-learning", history="step*300"))


@pytest.mark.slow
def test_the_bias_comparison_is_the_books_figure():
    study = plan(opened(study="bias").settings)
    results = [list(job(method, seed, games, 300))[-1] for job, method, seed, games, _ in study.jobs]
    (left, worth), _ = study.report(results)
    q, double = (np.asarray(line.y) for line in left.marks[:2])
    assert q.max() > 90 and double.max() < 60
    assert 9 < q[-50:].mean() < 16 and 5 < double[-50:].mean() < 9
    assert worth.marks[0].y.max() > 0.05 > 0.01 > worth.marks[1].y.max()
