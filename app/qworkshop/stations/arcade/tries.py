"""Things to try. Each runs a new brain in Turbo, apart from a trained brain's test drive."""

from qengine.training.arcade.experiments import ON_TASKS
from qengine.training.recipes import ACROBOT, BETTING, BUILT_IN, CART_POLE, MOUNTAIN_CAR
from qworkshop.keeping.keeper import Try


def _learn(task: str, title: str, look_for: str, **changes: object) -> Try:
    return Try(title, look_for, {"task": task, "stop_after": BUILT_IN[task].steps, **changes})


def _trained(task: str, look_for: str) -> Try:
    return Try("Watch a trained brain", look_for, {"task": task, "brain": "trained"})


TRIES = {
    "turbo": Try(
        "From nothing to a win",
        "A new brain, flat out. Watch the exam line leave random play behind, and the board get cleared.",
        {"stop_after": 100_000},
    ),
    "expert": Try(
        "Watch a trained brain",
        "It plays one whole game. See a move’s bar drop whenever that move leads to the ghost.",
        {"brain": "trained"},
    ),
    "compass": Try(
        "Give it a compass",
        "Now it is told what lies in each direction, not shown the board. It needs far fewer steps.",
        {"senses": "compass", "stop_after": 20_000},
    ),
    "wrong": Try(
        "Reward the wrong thing",
        "Pay it 300 points for being caught. It learns just as well, but what it learns is to lose.",
        {"senses": "compass", "caught_reward": 300, "stop_after": 20_000},
    ),
    "pole": _learn(
        CART_POLE,
        "Learn to balance",
        "A new brain, flat out. Watch the map split in two: it learns to push the way the pole is falling.",
        stop_at_win=True,
    ),
    "pole-expert": _trained(CART_POLE, "It lasts all 500 moves. While the pole is safe, both bars are high."),
    "pole-blind": _learn(
        CART_POLE,
        "Hide the speeds",
        "Now it can’t tell which way the pole is swinging. However long it trains, it drops it in a moment.",
        speeds=False,
        stop_after=15_000,
    ),
    "car": _learn(
        MOUNTAIN_CAR,
        "Find the flag",
        "The score lies flat until it first reaches the flag. Then watch the good news spread over the map.",
    ),
    "car-expert": _trained(MOUNTAIN_CAR, "The car is too weak for the hill, so it backs up to gain speed."),
    "car-short": _learn(
        MOUNTAIN_CAR,
        "Make it short-sighted",
        "At γ = 0.5 every place is worth about −2, so nothing draws it towards the flag.",
        gamma=0.5,
        stop_after=20_000,
    ),
    "swing": _learn(
        ACROBOT,
        "Learn to swing",
        "Every move costs 1 until the tip passes the line. Watch the score climb from −500 to about −100.",
    ),
    "swing-expert": _trained(ACROBOT, "It works its one joint in time with the swing, as a child does."),
    "swing-linear": _learn(
        ACROBOT,
        "Take away the hidden layers",
        "Linear Q is only a weighted sum of the senses. Here that is enough, and it learns quickly.",
        hidden="none",
        stop_after=20_000,
    ),
    "bets": _learn(
        BETTING,
        "Learn to walk away",
        "Every bet loses a little on average. Watch all their values sink below walking away’s 0.",
    ),
    "bets-expert": _trained(BETTING, "It values every bet below 0, and so it leaves at once."),
    "bets-fooled": Try(
        "Fool it with luck",
        "Plain DQN, learning fast. No table is worth more than 0, but watch its predicted value climb.",
        {**ON_TASKS["betting-double"].common, "double": False, "stop_after": 10_000},
    ),
}
