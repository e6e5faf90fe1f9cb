"""The whole of DQN (Mnih and others, 2015): act, remember, sample, learn, sync."""

from collections.abc import Callable
from typing import Any

import numpy as np

from qengine.textbook.adam import Adam
from qengine.textbook.network import forward, gradient, new_weights
from qengine.textbook.replay import ReplayMemory
from qengine.textbook.tables import epsilon_greedy
from qengine.textbook.targets import double_dqn_targets, soft_update

HIDDEN, MEMORY, BATCH, LEARN_EVERY, RATE, TAU = 128, 50_000, 64, 4, 0.002, 0.2


def train(env: Any, steps: int, gamma: float, seed: int) -> Callable[[np.ndarray], np.ndarray]:
    """Learns a Gymnasium task. Returns a function from one observation to the moves' values."""
    rng = np.random.default_rng(seed)
    live = new_weights(env.observation_space.shape[0], HIDDEN, env.action_space.n, rng)
    frozen = [array.copy() for array in live]
    memory, adam = ReplayMemory(MEMORY), Adam(live)

    def values(observation: np.ndarray) -> np.ndarray:
        return np.ravel(forward(live, np.array([observation])))

    state, _ = env.reset(seed=seed)
    for step in range(1, steps + 1):
        # Act: at random to begin with, and less so as the guesses improve.
        epsilon = max(0.05, 1 - 5 * step / steps)
        move = epsilon_greedy(values(state), epsilon, rng)
        next_state, reward, terminated, truncated, _ = env.step(move)

        # Remember.
        memory.add((state, move, reward, next_state, terminated, truncated))
        state = env.reset()[0] if terminated or truncated else next_state

        if len(memory) >= BATCH and step % LEARN_EVERY == 0:
            # Sample, and turn the rows into one array for each field.
            batch = zip(*memory.sample(BATCH, rng), strict=True)
            x, moves, rewards, x2, over, cut_short = map(np.array, batch)

            # Learn: nudge the guesses towards their targets, more gently as time runs out.
            next_live, next_frozen = forward(live, x2), forward(frozen, x2)
            targets = double_dqn_targets(rewards, next_live, next_frozen, over, cut_short, gamma)
            adam.step(live, gradient(live, x, moves, targets), RATE * (1 - step / steps))

            # Sync: the frozen copy trails the live network.
            frozen = soft_update(frozen, live, TAU)
    return values
