"""Experience replay."""

from qworkshop.stations.course.lessons.shared import by_hand, race, without_the_cure
from qworkshop.stations.course.model.lesson import Lesson, Option, Question, right

LESSON = Lesson(
    name="replay",
    title="Learning from memories",
    question="Is it better to learn from what just happened, or from the past?",
    opening=(
        "Q-learning learns from each move once, as it happens. But one move is much like the next, and a "
        "network’s updates spill. A long spell in one corner of the maze drags every guess towards what is "
        "true in that corner.",
        "DQN stores each move as a <b>memory</b>: the board, the move, the reward, the next board, and "
        "whether the game ended. For each update it draws a random handful of memories, a <b>batch</b>. "
        "This is <b>experience replay</b>.",
    ),
    prediction=Question(
        "Two networks practise balancing a pole, for the same number of moves. One learns only from its "
        "newest moves. The other learns from random memories, most of them made when it played worse. Which "
        "ends up better?",
        Option("The one with the newest moves, as they are the most relevant"),
        right(
            "The one with the old memories",
            "A mixed batch pulls the weights in many directions at once, so what it learned before is kept. "
            "And a rare event, such as a fall, is learned from many times rather than once.",
        ),
        Option("Neither, as they play the same number of moves"),
    ),
    steps=(
        by_hand(
            "Count the uses",
            "replay",
            "Replay mixes up moves that are too much alike, and it lets one move teach more than once. How "
            "many times, on average? The working also shows real memories, in order and shuffled.",
            "Each memory is used about {blackboard_answer} times, where it would have been used once.",
        ),
        without_the_cure(
            "Learn with no memory",
            "pole-replay",
            "This network must keep the pole up, and 500 moves is a perfect game. It has no replay, so it "
            "learns from each move once, as it happens.",
            "In its last exam, the pole stayed up for {arcade_exam_score} moves.",
        ),
        race(
            "Was that just bad luck?",
            "pole-replay",
            "One run can be a fluke, so a <b>race</b> trains several networks on each side, each with its "
            "own luck. The only difference between these two sides is replay.",
            "A typical run ends on {arcade_experiment_a} moves without replay, and {arcade_experiment_b} "
            "with it.",
        ),
        race(
            "Shrink the memory",
            "tiny-memory",
            "Is it enough to use each move several times? In the maze, both sides replay just as often, but "
            "one remembers only its last 100 moves, so its batches are hardly mixed.",
            "The tiny memory ends on {arcade_experiment_b} points, against {arcade_experiment_a}. The "
            "mixing matters.",
        ),
    ),
    checks=(
        Question(
            "Why may DQN learn from a move that it would no longer make?",
            right(
                "The memory says what that move leads to, which is still true",
                "The target is made afresh, from today’s best next guess. Off-policy learning makes replay "
                "possible.",
            ),
            Option(
                "The memory holds the target that was worked out when the move was made",
                "No target is stored, as it would go stale.",
            ),
            Option("It may not, so bad moves are thrown away", "Bad moves are how it knows what to avoid."),
        ),
        Question(
            "A batch of 64 is drawn after every 4 moves. You double the memory’s size. On average, how often "
            "is each memory now used?",
            Option("8 times", "Each is drawn half as often, but it also stays twice as long."),
            right("16 times", "As before: every 4 new memories bring 64 draws, whatever the size."),
            Option("32 times", "Each stays twice as long, but it is also drawn half as often."),
        ),
    ),
    terms={
        "a memory": "transition, (S, A, R, S′)",
        "the store of memories": "replay memory, or buffer",
        "batch": "mini-batch",
        "a run’s luck": "random seed",
    },
    reading="section 16.5, and section 8.2 for the same idea with a table",
    in_class="Use the first race to teach method too: point at the spread between seeds, and ask what "
    "one run of each side could have proved. Then ask why SARSA could not use old memories in this way.",
    exercises={"ReplayMemory": "Keep the latest moves, and draw a fair batch from them."},
)
