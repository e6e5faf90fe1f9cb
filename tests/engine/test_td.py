import json
from pathlib import Path

import numpy as np
import pytest

from qengine.learners.policy import epsilon_greedy, greedy_chances
from qengine.td import best_value, chosen_value, double_value, expected_value, td_target

CASES = Path(__file__).parents[1] / "cases"
RLAX = json.loads((CASES / "rlax_vectors.json").read_text("utf-8"))["cases"]
NEXT_VALUES = {
    "td_learning": lambda given: given["v_t"],
    "q_learning": lambda given: best_value(given["q_t"]),
    "double_q_learning": lambda given: double_value(given["q_t_selector"], given["q_t_value"]),
    "sarsa": lambda given: chosen_value(given["q_t"], given["a_t"]),
    "expected_sarsa": lambda given: expected_value(given["q_t"], given["probs_a_t"]),
}


@pytest.mark.parametrize("method", NEXT_VALUES)
def test_td_errors_match_rlax(method):
    given = {name: np.array(values) for name, values in RLAX[method]["inputs"].items()}
    guess = given["v_tm1"] if "v_tm1" in given else chosen_value(given["q_tm1"], given["a_tm1"])
    target = td_target(given["r_t"], given["discount_t"], NEXT_VALUES[method](given))
    np.testing.assert_allclose(target - guess, RLAX[method]["expected"], atol=1e-5)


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
