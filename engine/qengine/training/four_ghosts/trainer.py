"""An agent and its practice games. In a round every game makes one decision, and then the network learns."""

import math
from collections import deque
from collections.abc import Callable
from concurrent import futures
from dataclasses import dataclass
from typing import Any

import numpy as np

from qengine.games import Games, View
from qengine.learners.agent import Agent
from qengine.learners.dqn_settings import DQNSettings
from qengine.learners.practice import Played, Practice
from qengine.network.brain import Brain
from qengine.network.network import Network
from qengine.td import Array, Numbers
from qengine.training.four_ghosts.pilot import GAME, senses_name
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import Batch

PRACTICE_SEEDS = (2**33, 2**50)
"""Above every seed that exams and validation use."""
WARM_UP_SHARE = 0.05
"""Learning waits until the memory is this full."""


@dataclass(frozen=True)
class Schedule(DQNSettings):
    """A recipe in the agent's terms. Each game keeps to an ε of its own."""

    epsilons: Numbers = None

    def __post_init__(self) -> None:
        """The recipe has been checked, against limits that are wider than a knob's."""

    @classmethod
    def for_recipe(cls, recipe: Recipe) -> "Schedule":
        alike = ("seed", "n_step", "loss", "learning_rate", "final_rate", "batch", "memory")
        update_every = max(recipe.games // recipe.updates, 1)
        return cls(
            **{name: getattr(recipe, name) for name in alike},
            settle_steps=recipe.steps,
            update_every=update_every,
            sync_every=update_every * recipe.sync_every,
            learn_after=math.ceil(WARM_UP_SHARE * min(recipe.memory, recipe.steps)),
            epsilons=np.geomspace(recipe.epsilon_most, recipe.epsilon_least, recipe.games),
        )

    def epsilon_at(self, step: int) -> Numbers:
        return self.epsilons


class PracticeOnSecondCore(Practice):
    """The games move on another core while the agent learns, so it hears of each move a round late."""

    def __init__(self, games: Games, on_end: Callable[[Array], object]) -> None:
        super().__init__(games, on_end)
        self._core = futures.ThreadPoolExecutor(1)
        self._playing: futures.Future[Played | None] | None = None

    def look(self) -> View:
        self.wait()
        return super().look()

    def play(self, moves: Array) -> Played | None:
        last = self.wait()
        self._playing = self._core.submit(super().play, moves)
        return last

    def wait(self) -> Played | None:
        return self._playing.result() if self._playing else None


class Trainee:
    """A recipe's agent, and the luck by which its practice games are dealt."""

    def __init__(self, recipe: Recipe, steps_done: int = 0, network: Network | None = None) -> None:
        self.recipe = recipe
        learning_rng, self._rng = np.random.default_rng([recipe.seed, steps_done]).spawn(2)
        network = network or Network(recipe.architecture, learning_rng, gain=0.7)
        self.agent = Agent(network, Schedule.for_recipe(recipe), steps_done)
        self.agent.rng, self.agent.exploring_rng = learning_rng, self._rng

    def brain(self, record: dict[str, Any]) -> Brain:
        """It shares the live network, so copy it to keep it."""
        return Brain(GAME, senses_name(self.recipe), self.agent.learner.live, self.recipe.write(), record)

    def _deal(self, which: Array) -> tuple[Array, Array]:
        late = self._rng.random(len(which)) < self.recipe.late_starts
        levels = self._rng.integers(1, self.recipe.latest_start, len(which), endpoint=True)
        return self._rng.integers(*PRACTICE_SEEDS, len(which)), np.where(late, levels, 1)


class Trainer(Trainee):
    """Trains outside the browser, where one core can play compiled games as fast as another learns."""

    def __init__(self, recipe: Recipe, steps_done: int = 0) -> None:
        super().__init__(recipe, steps_done)
        self.scores: deque[int] = deque(maxlen=100)
        """The latest of games that started on level 1."""
        self._first_levels = np.ones(recipe.games, np.int64)
        games = Batch(recipe.games, recipe.rewards, self._deal, recipe.search)
        self.practice = PracticeOnSecondCore(games, self._note_ended)

    def play_round(self) -> None:
        self.agent.play_round(self.practice)
        self.practice.wait()

    def _deal(self, which: Array) -> tuple[Array, Array]:
        seeds, self._first_levels[which] = super()._deal(which)
        return seeds, self._first_levels[which]

    def _note_ended(self, which: Array) -> None:
        self.scores.extend(self.practice.games.results(which[self._first_levels[which] == 1]).scores.tolist())
