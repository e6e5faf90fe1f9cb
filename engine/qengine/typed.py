"""Reading what people type: the one number reader, and quoting their words back to them."""

import math
import re

from qengine.errors import InputError

_THOUSANDS = r"[+-]?[1-9]\d{{0,2}}({0}\d{{3}})+({1}\d*)?"


class AmbiguousNumberError(InputError):
    """It has two readings, as 1,000 has."""


def readings(typed: str) -> list[float]:
    """Every number that the text could mean. 1,5 and 2/3 have one reading; 1,250 has two, 1250 and 1.25."""
    text = typed.strip().replace("−", "-").replace("–", "-")
    above, slash, below = text.partition("/")
    if slash:
        divisors = [] if "/" in below else readings(below)
        found = [top / bottom for top in readings(above) for bottom in divisors if bottom]
    else:
        found = [_float(text.replace(",", "."))]
        for separator, point in ((",", r"\."), (r"\s", "[.,]"), (r"\.", ",")):
            # A lone point is always a decimal point, as it is everywhere on the page.
            if re.fullmatch(_THOUSANDS.format(separator, point), text) and not _is_plain(text):
                found.insert(0, _float(re.sub(separator, "", text).replace(",", ".")))
    return [value for value in found if math.isfinite(value)]


def parse_number(typed: str, whole: bool = False) -> float:
    """The one number that the text means. If it must be `whole`, the comma of 1,000 can only group digits."""
    found = readings(typed)
    if whole and re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", typed.strip()):
        found.insert(0, float(typed.replace(".", "")))
    elif whole:
        found = found[:1]
    if not found:
        raise InputError(f"{quoted(typed)} is not a number")
    if len(found) > 1:
        raise AmbiguousNumberError(
            f"{quoted(typed)} could mean {found[0]:g} or {found[-1]:g}, so type the one that you mean"
        )
    return found[0]


def quoted(value: object, limit: int = 30) -> str:
    """Someone's input, fit to appear in a one-line message."""
    shown = " ".join(str(value)[: limit + 1].split())
    return f"“{shown[:limit]}…”" if len(shown) > limit else f"“{shown}”"


def _is_plain(text: str) -> bool:
    return not math.isnan(_float(text))


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
