"""A nudge is the engine's own update, and it closes the gap."""

import re

import numpy as np
import pytest

from app.bench.helpers import CLASSIC, TRAINED, bench_of, everything_shown, lending, press, words
from qengine.learners.dqn import DQN
from qengine.learners.transitions import Transitions
from qengine.network.optimisers import SGD
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze import layout
from qengine.worlds.maze.rules import play
from qworkshop.stations.bench.model.positions import PRESETS
from qworkshop.stations.bench.model.presses import BLEND, SYNC
from qworkshop.stations.bench.panes.story import story
from qworkshop.stations.bench.settings import BenchSettings


def assert_each_press_shrinks_the_gap(bench, presses=(1, 10, 100)):
    for times in presses:
        before = abs(bench.update.gap)
        press(bench, times)
        assert abs(bench.update.gap) < before
        assert not bench.effect.overshoots


@pytest.mark.parametrize("loss", ["huber", "squared"])
def test_a_nudge_is_the_learners_update_on_that_one_transition(loss):
    bench = bench_of(brain="fresh", gamma=0.8, learning_rate=0.01, loss=loss)
    step = play(CLASSIC, bench.position, layout.RIGHT)
    senses, next_senses = bench.eyes([step.before, step.after])
    learner = DQN(bench.brain.network.copy(), SGD(0.01), loss=loss)
    shown = bench.update
    update = learner.learn(Transitions.one(senses, layout.RIGHT, 0.09, 0.8, next_senses))
    press(bench, 1)
    assert (shown.guess, shown.target, shown.loss) == pytest.approx(
        (update.guess[0], update.target[0], update.loss[0]), abs=1e-5
    )
    assert np.abs(learner.live.parameters - bench.brain.network.parameters).max() > 1e-5
    np.testing.assert_allclose(bench.learner.live.parameters, learner.live.parameters, atol=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("position", PRESETS)
@pytest.mark.parametrize("brain", ["trained", "fresh"])
def test_each_press_shrinks_the_gap_at_the_default_rate(brain, position):
    for move in layout.MOVES:
        bench = bench_of(brain=brain, position=position, move=move)
        assert_each_press_shrinks_the_gap(bench, [1] * 100 + [10] * 10 + [100])


def test_each_press_shrinks_the_gap_for_every_kind_of_arcade_brain(run):
    keeper = lending(run)
    for position in PRESETS:
        # A barely trained brain's moves all but tie, so under Double DQN its target can hop.
        keeper.begin(BenchSettings.of(brain="arcade", position=position, double=False))
        assert_each_press_shrinks_the_gap(keeper.model)


def test_a_target_that_hops_under_double_dqn_is_explained():
    for seed in range(50):
        bench = bench_of(brain="fresh", position="into-a-wall", seed=seed, move_reward=500, nudges="100")
        if abs(bench.update.target - bench.effect.before.target) > 1e-3:
            break
    assert "now picks another next move, so the target moved too" in words(story(bench))


@pytest.mark.parametrize(
    ("nudges", "said"), [(1, "one nudge, and keeps it "), (2, "2 nudges, and keeps them ")]
)
def test_a_new_position_says_which_nudges_the_brain_keeps(nudges, said):
    bench = bench_of(nudges=nudges)
    bench.adopt(bench.settings.changed(position="fleeing"))
    assert said in story(bench)


def test_sync_and_soft_update():
    bench = bench_of(brain="fresh", tau=0.25)
    press(bench, 10)
    live, frozen = bench.learner.live.parameters, bench.learner.frozen.parameters
    np.testing.assert_array_equal(frozen, bench.unnudged.parameters)
    press(bench, BLEND)
    np.testing.assert_allclose(frozen, 0.75 * bench.unnudged.parameters + 0.25 * live)
    press(bench, SYNC)
    np.testing.assert_array_equal(frozen, live)
    assert "That moved the target" in words(story(bench))


def test_an_n_step_target_adds_up_the_brains_next_moves():
    bench = bench_of(n_step=3, gamma=0.5)
    first, second, third = (bench.settings.reward(step) for step in bench.steps)
    assert bench.steps[1].move == TRAINED.network.values(bench.eyes([bench.steps[0].after])).argmax()
    expected = first + second / 2 + third / 4 + bench.worked().next_value / 8
    assert bench.update.target == pytest.approx(expected)
    assert bench_of(n_step=3, position="last-pellet").update.target == pytest.approx(2.09)


def test_runaway_nudges_stop_and_say_so():
    keeper = lending(ArcadeRun(ArcadeSettings.of(hidden="64-64-64-64", gain=3), exam_every=0))
    keeper.change(learning_rate=1, loss="squared")
    keeper.press(times=100)
    bench = keeper.model
    assert "ran away" in keeper.host.notices[-1]
    assert sum(deed.times for deed in keeper.log) == bench.nudges < 100
    assert abs(bench.update.gap) < 1e6
    assert not re.search(r"\b(nan|inf)\b", everything_shown(bench))
