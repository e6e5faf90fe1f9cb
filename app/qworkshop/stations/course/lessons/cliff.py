"""On-policy against off-policy learning, on Sutton and Barto's cliff."""

from qworkshop.stations.course.lessons.shared import study
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says

LESSON = Lesson(
    name="cliff",
    title="Safe or risky?",
    question="Should a learner allow for its own mistakes?",
    opening=(
        "Q-learning’s target uses the best guess on the next square, as if the player would never make "
        "another random move. So it learns about perfect play while playing imperfectly, which is called "
        "<b>off-policy</b> learning.",
        "<b>SARSA</b> changes one thing. Its target uses the guess for the move that the player really makes "
        "next, random or not. So it learns about the way that it actually plays: it is <b>on-policy</b>.",
    ),
    prediction=Question(
        "The shortest route runs along a cliff. Each move costs 1, and a fall costs 100. Both players make "
        "one move in ten at random. Which scores better while it is learning?",
        Option("Q-learning, because it finds the best route"),
        Option("Neither, because they end up on the same route"),
        right(
            "SARSA, because it keeps away from the edge",
            "Q-learning finds the shortest route, and then falls off it whenever a random move goes the "
            "wrong way. SARSA’s values include those falls, so it takes a longer route and loses far less.",
        ),
    ),
    steps=(
        Step(
            "Two routes",
            "#tank?world=cliff&compare=method&history=step*6000",
            ".tank-boards",
            says(
                "Each player makes 6,000 moves, and its green line follows its best guesses. Q-learning, "
                "on board A, hugs the edge. SARSA, on board B, goes round. Which line would you rather walk?"
            ),
            ("tank-steps",),
        ),
        study(
            "Now keep score",
            "#tank?world=cliff&study=cliff",
            "One run can be a fluke, so this averages many. The first chart will show what each "
            "player scored in each game, random moves and all. Higher is better.",
            "Q-learning knows the shorter route, yet loses far more in a game.",
        ),
    ),
    checks=(
        Question(
            "A move pays −1, and γ is 1. The next square’s guesses are −4, −6 and −100, and the player goes "
            "on to pick the −100 at random. What are the targets?",
            right("−5 for Q-learning, and −101 for SARSA", "That is how the danger reaches SARSA’s values."),
            Option(
                "−101 for Q-learning, and −5 for SARSA", "It is Q-learning that takes the best next guess."
            ),
            Option("−101 for both", "The best guess is the highest, −4, and not the largest in size."),
        ),
        Question(
            "Training is over, and you switch the random moves off. Whose route now scores better?",
            Option("SARSA’s", "With no random moves nobody falls, so its detour is wasted."),
            right(
                "Q-learning’s",
                "It was learning about this very way of playing all along. DQN is off-policy too, which is "
                "what will let it learn from old memories.",
            ),
        ),
    ),
    terms={
        "how it really plays": "behaviour policy, b",
        "the play that it learns about": "target policy, π",
        "the green line": "the greedy policy",
    },
    reading="sections 6.4 and 6.5, with Example 6.6",
    in_class="Take a vote first. Then ask which they would want in a real robot that learns on the job, and "
    "which in a simulator. Both answers are right, for different goals.",
    exercises={"sarsa": "Change one thing in your Q-learning update."},
)
