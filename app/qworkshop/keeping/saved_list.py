"""The list in which a visitor sees, opens, downloads and deletes saved work."""

import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.components.markup.words import counted
from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.store import DAMAGED, Thing

AsFile: TypeAlias = Callable[[Thing, bytes], tuple[str, bytes]]
"""From a thing and its content to a file's name and content."""
AGES = ((86_400, "day"), (3600, "hour"), (60, "minute"))


def saved_list(
    keeper: Keeper[Any],
    kinds: Sequence[str],
    open_thing: Callable[[Thing], object],
    as_file: AsFile,
    detail: Callable[[Thing], object] = lambda thing: None,
    picture: Callable[[Thing], object] = lambda thing: None,
) -> Group:
    """`detail` and `picture` give text or markup for a thing's row."""
    rows = []
    for thing in keeper.host.store.things(*kinds, DAMAGED):
        sound = thing.kind != DAMAGED
        actions: dict[str, Callable[[], object]] = {
            "Open": partial(open_thing, thing),
            "Download": partial(_download, keeper, thing, as_file if sound else None),
            "Delete": partial(delete, keeper, thing),
        }
        presses = (
            Press(
                verb, action, f"{verb} {thing.key}", "" if verb == "Open" else "quiet", f"{verb} {thing.name}"
            )
            for verb, action in actions.items()
            if sound or verb != "Open"
        )
        facts = [detail(thing) if sound else None, _size(thing.size), _age(thing.time)]
        small = [html("<span>{}</span>", fact) for fact in facts if fact]
        words = html(
            "{}<p><b>{}</b><small>{}</small></p>", picture(thing) if sound else None, thing.name, small
        )
        rows.append(Group("", words, Group("row", *presses), tag="li"))
    return Group("saved-list", *rows, tag="ul", label="Saved work")


async def delete(keeper: Keeper[Any], thing: Thing) -> None:
    store = keeper.host.store
    content = await store.read(thing.key, checked=False)
    put_back = partial(store.put, thing.kind, thing.name, content, thing.about, when=thing.time)
    with keeper.undoable(f"deleting “{thing.name}”", also=lambda: store.keep(put_back())):
        store.delete(thing.key)


async def _download(keeper: Keeper[Any], thing: Thing, as_file: AsFile | None) -> None:
    content = await keeper.host.store.read(thing.key, checked=as_file is not None)
    name = re.sub(r"\W+", "-", thing.name.lower())
    keeper.host.download(*(as_file(thing, content) if as_file else (f"{name}.bin", content)))


def _size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB" if size >= 1e3 else ""


def _age(then: float) -> str:
    seconds = time.time() - then
    ages = (f"{counted(int(seconds // span), unit)} ago" for span, unit in AGES if seconds >= span)
    return next(ages, "just now") if then else ""
