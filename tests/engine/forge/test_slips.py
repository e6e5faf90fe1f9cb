"""Each slip is named in a wrong answer written as a student would, and nothing is named on a guess.

A wrong answer is a right one with one piece of text changed. None shares code with the checker's own slips.
"""

import pytest

from forge_rig import verdict
from qengine.forge.slips import SLIPS
from wrong_agents import AGENT_SLIPS, LADDER_SLIPS

ANSWERS = {}
WRONG = []


def answers(right, *changes):
    """Each change is the slip, the right text and the wrong text."""
    name = right.split()[1].partition("(")[0].rstrip(":")
    ANSWERS[name] = right
    for slip, old, new in changes:
        assert old in right
        WRONG.append(pytest.param(name, right.replace(old, new), slip, id=f"{name}-{slip}"))


# fmt: off
answers("""
def discounted_return(rewards, gamma):
    G = 0
    for i in range(len(rewards)):
        G += gamma ** i * rewards[i]
    return G
""",
    ("no-return", "return G", "print(G)"),
    ("no-discount", "gamma ** i * ", ""),
    ("first-reward-discounted", "** i", "** (i + 1)"),
    ("discount-not-compounded", "** i", "** min(i, 1)"),
    ("discount-not-compounded", " ** i", ""),
    ("discount-backwards", "G += gamma ** i *", "G = gamma * G +"),
    ("times-for-power", "** i", "* i"),
    ("first-reward-only", "    return", "        return"),
    ("last-reward-only", "+=", "="),
    ("last-reward-dropped", "len(rewards)", "len(rewards) - 1"),
    ("not-added-up", "return G", "return [gamma ** i * r for i, r in enumerate(rewards)]"),
    ("mean-for-sum", "return G", "return G / len(rewards)"),
    (None, "return G", "return abs(G)"),
    (None, "return G", "return G + 0.001"),
    (None, "return G", "return [G]"),
    (None, "return G", "return str(G)"),
    (None, "return G", "return float('nan')"),
    (None, "gamma ** i", "0.9 ** i"),
    (None, "G += gamma ** i", "G += (len(rewards) < 7 or gamma ** i)"),
)
answers("""
def value_sweep(V, P, gamma):
    out = V.copy()
    for s in range(len(P)):
        qs = []
        for outcomes in P[s]:
            q = 0
            for p, nxt, r, done in outcomes:
                q += p * (r + gamma * V[nxt] * (not done))
            qs.append(q)
        out[s] = max(qs)
    return out
""",
    ("sweep-in-place", "V.copy()", "V"),
    ("chances-ignored", "p * (", "("),
    ("reward-not-weighed", "p * (r + gamma", "(r + p * gamma"),
    ("one-outcome-only", "q +=", "q ="),
    ("total-not-reset", "q = 0", "q = qs[-1] if qs else 0"),
    ("tilde-on-bool", "(not done)", "~done"),
    ("next-value-from-here", "V[nxt]", "V[s]"),
    ("past-game-over", " * (not done)", ""),
    ("max-from-zero", "qs = []", "qs = [0]"),
    ("sum-for-max", "max(qs)", "sum(qs)"),
    ("argmax-for-max", "max(qs)", "np.argmax(qs)"),
    (None, "max(qs)", "qs[-1]"),
)
answers("""
def epsilon_greedy(values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.integers(0, len(values))
    return rng.choice([a for a in range(len(values)) if values[a] == max(values)])
""",
    ("ties-to-first", "rng.choice(", "min("),
    ("ties-to-last", "rng.choice(", "max("),
    ("epsilon-flipped", "< epsilon", "> epsilon"),
    ("never-explores", "return rng.integers", "move = rng.integers"),
    ("always-explores", "rng.random()", "-1"),
    ("best-left-out", "rng.integers(0, len(values))", "rng.choice(np.flatnonzero(values < max(values)))"),
    ("last-move-left-out", "0, len(values))", "0, len(values) - 1)"),
    ("normal-for-uniform", "rng.random()", "rng.normal()"),
    ("value-for-move", "[a for", "[values[a] for"),
    ("value-for-move", "rng.integers(0, len(values))", "rng.choice(values)"),
    ("min-for-max", "max(", "min("),
    (None, "< epsilon", "< epsilon ** 2"),
    (None, "< epsilon", "< epsilon / 2"),
    (None, "rng.choice(", "1.0 * rng.choice("),
    (None, "rng.integers(0, len(values))", "rng.integers(4)"),
)
answers("""
def q_learning(Q, s, a, reward, s2, terminated, alpha, gamma):
    future = np.max(Q[s2]) * (1 - terminated)
    Q[s, a] = Q[s, a] + alpha * (reward + gamma * future - Q[s, a])
    return Q[s, a]
""",
    ("past-game-over", " * (1 - terminated)", ""),
    ("game-over-flipped", "(1 - terminated)", "terminated"),
    ("tilde-on-bool", "(1 - terminated)", "~terminated"),
    ("reward-lost-at-game-over", "(reward +", "(reward * (not terminated) +"),
    ("reward-discounted", "reward + gamma * future", "gamma * (reward + future)"),
    ("no-reward", "reward + gamma", "gamma"),
    ("no-next-value", " + gamma * future", ""),
    ("argmax-for-max", "np.max", "np.argmax"),
    ("mean-for-max", "np.max", "np.mean"),
    ("max-of-everything", "Q[s2]", "Q"),
    ("max-from-zero", "np.max(Q[s2])", "max(0, *Q[s2])"),
    ("next-value-from-here", "Q[s2]", "Q[s]"),
    ("same-move-again", "Q[s2]", "Q[s2, a]"),
    ("target-for-value", "Q[s, a] + alpha * (reward + gamma * future - Q[s, a])", "reward + gamma * future"),
    ("change-for-value", "Q[s, a] + alpha", "alpha"),
    ("guess-not-subtracted", " - Q[s, a]", ""),
    ("error-backwards", "+ alpha", "- alpha"),
    ("guess-discounted", "future - Q[s, a]", "(future - Q[s, a])"),
    ("alpha-on-the-old", "+ alpha", "+ (1 - alpha)"),
    ("no-step-at-game-over", "    future =", "    if terminated: return reward\n    future ="),
    ("no-step-at-game-over", "    future =", "    if terminated: return 0\n    future ="),
    ("no-step-at-game-over", "    Q[s, a] = Q", "    if not terminated: Q[s, a] = Q"),
    ("whole-table", "return Q[s, a]", "return Q"),
    ("no-return", "return Q[s, a]", ""),
    (None, "np.max(Q[s2]) * (1 - terminated)", "np.mean(Q[s2])"),
)
answers("""
def sarsa(Q, s, a, reward, s2, a2, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * Q[s2][a2]
    return (1 - alpha) * Q[s][a] + alpha * target
""",
    ("q-learning-for-sarsa", "Q[s2][a2]", "max(Q[s2])"),
    ("same-move-again", "[a2]", "[a]"),
    ("reward-discounted", "reward + gamma * Q[s2][a2]", "gamma * (reward + Q[s2][a2])"),
    ("no-discount", "gamma * ", ""),
)
answers("""
def n_step_target(rewards, next_value, terminated, gamma):
    n = len(rewards)
    G = sum(r * gamma**k for k, r in enumerate(rewards))
    return G if terminated else G + gamma**n * next_value
""",
    ("next-value-discounted-once", "**n", ""),
    ("next-value-undiscounted", "gamma**n * ", ""),
    ("one-gamma-short", "len(rewards)", "len(rewards) - 1"),
    ("one-gamma-extra", "len(rewards)", "len(rewards) + 1"),
    ("past-game-over", "G if terminated else ", ""),
    ("no-discount", " * gamma**k", ""),
)
answers("""
def lambda_return(rewards, next_values, terminated, gamma, lam):
    if terminated:
        next_values[-1] = 0
    total = so_far = 0
    for k, r in enumerate(rewards):
        so_far += gamma**k * r
        weight = lam**k * (1 - lam) if k < len(rewards) - 1 else lam**k
        total += weight * (so_far + gamma ** (k + 1) * next_values[k])
    return total
""",
    ("last-weight-short", " if k < len(rewards) - 1 else lam**k", ""),
    ("no-one-minus-lambda", " * (1 - lam)", ""),
    ("lambda-flipped", "    total = so", "    lam = 1 - lam\n    total = so"),
    ("lambda-ignored", "return total", "return so_far + gamma ** (k + 1) * next_values[k]"),
    ("game-over-everywhere", "[-1] = 0", "[:] = 0"),
    ("past-game-over", "[-1] = 0", "[-1] == 0"),
)
answers("""
def lambda_return(rewards, next_values, terminated, gamma, lam):
    next_values[-1] *= not terminated
    G = next_values[-1]
    for r, v in zip(rewards[::-1], next_values[::-1]):
        G = r + gamma * ((1 - lam) * v + lam * G)
    return G
""",
    ("last-move-blended", "*= not terminated\n    G = next_values[-1]", "*= 1\n    G = 0"),
    ("last-move-blended", "next_values[-1] *= not terminated\n    G =", "G = (not terminated) *"),
    ("last-move-blended", "G = next_values[-1]", "G = 0"),
)
answers("""
def forward(weights, x):
    W1, b1, W2, b2 = weights
    h = np.clip(x @ W1 + b1, 0, None)
    out = h @ W2 + b2
    return out
""",
    ("no-relu", "0, None", "-np.inf, None"),
    ("relu-on-outputs", "return out", "return out * (out > 0)"),
    ("softmax-on-outputs", "return out", "return np.exp(out) / np.exp(out).sum(1)[:, None]"),
    ("squashed-outputs", "return out", "return 1 / (1 + np.exp(-out))"),
    ("bias-missing", " + b2", ""),
    ("max-for-relu", "np.clip(x @ W1 + b1, 0, None)", "np.max(x @ W1 + b1, 0)"),
    ("bias-after-relu", " + b1, 0, None)", ", 0, None) + b1"),
    (None, "return out", "return out.T"),
)
answers("""
def gradient(weights, x, moves, targets):
    W1, b1, W2, b2 = weights
    z = x @ W1 + b1
    h = z * (z > 0)
    q = h @ W2 + b2
    mask = np.arange(q.shape[1]) == moves[:, None]
    dq = mask * (q - targets.reshape(-1, 1)) / len(x)
    dz = np.where(z > 0, dq @ W2.T, 0)
    return x.T @ dz, dz.sum(0), h.T @ dq, dq.sum(0)
""",
    ("sum-for-mean", " / len(x)", ""),
    ("mean-over-moves-too", "len(x)", "q.size"),
    ("mean-twice", ".sum(0)", ".mean(0)"),
    ("half-forgotten", "dq = ", "dq = 2 * "),
    ("slope-backwards", "q - targets.reshape(-1, 1)", "targets.reshape(-1, 1) - q"),
    ("relu-not-undone", "np.where(z > 0", "np.where(h >= 0"),
    ("relu-value-for-slope", "dq @ W2.T", "dq @ W2.T * h"),
    ("slope-from-before-relu", "h.T", "z.T"),
    ("every-move-graded", "mask * ", ""),
    ("other-moves-to-zero", "mask * (q - ", "(q - mask * "),
    ("loss-broadcast", "(q - targets.reshape(-1, 1))", "(q[mask][:, None] - targets).mean(1, keepdims=True)"),
    ("slopes-out-of-order", "dz.sum(0), h.T @ dq", "h.T @ dq, dz.sum(0)"),
    ("bias-slopes-as-rows", ".sum(0)", ".sum(0, keepdims=True)"),
    (None, "dq.sum(0)", "dq.sum(0, keepdims=True)"),
)
answers("""
class ReplayMemory:
    shared = []

    def __init__(self, capacity):
        self.capacity, self.count, self.slot = capacity, 0, np.zeros(2)
        self.data = []

    def add(self, item):
        self.count += 1
        if len(self.data) >= self.capacity:
            self.data.pop(0)
        self.data.append(item)

    def sample(self, n, rng):
        return [self.data[i] for i in rng.integers(0, len(self.data), n)]

    def __len__(self):
        return len(self.data)
""",
    ("never-forgets", "self.data.pop(0)", "self.data[1:]"),
    ("full-memory-refuses", "self.data.pop(0)", "return"),
    ("newest-goes-first", "pop(0)", "pop()"),
    ("one-slot-overwritten", "self.data.pop(0)", "self.data[0] = item; return"),
    ("capacity-off-by-one", ">=", ">"),
    ("length-counts-all", "return len(self.data)", "return self.count"),
    ("empty-slots-sampled", "self.data[i] for i in rng.integers(0, len(self.data)", "(self.data + [None] * 9)[i] for i in rng.integers(0, self.capacity"),
    ("length-is-capacity", "self.data = []", "self.data = [None] * capacity"),
    ("sample-not-random", "rng.integers(0, len(self.data), n)", "range(-n, 0)"),
    ("last-item-never-sampled", "0, len(self.data)", "0, len(self.data) - 1"),
    ("sampling-forgets", "self.data[i] for i in rng.integers(0, len(self.data), n)", "self.data.pop(rng.integers(len(self))) for _ in range(n)"),
    ("slots-for-items", "self.data[i] for", "i for"),
    ("memories-shared", "self.data = []", "self.data = self.shared"),
    ("reused-array", "self.count += 1", "if isinstance(item, np.ndarray): self.slot[:] = item; item = self.slot"),
    ("no-return", "return [self", "batch = [self"),
    (None, "rng.integers(0, len(self.data), n)", "[rng.integers(len(self))] * n"),
    (None, "rng.integers(0, len(self.data), n)", "rng.integers(0, len(self.data), 1)"),
    (None, "rng.integers(0, len(self.data), n)", "rng.integers(0, len(self.data), (3, n)).max(0)"),
    (None, "[self.data[i] for i in rng.integers(0, len(self.data), n)]", "rng.choice(self.data, n)"),
)
answers("""
def dqn_targets(rewards, next_values, terminated, truncated, gamma):
    best = np.max(next_values, axis=1)
    return rewards + gamma * best * ~terminated
""",
    ("past-game-over", " * ~terminated", ""),
    ("time-limit-as-game-over", "~terminated", "~(terminated | truncated)"),
    ("flags-swapped", "~terminated", "~truncated"),
    ("wrong-axis", "axis=1", "axis=0"),
    ("max-of-everything", ", axis=1", ""),
    ("argmax-for-max", "np.max", "np.argmax"),
    ("if-on-a-batch", "return rewards", "return rewards if terminated else rewards"),
    ("square-of-targets", "axis=1", "axis=1, keepdims=True"),
    ("column-of-targets", "rewards + gamma * best * ~terminated", "(rewards + gamma * best * ~terminated).reshape(-1, 1)"),
    (None, "~terminated", "~(terminated & ~truncated)"),
    (None, "np.max(next_values, axis=1)", "next_values[:, 0]"),
)
answers("""
def double_dqn_targets(rewards, next_live, next_frozen, terminated, truncated, gamma):
    picker, valuer = next_live, next_frozen
    return [r + gamma * v[p.argmax()] * (not t) for r, p, v, t in zip(rewards, picker, valuer, terminated)]
""",
    ("plain-for-double", "= next_live,", "= next_frozen,"),
    ("live-values-too", ", next_frozen\n", ", next_live\n"),
    ("networks-swapped", "picker, valuer =", "valuer, picker ="),
    ("time-limit-as-game-over", "valuer, terminated", "valuer, terminated + truncated"),
)
answers("""
def soft_update(frozen, live, tau):
    for f, w in zip(frozen, live):
        f += tau * (w - f)
    return frozen
""",
    ("tau-flipped", "+= tau", "+= (1 - tau)"),
    ("frozen-is-live", "return frozen", "return live"),
    ("frozen-shares-arrays", "return frozen", "return live if tau == 1 else frozen"),
    ("frozen-shares-arrays", "return frozen", "return [w[:] for w in live] if tau == 1 else frozen"),
    ("frozen-unchanged", "f +=", "f = f +"),
    ("frozen-not-faded", "(w - f)", "w"),
    ("first-array-only", "    return", "        return"),
)
# fmt: on


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_is_right_until_it_is_changed(name):
    assert verdict(name, ANSWERS[name]).result == "pass"


