from itertools import combinations

import numpy as np
import pytest

from qengine.training.arcade.experiments import EXPERIMENTS, RACES
from qengine.training.arcade.race import Lap, band, closing, race_seed, summary
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.arcade.verdict import chance_by_luck, compare
from qworkshop.paths import static_dir

TRAINED = (static_dir() / "brains/arcade.npz").read_bytes()
COMPASS = ArcadeSettings.of(senses="compass", learn_after=50)


def curve(*scores, diverged=False):
    laps = [Lap(10 * lap, score, 0, 0, 0) for lap, score in enumerate(scores)]
    return [*laps[:-1], laps[-1]._replace(diverged=diverged)]


@pytest.mark.parametrize("name", RACES)
def test_each_race_sets_the_defaults_against_something_else(name):
    race = RACES[name]
    assert race.entrants[0][1:] == (race.defaults, False)
    assert len({entrant[1:] for entrant in race.entrants}) == len(race.entrants) >= 2
    assert race.changes or race.trained


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_each_experiment_can_be_applied_to_a_running_brain(name):
    usual = ArcadeSettings()
    assert not usual.needs_new_brain(usual.changed(**EXPERIMENTS[name].changes))


def test_a_seed_gives_the_same_laps_each_time():
    first, again, other = (list(race_seed(COMPASS, seed, 305)) for seed in (1, 1, 2))
    assert first == again != other
    assert (len(first), first[0].step, first[-1].step) == (11, 0, 305)


def test_the_trained_brain_starts_ahead():
    assert next(race_seed(RACES["keep-training"].entrants[-1].settings, 1, 100, TRAINED)).cleared >= 0.9


def test_a_seed_that_diverges_ends_its_curve_and_says_so():
    wild = COMPASS.changed(learning_rate=1, gamma=1, frozen=False, hidden="64-64-64-64", gain=3)
    laps = list(race_seed(wild, 0, 5000))
    assert [lap.diverged for lap in laps] == [False] * (len(laps) - 1) + [True]
    assert laps[-1].step < 5000 and laps[-1].score == laps[-2].score


def test_bands_are_quartiles_of_the_seeds_that_have_got_there():
    result = band([curve(0, 10, 7), curve(1, 20), curve(2, 30), curve(3), curve(100), []])
    assert result == ([0, 10, 20], [1, 15, 7], [2, 20, 7], [3, 25, 7])
    assert band([[]]) == ([], [], [], [])


def test_a_diverged_seed_still_counts():
    assert band([curve(0, 10, 20), curve(-8, -8, diverged=True)]).median == [-4, 1, 6]
    assert closing(curve(0, 0, 10, 20, 60)) == 30
    assert summary([curve(0, 0), curve(0, 0, diverged=True)])["predicted"] == [0, np.inf]


def test_the_rank_test_agrees_with_counting_every_order():
    orders = list(combinations(range(9), 4))
    for ranks in orders:
        as_lopsided = sum(abs(sum(order) - 16) >= abs(sum(ranks) - 16) for order in orders)
        others = sorted(set(range(9)) - set(ranks))
        assert chance_by_luck(ranks, others) == pytest.approx(as_lopsided / len(orders))


@pytest.mark.parametrize("seed", range(20))
def test_the_rank_test_counts_ties_as_dealing_out_the_scores_does(seed):
    def lead(ours, theirs):
        return abs(np.sign(np.subtract.outer(ours, theirs)).sum())

    rng = np.random.default_rng(seed)
    scores, ours = rng.integers(3, size=9), int(rng.integers(1, 8))
    deals = [lead(scores[list(deal)], np.delete(scores, deal)) for deal in combinations(range(9), ours)]
    expected = np.mean(np.array(deals) >= lead(scores[:ours], scores[ours:]))
    assert chance_by_luck(scores[:ours], scores[ours:]) == pytest.approx(expected)


def test_verdicts():
    low, high = [1, 2, 3, 4, 5], [6, 7, 8, 9, 10]
    assert (compare(low, high), compare(high, low), compare(low, low)) == ("better", "worse", "unclear")
    assert chance_by_luck([0] * 5, [0, 1, 1, 1, 1]) == pytest.approx(2 * 6 / 252)
    assert compare([0] * 5, [0, 1, 1, 1, 1]) == "better"
    assert compare(low[:3], high[:3]) == "unclear"  # Three seeds each can never be enough.
