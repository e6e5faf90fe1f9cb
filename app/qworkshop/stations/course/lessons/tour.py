"""The first lesson, whose steps are also the guided tour."""

from qengine.training.arcade.exams import MASTERY
from qengine.training.exam import EXAM_SEEDS
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import brief, counted, number
from qworkshop.stations.course.model.lesson import Figures, Lesson, Option, Question, Step, Task, right, says

BENCH = "#bench?position=pellet-ahead&learning_rate=0.004"
BLANK_TANK = "#tank?method=value-iteration&numbers=on"
EXPLORING_TANK = "#tank?numbers=on&speed=100"
NEW_BRAIN = "#arcade?seed=7&speed=turbo&stop_at_win=on"

ENOUGH_EXPLORED = 3
"""Squares that must know of the cherry before a trail can be made out."""


def _press(button: str, then: str) -> Markup:
    return html("Press <b>{}</b>{}", button, then)


def _gap_shrank(seen: Figures) -> str:
    before, now = abs(seen.get("bench-gap-before", 0)), abs(seen["bench-gap"])
    words = "The gap shrank from {} to {}. More nudges close it further."
    return html(words, number(before), idea("gap", number(now))) if now < before else ""


def _squares(seen: Figures) -> str:
    return f"{brief(seen['tank-known'])} of {brief(seen['tank-squares'])} squares"


def _first_ripple(seen: Figures) -> str:
    return f"{_squares(seen)} now know of the cherry, the nearest first." * (seen["tank-known"] > 0)


def _full_ripple(seen: Figures) -> str:
    everywhere = seen["tank-known"] == seen["tank-squares"]
    return "Every square knows. From anywhere, the arrows lead to the cherry." * everywhere


def _exploring(seen: Figures) -> str:
    if "button" in seen:
        return _press("Explore", ", and give it a few seconds.")
    return "It is exploring. Give it a few seconds."


def _explored(seen: Figures) -> str:
    found = seen["tank-known"] >= ENOUGH_EXPLORED and seen["tank-games"] > 0
    return "It found the cherry by luck, and a trail is growing back from there." * found


def _exam(seen: Figures) -> str:
    games = len(EXAM_SEEDS)
    return f"{round(seen['arcade-exam-cleared'] * games)} of {games}"


def _training(seen: Figures) -> str:
    steps = brief(seen["arcade-steps"])
    exam = f"Its last exam: {_exam(seen)} games won." if "arcade-exam-cleared" in seen else "No exam yet."
    if "button" not in seen:
        return f"Let it train until it wins: {steps} moves so far. {exam}"
    if seen["arcade-steps"]:
        return _press("Start training", f" to go on from {steps} moves. {exam}")
    return _press("Start training", ". It takes under a minute.")


def _trained(seen: Figures) -> str:
    if seen.get("arcade-exam-cleared", 0) < MASTERY:
        return ""
    return f"It won {_exam(seen)} games in an exam. " + _press("Next", " to see it play.")


def _driving(seen: Figures) -> str:
    if "arcade-drive-moves" in seen:
        return html(
            "It didn’t win this one, in {}. Drive again, or go <b>Back</b> and train it.", _drive(seen)
        )
    return _press("Test drive", ", and watch to the end.") if "button" in seen else "Watch to the end."


def _driven(seen: Figures) -> str:
    return f"It cleared the board in {_drive(seen)}." if seen.get("arcade-drive-cleared") else ""


def _drive(seen: Figures) -> str:
    return counted(int(seen["arcade-drive-moves"]), "move")


NUDGE_BAR = ".bench-bar"
TANK_FIGURES = ("tank-known", "tank-squares", "tank-games")

