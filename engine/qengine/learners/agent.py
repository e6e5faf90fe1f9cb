"""A whole DQN agent: it acts, remembers, replays, and syncs its frozen copy, all on schedule.

It plays any number of games at once: every array has a row for each game.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from qengine.learners.dqn import DQN
from qengine.learners.dqn_settings import DQNSettings
from qengine.learners.policy import epsilon_greedy
from qengine.learners.prioritized import PrioritizedMemory
from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import NStep, Transitions
from qengine.network.network import Architecture, Network
from qengine.td import Array, Update


class Agent:
    def __init__(self, network: Network, settings: DQNSettings, steps: int = 0) -> None:
        self.learner = DQN(network)
        self.memory = ReplayMemory(settings.memory)
        self.windows = NStep(settings.n_step)
        self.rng = np.random.default_rng([settings.seed, steps, 1])
        self.steps = steps
        self.updates = self.syncs = 0
        self.values: Array = np.zeros(0)
        """The values behind the latest moves."""
        self.change(settings)

    @classmethod
    def new(cls, inputs: int, moves: int, **settings: object) -> Self:
        """An untrained agent that sees `inputs` numbers. Takes any of `DQNSettings` by name."""
        chosen = DQNSettings.of(**settings)
        return cls(new_network(chosen.network_for(inputs, moves), chosen), chosen)

    def change(self, settings: DQNSettings) -> None:
        """Take up new settings, keeping the network and the memories that fit."""
        self.settings = settings
        learner = self.learner
        learner.loss, learner.double, learner.use_frozen = settings.loss, settings.double, settings.frozen
        if settings.n_step != self.windows.n:
            self.close_windows()
            self.windows = NStep(settings.n_step)
        if settings.memory != self.memory.capacity:
            self.memory.resize(settings.memory)
        if settings.prioritized != isinstance(self.memory, PrioritizedMemory):
            old = self.memory
            self.memory = (PrioritizedMemory if settings.prioritized else ReplayMemory)(settings.memory)
            if len(old):
                self.memory.add(old.stored.take(old.newest(len(old))))

    def act(self, senses: ArrayLike) -> Array:
        """A move for each game, exploring as the schedule says."""
        self._shake(self.rng, self.learner.live)
        self.values = self.learner.live.values(np.asarray(senses))
        self._shake(None, self.learner.live)
        moves: Array = epsilon_greedy(self.values, self.settings.epsilon_at(self.steps), self.rng)
        return moves

    def best_moves(self, senses: ArrayLike) -> Array:
        """A move for each game, with no exploring."""
        moves: Array = self.learner.live.values(np.asarray(senses)).argmax(axis=-1)
        return moves

    def observe(
        self,
        senses: ArrayLike,
        moves: ArrayLike,
        rewards: ArrayLike,
        next_senses: ArrayLike,
        over: ArrayLike,
        cut_short: ArrayLike,
        story: Array | None = None,
    ) -> list[Update]:
        """Remember one move of each game, then do the updates and syncs that have fallen due."""
        settings = self.settings
        discounts = np.where(over, 0, settings.gamma)  # A game that was only cut short still has a future.
        step = Transitions(
            np.array(senses),
            np.array(moves),
            np.array(rewards),
            discounts,
            np.array(next_senses),
            story=story,
        )
        if window := self.windows.add(step, np.logical_or(over, cut_short)):
            self.memory.add(window)

        ready = len(self.memory) >= max(1, min(settings.learn_after, settings.memory))
        updates: list[Update] = []
        first, self.steps = self.steps + 1, self.steps + len(discounts)
        for count in range(first, self.steps + 1):
            if ready and count % settings.update_every == 0:
                updates.append(self._update(steps_ago=self.steps - count))
            if count % settings.sync_every == 0 and settings.sync == "hard":
                self.learner.sync()
                self.syncs += 1
        return updates

    def close_windows(self) -> None:
        """Remember the last few moves now, without waiting for the moves after them."""
        for window in self.windows.flush():
            self.memory.add(window)

    def _update(self, steps_ago: int) -> Update:
        settings, learner, memory = self.settings, self.learner, self.memory
        learner.optimiser.learning_rate = settings.learning_rate_at(self.steps)
        self._shake(self.rng, learner.live, learner.frozen)
        try:
            if not settings.replay:
                latest = memory.newest(steps_ago + settings.update_every)[: settings.update_every]
                update = learner.learn(memory.stored.take(latest))
            elif isinstance(memory, PrioritizedMemory):
                slots, importance = memory.draw(settings.batch, self.rng)
                update = learner.learn(memory.stored.take(slots), importance)
                memory.note_gaps(slots, update.gap)
            else:
                update = learner.learn(memory.sample(settings.batch, self.rng))
        finally:
            self._shake(None, learner.live, learner.frozen)
        if settings.sync == "soft":
            learner.sync(settings.tau)
        self.updates += 1
        return update

    def _shake(self, rng: np.random.Generator | None, *networks: Network) -> None:
        """Noise lasts for one move or update only, so onlookers and exams always see a still network."""
        if self.settings.noisy:
            for network in networks:
                network.shake(rng)


def new_network(architecture: Architecture, settings: DQNSettings) -> Network:
    return Network(architecture, np.random.default_rng(settings.seed), gain=settings.gain)
