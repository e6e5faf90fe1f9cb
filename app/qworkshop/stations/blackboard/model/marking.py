"""Marking a typed answer, and naming the slip behind a wrong one."""

import math
import re
from typing import NamedTuple

from qengine.errors import InputError
from qengine.settings import parse_number, quoted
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
    kind: str
    """right, wrong, or unread if it was no number."""
    text: str
    """Plain text if unread, as it quotes what was typed. Otherwise HTML."""
    slips: tuple[str, ...] = ()
    """Every known slip that leads to what was typed."""


def mark(example: Example, typed: str) -> Verdict:
    answer = example.answer()
    try:
        given = min(readings(typed), key=lambda reading: abs(reading - answer))
    except InputError:
        problem = f"{quoted(typed)} is not a number. " if typed.strip() else ""
        return Verdict("unread", f"{problem}Type one number, such as 1.5 or −0.9.")
    slips = _slips_behind(given, example)
    # A slip can land near the answer. Then only its exact figure gives it away.
    exact_slip = any(_same(given, value) for value in slips.values())
    if _is_shortened(given, answer) or (example.is_near(given, answer) and not exact_slip):
        return Verdict(
            "right", "Right." if _same(given, answer) else f"Right. More exactly, {write_figure(answer)}."
        )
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


def readings(typed: str) -> list[float]:
    """What the text could mean: 1,500 is either one and a half or fifteen hundred. Raises InputError."""
    after_equals = re.split("[=≈~]", typed.lower())[-1].strip().removesuffix(".")
    text = re.sub(r"^about\b|(steps|times|uses|boards)$", "", after_equals).strip("() ")
    scale = next((word for word in SCALES if text.endswith(word)), "")
    text = re.sub(r"^([-−–+])\s+", r"\1", text.removesuffix(scale).strip())
    text = re.sub(r"\s*[×x*]\s*10\^", "e", text)
    if re.fullmatch(r"[-−–+]?[1-9]\d{0,2}([,\s]\d{3})+(\.\d+)?", text):
        values = [parse_number(re.sub(r"[,\s]", "", text))]
        if re.fullmatch(r"[^,\s]+,\d{3}", text):
            values.append(parse_number(text))
    else:
        above, slash, below = text.partition("/")
        divisor = parse_number(below) if slash else 1
        values = [parse_number(above) / divisor if divisor else math.inf]
    values = [value * SCALES.get(scale, 1) for value in values]
    if not all(map(math.isfinite, values)):
        raise InputError(f"{quoted(typed)} is not a number")
    return values
