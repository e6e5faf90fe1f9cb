"""Maximisation bias, Double Q-learning and Double DQN."""

from qworkshop.stations.course.lessons.shared import by_hand, race, study
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, right

LESSON = Lesson(
    name="double",
    title="Fooled by luck",
    question="Can guesses that are right on average add up to one that is too high?",
    opening=(
        "Let a hundred people toss ten coins each, and the best of them will look gifted. Ask the winner to "
        "toss again, and the gift is gone. Picking the highest of several noisy numbers picks out good luck.",
        "Q-learning does this in every target, when it takes the best next guess. The remedy is a second "
        "opinion: let one set of guesses <b>pick</b> the best move, and another say what it is <b>worth</b>. "
        "DQN already has two networks, so <b>Double DQN</b> costs almost nothing.",
    ),
    prediction=Question(
        "A casino offers many bets. Each pays a random amount, and loses a little on average. Walking away "
        "pays 0. After some practice, what does plain DQN think that a visit is worth?",
        Option("Less than 0, since every bet loses"),
        Option("0, since it can walk away"),
        right(
            "More than 0",
            "The truth is 0, but at any moment some bet has been lucky, and the maximum finds it. That hope "
            "then goes into the targets of earlier moves. A second opinion removes much of it.",
        ),
    ),
    steps=(
        study(
            "Even a table is fooled",
            "#tank?study=bias",
            "In this tiny game, going right ends it with 0. Going left leads to a choice of bets that all "
            "lose on average. The chart shows how often each method goes left, over many runs.",
            "At its worst, Q-learning took the losing way in {tank_bias_q_learning}% of runs. Double "
            "Q-learning starts from a coin toss, and soon learns better.",
        ),
        by_hand(
            "Get a second opinion",
            "double",
            "In Double DQN, the live network picks the next move, and the frozen copy says what that move is "
            "worth. Plain DQN lets the frozen copy do both.",
            "Double DQN’s target is {blackboard_answer}. On the same numbers it is never above plain DQN’s.",
        ),
        race(
            "Visit the casino",
            "betting-double",
            "Both sides play the betting game, and the race charts what they predict. The best that anyone "
            "can do is to walk away, so the true value is 0.",
            "Plain DQN ends up predicting {arcade_experiment_a}, and Double DQN {arcade_experiment_b}.",
        ),
    ),
    checks=(
        Question(
            "Two moves are each truly worth 0. Each guess is +1 or −1, by its own toss of a coin. On "
            "average, what is the higher guess?",
            Option("0", "Each guess averages 0, but the higher one is −1 only if both are."),
            right("0.5", "It is +1 three times in four. Fair guesses make an unfair maximum."),
            Option("1", "One time in four, both guesses are −1."),
        ),
        Question(
            "The live network values the next moves at 5 and 3. The frozen copy values them at 2 and 4. "
            "Which next value does Double DQN use?",
            right("2", "The live network picks the first move, and the frozen copy values it."),
            Option("3", "That swaps the jobs. It is the live network that picks."),
            Option("4", "That is plain DQN, where the frozen copy both picks and values."),
            Option("5", "The live network only picks. Its value is not used."),
        ),
    ),
    terms={
        "fooled by luck": "maximization bias",
        "a second opinion": "double learning",
    },
    reading="section 6.7, with Example 6.7",
    in_class="Do the coin tossing for real, and have the winner toss again. Students often think that the "
    "bias comes from the network, which is why the lesson shows a table first.",
    exercises={"double_dqn_targets": "Pick with one network, and value with the other."},
)
