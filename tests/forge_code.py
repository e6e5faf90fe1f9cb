"""A student's answers, written apart from the textbook's."""

RETURN = """def discounted_return(rewards, gamma):
    return sum(gamma**t * reward for t, reward in enumerate(rewards))
"""
Q_LEARNING = """def q_learning(Q, s, a, reward, s2, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * max(Q[s2])
    return Q[s][a] + alpha * (target - Q[s][a])
"""
PAST_GAME_OVER = Q_LEARNING.replace("reward if terminated else ", "")
SWEEP = """def value_sweep(V, P, gamma):
    return [
        max(sum(p * (r + gamma * V[s2] * (not over)) for p, s2, r, over in P[s][a]) for a in range(len(P[s])))
        for s in range(len(V))
    ]
"""
TARGETS = """def dqn_targets(rewards, next_values, terminated, truncated, gamma):
    return rewards + gamma * next_values.max(axis=1) * ~terminated
"""
TABLE_AGENT = """def train(env, steps, gamma, seed):
    Q, s = np.zeros((env.observation_space.shape[0], 2)), env.reset()[0].argmax()
    for a in np.random.default_rng(seed).integers(2, size=steps):
        seen, reward, over, cut_short, _ = env.step(a)
        Q[s, a] = reward + gamma * (not over) * max(Q[seen.argmax()])
        s = (env.reset()[0] if over or cut_short else seen).argmax()
    return lambda seen: seen @ Q
"""


def file_of(*answers):
    return "\n\n".join(["import numpy as np\n", *answers])


def running(*lines):
    """An answer to the first exercise that does this first."""
    return "def discounted_return(rewards, gamma):\n" + "".join(f"    {line}\n" for line in lines)
