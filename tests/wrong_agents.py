"""A DQN that shares no code or recipe with the textbook's, and one change to it for each slip of a whole agent."""

AGENT = """
def train(env, steps, gamma, seed):
    rng = np.random.default_rng(seed)
    n, k = env.observation_space.shape[0], env.action_space.n
    net = {"W1": rng.normal(0, 0.7, (n, 24)), "W2": rng.normal(0, 0.3, (24, k)), "b2": np.full(k, 0.3)}
    target_net = {name: w.copy() for name, w in net.items()}
    S, S2 = np.zeros((2, steps, n))
    A, (R, D) = np.zeros(steps, int), np.zeros((2, steps))

    def Q(p, x):
        out = np.tanh(x @ p["W1"]) @ p["W2"] + p["b2"]
        return out

    obs, info = env.reset(seed=seed)
    for t in range(steps):
        eps = max(0.1, 1 - 2 * t / steps)
        a = env.action_space.sample() if rng.random() < eps else int(np.argmax(Q(net, obs)))
        obs2, r, term, trunc, info = env.step(a)
        S[t], A[t], R[t], S2[t], D[t] = obs, a, r, obs2, term
        obs = obs2
        if term or trunc:
            obs, info = env.reset()
        if t % 60 == 0:
            target_net = {name: w.copy() for name, w in net.items()}
        if t >= 50 and t % 2:
            i = rng.integers(t + 1, size=48)
            x, mask = S[i], np.eye(k)[A[i]]
            y = R[i] + gamma * (1 - D[i]) * Q(target_net, S2[i]).max(1)
            dq = (Q(net, x) - y[:, None]) * mask / 48
            h, lr = np.tanh(x @ net["W1"]), 0.15 * (1.05 - t / steps)
            net["W1"] -= lr * x.T @ (dq @ net["W2"].T * (1 - h * h))
            net["W2"] -= lr * h.T @ dq
            net["b2"] -= lr * dq.sum(0)
    return lambda observation: Q(net, observation)
"""

AGENT_SLIPS = [
    ("old-step", "obs2, r, term, trunc, info = env.step(a)", "obs2, r, term, info = env.step(a); trunc = False"),
    ("old-reset", "obs, info = env.reset(", "obs = env.reset("),
    ("no-reset", "if term or trunc", "if term"),
    ("move-for-values", "Q(net, observation)", "Q(net, observation).argmax()"),
    ("past-game-over", " * (1 - D[i])", ""),
    ("game-over-flipped", "(1 - D[i])", "D[i]"),
    ("reward-lost-at-game-over", "R[i] + gamma", "R[i] * (1 - D[i]) + gamma"),
    ("reward-discounted", "R[i] + gamma", "gamma * R[i] + gamma"),
    ("time-limit-as-game-over", "obs2, term\n", "obs2, term or trunc\n"),
    ("next-state-from-reset", "obs, info = env.reset()", "obs, info = env.reset(); S2[t] = obs"),
    ("next-value-from-here", "S2[i]", "S[i]"),
    ("gamma-ignored", "+ gamma", "+ 0.99"),
    ("rewards-rescaled", "R[i] +", "3 * R[i] +"),
    ("argmax-for-max", ".max(1)", ".argmax(1)"),
    ("mean-for-max", ".max(1)", ".mean(1)"),
    ("min-for-max", ".max(1)", ".min(1)"),
    ("max-of-everything", ".max(1)", ".max()"),
    ("relu-on-outputs", "return out", "return np.maximum(out, 0)"),
    ("softmax-on-outputs", "return out", "return np.exp(out - np.logaddexp(out[..., :1], out[..., 1:]))"),
    ("squashed-outputs", "return out", "return np.tanh(out)"),
    ("loss-broadcast", "y[:, None]", "y.mean()"),
    ("every-move-graded", " * mask", ""),
    ("other-moves-to-zero", "]) * mask", "] * mask)"),
    ("state-never-advanced", "        obs = obs2\n", ""),
    ("state-advanced-early", "= obs, a, r", "= obs2, a, r"),
    ("huge-units", 'np.tanh(x @ p["W1"])', 'np.maximum(255 * x @ p["W1"], 0)'),
    ("senses-ignored", "rng.normal(0, 0.7, (n, 24)), \"W2\": rng.normal(0, 0.3, (24, k))", "np.zeros((n, 24)), \"W2\": np.zeros((24, k))"),
    ("never-synced", "t % 60 == 0", "t == 0"),
    ("no-next-value", "R[i] + gamma", "R[i] + 0"),
    ("never-learns", "lr * ", "0 * "),
    ("exploring-ends-early", "max(0.1, 1 - 2 * t / steps)", "0.3**t"),
]  # fmt: skip

# These are changes to the model answers, as they show in an agent that is built from the earlier exercises.
ADVANCE = "state = env.reset()[0] if terminated or truncated else next_state"
SYNC = "frozen = soft_update(frozen, live, TAU)"
LADDER_SLIPS = [
    ("reused-array", ADVANCE, ADVANCE.replace("state =", "state[:] =")),
    ("reused-array", ADVANCE, "state[:] = next_state; state = env.reset()[0] if terminated or truncated else state"),
    ("no-frozen-copy", "forward(frozen, x2)", "forward(live, x2)"),
    ("no-frozen-copy", "[array.copy() for array in live]", "live", SYNC, "frozen = list(live)"),
]  # fmt: skip
