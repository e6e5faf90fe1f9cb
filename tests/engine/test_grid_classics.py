"""Jumps, wind, rewards on open squares, noise and paying on leaving: the books' numbers, and every method."""

import json
from pathlib import Path

import numpy as np
import pytest

from qengine.learners.tabular.methods import METHODS
from qengine.mdp.exact import NoFiniteValues, best_values, policy_values
from qengine.mdp.listed import list_outcomes
from qengine.textbook.tables import double_q_learning, epsilon_greedy, q_learning
from qengine.training.tank.bias import going_left
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.rules import Move

UP, DOWN, LEFT, RIGHT = Move
FIVE_BY_FIVE = json.loads((Path(__file__).parents[1] / "cases" / "gridworld_5x5.json").read_text())[
    "published"
]
EVERYTHING = "S,A+2,.,G/^,#,.-1,-3/S,>2,A',C"


def run_in(world, runs=1, **settings):
    return Run(TankSettings.of(world=world, **settings), runs)


def swept(run, sweeps):
    for _ in range(sweeps):
        run.sweep()
    return run.values()[0]


@pytest.mark.parametrize(
    ("method", "table"),
    [("policy-evaluation", "random"), ("value-iteration", "best"), ("policy-iteration", "best")],
)
def test_example_3_5_has_the_published_tables(method, table):
    run = run_in("jumps", method=method)
    for values in (run.truth.values, swept(run, 120)):
        assert values.reshape(5, 5).round(1).tolist() == FIVE_BY_FIVE[table]


def test_policy_iteration_starts_from_the_random_policy_and_stops():
    run = run_in("jumps", method="policy-iteration")
    assert swept(run, 1).reshape(5, 5).round(1).tolist() == FIVE_BY_FIVE["random"]
    assert swept(run, 10)[1] == pytest.approx(10 / (1 - 0.9**5))
    assert run.sweep().final and run.sweep().final


def test_the_windy_grid_is_the_books():
    run, wind = run_in("windy"), [0, 0, 0, 1, 1, 1, 2, 2, 1, 0]
    assert best_values(run.world.model, 1)[30] == pytest.approx(-15)
    for square in set(range(70)) - {37}:
        row, column = divmod(square, 10)
        ways = [
            (row + down - wind[column], column + right) for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1))
        ]
        assert run.world.model.leads_to[square].tolist() == (np.clip(ways, 0, (6, 9)) @ (10, 1)).tolist()


@pytest.mark.parametrize(
    ("world", "move", "reached", "reward"),
    [
        ("S+>3,.,#,.", RIGHT, 1, -1),  # Wind stops at a wall,
        ("S+>2,C,.,G", UP, 2, -1),  # but blows over a cliff.
        ("S+>1,.,G", RIGHT, 2, 10),
        ("S+>1,.", LEFT, 0, -1),  # Standing still against the wind is no bump.
        (".,S+>1", RIGHT, 1, -8),
        ("S,.+5", RIGHT, 1, 5),
        ("S+5,.", LEFT, 0, -2),
        ("S,A+5,A'", RIGHT, 1, -1),  # A jump pays on jumping.
        ("S+A+5,#,A'+2", LEFT, 2, 5),
        ("S+A,#,A'+2", LEFT, 2, 2),
    ],
)
def test_one_move(world, move, reached, reward):
    run = run_in(world, step_reward=-1, bump_reward=-7)
    run.step(np.array([move]))
    assert (run.squares[0], run.earned[0]) == (reached, reward)


def test_paying_on_leaving_gives_the_numbers_of_cs188():
    assert run_in("S 1", pay="leaving").truth.values[:2] == pytest.approx([0.9, 1])
    run = run_in("cs188")
    book = [0.64, 0.74, 0.85, 1, 0.57, 0, 0.57, -1, 0.49, 0.43, 0.48, 0.28]
    assert run.truth.values[:12].round(2).tolist() == book
    assert swept(run, 1)[:8].tolist() == [0, 0, 0, 1, 0, 0, 0, -1]
    assert swept(run, 1)[:4] == pytest.approx([0, 0, 0.72, 1])


def test_paying_on_leaving_gives_the_3rd_editions_numbers():
    book = [0.812, 0.868, 0.918, 1, 0.762, 0, 0.66, -1, 0.705, 0.655, 0.611, 0.388]
    assert run_in("4x3", pay="leaving").truth.values[:12].round(3).tolist() == book
    assert run_in("S-2,.+3,1", pay="leaving").world.model.reward[:, RIGHT].tolist() == [-2, 3, 1, 0]


def test_an_exit_is_one_move_as_in_homework_on_q_learning():
    run = run_in("S,-8", pay="leaving", alpha=0.5, gamma=1)
    for _ in range(2):
        run.step(np.array([RIGHT]))
        run.step()
    assert (run.games, run.values()[0, 1], run.learner.values.cells[0, 0, RIGHT]) == (2, -6, -2)


