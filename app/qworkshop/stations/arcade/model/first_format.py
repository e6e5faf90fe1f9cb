"""Moving the autosaves of version 0.1.0 into the store. Each held a tab's brains, pins and drawing."""

import io
import json
from itertools import filterfalse, starmap

import numpy as np

from qengine.network.brain import Brain
from qworkshop.keeping.store import OldRecord, Store
from qworkshop.stations.arcade.maze.drawing import put_drawing
from qworkshop.stations.arcade.model.reports import Checkpoint, Curves
from qworkshop.stations.arcade.model.saved_work import Pin, SavedWork
from qworkshop.stations.arcade.settings import ArcadePageSettings


async def migrate(store: Store, saved: SavedWork) -> None:
    """Tabs that had made something saved as "arcade", and those that had only looked as "arcade-visit"."""
    await store.migrate("arcade-visit", lambda record: _convert(store, saved, record, made=False))
    await store.migrate("arcade", lambda record: _convert(store, saved, record, made=True))


def _convert(store: Store, saved: SavedWork, record: OldRecord, made: bool) -> None:
    entries = np.load(io.BytesIO(record.content))
    about, when = json.loads(entries["about"].item()), record.time
    for pin in filterfalse(saved.has_pin, starmap(Pin, about["pins"])):
        saved.put_pin(pin)
    for index, session in reversed(list(enumerate(about["sessions"]))):  # The brain in play is the first.
        settings, key = ArcadePageSettings.of(**session["settings"]), ""
        if (file := entries[f"brain{index}"].tobytes()) and session["steps"] != session["shipped_steps"]:
            curves = Curves(entries[f"exams{index}"], entries[f"practice{index}"], session["flags"])
            checkpoint = Checkpoint(session["steps"], curves, curves.file_with(Brain.from_bytes(file)))
            key = saved.put_brain(checkpoint, settings, when=when)
        put_drawing(store, settings.write()["maze"], when=when)
    put_drawing(store, about["draft"], when=when)
    if made:
        saved.put_place(settings, {"brain": key, "draft": about["draft"]})
