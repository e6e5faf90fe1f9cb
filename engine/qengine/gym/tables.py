"""The tabular methods and the exact solver, on any Gymnasium task with numbered states."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from qengine.display import table
from qengine.errors import InputError
from qengine.games import View
from qengine.gym.games import GymGames
from qengine.gym.source import AnyTask, Source
from qengine.gym.task import TASK, GymTask
from qengine.learners.policy import epsilon_greedy
from qengine.learners.tabular.learner import LearningSettings
from qengine.learners.tabular.methods import METHODS
from qengine.mdp.exact import best_values, why_missing
from qengine.mdp.listed import read_outcomes
from qengine.mdp.model import Model
from qengine.td import Array
from qengine.training.exam import mean_score
from qengine.training.gym_settings import GymSettings
from qengine.training.tank.loop import TabularLoop
from qengine.training.tank.settings import TankSettings
from qengine.typed import quoted

SETTINGS = {*LearningSettings.kinds(), "method", "policy", "time_limit", "seed", "tuned"}
MOST_STATES, MOST_SOLVED = 1_000_000, 2000
ONLY_GAME = np.zeros(1, int)


class NumberedWorld:
    """One game of a task. Game over leads to one more square, after the task's own states."""

    def __init__(self, source: Source, seed: int, masks: bool = False) -> None:
        [self.env] = source.fresh(1)
        self.games = GymGames([self.env], [seed], GymSettings(gamma=1, masks=masks, most_moves=10**9))
        self.sizes = _sizes_of(self.env.observation_space)
        if (states := math.prod(self.sizes)) > MOST_STATES:
            raise InputError(f"a table holds at most {MOST_STATES:,} states, but this task has {states:,}")
        self.squares, self.moves, self.cut_short = states + 1, range(self.games.moves), False
        self.allowed: Array | None = None
        self._first_ones = np.cumsum([0, *self.sizes[:-1]])

    def numbers(self, senses: Array) -> Array:
        """Each row's state. Senses hold a one-hot block for each part of it."""
        parts = senses.nonzero()[1].reshape(len(senses), -1) - self._first_ones
        return np.asarray(np.ravel_multi_index(tuple(parts.T), self.sizes))

    def start(self, games: int, rng: np.random.Generator) -> Array:
        return self._arrive(self.games.start(ONLY_GAME))

    def step(self, squares: Array, moves: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        moved = self.games.play(ONLY_GAME, moves)
        goes_on = moved.discount > 0
        self.cut_short = bool(moved.ended[0] and goes_on[0])
        return moved.reward, self._arrive(moved.view) if goes_on[0] else np.array([self.squares - 1]), goes_on

    def _arrive(self, view: View) -> Array:
        """The state, whose mask is remembered for when it is valued or replayed."""
        state = self.numbers(view.senses)
        if view.allowed is not None:
            if self.allowed is None:
                self.allowed = np.ones((self.squares, len(self.moves)), bool)
            self.allowed[state] = view.allowed
        return state

    @cached_property
    def model(self) -> Model:
        task, states = getattr(self.env, "unwrapped", self.env), self.squares - 1
        if not hasattr(task, "P") or not isinstance(space := task.observation_space, spaces.Discrete):
            raise InputError("planning and exact values need the task's rules, as a table named P")
        if space != self.env.observation_space or task.action_space != self.env.action_space:
            raise InputError("a wrapper has changed this task's states or moves, so its P doesn't fit")
        if states > MOST_SOLVED:
            raise InputError(f"at most {MOST_SOLVED:,} states can be solved, but this task has {states:,}")
        return read_outcomes(task.P, states, len(self.moves), int(space.start), self.games.first_move)


class TableRun(TabularLoop[NumberedWorld]):
    """Takes a task as `GymRun` does, a `method`, and its rates by name. Planning ignores masks."""

    def __init__(self, task: AnyTask, masks: bool = True, **settings: object) -> None:
        if unknown := settings.keys() - SETTINGS:
            raise InputError(f"there is no setting named {quoted(min(unknown))}")
        chosen, self.source = TankSettings.of(**settings), TASK.accept(task)
        masks = GymSettings.accept("masks", masks) and not METHODS[chosen.method].sweeps
        super().__init__(chosen, NumberedWorld(self.source, chosen.seed, masks))

    def table(self) -> Array:
        """[state, move]: Q. A method that learns only V has one column."""
        return self.learner.values.everywhere()[0, :-1].copy()

    def values(self) -> Array:
        """[state]: what each is thought to be worth."""
        return self.learner.best_everywhere()[0, :-1]

    def _repr_html_(self) -> str:
        caption = f"{self.method.label} on {self.source.name}, after {self.games:,} games."
        columns = [f"move {move}" for move in self.world.moves] if self.method.learns_moves else ["value"]
        return table(caption, ["state", *columns], [(state, *row) for state, row in enumerate(self.table())])

    def examine(self, games: int = 10, first_seed: int = 0) -> float:
        """The mean total reward, with no random moves and no learning. The run is unaffected."""
        rng = np.random.default_rng(first_seed)  # It settles ties.

        def player(view: View) -> Array:
            states = self.world.numbers(view.senses)
            likings = np.concatenate([self.learner.likings(state) for state in states[:, None]])
            return np.asarray(epsilon_greedy(likings, 0, rng, view.allowed))

        task = GymTask.of(
            task=self.source, most_moves=self.settings.time_limit, masks=self.world.allowed is not None
        )
        return mean_score(player, task, games, first_seed)


def exact_values(task: AnyTask, gamma: float) -> Array:
    """[state]: its value under the best play with no time limit, solved from the task's `P`."""
    model = NumberedWorld(TASK.accept(task), seed=0).model
    values = best_values(model, LearningSettings.accept("gamma", gamma))
    if reason := why_missing(model, values):
        raise InputError(reason)
    return values[:-1] + 0.0  # Adding 0 turns −0.0 into 0.0.


def _sizes_of(space: spaces.Space[Any]) -> list[int]:
    if isinstance(space, spaces.Discrete):
        return [int(space.n)]
    if isinstance(space, spaces.MultiDiscrete):
        return list(space.nvec.ravel().tolist())
    if isinstance(space, spaces.Tuple | spaces.Dict):
        parts = space.values() if isinstance(space, spaces.Dict) else space
        return [size for part in parts for size in _sizes_of(part)]
    raise InputError(f"a table needs numbered states, not a {type(space).__name__}: use GymRun")
