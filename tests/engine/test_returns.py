"""Returns against rlax's test vectors, and against each other."""

import json
from pathlib import Path

import numpy as np
import pytest

from qengine import td
from qengine.returns import lambda_returns, lambda_weights, n_step_return

RLAX = json.loads((Path(__file__).parents[1] / "cases" / "rlax_vectors.json").read_text())


def case(name):
    return {key: np.array(value) for key, value in RLAX[name]["inputs"].items()}, RLAX[name]["expected"]


def close(expected):
    return pytest.approx(np.array(expected), abs=RLAX["tol"])


@pytest.mark.parametrize(
    ("name", "next_value"),
    [
        ("td_learning", lambda c: c["v_t"]),
        ("q_learning", lambda c: td.best_value(c["q_t"])),
        ("double_q_learning", lambda c: td.double_value(c["q_t_selector"], c["q_t_value"])),
        ("sarsa", lambda c: td.chosen_value(c["q_t"], c["a_t"])),
        ("expected_sarsa", lambda c: td.expected_value(c["q_t"], c["probs_a_t"])),
    ],
)
def test_one_step_errors(name, next_value):
    c, expected = case(name)
    guess = c["v_tm1"] if "v_tm1" in c else td.chosen_value(c["q_tm1"], c["a_tm1"])
    assert td.td_target(c["r_t"], c["discount_t"], next_value(c)) - guess == close(expected)


def test_td_lambda_errors():
    c, expected = case("td_lambda")
    next_values = np.column_stack([c["v_tm1"][:, 1:], c["bootstrap_v"]])
    assert lambda_returns(c["r_t"].T, c["discount_t"].T, next_values.T, 0.75).T - c["v_tm1"] == close(
        expected
    )


def test_sarsa_lambda_errors():
    c, expected = case("sarsa_lambda")
    returns = lambda_returns(c["r_t"].T, c["discount_t"].T, td.chosen_value(c["q_t"], c["a_t"]).T, 0.75)
    assert returns.T - td.chosen_value(c["q_tm1"], c["a_tm1"]) == close(expected)


@pytest.mark.parametrize(("name", "lam"), [("lambda_returns", 0.75), ("discounted_returns", 1)])
def test_lambda_returns(name, lam):
    c, expected = case(name)
    assert close(expected) == lambda_returns(c["r_t"].T, c["discount_t"].T, c["v_t"].T, lam).T


@pytest.mark.parametrize("n", [3, 5, 7])
def test_n_step_returns(n):
    c, expected = case("n_step_returns")
    rewards, discounts, values = c["r_t"].T, c["discount_t"].T, c["v_t"].T
    windows = [slice(start, start + n) for start in range(len(rewards))]
    returns = [n_step_return(rewards[each], discounts[each], values[each][-1]) for each in windows]
    assert close(expected[str(n)]) == np.transpose(returns)


@pytest.mark.parametrize("lam", [0, 0.3, 1])
def test_the_lambda_return_is_the_weighted_mean_of_the_n_step_returns(lam):
    rewards, discounts, values = np.random.default_rng(0).random((3, 6))
    each = [n_step_return(rewards[:n], discounts[:n], values[n - 1]) for n in range(1, 7)]
    assert lambda_weights(lam, 6) @ each == pytest.approx(lambda_returns(rewards, discounts, values, lam)[0])
