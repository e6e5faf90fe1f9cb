"""For the Bench's tests. None of them depends on the shipped brain's exact weights."""

import re

from fake_page import Browser, finish, markup_of
from qengine.network.brain import Brain
from qengine.worlds.maze.layout import MOVES, read_maze
from qengine.worlds.maze.rules import Rewards
from qworkshop.components.markup.controls import Group
from qworkshop.paths import static_dir
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.model.positions import PRESETS
from qworkshop.stations.bench.model.presses import NUDGE, read_presses
from qworkshop.stations.bench.model.weights import Inside
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.panes.board_card import board, board_tools, outcome
from qworkshop.stations.bench.panes.network_picture import network_picture
from qworkshop.stations.bench.panes.steps import brain_row, one_step
from qworkshop.stations.bench.panes.story import story
from qworkshop.stations.bench.panes.weight_card import layer_moves, weight_card
from qworkshop.stations.bench.settings import BenchSettings
from qworkshop.stations.bench.state import TRAINED_BRAIN, BenchState

TRAINED = Brain.load(static_dir() / TRAINED_BRAIN)
CLASSIC = read_maze()


def bench_of(**settings):
    settings = BenchSettings.of(**settings)
    bench = BenchModel(TRAINED, settings)
    for action, times, _ in read_presses(settings.nudges, settings, ()):
        press(bench, times if action == NUDGE else action)
    return bench


def press(bench, what):
    """A number of nudges, SYNC or BLEND."""
    bench.pressing = False
    for action in [NUDGE] * what if isinstance(what, int) else [what]:
        bench.perform(action)


def keeper_at(fragment="#bench"):
    """For presses that need no waiting."""
    return finish(Browser().open(BenchState, fragment)).keeper


def steps_of(bench):
    worked = bench.worked("bench")
    return markup_of(Group("", *(one_step(bench, at, worked, print) for at in range(4))))


def any_settings(luck):
    """As sliders and boxes leave them: some round, some typed with many digits."""
    return {
        "brain": luck.choice(["trained", "fresh"]),
        "seed": luck.randrange(100),
        "position": luck.choice([*PRESETS]),
        "move": luck.choice(MOVES),
        "gamma": round(luck.random(), luck.choice([1, 2, 5])),
        "learning_rate": round(10 ** luck.uniform(-5, -1), 5),
        "n_step": luck.choice([1, 1, 3, 20]),
        "tau": round(luck.random(), 2),
        "loss": luck.choice(["huber", "squared"]),
        **{name: luck.random() < 0.5 for name in ("frozen", "double", "soft")},
        **{name: round(luck.uniform(-1000, 1000), 1) for name in luck.sample([*Rewards.kinds()], 2)},
    }


def words(html):
    return re.sub(r"<[^>]*>", "", str(html)).replace("&nbsp;", " ")


def everything_shown(bench):
    inside = Inside(bench)
    pick = inside.busiest(0)
    panes = (board, outcome, story, variants.loss_words, variants.n_step_figures)
    pieces = [
        *(pane(bench) for pane in (*panes, variants.soft_update_figures, steps_of)),
        board_tools(bench, print, "player", print),
        brain_row(bench, print, print),
        *(network_picture(inside, pick, backwards) for backwards in (False, True)),
        weight_card(inside, pick, None),
        layer_moves(inside),
    ]
    html = markup_of(Group("", *pieces))
    assert "&lt;" not in html and "&amp;" not in html
    return html


def lending(run, memory=()):
    keeper = keeper_at()
    keeper.take_brain(run.brain(), run.agent.learner.frozen.parameters, memory)
    return keeper


def borrowing(run, memory=()):
    return lending(run, memory).model
