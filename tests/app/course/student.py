"""Takes a lesson's steps without a browser, seeing each station's readouts as the dock does."""

import pkgutil
import re

from fake_page import Browser, control, markup_of
from qworkshop.stations.bench.model.presses import NUDGE
from qworkshop.stations.bench.panes.steps import one_step
from qworkshop.stations.bench.panes.story import story
from qworkshop.stations.blackboard.panes import worked
from qworkshop.stations.course.lessons import LESSONS
from qworkshop.stations.course.model.guide import Guide
from qworkshop.stations.tank.panes import board_card, controls

MOST_PRESSES = 10
MOST_SECONDS_EXPLORING = 12


def keeper_class(station):
    name = "".join(word.title() for word in station.split("-"))
    return pkgutil.resolve_name(f"qworkshop.stations.{station.replace('-', '_')}.state:{name}State")


def plain(html):
    return " ".join(re.sub("<.*?>", "", str(html)).split())


def figures(*pieces):
    found = re.findall(r'data-readout="([^"]+)" data-value="([^"]+)"', "".join(map(markup_of, pieces)))
    return {name: float(value) for name, value in found}


def sight(state):
    if state.name == "tank":
        return figures(board_card.boards_html(state), board_card.counters_html(state))
    if state.name == "blackboard":
        return figures(worked.numbers(state))
    bench = state.model
    return figures(story(bench), *(one_step(bench, step, bench.worked("bench"), print) for step in range(4)))


def presses(state, button):
    """Presses the button, and goes on for as long as a student would."""
    if state.name == "blackboard":
        yield control(worked.solution(state, str), button).action()
    elif state.name == "bench":
        yield state.press(NUDGE, {"Nudge": 1, "×100": 100}[button])
    elif control(controls.buttons(state), button).label == "Explore":
        for _ in range(MOST_SECONDS_EXPLORING):
            yield [state.do("step") for _ in range(state.settings.speed)]
    else:
        for _ in range(MOST_PRESSES):
            yield controls.buttons(state).parts[0].action()


async def take(lesson, title):
    """The guide and the station's state, once this step's task is done."""
    steps = LESSONS[lesson].steps
    guide = Guide(LESSONS[lesson], [step.title for step in steps].index(title))
    step = guide.step
    tab = await Browser().open(keeper_class(step.station), guide.set_up())
    guide.see(step.station, sight(tab.keeper))
    assert not (guide.astray or guide.outcome or tab.notices)
    for _ in presses(tab.keeper, step.task.button) if step.task else ():
        if tab.keeper.replaying:
            await tab.settle()
        guide.see(step.station, sight(tab.keeper))
        if guide.outcome:
            break
    assert guide.outcome or not step.task, guide.figures
    await tab.close()
    return guide, tab.keeper