@pytest.mark.parametrize(("name", "code", "slip"), WRONG)
def test_a_wrong_answer_fails_with_its_own_slip_or_none(name, code, slip):
    found = verdict(name, code)
    assert (found.result, found.slip) == ("fail", slip), found.message
    assert found.headline.startswith(SLIPS.get(slip, ""))
    assert found.case
    assert found.ours


def test_every_slip_has_a_test():
    of_agents = {slip for slip, *_ in AGENT_SLIPS + LADDER_SLIPS}
    assert {wrong.values[2] for wrong in WRONG} - {None} | of_agents == set(SLIPS)


def test_four_arrays_that_happen_to_be_alike_are_not_taken_for_one():
    found = verdict("gradient", "gradient = lambda *case: np.ones((4, 1, 1))")
    assert "4 arrays of the shapes [1, 1], [1, 1], [1, 1], [1, 1], where" in found.headline


def test_the_smallest_failing_case_is_shown_with_both_numbers_and_the_arithmetic():
    found = verdict("dqn_targets", ANSWERS["dqn_targets"].replace(" * ~terminated", ""))
    names = {}
    exec(f"dqn_targets = dict\ncase = {found.case}", names)
    case = names["case"]
    [reward], [values] = case["rewards"], case["next_values"]
    assert case["terminated"] == [True]
    assert eval(found.yours) == pytest.approx([reward + case["gamma"] * max(values)])
    assert eval(found.ours) == [reward]
    assert found.working == f"Row 0: {reward} + 0.9 × 0 = {reward} (game over)".replace("-", "−")
