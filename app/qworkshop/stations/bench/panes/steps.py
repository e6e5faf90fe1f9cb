"""The four steps as the Bench shows them: with a brain to choose, and questions in place of hidden steps."""

from collections.abc import Callable
from functools import partial

from qengine.settings import next_seed
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import Rewards
from qworkshop.components.markup import update_steps
from qworkshop.components.markup.controls import Group, Piece, Press, choices
from qworkshop.components.markup.html import html
from qworkshop.components.markup.update_steps import TITLES, Worked, step_words
from qworkshop.components.markup.words import arrow, brief
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.declarations import options_of

QUESTIONS = (
    "Which move will the brain value most? Is its guess for this one high or low?",
    "How much is still to be earned from the next board?",
    "Add the reward to the discounted next value. What should the guess have been?",
    "Too high, or too low?",
)
HIDDEN = html(
    '<p class="note">This would give the answers away, so it waits until every step is revealed.</p>'
)


def brain_row(bench: BenchModel, choose: Callable[[str], object], change: Callable[..., object]) -> Group:
    settings = bench.settings
    another = Press("Next seed", lambda: change(seed=next_seed(settings.seed)), style="bench-link")
    return Group(
        "bench-brain",
        html('<span class="label">Brain</span>'),
        choices("Brain", options_of(settings, "brain"), settings.brain, choose, "compact"),
        Group("hint", about_the_brain(bench), another if settings.brain == "fresh" else None, tag="p"),
    )


def one_step(bench: BenchModel, index: int, worked: Worked, change: Callable[..., object]) -> Group:
    figure: Piece
    if index < (shown := bench.settings.reveal):
        words, figure = update_steps.BODIES[index](worked)
    else:
        reveal = Press("Reveal", partial(change, reveal=index + 1), style="primary")
        words, figure = html("{}", QUESTIONS[index]), Group("bench-cover", reveal if index == shown else "?")
    if index == 0:
        arrows = {name: arrow(move) for move, name in enumerate(MOVES)}
        moves = choices("Move", arrows, bench.settings.move, lambda new: change(move=new), "compact")
        figure = Group("bench-moves", moves, figure)
    return Group("bench-parts", step_words(index + 1, TITLES[index], words), Group("step-figure", figure))


def about_the_brain(bench: BenchModel) -> str:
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
