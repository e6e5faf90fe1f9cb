"""What an exercise is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from qengine.forge import answers
from qengine.forge.jobs import Outcome
from qengine.forge.verdict import Verdict


class Judge(Protocol):
    """Sets an exercise's cases, and judges what came of them."""

    trial: str
    """How each case is tried: a name in `inside/trials.py`."""

    def inputs(self) -> list[Any]: ...

    def verdict(self, outcomes: Sequence[Outcome]) -> Verdict: ...

    def example(self) -> str: ...


@dataclass(frozen=True)
class Exercise:
    name: str
    title: str
    brief: str
    """Plain text, with `code` in backticks."""
    formula: str
    link: str
    link_text: str
    starter: str
    hints: tuple[str, ...]
    judge: Judge | None
    """None for a whole agent, which `diagnosis.py` judges over several jobs."""
    own_example: str = ""
    own_answer: str = ""

    @property
    def example(self) -> str:
        return self.judge.example() if self.judge else self.own_example

    @property
    def answer(self) -> str:
        return self.own_answer or answers.answer(self.name)


def starter(signature: str, docstring: str) -> str:
    return f'def {signature}:\n    """{docstring}"""\n    raise NotImplementedError\n'


def only(slips: Iterable[str]) -> str | None:
    """The slip that fits, unless none does or several do."""
    fitting = set(slips)
    return fitting.pop() if len(fitting) == 1 else None
