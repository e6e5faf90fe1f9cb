"""The Tank's records hold the numbers that were really used, and a method may bring a rule of its own."""

import copy
import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

from qengine.learners.tabular.dyna import DynaQ
from qengine.learners.tabular.learner import Learner, Rule, expected_next
from qengine.learners.tabular.methods import CONTROL, METHODS, Method
from qengine.learners.tabular.n_step import NStepLearner
from qengine.learners.tabular.planning import Improvement
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

KNOBS = {
    "gamma": [0, 0.5, 0.9, 1],
    "tuned": [True, True, False],
    "alpha": [0.02, 0.1, 0.3],
    "n": [1, 3, 6],
    "lam": [0.3, 0.8],
    "traces": ["replacing", "accumulating"],
    "step_reward": [-1, -0.04],
    "slip": [0, 0.2],
    "policy_rate": [0.01, 0.03],
    "baseline": [True, False],
    "discount_pushes": [True, False],
    "time_limit": [7, 30],
    "world": ["S..G/.#.H/SC..", "S,#,.,G/.,.,.,5/S,.,.,.", "S,A+2,.,G/^,#,.-1,5/S,>2,A',C"],
    "bump_reward": [0, -1],
    "reward_noise": [0, 0.5],
    "evaluation_sweeps": [0, 2],
}


def same(one, other):
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-9)


def check_lesson(lesson, played, brain):
    update, turns = lesson.update, played[lesson.step.time : lesson.last.time + 1] or [lesson.step]
    weights = [math.prod(turn.discount[0] for turn in turns[:count]) for count in range(len(turns) + 1)]
    rewards = [(weight[0], reward[0]) for weight, reward in lesson.rewards()]
    assert rewards == [(weight, turn.reward[0]) for weight, turn in zip(weights, turns, strict=False)]
    assert same(update.reward[0], sum(weight * reward for weight, reward in rewards))
    assert same(update.discount[0], weights[-1])
    assert same(update.target[0], update.reward[0] + update.discount[0] * update.next_value[0])
    share = lesson.rate[0] * (1 if lesson.trace is None else lesson.trace[0])
    assert same(lesson.asked[0], update.guess[0] + share * (update.target[0] - update.guess[0]))
    assert brain == "network" or same(lesson.after[0], lesson.asked[0])
    if push := lesson.push:
        assert push.advantage == (update.target if push.judge == "return" else update.td_error)
        assert same(push.size[0], push.rate * (1 if push.fade is None else push.fade) * push.advantage[0])


def check_sweep(sweep, brain):
    if isinstance(sweep, Improvement):
        sweep, brain = sweep.look, "network"  # It changes no value.
    for square in np.flatnonzero(sweep.model.open):
        backup = sweep.backup(square)
        update = backup.update
        assert same(backup.chances.sum(), 1)
        assert same(backup.target, backup.chances @ (update.reward + update.discount * update.next_value))
        assert brain == "network" or same(sweep.after[square], backup.target)


@pytest.mark.slow
@pytest.mark.parametrize("brain", ["table", "network"])
@pytest.mark.parametrize("method", METHODS)
def test_every_sum_is_true_while_the_knobs_turn(method, brain):
    run = Run(TankSettings.of(world=KNOBS["world"][0], method=method, brain=brain, time_limit=30))
    rng, played, checked = np.random.default_rng(0), [], 0
    while checked < (30 if run.method.sweeps else 1000):
        if rng.random() < 0.2:
            name = rng.choice(list(KNOBS))
            run.adopt(run.settings.changed(**{name: KNOBS[name][rng.integers(len(KNOBS[name]))]}))
        if run.method.sweeps or (rng.random() < 0.003 and not run.method.policy_based):
            check_sweep(run.sweep(), brain)
            checked += 1
            continue
        lessons = run.step()
        played = [*played[: run.time - 1], run.last_step]
        for lesson in lessons:
            check_lesson(lesson, [] if method == "dyna-q" else played, brain)
        checked += len(lessons)


