"""Gymnasium tasks as a batch of games. All that a task returns is checked, as it is someone's own code."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Env, spaces

from qengine.errors import InputError
from qengine.games import Moved, Results, View
from qengine.learners.checks import checked_rewards, checked_senses
from qengine.learners.dqn import WILDEST_GAP
from qengine.td import Array
from qengine.training.gym_settings import GymSettings
from qengine.typed import quoted

AnyEnv: TypeAlias = Env[Any, Any]

MASK = "action_mask"
OLD_RESET = "the task's reset must take a seed and return (observation, info), as in Gymnasium"
STEP = "it must return (observation, reward, terminated, truncated, info)"
OLD_STEP = f"the task's step returns four values, as in the old Gym: {STEP}"


class GymGames:
    """A game for each task. Its first takes its luck from `seeds`, and later ones carry on from that."""

    def __init__(self, envs: Sequence[AnyEnv], seeds: Sequence[int], settings: GymSettings) -> None:
        self.envs, self.settings = envs, settings
        self._seeds = dict(enumerate(seeds))
        self._scores, self._moves = [0.0] * len(envs), [0] * len(envs)
        self._masked = None if settings.masks else False
        """Whether the task gives masks, which the first reset shows."""
        self.eyes = GymSenses(envs[0].observation_space, settings.hidden_senses, settings.stack)
        self._latest = np.zeros((len(envs), self.eyes.size), self.eyes.dtype)
        if not isinstance(moves := envs[0].action_space, spaces.Discrete):
            raise InputError(f"Q-learning needs a few discrete moves, but this task has {moves}")
        self.moves, self.first_move = int(moves.n), int(moves.start)

    def __len__(self) -> int:
        return len(self.envs)

    def start(self, which: Array) -> View:
        seen, infos = zip(*map(self._reset, which.tolist()), strict=True)
        if self._masked is None:
            self._masked = MASK in infos[0]
        return self._view(which, self.eyes(seen), infos)

    def play(self, which: Array, moves: Array) -> Moved:
        steps = map(self._step, which.tolist(), moves.tolist())
        seen, rewards, discounts, ended, infos = zip(*steps, strict=True)
        senses = self.eyes.frames(seen)
        if self.settings.stack > 1:
            senses = np.hstack([senses, self._latest[which, : -senses.shape[1]]])
        view = self._view(which, senses, infos)
        return Moved(np.array(rewards), np.array(discounts), np.array(ended), view)

    def mask_in(self, info: dict[str, Any]) -> Array:
        """Which moves are allowed. A game that has ended often allows none, and then all are valued."""
        mask: Array = np.asarray(info.get(MASK, [True] * self.moves)) != 0
        if mask.shape != (self.moves,):
            raise InputError(f"the task's {MASK} must hold a 0 or 1 for each of its {self.moves} moves")
        return mask if np.count_nonzero(mask) else ~mask

    def results(self, which: Array) -> Results:
        """A game counts as cleared if it reached the task's pass mark."""
        scores = np.array(self._scores)[which]
        return Results(scores, scores >= self.settings.pass_mark)

    def _view(self, which: Array, senses: Array, infos: Sequence[dict[str, Any]]) -> View:
        if self.settings.stack > 1:
            self._latest[which] = senses
        allowed = np.array([self.mask_in(info) for info in infos]) if self._masked else None
        return View(which, senses, allowed)

    def _reset(self, place: int) -> Sequence[Any]:
        self._scores[place], self._moves[place] = 0.0, 0
        try:
            answer = self.envs[place].reset(seed=self._seeds.pop(place, None))
        except TypeError as error:
            if "unexpected keyword argument" not in str(error):
                raise
            raise InputError(OLD_RESET) from error
        if not (isinstance(answer, tuple | list) and len(answer) == 2 and isinstance(answer[1], dict)):
            raise InputError(OLD_RESET)
        return answer

    def _step(self, place: int, move: int) -> tuple[Any, float, float, bool, Any]:
        try:
            answer = self.envs[place].step(self.first_move + move)
        except ValueError as error:  # A wrapper may be the first to unpack it.
            if "expected 5, got 4" not in str(error):
                raise
            raise InputError(OLD_STEP) from error
        try:
            seen, reward, over, cut_short, info = answer
        except (TypeError, ValueError):
            if isinstance(answer, tuple | list) and len(answer) == 4:
                raise InputError(OLD_STEP) from None
            raise InputError(f"the task's step returns {quoted(answer)}: {STEP}") from None
        if not (isinstance(reward, int | float) and abs(reward) < WILDEST_GAP):
            reward = checked_rewards(np.ravel([reward]), 1).item()
        self._scores[place] += reward
        self._moves[place] += 1
        settings = self.settings
        ended = bool(over or cut_short or self._moves[place] >= settings.most_moves)
        has_future = not (ended if settings.limit_is_over else over)
        return seen, float(reward), settings.gamma * has_future, ended, info


class GymSenses:
    """Turns observations into rows of numbers. A discrete one becomes all 0 but for a single 1."""

    def __init__(self, space: spaces.Space[Any], hidden: Sequence[int] = (), stack: int = 1) -> None:
        self.space, self._hidden, self._stack = space, list(hidden), stack
        self._frame_size = spaces.flatdim(space)
        self.size = stack * self._frame_size
        """The senses are `stack` frames side by side, the newest first."""
        self.dtype = np.uint8 if isinstance(space, spaces.Discrete) else np.float32

    def __call__(self, observations: Sequence[Any]) -> Array:
        """The senses of games that begin with these observations, which then fill every frame."""
        return np.tile(self.frames(observations), self._stack)

    def frames(self, observations: Sequence[Any]) -> Array:
        rows = [self._flat(observation) for observation in observations]
        frames = checked_senses("the observations", rows, self._frame_size).astype(self.dtype, copy=False)
        if self._hidden:
            frames[:, self._hidden] = 0
        return frames

    def _flat(self, observation: Any) -> Any:
        space = self.space
        try:
            if isinstance(space, spaces.Box):  # Its bounds and type are often loosely kept, to no harm.
                return np.asarray(observation).ravel()
            if not isinstance(space, spaces.Discrete) or int(observation) == observation >= space.start:
                return spaces.flatten(space, observation)
        except (ValueError, TypeError, IndexError, KeyError):
            pass
        raise InputError(f"the observation {quoted(observation)} is not in the task's {space}")
