import numpy as np
import pytest

from qengine.learners.prioritized import PrioritizedMemory
from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import NStep, Transitions

both = pytest.mark.parametrize("kind", [ReplayMemory, PrioritizedMemory])


def numbered(numbers):
    column = np.array(numbers, float)
    return Transitions(column[:, None], column.astype(int), column, column, column[:, None] + 1)


@both
def test_the_memory_keeps_copies(kind):
    memory, batch = kind(4), numbered([0])
    memory.add(batch)
    batch.senses[0] = 1
    assert memory.sample(1, np.random.default_rng(0)).senses.tolist() == [[0]]


@both
@pytest.mark.parametrize("seed", range(5))
def test_any_adding_and_resizing_keeps_exactly_the_newest_that_fit(kind, seed):
    rng, memory, expected, count = np.random.default_rng(seed), kind(10), [], 0
    for _ in range(60):
        if rng.random() < 0.3:
            memory.resize(int(rng.integers(1, 150)))
        else:
            new = range(count, count := count + int(rng.integers(1, 40)))
            memory.add(numbered(new))
            expected += new
        expected = expected[-memory.capacity :]
        assert len(memory) == len(expected)
        if expected:
            assert memory.stored.move[memory.newest(999)].tolist() == expected
            slots = memory.draw(30, rng)[0] if kind is PrioritizedMemory else None
            drawn = memory.sample(30, rng) if slots is None else memory.stored.take(slots)
            assert set(drawn.move) <= set(expected)
            np.testing.assert_array_equal(drawn.next_senses[:, 0], drawn.reward + 1)


def test_plain_replay_is_uniform():
    memory = ReplayMemory(100)
    memory.add(numbered(range(5)))
    drawn = memory.sample(20_000, np.random.default_rng(0)).move
    np.testing.assert_allclose(np.bincount(drawn) / len(drawn), 0.2, atol=0.01)


@pytest.mark.parametrize("resized", [False, True])
def test_prioritized_chances_and_importance_follow_the_paper(resized):
    memory, gaps = PrioritizedMemory(150, alpha=0.5, beta=1), np.full(150, 0.01)
    gaps[[3, 70, 149]] = 16, -100, 4
    memory.add(numbered(range(150)))
    memory.note_gaps(np.arange(150), gaps)
    if resized:
        memory.resize(400)
    chances = np.sqrt(np.abs(gaps) + 0.001) / np.sqrt(np.abs(gaps) + 0.001).sum()
    slots, importance = memory.draw(20_000, np.random.default_rng(0))
    np.testing.assert_allclose(np.bincount(slots) / len(slots), chances, atol=0.01)
    np.testing.assert_allclose(importance, chances.min() / chances[slots], rtol=1e-5)


def test_a_new_memory_is_as_likely_as_the_most_surprising():
    memory = PrioritizedMemory(10)
    memory.add(numbered([0]))
    memory.note_gaps(np.array([0]), np.array([50.0]))
    memory.add(numbered([1]))
    assert memory.draw(5000, np.random.default_rng(0))[0].mean() == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("n", [1, 2, 3, 7])
def test_n_step_windows_equal_a_plain_sum_over_each_game(n):
    rng, moves, games = np.random.default_rng(n), 30, 4
    rewards = rng.normal(size=(moves, games))
    over, cut_short = rng.random((2, moves, games)) < 0.15
    joiner, windows = NStep(n), []
    for time in range(moves):
        now = np.full((games, 1), time)
        step = Transitions(now, now[:, 0], rewards[time], np.where(over[time], 0, 0.9), now + 1)
        windows += filter(None, [joiner.add(step, over[time] | cut_short[time])])
    windows += joiner.flush()

    assert len(windows) == moves
    for start, game in np.ndindex(moves, games):
        last = start
        while last < min(start + n, moves) - 1 and not (over[last, game] or cut_short[last, game]):
            last += 1
        window = windows[start]
        total = sum(0.9**ahead * reward for ahead, reward in enumerate(rewards[start : last + 1, game]))
        assert window.reward[game] == pytest.approx(total, abs=1e-5)
        assert window.discount[game] == pytest.approx(0 if over[last, game] else 0.9 ** (last + 1 - start))
        assert (window.senses[game, 0], window.next_senses[game, 0]) == (start, last + 1)
