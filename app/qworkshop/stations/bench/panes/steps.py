"""The five steps as the Bench shows them: with a brain to choose, and questions in place of hidden steps."""

from collections.abc import Callable
from functools import partial

from qengine.worlds.maze.rules import Rewards
from qworkshop.components.markup import update_steps
from qworkshop.components.markup.controls import Group, Piece, Press, choices
from qworkshop.components.markup.figures import term
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.update_steps import (
    FROZEN,
    GUESS,
    LIVE,
    TARGET,
    TITLES,
    Worked,
    step,
    step_words,
)
from qworkshop.components.markup.words import brief, number
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.panes.board_card import filmstrip
from qworkshop.stations.bench.settings import STEPS_TO_REVEAL
from qworkshop.stations.declarations import options_of

QUESTIONS = (
    "Look at the board. Which move will the brain value most? Will its guess for this move be high or low?",
    "Look at the next board. How much is still to be earned from there?",
    "Take the reward, and add the discount times the next value. What should the guess have been?",
    "Is the guess too high or too low, and by how much? Which way should a nudge move it?",
)
NUDGE_STEP = step(
    5,
    "The nudge",
    Markup(
        f"The {LIVE} works out its guesses from a great many adjustable numbers, its weights. A nudge shifts "
        f"them a little, so that the {GUESS} moves towards the {TARGET} (gradient descent). The learning "
        f"rate sets how far. A sync brings the {FROZEN} up to date."
    ),
)
HIDDEN = html(
    '<p class="note">This would give the answers away, so it waits until every step is revealed.</p>'
)
SWITCHES_NOTE = (
    "The copy holds still during learning. Splitting the job is called Double DQN (deep Q‑network)."
)
DISCOUNT_NOTE = (
    "A discount of 0 counts only this move’s reward. Near 1, the far future counts almost in full."
)


def brain_row(
    bench: BenchModel,
    choose: Callable[[str], object],
    change: Callable[..., object],
    reveal: Callable[[int], object],
) -> Group:
    settings = bench.settings
    words, steps = ("Show the numbers", STEPS_TO_REVEAL) if settings.hiding else ("Hide the numbers", 0)
    another = Press("Next seed", lambda: change(seed=(settings.seed + 1) % 2**31), style="bench-link")
    return Group(
        "bench-brain",
        html('<span class="label">Brain</span>'),
        choices("Brain", options_of(settings, "brain"), settings.brain, choose, "compact wide"),
        Press(words, partial(reveal, steps), "hide or show", "quiet"),
        Group("hint", _about_the_brain(bench), another if settings.brain == "fresh" else None, tag="p"),
    )


def one_step(bench: BenchModel, index: int, worked: Worked, reveal: Callable[[int], object]) -> Group:
    figure: Piece
    if index < (shown := bench.settings.reveal):
        words, figure = update_steps.BODIES[index](worked)
    else:
        cover = Press("Reveal", partial(reveal, index + 1), style="primary") if index == shown else "?"
        words, figure = html("{}", QUESTIONS[index]), Group("bench-cover", cover)
    parts = step_words(index + 1, TITLES[index], words), Group("step-figure", figure)
    section = Group("step", *parts, tag="section")
    return Group("", section, filmstrip(bench)) if index == 1 and len(bench.steps) > 1 else section


def tally(bench: BenchModel) -> Markup:
    """The three figures that stay in view beside the Nudge button."""
    update = bench.update
    figures = (("guess", update.guess, 1), ("target", update.target, 3), ("gap", update.gap, 4))
    terms = (
        term(_short(value) if bench.settings.reveal >= shown_by else "?", name, name)
        for name, value, shown_by in figures
    )
    return html('<div class="bench-tally">{}</div>', terms)


def _short(value: float) -> str:
    return number(value, 3 if abs(value) < 10 else 1 if abs(value) < 1000 else 0)


def _about_the_brain(bench: BenchModel) -> str:
    settings, own = bench.settings, bench.own
    if settings.brain == "fresh":
        return f"It has never played, so its guesses are random (seed {settings.seed}). "
    practice = f"{bench.practice:,} moves"
    if settings.brain == "trained":
        about = f"It has practised for {practice}"
    else:
        about = f"A copy of your brain after {practice}, with {own.senses} senses"
    if any(getattr(own, name) != getattr(settings, name) for name in Rewards.kinds()):
        return f"{about}, but was paid other rewards."
    if own.gamma != settings.gamma:
        return f"{about}, but with a discount of {brief(own.gamma)}."
    return f"{about}."
