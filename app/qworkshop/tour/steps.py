"""The tour's steps: what each one sets up, points at, says and waits for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from qengine.training.arcade.exams import MASTERY
from qengine.training.exam import EXAM_SEEDS
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import brief, counted, number

Figures: TypeAlias = Mapping[str, float]
"""The `data-readout` figures on the page. One that has no value yet is absent.

Beside them, `button` is there while the task's button is on the page: training or exploring renames it.
"""
Words: TypeAlias = Callable[[Figures], str]

BENCH = "#bench?position=pellet-ahead&learning_rate=0.004"
BLANK_TANK = "#tank?method=value-iteration&numbers=on"
EXPLORING_TANK = "#tank?numbers=on&speed=100"
NEW_BRAIN = "#arcade?seed=7&speed=turbo&stop_at_win=on"

ENOUGH_EXPLORED = 3
"""Squares that must know of the cherry before a trail can be made out."""
IDEAS = ("reward", "guess", "target", "gap")


@dataclass(frozen=True)
class Task:
    button: str
    asks: Words
    outcome: Words
    """Empty until the figures show that the task is done."""


@dataclass(frozen=True)
class Step:
    title: str
    link: str
    """Sets the station up. Neighbours with the same link share one set-up."""
    look: str
    """A CSS selector for what to outline."""
    says: Words
    needs: tuple[str, ...] = ()
    """The figures that the station shows whenever it is fit for this step."""
    task: Task | None = None
    veil: bool = False
    """Fades the rest of the page, where it is dense with terms that the tour has no need of."""
    hide: str = ""
    """A CSS selector for what would show above the veil before the tour has explained it."""

    @property
    def station(self) -> str:
        return self.link[1:].partition("?")[0]


def _says(words: str) -> Words:
    """In the words, {gap} is that word in its colour, and {bench_gap} its size on the Bench."""

    def filled(seen: Figures) -> Markup:
        figures = {name: seen.get(f"bench-{name}") for name in IDEAS}
        figures["gap"] = figures["gap"] and abs(figures["gap"])
        shown = {f"bench_{name}": idea(name, number(figures[name])) for name in IDEAS}
        return html(words, **shown, **{name: idea(name, name) for name in IDEAS})

    return filled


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
        _says(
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
        _says(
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
        _says(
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
        _says(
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
        _says(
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
        _says(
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
        _says(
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
        _says(
            "The maze has too many boards to list, so a <b>network</b> works out the guesses: a formula "
            "that nudges can adjust. <b>Training</b> is exploring and nudging, very fast. An <b>exam</b> "
            f"of {len(EXAM_SEEDS)} games checks on it."
        ),
        ("arcade-steps",),
        Task("Start training", _training, _trained),
    ),
    Step(
        "Watch it play",
        NEW_BRAIN,
        ".arcade-board",
        _says(
            "In a <b>test drive</b> your brain plays one whole game, always taking the move with the highest "
            "guess. Whatever it knows about pellets and ghosts, it learned from rewards alone."
        ),
        ("arcade-steps",),
        Task("Test drive", _driving, _driven),
    ),
    Step(
        "That was Q-learning",
        NEW_BRAIN,
        "[data-tab=four-ghosts], [data-tab=blackboard]",
        _says(
            "Guess, move, nudge, repeat. The guesses are called <b>Q-values</b>, and with a network the "
            'method is called <b>DQN</b>. See it play the full game in <a href="#four-ghosts">Four '
            'ghosts</a>, or do the sums yourself at the <a href="#blackboard">Blackboard</a>.'
        ),
    ),
)
