"""The Ripple Tank without its page."""

from qworkshop.links import read_link
from qworkshop.stations.tank.model.studies import perform, plan
from qworkshop.stations.tank.settings import TankPageSettings
from qworkshop.stations.tank.state import TankState


def linked(link):
    settings, problems = TankPageSettings.read(read_link(link, ["tank"]).texts)
    assert not problems
    return settings


def opened(link="#tank", **settings):
    state = TankState(TankPageSettings.of(**settings) if settings else linked(link))
    state.work(600)
    return state


def values(state, board=0):
    return state.boards[board].run.values()[0]


def findings(settings):
    study = plan(settings)
    for index, job in enumerate(study.jobs):
        for item in perform(*job):
            study.take(index, item)
    return study.findings()
