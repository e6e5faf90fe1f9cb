"""The Ripple Tank without its page."""

from functools import cache
from unittest.mock import Mock

from fake_page import Browser, Tab
from qworkshop.links import read_link
from qworkshop.stations.tank.model.studies import plan
from qworkshop.stations.tank.pointer import touch
from qworkshop.stations.tank.settings import TankPageSettings
from qworkshop.stations.tank.state import TankState


class Timeless(Tab):
    """Its clock stands still, so that one slice does all the work, and no event loop is needed."""

    def now(self):
        return 0

    def start(self, job):
        job.close()
        return Mock()


def linked(link):
    settings, problems = TankPageSettings.read(read_link(link, ["tank"]).texts)
    assert not problems
    return settings


def opened(link="#tank", **settings):
    state = Timeless(Browser(), TankState).keeper
    state.begin(TankPageSettings.of(**settings) if settings else linked(link))
    return state


def values(state, board=0):
    return state.boards[board].run.values()[0]


def stroke(state, tool, *squares):
    state.tools.chosen = tool
    for index, square in enumerate(squares):
        touch(state, "drag" if index else "tap", str(square))


@cache
def findings(settings):
    study = plan(settings)
    return study.report([list(function(*args))[-1] for function, *args in study.jobs])
