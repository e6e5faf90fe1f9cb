"""The whole loop, and the difference between game over and a time limit."""

from qworkshop.stations.course.lessons.shared import race
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

LESSON = Lesson(
    name="whole-dqn",
    title="The whole loop",
    question="How do the parts fit together into one program?",
    opening=(
        "You have now met every part of DQN, and one short loop joins them. <b>Act</b>, mostly on the best "
        "guess. <b>Remember</b> the move. <b>Sample</b> a batch. <b>Learn</b>, by nudging its guesses "
        "towards their targets. <b>Sync</b> the frozen copy.",
        "One detail catches nearly everyone. A game can stop because it is really over "
        "(<code>terminated</code>), or because we ran out of patience (<code>truncated</code>). Both call "
        "for a new game, so it is tempting to treat them alike.",
    ),
    prediction=Question(
        "You treat a time limit as game over, so the last move’s target has no next value. That is just one "
        "move in each game. Which values come out wrong?",
        Option("None, since the game did stop there"),
        Option("Only that of the last move"),
        right(
            "Values all through the game",
            "The player can’t see the clock, so the last board looks like any other. It learns that the "
            "world may end at any moment, and bootstrapping passes that on to every earlier move.",
        ),
    ),
    steps=(
        Step(
            "Walk round the loop",
            "#start",
            ".start-stage > .machine",
            says(
                "The front page is a real DQN. Press <b>One stage at a time</b>, then <b>Next stage</b>, and "
                "follow one move all the way round. Say what each stage will do before you read its caption."
            ),
            ("start-steps",),
        ),
        Step(
            "The same loop, another game",
            "#arcade?task=CartPole-v1&speed=turbo&stop_at_win=on",
            ".arcade-board",
            says(
                "Nothing in that loop mentions a maze. Here it senses four numbers and has two moves, left "
                "and right. Your own DQN will learn this task too. A game is cut short after 500 moves."
            ),
            ("arcade-steps",),
            task(
                "Start training",
                "Press <b>Start training</b>.",
                lambda seen: seen["arcade-exam-score"] >= 475,
                "It keeps the pole up for {arcade_exam_score} moves, on average.",
                meanwhile="Let it train until the pole stays up: {arcade_steps} moves so far.",
            ),
        ),
        race(
            "Out of time is not game over",
            "pole-limit",
            "Here games stop after only 25 moves, and γ is 0.95, so a pole that stays up is worth 20. One "
            "side treats that limit as game over. The chart shows what each predicts, averaged over all its "
            "moves.",
            "With the mistake it predicts {arcade_experiment_a}, and without it {arcade_experiment_b}.",
        ),
    ),
    checks=(
        Question(
            "A move pays 1, and then the time limit stops the game. The best next value is 50, and γ is 0.9. "
            "What is the target?",
            Option("1", "That would be right had the pole fallen. But this game still had a future."),
            Option("45", "That leaves out the move’s own reward."),
            right("46", "It is 1 + 0.9 × 50. Start a new game, but keep the next value."),
        ),
        Question(
            "Which network does which job?",
            right(
                "The live one acts and is nudged, and the frozen one gives next values",
                "The frozen copy changes only when it is synced.",
            ),
            Option(
                "The frozen one acts, and the live one gives next values",
                "Then the target would not hold still.",
            ),
            Option("Both are nudged, on different batches", "The frozen copy is never nudged, only synced."),
        ),
    ),
    terms={
        "game over": "terminal state; <code>terminated</code> in Gymnasium",
        "a time limit": "no part of the MDP; <code>truncated</code> in Gymnasium",
        "the whole loop": "deep Q-network (DQN)",
    },
    reading="section 16.5",
    in_class="Make this a laboratory session. Have the class write the loop on the board from memory, "
    "in five lines of English, before anyone types. <code>train</code> calls the earlier exercises, so "
    "those come first.",
    exercises={
        "train": "Join your own functions into a whole DQN. Once it passes, <b>Take it home</b> gives you a "
        "file that learns CartPole on your own computer."
    },
)
