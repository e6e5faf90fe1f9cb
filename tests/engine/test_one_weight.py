"""One weight, against closed forms."""

from random import Random

import numpy as np
import pytest

from qengine.learners.one_weight import chase, keeping_pace, nudged, steps_behind, trailing


def test_a_nudge_takes_a_share_of_the_td_error():
    assert nudged(3, 5.885, 0.1) == pytest.approx(3.5885)


@pytest.mark.parametrize("tau", [0, 0.01, 0.3, 1])
def test_the_distance_to_a_still_weight_shrinks_geometrically(tau):
    assert trailing(4, [10] * 20, tau) == pytest.approx(10 - 6 * (1 - tau) ** np.arange(1, 21))


@pytest.mark.parametrize("tau", [0.01, 0.3, 1])
def test_a_climbing_weight_is_trailed_by_one_step_less_than_1_over_tau(tau):
    assert steps_behind(tau) == pytest.approx(1 / tau - 1, abs=1e-5)
    assert trailing(0, [keeping_pace(0.2, tau)], tau) == pytest.approx([0.2])


def test_each_sync_multiplies_w_by_a_factor_that_passes_1_just_when_2_gamma_does():
    luck = Random(0)
    for _ in range(100):
        alpha, gamma, every = luck.uniform(0.01, 1), luck.random(), luck.randint(1, 12)
        factor = 2 * gamma + (1 - 2 * gamma) * (1 - alpha) ** every
        weights = chase(3, alpha, gamma, every, 4 * every).weights
        assert weights[::every] == pytest.approx(3 * factor ** np.arange(5))
        assert (weights[-1] > 3) == (2 * gamma > 1)
