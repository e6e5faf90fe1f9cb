"""What the real games found, as a chart and in words."""

import math

import numpy as np

from qworkshop.components.markup.controls import Piece, progress_line
from qworkshop.components.markup.figures import counters, idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Level, Mark, Series
from qworkshop.components.markup.update_steps import GUESS
from qworkshop.components.markup.words import number
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.model.real_games import GAMES, RealGames
from qworkshop.stations.bench.panes.steps import HIDDEN

AGREED = 0.0005
"""A smaller difference shows as 0.000."""


def status(games: RealGames, bench: BenchModel) -> Piece:
    if bench.settings.hiding:
        return HIDDEN
    if not games.describe(bench):
        return html('<p class="note">The Bench has changed since those games. Play them again.</p>')
    played = len(games.returns)
    return summary(games) if games.finished else progress_line(played / GAMES, f"{played} of {GAMES} games")


def marks(games: RealGames) -> list[Mark]:
    ends = (1, GAMES)
    return [
        Series("Real return", range(1, GAMES + 1), sorted(games.returns), "reward", "dots"),
        Level("Their mean", float(np.mean(games.returns)), "reward"),
        Series("Guess", ends, [games.update.guess] * 2, "guess"),
        Series("Target", ends, [games.update.target] * 2, "target", "dashed"),
    ]


def summary(games: RealGames) -> Markup:
    mean, error = float(np.mean(games.returns)), float(np.std(games.returns, ddof=1)) / math.sqrt(GAMES)
    figures = counters(
        ("Guess", idea("guess", number(games.update.guess))),
        ("Target", idea("target", number(games.update.target))),
        ("Mean return", idea("reward", number(mean))),
        ("± standard error", number(error)),
    )
    miss = games.update.guess - mean
    if abs(miss) <= max(2 * error, AGREED):
        verdict = f"The {GUESS} is right, as far as {GAMES} games can tell."
    else:
        verdict = f"The {GUESS} is about {number(abs(miss))} too {'high' if miss > 0 else 'low'}."
    caught = GAMES - games.cleared - games.cut_short
    endings = f"Of the {GAMES} games, {games.cleared} cleared the board and {caught} ended in a catch."
    if games.cut_short:
        endings += f" The time limit stopped the other {games.cut_short}, so their later rewards are missing."
    return Markup(f'<div class="stack">{figures}<p class="note" role="status">{verdict} {endings}</p></div>')
