"""Training to be watched: `Trainer`'s run played in shares, with a curve, knobs and an exact save."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from qengine.learners.practice import Played
from qengine.learners.transitions import Transitions
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.four_ghosts.pilot import GAME
from qengine.training.four_ghosts.progress import Progress
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.shares import PracticeInShares, SharedBatch
from qengine.training.four_ghosts.trainer import Schedule, Trainee
from qengine.worlds.four_ghosts.state import Game

KNOBS = ("point_reward", "life_reward", "hunger_reward", "gamma", "epsilon_most", "epsilon_least", "steps")
"""The settings that can change in the middle of a run."""
COLUMNS = Transitions._fields[:-1]
"""These games tell no story."""


class LiveRun(Trainee):
    """A round is `begin_round`, which calls `hand_out`; playing every share of `games`; and `end_round`.

    Given a file from `save`, it carries on from there.
    """

    def __init__(self, recipe: Recipe, hand_out: Callable[[], object], saved: bytes = b"") -> None:
        brain = saved_brain(saved) if saved else None
        self.progress = Progress.of(brain) if brain else Progress()
        super().__init__(recipe, self.progress.steps, brain.network if brain else None)
        self.games = SharedBatch(recipe, self._deal)
        self.practice = PracticeInShares(self.games, hand_out, recipe.n_step)
        if brain:
            self._restore(np.load(io.BytesIO(saved)))
            self._note_changes(Recipe.read(brain.settings)[0], recipe)

    @property
    def finished(self) -> bool:
        return self.progress.steps >= self.recipe.steps

    def begin_round(self) -> None:
        """Chooses every game's move, hands them out, and learns meanwhile. Raises Diverged."""
        self._before = self._tally()
        self.agent.play_round(self.practice)

    def end_round(self) -> None:
        points, boards, lives = self._tally() - self._before
        self.progress.count(len(self.games), int(points.sum()), int(boards.sum()), int((lives < 0).sum()))
        self.practice.finish()

    def change(self, recipe: Recipe) -> None:
        """Takes up other `KNOBS` between rounds. Memories keep the rewards that they were made with."""
        self._note_changes(self.recipe, recipe)
        self.recipe, self.games.rewards = recipe, recipe.rewards
        self.agent.change(Schedule.for_recipe(recipe))

    def save(self, whole: bool) -> bytes:
        """The networks and the optimiser. If `whole`, also all else that it takes to carry on exactly."""
        arrays = {f"learner {name}": array for name, array in self.agent.learner.state().items()}
        if whole and self.practice.recent:
            arrays |= self._games_and_memory()
        return as_saved_run(self.brain(asdict(self.progress)), arrays)

    def _note_changes(self, old: Recipe, new: Recipe) -> None:
        if changed := [name for name in KNOBS if getattr(old, name) != getattr(new, name)]:
            self.progress.changes.append((self.progress.steps, changed[0]))

    def _games_and_memory(self) -> dict[str, Array]:
        agent, memory, recent = self.agent, self.agent.memory, self.practice.recent
        about = {
            "games": [game.write() for game in self.games.games],
            "luck": [rng.bit_generator.state for rng in (agent.rng, agent.exploring_rng)],
            "steps": agent.steps,
            "next_slot": memory.next_slot,
        }
        arrays = {"about": np.array(json.dumps(about)), "ended": np.stack([each.ended for each in recent])}
        for name in COLUMNS:
            arrays[f"recent {name}"] = np.stack([getattr(each.transitions, name) for each in recent])
            if len(memory):
                arrays[f"memory {name}"] = getattr(memory.stored, name)[: len(memory)]
        return arrays

    def _restore(self, arrays: Mapping[str, Array]) -> None:
        agent = self.agent
        if state := _named("learner ", arrays):
            agent.learner.restore(state)
        if "about" not in arrays:
            return
        about = json.loads(arrays["about"].item())
        agent.steps = about["steps"]
        agent.rng.bit_generator.state, agent.exploring_rng.bit_generator.state = about["luck"]
        if memories := _named("memory ", arrays):
            agent.memory.add(Transitions(**memories))
            agent.memory.next_slot = about["next_slot"]
        rounds = zip(arrays["ended"], *(arrays[f"recent {name}"] for name in COLUMNS), strict=True)
        recent = [Played(Transitions(*columns), ended) for ended, *columns in rounds]
        self.practice.carry_on([Game.read(game) for game in about["games"]], recent)
        for played in recent[:-1]:  # Their windows were still open, and the last round is yet to be heard of.
            agent.windows.add(*played)

    def _tally(self) -> Array:
        every = np.arange(len(self.games))
        return np.array([self.games.read(name, every) for name in ("score", "boards_cleared", "lives")])


def as_saved_run(brain: Brain, arrays: Mapping[str, Array] | None = None) -> bytes:
    """An .npz, packed more lightly than numpy would, as a full memory must take only a moment."""
    entries: dict[str, Any] = {"brain": np.frombuffer(brain.to_bytes(), np.uint8), **(arrays or {})}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in entries.items():
            with archive.open(f"{name}.npy", "w") as entry:
                np.save(entry, array)
    return file.getvalue()


def saved_brain(saved: bytes) -> Brain:
    return Brain.from_bytes(np.load(io.BytesIO(saved))["brain"].tobytes(), GAME)


def _named(prefix: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}
