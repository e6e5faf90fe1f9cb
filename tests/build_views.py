"""Builds every station's view, with its drawers, outside a browser. Panel needs Python 3.12 or newer."""

import asyncio
import pkgutil

from fake_page import Browser
from qworkshop.components.layout import Drawer, Layout, Swap
from qworkshop.runtime import page, theme
from qworkshop.stations.catalogue import STATIONS


def fail(error):
    raise error


async def build(name):
    view = pkgutil.resolve_name(STATIONS[name].view)
    tab = await Browser().open(view.keeper_class)
    station = view(tab.keeper)
    parts = [station.root()]
    for part in parts:
        if isinstance(part, Drawer):
            part.open = True
        if isinstance(part, Layout):
            parts += part.parts
        elif isinstance(part, Swap) and part.content is not None:
            parts.append(part.content)
    station.redraw()
    print(f"{name}: {len(parts)} components")
    await tab.close()


if __name__ == "__main__":
    page.report = fail
    theme.colour = lambda name: "black"
    for name in STATIONS:
        asyncio.run(build(name))
