"""For the Bench's tests. None of them depends on the shipped brain's exact weights."""

import re

from qengine.network.brain import Brain
from qengine.worlds.maze.layout import MOVES, read_maze
from qengine.worlds.maze.rules import Rewards
from qworkshop.paths import static_dir
from qworkshop.stations.bench.model.from_arcade import ArcadeBrain
from qworkshop.stations.bench.model.positions import PRESETS
from qworkshop.stations.bench.model.weights import Inside
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.panes.board_card import board_card
from qworkshop.stations.bench.panes.network_picture import network_pictures
from qworkshop.stations.bench.panes.steps import brain_row, four_steps, tally
from qworkshop.stations.bench.panes.story import story
from qworkshop.stations.bench.panes.weight_card import layer_moves, weight_card
from qworkshop.stations.bench.settings import BenchSettings
from qworkshop.stations.bench.state import TRAINED_BRAIN, BenchState

TRAINED = Brain.load(static_dir() / TRAINED_BRAIN)
CLASSIC = read_maze()


def bench_of(**settings):
    return BenchState(TRAINED, BenchSettings.of(**settings))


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
    return re.sub(r"<[^>]*>", "", html).replace("&nbsp;", " ")


def everything_shown(bench):
    inside = Inside(bench)
    pick = inside.busiest(0)
    parts = (board_card, brain_row, tally, story, variants.loss_words, variants.n_step_figures)
    return "".join(
        [
            *(part(bench) for part in (*parts, variants.soft_update_figures)),
            *four_steps(bench, bench.worked("bench")),
            network_pictures(inside, pick),
            weight_card(inside, pick),
            layer_moves(inside),
        ]
    )


def borrowing(run, memory=()):
    bench, from_arcade = bench_of(), ArcadeBrain.of(run.brain(), run.agent.learner.frozen.parameters, memory)
    bench.borrow(from_arcade, **from_arcade.settings())
    return bench