STEPS = (
    Step(
        "A game with rewards",
        BENCH,
        ".bench-board:has([data-pick])",
        says(
            "The yellow player must eat every pellet and dodge the ghost. Nobody tells it how. After each "
            "move it just gets a number, the {reward}: up for a pellet, down for being caught. The move with "
            "the arrow earns {bench_reward}."
        ),
        ("bench-reward",),
        hide=NUDGE_BAR,
    ),
    Step(
        "The brain guesses",
        BENCH,
        ".bench-moves",
        says(
            "A program, the <b>brain</b>, picks the moves. For each one it makes a {guess}: how much reward "
            "will follow, in all, if I go this way? For the move with the arrow it guesses {bench_guess}. "
            "Good guesses make good play."
        ),
        ("bench-guess",),
        veil=True,
        hide=NUDGE_BAR,
    ),
    Step(
        "A better guess",
        BENCH,
        ".formula:has([data-readout=bench-target])",
        says(
            "After the move it knows more: the real {reward}, and its highest guess on the new board, the "
            "<b>best next value</b>. Later counts for less, so that is multiplied by a <b>discount</b>. The "
            "sum is a better guess, the {target}: {bench_target}."
        ),
        ("bench-target",),
        veil=True,
        hide=NUDGE_BAR,
    ),
    Step(
        "Close the gap",
        BENCH,
        NUDGE_BAR,
        says(
            "The {guess} misses the {target} by a {gap} of {bench_gap}. A <b>nudge</b> adjusts the brain a "
            "little, to close it. One such correction is an <b>update</b>, and learning is just a great many "
            "of them."
        ),
        ("bench-gap",),
        Task("Nudge", lambda _: _press("Nudge", ", and watch the gap."), _gap_shrank),
        veil=True,
    ),
    Step(
        "Many updates at once",
        BLANK_TANK,
        ".tank-board",
        says(
            "Here is a simpler game: reach the cherry. Each square shows the best guess from there, its "
            "<b>value</b>, and they all start at 0. A <b>sweep</b> gives every square one update."
        ),
        TANK_FIGURES,
        Task("Sweep", lambda _: _press("Sweep", " once."), _first_ripple),
    ),
    Step(
        "The news spreads",
        BLANK_TANK,
        ".tank-board",
        says(
            "A square learns only from its neighbours, so the news travels one square a sweep, shrunk by "
            "the discount. Arrows show the best moves."
        ),
        TANK_FIGURES,
        Task(
            "Sweep", lambda seen: html("Keep pressing <b>Sweep</b>: {} know.", _squares(seen)), _full_ripple
        ),
    ),
    Step(
        "Learning with no map",
        EXPLORING_TANK,
        ".tank-board",
        says(
            "Sweeping needs a map of the world. A real player has none, and can update only the moves that "
            "it makes. So it <b>explores</b>: some of its moves are random, to find what it is missing. "
            "Each triangle is one move’s guess."
        ),
        TANK_FIGURES,
        Task("Explore", _exploring, _explored),
    ),
    Step(
        "Train your own brain",
        NEW_BRAIN,
        ".arcade-board",
        says(
            "The maze has too many boards to list, so a <b>network</b> works out the guesses: a formula "
            "that nudges can adjust. <b>Training</b> is exploring and nudging, very fast. An <b>exam</b> "
            f"of {len(EXAM_SEEDS)} games checks on it."
        ),
        ("arcade-steps",),
        Task("Start training", _training, _trained),
        keeps_brain=True,
    ),
    Step(
        "Watch it play",
        NEW_BRAIN,
        ".arcade-board",
        says(
            "In a <b>test drive</b> your brain plays one whole game, always taking the move with the highest "
            "guess. Whatever it knows about pellets and ghosts, it learned from rewards alone."
        ),
        ("arcade-steps",),
        Task("Test drive", _driving, _driven),
        keeps_brain=True,
    ),
    Step(
        "That was Q-learning",
        NEW_BRAIN,
        "[data-tab=four-ghosts], [data-tab=course]",
        says(
            "Guess, move, nudge, repeat. The guesses are called <b>Q-values</b>, and with a network the "
            'method is called <b>DQN</b>. See it play the full game in <a href="#four-ghosts">Four '
            'ghosts</a>, or learn to build it in <a href="#course">the course</a>.'
        ),
        keeps_brain=True,
    ),
)

LESSON = Lesson(
    name="tour",
    title="The whole idea",
    question="Can a program learn a game that nobody explains to it?",
    opening=(
        "Imagine a game whose rules you are never told. You make a move, and a number comes back: high for "
        "good, low for bad. Learning to play well from those numbers alone is <b>reinforcement learning</b>.",
        "This lesson is a quick tour of the whole method, and it ends with you training a player of your "
        "own. Don’t try to hold on to every detail, as each idea gets a lesson to itself later.",
    ),
    prediction=Question(
        "A player must eat every pellet in a small maze while a ghost chases it. It begins by moving at "
        "random, and is told only its rewards. How good will a minute of practice make it?",
        Option("No better, unless someone shows it good play"),
        Option("It will eat pellets, but the ghost will nearly always catch it"),
        right(
            "It will win nearly every game",
            "It guessed what each move was worth, made one, and nudged the guess towards what it then saw. "
            "Thousands of such nudges were enough, and nobody ever showed it a good move.",
        ),
    ),
    steps=STEPS,
    checks=(
        Question(
            "What does a move’s guess, its Q-value, try to predict?",
            Option("The reward for that one move", "That is only the first part. What comes after it?"),
            right(
                "All the reward that will follow, with later rewards counting for less",
                "So a move that pays nothing now can still be the best one.",
            ),
            Option(
                "The chance that it is the move which an expert would make on this board",
                "Nobody ever says which move is correct.",
            ),
        ),
        Question(
            "The target leans on a guess too. Why is it better than the guess that it corrects?",
            right(
                "Part of it is a reward that really happened",
                "Each update lets in a little truth, and that spreads from guess to guess.",
            ),
            Option(
                "It is the true value, now that the move has been made",
                "It still holds a guess about the next board, which may be wrong.",
            ),
            Option("It is always higher", "After a move into the ghost, it is usually much lower."),
        ),
    ),
    terms={
        "player, brain": "agent",
        "guess": "action value, Q(s, a)",
        "nudge": "update",
        "gap": "the TD error δ, with its sign turned",
    },
    reading="sections 1.1 to 1.3",
    in_class="Set this before the first class. Students tend to assume that someone supplies the right "
    "moves, so ask where the target came from, and how the very first one could be of any use.",
    exercises={},
)
