"""Each figure and claim in the lessons, against the engine. test_races.py has those about training."""

import json

import numpy as np
import pytest

from app.course.student import plain, take
from app.tank.rig import findings, linked, opened, values
from fake_page import Browser, awaited
from qengine.forge.bugs import BUGS, CASES, SYMPTOMS
from qengine.forge.runs import LEARNING
from qengine.forge.tiny_tasks import ONE_REWARD, TASKS
from qengine.textbook.planning import value_sweep
from qengine.textbook.returns import discounted_return, n_step_target
from qengine.textbook.tables import epsilon_greedy, q_learning, sarsa
from qengine.textbook.targets import double_dqn_targets, dqn_targets
from qengine.training.replay_study import expected_uses
from qworkshop.components.markup.words import brief
from qworkshop.stations.bench.panes.board_card import overlay
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.course.lessons import LESSONS, planning, returns
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS
from qworkshop.stations.tank.panes.squares import picture_of

UP, LEFT, RIGHT = 0, 2, 3
THIRD_SQUARE = 10
"""Of the 4 × 3 world's bottom row."""
NO, YES = np.array([False]), np.array([True])


def step(lesson, title):
    return next(each for each in LESSONS[lesson].steps if each.title == title)


def best_move(tank, square):
    return tank.boards[0].move_values()[square].argmax()


def swept(link, sweeps=200):
    return opened(f"{link}&history=sweep*{sweeps}")


def answer(lesson, check):
    return LESSONS[lesson].checks[check].answer.words


def test_the_answers_that_are_numbers():
    cliff = np.array([[0, 0, 0], [-4, -6, -100.0]])
    targets = q_learning(cliff.copy(), 0, 0, -1, 1, False, 1, 1), sarsa(cliff, 0, 0, -1, 1, 2, False, 1, 1)
    gamble = [[[(0.5, 1, 0, False), (0.5, 2, 0, False)]], *[[[(1, 0, 0, True)]]] * 2]
    weight = 1 - 0.1 * (1 * 2 - 5) * 2
    worked = {
        ("returns", 0): discounted_return(np.array([1, 0, 8]), 0.5),
        ("planning", 0): value_sweep(np.array([0, 10, 2.0]), gamble, 0.5)[0],
        ("q-learning", 0): q_learning(np.array([[2.0], [10]]), 0, 0, 1, 1, False, 0.5, 0.9),
        ("networks", 1): weight * 2,
        ("double", 0): np.mean([max(one, other) for one in (-1, 1) for other in (-1, 1)]),
        ("double", 1): double_dqn_targets(np.zeros(1), np.array([[5, 3]]), np.array([[2, 4]]), NO, NO, 1)[0],
        ("whole-dqn", 0): dqn_targets(np.ones(1), np.array([[50]]), NO, YES, 0.9)[0],
        ("n-step", 0): n_step_target(np.array([2, 4]), 8, False, 0.5),
    }
    assert {place: float(answer(*place)) for place in worked} == pytest.approx(worked)
    assert answer("cliff", 0) == "{} for Q-learning, and {} for SARSA".format(*map(brief, targets))
    assert answer("replay", 1).startswith(f"{expected_uses(64, 4):g} times")
    assert answer("debugging", 0).endswith(f"pass {discounted_return(np.ones(200), 0.9):.0f}")
    rng = np.random.default_rng(0)
    best = np.mean([epsilon_greedy(np.arange(4), 0.2, rng) == 3 for _ in range(2000)])
    assert int(answer("q-learning", 1)[:2]) == pytest.approx(100 * best, abs=2)


def test_the_discount_decides_which_end_of_the_corridor_is_best():
    assert [best_move(swept(returns.CORRIDOR, sweeps), 1) for sweeps in (3, 5)] == [LEFT, RIGHT]
    moves = {gamma: swept(f"{returns.CORRIDOR}&gamma={gamma}", 5) for gamma in (0.5, 0.66, 0.67, 0.9)}
    assert [best_move(tank, 1) for tank in moves.values()] == [LEFT, LEFT, RIGHT, RIGHT]
    for gamma in (0.5, 0.9):
        assert f"{moves[gamma].boards[0].move_values()[1, RIGHT]:g} when γ is {gamma}" in (
            returns.LESSON.prediction.answer.reply
        )


@awaited
async def test_on_the_ice_the_long_way_wins_unless_moves_are_dear():
    _, settled = await take("planning", "Sweep until it settles")
    link = step("planning", "Sweep until it settles").link
    truth = swept(link)
    assert values(settled) == pytest.approx(values(truth), abs=0.001)
    assert (best_move(swept(link, 5), THIRD_SQUARE), best_move(settled, THIRD_SQUARE)) == (UP, LEFT)
    assert best_move((await take("planning", "Charge more for a move"))[1], THIRD_SQUARE) == UP
    assert values((await take("planning", "Another way there"))[1]) == pytest.approx(values(truth))
    rules = truth.settings
    assert (rules.slip, rules.step_reward, rules.goal_reward, rules.hazard_reward) == (0.2, -0.04, 1, -1)


def test_the_limit_that_the_broken_dqn_passes_is_that_of_its_own_discount():
    gamma = LEARNING["cartpole"]["gamma"]
    words = step("debugging", "Read the symptoms").says({})
    assert f"γ is {gamma}, so no value can pass {1 / (1 - gamma):.0f}." in words


