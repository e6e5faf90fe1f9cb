"""The page worker's entry point: every message from static/page/main.js arrives at `receive`."""

import asyncio
import gc
import json
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import panel as pn

from qengine.errors import InputError
from qworkshop.links import read_link
from qworkshop.runtime import late_imports, page, theme
from qworkshop.runtime.router import router


def tour() -> Any:
    """Imported when first used, to keep it out of the page's start."""
    return pkgutil.resolve_name("qworkshop.stations.course.dock:dock")


async def open_address(fragment: str, revisit: bool, visit: int) -> None:
    if (link := read_link(fragment, ["", "tour"])).station == "tour":
        tour().start(link.texts)  # It sends the page on to a station.
        return
    try:
        await router.open(fragment, revisit, visit)
    except Exception as error:
        page.log(error)
        page.post("failed", reason=f"The station could not be opened: {error}")
    if not gc.isenabled():  # See static/workers/boot.js.
        gc.freeze()
        gc.enable()


async def fetch_the_rest() -> None:
    with suppress(InputError):  # Whatever needs it will try again, and say why it can't.
        await late_imports.fetch("app-rest.pack")


HANDLERS: dict[str, Callable[..., object]] = {
    "open": open_address,
    "first_drawn": fetch_the_rest,
    "patch": lambda station, patch: router.bridges[station].receive(patch),
    "theme": theme.change,
    "copy_link": router.copy_link,
    "autosaves": router.autosaves.update,
    "undo": router.undo,
    "leaving": router.leaving,
    "tour_resume": lambda saved: tour().resume(saved),
}


def receive(text: str) -> None:
    fields = json.loads(text)
    with page.reporting():
        if asyncio.iscoroutine(result := HANDLERS[fields.pop("type")](**fields)):
            page.start(result)


pn.config.exception_handler = page.report
