"""The card on which a visitor trains a brain, with its drawers."""

from functools import partial

from qengine.network.brain import MAX_BYTES
from qengine.training.four_ghosts.live_run import saved_brain
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, grid, row, stack
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.components.widgets import FileButton
from qworkshop.keeping.saved_list import saved_list
from qworkshop.stations.four_ghosts.model.own_brain import KIND, as_file
from qworkshop.stations.four_ghosts.panes import own_brain
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.station import Station


def own_card(station: Station[FourGhostsState]) -> Part:
    state, training = station.state, station.state.training

    def main_button() -> Press:
        resting = "Train further" if state.trained_out else "Start training"
        return Press("Pause training" if training.running else resting, state.train_or_pause, "go", "primary")

    chart = Chart(
        "Its skill in practice",
        "Decisions",
        "Points a life",
        height=190,
        empty="Start training, and its curve grows here.",
        run=lambda: training.own.recipe.write(),
    )
    station.on_change(
        lambda: training.own.progress, lambda: chart.draw(own_brain.marks(training.own.progress))
    )
    buttons = row(
        station.controls(main_button, "changing-button"),
        station.button("Start over", state.start_over),
        station.button("Download brain", state.download),
    )
    standing = station.live(
        lambda: own_brain.standing(training.own.progress, state.own_recipe, training.waking)
    )
    measure = html('<p class="hint unprojected">{}</p>', own_brain.MEASURE)
    return stack(
        box("card stack four-training projected", buttons, standing, chart, measure, tag="section"),
        station.drawer("How it learns", partial(_knobs, station), "Rewards, discount, exploration, senses"),
        station.drawer("Saved brains", partial(_saved, station), "Open a file, or an earlier brain"),
    )


def _knobs(station: Station[FourGhostsState]) -> Part:
    state, knob = station.state, station.knob
    return stack(
        grid(
            knob("point_reward", low=0.01, high=1),
            knob("life_reward", low=-200, step=1),
            knob("hunger_reward", low=-0.1, step=0.001),
            knob("gamma", step=0.005),
            knob("epsilon_most"),
            knob("epsilon_least"),
            knob("steps", low=10_000, high=1_000_000, step=10_000),
        ),
        html('<p class="hint">Those act at once, on the same brain. The two below start a new one.</p>'),
        grid(knob("search"), knob("training_seed")),
        station.live(state.record.without_search),
    )


def _saved(station: Station[FourGhostsState]) -> Part:
    state = station.state

    async def look() -> None:
        await state.host.store.refresh()
        state.touch()

    def listed() -> Group:
        return saved_list(
            state,
            [KIND],
            state.open_saved,
            lambda _, saved: as_file(saved_brain(saved)),
            lambda thing: (
                "In play · " * (thing.key == state.training.own.key) + thing.about.get("detail", "")
            ),
        )

    state.host.start(look())
    return stack(
        html(
            '<p class="hint">This browser saves a brain as it trains. To score one, download it and run '
            "<code>qworkshop exam four-ghosts --brain FILE</code>.</p>"
        ),
        row(FileButton("Open a brain", state.open_file, MAX_BYTES)),
        station.controls(listed),
    )
