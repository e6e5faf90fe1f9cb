"""What the lessons say of training, against the recorded races that the Arcade shows."""

import json
from functools import cache
from statistics import median

import pytest

from qworkshop.links import read_link
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_evidence import PATH, recorded_runs
from qworkshop.stations.arcade.panes.findings import medians
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.course.lessons import LESSONS

STEPS = {step.title: step for lesson in LESSONS.values() for step in lesson.steps}
CLAIMS = {
    "pole-linear": ({"hidden": "none"}, lambda linear, network: 2 * linear < network),
    "pole-replay": ({"replay": False}, lambda without, replaying: 2 * without < replaying),
    "tiny-memory": ({"replay": True}, lambda usual, tiny: tiny < usual - 100),
    "pole-frozen": (
        {"frozen": False, "gamma": 0.99},
        lambda without, copy: without > 1000 and copy < 100,
    ),
    "betting-double": ({"double": False}, lambda plain, double: plain > 0.5 and abs(double) < plain / 2),
    "pole-limit": (
        {"limit_is_over": True, "most_moves": 25, "gamma": 0.95},
        lambda wrong, right: wrong < 15 < right < 22,
    ),
    "car-n-step": ({"n_step": 1}, lambda one, sixteen: one < sixteen - 30),
}
"""For each race: what the lesson says of its first side's settings, and of the two medians."""


@cache
def recorded(name):
    return Race.as_recorded(name, recorded_runs(json.loads((static_dir() / PATH).read_bytes())))


def recipe(title):
    return ArcadePageSettings.of(**read_link(STEPS[title].link, ["arcade"]).texts).recipe


def test_every_race_in_a_lesson_is_checked_here():
    assert {step.link.partition("experiment=")[2] for step in STEPS.values()} - {""} == CLAIMS.keys()


@pytest.mark.parametrize("name", CLAIMS)
def test_a_race_shows_what_its_lesson_says(name):
    settings, holds = CLAIMS[name]
    first = recorded(name).entrants[0].settings
    assert first.changed(**settings) == first
    assert holds(*medians(recorded(name)))


def test_a_student_trains_the_very_settings_that_then_race():
    assert recipe("Learn with no memory") == recorded("pole-replay").entrants[0].settings
    assert recipe("On a real task") == recorded("pole-frozen").entrants[0].settings


def test_a_player_that_pays_100_a_move_gets_caught_where_it_would_have_won():
    race = recorded("reward")
    usual, charged = race.entrants
    assert charged.settings == recipe("Pay it badly") and race.steps == 10_000
    assert median(curve[-1].cleared for curve in race.curves(usual)) > 0.9
    assert all(curve[-1].cleared == 0 and curve[-1].score < -250 for curve in race.curves(charged))
