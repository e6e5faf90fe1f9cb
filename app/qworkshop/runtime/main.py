"""The page worker's entry point: every message from static/page/main.js arrives at `receive`."""

import gc
import json
from collections.abc import Callable

import panel as pn

from qworkshop.runtime import page, theme
from qworkshop.runtime.router import router


async def open_address(fragment: str, revisit: bool, visit: int) -> None:
    try:
        await router.open(fragment, revisit, visit)
    except Exception as error:
        page.log(error)
        page.post("failed", reason=f"The station could not be opened: {error}")
    if not gc.isenabled():  # See static/workers/boot.js.
        gc.freeze()
        gc.enable()


def leaving() -> None:
    for station in router.stations.values():
        page.call(station.leaving)


HANDLERS: dict[str, Callable[..., object]] = {
    "open": open_address,
    "patch": lambda station, patch: router.bridges[station].receive(patch),
    "theme": theme.change,
    "copy_link": router.copy_link,
    "undo": lambda id: page.undo(id),
    "leaving": leaving,
}


def receive(text: str) -> None:
    fields = json.loads(text)
    page.call(lambda: HANDLERS[fields.pop("type")](**fields))


pn.config.exception_handler = page.report
