"""Q-learning with a table, and why it must explore."""

from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

FIRST_GAME = "right*6~up*4~left*1"
"""Eleven moves, from the start to the cherry."""
CORRIDOR = "#tank?world=2,.,S,.,.,.,10&moves=left-right&numbers=on&seed=2&speed=30"

LESSON = Lesson(
    name="q-learning",
    title="Learning without a map",
    question="What can you learn from one move, if nobody tells you the rules?",
    opening=(
        "With no map, you can’t average over what might happen. But you can make a move and see what does "
        "happen. <b>Q-learning</b> keeps a table with a guess, Q, for every move on every square.",
        "After each move it makes a <b>target</b>: the reward, plus γ times the best guess on the square "
        "that it reached. Then it moves its guess part of the way to the target. That share is the "
        "<b>learning rate</b>, α (alpha). Many small corrections do the averaging that the map did.",
    ),
    prediction=Question(
        "Every guess starts at 0, and only the cherry pays. In its first game, the player reaches the cherry "
        "in 11 moves. How many of its guesses have changed?",
        right(
            "Only the last move’s",
            "When the first ten moves were made, each paid 0 and led to guesses of 0, so each target was 0. "
            "News travels back just one move each time that the route is walked.",
        ),
        Option("All 11 along its route"),
        Option("Every guess in the table"),
    ),
    steps=(
        Step(
            "After one game",
            f"#tank?numbers=on&history={FIRST_GAME}",
            ".tank-board",
            says(
                "The player has just walked from the start to the cherry, and one triangle has colour. That "
                "move’s target was 10, and α is 0.5, so its guess went halfway: from 0 to 5."
            ),
            ("tank-known",),
        ),
        Step(
            "After three games",
            f"#tank?numbers=on&history={FIRST_GAME}~{FIRST_GAME}~{FIRST_GAME}",
            ".tank-board",
            says(
                "It has now walked that route three times, and {tank_known} squares know of the cherry. Each "
                "learned from the guess of the next one along. Learning a guess from a guess is called "
                "<b>bootstrapping</b>."
            ),
            ("tank-known",),
        ),
        Step(
            "Always take the best guess",
            f"{CORRIDOR}&epsilon=0",
            ".tank-board",
            says(
                "Now it picks its own moves, in a corridor with 2 at one end and 10 at the other. It is "
                "<b>greedy</b>: it takes the move with the highest guess, and tosses a coin only for a tie."
            ),
            ("tank-games",),
            task(
                "Explore",
                "Press <b>Explore</b>, and watch where it goes.",
                lambda seen: seen["tank-games"] >= 30,
                "It found the 2 first, and will never look further. It values the start at "
                "{tank_start_value}.",
                meanwhile="Games so far: {tank_games}. Will it ever try the other end?",
            ),
        ),
        Step(
            "Sometimes take a chance",
            f"{CORRIDOR}&epsilon=0.5",
            ".tank-board",
            says(
                "This time a share of its moves, ε (epsilon), is random. Here that is half of them. Each "
                "random move may be wasted, but it is the only way to find out that a guess is too low."
            ),
            ("tank-games",),
            task(
                "Explore",
                "Press <b>Explore</b> again.",
                lambda seen: seen["tank-start-value"] > 2,
                "It stumbled on the 10, and the news has reached the start, which is now worth "
                "{tank_start_value}.",
                meanwhile="Games so far: {tank_games}. Wait for the start’s arrow to turn.",
            ),
        ),
    ),
    checks=(
        Question(
            "A move’s guess is 2. It pays 1, and the best guess on the next square is 10. With γ = 0.9 and "
            "α = 0.5, what is its new guess?",
            Option("5", "That is half the target. Go halfway from the old guess, not from 0."),
            right("6", "The target is 1 + 0.9 × 10 = 10, and halfway from 2 to 10 is 6."),
            Option("7", "That adds half the target. Add half the difference between target and guess."),
            Option("10", "That is the target. The guess moves only a share α of the way there."),
        ),
        Question(
            "There are four moves, and ε is 0.2. A random move may be any of the four. How often is the move "
            "with the highest guess made?",
            Option("20% of the time", "That is how often the move is random."),
            Option("80% of the time", "A random move can happen to be the best one too."),
            right(
                "85% of the time",
                "It is chosen on purpose 80% of the time, and by luck in a quarter of the rest.",
            ),
        ),
    ),
    terms={
        "target − guess": "temporal-difference (TD) error, δ",
        "learning rate": "step size, α",
        "mostly the best guess, sometimes random": "ε-greedy",
        "learning without a map": "model-free learning",
    },
    reading="sections 2.1, 2.2, 6.1 and 6.5",
    in_class="Most students expect the whole route to be credited at once. Let one of them steer the player "
    "with the Steer tool while the rest call out each target.",
    exercises={
        "epsilon_greedy": "Choose a move, and take care over ties.",
        "q_learning": "Make one update. Nothing follows game over.",
    },
)
