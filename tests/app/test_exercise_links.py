"""Each exercise's link opens a station with settings that it accepts."""

import pkgutil

import pytest

from qengine.forge.exercises import EXERCISES
from qworkshop.links import read_link
from qworkshop.stations.catalogue import STATIONS

SETTINGS = {
    "arcade": "ArcadePageSettings",
    "bench": "BenchSettings",
    "blackboard": "BlackboardSettings",
    "tank": "TankPageSettings",
}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_link_is_accepted_whole(name):
    link = read_link(EXERCISES[name].link, STATIONS)
    settings = pkgutil.resolve_name(f"qworkshop.stations.{link.station}.settings:{SETTINGS[link.station]}")
    assert EXERCISES[name].link.startswith(f"#{link.station}")
    assert link.problems + settings.read(link.texts)[1] == []
