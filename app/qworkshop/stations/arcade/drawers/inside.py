"""Looking inside: the loss, overestimation, the replay memory, and repeating a run exactly."""

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.drawers.memories import MemoryBrowser
from qworkshop.stations.arcade.panes import charts
from qworkshop.stations.arcade.parts import ArcadeParts, hint, prose

LATER = "This appears once the brain has trained for a while."
ABOUT_LOSS = hint(
    "How far guesses are from their targets. The targets move as the brain learns, so the loss can rise "
    "while its play improves."
)
ABOUT_HONESTY = (
    "What it expected of its exam moves, and the discounted rewards that really followed. Where the "
    "prediction is higher, it overestimates."
)


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state
    loss = Chart("Loss", "Steps", "Mean loss", height=220, empty=LATER, run=arcade.run_shown)
    honesty = Chart(
        "Predicted value against real return", "Steps", "Value", height=220, empty=LATER, run=arcade.run_shown
    )
    arcade.on_change(lambda: state.curves, lambda: loss.draw(charts.loss(state.curves)))
    arcade.on_change(
        lambda: state.curves, lambda: honesty.draw(charts.honesty(state.curves, state.task.truth))
    )
    about = arcade.live(lambda: hint(f"{ABOUT_HONESTY} {state.task.words['values']}"))
    return stack(
        box("arcade-halves", stack(loss, ABOUT_LOSS), stack(honesty, about)),
        arcade.drawer("The replay memory", lambda: MemoryBrowser(arcade).layout(), "Biggest surprises first"),
        html("<h3>Repeat a run exactly</h3>"),
        prose(
            "The same seed and settings give the same run, at any speed and with any pauses. "
            "Another seed starts a new brain."
        ),
        box("arcade-halves", arcade.knob("stop_after"), arcade.knob("seed", help=False)),
        arcade.knob("stop_at_win"),
    )
