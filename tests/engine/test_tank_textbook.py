"""Each of the Tank's methods against the textbook's plain loop, on the very same moves.

Sections refer to Sutton and Barto, 2nd edition.
"""

import numpy as np
import pytest

from qengine.learners.tabular.methods import METHODS
from qengine.textbook.planning import improve_policy, policy_sweep, value_sweep
from qengine.textbook.tables import double_q_learning, q_learning, sarsa
from qengine.textbook.whole_games import Turn, n_step, policy_gradient, with_traces
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

GAMMA, ALPHA, EPSILON, LAMBDA, N, POLICY_RATE, STEP_REWARD, SLIP = 0.9, 0.3, 0.4, 0.7, 3, 0.05, -0.1, 0.2
ROWS = ["S..G", ".#.H", "SC.."]
CELLS = "".join(ROWS)
WHOLE_GAME = 10**6


def new_run(method, **settings):
    rates = {"gamma": GAMMA, "alpha": ALPHA, "epsilon": EPSILON, "lam": LAMBDA, "policy_rate": POLICY_RATE}
    world = {"world": "/".join(ROWS), "step_reward": STEP_REWARD, "slip": SLIP, "cliff_reward": -3}
    return Run(TankSettings.of(method=method, n=N, time_limit=10_000, **rates, **world, **settings))


def turn_of(step):
    return Turn(step.square[0], step.move[0], step.reward[0], step.next_square[0], not step.goes_on[0])


def play(run, games=15):
    for _ in range(games):
        game = []
        while not game or not game[-1].terminated:
            run.step()
            game.append(turn_of(run.last_step))
        yield game


def best(q, game, t):
    return max(q[game[t].s2])


def chosen(q, game, t):
    return q[game[t].s2, game[t + 1].a]


def expected(q, game, t):
    return (1 - EPSILON) * max(q[game[t].s2]) + EPSILON * np.mean(q[game[t].s2])


def assert_learned(table, expected):
    assert expected.any()
    assert table.cells[0] == pytest.approx(expected, abs=1e-10)


N_STEP = {
    "td": (1, 1, best),
    "n-step-td": (1, N, best),
    "monte-carlo": (1, WHOLE_GAME, None),
    "q-learning": (4, 1, best),
    "sarsa": (4, 1, chosen),
    "expected-sarsa": (4, 1, expected),
    "n-step-sarsa": (4, N, chosen),
    "monte-carlo-control": (4, WHOLE_GAME, None),
}
TRACED = {"td-lambda": (1, best, False), "sarsa-lambda": (4, chosen, False), "q-lambda": (4, best, True)}
POLICY_BASED, SWEEPING = ("reinforce", "actor-critic"), ("value-iteration", "policy-evaluation")


def test_every_method_is_checked_here():
    assert {*N_STEP, *TRACED, *POLICY_BASED, *SWEEPING, "dyna-q", "double-q", "policy-iteration"} == set(
        METHODS
    )


@pytest.mark.parametrize("method", N_STEP)
def test_one_step_n_step_and_monte_carlo(method):
    columns, n, next_value = N_STEP[method]
    run, q = new_run(method), np.zeros((len(CELLS), columns))
    for game in play(run):
        n_step(q, game, n, next_value, ALPHA, GAMMA)
    assert_learned(run.learner.values, q)


def test_sarsa_a_move_at_a_time():
    run, q = new_run("sarsa"), np.zeros((len(CELLS), 4))
    for game in play(run):
        for (s, a, r, s2, over), after in zip(game, [*game[1:], game[-1]], strict=True):
            q[s, a] = sarsa(q, s, a, r, s2, after.a, over, ALPHA, GAMMA)
    assert_learned(run.learner.values, q)


@pytest.mark.parametrize("traces", ["replacing", "accumulating"])
@pytest.mark.parametrize("method", TRACED)
def test_traces(method, traces):
    columns, next_value, cut = TRACED[method]
    run, q = new_run(method, traces=traces), np.zeros((len(CELLS), columns))
    for game in play(run):
        with_traces(q, game, next_value, ALPHA, GAMMA, LAMBDA, traces == "replacing", cut)
    assert_learned(run.learner.values, q)