def test_noise_has_its_size_changes_no_true_value_and_spares_finished_runs():
    run = run_in("SG", runs=4000, reward_noise=3)
    run.step(np.resize([LEFT, RIGHT], 4000))
    assert (run.earned[1::2].mean(), run.earned[1::2].std()) == pytest.approx((10, 3), abs=0.2)
    run.step()
    assert not run.last_step.reward[1::2].any()
    assert run.truth.values[0] == 10


@pytest.mark.parametrize("seed", range(20))
def test_solving_iterating_and_plain_algebra_agree_on_any_world(seed):
    rng = np.random.default_rng(seed)
    kinds = [".", ".", "#", "G", "-2", "C", ".+1", ".-3", "^", "v2", "<3", ">", "A+4", "B"]
    cells = rng.permutation([*rng.choice(kinds, 35), "S", "A", "B-1", "A'", "S+B'"]).reshape(8, 5)
    rules = {
        "slip": seed % 3 * 0.2,
        "pay": ("entering", "leaving")[seed % 2],
        "bump_reward": -1,
        "gamma": 0.9,
    }
    run = run_in("/".join(map(",".join, cells)), method="policy-iteration", **rules)
    model, squares = run.world.model, run.world.squares
    chances, paid = np.zeros((squares, squares)), np.zeros(squares)
    for square, moves in list_outcomes(model).items():
        for chance, reached, reward, over in (outcome for move in moves.values() for outcome in move):
            chances[square, reached] += chance / 4 * (not over)
            paid[square] += chance / 4 * reward
    assert swept(run, 1) == pytest.approx(np.linalg.solve(np.eye(squares) - 0.9 * chances, paid))
    values = swept(run, 30)
    assert run.sweep().final
    assert values == pytest.approx(run.truth.values) == model.look_ahead(values, 0.9).max(axis=1)


def test_undiscounted_rewards_on_the_way_are_solved_or_explained():
    def model(world):
        return run_in(world, step_reward=-1, bump_reward=-9).world.model

    assert best_values(model("S,.+0.5,G,#,."), 1) == pytest.approx([10.5, 10, 0, 0, np.nan], nan_ok=True)
    for world in ("S,.+2,G", "G,S,>,>+20"):
        with pytest.raises(NoFiniteValues, match="collect rewards"):
            best_values(model(world), 1)
    assert np.isnan(policy_values(run_in("jumps").world.model, np.full((25, 4), 0.25), 1)).all()


def test_policy_iteration_carries_on_past_a_policy_with_no_finite_values():
    run = run_in("S..G#.", method="policy-iteration", gamma=1, step_reward=-1)
    assert run.sweep().solved is None
    assert swept(run, 12)[:3] == pytest.approx([8, 9, 10])


@pytest.mark.slow
@pytest.mark.parametrize("pay", ["entering", "leaving"])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_learns_in_a_world_with_everything(method, pay):
    rules = {"cliff_reward": -3, "bump_reward": -0.5, "reward_noise": 0.2, "gamma": 0.7, "time_limit": 12}
    run = run_in(EVERYTHING, 8, method=method, pay=pay, alpha=0.15, epsilon=0.5, planning=1, **rules)
    blank = run.error().mean()
    for _ in range(40 if run.method.sweeps else 100):
        run.sweep() if run.method.sweeps else run.play_game()
    assert run.error().mean() < (1e-4 if run.method.sweeps else 0.85) * blank
    assert not run.learner.values.everywhere()[:, run.world.exits, 1:].any() or run.method.sweeps


def plain_example_6_7(double, games, rng):
    """Whether each game went left. A is square 0, and B is square 1."""
    tables = [[np.zeros(2), np.zeros(10)] for _ in range(2)]

    def learn(*turn):
        Q, other = tables[:: rng.choice([1, -1]) if double else 1]
        new = double_q_learning(Q, other, *turn, 0.1, 1) if double else q_learning(Q, *turn, 0.1, 1)
        Q[turn[0]][turn[1]] = new

    for _ in range(games):
        a = epsilon_greedy(tables[0][0] + tables[1][0], 0.1, rng)
        learn(0, a, 0, 1, a == 1)
        if a == 0:
            learn(1, epsilon_greedy(tables[0][1] + tables[1][1], 0.1, rng), rng.normal(-0.1, 1), 1, True)
        yield a == 0


@pytest.mark.slow
@pytest.mark.parametrize("method", ["q-learning", "double-q"])
def test_maximisation_bias_is_as_plain_loops_find_it(method):
    rng, (*_, (left, _)) = np.random.default_rng(0), going_left(method, 1, 30, 1000)
    plain = np.array([list(plain_example_6_7(method == "double-q", 30, rng)) for _ in range(120)]).mean(
        axis=1
    )
    assert left.mean() == pytest.approx(plain.mean(), abs=4 * plain.std() / 120**0.5)
    assert left[0].mean() == pytest.approx(0.5, abs=0.05)
    assert (left[-10:].mean() > 0.85) if method == "q-learning" else (left[-10:].mean() < 0.4)
