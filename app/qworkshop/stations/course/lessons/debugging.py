"""Finding faults in a DQN from its values."""

from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

LESSON = Lesson(
    name="debugging",
    title="Finding the bug",
    question="Your DQN runs with no error. How do you know that it is right?",
    opening=(
        "Most bugs in a DQN don’t crash it. It just learns badly, and so does a correct DQN with bad luck or "
        "bad settings. It is tempting to turn the knobs and try again, which can waste days.",
        "Do two things instead. Look at the <b>values</b>, and ask whether they are even possible. Then try "
        "it on <b>tiny tasks</b> whose true values you can work out by hand, each of which needs just one "
        "more part to work. The first one to fail points at the broken part.",
    ),
    prediction=Question(
        "A DQN has a serious bug: it adds a next value even after game over. How does it score in the maze?",
        Option("No better than random play"),
        Option("It learns, but ends far behind a correct DQN"),
        right(
            "As well as a correct DQN",
            "In the maze, being caught has a penalty of its own, so the bug stays hidden. In CartPole the "
            "only harm in falling is that the rewards stop, and the same code learns nothing. A good score "
            "is no proof that the code is right.",
        ),
    ),
    steps=(
        Step(
            "Read the symptoms",
            "#forge?exercise=bug_1",
            ".forge-lesson p:not(.eyebrow):first-of-type",
            says(
                "Here is that DQN, with its real results. Its maze score is fine. But in CartPole each move "
                "pays 1 and γ is 0.995, so no value can pass 200. What does it say that the start is worth?"
            ),
            ("forge-passed",),
        ),
        Step(
            "Try the tiny tasks",
            "#forge?exercise=bug_1",
            ".forge-workbench",
            says(
                "The check trains it on seven tiny tasks. In the simplest, one move pays 1 and ends the "
                "game, so the value must be 1. Read what it learned instead."
            ),
            ("forge-passed",),
            task(
                "Check",
                "Press <b>Check</b>. If it asks for more steps, allow them.",
                lambda seen: seen["forge-verdict"] >= 0,
                "The report sets its values beside the true ones. That says more than any score.",
                result=".forge-headline",
            ),
        ),
        Step(
            "Mend it",
            "#forge?exercise=bug_1",
            ".forge-workbench",
            says(
                "Find the line that makes <code>targets</code>. The array <code>over</code> is 1 where the "
                "game ended, and 0 elsewhere. Multiply the next value by <code>(1 - over)</code>, so "
                "that nothing follows game over."
            ),
            ("forge-passed",),
            task(
                "Check",
                "Change that line, and press <b>Check</b>.",
                lambda seen: seen["forge-verdict"] == 1,
                "It passes every tiny task. The same check works on any DQN of your own.",
            ),
        ),
    ),
    checks=(
        Question(
            "No reward in your game is above 1, and γ is 0.9. Your DQN predicts 250. What do you know?",
            Option("It has found a very good strategy", "Work out the most that 1 + 0.9 + 0.81 + … can be."),
            right(
                "The values are wrong, as none can pass 10",
                "The limit is the largest reward ÷ (1 − γ). Look at game over and the frozen copy first.",
            ),
            Option(
                "Nothing, until you see its score",
                "A value is a prediction of the return, and that has a limit.",
            ),
        ),
        Question(
            "An agent learns the right values when a game lasts one move. When the reward comes a move "
            "later, the first move’s value stays near 0. Where do you look first?",
            Option("At the gradient", "The one-move tasks have shown that a guess can reach its target."),
            Option(
                "At the network’s size, and its number of hidden layers",
                "A task with a handful of states needs very few weights.",
            ),
            right(
                "At the next state, and the frozen copy’s sync",
                "Those are the parts that a one-move game never uses.",
            ),
        ),
    ),
    terms={
        "game over is worth nothing more": "the value of a terminal state is 0",
        "the most that a value can be": "the geometric series, 1 ÷ (1 − γ)",
    },
    reading="sections 3.3 and 3.4 again",
    in_class="Give each pair a different one of the eight broken DQNs. Before they press Check, have them "
    "name a suspect from the symptoms alone, and say which tiny task should fail first.",
    exercises={
        "bug_1": "Mend the one from this lesson.",
        "bug_4": "This one never hears of the future.",
        "bug_7": "This one’s scores look perfectly healthy.",
    },
)
