"""What the cards of the Gymnasium tasks, their lessons and the homework say will happen."""

from statistics import median
from urllib.parse import parse_qsl

import numpy as np
import pytest

from qengine import Brain
from qengine.gym import GymRun
from qengine.training.recipes import BETTING, BUILT_IN
from qengine.worlds import betting
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.tries import TRIES

HOMEWORK = "task=CartPole-v1&seed=3&gamma=0&speed=turbo&stop_after=20000"


def last_exam(given, **changes):
    settings = ArcadePageSettings.of(**{**given, **changes})
    run = GymRun(**settings.recipe.write(), exam_every=0)
    run.advance(settings.stop_after)
    return run.sit_exam()


@pytest.mark.slow
def test_the_homework_is_lost_at_gamma_0_and_its_key_is_right():
    exams = [last_exam(dict(parse_qsl(HOMEWORK)), gamma=gamma) for gamma in (0, 0.5, 0.9)]
    assert [exam.predicted for exam in exams] == pytest.approx([1, 2, 10], rel=0.05)
    blind, short, long = (exam.score for exam in exams)
    assert blind < 50 and blind < short < long and long > 200


@pytest.mark.slow
def test_with_no_speeds_the_pole_falls_in_a_moment():
    assert last_exam(TRIES["pole-blind"].settings).score < 70


@pytest.mark.thorough
def test_a_short_sighted_car_never_arrives():
    exam = last_exam(TRIES["car-short"].settings)
    assert (exam.score, exam.predicted) == pytest.approx((-200, -2), rel=0.05)


@pytest.mark.thorough
def test_linear_q_is_enough_for_acrobot():
    assert median(last_exam(TRIES["swing-linear"].settings, seed=seed).score for seed in range(3)) > -130


@pytest.mark.slow
def test_plain_dqn_is_fooled_by_luck():
    assert last_exam(TRIES["bets-fooled"].settings).predicted > 1.5


def test_the_trained_gambler_knows_the_true_values():
    network = Brain.load(static_dir() / "brains" / BUILT_IN[BETTING].brain).network
    values = network.values(np.eye(betting.TABLES))
    assert np.abs(values - betting.true_values()).mean() < 0.05
    assert (values[:, 1:] < 0).all()
