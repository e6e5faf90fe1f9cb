"""Our DQN agent on any Gymnasium task with discrete moves."""

import copy
from collections.abc import Callable
from typing import Any

import gymnasium
from gymnasium import spaces

from qengine.errors import InputError
from qengine.gym.games import AnyEnv, GymGames, moves_of
from qengine.learners.agent import Agent
from qengine.learners.practice import Practice
from qengine.training.exam import Exam, greedy_player, play_out


class GymRun:
    """Takes a task, its name or a function that makes it, and any of `DQNSettings` by name."""

    def __init__(self, task: AnyEnv | str | Callable[[], AnyEnv], **settings: object) -> None:
        self.env, self.exam_env = _two_of(task)
        self.agent = Agent.new(spaces.flatdim(self.env.observation_space), moves_of(self.env).n, **settings)
        self._games = GymGames([self.env], [self.agent.settings.seed], self.agent.settings.gamma)
        self._practice = Practice(self._games)

    @property
    def steps(self) -> int:
        return self.agent.steps

    def advance(self, steps: int) -> None:
        """Play this many moves, learning as it goes. Raises Diverged if the values run away."""
        self._games.gamma = self.agent.settings.gamma
        try:
            for _ in range(steps):
                self.agent.play_round(self._practice)
        except InputError:  # The move is lost, so the game can't be learned from any further.
            self.agent.close_windows()
            self._practice = Practice(self._games)
            raise

    def best_move(self, observation: Any) -> int:
        [move] = self.agent.learner.live.best_moves(self._games.eyes([observation]))
        return int(moves_of(self.env).start + move)

    def examine(self, games: int = 10, first_seed: int = 0, most_moves: int = 10_000) -> float:
        """The mean total reward, with no random moves and no learning. The run is unaffected.

        A greedy player can go round in circles, so `most_moves` ends a game that has no time limit.
        """
        if games < 1:
            raise InputError(f"an exam needs at least one game, not {games}")
        player, seeds = greedy_player(self.agent.learner.live), range(first_seed, first_seed + games)
        one_by_one = (GymGames([self.exam_env], [seed], self._games.gamma, most_moves) for seed in seeds)
        return Exam.of(play_out(player, game) for game in one_by_one).mean_score


def _two_of(task: AnyEnv | str | Callable[[], AnyEnv]) -> tuple[AnyEnv, AnyEnv]:
    """One to practise in and one for exams, which would otherwise break into a practice game."""
    if isinstance(task, str):
        try:
            return gymnasium.make(task), gymnasium.make(task)
        except gymnasium.error.UnregisteredEnv as error:
            raise InputError(str(error)) from None
    if callable(task):
        return task(), task()
    if not hasattr(task, "step"):
        raise InputError("a task is a Gymnasium environment, its name, or a function that makes it")
    try:
        return task, copy.deepcopy(task)
    except TypeError as error:
        raise InputError(
            f"the task can't be copied for exams ({error}): pass a function that makes it"
        ) from None
