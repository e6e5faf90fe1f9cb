"""What a lesson is made of. Its words are our own HTML."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple, TypeAlias

from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import html
from qworkshop.components.markup.words import brief, in_billions, number

Figures: TypeAlias = Mapping[str, float]
"""The `data-readout` figures on the page. One that has no value yet is absent.

Beside them, `button` is there while the task's button is on the page: training or exploring renames it.
"""
Words: TypeAlias = Callable[[Figures], str]

IDEAS = ("reward", "guess", "target", "gap")


@dataclass(frozen=True)
class Task:
    button: str
    asks: Words
    outcome: Words
    """Empty until the figures show that the task is done."""
    result: str = ""
    """A CSS selector for what to outline then, if that is somewhere else."""


@dataclass(frozen=True)
class Step:
    title: str
    link: str
    """Sets the station up. Neighbours with the same link share one set-up."""
    look: str
    """A CSS selector for what to outline."""
    says: Words
    needs: tuple[str, ...] = ()
    """The figures that the station shows whenever it is fit for this step."""
    task: Task | None = None
    veil: bool = False
    """Fades the rest of the page, where it is dense with terms that the step has no need of."""
    hide: str = ""
    """A CSS selector for what would show above the veil before it has been explained."""
    keeps_brain: bool = False
    """The link makes a new brain, which coming back to the step must not replace."""

    @property
    def station(self) -> str:
        return self.link[1:].partition("?")[0]


class Option(NamedTuple):
    words: str
    reply: str = ""
    """Why it is right, or the slip that leads to it."""
    right: bool = False


class Question:
    def __init__(self, asks: str, *options: Option) -> None:
        self.asks, self.options = asks, options
        (self.answer,) = (option for option in options if option.right)


@dataclass(frozen=True)
class Lesson:
    name: str
    """In links and saved progress, so it never changes."""
    title: str
    question: str
    opening: tuple[str, ...]
    """Paragraphs: just enough to make a prediction with."""
    prediction: Question
    """Its right option's reply says what happened, once the steps have shown it."""
    steps: tuple[Step, ...]
    checks: tuple[Question, ...]
    terms: Mapping[str, str]
    """The textbook's term for each of ours."""
    reading: str
    """Sections of Sutton and Barto's second edition."""
    in_class: str
    """For the teacher: where students go wrong, and what to ask them."""
    exercises: Mapping[str, str]
    """What to write, by the name of each exercise in the Forge."""

    @property
    def link(self) -> str:
        return f"#course?lesson={self.name}"


class Week(NamedTuple):
    title: str
    aim: str
    lessons: tuple[Lesson, ...]


def right(words: str, reply: str) -> Option:
    return Option(words, reply, right=True)


def says(words: str) -> Words:
    """In the words, {gap} is that word in its colour, and {tank_games} is the readout `tank-games`."""
    names = [name for _, name, _, _ in Formatter().parse(words) if name]
    return lambda seen: html(words, **{name: _field(name, seen) for name in names})


def task(
    button: str,
    asks: str,
    done: Callable[[Figures], bool],
    outcome: str,
    meanwhile: str = "",
    result: str = "",
) -> Task:
    """`meanwhile` stands for `asks` while the button is away. To `done`, an absent figure is NaN."""
    return Task(
        button,
        lambda seen: says(meanwhile if meanwhile and "button" not in seen else asks)(seen),
        lambda seen: says(outcome)(seen) if done(defaultdict(lambda: math.nan, seen)) else "",
        result,
    )


def _field(name: str, seen: Figures) -> str:
    if name in IDEAS:
        return idea(name, name)
    value = seen.get(name.replace("_", "-"))
    if (colour := name.removeprefix("bench_")) in IDEAS:
        return idea(colour, number(value and abs(value) if colour == "gap" else value))
    if value and value >= 1e9:
        return in_billions(value)
    return brief(value, 3 if abs(value or 0) < 10 else 0)
