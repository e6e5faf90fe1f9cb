"""A visitor's own brain: as it stands, as it is saved, and as a file."""

import os
from dataclasses import replace
from functools import cached_property

from qengine.network.brain import Brain
from qengine.training.four_ghosts.live_run import as_saved_run, saved_brain
from qengine.training.four_ghosts.pilot import GAME, Pilot
from qengine.training.four_ghosts.progress import Progress
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainee
from qworkshop.components.markup.words import number
from qworkshop.keeping.store import Store, Thing

KIND = "four-ghosts-run"


class OwnBrain:
    """It changes as it is trained. Undo holds on to the one that a step replaced."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        """What it was last trained by."""
        self.progress = Progress()
        self.saved = b""
        """From `LiveRun.save`. Empty for a brain that has yet to be trained."""
        self.key, self.lineage = "", os.urandom(8).hex()
        """The store's key changes with every save, and the lineage never does."""

    @cached_property
    def brain(self) -> Brain:
        return Trainee(self.recipe).brain({})

    @classmethod
    def from_file(cls, file: bytes) -> "OwnBrain":
        own = cls(Recipe())
        own.update(as_saved_run(Brain.from_bytes(file, GAME)))
        return own

    @classmethod
    async def from_store(cls, store: Store, thing: Thing) -> "OwnBrain":
        own = cls(Recipe())
        own.update(await store.read(thing.key))
        own.key, own.lineage = thing.key, str(thing.about.get("lineage"))
        return own

    def update(self, saved: bytes) -> None:
        self.brain, self.saved = saved_brain(saved), saved
        self.recipe, self.progress = Pilot(self.brain).recipe, Progress.of(self.brain)

    def under(self, recipe: Recipe) -> Brain:
        """With the rewards that its next update would use."""
        return replace(self.brain, settings=recipe.write())

    def save(self, store: Store) -> None:
        figure = self.progress.points_a_life
        facts = [f"{number(figure, 0)} points a life" if figure else "", f"seed {self.recipe.seed}"]
        facts += [] if self.recipe.search else ["no route search"]
        about = {"detail": " · ".join(filter(None, facts)), "lineage": self.lineage}
        name = f"Brain with {self.progress.steps:,} decisions"
        self.key = store.put(KIND, name, self.saved, about, replacing=self.key)

    def memo(self) -> list[str]:
        return [self.key, self.lineage]


def find(store: Store, key: str, lineage: str) -> Thing | None:
    """The saved brain that a memo names. A tab can close between a save and its memo, in either order."""
    kin = (thing for thing in store.things(KIND) if thing.about.get("lineage") == lineage)
    return store.thing(key) or next(kin, None)


def as_file(brain: Brain) -> tuple[str, bytes]:
    return f"four-ghosts-{Progress.of(brain).steps}-decisions.npz", brain.to_bytes()
