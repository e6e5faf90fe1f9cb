"""What is usually said of each experiment and refinement. Whether it holds here is up to the evidence."""

from typing import Literal, NamedTuple

from qengine.training.arcade.experiments import LESSONS, ON_TASKS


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
    **dict.fromkeys(ON_TASKS, Claim("")),
    **{lesson.shows: Claim("", "better") for lesson in LESSONS.values()},
}


class Story(NamedTuple):
    """A lesson's words. The evidence gives the result."""

    problem: str
    cure: str
    limit: str
    """Why the cure may do nothing elsewhere, or what it costs."""


STORIES = {
    "discount": Story(
        "The push that dooms the pole comes many moves before it falls. At γ = 0.3, it can’t see that far.",
        "At γ = 0.99, a fall that is 70 moves away still counts half as much as one now.",
        "In the maze, pellets and the ghost are only a few moves away, so short sight has little to miss.",
    ),
    "explore": Story(
        "Every move pays 1, so whichever push it tries first soon looks best. It may never try the other.",
        "Random moves (ε-greedy) make it try what it doesn’t believe in.",
        "In the maze a wasted move costs something, so a rut soon looks bad and it tries another way.",
    ),
    "replay": Story(
        "Moves in a row are nearly alike, so each lesson overwrites the last. A rare fall is seen only once.",
        "Replay keeps the moves, and learns from a random mix of them again and again.",
        "Each bet is at a random table, so the moves come mixed already, and fresh ones are as good as old.",
    ),
    "frozen": Story(
        "Raising a guess also raises its own target, so the values can chase themselves upwards for ever.",
        "The targets come from a frozen copy of the network, which holds still between syncs.",
        "With the squared loss, and five real rewards in each target or a lower γ, an error fades before it "
        "can feed on itself.",
    ),
    "double": Story(
        "Every bet loses on average. But the best-looking of 15 is just the luckiest, and each target "
        "believes it, so the luck piles up.",
        "In Double DQN one network picks the move and another values it. They are seldom lucky together.",
        "A slow learner averages the luck away by itself, and the maze has little luck to be fooled by.",
    ),
    "n-step": Story(
        "The flag is a hundred moves away, and news of it travels back only one move with each sync.",
        "A target that adds up 16 real rewards carries the news 16 moves at a time.",
        "Those rewards come from its older, clumsier play. Beside a ghost, a good move is then blamed for a "
        "later blunder.",
    ),
    "time-limit": Story(
        "These games stop after 25 moves. Storing that as game over teaches that a well-balanced pole can "
        "lose its whole future at any moment, so every value comes out too low.",
        "A game that was only cut short (truncated) keeps its next value. Only a fall is game over.",
        "When the limit comes only once in 500 moves, few memories are wrong, and the bug can go unnoticed.",
    ),
    "frames": Story(
        "Here the speeds are hidden. One picture can’t tell a pole that is falling from one that is rising.",
        "Four frames side by side show the motion, as they did for DQN’s Atari games.",
        "Several frames show the ghost’s heading. That helps, but the maze can be won without knowing it.",
    ),
    "linear": Story(
        "With no hidden layer, a value is a weighted sum of the senses. It can’t say that upright is best, "
        "and that leaning either way is bad.",
        "Hidden layers can bend the values into almost any shape.",
        "Compass senses have done the hard work already: nearer food is better, and a nearer ghost worse.",
    ),
}
