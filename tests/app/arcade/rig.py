"""The Arcade without the page. Compass senses keep the runs short."""

import json
from pathlib import Path
from urllib.parse import urlencode

from fake_page import Browser
from qengine.network.brain import Brain
from qworkshop.stations.arcade.state import ArcadeState

OWN_MAZE = "#####/#P..#/#.#.#/#..G#/#####"
RELEASED = json.loads(
    (Path(__file__).parents[2] / "cases" / "arcade_autosaves_0_1_0.json").read_text("utf-8")
)


async def arcade(steps=0, browser=None, **settings):
    """A tab, with a brain trained this far."""
    link = "#arcade?" + urlencode({"senses": "compass", "speed": "turbo", "learn_after": 100} | settings)
    tab = await (browser or Browser()).open(ArcadeState, link)
    return await train(tab, steps) if steps else tab


async def train(tab, stop_after):
    tab.keeper.change(stop_after=stop_after)
    return await play(tab, "training")


async def play(tab, mode):
    tab.keeper.play(mode)
    return await rest(tab)


async def rest(tab):
    await tab.until(lambda: tab.keeper.mode == "paused")
    tab.wait()
    return await tab.settle()


def trainer(tab):
    return tab.workers[-1].hosted


def weights(state):
    """Those that the page would carry on from."""
    file = state.session.checkpoint.file
    return (
        Brain.from_bytes(file) if file else state.settings.recipe.playable().new_brain()
    ).network.parameters.tobytes()


def numbers(state):
    """All that Undo, a reload or a link must bring back."""
    return (
        state.settings.recipe,
        state.report.steps,
        state.curves.result("score"),
        weights(state),
        state.drawing.rows,
    )
