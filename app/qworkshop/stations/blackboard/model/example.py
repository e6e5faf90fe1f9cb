"""What a worked example is: some numbers, a question about them, and the steps to its answer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from qengine.settings import Kind, Number, Settings, declared, number
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Mark
from qworkshop.components.markup.sums import write_figure
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.notation import MOVES, said

LARGEST = 1000
NOTHING = 1e-12
"""More than all that is left of 0.3 − 0.1 − 0.2."""
COLOURS = {
    **dict.fromkeys(("reward", "rewards", "caught", "prize"), "reward"),
    **dict.fromkeys(("guess", "w"), "guess"),
    **dict.fromkeys(("next", "values", "frozen"), "frozen"),
    **dict.fromkeys(("live", "climb"), "live"),
    "error": "gap",
}
"""The idea that an example's number stands for, by its name."""


class Step(NamedTuple):
    title: str
    reason: str
    figure: str


class Plot(NamedTuple):
    title: str
    x_label: str
    y_label: str
    log_y: bool = False


@dataclass(frozen=True)
class Example(Settings):
    """Its settings are the numbers that can be edited. Every sentence must hold for all of them."""

    working: ClassVar[slice] = slice(3)
    """The steps that reach the answer. The rest are comment, which a practice question leaves out."""
    wrong_sign: ClassVar[str] = "The size is right, so check the sign."
    sliders: ClassVar[tuple[str, ...]] = ()

    def question(self) -> Markup:
        """It gives every number needed, so that it can stand alone on a printed sheet."""
        raise NotImplementedError

    def answer(self) -> float:
        raise NotImplementedError

    def steps(self) -> Iterator[Step]:
        raise NotImplementedError

    def slips(self) -> Iterator[tuple[str, float]]:
        """Known mistakes, likeliest first, each with the answer that it leads to."""
        return iter(())

    def picture(self, steps: int) -> Markup | None:
        """A drawing beside the question. It may fill in as this many steps are shown."""
        return None

    def plot(self) -> Plot | None:
        return None

    def marks(self) -> list[Mark]:
        """What its `plot` shows."""
        return []

    def telling_marks(self) -> list[Mark]:
        """Marks that would spoil the forecast, so they wait for the first step."""
        return []

    def is_near(self, given: float, value: float) -> bool:
        """Less than one out in the second decimal, or in the second figure of a number below 0.1."""
        last_place = math.floor(math.log10(abs(value) or NOTHING)) - 1
        return abs(given - value) < 0.99 * min(0.01, 10.0**last_place) + NOTHING

    def in_use(self, name: str) -> Any:
        """One of its numbers, or those entries of a row that play a part."""
        return getattr(self, name)

    def say(self, template: str, *pieces: object) -> Markup:
        """A sentence, where {gamma} is that number in its idea's colour, and each {} is the next piece."""
        named = (name for name in self.kinds() if f"{{{name}}}" in template)
        return html(
            template,
            *(write_figure(piece) if isinstance(piece, float) else piece for piece in pieces),
            **{name: said(self.in_use(name), COLOURS.get(name, "")) for name in named},
        )

    def step(self, title: str, reason: str, *pieces: object, figure: str = "") -> Step:
        """Its reason is filled in as by `say`."""
        return Step(title, self.say(reason, *pieces), figure)


@lru_cache(maxsize=48)
def steps_of(example: Example) -> list[Step]:
    return list(example.steps())


class Card(NamedTuple):
    intro: str
    example: Example
    tries: Sequence[Try] = ()


@dataclass(frozen=True, kw_only=True)
class Row(Kind):
    """Several numbers, each with a box of its own, so that a comma in a box is always a decimal comma."""

    captions: Sequence[str]
    fewest: int
    entry: ClassVar = Number(default=0, low=-LARGEST, high=LARGEST, label="", help="")

    def accept(self, value: Any) -> tuple[float, ...]:
        entries = value.split(",") if isinstance(value, str) else value
        if not self.fewest <= len(entries) <= len(self.captions):
            raise self.refuse(value)
        return tuple(map(self.entry.accept, entries))

    def write(self, value: Any) -> str:
        return ",".join(map(self.entry.write, value))

    @property
    def allowed(self) -> str:
        return f"{self.fewest} to " * self.stretches + f"{len(self.captions)} numbers"

    @property
    def stretches(self) -> bool:
        return self.fewest < len(self.captions)


def row(default: Sequence[float], label: str, captions: Sequence[str] = MOVES, fewest: int = 0) -> Any:
    return declared(
        Row(default=default, label=label, help="", captions=captions, fewest=fewest or len(captions))
    )


def amount(default: float, label: str) -> Any:
    return number(default, -LARGEST, LARGEST, label=label, help="")


def share(default: float, label: str) -> Any:
    return number(default, 0, 1, label=label, help="")
