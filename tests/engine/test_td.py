import numpy as np
import pytest

from qengine.learners.policy import epsilon_greedy, greedy_chances
from qengine.td import best_value, double_value, td_target


def test_an_infinite_next_value_is_ignored_at_game_over():
    assert td_target(1, 0, np.inf) == 1
    assert td_target(np.ones(2), np.array([0, 0.5]), np.array([np.inf, 2])).tolist() == [1, 2]


def test_a_masked_move_never_wins_the_max():
    values, allowed = np.array([9, 2]), np.array([False, True])
    assert td_target(0, 0.9, best_value(values, allowed)) == pytest.approx(1.8)
    assert double_value(values, np.array([5, 3]), allowed) == 3


@pytest.mark.parametrize(
    ("values", "epsilon", "allowed", "chances"),
    [
        ([0, 0, 0, 0], 0, None, [0.25] * 4),
        ([1, 3, 3, 0], 0.2, None, [0.05, 0.45, 0.45, 0.05]),
        ([9, 2, 1, 0], 0.3, [False, True, True, True], [0, 0.8, 0.1, 0.1]),
    ],
)
def test_moves_come_with_their_textbook_chances_and_ties_are_shared(values, epsilon, allowed, chances):
    values, allowed = np.array(values), allowed and np.array(allowed)
    moves = epsilon_greedy(np.tile(values, (20_000, 1)), epsilon, np.random.default_rng(0), allowed)
    np.testing.assert_allclose(np.bincount(moves) / len(moves), chances, atol=0.012)
    np.testing.assert_allclose(greedy_chances(values, epsilon, allowed), chances)
