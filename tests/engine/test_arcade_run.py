from random import Random

import numpy as np
import pytest

from qengine.errors import InputError
from qengine.learners.dqn import Diverged
from qengine.network.brain import Brain
from qengine.training.arcade.brains import transition
from qengine.training.arcade.exams import exam_game
from qengine.training.arcade.memories import recall
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import greedy_player, take_exam
from qengine.worlds.maze.rules import SCORING

QUICK = {"hidden": "8", "learn_after": 40, "batch": 4, "memory": 300, "sync_every": 70, "games": 3}


def small_run(exam_every=0, **changes):
    return ArcadeRun(ArcadeSettings.of(**QUICK | changes), exam_every=exam_every)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"senses": "compass", "design": "state-move", "dueling": False, "sync": "soft"},
        {"senses": "screen", "n_step": 3},
        {"noisy": True, "prioritized": True, "dueling": True},
        {"replay": False, "frozen": False},
    ],
    ids=str,
)
def test_a_run_is_the_same_however_it_is_sliced_and_watched(changes):
    whole, sliced, luck = small_run(**changes), small_run(exam_every=150, **changes), Random(0)
    whole.advance(500)
    while sliced.steps < 500:
        sliced.advance(min(luck.randint(0, 40), 500 - sliced.steps))
        sliced.values(sliced.shown.position)
        sliced.brain()
        recall(sliced)
    assert whole.agent.updates > 0
    np.testing.assert_array_equal(sliced.network.parameters, whole.network.parameters)
    assert sliced.practice == whole.practice
    assert [exam.step for exam in sliced.exams] == [0, 150, 300, 450]


def test_another_seed_gives_another_run():
    first, second = small_run(seed=1), small_run(seed=2)
    first.advance(200)
    second.advance(200)
    assert first.practice != second.practice
    assert not np.array_equal(first.network.parameters, second.network.parameters)


@pytest.mark.parametrize("changes", [{"n_step": 1}, {"n_step": 4}, {"senses": "screen"}], ids=str)
def test_each_memory_is_what_really_happened_at_todays_prices(changes):
    run = small_run(**changes)
    run.advance(400)
    run.change(settings := run.settings.changed(gamma=0.5, pellet_reward=77, memory=200))
    memories = recall(run, count=999)
    assert len(memories) == 200
    assert [abs(memory.gap) for memory in memories] == sorted((abs(m.gap) for m in memories), reverse=True)
    for memory in memories:
        update = run.agent.learner.assess(transition(memory.steps, settings.eyes, settings, 0.5))
        assert (memory.guess, memory.target) == pytest.approx((update.guess[0], update.target[0]), abs=1e-5)


def test_a_run_that_diverges_says_so_and_can_go_on():
    run = small_run(exam_every=100_000, learning_rate=1, gamma=1, frozen=False, hidden="64-64-64-64", gain=3)
    before = run.network.parameters.copy()
    with pytest.raises(Diverged, match="run away"):
        run.advance(5000)
    np.testing.assert_array_equal(run.network.parameters, before)
    run.change(run.settings.changed(learning_rate=0.001, gamma=0.9, frozen=True))
    run.advance(200)
    assert np.isfinite(run.examine()).all()


def extremes():
    for name, kind in ArcadeSettings.kinds().items():
        if hasattr(kind, "low"):
            yield from ({name: kind.low}, {name: kind.high})
        elif isinstance(kind.default, bool):
            yield {name: not kind.default}


@pytest.mark.filterwarnings("error")
@pytest.mark.slow
def test_every_knob_can_be_thrown_to_each_extreme_mid_run():
    run, changes, luck = small_run(), list(extremes()), Random(0)
    usual = run.settings
    for _ in range(150):
        settings = usual.changed(**{k: v for change in luck.sample(changes, 3) for k, v in change.items()})
        if not usual.needs_new_brain(settings):
            run.change(settings)
            run.advance(luck.randint(1, 70))
    assert run.agent.updates > 100
    assert np.isfinite(run.examine()).all()


def test_a_saved_brain_carries_on_where_it_stopped():
    run = small_run(exam_every=100)
    run.advance(300)
    resumed = ArcadeRun.resume(Brain.from_bytes(run.brain().to_bytes()))
    assert (resumed.steps, resumed.settings, resumed.games_played) == (300, run.settings, run.games_played)
    assert [exam[:3] for exam in resumed.exams] == [exam[:3] for exam in run.exams]


def test_only_a_compass_brain_moves_to_another_maze():
    carried = ArcadeRun.resume(small_run(senses="compass").brain(), maze="courtyard")
    carried.advance(100)
    assert carried.shown.maze.size > 29
    with pytest.raises(InputError, match="only a compass brain"):
        ArcadeRun.resume(small_run().brain(), maze="loops")
    with pytest.raises(InputError, match="hidden needs a new brain"):
        carried.change(carried.settings.changed(hidden="9"))


@pytest.mark.parametrize("senses", ["board", "compass"])
def test_predicted_and_real_returns_match_games_played_by_hand(senses):
    run, predicted, real = small_run(senses=senses), [], []
    run.advance(600)
    for seed in range(10):
        steps = play_by_hand(run, seed).steps
        for start in range(0, min(len(steps), 75), 5):
            predicted.append(max(run.values(steps[start].before)))
            real.append(sum(0.9**later * SCORING.reward(step) for later, step in enumerate(steps[start:])))
    assert run.examine()[-2:] == pytest.approx((np.mean(predicted), np.mean(real)), rel=1e-5)


def play_by_hand(run, seed):
    game = exam_game(run.settings, seed)
    while not game.ended:
        game.play(np.argmax(run.values(game.position)))
    return game


def test_an_exam_game_depends_only_on_its_seed():
    run = small_run()
    scores = [play_by_hand(run, seed).score for seed in range(5, 305)]
    exam = take_exam(greedy_player(run.network), run.settings, range(5, 305))
    assert exam.scores.tolist() == scores
    assert exam.mean_score == pytest.approx(np.mean(scores))
    assert exam.summary()["standard_error"] == pytest.approx(np.std(scores, ddof=1) / 300**0.5)


@pytest.mark.slow
def test_compass_senses_master_the_maze():
    run = ArcadeRun(ArcadeSettings.of(senses="compass", seed=3))
    run.advance(15_000)
    assert take_exam(greedy_player(run.network), run.settings, range(100)).mean_cleared >= 0.9
