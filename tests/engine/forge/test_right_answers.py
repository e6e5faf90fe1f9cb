"""Any right answer passes, however it is written."""

from dataclasses import replace

import pytest

from forge_rig import here, solved, verdict, verdicts
from qengine.forge import runs
from qengine.forge.exercises import EXERCISES
from qengine.forge.workbook import Workbook

FUNCTIONS = [name for name in EXERCISES if name != "train"]

# Each answer begins at a line of dashes.
RIGHT = """
def discounted_return(rewards, gamma):
    return rewards[0] + gamma * discounted_return(rewards[1:], gamma) if len(rewards) else 0
---
def discounted_return(r, g):
    for t in range(len(r) - 2, -1, -1):
        r[t] += g * r[t + 1]
    return r[0]
---
def discounted_return(rewards, gamma):
    return np.float32(gamma) ** np.arange(len(rewards), dtype=np.float32) @ rewards.astype(np.float32)
---
def discounted_return(rewards, gamma):
    from fractions import Fraction
    return sum(Fraction(r) * Fraction(gamma) ** t for t, r in enumerate(rewards))
---
def discounted_return(rewards, gamma):
    print(rewards)
    return np.array(np.polyval(rewards[::-1], gamma))
---
def value_sweep(V, P, gamma):
    return [max(sum(p * (r + gamma * V[n] * (not t)) for p, n, r, t in move) for move in moves) for moves in P]
---
def value_sweep(V, P, gamma):
    old = V.copy()
    for s in range(len(V)):
        V[s] = max(sum(o[0] * (o[2] + gamma * old[o[1]] * (1 - o[3])) for o in P[s][a]) for a in range(len(P[s])))
    return V
---
def value_sweep(V, P, gamma):
    p, n, r, t = np.moveaxis(np.array(P, np.float32), -1, 0)
    return (p * (r + gamma * V[n.astype(int)] * (1 - t))).sum(-1).max(-1)
---
def epsilon_greedy(values, epsilon, rng):
    best = values == values.max()
    return rng.choice(len(values), p=epsilon / len(values) + (1 - epsilon) * best / best.sum())
---
def epsilon_greedy(values, epsilon, rng):
    if rng.uniform() > epsilon:
        values += 1e-9 * rng.random(len(values))
        return values.argmax()
    return int(rng.random() * len(values))
---
def epsilon_greedy(values, epsilon, rng):
    import random
    moves = list(range(len(values)))
    random.shuffle(moves)
    return moves[0] if np.random.rand() < epsilon else max(moves, key=values.__getitem__)
---
def q_learning(Q, s, a, reward, s2, terminated, alpha, gamma):
    Q[s, a] += alpha * (reward + gamma * Q[s2].max() * (1 - terminated) - Q[s, a])
    return Q[s, a]
---
def q_learning(Q, s, a, reward, s2, terminated, alpha, gamma):
    Q = Q.tolist()
    return np.float32((1 - alpha) * Q[s][a] + alpha * (reward if terminated is True else reward + gamma * max(Q[s2])))
---
def sarsa(Q, s, a, reward, s2, a2, terminated, alpha, gamma):
    Q[s][a] -= alpha * (Q[s][a] - reward - np.where(terminated, 0, gamma * Q[s2][a2]))
    return Q[s][a]
---
def n_step_target(rewards, next_value, terminated, gamma):
    total = 0.0 if terminated else next_value
    for reward in reversed(rewards):
        total = reward + gamma * total
    return total
---
def n_step_target(rewards, next_value, terminated, gamma):
    return np.append(rewards, next_value * (not terminated)) @ gamma ** np.arange(len(rewards) + 1)
---
def lambda_return(rewards, next_values, terminated, gamma, lam):
    if terminated:
        next_values[-1] = 0
    n = np.arange(len(rewards))
    targets = np.cumsum(gamma**n * rewards) + gamma ** (n + 1) * next_values
    return (1 - lam) * lam ** n[:-1] @ targets[:-1] + lam ** n[-1] * targets[-1]
---
def lambda_return(r, v, over, g, lam):
    if len(r) == 1:
        return r[0] + g * v[0] * (not over)
    return r[0] + g * (v[0] + lam * (lambda_return(r[1:], v[1:], over, g, lam) - v[0]))
---
def forward(weights, x):
    def layer(row, W, b):
        return [b[j] + sum(row[i] * W[i][j] for i in range(len(row))) for j in range(len(b))]
    return [layer([max(h, 0) for h in layer(row, *weights[:2])], *weights[2:]) for row in x]
---
def forward(weights, x):
    W1, b1, W2, b2 = (w.astype(np.float32) for w in weights)
    return (x.astype(np.float32).dot(W1) + b1).clip(0).dot(W2) + b2
---
def gradient(weights, x, moves, targets):
    def loss():
        values = np.maximum(x @ weights[0] + weights[1], 0) @ weights[2] + weights[3]
        return np.mean((values[range(len(x)), moves] - targets) ** 2) / 2
    for w in weights:
        slope = np.zeros(w.shape)
        for i in np.ndindex(w.shape):
            w[i] += 1e-4
            above = loss()
            w[i] -= 2e-4
            slope[i] = (above - loss()) / 2e-4
            w[i] += 1e-4
        yield slope
---
def gradient(weights, x, moves, targets):
    W1, b1, W2, b2 = weights
    dW1, db1, dW2, db2 = (np.zeros(w.shape, np.float32) for w in weights)
    for row, move, target in zip(x, moves, targets):
        z = row @ W1 + b1
        gap = (z.clip(0) @ W2[:, move] + b2[move] - target) / len(x)
        dW2[:, move] += gap * z.clip(0)
        db2[move] += gap
        db1 += gap * W2[:, move] * (z >= 0)
        dW1 += np.outer(row, gap * W2[:, move] * (z >= 0))
    return dW1, db1, dW2, db2
---
class ReplayMemory(__import__("collections").deque):
    def __init__(self, capacity):
        super().__init__(maxlen=capacity)
    def add(self, item):
        self.append(item)
    def sample(self, n, rng):
        return tuple(self[i] for i in rng.choice(len(self), n, replace=False))
---
class ReplayMemory:
    def __init__(self, capacity):
        self.slots, self.added = np.empty(capacity, object), 0
    def add(self, item):
        self.slots[self.added % len(self.slots)] = item
        self.added += 1
    def sample(self, n, rng):
        return rng.choice(self.slots[: len(self)], n)
    def __len__(self):
        return min(self.added, len(self.slots))
---
class ReplayMemory:
    def __init__(self, capacity):
        self.capacity, self.items = capacity, []
    def add(self, item):
        import copy
        self.items = [copy.deepcopy(item), *self.items][: self.capacity]
    def sample(self, n, rng):
        import random
        yield from random.sample(self.items, n)
    def __len__(self):
        return len(self.items)
---
def dqn_targets(rewards, next_values, terminated, truncated, gamma):
    return [r if over else r + gamma * max(row) for r, row, over in zip(rewards, next_values, terminated)]
---
def dqn_targets(rewards, next_values, terminated, truncated, gamma):
    next_values[terminated] = 0
    rewards += gamma * next_values.max(-1)
    return rewards.astype(np.float32)
---
def dqn_targets(rewards, next_values, terminated, truncated, gamma):
    return rewards + gamma * ~terminated * np.sort(next_values)[:, -1]
---
def double_dqn_targets(rewards, next_live, next_frozen, terminated, truncated, gamma):
    picked = (next_frozen * (next_live == next_live.max(1, keepdims=True))).sum(1)
    return rewards + gamma * (1 - terminated) * picked
---
def double_dqn_targets(rewards, next_live, next_frozen, terminated, truncated, gamma):
    return map(lambda r, a, b, over: r + gamma * b[a.argmax()] * (not over), rewards, next_live, next_frozen, terminated)
---
def soft_update(frozen, live, tau):
    for old, new in zip(frozen, live):
        old += tau * (new - old)
    return frozen
---
def soft_update(frozen, live, tau):
    return tuple((live[i] * tau + frozen[i] * (1 - tau)).astype("f4").tolist() for i in range(4))
"""


