"""The Bellman equation, value iteration and policy iteration."""

from qworkshop.stations.course.lessons.shared import by_hand
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

WORLD = "#tank?world=4x3&numbers=on"
SETTLED = 20
"""Sweeps after which no value is 0.001 out."""

LESSON = Lesson(
    name="planning",
    title="Planning with a map",
    question="If you knew every rule, how would you find the best move?",
    opening=(
        "You could try every route, but there are far too many. Bellman’s idea is to look just one move "
        "ahead: a move is worth its reward, plus the discounted value of wherever it leads. If luck decides "
        "where it leads, take the average.",
        "That defines each value by other values, which sounds circular. But start them all at 0, apply the "
        "rule to every square again and again, and they settle on the truth. This is <b>value iteration</b>. "
        "A rule that says which move to make on each square is a <b>policy</b>.",
    ),
    prediction=Question(
        "On an icy floor, one move in five slips sideways. The cherry pays 1, the ghost costs 1, and any "
        "other move costs 0.04, with no discount. The cherry is 3 moves away if you brush past the ghost, "
        "or 7 if you go round. Which is best?",
        Option("The short way, as a slip is unlikely"),
        right(
            "The long way round",
            "Passing the ghost risks a slip that turns +1 into −1, and the extra moves cost less than that "
            "risk. Nobody told it to be careful: the caution came out of the averages.",
        ),
        Option("Stand still, and risk nothing"),
    ),
    steps=(
        by_hand(
            "Look one move ahead",
            "bellman",
            "This move has two possible outcomes. Work out what each is worth, then weigh them by their "
            "chances. That is the <b>Bellman equation</b>.",
            "The move is worth {blackboard_answer}. A sweep does this sum for every move on every square.",
        ),
        Step(
            "Sweep until it settles",
            f"{WORLD}&method=value-iteration&speed=3",
            ".tank-board",
            says(
                "Here is the icy floor. Keep your eye on the third square of the bottom row. Up is the short "
                "way, past the ghost, and left is the long way round."
            ),
            ("tank-sweeps",),
            task(
                "Explore",
                "Press <b>Explore</b> to sweep again and again.",
                lambda seen: seen["tank-sweeps"] >= SETTLED,
                "The values have settled. That arrow pointed up at first, but now it points left.",
                meanwhile="Sweeps so far: {tank_sweeps}. Wait for the numbers to stop changing.",
            ),
        ),
        Step(
            "Charge more for a move",
            f"{WORLD}&method=value-iteration&step_reward=-0.2&history=sweep*{SETTLED}",
            ".tank-board",
            says(
                "This is the same floor, already swept, but each move now costs 0.2. That third square "
                "points up: when moves cost this much, the short cut is worth its risk."
            ),
            ("tank-sweeps",),
        ),
        Step(
            "Another way there",
            f"{WORLD}&method=policy-iteration",
            ".tank-board",
            says(
                "<b>Policy iteration</b> starts from random play, and has two jobs. <b>Evaluate</b> finds "
                "what the present policy is worth. <b>Improve</b> points each arrow at the best move by "
                "those values."
            ),
            ("tank-sweeps",),
            task(
                "Evaluate",
                "Press <b>Evaluate</b>, which then becomes <b>Improve</b>. Go on until no arrow changes.",
                lambda seen: seen["tank-stable"] == 1,
                "No arrow changed, so this policy is the best. It is the one that value iteration found.",
            ),
        ),
    ),
    checks=(
        Question(
            "A move pays 0. Half the time it leads to a square worth 10, and otherwise to one worth 2. With "
            "γ = 0.5, what is the move worth?",
            right("3", "The average next value is 6, and the discount halves it."),
            Option("5", "That assumes the lucky outcome. You choose your move, but not your luck."),
            Option("6", "That is the average next value. It still has to be discounted."),
        ),
        Question(
            "Why can’t a robot in a strange building use value iteration?",
            Option("It works only on grids", "Any list of states will do, and a grid is just easy to draw."),
            Option(
                "It can’t cope with luck, and a real robot’s wheels sometimes slip",
                "It coped with the ice, by averaging.",
            ),
            right(
                "It must be told where every move can lead, and with what chance",
                "That map is called a model. The next lesson does without one.",
            ),
        ),
    ),
    terms={
        "map": "model, p(s′, r | s, a)",
        "the arrows": "policy, π",
        "a square’s value": "state value, v(s)",
        "the true values of best play": "optimal values, v<sub>∗</sub> and q<sub>∗</sub>",
        "planning by sweeps": "dynamic programming",
    },
    reading="sections 3.5, 3.6 and 4.1 to 4.4",
    in_class="Students mix up the maximum, which is over their own moves, with the average, which is over "
    "luck. Sweep one press at a time, and ask for the next number before each.",
    exercises={"value_sweep": "Do one sweep, with every new value made from the old ones."},
)
