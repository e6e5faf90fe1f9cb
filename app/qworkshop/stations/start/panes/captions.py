"""The sentence under the machine: how the run is going, or one stage with its real numbers."""

import numpy as np

from qengine.td import Array
from qengine.training.arcade.run import ArcadeRun
from qengine.training.exam import EXAM_SEEDS
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import Game, MazeStep
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import counted, number
from qworkshop.machine.frames import Lesson


def progress(run: ArcadeRun, won: bool) -> Markup:
    if won:
        words = "<b>It has learned.</b> After {:,} moves of practice, it wins all {} games of its exam."
        return html(words, run.steps, len(EXAM_SEEDS))
    if run.settings.epsilon_at(run.steps) > 0.5:
        return html("<b>It knows nothing yet,</b> so it explores at random and remembers.")
    return html("<b>Now it mostly follows its guesses,</b> and corrects them from memory.")


def game_note(game: Game, won: bool) -> Markup:
    if game.over:
        return html('<b class="idea reward">cleared!</b>' if game.cleared else "<b>caught!</b>")
    return html("an exam game" if won else "how it plays now")


def titled(stage: str, caption: str) -> Markup:
    return html("<b>{}.</b> {}", stage.title(), caption)


def act(values: Array, move: int, epsilon: float) -> Markup:
    best = int(np.argmax(values))
    return html(
        "The network rates {} highest, at {}. For now, {:.0%} of moves are random. This time it goes {}.",
        MOVES[best],
        idea("live", number(values[best], 2)),
        epsilon,
        MOVES[move],
    )


def remember(step: MazeStep, reward: float) -> Markup:
    what = "was caught" if step.caught else "cleared the board" if step.cleared else "ate a pellet"
    return html(
        "It {}, for a reward of {}. The board, the move, the reward and the next board become one memory.",
        what if step.over or step.ate else "ate nothing",
        idea("reward", number(reward, 2)),
    )


def sample(drawn: int, held: int) -> str:
    return f"It draws {drawn} times at random from its memory of {counted(held, 'move')}. Let’s follow one."


def guess(lesson: Lesson) -> Markup:
    words = "On that memory’s first board, the live network thinks that going {} is worth {}."
    return html(words, MOVES[lesson.move], idea("guess", number(lesson.one.guess, 2)))


def target(lesson: Lesson) -> Markup:
    words = "A better guess is the reward, plus a discounted share of the next board’s best value: {}."
    if not lesson.one.discount:
        words = "The game ended there, so only the reward counts: {}."
    return html(words, lesson.target_sum())


def gap(lesson: Lesson) -> Markup:
    one = lesson.one
    figures = Figure(one.guess, colour="guess"), Figure(one.target, colour="target")
    return html(
        "The guess is off by {}. Each pink line is the gap of one memory in the handful.",
        write_sum("{} − {} = {}", *figures, Figure(one.gap, colour="gap"), places=2),
    )


def nudge(before: Lesson, after: Lesson) -> Markup:
    return html(
        "The weights take one small step, for the whole handful’s sake. This guess goes from {} to {}.",
        *(idea("guess", number(lesson.one.guess, 3)) for lesson in (before, after)),
    )


def sync(steps: int, every: int) -> str:
    if wait := -steps % every:
        return f"Not yet. The frozen copy keeps the targets steady for {counted(wait, 'more move')}."
    return f"Another {every} moves have passed, so the live network is copied to the frozen one."
