"""A run's log as the text that a link carries.

It is entries joined by `~`. An action is `sweep*3`, `step*120` or `left*1`. A change of setting is
`gamma:0.9`, with the value from *before* the change: the link's own settings are those at the end.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from qengine.errors import InputError
from qengine.training.tank.run import FRESH_START
from qengine.typed import quoted
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.keeping.replayer import Deed
from qworkshop.stations.tank.settings import LOGGED, TankPageSettings

ACTIONS = ("sweep", "step", *MOVE_NAMES)
MOST_REPEATS = 1_000_000


def write_history(log: Sequence[Deed], settings: TankPageSettings) -> str:
    return "~".join(_entries(log, settings))


def _entries(log: Sequence[Deed], settings: TankPageSettings) -> Iterator[str]:
    kinds = settings.kinds()
    in_use = [name for name in LOGGED if not name.startswith("b_") or name == f"b_{settings.compare}"]
    for deed, following in pairwise([*log, Deed("", 0, settings)]):
        for left in range(deed.times, 0, -MOST_REPEATS):
            yield f"{deed.action}*{min(left, MOST_REPEATS)}"
        for name in in_use if deed.settings is not following.settings else ():
            if (before := getattr(deed.settings, name)) != getattr(following.settings, name):
                yield f"{name}:{kinds[name].write(before)}"


def read_history(text: str, settings: TankPageSettings) -> list[Deed]:
    """It works back from the end, where the settings are known."""
    log, size = [], settings.size
    for entry in filter(None, reversed(text.split("~"))):
        action, _, count = entry.partition("*")
        name, colon, value = entry.partition(":")
        if action in ACTIONS and count.isdecimal() and len(count) < 8 and 0 < int(count) <= MOST_REPEATS:
            log.append(Deed(action, int(count), settings))
        elif colon and name in LOGGED and name.removeprefix("b_") not in FRESH_START:
            settings = replace(settings, **{name: settings.accept(name, value)})
            if settings.size != size:
                raise InputError("its history changes the size of the world, which can’t be replayed")
        else:
            raise InputError(f"{quoted(entry)} in its history is not something that can be replayed")
    return log[::-1]
