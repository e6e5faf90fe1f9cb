"""The built-in Gymnasium tasks: their recipes and facts, and the settings that change their games."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from own_tasks import Oven
from qengine import Brain, InputError
from qengine.gym import GymRun
from qengine.gym.task import GymTask
from qengine.training.exam import greedy_player, random_among, take_exam
from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import BETTING, BUILT_IN, CART_POLE, MOUNTAIN_CAR
from qengine.worlds import betting
from qworkshop.paths import static_dir

ONE = np.array([0])


@pytest.mark.slow
def test_settings_and_races_are_known_without_gymnasium():
    program = (
        "import sys; sys.modules['gymnasium'] = None\n"
        "from qengine.training.arcade.experiments import RACES\n"
        "[(race.steps, race.entrants[0].settings.race_games) for race in RACES.values()]"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_recipe_comes_with_its_task_however_that_is_given(name):
    named = GymSettings.of(task=name)
    assert all(getattr(named, key) == value for key, value in BUILT_IN[name].recipe.items())
    assert named.write_briefly() == {"task": name}
    assert GymRun(gymnasium.make(name), exam_every=0).settings.write() == named.write()
    assert named.playable().write() == named.write()
    for other in [*BUILT_IN, "Taxi-v4"]:
        assert named.changed(task=other) == GymSettings.of(task=other)


def test_a_resumed_brain_keeps_its_own_settings_over_the_recipe():
    run = GymRun(CART_POLE, hidden="4", gamma=0.5, learning_rate=0.1, exam_every=0)
    assert GymRun.resume(run.brain(), CART_POLE, exam_every=0).settings.write() == run.settings.write()


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_what_is_said_of_a_task_is_true(name):
    said, spec = BUILT_IN[name], gymnasium.spec(name)
    assert said.time_limit == spec.max_episode_steps
    assert spec.reward_threshold in (said.pass_mark, None)
    task = GymTask.of(task=name)
    exam = take_exam(random_among(task.exam_games([0]).moves), task, range(4000 // said.time_limit))
    assert exam.mean_score == pytest.approx(said.random_score, abs=3 * exam.standard_error + 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_each_trained_brain_has_todays_recipe_and_passes(name):
    brain = Brain.load(static_dir() / "brains" / BUILT_IN[name].brain)
    task = GymTask.of_brain(brain)
    assert task.write_briefly().keys() <= {"task", "seed"}
    exam = take_exam(greedy_player(brain.network), task, range(20))
    assert exam.mean_score >= task.pass_mark
    assert exam.cleared.tolist() == (exam.scores >= task.pass_mark).tolist()


def test_the_betting_game_pays_what_its_true_values_say():
    env = gymnasium.make(BETTING).unwrapped
    check_env(env, skip_render_check=True)
    env.reset(seed=0)
    assert env.step(betting.WALK_AWAY)[1:3] == (0, True)
    tables, payouts, over, *_ = zip(*(env.step(1 + bet % betting.BETS) for bet in range(10_000)), strict=True)
    assert set(tables) == set(range(betting.TABLES)) and not any(over)
    assert np.mean(payouts) == pytest.approx(betting.true_values()[:, 1:].mean(), abs=0.03)
    assert np.std(payouts) == pytest.approx(betting.SPREAD, abs=0.03)
    with pytest.raises(InputError, match="not a move"):
        env.step(1 + betting.BETS)


@pytest.mark.parametrize(("task", "limit"), [(Oven, 40), (MOUNTAIN_CAR, 7)])
@pytest.mark.parametrize("as_over", [False, True])
def test_a_time_limit_has_a_future_unless_it_counts_as_game_over(task, limit, as_over):
    own_limit = {"most_moves": limit} if task == MOUNTAIN_CAR else {}
    games = GymTask.of(task=task, gamma=0.5, limit_is_over=as_over, **own_limit).exam_games([0])
    games.start(ONE)
    played = [games.play(ONE, ONE) for _ in range(limit)]
    assert [moved.ended.item() for moved in played] == [False] * (limit - 1) + [True]
    assert [moved.discount.item() for moved in played] == [0.5] * (limit - 1) + [0 if as_over else 0.5]


def test_frames_stack_as_in_gymnasiums_own_wrapper_but_newest_first():
    games = GymTask.of(task=CART_POLE, speeds=False, stack=3).exam_games([5, 6])
    theirs, second = gymnasium.wrappers.FrameStackObservation(gymnasium.make(CART_POLE), 3), np.array([1])
    games.start(ONE)
    for seed in (6, None):  # A new game must show nothing of the last.
        pairs = [(games.start(second).senses, theirs.reset(seed=seed)[0])]
        for move in (1, 1, 0, 1):
            games.play(ONE, np.array([1 - move]))
            pairs.append((games.play(second, np.array([move])).view.senses, theirs.step(move)[0]))
        for ours, frames in pairs:
            np.testing.assert_array_equal(ours[0], (frames[::-1] * [1, 0, 1, 0]).ravel())


def test_a_brain_with_stacked_frames_is_saved_and_asked_for_moves():
    run = GymRun.resume(Brain.from_bytes(GymRun(CART_POLE, stack=2, exam_every=0).brain().to_bytes()))
    new, old = np.float32([[0, 1, 0.1, 0], [0, -1, 0.2, 0]])
    assert run.best_move([new, old]) == run.network.values(np.hstack([new, old])[None]).argmax()
    with pytest.raises(InputError, match="last 2 observations"):
        run.best_move(new)
    with pytest.raises(InputError, match="speeds to hide"):
        GymRun(Oven, speeds=False)
