"""n-step returns, between one step and Monte Carlo."""

from qworkshop.stations.course.lessons.q_learning import FIRST_GAME
from qworkshop.stations.course.lessons.shared import by_hand, race, study
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says

LESSON = Lesson(
    name="n-step",
    title="Faster news",
    question="How long should you wait before you correct a guess?",
    opening=(
        "So far, each target has held one real reward and then a guess. That is why news travels back only "
        "one move at a time, and why a correct DQN can be so slow when rewards are far apart.",
        "We could wait longer, and use <b>n</b> real rewards before we fall back on a guess. We could even "
        "wait for the end of the game, and use no guess at all, which is called <b>Monte Carlo</b> learning.",
    ),
    prediction=Question(
        "A player wanders at random along a corridor, with −1 at one end and +1 at the other. It has ten "
        "games in which to learn what each square is worth. Which targets get it closest?",
        Option("One real reward, then a guess"),
        right(
            "A few real rewards, then a guess",
            "A short target leans on a guess that may be wrong. A long one collects all the luck of the "
            "moves along the way. The best is usually in between, and here it is 4 moves.",
        ),
        Option("As many real rewards as possible"),
    ),
    steps=(
        Step(
            "Four moves at a time",
            f"#tank?method=n-step-sarsa&n=4&compare=n&b_n=1&numbers=on&history={FIRST_GAME}",
            ".tank-boards",
            says(
                "Both have walked to the cherry once. With n = 1, on board B, one square has heard the news. "
                "With n = 4, on board A, each of the last {tank_known} moves had the cherry in its target."
            ),
            ("tank-known",),
        ),
        by_hand(
            "Work one out",
            "n-step",
            "Discount each real reward by how long it waited. Then add the guess for where you got to, "
            "discounted once for each of the n moves.",
            "The answer is {blackboard_answer}.",
        ),
        study(
            "Try every length",
            "#tank?world=random-walk&study=walk-n",
            "Here is the corridor. Each line is one n, tried with many learning rates. Its height is how "
            "wrong the values were over ten games, so look for the line that dips lowest.",
            "The lowest point belongs to n = 4. Longer targets are noisier, and need a smaller learning "
            "rate.",
        ),
        race(
            "A distant flag",
            "car-n-step",
            "It helps DQN too. In MountainCar every move costs 1, until the car reaches a flag that is "
            "about a hundred moves away. A score of −200 means that it never got there.",
            "One-move targets end on {arcade_experiment_a}, and 16-move targets on {arcade_experiment_b}.",
        ),
    ),
    checks=(
        Question(
            "Two moves pay 2 and then 4, and the best guess after them is 8. With γ = 0.5, what is the "
            "two-step target?",
            Option("4", "That leaves out the guess, but the game is not over."),
            right("6", "It is 2 + 0.5 × 4 + 0.25 × 8."),
            Option("8", "The guess comes after two moves, so it is discounted twice."),
        ),
        Question(
            "Why can a large n mislead a DQN that learns from old memories?",
            right(
                "The later moves in the target were made by an older, worse player",
                "The first move takes the blame for them. A small n keeps that error small.",
            ),
            Option("The discount no longer applies", "Every reward in the target is still discounted."),
            Option(
                "The target leans more on a guess, which was made by an older network",
                "It leans less, as the guess is discounted n times.",
            ),
        ),
    ),
    terms={
        "a target with n real rewards": "n-step return, G<sub>t:t+n</sub>",
        "leaning on a wrong guess": "bias",
        "collecting luck": "variance",
        "a blend of every length": "λ-return",
    },
    reading="sections 7.1, 7.2 and 12.1",
    in_class="Most of a class will vote for the longest target, as it is “all real”. Ask them to play two "
    "random walks from the same square, and compare the targets. This is the lesson to drop if time is "
    "short.",
    exercises={
        "n_step_target": "Make a target from several rewards and a guess.",
        "lambda_return": "Blend the targets of every length, in place of choosing one.",
    },
)
