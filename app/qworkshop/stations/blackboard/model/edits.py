"""Edited numbers as the text of one setting: `ordinary.reward:2/ordinary.next:1,0.5,3`."""

from collections.abc import Mapping
from functools import lru_cache

from qengine.errors import InputError
from qengine.typed import quoted
from qworkshop.stations.blackboard.model.contents import CONTENTS, card, is_worked
from qworkshop.stations.blackboard.model.example import Example


@lru_cache(maxsize=8)
def read_edits(text: str) -> tuple[Mapping[str, Example], list[str]]:
    """The examples that the text changes, and a problem for each piece that can't be used."""
    examples: dict[str, Example] = {}
    problems = []
    for piece in filter(str.strip, text.lower().split("/")):
        place, _, value = piece.partition(":")
        name, _, field = place.strip().partition(".")
        if not is_worked(name):
            problems.append(f"there is no example named {quoted(name)}")
            continue
        try:
            examples[name] = examples.get(name, card(name).example).changed(**{field: value})
        except InputError as error:
            problems.append(f"in the {name} example, {error}")
    return examples, problems


def write_edits(examples: Mapping[str, Example]) -> str:
    return "/".join(
        f"{name}.{field}:{value}"
        for name in CONTENTS
        if name in examples
        for field, value in examples[name].write().items()
        if getattr(examples[name], field) != getattr(card(name).example, field)
    )


def tidy_edits(text: str) -> str:
    examples, problems = read_edits(text)
    if problems:
        raise InputError(problems[0])
    return write_edits(examples)