def test_dyna_q():
    """Section 8.2. Only which moves to replay is taken from the engine."""
    run, q, model = new_run("dyna-q", planning=4), np.zeros((len(CELLS), 4)), {}
    for _ in range(200):
        turns = [turn_of(lesson.step) for lesson in run.step()]
        model[turns[0].s, turns[0].a] = turn_of(run.last_step)
        assert len(turns) == 5
        for s, a, r, s2, over in (model[turn.s, turn.a] for turn in turns):
            q[s, a] = q_learning(q, s, a, r, s2, over, ALPHA, GAMMA)
    assert_learned(run.learner.values, q)


def test_double_q_learning():
    """Section 6.7. Only the coin is taken from the engine."""
    run, tables, coins = new_run("double-q", reward_noise=1), np.zeros((2, len(CELLS), 4)), []
    for _ in range(400):
        (lesson,) = run.step()
        coins.append(coin := lesson.split.learns[0])
        s, a, r, s2, over = turn_of(run.last_step)
        tables[coin, s, a] = double_q_learning(
            tables[coin], tables[1 - coin], s, a, r, s2, over, ALPHA, GAMMA
        )
    for learned, table in zip(run.learner.sets, tables, strict=True):
        assert_learned(learned, table)
    assert run.values()[0] == pytest.approx(tables.mean(axis=0).max(axis=1))
    assert np.mean(coins) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("discounted", [True, False])
@pytest.mark.parametrize(
    ("method", "baseline"), [("reinforce", False), ("reinforce", True), ("actor-critic", True)]
)
def test_policy_gradients(method, baseline, discounted):
    """Sections 13.3 to 13.5."""
    run = new_run(method, baseline=baseline, discount_pushes=discounted)
    v, theta = np.zeros((len(CELLS), 1)), np.zeros((len(CELLS), 4))
    for game in play(run):
        policy_gradient(
            theta, v, game, ALPHA, POLICY_RATE, GAMMA, method == "actor-critic", baseline, discounted
        )
    assert_learned(run.learner.values, v)
    assert_learned(run.learner.preferences, theta)


def outcomes(s, down, right):
    """Where a move may lead, worked out from the picture of the world."""
    if CELLS[s] not in "S.":
        return []
    found = []
    for chance, way in ((1 - SLIP, (down, right)), (SLIP / 2, (right, down)), (SLIP / 2, (-right, -down))):
        row, column = s // 4 + way[0], s % 4 + way[1]
        s2 = 4 * row + column if 0 <= row < 3 and 0 <= column < 4 and ROWS[row][column] != "#" else s
        if CELLS[s2] == "C":
            found += [(chance / 2, start, -3, False) for start in (0, 8)]
        else:
            found.append((chance, s2, {"G": 10, "H": -10}.get(CELLS[s2], STEP_REWARD), CELLS[s2] in "GH"))
    return found


def listed():
    return [[outcomes(s, *way) for way in ((-1, 0), (1, 0), (0, -1), (0, 1))] for s in range(len(CELLS))]


@pytest.mark.parametrize("sweeps", [0, 1, 3])
def test_policy_iteration(sweeps):
    """Section 4.3. Solving exactly is as good as sweeping for a long time."""
    run = new_run("policy-iteration", evaluation_sweeps=sweeps)
    P, v, policy = listed(), np.zeros(len(CELLS)), np.full((len(CELLS), 4), 0.25)
    for _ in range(4):
        for _ in range(sweeps or 1):
            run.sweep()
        for _ in range(sweeps or 220):
            v = policy_sweep(v, P, policy, GAMMA)
        assert run.values()[0] == pytest.approx(v, abs=1e-8)
        policy = improve_policy(v, P, policy, GAMMA)
        made = run.sweep()
        assert made.after == pytest.approx(policy)
        if made.final:
            break


@pytest.mark.parametrize("method", SWEEPING)
def test_sweeps(method):
    """Sections 4.1 and 4.4."""
    P = listed()
    if method == "policy-evaluation":  # Playing at random is having one move, which is any of the four.
        P = [[[(chance / 4, *rest) for move in moves for chance, *rest in move]] for moves in P]
    run, v = new_run(method), np.zeros(len(CELLS))
    for _ in range(6):
        run.sweep()
        v = value_sweep(v, P, GAMMA)
        assert run.values()[0] == pytest.approx(v, abs=1e-10)
