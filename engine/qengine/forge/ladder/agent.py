"""The last exercise: a whole DQN."""

from qengine.forge.answers import answer
from qengine.forge.exercise import Exercise
from qengine.forge.tiny_tasks import DELAYED, GAMMA
from qengine.forge.wording import literal

GIVEN = "\n\n".join(
    ["# These are ready for you to use. The numbers are enough for CartPole.\n" + answer("constants"),
     answer("new_weights"), answer("Adam")]
)  # fmt: skip
STARTER = '''def train(env, steps, gamma, seed):
    """Plays and learns for this many steps. Returns a function from one observation to the moves' values."""
    raise NotImplementedError
'''

TRAIN = Exercise(
    "train",
    "A whole DQN",
    "Put your parts together, the frozen copy among them. `env` is a Gymnasium task: `env.reset()` gives "
    "`(observation, info)`, and `env.step(move)` gives `(observation, reward, terminated, truncated, info)`. "
    "An observation has `env.observation_space.shape[0]` numbers, and there are `env.action_space.n` moves. "
    "Play for `steps` moves, learning as you go, and return a function from one observation to the moves' "
    "values.",
    "each step: act, remember, sample, learn, sync",
    "#arcade",
    "Watch this loop learn the maze in the Arcade",
    f"{GIVEN}\n\n{STARTER}",
    (
        "Before the loop, make `rng = np.random.default_rng(seed)`, the live weights, a frozen copy of each "
        "array, a `ReplayMemory(MEMORY)` and an `Adam(live)`.",
        "Act with `epsilon_greedy` on `forward(live, np.array([state]))[0]`. Let ε fall from 1 to 0.05 over "
        "the first fifth of the steps.",
        "Remember the state, move, reward, next state and both flags. Then move on to the next state, or to "
        "`env.reset()[0]` if either flag is true.",
        "Every `LEARN_EVERY` steps, once the memory holds a `BATCH`, sample one. `map(np.array, "
        "zip(*batch))` turns its rows into an array for each field.",
        "Find the targets, call `adam.step(live, gradient(…), rate)`, and give the frozen copy a "
        "`soft_update`. The values end steadier if the rate falls from `RATE` to 0.",
    ),
    None,
    f"A tiny task: {DELAYED.story}\nAfter values = train(env, 1000, {GAMMA}, 0):\n"
    + "\n".join(
        f"values({literal([int(s == i) for i in range(len(DELAYED.table))])}) is close to {literal(row)}"
        for s, row in enumerate(DELAYED.truth)
    ),
    f"{GIVEN}\n\n{answer('train')}",
)
