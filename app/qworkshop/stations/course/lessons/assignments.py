"""Each week's homework. Its programming is the exercises of that week's lessons."""

from typing import NamedTuple

from qworkshop.stations.course.lessons import WEEKS
from qworkshop.stations.course.model.lesson import Week


class Assignment(NamedTuple):
    number: int
    sheet: str
    """The settings of a practice sheet."""
    about_sheet: str
    link: str
    """Where the investigation starts."""
    investigation: str
    marks: tuple[str, ...]
    """What earns each of its marks."""

    @property
    def week(self) -> Week:
        return WEEKS[self.number - 1]

    @property
    def page(self) -> str:
        return f"assignment-{self.number}"

    @property
    def exercises(self) -> list[str]:
        return [name for lesson in self.week.lessons for name in lesson.exercises]

    @property
    def forge_link(self) -> str:
        return f"#forge?assigned={','.join(self.exercises)}&answers=off"

    @property
    def sheet_link(self) -> str:
        return f"#blackboard?{self.sheet}&hand_in=on"


ASSIGNMENTS = (
    Assignment(
        1,
        "seed=101&kind=bellman&questions=5",
        "Five Bellman sums",
        "#tank?world=4x3&show=truth&numbers=on",
        "On the icy floor, the square beside the cherry is worth 0.958. Check that with the Bellman "
        "equation: a move slips to each side one time in ten, and costs 0.04 unless it ends the game. Then "
        "raise the move cost until the square to the left of the ghost points straight at it. Hand in your "
        "sum, that cost to within 0.1, and a paragraph on why.",
        (
            "The sum is 0.8 × 1 + 0.1 × (0.958 − 0.04) + 0.1 × (0.700 − 0.04), in which the move that ends "
            "the game has no cost.",
            "The cost lies between 1.6 and 1.7.",
            "The explanation compares ending the game now, at −1, with paying for the moves to the cherry.",
        ),
    ),
    Assignment(
        2,
        "seed=102&kind=double&questions=5",
        "Five Double DQN targets",
        "#arcade?task=CartPole-v1&seed=3&gamma=0&speed=turbo&stop_after=20000",
        "In CartPole, every move pays 1. Work out what a balanced pole is worth at γ = 0, 0.5 and "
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
        3,
        "seed=103&questions=10",
        "Ten mixed questions, for revision",
        "#arcade?task=own",
        "Write a small task of your own, and train on it. Hand in its code, the chart’s CSV, and a page that "
        "answers three questions. What are its states, actions and rewards, and is it Markov? What is the "
        "most that a value could be, and what does the network predict? Does it play as you meant it to?",
        (
            "The page names the state, the actions and the rewards, and says whether the senses are Markov.",
            "It works out the most that a value could be, and compares that with what the network predicts.",
            "It describes how the trained player behaves, and whether that is what the rewards were meant "
            "to buy.",
        ),
    ),
)