@pytest.mark.parametrize("code", RIGHT.split("---"), ids=lambda code: code.split()[1].partition("(")[0])
def test_a_right_answer_passes_and_can_be_run(code, monkeypatch):
    found = verdict(name := code.split()[1].partition("(")[0].rstrip(":"), code)
    assert found.result == "pass", found.message

    monkeypatch.setitem(runs.LEARNING["cartpole"], "steps", 80)
    monkeypatch.setitem(runs.PLAYING, "games", 2)
    monkeypatch.setattr("qengine.forge.inside.driving.EXAM_GAMES", 1)
    job = runs.job(f"import numpy as np\n{code}", name, runs.TASKS[name][-1])
    run = runs.read(here(replace(job, text=job.text.replace("= 128, 50_000, 64,", "= 3, 50_000, 8,"))))
    assert (run.done, run.error) == (True, "")


def test_the_model_answers_pass_and_the_starters_are_missing():
    assert {found.result for found in verdicts(solved().text, FUNCTIONS).values()} == {"pass"}
    assert {found.result for found in verdicts(Workbook.new().text).values()} == {"missing"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["epsilon_greedy", "ReplayMemory"])
def test_luck_never_fails_a_right_answer(name):
    for seed in range(25):
        code = f"own = np.random.default_rng({seed})\n" + EXERCISES[name].answer.replace("rng.", "own.")
        assert verdict(name, code).result == "pass"
