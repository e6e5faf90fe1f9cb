"""The Tank's methods: against each other, by hand, and against Sutton and Barto's figures."""

import json
from pathlib import Path

import numpy as np
import pytest

from qengine.learners.tabular.policy_gradient import softmax
from qengine.returns import lambda_returns
from qengine.training.tank.compare import error_by_alpha, learning_curves, target_spread
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.rules import Move

UP, DOWN, LEFT, RIGHT = Move


def case(name):
    return json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text())


def played(games=8, runs=3, **settings):
    run = Run(TankSettings.of(**{"world": "4x3", "gamma": 0.9, "time_limit": 30} | settings), runs)
    for _ in range(games):
        run.play_game()
    return run.learner.values.everywhere()


def steered(run, *moves):
    return [lesson for move in moves for lesson in run.step(np.array([move]))]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"method": "td"}, {"method": "n-step-td", "n": 1}),
        ({"method": "td"}, {"method": "td-lambda", "lam": 0}),
        ({"method": "sarsa"}, {"method": "n-step-sarsa", "n": 1}),
        ({"method": "sarsa"}, {"method": "sarsa-lambda", "lam": 0}),
        ({"method": "q-learning"}, {"method": "q-lambda", "lam": 0}),
        ({"method": "q-learning"}, {"method": "dyna-q", "planning": 0}),
        ({"method": "q-learning", "epsilon": 0}, {"method": "expected-sarsa", "epsilon": 0}),
        ({"method": "monte-carlo"}, {"method": "n-step-td", "n": 64}),
    ],
)
def test_one_method_reduces_to_another(one, other):
    assert played(**one).any()
    assert played(**one) == pytest.approx(played(**other), abs=1e-12)


def test_forward_and_backward_td_lambda_agree_offline():
    run = Run(TankSettings.of(world="random-walk", method="td-lambda", traces="accumulating", gamma=0.95))
    table = run.learner.values
    table.cells[0, 1:-1, 0] = np.random.default_rng(0).normal(size=19)
    values, backward, steps = table.cells[0, :, 0], [], []
    table.nudge_everywhere = backward.append  # Offline: the changes are saved up.
    while not run.over:
        run.step()
        steps.append([field[0] for field in run.last_step[:5]])
    squares, _, rewards, discounts, reached = map(np.array, zip(*steps, strict=True))
    errors = lambda_returns(rewards, discounts, values[reached], run.settings.lam) - values[squares]
    assert sum(backward).ravel() == pytest.approx(np.bincount(squares, run.settings.alpha * errors, 21))


@pytest.mark.parametrize(("world", "target"), [("S,.,2", 2), ("S,.,.,.", 4)])
def test_the_window_stops_at_game_over_but_a_time_limit_is_not_game_over(world, target):
    run = Run(TankSettings(world=world, method="n-step-td", n=3, gamma=0.5, step_reward=1, time_limit=2))
    run.learner.values.cells[0, 2] = 8
    steered(run, RIGHT)
    run.adopt(run.settings.changed(step_reward=2))
    assert steered(run, RIGHT)[0].update.target == target


@pytest.mark.parametrize("method", ["td-lambda", "sarsa-lambda", "q-lambda"])
@pytest.mark.parametrize("first_game", [(LEFT, LEFT), (LEFT, UP)], ids=["game over", "cut short"])
def test_traces_do_not_survive_into_the_next_game(method, first_game):
    run = Run(TankSettings(world="G.SG", method=method, lam=1, time_limit=2))
    steered(run, *first_game)
    before = run.learner.values.cells[0, 1].copy()
    assert steered(run, RIGHT)[-1].update.td_error != 0
    assert (run.learner.values.cells[0, 1] == before).all()


@pytest.mark.parametrize(("traces", "credit"), [("accumulating", 2), ("replacing", 1)])
def test_a_second_visit_accumulates_or_replaces(traces, credit):
    run = Run(TankSettings.of(world="SG", method="td-lambda", traces=traces, lam=1, gamma=1, alpha=0.1))
    steered(run, UP, RIGHT)
    assert run.values()[0, 0] == pytest.approx(credit)


@pytest.mark.parametrize(("rival", "reaches_back"), [(0, True), (1, False)])
def test_watkins_cuts_its_traces_at_a_non_greedy_move(rival, reaches_back):
    run = Run(TankSettings(world="S.G", method="q-lambda"))
    steered(run, RIGHT)
    run.learner.values.cells[0, 1, UP] = rival
    steered(run, RIGHT)
    assert (run.values()[0, 0] > 0) == reaches_back