def test_the_first_assignments_key():
    link = f"{planning.WORLD}&method=value-iteration"
    beside, below = values(swept(link))[[2, 6]]
    assert f"0.8 × 1 + 0.1 × ({beside:.3f} − 0.04) + 0.1 × ({below:.3f} − 0.04)" in ASSIGNMENTS[0].marks[0]
    assert 0.8 + 0.1 * (beside - 0.04) + 0.1 * (below - 0.04) == pytest.approx(beside)
    costs = [float(word.rstrip(".")) for word in ASSIGNMENTS[0].marks[1].split() if word[0].isdigit()]
    assert [best_move(swept(f"{link}&step_reward=-{cost}"), 6) for cost in costs] == [UP, RIGHT]


@awaited
async def test_news_travels_one_move_a_game_and_a_greedy_player_settles_for_less():
    _, once = await take("q-learning", "After one game")
    guesses = once.boards[0].move_values()
    assert (once.boards[0].run.steps, list(guesses[guesses != 0])) == (11, [5])
    assert (await take("q-learning", "After three games"))[0].figures["tank-known"] == 3
    _, greedy = await take("q-learning", "Always take the best guess")
    for _ in range(300):
        greedy.do("step")
    assert values(greedy).max() <= 2


@awaited
async def test_a_lesson_spills_in_a_network_and_travels_further_with_longer_targets():
    _, pair = await take("networks", "One walk, two learners")
    assert [board.known() for board in pair.boards] == [1, 34]
    assert set(np.argsort(values(pair, 1))[-3:]) <= {5, 6, 11, 13, 19, 20}  # These touch the cherry.
    _, bench = await take("networks", "Watch an update spill")
    assert max(overlay(bench.model).values.values()) < -1
    _, pair = await take("n-step", "Four moves at a time")
    assert [board.known() for board in pair.boards] == [4, 1]


@awaited
async def test_the_target_moves_only_without_a_frozen_copy():
    chase = step("frozen", "Chase a moving target")
    start = (await Browser().open(BenchState, chase.link)).keeper.model.update
    assert f"starts at {start.guess:.3f}, and the target at {start.target:.3f}" in plain(chase.says({}))
    _, chased = await take("frozen", chase.title)
    assert start.target < chased.model.update.guess < chased.model.update.target
    assert (await take("frozen", "Freeze it"))[1].model.update.target == start.target
    assert (await take("frozen", "The smallest runaway"))[0].figures["blackboard-answer"] > 1


@pytest.mark.thorough
def test_q_learning_hugs_the_cliff_and_loses_far_more():
    tank = opened(step("cliff", "Two routes").link)
    risky, safe = (picture_of(board, "values", None).route for board in tank.boards)
    assert tank.settings.board_names() == ["A: Q-learning", "B: SARSA"] and tank.settings.epsilon == 0.1
    assert risky == [36, *range(24, 36), 47] and len(safe) > len(risky) and safe[-1] == 47
    (learning, *_), _ = findings(linked(step("cliff", "Now keep score").link))
    late = {mark.name: np.mean(mark.y[-300:]) for mark in learning.marks if hasattr(mark, "band")}
    assert late["Q-learning"] < 1.5 * late["SARSA"] < 0


@pytest.mark.thorough
def test_four_moves_are_best_on_the_random_walk_and_longer_targets_need_smaller_rates():
    (errors, _), _ = findings(linked(step("n-step", "Try every length").link))
    lowest = {mark.name: (np.nanmin(mark.y), mark.x[np.nanargmin(mark.y)]) for mark in errors.marks}
    assert min(lowest, key=lowest.get) == "n = 4"
    assert lowest["n = 1"][1] > lowest["n = 4"][1] > lowest["n = 32"][1]


@pytest.mark.thorough
def test_q_learning_is_fooled_by_the_bets_and_double_q_learning_hardly_is():
    (lefts, *_), _ = findings(linked(step("double", "Even a table is fooled").link))
    peaks = {mark.name: max(mark.y) for mark in lefts.marks if hasattr(mark, "band")}
    assert peaks["Q-learning"] > 80 and peaks["Double Q-learning"] < 60


def test_the_first_bug_hides_in_the_maze_and_the_others_are_as_described():
    slips, measured = (
        dict(zip(BUGS, (bug.slip for bug in CASES), strict=True)),
        json.loads(SYMPTOMS.read_bytes()),
    )
    assert [slips[name] for name in LESSONS["debugging"].exercises] == [
        "past-game-over",
        "never-synced",
        "time-limit-as-game-over",
    ]
    mended, first, last = (measured[name] for name in ("mended", "past-game-over", "time-limit-as-game-over"))
    assert first["maze"]["score"] > 0.97 * mended["maze"]["score"]
    assert first["cartpole"]["score"] < 20 and first["cartpole"]["start"] > 1000
    assert all(last[task]["score"] > 0.9 * mended[task]["score"] for task in mended)
    assert len(TASKS) == 7 and TASKS[0] is ONE_REWARD and ONE_REWARD.truth.tolist() == [[1, 1]]
    assert (
        "targets = rewards + gamma * best\n" in BUGS["bug_1"].starter and ", over = " in BUGS["bug_1"].starter
    )
