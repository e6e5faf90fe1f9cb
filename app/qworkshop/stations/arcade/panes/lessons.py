"""The experiments' cards: a tile for each idea, and the words over its race."""

from collections.abc import Callable
from functools import partial

from qengine.training.arcade.experiments import LESSONS, RACES
from qworkshop.components.markup.controls import Group, Press, choices
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.arcade.panes.claims import CLAIMS, STORIES
from qworkshop.stations.arcade.settings import MAZE, TASK_TITLES


def lesson_of(race: str) -> str:
    """The lesson that opens on this race or, failing that, has it a press away. Empty if there is none."""
    opening = (name for name, lesson in LESSONS.items() if race == lesson.shows)
    return next(opening, "") or next((name for name, each in LESSONS.items() if race in each.elsewhere), "")


def tiles(chosen: str, sketch: Callable[[str], Markup], choose: Callable[[str], object]) -> Group:
    presses = (
        Press(
            html("{}<span>{}</span>", sketch(lesson.shows), lesson.title),
            partial(choose, lesson.shows),
            name,
            pressed=name == lesson_of(chosen),
        )
        for name, lesson in LESSONS.items()
    )
    return Group("race-tiles", *presses, label="Ideas")


def story(race: str, choose: Callable[[str], object]) -> Group:
    heading, claim = '<h3 tabindex="-1">{}</h3>', CLAIMS[race].words
    if not (name := lesson_of(race)):
        return Group("race-story", html(heading, RACES[race].title), html("<p>{}</p>", claim))
    lesson, words = LESSONS[name], STORIES[name]
    if race == lesson.shows:
        told = html("<p><b>The problem.</b> {}</p><p><b>The cure.</b> {}</p>", words.problem, words.cure)
    else:
        told = html("<p><b>Elsewhere.</b> {}</p>", words.limit)
    tabs = choices("Where", _tabs([lesson.shows, *lesson.elsewhere]), race, choose, "compact")
    return Group("race-story", html(heading, lesson.title), tabs if lesson.elsewhere else None, told)


def _tabs(races: list[str]) -> dict[str, str]:
    """Each goes by its task, unless they share it."""
    tasks = [TASK_TITLES[RACES[name].common.get("task", MAZE)] for name in races]
    return {
        name: task if tasks.count(task) == 1 else RACES[name].title
        for name, task in zip(races, tasks, strict=True)
    }
