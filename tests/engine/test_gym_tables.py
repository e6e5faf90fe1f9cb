"""The tabular methods and the exact solver on Gymnasium's tasks, and our grid's `P`."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete
from gymnasium.wrappers import TransformObservation

from own_tasks import Oven
from qengine import InputError
from qengine.gym import GridEnv, TableRun, exact_values
from qengine.learners.tabular.methods import METHODS
from qengine.mdp.exact import best_values
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.presets import PRESETS


class Listed(gymnasium.Env):
    """Plays by the table that it is given."""

    def __init__(self, table):
        self.P, first = table, min(table)
        self.observation_space = Discrete(len(table), start=first)
        self.action_space = Discrete(len(table[first]), start=min(table[first]))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.state = min(self.P)
        return self.state, {}

    def step(self, action):
        outcomes = self.P[self.state][action]
        pick = self.np_random.choice(len(outcomes), p=[outcome[0] for outcome in outcomes])
        _, self.state, reward, over = outcomes[pick]
        return self.state, reward, over, False, {}


def iterated(table, gamma, sweeps=400):
    values = dict.fromkeys(table, 0)
    for _ in range(sweeps):
        values = {
            state: max(
                sum(p * (reward + gamma * values[to] * (not over)) for p, to, reward, over in outcomes)
                for outcomes in moves.values()
            )
            for state, moves in table.items()
        }
    return list(values.values())


@pytest.mark.parametrize("seed", range(8))
def test_any_table_is_solved_as_plain_value_iteration_solves_it(seed):
    rng, gamma = np.random.default_rng(seed), [0.8, 1][seed % 2]
    states = range(seed, seed + int(rng.integers(1, 25)))

    def outcomes():
        chances = 0.75 * rng.dirichlet(np.ones(rng.integers(1, 4)))
        going_on = [(chance, int(rng.choice(states)), rng.normal(), False) for chance in chances]
        return [*going_on, (0.25, int(rng.choice(states)), rng.normal(), True)]

    table = {state: {move: outcomes() for move in range(-1, 2)} for state in states}
    np.testing.assert_allclose(exact_values(Listed(table), gamma), iterated(table, gamma, 100), atol=1e-8)


def test_gymnasiums_own_tasks_have_their_known_values():
    assert exact_values("FrozenLake-v1", 1)[0] == pytest.approx(14 / 17)
    assert exact_values("CliffWalking-v1", 1)[36] == pytest.approx(-13)
    taxi = gymnasium.make("Taxi-v4")
    assert exact_values(taxi, 1) @ taxi.unwrapped.initial_state_distrib == pytest.approx(7.93)


@pytest.mark.parametrize("world", [*PRESETS, "S.C/S#G"])
def test_our_grids_table_has_the_grids_own_values(world):
    env = GridEnv(world, slip=0.2)
    own = best_values(env.world.model, 0.5)
    np.testing.assert_allclose(iterated(env.P, 0.5, 35), own, atol=1e-6)
    np.testing.assert_allclose(exact_values(env, 0.5), own, atol=1e-9)


@pytest.mark.parametrize("pay", ["entering", "leaving"])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_learns_through_gymnasium_exactly_as_in_the_tank(method, pay):
    world, settings = "S.A/.H</A'.G", {"method": method, "time_limit": 12, "seed": 4}
    runs = (
        TableRun(GridEnv(world, pay=pay), **settings),
        Run(TankSettings.of(world=world, pay=pay, **settings)),
    )
    for run in runs:
        for _ in range(15):
            run.sweep() if run.method.sweeps else run.play_game()
    np.testing.assert_allclose(runs[0].values(), runs[1].values()[0], atol=1e-12)
    assert runs[0].table().any()


@pytest.mark.parametrize(
    "method", ["q-learning", "double-q", "dyna-q", "expected-sarsa", "td", "actor-critic"]
)
def test_only_moves_that_the_mask_allows_are_made(method):
    """In Taxi, the mask rules out just those moves that cost 10 or go nowhere."""
    masked, bare = (TableRun("Taxi-v4", masks=masks, method=method, time_limit=40) for masks in (True, False))
    for run in (masked, bare):
        run.play_game()
    assert masked.last_return[0] == masked.examine(games=1) == -40 > bare.last_return[0]


def test_the_grid_can_be_drawn_after_an_exit():
    env = GridEnv("SG", pay="leaving", render_mode="rgb_array")
    env.reset(seed=0)
    assert env.step(3)[4]["action_mask"].tolist() == [1, 0, 0, 0]
    on_the_cherry = env.render()
    assert env.step(0)[:3] == (2, 10, True)
    assert (env.render() == on_the_cherry).all()


def test_a_tasks_own_time_limit_ends_the_game_but_not_the_future():
    forever = gymnasium.wrappers.TimeLimit(Listed({0: {0: [(1, 0, 1, False)]}}), 3)
    run = TableRun(forever, gamma=0.5, alpha=1)
    for _ in range(10):
        run.play_game()
    assert (run.steps, run.examine(), *run.values()) == pytest.approx((30, 3, 2))


def test_states_with_several_parts_are_numbered_in_reading_order():
    run = TableRun("Blackjack-v1", method="monte-carlo-control", alpha=0.2, gamma=1)
    for _ in range(800):
        run.play_game()
    stick, hit = run.table().reshape(32, 11, 2, 2)[20, 1:, 0].mean(axis=0)
    assert stick > 0.2 and hit < -0.1 and not run.table().reshape(32, -1)[:4].any()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: TableRun(Oven), "numbered states"),
        (lambda: TableRun("FrozenLake-v1", slip=0.1), "no setting named “slip”"),
        (lambda: TableRun("Blackjack-v1", method="value-iteration").sweep(), "a table named P"),
        (lambda: exact_values(TransformObservation(GridEnv("SG"), abs, Discrete(9)), 1), "a wrapper"),
        (lambda: exact_values("FrozenLake-v1", 1.5), "gamma must be"),
        (lambda: exact_values(Listed({0: {0: [(1, 0, 1, False)]}}), 1), "no finite answer"),
        (lambda: exact_values(Listed({0: {0: [(0.5, 0, 1, True)]}}), 1), "add up to 1"),
        (lambda: exact_values(Listed({0: {0: [(1, 0, np.nan, True)]}}), 1), "finite rewards"),
        (lambda: exact_values(Listed({0: {0: [(1, 0, 1)]}}), 1), "must list"),
        (lambda: exact_values(Listed({0: {0: [(1, 7, 1, False)]}}), 1), "leads to 7"),
        (lambda: exact_values(Listed({state: {0: []} for state in range(2001)}), 1), "at most 2,000"),
    ],
)
def test_what_cannot_be_done_is_named(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
