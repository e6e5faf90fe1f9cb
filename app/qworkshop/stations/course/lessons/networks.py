"""Why a network replaces the table, and what comes with it."""

from qworkshop.stations.course.lessons.q_learning import FIRST_GAME
from qworkshop.stations.course.lessons.shared import by_hand, race
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

LESSON = Lesson(
    name="networks",
    title="From a table to a network",
    question="How can you have a guess for a board that you have never seen?",
    opening=(
        "A table needs a row for every state, and must visit each row to fill it in. Most games have far too "
        "many. So we replace the table with a formula, a <b>neural network</b>. Numbers that describe the "
        "board, its <b>senses</b>, go in, and a guess for each move comes out.",
        "The formula has adjustable numbers, its <b>weights</b>, and every board uses the same ones. The "
        "target is just what it was. But to move a guess towards it, we now shift each weight a little, in "
        "whichever direction shrinks the gap. That is <b>gradient descent</b>.",
    ),
    prediction=Question(
        "In lesson 4, the first walk to the cherry changed one guess in the table. A network makes the same "
        "walk. On how many of the 34 squares do its guesses change?",
        Option("On one, as with the table"),
        Option("On the 11 that it walked through"),
        right(
            "On all of them",
            "Every square shares the weights, so an update to one spills onto the rest, and most onto "
            "those that are like it. That is how a network copes with boards that it has never seen. It is "
            "also how it spoils guesses that were right, which the next two lessons deal with.",
        ),
    ),
    steps=(
        by_hand(
            "Count the rows",
            "boards",
            "In the pellet maze, the state is the whole board: the player, the ghost and every pellet. How "
            "many rows would its table need? Make a rough guess before you work it out.",
            "That is {blackboard_answer} rows, for a toy maze.",
        ),
        Step(
            "One walk, two learners",
            f"#tank?compare=brain&numbers=on&history={FIRST_GAME}",
            ".tank-boards",
            says(
                "Both have walked to the cherry once. The table, A, changed one square. The network, B, "
                "changed them all, even those that it has never stood on, and most of all near the cherry."
            ),
            ("tank-known",),
        ),
        Step(
            "Watch an update spill",
            "#bench?brain=fresh&position=into-the-ghost&overlay=changes&learning_rate=0.002",
            ".bench-board:has([data-pick])",
            says(
                "This network has learned nothing yet, and its move walks into the ghost. We nudge only that "
                "guess. Each square shows how much the guess for going right from there changes too."
            ),
            ("bench-gap",),
            task(
                "×100",
                "Press <b>×100</b> to nudge it a hundred times.",
                lambda seen: abs(seen["bench-gap"]) < 0.1,
                "It now fears that move on every square, even far from the ghost. It learned too much.",
            ),
        ),
        race(
            "Why hidden layers?",
            "pole-linear",
            "The simplest formula, <b>linear Q</b>, multiplies each sense by a weight and adds up. A network "
            "does that in stages, its <b>hidden layers</b>, so it can draw curves. Here both learn to "
            "balance a pole, in the game CartPole.",
            "The pole stays up for {arcade_experiment_a} moves with linear Q, and {arcade_experiment_b} "
            "with hidden layers. The most is 500.",
        ),
    ),
    checks=(
        Question(
            "A network gives four guesses for a board, one for each move. The player goes left. Which "
            "guesses get a target?",
            Option("All four", "We saw what follows going left, and nothing about the other three."),
            right(
                "Only the one for going left", "The others may shift, but only because they share weights."
            ),
            Option(
                "Only the highest of the four",
                "The highest guess matters on the next board, where it makes the target.",
            ),
        ),
        Question(
            "A guess is w × x, where the weight w is 1 and the input x is 2. The target is 5. A nudge takes "
            "rate × (guess − target) × x away from w. With a rate of 0.1, what is the new guess?",
            Option("0.8", "That adds where it should take away, so the gap has grown."),
            Option("1.6", "That is the new weight. Multiply it by x for the guess."),
            right(
                "3.2", "The weight becomes 1 − 0.1 × (2 − 5) × 2 = 1.6, and the gap shrinks from 3 to 1.8."
            ),
        ),
    ),
    terms={
        "a formula in place of the table": "function approximation, q̂(s, a, <b>w</b>)",
        "senses": "features, <b>x</b>(s)",
        "an update spills": "generalization",
        "a nudge, with the target taken as fixed": "semi-gradient update",
    },
    reading="sections 9.1, 9.3, 9.4 and 9.7",
    in_class="Ask whether the spill is good or bad, and hold out for “both”. Students who are new to "
    "networks should open “Inside the network” at the Bench, and follow one weight’s chain rule, before the "
    "exercises.",
    exercises={
        "forward": "Turn a batch of boards into guesses.",
        "gradient": "Find each weight’s slope. This is the hardest exercise, so use its hints.",
    },
)
