"""Every sum that the Ripple Tank shows checks by hand."""

import numpy as np
import pytest

from app.tank.rig import opened, values
from qengine.learners.tabular.methods import METHODS
from qworkshop.stations.tank.panes.last_update import last_update
from shown_sums import as_read, check_sums

CHANGES = {
    "gamma": (0.5, 0.9, 0.987, 1 / 3),
    "alpha": (0.05, 0.5, 1 / 7),
    "step_reward": (0, -1, -0.04, -0.00007),
    "goal_reward": (10, 1, 1234.5678),
    "slip": (0, 0.2, 2 / 3),
    "bump_reward": (0, -1),
    "reward_noise": (0, 0, 1.5),
    "evaluation_sweeps": (0, 2),
    "n": (1, 3, 6, 9),
    "discount_pushes": (True, False),
    "baseline": (True, False),
    "traces": ("replacing", "accumulating"),
}


@pytest.mark.slow
@pytest.mark.parametrize("brain", ["table", "network"])
@pytest.mark.parametrize("method", METHODS)
def test_real_updates_under_changing_settings(method, brain):
    rng = np.random.default_rng(list(METHODS).index(method))
    pay = ("entering", "leaving")[(list(METHODS).index(method) + (brain == "table")) % 2]
    state = opened(
        world="S,^,C,A+2/.,.-1,>,./A',H,.,G",
        pay=pay,
        method=method,
        brain=brain,
        cliff_reward=-3,
        time_limit=12,
    )
    sums = []
    for _ in range(40 if METHODS[method].sweeps else 100):
        if rng.random() < 0.2:
            name = rng.choice(list(CHANGES))
            state.change(**{name: CHANGES[name][rng.integers(len(CHANGES[name]))]})
        state.do("sweep" if state.can_sweep and rng.random() < 0.03 else "step")
        (board,) = state.boards
        shown = last_update(board, int(rng.integers(12)))
        sums += check_sums(shown, at_least=not board.moved)
    assert sum(each.sign == "=" for each in sums) > 0.97 * len(sums) > 30


def test_a_networks_sum_gives_its_aim_and_then_where_it_landed():
    state = opened(method="sarsa-lambda", brain="network", alpha=0.5, history="step*1314")
    shown = as_read(last_update(state.boards[0], None))
    assert "1.884 + 0.5 × 1 × 8.116 = 5.942" in shown
    assert "landed on 3.150" in shown


def test_rewards_keep_the_discount_that_they_were_earned_under():
    state = opened(method="n-step-sarsa", step_reward=-1, alpha=0.5, history="step*6")
    state.change(gamma=0.5)
    state.do("step")
    shown = as_read(last_update(state.boards[0], None))
    assert "−1 + 0.9 × (−1) + 0.81 × (−1) + 0.729 × (−1) = −3.439" in shown
    state.do("step")
    assert "4 discounts" in last_update(state.boards[0], None)


def test_the_new_guess_is_the_value_on_the_board():
    state = opened(world="S..G", method="n-step-td", n=3, step_reward=-1, alpha=0.5, history="right*3")
    rewards, _, nudge = check_sums(last_update(state.boards[0], None))
    assert rewards.text == "−1 + 0.9 × (−1) + 0.81 × 10 = 6.200"
    assert float(nudge.result) == pytest.approx(values(state)[0]) == 3.1
    assert state.boards[0].glow() == pytest.approx([0.81, 0.9, 1, 0])


def test_a_slippery_sweep_weighs_its_targets():
    *_, weighted = check_sums(last_update(opened(world="4x3", history="sweep*1").boards[0], 2), at_least=4)
    assert weighted.text == "0.1 × (−0.040) + 0.1 × (−0.040) + 0.8 × 1.000 = 0.792"


def test_the_last_update_outlives_painting_and_a_new_time_limit():
    eaten = opened(world="S.G", history="right*2")
    eaten.change(world="S.H")
    assert "reaching the cherry" in last_update(eaten.boards[0], None)
    late = opened(world="S.G", time_limit=2, history="left*2")
    late.change(time_limit=50)
    assert "Time ran out" in last_update(late.boards[0], None)