def test_ties_go_to_every_move_alike():
    run = Run(TankSettings(epsilon=0), runs=4000)
    assert np.bincount(run.learner.act(run.squares)) / 4000 == pytest.approx([0.25] * 4, abs=0.03)


@pytest.mark.parametrize(("method", "pushes"), [("reinforce", [9, 9]), ("actor-critic", [0, 9])])
def test_policy_gradients_by_hand(method, pushes):
    run = Run(TankSettings(world="S.G", method=method, policy_rate=0.1, discount_pushes=True))
    steered(run, RIGHT, RIGHT)
    slope = np.array([np.log(softmax(1e-6 * nudge))[RIGHT] - np.log(0.25) for nudge in np.eye(4)]) / 1e-6
    assert run.learner.preferences.cells[0, :2] == pytest.approx(0.1 * np.outer(pushes, slope), abs=1e-5)


@pytest.mark.parametrize("brain", ["table", "network"])
@pytest.mark.parametrize("method", ["reinforce", "actor-critic"])
@pytest.mark.slow
def test_policy_gradients_find_the_cherry_at_the_default_rates(method, brain):
    *_, curves = learning_curves(TankSettings(method=method, brain=brain), games=100, runs=2)
    assert curves.returns[-20:].mean(axis=0).min() >= 9
    assert curves.lengths[-20:].mean() < 20  # The shortest way is 9 moves.


def test_a_run_that_waits_for_the_others_learns_nothing_meanwhile():
    run = Run(TankSettings(world="SG/..", method="dyna-q"), runs=2)
    run.step(np.array([RIGHT, DOWN]))
    before = run.learner.values.cells[0].copy()
    run.step(np.array([LEFT, DOWN]))
    assert (run.learner.values.cells[0] == before).all()
    assert run.length.tolist() == [1, 2]


@pytest.mark.slow
def test_cliff_walking():
    book, curves = case("cliff_walking"), {}
    for method in ("sarsa", "q-learning"):
        *_, curves[method] = learning_curves(TankSettings.of(world="cliff", method=method), 500, 30)
        expected = book["read_from_plot"][method.replace("-", "_")]
        assert curves[method].returns[100:].mean() == pytest.approx(
            expected, abs=book["read_from_plot"]["tol"]
        )
    assert (curves["q-learning"].greedy_returns[-1] == book["optimal_return"]).all()
    assert np.median(curves["sarsa"].greedy_returns[-1]) == -17
    assert 0 < curves["sarsa"].greedy_cut_short[-1].mean() < 0.5  # Loops are capped, and counted.


@pytest.mark.slow
def test_the_random_walk():
    book, lowest = case("random_walk_19")["read_from_plot"], {}
    for n in book["min_rms"]:
        settings = TankSettings.of(world="random-walk", n=n, time_limit=10_000)
        *_, errors = error_by_alpha(settings, [0.1, 0.2, 0.4, 0.6, 0.8], 10, 100)
        lowest[n] = errors.mean(axis=1).min()
    assert lowest == pytest.approx(book["min_rms"], abs=book["tol"])
    assert min(lowest, key=lowest.get) == str(book["best_n"])


def test_a_longer_target_trades_bias_for_variance():
    ((bias, variance),) = target_spread(TankSettings.of(world="random-walk"), 15, [1, 5, 1000], 4000)
    # In five moves only 1 walk in 32 reaches the cherry. In the end 3 in 4 do, and the rest pay −1.
    assert bias == pytest.approx([-0.5, 1 / 32 - 0.5, 0], abs=0.04)
    assert variance == pytest.approx([0, 31 / 32**2, 0.75], abs=0.04)


@pytest.mark.parametrize("planning", [0, 5, 50])
@pytest.mark.slow
def test_the_dyna_maze(planning):
    *_, curves = learning_curves(TankSettings.of(world="dyna-maze", planning=planning), 35, 10)
    plateau = np.argmax(curves.lengths.mean(axis=1) < 25) + 1
    expected = case("dyna_maze")["read_from_plot"]["episodes_to_plateau"][str(planning)]
    assert plateau == pytest.approx(expected, abs=1, rel=0.2)
