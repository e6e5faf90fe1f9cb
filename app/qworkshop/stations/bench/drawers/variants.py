"""The drawers that vary the update: its rewards, its loss, how far it looks, and how the copy keeps up."""

from functools import partial

from qengine.worlds.maze.rules import Rewards
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, row, stack
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.update_steps import FROZEN, LIVE, TARGET
from qworkshop.stations.bench.model.presses import BLEND
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def reward_sliders(station: Station[BenchState], earned: bool) -> list[Part]:
    """Those of the rewards that the move earns, or else the others."""

    def slider(name: str) -> Part:
        reach = 50 if abs(getattr(Rewards(), name)) < 50 else 500
        knob = station.knob(name, help=not earned, low=-reach, high=reach, css_classes=["bench-slider"])
        return station.bind(knob, visible=lambda: (name in station.state.model.earned) == earned)

    return [slider(name) for name in Rewards.kinds()]


def rewards(station: Station[BenchState]) -> Part:
    words = html("<p>This move earns none of these. What it does earn is set beside the target.</p>")
    return stack(words, box("columns bench-knobs", *reward_sliders(station, earned=False)))


def loss(station: Station[BenchState]) -> Part:
    chart = Chart("The loss at each gap", "Gap", "Loss", height=220, run=station.run_shown)
    station.on_redraw(lambda: chart.draw(variants.loss_curves(station.state.model)))
    words = station.live(lambda: variants.loss_words(station.state.model))
    return stack(station.knob("loss", help=False), words, chart)


def n_step(station: Station[BenchState]) -> Part:
    words = Markup(
        f"<p>A {TARGET} can wait for several real rewards before it trusts a value. After your move, the "
        "brain plays on with the moves that it liked best before any nudge.</p>"
    )
    figures = station.live(lambda: variants.n_step_figures(station.state.model))
    return stack(words, station.knob("n_step"), figures)


def soft_update(station: Station[BenchState]) -> Part:
    words = Markup(
        f"<p>A sync copies the whole {LIVE} at once, so the {TARGET} jumps. A soft update moves each of the "
        f"{FROZEN}’s weights only a share τ of the way.</p>"
    )
    knobs = box("columns bench-knobs", station.knob("tau"), station.knob("soft"))
    figures = station.live(lambda: variants.soft_update_figures(station.state.model))
    return stack(
        words, knobs, figures, row(station.button("Soft update", partial(station.state.press, BLEND)))
    )
