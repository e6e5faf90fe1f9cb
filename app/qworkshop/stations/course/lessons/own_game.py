"""Choosing rewards and senses, the 1980 game, and a task of one's own."""

from qworkshop.stations.course.model.lesson import Lesson, Option, Question, Step, right, says, task

LESSON = Lesson(
    name="own-game",
    title="A game of your own",
    question="Will it learn what you meant, or only what you paid for?",
    opening=(
        "A DQN knows nothing about mazes or poles. To set it a new task, you make two "
        "choices: what it <b>senses</b>, and what it is <b>paid</b> for. They often matter more than any "
        "refinement of the method.",
        "The senses must hold whatever the best move depends on, in numbers of a modest size. The rewards "
        "must say what you want, because the player will take them literally.",
    ),
    prediction=Question(
        "In the maze, a pellet pays 10, clearing the board pays 200, and being caught costs 300. To hurry "
        "the player up, you charge it 100 for every move. What does it learn?",
        Option("To clear the board by the shortest route"),
        Option("To stand still"),
        right(
            "To get caught as soon as it can",
            "Staying alive now costs more than being caught, so the ghost is the cheapest way out. The "
            "learning worked perfectly. It was the reward that was wrong.",
        ),
    ),
    steps=(
        Step(
            "Pay it badly",
            "#arcade?senses=compass&move_reward=-100&speed=turbo&stop_after=10000",
            ".arcade-board",
            says(
                "Each move now costs 100. With the usual cost of 1, this same DQN learns to win in the "
                "10,000 moves that it is about to get."
            ),
            ("arcade-steps",),
            task(
                "Start training",
                "Press <b>Start training</b>.",
                lambda seen: seen["arcade-steps"] >= 10_000,
                "It has finished training. Press <b>Next</b> to see what it learned.",
                meanwhile="It has made {arcade_steps} of its 10,000 moves.",
            ),
        ),
        Step(
            "See what you bought",
            "#arcade?senses=compass&move_reward=-100&speed=turbo&stop_after=10000",
            ".arcade-board",
            says("A score can tell you that something is wrong. To find out what, watch it play."),
            ("arcade-steps",),
            task(
                "Test drive",
                "Once it is trained, press <b>Test drive</b>.",
                lambda seen: seen["arcade-steps"] > 0 and seen["arcade-drive-cleared"] == 0,
                "It was all over in {arcade_drive_moves} moves.",
                meanwhile="Watch which way it goes.",
            ),
        ),
        Step(
            "The full game",
            "#four-ghosts?brain=own",
            ".four-training",
            says(
                "The same loop can learn the 1980 game in minutes. The secret is in its senses: a "
                "hand-written search tells it how much room each move leaves it."
            ),
            task=task(
                "Start training",
                "Press <b>Start training</b>, and watch for as long as you like.",
                lambda seen: seen["four-trained"] > 0,
                "It is learning. Press <b>Pause training</b> before you go on.",
            ),
        ),
        Step(
            "Your turn",
            "#arcade?task=own",
            ".own-card",
            says(
                "This is a whole task in Python: <code>reset</code> starts a game, and <code>step</code> "
                "makes a move and pays for it. Run it as it is. Then change one reward, and predict what "
                "will happen."
            ),
            task=task(
                "Run my task",
                "Press <b>Run my task</b>.",
                lambda seen: seen["arcade-steps"] > 0,
                "DQN is learning it. From here on, the game is yours to change.",
                result=".arcade-board",
            ),
        ),
    ),
    checks=(
        Question(
            "You pay a cleaning robot 1 for each piece of dirt that it picks up. It can also tip its bag "
            "out. What will a good learner do?",
            Option(
                "Clean the room as fast as it can, and then stop",
                "Stopping pays nothing. Is there a way to be paid again?",
            ),
            right(
                "Tip the dirt out, and pick it up again",
                "Pay for what you want, a clean room, rather than for how you expect it to be done.",
            ),
            Option("Refuse to move", "Moving costs it nothing, and dirt pays."),
        ),
        Question(
            "Your DQN passes every tiny task, but learns nothing on your own game, where one sense runs "
            "from 0 to 50,000. What do you try first?",
            right(
                "Scale that sense to about 1",
                "A huge input makes huge guesses and huge nudges, which drown out everything else.",
            ),
            Option("A much larger network", "It would be fed the same huge numbers."),
            Option("Rewrite the target", "The tiny tasks have already shown that the target is right."),
        ),
    ),
    terms={
        "what it is paid for": "reward signal",
        "what it senses": "observation",
        "senses that leave something out": "partial observability",
    },
    reading="sections 3.2, 17.3 and 17.4",
    in_class="Have pairs swap the rewards of their own tasks, and look for the laziest way to earn them. Be "
    "frank about Four ghosts: much of that skill is in the hand-written senses.",
    exercises={},
)
