"""Each week's homework. Its programming is the exercises of that week's lessons."""

from typing import NamedTuple


class Assignment(NamedTuple):
    sheet: str
    """The settings of a practice sheet."""
    about_sheet: str
    link: str
    """Where the investigation starts."""
    investigation: str
    marks: tuple[str, ...]
    """What earns each of its marks."""


ASSIGNMENTS = (
    Assignment(
        "seed=101&kind=bellman&questions=5",
        "Five Bellman sums",
        "#tank?world=4x3&show=truth&numbers=on",
        "Check the value 0.958 with the Bellman equation. Then find the move cost above which the square "
        "to the left of the ghost walks straight into it, and explain why it does.",
        (
            "The sum is 0.8 × 1 + 0.1 × (0.958 − 0.04) + 0.1 × (0.700 − 0.04), in which the move that ends "
            "the game has no cost.",
            "The cost lies between 1.6 and 1.7.",
            "The explanation compares ending the game now, at −1, with paying for the moves to the cherry.",
        ),
    ),
    Assignment(
        "seed=102&kind=double&questions=5",
        "Five Double DQN targets",
        "#arcade?task=CartPole-v1&seed=3&gamma=0&speed=turbo&stop_after=20000",
        "Every move that the pole stays up pays 1. Work out what a balanced pole is worth at γ = 0, 0.5 and "
        "0.9. Train at each, with <b>Pin this run</b> and <b>Start over</b> between, and explain the "
        "scores. Hand in the chart’s CSV and a paragraph.",
        (
            "A balanced pole is worth 1 ÷ (1 − γ), which is 1, 2 and 10, and the predicted values settle "
            "near those.",
            "At γ = 0 both pushes are worth 1, so it has no reason to prefer either, and plays no better "
            "than chance.",
            "The score rises with γ, because the push that dooms the pole comes many moves before the fall.",
        ),
    ),
    Assignment(
        "seed=103&questions=10",
        "Ten mixed questions, for revision",
        "#arcade?task=own",
        "Write a small task of your own, and train on it. Hand in its code, the chart’s CSV, and a page that "
        "says what it learned.",
        (
            "The page names the state, the actions and the rewards, and says whether the senses are Markov.",
            "It works out the most that a value could be, and compares that with what the network predicts.",
            "It describes how the trained player behaves, and whether that is what the rewards were meant "
            "to buy.",
        ),
    ),
)
