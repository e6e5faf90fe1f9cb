"""Comparisons over many runs: the jobs for each, and how its results become charts and sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from qengine.learners.tabular.methods import METHODS
from qengine.td import Array
from qengine.training.tank import bias
from qengine.training.tank.compare import (
    Curves,
    checked_games,
    error_by_alpha,
    learning_curves,
    mean_and_band,
    target_spread,
)
from qengine.training.tank.settings import TankSettings
from qworkshop.components.markup.figures import readout
from qworkshop.components.markup.html import html
from qworkshop.components.markup.marks import Level, Mark, Series
from qworkshop.components.markup.words import brief, number
from qworkshop.keeping.keeper import Try
from qworkshop.stations.tank.settings import TankPageSettings

READY_MADE = {
    "cliff": Try(
        "Cliff walking",
        "SARSA against Q-learning. Which earns more while it learns, and which after?",
    ),
    "walk-n": Try(
        "Random walk, by n",
        "How far should a target look ahead? Error by n and α, with bias and variance.",
    ),
    "walk-lambda": Try("Random walk, by λ", "The same question for traces: error by λ and α."),
    "dyna": Try("Dyna maze", "How much real experience do 5 or 50 planning steps save?"),
    "bias": Try(
        "Maximisation bias", "Noisy rewards fool Q-learning. Does Double Q-learning see through them?"
    ),
}
ALPHAS = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
NS, LAMBDAS = (1, 2, 4, 8, 16, 32, 64), (0, 0.4, 0.8, 0.9, 0.95)
SPREAD_NS = (*NS, 128, 256)
WALK_RUNS, WALK_GAMES, SPREAD_SQUARE, WORST_ERROR_DRAWN = 50, 10, 15, 0.6


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    marks: list[Mark]
    log_x: bool = False


@dataclass(frozen=True)
class Study:
    about: str
    jobs: list[tuple[Any, ...]]
    """Each is a function from `qengine.training.tank`, and its arguments."""
    report: Callable[[list[Any]], tuple[list[Plot], list[str]]]
    routes: Sequence[TankSettings] = ()
    """The settings of each job, if the routes that they learn are worth drawing."""


def plan(settings: TankPageSettings) -> Study:
    books = {"cliff": _cliff, "walk-n": _walk_n, "walk-lambda": _walk_lambda, "dyna": _dyna, "bias": _bias}
    return books.get(settings.study, _own)(settings)


def _lines(names: list[str], x: Any, figures: list[Array], colours: list[int] | None = None) -> list[Mark]:
    """A mean with its band for each name, from figures [x, run]."""
    spreads = [mean_and_band(each) for each in figures]
    return [
        Series(name, x, mean, f"series-{(colours[index] if colours else index) + 1}", band=band)
        for index, (name, (mean, band)) in enumerate(zip(names, spreads, strict=True))
    ]


def _greedy_words(name: str, curves: Curves) -> str:
    runs, stuck = curves.greedy_returns.shape[1], curves.greedy_cut_short[-1]
    finished = curves.greedy_returns[-1][~stuck]
    words = f"With no random moves at the end, {name} "
    if len(finished):
        median = brief(np.median(finished), 2)
        words += f"finished in {len(finished)} of {runs} runs, with a median return of {median}."
    else:
        words += "finished in no run."
    if stuck.any():
        words += f" In {stuck.sum()} it looped or wandered until cut short; those games count in the mean."
    return words


def _return_plots(names: list[str], results: list[Curves], played: list[int]) -> list[Plot]:
    games = len(results[0].returns)
    block = max(1, games // 50)
    ends = np.arange(block, games + 1, block)
    means = [np.array([results[i].returns[end - block : end].mean(axis=0) for end in ends]) for i in played]
    smoothed = f" (each point is the mean of {block})" * (block > 1)
    greedy = checked_games(games), [each.greedy_returns for each in results]
    plots = [_returns("Greedy return (no random moves)", "", names, *greedy)]
    if played:
        online = [names[i] for i in played], ends, means, played
        plots.insert(0, _returns("Return while learning", smoothed, *online))
    return plots


def _returns(
    title: str, note: str, names: list[str], x: Array, figures: list[Array], colours: list[int] | None = None
) -> Plot:
    """Leaves out the first points while they cost far more than any later one, as they would flatten it."""
    worst, early = np.min([each.mean(axis=1) for each in figures], axis=0), len(x) // 5
    floor = 1.5 * worst[early:].min()
    first = int((worst >= floor).argmax()) if floor < 0 else 0
    lines = _lines(names, x[first:], [each[first:] for each in figures], colours)
    return Plot(title, "Game" + f", from {x[first]}" * (first > 0) + note, "Total reward", lines)


def _own(settings: TankPageSettings) -> Study:
    boards, names = settings.boards, settings.board_names()
    played = [index for index, board in enumerate(boards) if not METHODS[board.method].sweeps]

    def report(results: list[Curves]) -> tuple[list[Plot], list[str]]:
        x = np.arange(1, settings.games + 1)
        errors = _lines(names, x, [each.errors for each in results])
        words = [_greedy_words(name, each) for name, each in zip(names, results, strict=True)]
        if not all(np.isfinite(each.errors).all() for each in results):
            words.append(
                "Where the error is missing, the true values are infinite or the learned ones ran away."
            )
        plots = [*_return_plots(names, results, played), Plot("Error", "Game", "Error (RMS)", errors)]
        return plots, words

    jobs = [(learning_curves, board, settings.games, settings.runs) for board in boards]
    about = (
        f"{' against '.join(names)} in {settings.world_name}: {settings.runs} runs of {settings.games} games."
    )
    return Study(about, jobs, report)


def _cliff(settings: TankPageSettings) -> Study:
    methods, games, runs = ("sarsa", "q-learning"), 500, 30
    names = [METHODS[method].label for method in methods]

    def report(results: list[Curves]) -> tuple[list[Plot], list[str]]:
        plots = _return_plots(names, results, [0, 1])
        for plot in plots:
            plot.marks.append(Level("The shortest way", -13))
        sarsa, q_learning = (number(each.returns[100:].mean(), 1) for each in results)
        return plots, [
            f"While learning (games 101 to {games}), SARSA averaged {sarsa} a game "
            f"and Q-learning {q_learning}. "
            "Q-learning walks along the edge, where a random move is a fall. SARSA allows for its own random "
            "moves and keeps away. The book’s curves level off near −26 and −50.",
            *(_greedy_words(name, each) for name, each in zip(names, results, strict=True)),
        ]

    boards = [TankSettings.of(world="cliff", method=method, seed=settings.seed) for method in methods]
    jobs = [(learning_curves, board, games, runs) for board in boards]
    about = f"Sutton and Barto, example 6.6: ε = 0.1, α = 0.5, {runs} runs."
    return Study(about, jobs, report, boards)


def _dyna(settings: TankPageSettings) -> Study:
    plannings, games, runs = (50, 5, 0), 50, 15
    names = [f"{planning} planning steps" for planning in plannings]

    def report(results: list[Curves]) -> tuple[list[Plot], list[str]]:
        lines = _lines(names, np.arange(2, games + 1), [each.lengths[1:] for each in results])
        words = []
        for name, each in zip(names, results, strict=True):
            short = np.flatnonzero(each.lengths.mean(axis=1) < 25)
            words.append(f"{f'game {short[0] + 1}' if len(short) else 'no game'} with {name}")
        plot = Plot("Moves in each game", "Game", "Moves", [*lines, Level("The shortest way", 14)])
        return [plot], [
            f"The average first fell under 25 moves in {', '.join(words)}. "
            "In the book they level off after about 3, 5 and 26 games."
        ]

    maze = TankSettings.of(world="dyna-maze", seed=settings.seed)
    jobs = [(learning_curves, maze.changed(planning=planning), games, runs) for planning in plannings]
    about = f"Sutton and Barto, figure 8.2: {runs} runs. Game 1 is a blind search for all, and is left out."
    return Study(about, jobs, report)


def _bias(settings: TankPageSettings) -> Study:
    methods, games, runs = ("q-learning", "double-q"), 300, 2000
    names, x = [METHODS[method].label for method in methods], np.arange(1, games + 1)

    def report(results: list[Array]) -> tuple[list[Plot], list[str]]:
        lefts, guesses = [100 * each[0] for each in results], [each[1] for each in results]
        least = Level("The least that ε allows", 100 * bias.EPSILON / 2)
        truth = Level("Its true value", bias.MEAN_REWARD)
        plots = [
            Plot("Going left from A", "Game", "% of runs", [*_lines(names, x, lefts), least]),
            Plot(
                "What going left is thought to be worth",
                "Game",
                "Q(A, left)",
                [*_lines(names, x, guesses), truth],
            ),
        ]
        words: list[str] = [
            "Each game starts in A. Going right ends it and pays nothing. Going left leads to B, where "
            f"each of {bias.MOVES_IN_B} moves ends it with a noisy reward: {brief(bias.MEAN_REWARD)} on "
            f"average, give or take {brief(bias.NOISE)}. So left is a mistake, but some move in B has "
            "usually been lucky, and Q-learning’s max believes it."
        ]
        for method, name, left in zip(methods, names, lefts, strict=True):
            share = left.mean(axis=1)
            peak = readout(f"tank-bias-{method}", share.max(), number(share.max(), 0))
            said = "{} went left in {}% of runs at its worst, in game {}, and in {}% over the last 20 games."
            words.append(html(said, name, peak, share.argmax() + 1, number(share[-20:].mean(), 0)))
        return plots, words

    jobs = [(bias.going_left, method, settings.seed, games, runs) for method in methods]
    about = f"Sutton and Barto, example 6.7: ε = {bias.EPSILON}, α = {bias.ALPHA}, γ = 1, {runs:,} runs."
    return Study(about, jobs, report)


def _walk(settings: TankPageSettings, **values: Any) -> TankSettings:
    return TankSettings.of(world="random-walk", seed=settings.seed, time_limit=10_000, **values)


def _by_alpha(names: list[str], results: list[Array]) -> tuple[Plot, str]:
    means = np.nan_to_num([each.mean(axis=1) for each in results], nan=np.inf)
    lines: list[Mark] = [
        Series(name, np.array(ALPHAS)[drawn], mean[drawn], f"series-{index + 1}", "line-dots")
        for index, (name, mean, drawn) in enumerate(zip(names, means, means < WORST_ERROR_DRAWN, strict=True))
    ]
    line, alpha = np.unravel_index(means.argmin(), means.shape)
    return (
        Plot(f"Error over the first {WALK_GAMES} games", "Learning rate α", "Error (RMS)", lines),
        f"The lowest error was {number(means.min())}, with {names[line]} and α = {ALPHAS[alpha]}. "
        f"Errors above {WORST_ERROR_DRAWN} are not drawn.",
    )


def _walk_n(settings: TankPageSettings) -> Study:
    def report(results: list[Array]) -> tuple[list[Plot], list[str]]:
        plot, best = _by_alpha([f"n = {n}" for n in NS], results[-2::-1])
        off, variance = results[-1]
        spread: list[Mark] = [
            Series("Bias, squared", SPREAD_NS, off**2, "series-1", "line-dots"),
            Series("Variance", SPREAD_NS, variance, "series-2", "line-dots"),
        ]
        return [plot, Plot("Bias and variance of the n-step target", "n", "Squared error", spread, True)], [
            f"{best} The book’s best is n = 4, near 0.27.",
            "Why not the shortest or the longest n? "
            "Take the square five from the cherry, truly worth 0.5, while "
            "every guess is still 0. A short target leans on those wrong guesses, so it is off on average "
            f"(bias): by {number(off[0], 2)} at n = 1, and {number(off[-1], 2)} at n = {SPREAD_NS[-1]}. "
            "A long one leans on luck, so it differs from walk to walk (variance): "
            f"{number(variance[0], 2)} at n = 1, and {number(variance[-1], 2)} at n = {SPREAD_NS[-1]}.",
        ]

    # The slowest jobs go first, so that the workers finish together.
    jobs: list[tuple[Any, ...]] = [
        (error_by_alpha, _walk(settings, n=n), ALPHAS, WALK_GAMES, WALK_RUNS) for n in reversed(NS)
    ]
    jobs.append((target_spread, _walk(settings), SPREAD_SQUARE, SPREAD_NS, 2000))
    return Study(
        f"Sutton and Barto, figure 7.2: n-step TD, {WALK_RUNS} runs on the same walks.", jobs, report
    )


def _walk_lambda(settings: TankPageSettings) -> Study:
    def report(results: list[Array]) -> tuple[list[Plot], list[str]]:
        plot, best = _by_alpha([f"λ = {lam}" for lam in LAMBDAS], results)
        return [plot], [f"{best} The longer the trace, the smaller α must be."]

    walk = _walk(settings, method="td-lambda", traces="accumulating")
    jobs = [(error_by_alpha, walk.changed(lam=lam), ALPHAS, WALK_GAMES, WALK_RUNS) for lam in LAMBDAS]
    about = (
        f"Sutton and Barto, chapter 12: TD(λ) with accumulating traces, {WALK_RUNS} runs on the same walks."
    )
    return Study(about, jobs, report)
