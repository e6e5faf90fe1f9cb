"""One square as text: a letter, a number, or an open square with more to it, as in .+5, ^2, A+10 and S+A'."""

import re

from qengine.errors import InputError
from qengine.typed import quoted, readings
from qengine.worlds.grid.layout import (
    CHERRY,
    CLIFF,
    GHOST,
    JUMPS,
    LANDING,
    OPEN,
    START,
    STRONGEST_WIND,
    WALL,
    Cell,
    Extra,
)
from qengine.worlds.grid.rules import GridRules

LETTERS = {"_": OPEN, "F": OPEN} | {letter: letter for letter in (OPEN, WALL, START, CHERRY, GHOST, CLIFF)}
KEY = (
    "use . _ or F (open), # (wall), S (start), G (cherry), H (ghost), C (cliff), ^ v < > (wind), "
    "A and A' (a jump), or a separated number (5 ends the game, and .+5 doesn’t)"
)
PARTS = re.compile(
    rf"(?P<ground>[._FS#GHC])?(?:\+?(?P<letter>[{JUMPS}]{LANDING}?))?"
    r"(?:\+?(?P<wind>(?P<way>[v^<>])(?:(?P<strength>\d)|(?P=way)*)))? *(?P<pays>[-+−–] *[\d.].*)?",
    re.IGNORECASE,
)
ARROWS_AS_WIND = str.maketrans("↑↓←→", "^v<>")


def is_number(typed: str) -> bool:
    return bool(readings(typed)) and "_" not in typed


def is_cell(typed: str) -> bool:
    return is_number(typed) or bool(_parts(typed))


def read_cell(typed: str) -> tuple[Cell, Extra]:
    if typed.upper() in LETTERS:
        return LETTERS[typed.upper()], Extra()
    if not typed:
        raise InputError("the cell is blank, but other open squares are marked, so mark it too")
    if is_number(typed):
        if re.fullmatch(r"0\d\d", typed):
            raise InputError(f"{quoted(typed)} looks like part of a number, so drop its comma")
        return _reward(typed), Extra()
    if not (parts := _parts(typed)):
        raise InputError(f"{quoted(typed)} is not a cell; {KEY}")
    if (cell := LETTERS[(parts["ground"] or OPEN).upper()]) not in (OPEN, START):
        raise InputError(f"{quoted(typed)}: only an open square or a start can hold wind, a jump or a reward")
    strength = int(parts["strength"] or len(parts["wind"] or ""))
    extra = Extra(
        _reward(parts["pays"].replace(" ", "")) if parts["pays"] else None,
        wind((parts["way"] or "").lower(), strength),
        (parts["letter"] or "").upper(),
    )
    if extra.jumps and extra.wind:
        raise InputError(f"{quoted(typed)}: a jump always lands in one place, so it can have no wind")
    return cell, extra


def write_cell(cell: Cell, extra: Extra) -> str:
    if not isinstance(cell, str):
        return _digits(cell)
    blows = extra.wind and f"{extra.wind[0]}{len(extra.wind)}"
    parts = [part for part in (cell.strip(OPEN), extra.letter.replace(LANDING, "'"), blows) if part]
    pays = "" if extra.pays is None else "+" * (extra.pays >= 0) + _digits(extra.pays + 0.0)
    return ("+".join(parts) or OPEN) + pays


def wind(way: str, strength: int) -> str:
    if strength > STRONGEST_WIND:
        raise InputError(f"a wind blows {STRONGEST_WIND} squares at most, not {strength}")
    return way * strength


def _parts(typed: str) -> re.Match[str] | None:
    parts = PARTS.fullmatch(typed.translate(ARROWS_AS_WIND))
    return parts if parts and (parts["ground"] or parts["letter"] or parts["wind"]) else None


def _reward(typed: str) -> float:
    try:
        return float(GridRules.kinds()["goal_reward"].accept(typed))
    except InputError as error:
        raise InputError(f"the reward {error}") from None


def _digits(reward: float) -> str:
    return repr(reward).removesuffix(".0")
