"""States, actions, rewards and the discounted return."""

from qworkshop.stations.course.lessons.shared import by_hand
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

CORRIDOR = "#tank?world=2,S,.,.,.,.,10&method=value-iteration&numbers=on"

LESSON = Lesson(
    name="returns",
    title="Rewards and returns",
    question="Is a small reward now worth more than a big one later?",
    opening=(
        "Every problem in this course has one shape. A player (the <b>agent</b>) sees how things stand (the "
        "<b>state</b>) and makes a move (an <b>action</b>). The game pays a <b>reward</b> and shows the next "
        "state. If what happens next depends only on the state and the move, and not on how you got there, "
        "the game is a <b>Markov decision process</b>, or MDP.",
        "The player wants the greatest total of rewards, its <b>return</b>. But later counts for less. The "
        "first reward counts in full, and each move of waiting multiplies a reward by the <b>discount</b>, γ "
        "(gamma). With γ = 0.9, a reward of 10 on the second move adds 9 to the return.",
    ),
    prediction=Question(
        "In a corridor, one move to the left pays 2, and the fifth move to the right pays 10. Either ends "
        "the game. Which way is best?",
        Option("Right, whatever the discount, since 10 is more than 2"),
        right(
            "Right when γ is 0.9, but left when γ is 0.5",
            "The 10 waits four moves, so it is worth 10 × γ⁴. That is 6.561 when γ is 0.9, and only 0.625 "
            "when γ is 0.5. The discount is part of the goal: change it, and the best play changes.",
        ),
        Option("Left with both of those discounts"),
    ),
    steps=(
        by_hand(
            "Add up one game",
            "mdp",
            "One whole game is an <b>episode</b>, and it stops at a <b>terminal state</b>. Follow this one "
            "move by move, and add up its rewards, discounting each by how long it waited.",
            "The return is {blackboard_answer}. Learning is all about predicting such totals.",
        ),
        Step(
            "A patient player",
            CORRIDOR,
            ".tank-board",
            says(
                "Here is the corridor, with γ = 0.9. A square’s <b>value</b> is the best return to be had "
                "from there. Each sweep carries the news of a reward one square further."
            ),
            ("tank-sweeps",),
            task(
                "Sweep",
                "Press <b>Sweep</b> five times, and watch the start’s arrow.",
                lambda seen: seen["tank-sweeps"] >= 5,
                "The start is worth {tank_start_value}. Its arrow turned when the news of the 10 arrived.",
            ),
        ),
        Step(
            "An impatient player",
            f"{CORRIDOR}&gamma=0.5",
            ".tank-board",
            says("The corridor is the same, but γ is now 0.5, so each move of waiting halves a reward."),
            ("tank-sweeps",),
            task(
                "Sweep",
                "Press <b>Sweep</b> five times again.",
                lambda seen: seen["tank-sweeps"] >= 5,
                "The start is worth {tank_start_value}: the 10 has faded too far, so it takes the 2.",
            ),
        ),
    ),
    checks=(
        Question(
            "Three moves pay 1, 0 and 8, and the game ends. With γ = 0.5, what is the return?",
            Option("1.5", "That discounts the first reward too. It counts in full."),
            right("3", "It is 1 + 0.5 × 0 + 0.25 × 8."),
            Option("5", "That discounts the 8 only once, but it waited two moves."),
            Option("9", "That is the plain total, with no discount."),
        ),
        Question(
            "A bat must hit a flying ball. Which state makes that a Markov decision process?",
            Option(
                "Exactly where the bat and the ball are, measured to the millimetre",
                "Two balls in one place may be going opposite ways.",
            ),
            Option("The score so far", "The score says nothing about where the ball will be next."),
            right(
                "Where they are, and how fast each is moving in which direction",
                "Given those, the past adds nothing to a forecast, and that is all that “Markov” means.",
            ),
        ),
    ),
    terms={
        "the game’s rules": "environment",
        "board, square": "state, s",
        "move": "action, a",
        "one game": "episode",
        "game over": "terminal state",
        "discounted total": "return, G",
    },
    reading="sections 3.1 to 3.4",
    in_class="The usual slip is to discount the first reward. Ask for the γ at which the player changes its "
    "mind (10γ⁴ = 2, so about 0.67), then test the answer with the slider.",
    exercises={"discounted_return": "Add up a list of rewards, as you just did by hand."},
)