def test_a_network_records_both_what_was_asked_and_where_it_landed():
    run = Run(TankSettings.of(method="sarsa-lambda", brain="network", alpha=0.5))
    lesson = [run.step() for _ in range(1314)][-1][-1]
    figures = lesson.update.guess, lesson.rate, lesson.update.td_error, lesson.asked, lesson.after
    assert np.ravel(figures) == pytest.approx([1.884, 0.5, 8.116, 5.942, 3.150], abs=5e-4)


def test_rewards_keep_the_discount_under_which_they_were_earned():
    run = Run(TankSettings.of(method="n-step-sarsa", step_reward=-1))
    for _ in range(6):
        run.step()
    run.adopt(run.settings.changed(gamma=0.5))
    (lesson,) = run.step()
    assert [weight[0] for weight, _ in lesson.rewards()] == pytest.approx([1, 0.9, 0.81, 0.729])
    assert lesson.update.reward == pytest.approx(-3.439)


@pytest.mark.parametrize("method", ["dyna-q", "n-step-sarsa", "actor-critic"])
@pytest.mark.parametrize("brain", ["table", "network"])
def test_a_copied_run_carries_on_as_the_original_does(method, brain):
    run = Run(TankSettings.of(world="S.G", method=method, brain=brain))
    run.play_game()
    runs = run, copy.deepcopy(run), pickle.loads(pickle.dumps(run))
    for each in runs * 3:
        each.play_game()
    assert runs[0].values().tolist() == runs[1].values().tolist() == runs[2].values().tolist()


def my_best(learner, step):
    return learner.values.of(step.next_square).max(axis=1)


def my_chosen(learner, step):
    return learner.values.of(step.next_square)[np.arange(len(step.square)), step.next_move]


def my_expected(learner, step):
    values, epsilon = learner.values.of(step.next_square), learner.settings.epsilon
    return (1 - epsilon) * values.max(axis=1) + epsilon * values.mean(axis=1)


@pytest.fixture
def on_the_cliff(monkeypatch):
    def play(method):
        monkeypatch.setitem(METHODS, "td", method)  # Its name is one that the settings already know.
        run = Run(TankSettings.of(world="cliff", method="td", time_limit=40), runs=2)
        for _ in range(4):
            run.play_game()
        return run

    return play


@pytest.mark.parametrize(
    ("rule", "twin", "at_start"),
    [
        (my_best, "q-learning", -13),
        (my_chosen, "sarsa", -17.95),
        (my_expected, "expected-sarsa", -17.95),
        (Rule(my_chosen, needs_next_move=True, on_policy=True), "sarsa", -17.95),
    ],
)
def test_a_rule_written_by_hand_learns_and_is_graded_as_its_twin_is(on_the_cliff, rule, twin, at_start):
    mine, theirs = on_the_cliff(Method("Mine", CONTROL, "", Learner, rule)), on_the_cliff(METHODS[twin])
    assert mine.learner.values.everywhere() == pytest.approx(theirs.learner.values.everywhere())
    assert mine.truth.values[36] == pytest.approx(at_start, abs=0.005)


def test_the_manuals_programs_run(on_the_cliff):
    manual, names = (Path(__file__).parents[2] / "docs" / "tank.md").read_text("utf-8"), {}
    for program in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(program.replace("range(200)", "range(2)"), names)
    declared = Method("", CONTROL, "", Learner, names["rule"])
    tried = Method("", CONTROL, "", Learner, names["halfway"]).rule
    assert (tried.needs_next_move, tried.on_policy) == (True, True)
    assert (on_the_cliff(declared).values()[:, 36] < 0).all()


@pytest.mark.parametrize("learner", [NStepLearner, DynaQ])
@pytest.mark.parametrize("rule", [expected_next, my_chosen])
def test_learners_and_rules_pair_freely(on_the_cliff, learner, rule):
    run = on_the_cliff(Method("Mine", CONTROL, "", learner, rule, ("n",)))
    assert (run.values()[:, 36] < 0).all()
    assert run.truth.values[36] == pytest.approx(-17.95, abs=0.005)
