"""How a link writes down the nudges and syncs done so far.

100/sync/10,gamma:0.5    a hundred nudges, a sync, and ten nudges made while γ was 0.5
"""

import re
from collections.abc import Collection, Iterable

from qengine.errors import InputError
from qengine.settings import Settings
from qengine.typed import quoted
from qworkshop.keeping.replayer import Deed

MOST_NUDGES = 20_000
LONGEST = 16_000
NUDGE, SYNC, BLEND = "nudge", "sync", "blend"

_PRESS = rf"([1-9][0-9]{{0,8}}|{SYNC}|{BLEND})(,[a-z_]+:[\w.+-]+)*"


def read_presses(text: str, link: Settings, logged: Collection[str]) -> list[Deed]:
    deeds = []
    for what, *pairs in (entry.split(",") for entry in text.split("/") if entry):
        then = dict(pair.split(":") for pair in pairs)
        if then.keys() - set(logged):
            raise InputError("they name a setting that nudges don’t have")
        # Naming the move stops an earlier position from bringing its own.
        settings = link.changed(**{"move": link.write()["move"]} | then) if then else link
        deeds.append(Deed(what, 1, settings) if what in (SYNC, BLEND) else Deed(NUDGE, int(what), settings))
    return deeds


def write_presses(deeds: Iterable[Deed], now: Settings, logged: Collection[str]) -> str:
    entries, kinds = [], now.kinds()
    for action, times, then in deeds:
        differing = (name for name in logged if getattr(then, name) != getattr(now, name))
        pairs = "".join(f",{name}:{kinds[name].write(getattr(then, name))}" for name in differing)
        entries += [f"{times}{pairs}"] if action == NUDGE else [action + pairs] * times
    return "/".join(entries)


def tidy_presses(typed: str) -> str:
    text = "".join(typed.lower().split())
    if text in ("", "0"):
        return ""
    if not re.fullmatch(rf"{_PRESS}(/{_PRESS})*", text):
        raise InputError(f"must be a number of nudges, or a list such as 10/sync/10, not {quoted(typed)}")
    if sum(map(int, re.findall(r"(?:^|/)([0-9]+)", text))) > MOST_NUDGES:
        raise InputError(f"must be at most {MOST_NUDGES:,} in all")
    return text
