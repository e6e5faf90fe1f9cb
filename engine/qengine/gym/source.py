"""Where a Gymnasium task's games come from, and what random play shows of it."""

import copy
import inspect
import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from qengine.errors import InputError
from qengine.gym.games import AnyEnv, GymGames
from qengine.learners.practice import Practice
from qengine.settings import Kind
from qengine.td import Array
from qengine.training.exam import random_among, rounds
from qengine.training.gym_settings import GymSettings
from qengine.typed import quoted

AnyTask: TypeAlias = "str | AnyEnv | Callable[[], AnyEnv] | Source"

PARTS = ("reset", "step", "observation_space", "action_space")
SURVEY_MOVES = 2000
SMALLEST, LARGEST = 0.5, 15
"""A sense whose size lies between these suits a network as it is, unless it stays far from 0."""
FAINTEST_REWARD, LOUDEST_REWARD = 0.02, 2000
SURVEY_GAMES = 10

# Gymnasium's own Acrobot sets this off in Pyodide's numpy, to no harm.
warnings.filterwarnings("ignore", "np.append converted", FutureWarning, module="gymnasium")


class Source:
    """Takes a task, its name, or a function or class that makes it. Nothing is made until it is needed."""

    def __init__(self, task: "str | AnyEnv | Callable[[], AnyEnv]") -> None:
        self._task = task
        self._made: list[AnyEnv] = []
        if isinstance(task, str):
            self._make: Callable[[], AnyEnv] = partial(_by_name, task)
        elif callable(task):
            self._make = task
        else:
            self._make = partial(_copied, task)

    @cached_property
    def name(self) -> str:
        if isinstance(self._task, str):
            return self._task
        return self.spec.id if self.spec else type(_inner(self.spare(1)[0])).__name__

    def __str__(self) -> str:
        return self.name

    @property
    def spec(self) -> EnvSpec | None:
        """How Gymnasium has it registered, if it has."""
        return getattr(self.spare(1)[0], "spec", None)

    def fresh(self, count: int) -> list[AnyEnv]:
        envs = [self._make() for _ in range(count)]
        if missing := [part for env in envs for part in PARTS if not hasattr(env, part)]:
            raise InputError(f"a task must be a Gymnasium environment, but this one has no {missing[0]}")
        if len({id(_inner(env)) for env in self._made + envs}) < len(self._made) + count:
            raise InputError("the function must make a new task each time, as several are played at once")
        return envs

    def spare(self, count: int) -> list[AnyEnv]:
        """Copies that every exam shares, and that no practice game is played in."""
        self._made += self.fresh(max(count - len(self._made), 0))
        return self._made[:count]

    @cached_property
    def scaling(self) -> dict[str, tuple[float, ...]]:
        """What brings senses in raw units to a size near 1, as a network needs.

        The others are left alone: Acrobot learns several times more slowly if all are made alike.
        """
        games = GymGames(self.spare(1), [0], GymSettings())
        if isinstance(games.eyes.space, gymnasium.spaces.Discrete):
            return {}
        low, high = range_in_random_play(games)
        middles, widths, sizes = (low + high) / 2, high - low, np.maximum(high, -low)
        raw = (sizes < SMALLEST) | (sizes > LARGEST) | (np.abs(middles) > widths)
        centres = np.where(raw & (low * high >= 0), middles, 0)
        spreads = np.where(widths > 1e-12, np.maximum(high - centres, centres - low), np.maximum(sizes, 1))
        spreads = np.where(raw, spreads, 1)
        if not centres.any() and (spreads == 1).all():
            return {}
        return {"centres": tuple(centres.tolist()), "spreads": tuple(spreads.tolist())}

    def reward_advice(self) -> str:
        """A sentence, if they are too big or small to learn from. Values keep the rewards' own units."""
        games = GymGames(self.fresh(SURVEY_GAMES), range(SURVEY_GAMES), GymSettings())
        played = islice(rounds(random_among(games.moves), games), SURVEY_MOVES // SURVEY_GAMES)
        largest = max(np.abs(moved.reward).max() for _, moved in played)
        if not largest or FAINTEST_REWARD <= largest <= LOUDEST_REWARD:
            return ""
        factor = 10.0 ** -round(math.log10(largest))
        return (
            f"The largest reward in random play has a size of {largest:,.6g}, but a network learns best from "
            f"rewards near 1. If it doesn't learn, multiply them all by {factor:g}."
        )


@dataclass(frozen=True, kw_only=True)
class SourceKind(Kind):
    """The setting that holds a task. Only its name is written down."""

    def accept(self, value: AnyTask) -> Source:
        return value if isinstance(value, Source) else Source(value)


def maker_in(names: Mapping[str, Any], name: str, file: str) -> Callable[[], AnyEnv]:
    """The class or function of that name in someone's file, if it can be called with no arguments."""
    make: Callable[[], AnyEnv] | None = names.get(name)
    if not callable(make):
        raise InputError(f"{file} has no class or function named {quoted(name)}")
    if needed := " and ".join(
        each.name
        for each in inspect.signature(make).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ):
        raise InputError(f"{name} needs {needed}: give that a default, or name a function that passes it")
    return make


def range_in_random_play(games: GymGames) -> tuple[Array, Array]:
    practice, player = Practice(games), random_among(games.moves, seed=0)
    low = high = practice.look().senses[0].astype(float)
    for _ in range(SURVEY_MOVES):
        practice.play(player(practice.look()))
        senses = practice.look().senses[0]
        low, high = np.minimum(low, senses), np.maximum(high, senses)
    return low, high


def _by_name(name: str) -> AnyEnv:
    try:
        return gymnasium.make(name)
    except (gymnasium.error.Error, ImportError) as error:
        raise InputError(str(error)) from None


def _copied(task: AnyEnv) -> AnyEnv:
    try:
        return copy.deepcopy(task)
    except TypeError as error:
        raise InputError(f"the task can't be copied ({error}): pass a function that makes it") from None


def _inner(env: AnyEnv) -> AnyEnv:
    return getattr(env, "unwrapped", env)
