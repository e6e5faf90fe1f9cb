"""A whole DQN agent, and the one loop by which it learns every game: act, remember, sample, learn, sync.

It plays any number of games at once: every array has a row for each game. A step is one move in one game.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from qengine.errors import InputError
from qengine.learners.checks import checked_flags, checked_moves, checked_rewards, checked_senses
from qengine.learners.dqn import DQN
from qengine.learners.dqn_settings import DQNSettings
from qengine.learners.policy import epsilon_greedy
from qengine.learners.practice import Played, Practice
from qengine.learners.prioritized import PrioritizedMemory
from qengine.learners.replay import ReplayMemory
from qengine.learners.transitions import NStep, Transitions
from qengine.network.network import Network
from qengine.td import Array, Update


class Agent:
    def __init__(self, network: Network, settings: DQNSettings, steps: int = 0) -> None:
        self.learner = DQN(network)
        self.memory = ReplayMemory(settings.memory)
        self.windows = NStep(settings.n_step)
        self.rng = self.exploring_rng = np.random.default_rng([settings.seed, steps, 1])
        self.steps = steps
        self.updates = self.syncs = 0
        self.change(settings)

    @classmethod
    def new(cls, inputs: int, moves: int, **settings: object) -> Self:
        """An untrained agent that sees `inputs` numbers. Takes any of `DQNSettings` by name."""
        if not all(isinstance(count, int | np.integer) and count > 0 for count in (inputs, moves)):
            raise InputError(f"inputs and moves must be whole numbers from 1, not {inputs!r} and {moves!r}")
        chosen = DQNSettings.of(**settings)
        return cls(chosen.new_network(chosen.network_for(int(inputs), int(moves))), chosen)

    # The loop

    def play_round(self, practice: Practice) -> list[Update]:
        """One move in every game, and the learning that falls due. Raises Diverged."""
        view = practice.look()
        played = practice.play(self._act(view.senses, view.allowed))
        return self._study(played) if played else []

    def _study(self, played: Played) -> list[Update]:
        settings, updates = self.settings, []
        self._remember(played)
        ready = len(self.memory) >= max(1, min(settings.learn_after, settings.memory))
        first, self.steps = self.steps + 1, self.steps + len(played.ended)
        for step in range(first, self.steps + 1):
            if ready and step % settings.update_every == 0:
                slots, importance = self._sample(step)
                updates.append(self._learn(slots, importance))
                if settings.sync == "soft":
                    self.learner.sync(settings.tau)
            if settings.sync == "hard" and step % settings.sync_every == 0:
                self.learner.sync()
                self.syncs += 1
        return updates

    def _act(self, senses: Array, allowed: Array | None = None) -> Array:
        self._shake(self.exploring_rng, self.learner.live)
        values = self.learner.live.values(senses, allowed)
        self._shake(None, self.learner.live)
        epsilon = self.settings.epsilon_at(self.steps)
        moves: Array = epsilon_greedy(values, epsilon, self.exploring_rng, allowed)
        return moves

    def _remember(self, played: Played) -> None:
        if window := self.windows.add(*played):
            self.memory.add(window)

    def _sample(self, step: int) -> tuple[Array, Array | None]:
        """All the luck of an update: any noise in the networks, and which memories it learns from."""
        settings = self.settings
        self._shake(self.rng, self.learner.live, self.learner.frozen)
        if settings.replay:
            return self.memory.draw(settings.batch, self.rng)
        # Without replay, the batch is the moves since the last update.
        return self.memory.newest(self.steps - step + settings.update_every)[: settings.update_every], None

    def _learn(self, slots: Array, importance: Array | None) -> Update:
        learner = self.learner
        learner.optimiser.learning_rate = self.settings.learning_rate_at(self.steps)
        try:
            update = learner.descend(self.memory.stored.take(slots), importance)
        finally:
            self._shake(None, learner.live, learner.frozen)
        if self.settings.replay:
            self.memory.note_gaps(slots, update.gap)
        self.updates += 1
        return update

    def _shake(self, rng: np.random.Generator | None, *networks: Network) -> None:
        """Noise lasts for one move or update only, so onlookers and exams always see a still network."""
        if self.settings.noisy:
            for network in networks:
                network.shake(rng)

    # The same loop in two halves, for a program that runs its own game. Each raises InputError for bad input.

    def act(self, senses: ArrayLike) -> Array:
        """A move for each game, exploring as the schedule says."""
        return self._act(checked_senses("senses", senses, self.learner.live.architecture.inputs))

    def observe(
        self,
        senses: ArrayLike,
        moves: ArrayLike,
        rewards: ArrayLike,
        next_senses: ArrayLike,
        over: ArrayLike,
        cut_short: ArrayLike,
    ) -> list[Update]:
        """Remember one move of each game, then do the updates and syncs that have fallen due."""
        shape = self.learner.live.architecture
        senses = checked_senses("senses", senses, shape.inputs, self.windows.games)
        games = len(senses)
        over, cut_short = checked_flags("over", over, games), checked_flags("cut_short", cut_short, games)
        transitions = Transitions(
            senses,
            checked_moves(moves, shape.moves, games),
            checked_rewards(rewards, games),
            np.where(over, 0, self.settings.gamma),  # A game that was only cut short still has a future.
            checked_senses("next_senses", next_senses, shape.inputs, games),
        )
        return self._study(Played(transitions, over | cut_short))

    def best_moves(self, senses: ArrayLike) -> Array:
        """A move for each game, with no exploring."""
        live = self.learner.live
        return live.best_moves(checked_senses("senses", senses, live.architecture.inputs))

    # Turning knobs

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

    def close_windows(self) -> None:
        """Remember the last few moves now, without waiting for the moves after them."""
        for window in self.windows.flush():
            self.memory.add(window)
