"""Each of the Tank's methods against a plain loop written from its equations, on the very same moves.

The loops share no code with the engine. Sections refer to Sutton and Barto, 2nd edition.
"""

import math
from collections import namedtuple

import numpy as np
import pytest

from qengine.learners.tabular.methods import METHODS
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

GAMMA, ALPHA, EPSILON, LAMBDA, N, POLICY_RATE, STEP_REWARD, SLIP = 0.9, 0.3, 0.4, 0.7, 3, 0.05, -0.1, 0.2
ROWS = ["S..G", ".#.H", "SC.."]
CELLS = "".join(ROWS)
Turn = namedtuple("Turn", "s a r s2 over")


def new_run(method, **settings):
    rates = {"gamma": GAMMA, "alpha": ALPHA, "epsilon": EPSILON, "lam": LAMBDA, "policy_rate": POLICY_RATE}
    world = {"world": "/".join(ROWS), "step_reward": STEP_REWARD, "slip": SLIP, "cliff_reward": -3}
    return Run(TankSettings.of(method=method, n=N, time_limit=10_000, **rates, **world, **settings))


def turn_of(step):
    return Turn(step.square[0], step.move[0], step.reward[0], step.next_square[0], not step.goes_on[0])


def play(run, games=15):
    for _ in range(games):
        game = []
        while not game or not game[-1].over:
            run.step()
            game.append(turn_of(run.last_step))
        yield game


def best(q, game, t):
    return max(q[game[t].s2])


def chosen(q, game, t):
    return q[game[t].s2, game[t + 1].a]


def expected(q, game, t):
    return (1 - EPSILON) * max(q[game[t].s2]) + EPSILON * np.mean(q[game[t].s2])


def entry(q, turn):
    """Where a turn's guess is kept: V has one column, and Q has one for each move."""
    return turn.s, turn.a if q.shape[1] > 1 else 0


def n_step(q, game, n, next_value):
    """Sections 6.1, 6.4 to 6.6, 7.1 and 7.2. With no limit on n it is Monte Carlo."""
    for t, turn in enumerate(game):
        end = min(t + n, len(game))
        target = sum(GAMMA ** (i - t) * game[i].r for i in range(t, end))
        if end < len(game):
            target += GAMMA**n * next_value(q, game, end - 1)
        q[entry(q, turn)] += ALPHA * (target - q[entry(q, turn)])


def with_traces(q, game, next_value, replacing, cut):
    """Sections 12.2, 12.7 and 12.10."""
    z = np.zeros_like(q)
    for t, turn in enumerate(game):
        if cut and q[turn.s, turn.a] < max(q[turn.s]):
            z[:] = 0
        delta = turn.r + (0 if turn.over else GAMMA * next_value(q, game, t)) - q[entry(q, turn)]
        z[entry(q, turn)] = 1 if replacing else z[entry(q, turn)] + 1
        q += ALPHA * delta * z
        z *= GAMMA * LAMBDA


def assert_learned(table, expected):
    assert expected.any()
    assert table.cells[0] == pytest.approx(expected, abs=1e-10)


N_STEP = {
    "td": (1, 1, best),
    "n-step-td": (1, N, best),
    "monte-carlo": (1, math.inf, None),
    "q-learning": (4, 1, best),
    "sarsa": (4, 1, chosen),
    "expected-sarsa": (4, 1, expected),
    "n-step-sarsa": (4, N, chosen),
    "monte-carlo-control": (4, math.inf, None),
}
TRACED = {"td-lambda": (1, best, False), "sarsa-lambda": (4, chosen, False), "q-lambda": (4, best, True)}
POLICY_BASED, SWEEPING = ("reinforce", "actor-critic"), ("value-iteration", "policy-evaluation")


def test_every_method_is_checked_here():
    assert {*N_STEP, *TRACED, *POLICY_BASED, *SWEEPING, "dyna-q"} == set(METHODS)


@pytest.mark.parametrize("method", N_STEP)
def test_one_step_n_step_and_monte_carlo(method):
    columns, n, next_value = N_STEP[method]
    run, q = new_run(method), np.zeros((len(CELLS), columns))
    for game in play(run):
        n_step(q, game, n, next_value)
    assert_learned(run.learner.values, q)


@pytest.mark.parametrize("traces", ["replacing", "accumulating"])
@pytest.mark.parametrize("method", TRACED)
def test_traces(method, traces):
    columns, next_value, cut = TRACED[method]
    run, q = new_run(method, traces=traces), np.zeros((len(CELLS), columns))
    for game in play(run):
        with_traces(q, game, next_value, traces == "replacing", cut)
    assert_learned(run.learner.values, q)


def test_dyna_q():
    """Section 8.2. Only which moves to replay is taken from the engine."""
    run, q, model = new_run("dyna-q", planning=4), np.zeros((len(CELLS), 4)), {}
    for _ in range(200):
        turns = [turn_of(lesson.step) for lesson in run.step()]
        model[turns[0].s, turns[0].a] = turn_of(run.last_step)
        assert len(turns) == 5
        for s, a, r, s2, over in (model[turn.s, turn.a] for turn in turns):
            q[s, a] += ALPHA * (r + (0 if over else GAMMA * max(q[s2])) - q[s, a])
    assert_learned(run.learner.values, q)


@pytest.mark.parametrize("discounted", [True, False])
@pytest.mark.parametrize(
    ("method", "baseline"), [("reinforce", False), ("reinforce", True), ("actor-critic", True)]
)
def test_policy_gradients(method, baseline, discounted):
    """Sections 13.3 to 13.5."""
    run = new_run(method, baseline=baseline, discount_pushes=discounted)
    v, theta = np.zeros((len(CELLS), 1)), np.zeros((len(CELLS), 4))
    for game in play(run):
        for t, (s, a, r, s2, over) in enumerate(game):
            if method == "reinforce":
                target = sum(GAMMA**k * later.r for k, later in enumerate(game[t:]))
            else:
                target = r + (0 if over else GAMMA * v[s2, 0])
            delta = target - v[s, 0]
            v[s] += ALPHA * delta
            slope = np.eye(4)[a] - np.exp(theta[s]) / np.exp(theta[s]).sum()
            theta[s] += (
                POLICY_RATE * (GAMMA**t if discounted else 1) * (delta if baseline else target) * slope
            )
    assert_learned(run.learner.values, v)
    assert_learned(run.learner.preferences, theta)


def look_ahead(v, s, way):
    row, column = s // 4 + way[0], s % 4 + way[1]
    inside = 0 <= row < 3 and 0 <= column < 4 and ROWS[row][column] != "#"
    s2 = 4 * row + column if inside else s
    special = {"G": 10, "H": -10, "C": -3 + GAMMA * (v[0] + v[8]) / 2}
    return special.get(CELLS[s2], STEP_REWARD + GAMMA * v[s2])


@pytest.mark.parametrize(("method", "combine"), [("value-iteration", max), ("policy-evaluation", np.mean)])
def test_sweeps(method, combine):
    """Sections 4.1 and 4.4."""

    def move_value(s, down, right):
        sideways = look_ahead(v, s, (right, down)) + look_ahead(v, s, (-right, -down))
        return (1 - SLIP) * look_ahead(v, s, (down, right)) + SLIP / 2 * sideways

    run, v, ways = new_run(method), [0.0] * len(CELLS), [(-1, 0), (1, 0), (0, -1), (0, 1)]
    for _ in range(6):
        run.sweep()
        v = [combine([move_value(s, *way) for way in ways]) * (cell in "S.") for s, cell in enumerate(CELLS)]
        assert run.values()[0] == pytest.approx(v, abs=1e-10)
