"""Marking a typed answer, and naming the slip behind a wrong one."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from qengine.errors import InputError
from qengine.typed import parse_number, quoted, readings
from qworkshop.components.markup.html import html
from qworkshop.components.markup.sums import write_figure
from qworkshop.stations.blackboard.model.example import NOTHING, Example

PAST_GAME_OVER = (
    "You bootstrapped past game over: that answer counts a next value, but nothing follows the last move."
)
WRONG_POWER = (
    "That has the wrong power of γ. The first reward counts in full, and each later move multiplies by γ."
)
LARGEST_MAGNITUDE = (
    "You took the largest magnitude instead of the maximum. The best value is the highest, so −1 beats −8."
)
WRONG_NETWORK = "That uses the wrong network. The live network picks the move, and the frozen copy values it."
ROUNDED_TOO_FAR = "That is close, but rounded too far. Keep two decimals."

SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "%": 0.01}


class Verdict(NamedTuple):
    kind: str = ""
    """right, wrong, or unread if it must be typed again. Empty until an answer is checked."""
    text: str = ""
    slips: tuple[str, ...] = ()
    """Every known slip that leads to what was typed."""


@lru_cache(maxsize=80)
def mark(example: Example, typed: str) -> Verdict:
    answer = example.answer()
    try:
        given = _read(typed, answer)
    except InputError as error:
        return Verdict("unread", f"{error}." if typed.strip() else "Type one number, such as 1.5 or −0.9.")
    slips = _slips_behind(given, example)
    # A slip can land near the answer. Then only its exact figure gives it away.
    exact_slip = any(_same(given, value) for value in slips.values())
    if _is_shortened(given, answer) or (example.is_near(given, answer) and not exact_slip):
        more = "" if _same(given, answer) else html(" More exactly, {}.", write_figure(answer))
        return Verdict("right", "Right." + more)
    if given == 0 and abs(answer) < 0.01 and not slips:
        return Verdict("unread", "It is small, but not 0. Give its first two figures.")
    if len(slips) > 1:
        return Verdict("wrong", "Not quite. More than one slip gives that number:", tuple(slips))
    return Verdict("wrong", "Not quite.", tuple(slips))


def _slips_behind(given: float, example: Example) -> dict[str, float]:
    """Those whose figure could be written as `given` or, failing that, those that come near it."""
    answer = example.answer()
    known = [*example.slips(), (example.wrong_sign, -answer)]
    known = [(slip, value) for slip, value in known if not _same(value, answer)]
    found = {slip: value for slip, value in known if _is_shortened(given, value)}
    if given == round(given, 1) != 0 and abs(given - answer) <= 0.05:
        found[ROUNDED_TOO_FAR] = answer
    return found or {slip: value for slip, value in known if example.is_near(given, value)}


def _is_shortened(given: float, value: float) -> bool:
    """Whether it is the value itself, or that rounded or cut to two decimals or more, though not to 0."""
    decimals = len(f"{given:.11f}".rstrip("0").partition(".")[2])
    lost = round((abs(value) - abs(given)) * 10 ** max(decimals, 2), 6)
    return _same(given, value) or (given * value > 0 and -0.5 <= lost < 1)


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, abs_tol=NOTHING)


def _read(typed: str, answer: float) -> float:
    """The number in an answer such as “y = 5.5” or “about 113 billion”. Raises InputError."""
    after_equals = re.split("[=≈~]", typed.lower())[-1].strip().removesuffix(".")
    text = re.sub(r"^about\b|(steps|times|uses|boards)$", "", after_equals).strip("() ")
    word = next((word for word in SCALES if text.endswith(word)), "")
    text = re.sub(r"^([-−–+])\s+", r"\1", text.removesuffix(word).strip())
    text = re.sub(r"\s*[×x*]\s*10\^", "e", text)
    meanings = [value * SCALES.get(word, 1) for value in readings(text)]
    if not meanings or not math.isfinite(meanings[0]):
        raise InputError(f"{quoted(typed)} is not a number")
    given = min(meanings, key=lambda value: abs(value - answer))
    # The size of the answer settles what 8,885 means. But 1,000 is an odd way to write 1, so that is refused.
    if given != meanings[0] and text.endswith("0"):
        parse_number(text)
    return given
