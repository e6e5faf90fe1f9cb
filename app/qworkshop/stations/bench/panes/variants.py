"""Words and figures for the variants of the update: its loss, n-step targets and soft updates."""

import numpy as np

from qengine.network.losses import LOSSES
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Flag, Mark, Series
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.update_steps import FROZEN, LIVE, loss_sum, target_step
from qworkshop.components.markup.words import number
from qworkshop.stations.bench.model.bench_model import NOISE, BenchModel
from qworkshop.stations.bench.panes.board_card import filmstrip
from qworkshop.stations.bench.panes.steps import HIDDEN
from qworkshop.stations.declarations import options_of

NARROWEST = 2
"""The loss chart always reaches this gap, well past where Huber's curve straightens."""


def loss_curves(bench: BenchModel) -> list[Mark]:
    if bench.settings.hiding:
        return []
    update = bench.update
    gaps = np.linspace(-1, 1, 81) * max(NARROWEST, np.ceil(abs(update.gap)))
    curves = [
        Series(label, gaps, LOSSES[name](gaps)[0], "gap")
        if name == bench.settings.loss
        else Series(label, gaps, LOSSES[name](gaps)[0], "muted", "dashed")
        for name, label in options_of(bench.settings, "loss").items()
    ]
    return [*curves, Flag("This gap", update.gap)]


def loss_words(bench: BenchModel) -> Markup:
    if bench.settings.hiding:
        return HIDDEN
    size, arcades = abs(bench.update.gap), options_of(bench.settings, "loss")[ArcadeSettings().loss]
    squared, huber = (
        f"{loss_sum(name, size)} and pulls with {number(LOSSES[name](size)[1])}"
        for name in ("squared", "huber")
    )
    return Markup(
        f"<p>The steeper the loss at the gap, the harder a nudge pulls. At this gap of "
        f"{idea('gap', number(size))}, the squared loss is {squared}. Huber’s is {huber}: "
        "its curve straightens at a gap of 1, so it never pulls harder than 1. "
        f"The Arcade starts on “{arcades}”.</p>"
    )


def n_step_figures(bench: BenchModel) -> Markup:
    moves = len(bench.steps)
    ends = Markup(f"<p>The game ends at move {moves}, so the target stops there.</p>") * (
        moves < bench.settings.n_step
    )
    target = HIDDEN if bench.settings.hiding else target_step(bench.worked())[1]
    return html('{}<div class="step-figure">{}{}</div>', filmstrip(bench), ends, target)


def soft_update_figures(bench: BenchModel) -> Markup:
    """The next soft update, worked for the weight on which the two networks differ most."""
    learner, tau = bench.learner, bench.settings.tau
    apart = learner.live.parameters - learner.frozen.parameters
    at = int(np.abs(apart).argmax())
    after = learner.copy()
    after.sync(tau)
    if abs(apart[at]) < NOISE:
        words = f"The {FROZEN} is the same as the {LIVE} just now. Nudge first, to give it somewhere to go."
    else:
        words = "Here is the next soft update, for the weight on which the two differ most."
    frozen, live, new = (float(each.parameters[at]) for each in (learner.frozen, learner.live, after.frozen))
    blend = write_sum(
        "{} × {} + {} × {} = {}",
        Figure(1 - tau, "1 − τ", brief=True),
        Figure(frozen, "frozen", "frozen"),
        Figure(tau, "τ", brief=True),
        Figure(live, "live", "live"),
        Figure(new, "new frozen", "frozen"),
        places=5,
    )
    return Markup(f'<div class="stack"><p>{words}</p>{blend}</div>')
