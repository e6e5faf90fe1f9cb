"""Moving targets, divergence and the target network."""

from qworkshop.stations.course.lessons.shared import by_hand, race, without_the_cure
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

WALL = "#bench?brain=fresh&position=into-a-wall&move_reward=100&double=off&learning_rate=0.002"

LESSON = Lesson(
    name="frozen",
    title="Holding the target still",
    question="What happens when a guess chases a target that is made from itself?",
    opening=(
        "The target holds a guess about the next board, and the next board looks much like this one. So when "
        "a nudge raises this guess, it spills over and raises the target too. The network is chasing its "
        "own tail.",
        "DQN keeps a second, <b>frozen copy</b> of the network, and takes next values from that. Nudges "
        "change only the <b>live</b> network. Now and then the live weights are copied across, which is a "
        "<b>sync</b>.",
    ),
    prediction=Question(
        "In CartPole, you earn 1 for each move that a pole stays up. With γ = 0.99, even a game that never "
        "ends is worth only 100. What will a DQN with no frozen copy come to predict?",
        Option("A little under 100, only sooner"),
        Option("About 0, because it can’t learn"),
        right(
            "Far more than 100",
            "Each nudge lifts its own target, and the values run away. A frozen copy lets the target move "
            "only at each sync, which slows that loop enough for real rewards to correct it. It is a brake "
            "rather than a cure, and in an easy task it may not be needed.",
        ),
    ),
    steps=(
        Step(
            "Chase a moving target",
            f"{WALL}&frozen=off",
            ".bench-bar",
            says(
                "This move bumps into a wall, so the next board is nearly the same as this one. We pay for "
                "the move, and there is no frozen copy. The {guess} starts at 0.553, and the {target} at "
                "2.036."
            ),
            ("bench-gap",),
            task(
                "×100",
                "Press <b>×100</b>, and watch the target.",
                lambda seen: seen["bench-target"] > 3,
                "The guess rose to {bench_guess}, and pushed the target ahead of it to {bench_target}.",
            ),
        ),
        Step(
            "Freeze it",
            f"{WALL}&frozen=on",
            ".bench-bar",
            says(
                "Everything is as it was at the start, except that the next value now comes from a frozen "
                "copy."
            ),
            ("bench-gap",),
            task(
                "×100",
                "Press <b>×100</b> again.",
                lambda seen: abs(seen["bench-gap"]) < 0.001,
                "The target stayed at {bench_target}, and the guess settled on it.",
            ),
        ),
        by_hand(
            "The smallest runaway",
            "divergence",
            "Can the chase go on for ever? Here is a network with just one weight, in a game that never pays "
            "anything. Its true value is 0.",
            "It is {blackboard_answer}, and growing. That takes three things together: shared weights, "
            "bootstrapping and off-policy learning.",
        ),
        without_the_cure(
            "On a real task",
            "pole-frozen",
            "Now for CartPole, with a real network and no frozen copy. Ignore the pole, and watch its "
            "guesses for left and right. No true value can pass 100.",
            "In its last exam, its guesses averaged {arcade_predicted}.",
        ),
        race(
            "With and without the copy",
            "pole-frozen",
            "This race charts what each side predicts, rather than what it scores. The only difference "
            "between them is the frozen copy.",
            "Without it the values run away. With it they stay possible, and reach {arcade_experiment_b}.",
        ),
    ),
    checks=(
        Question(
            "You make the frozen copy at the start, and never sync it. What does the live network learn?",
            Option(
                "The true values in the end, though far more slowly than with syncs",
                "News moves back one move for each sync, and there are none.",
            ),
            Option("Nothing at all", "The rewards in its targets are real, so it does learn those."),
            right(
                "Each move’s own reward, plus a next value that is just noise",
                "So it can’t see more than one move ahead. Rare syncs are steady, but slow.",
            ),
        ),
        Question(
            "Which of these can’t run away, even with no frozen copy?",
            right(
                "Q-learning with a table",
                "Its guesses share nothing. A runaway needs shared weights, bootstrapping and off-policy "
                "learning, all together.",
            ),
            Option("Q-learning with a very small network", "One weight was enough, at the Blackboard."),
            Option(
                "DQN with a large memory",
                "Replay mixes the moves, but the target still moves with the guess.",
            ),
        ),
    ),
    terms={
        "frozen copy": "duplicate or target network; θ⁻ in papers",
        "running away": "divergence",
        "its three causes": "the deadly triad",
    },
    reading="sections 11.2, 11.3 and 16.5",
    in_class="Have the class derive the limit of 100 from 1 + γ + γ² + … before the race. Afterwards, "
    "show the same race in the maze, where the copy makes no clear difference, and ask what one task can "
    "prove.",
    exercises={
        "dqn_targets": "Make a whole batch of targets. Game over has no future, but a time limit does.",
        "soft_update": "Sync gently, by moving the copy a little of the way each time.",
    },
)
