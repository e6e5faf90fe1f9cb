"""The learning loop. In each round every game makes one decision, and the network gets one update."""

from collections import deque
from concurrent.futures import Executor

import numpy as np

from qengine.learners.dqn import DQN
from qengine.learners.policy import epsilon_greedy
from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import NStep, Transitions
from qengine.network.network import Network
from qengine.network.optimisers import Adam
from qengine.td import Array
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import Batch, Step

PRACTICE_SEEDS = (2**33, 2**50)
"""Above every seed that exams and validation use."""
WARM_UP_SHARE = 0.05
"""Learning waits until the memory is this full."""

GROUP_EDGES = (0.5, 0.65, 0.75, 0.85)
"""The games move in groups: one large, then small ones that either core may take."""


class Trainer:
    def __init__(self, recipe: Recipe, steps_done: int = 0) -> None:
        self.recipe = recipe
        self.steps = steps_done
        self.rng, self.playing_rng = np.random.default_rng([recipe.seed, steps_done]).spawn(2)
        self.learner = DQN(Network(recipe.architecture, self.rng, gain=0.7), Adam(), loss=recipe.loss)
        self.memory = ReplayMemory(recipe.memory)
        self.windows = NStep(recipe.n_step)
        self.warm_up = WARM_UP_SHARE * min(recipe.memory, recipe.steps)
        self.epsilons = np.geomspace(recipe.epsilon_most, recipe.epsilon_least, recipe.games)
        self.practice: deque[int] = deque(maxlen=100)
        """The latest scores of games that started on level 1."""

        self.player = self.learner.live.copy()
        """The live network as it was when the round began."""
        self.latest: tuple[Transitions, Array] | None = None
        self.batch = Batch(recipe.games, recipe.rewards)
        self.everyone = np.arange(recipe.games)
        self.groups = np.split(self.everyone, [int(share * recipe.games) for share in GROUP_EDGES])
        self.first_levels = np.ones(recipe.games, np.int64)
        self.senses, self.allowed = self._start_games(self.everyone)

    def round(self, second_core: Executor) -> None:
        """The games move on one core while the network learns on the other. Neither sees the other's work."""
        self.player.parameters[:] = self.learner.live.parameters
        choosing = second_core.submit(self._choose)

        def advance(group: Array) -> Step:
            return self.batch.advance(group, choosing.result()[group])

        queued = [(group, second_core.submit(advance, group)) for group in self.groups]
        self._remember()
        if len(self.memory) >= self.warm_up:
            self._learn()
        # Learning is the shorter job, so this core then takes groups from the back of the other's queue.
        steps = [advance(group) if waiting.cancel() else waiting.result() for group, waiting in queued[::-1]]
        self._take_in(choosing.result(), Step(*map(np.concatenate, zip(*steps[::-1], strict=True))))
        self.steps += self.recipe.games

    def _choose(self) -> Array:
        values = self.player.values(self.senses, self.allowed)
        moves: Array = epsilon_greedy(values, self.epsilons, self.playing_rng, self.allowed)
        return moves

    def _take_in(self, moves: Array, step: Step) -> None:
        rewards, discounts, finished, senses, allowed = step
        chosen = self.senses[self.everyone, moves]
        self.latest = Transitions(chosen, moves, rewards, discounts, senses, allowed), finished
        self.senses, self.allowed = senses, allowed
        if finished.any():
            self._replace_games(self.everyone[finished])

    def _remember(self) -> None:
        if self.latest is not None and (windows := self.windows.add(*self.latest)) is not None:
            self.memory.add(windows)

    def _learn(self) -> None:
        recipe, learner = self.recipe, self.learner
        fallen = (1 - recipe.final_rate) * self.steps / recipe.steps
        learner.optimiser.learning_rate = recipe.learning_rate * (1 - fallen)
        learner.learn(self.memory.sample(recipe.batch, self.rng))
        if self.steps // recipe.games % recipe.sync_every == 0:
            learner.sync()

    def _replace_games(self, which: Array) -> None:
        self.practice.extend(self.batch.read("score", which[self.first_levels[which] == 1]).tolist())
        # Copies, because the last positions of the old games still wait in the n-step windows.
        self.senses, self.allowed = self.senses.copy(), self.allowed.copy()
        self.senses[which], self.allowed[which] = self._start_games(which)

    def _start_games(self, which: Array) -> tuple[Array, Array]:
        late = self.playing_rng.random(len(which)) < self.recipe.late_starts
        levels = self.playing_rng.integers(1, self.recipe.latest_start, len(which), endpoint=True)
        self.first_levels[which] = np.where(late, levels, 1)
        seeds = self.playing_rng.integers(*PRACTICE_SEEDS, len(which))
        return self.batch.start(which, seeds, self.first_levels[which])
