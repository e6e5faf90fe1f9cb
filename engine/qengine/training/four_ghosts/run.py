"""A whole training run, which saves as it goes and takes up again after being killed.

The checkpoint holds the networks, the optimiser and the run's history. It leaves out the replay memory and
the games in play, so a resumed run starts new games and refills its memory.
"""

import io
import json
import time
import zipfile
from bisect import bisect
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from qengine.errors import InputError
from qengine.files import check_writable, write_atomically
from qengine.network.brain import Brain
from qengine.network.network import Network
from qengine.td import Array
from qengine.training.best import Best
from qengine.training.four_ghosts.exam import play_games
from qengine.training.four_ghosts.pilot import GAME, SENSES_NAME, senses_name
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainer

VERSION = 1
FIRST_VALIDATION_SEED = 2**32
VALIDATE_AT = (0.02, 0.3, 0.9, 1.0)
"""Shares of the run. The best brains come late, as the learning rate falls."""
SNAPSHOTS = 100
REPORT_SECONDS = 20


@dataclass
class History:
    steps: int = 0
    seconds: float = 0.0
    """Spent training. Validation is timed apart."""
    cpu_seconds: float = 0.0
    validation_seconds: float = 0.0
    practice: list[int] = field(default_factory=list)
    snapshots: list[dict[str, Any]] = field(default_factory=list)
    best: dict[str, Any] | None = None
    """The record of the best brain."""

    @property
    def so_far(self) -> dict[str, Any]:
        return {"steps": self.steps, "seconds": round(self.seconds, 1)}

    @property
    def practice_mean(self) -> float | None:
        return float(np.mean(self.practice)) if self.practice else None


@dataclass
class Checkpoint:
    recipe: Recipe
    history: History = field(default_factory=History)
    arrays: dict[str, Array] = field(default_factory=dict)
    """The learner's state, and the weights of the best brain and of each snapshot."""

    @property
    def finished(self) -> bool:
        return self.history.steps >= self.recipe.steps

    def best_brain(self) -> Brain | None:
        return self.brain("best", self.history.best) if self.history.best else None

    def save(self, path: Path) -> None:
        about = {"format": [VERSION, SENSES_NAME], "recipe": self.recipe.write(), **asdict(self.history)}
        entries: dict[str, Any] = {"about": json.dumps(about), **self.arrays}
        np.savez(file := io.BytesIO(), **entries)
        write_atomically(path, file.getvalue())

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        try:
            with path.open("rb") as file:
                arrays = dict(np.load(file))
            about = json.loads(arrays.pop("about").item())
            if about.pop("format") == [VERSION, SENSES_NAME]:
                if validations := about.pop("validations", None):  # Release 0.1.0 listed them all.
                    best = max(validations, key=lambda validation: validation["mean_score"])
                    about["best"] = {
                        "steps": best.pop("steps"),
                        "seconds": best.pop("seconds"),
                        "validation": best,
                    }
                return cls(Recipe.of(**about.pop("recipe")), History(**about), arrays)
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            pass
        raise InputError(
            f"{path} is not a checkpoint that this version can read: move it, or replace it with --force"
        )

    def brain(self, name: str, record: dict[str, Any]) -> Brain:
        network = Network(self.recipe.architecture)
        network.parameters[:] = self.arrays[name]
        return Brain(GAME, senses_name(self.recipe), network, self.recipe.write(), record)


def checkpoint_path(out: Path) -> Path:
    return out.with_name(out.name + ".checkpoint")


def open_run(recipe: Recipe, out: Path, force: bool = False) -> Checkpoint:
    """The saved run with these settings, or a new one. Only `force` lets it replace anything but its own."""
    path, run = checkpoint_path(out), Checkpoint(recipe)
    try:
        if path.exists():
            run = _resumed(path, recipe)
    except InputError:
        if not force:
            raise
    check_writable(out, replacing=force or _is_from(run, out))
    return run


def _resumed(path: Path, recipe: Recipe) -> Checkpoint:
    saved = Checkpoint.load(path)
    before, now = saved.recipe.write(), recipe.write()
    if differences := ", ".join(f"{name}={before[name]}" for name in now if before[name] != now[name]):
        kind = "a finished" if saved.finished else "an unfinished"
        raise InputError(
            f"{path} holds {kind} run with {differences}: match that, or replace it with --force"
        )
    return saved


def _is_from(run: Checkpoint, out: Path) -> bool:
    try:
        return run.history.steps > 0 and Recipe.of(**Brain.load(out, GAME).settings) == run.recipe
    except (InputError, OSError):
        return False


def train(run: Checkpoint, out: Path) -> Iterator[History]:
    """Trains to the end, keeping in `out` the best brain so far. Yields after each checkpoint."""
    recipe, history, best = run.recipe, run.history, Best(out, run.best_brain())
    if best.brain:
        best.brain.save(out)
    if run.finished:
        return
    trainer = Trainer(recipe, history.steps)
    learner = trainer.agent.learner
    trainer.scores.extend(history.practice)
    if history.steps:
        learner.restore(run.arrays)
    # Snapshots are for the page's exam line. They are densest early on, when skill grows fastest.
    snapshot_steps = (recipe.steps * np.linspace(0.1, 1, SNAPSHOTS) ** 4).tolist()
    validation_steps = [recipe.steps * share for share in VALIDATE_AT]

    saved_at = time.monotonic()
    while not run.finished:
        before, began, cpu_began = history.steps, time.monotonic(), time.process_time()
        trainer.play_round()
        history.steps, history.practice = before + recipe.games, list(trainer.scores)
        history.seconds += time.monotonic() - began
        history.cpu_seconds += time.process_time() - cpu_began

        if _passed(snapshot_steps, before, history.steps):
            run.arrays[f"snapshot{len(history.snapshots)}"] = learner.live.parameters.copy()
            history.snapshots.append(history.so_far | {"practice": history.practice_mean})
        if validating := _passed(validation_steps, before, history.steps):
            _validate(run, trainer.brain(history.so_far), best)
        if validating or time.monotonic() - saved_at >= REPORT_SECONDS:
            run.arrays |= learner.state()
            run.save(checkpoint_path(out))
            saved_at = time.monotonic()
            yield history


def _passed(marks: list[float], before: int, now: int) -> bool:
    return bisect(marks, before) != bisect(marks, now)


def _validate(run: Checkpoint, brain: Brain, best: Best) -> None:
    began = time.monotonic()
    seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + run.recipe.validation_games)
    best.offer(brain, play_games(brain, seeds))
    assert best.brain
    run.history.best, run.arrays["best"] = best.brain.record, best.brain.network.parameters
    run.history.validation_seconds += time.monotonic() - began
