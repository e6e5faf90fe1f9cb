"""What is usually said of each experiment and refinement. Whether it holds here is up to the evidence."""

from typing import Literal, NamedTuple


class Claim(NamedTuple):
    words: str
    expects: Literal["better", "worse", ""] = ""
    """How the race's last option should do, if the claim is right."""


CLAIMS = {
    "no-frozen": Claim(
        "Without a frozen copy the target moves with every nudge, so learning should wobble.", "worse"
    ),
    "short-sight": Claim(
        "With a low discount it can’t plan for distant pellets, so it should play worse.", "worse"
    ),
    "no-replay": Claim(
        "Each move is learned from once, in order, so new lessons should wipe out old ones.", "worse"
    ),
    "tiny-memory": Claim("It can replay only the last few moments, so it should forget the rest.", "worse"),
    "huge-memory": Claim("It never lets go of its clumsy early games, which should hold it back.", "worse"),
    "huge-steps": Claim("Every nudge overshoots, so the weights should never settle.", "worse"),
    "never-explore": Claim(
        "It only ever makes the move that looks best, so it should stick in a rut.", "worse"
    ),
    "keep-training": Claim("More training isn’t always better: a good brain can slip as it goes on."),
    **dict.fromkeys(("sync", "double", "loss", "n_step", "dueling", "prioritized"), Claim("", "better")),
    "noisy": Claim("The race turns random moves off, so that the noise does all the exploring.", "better"),
    "hidden": Claim(""),
    "design": Claim("Both can learn the same values, but one output needs a pass for each move."),
    "frames": Claim(
        "One frame hides the ghost’s heading, so it should play worse. This race is in a smaller maze.",
        "better",
    ),
    "senses": Claim("The more that is worked out for it, the less a brain has left to learn."),
    "reward": Claim("If living costs more than losing, it should learn to end the game early.", "worse"),
    **dict.fromkeys(("pole-frozen", "betting-double"), Claim("", "better")),
}


class Story(NamedTuple):
    """A lesson's words. The evidence gives the result."""

    problem: str
    cure: str
    limit: str
    """Why the cure may do nothing elsewhere, or what it costs."""


STORIES = {
    "frozen": Story(
        "Raising a guess also raises its own target, so the values can chase themselves upwards.",
        "A frozen copy of the network holds the targets still between syncs.",
        "With a low discount, errors fade before they can feed on themselves.",
    ),
    "double": Story(
        "Every bet loses on average, but the best-looking of 15 is the luckiest, and the target believes it.",
        "Double DQN lets one network pick the move and another value it.",
        "With few moves and little noise, there is little luck to be fooled by.",
    ),
}
