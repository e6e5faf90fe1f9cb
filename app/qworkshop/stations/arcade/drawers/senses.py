"""What the brain sees, and the shape of its network."""

from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.maze import pictures
from qworkshop.stations.arcade.panes.inside import network
from qworkshop.stations.arcade.parts import ArcadeParts, hint


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state
    return stack(
        hint("Changing anything here starts a new brain. Undo brings the old one back."),
        box(
            "arcade-halves",
            stack(
                arcade.knob("senses", help=False),
                arcade.live(lambda: html("<p>{}</p>", pictures.ABOUT_SENSES[state.settings.senses])),
                hint(
                    "Compass and board senses win within seconds of Turbo. Screen senses are slow to "
                    "compute: expect up to half a minute."
                ),
                arcade.bind(arcade.knob("frames"), visible=lambda: state.settings.senses == "screen"),
                html("<h3>What it sees on the board</h3>"),
                arcade.live(lambda: pictures.seen(state.settings, state.report.frame)),
            ),
            stack(
                arcade.knob("design"),
                hint("“State” is the textbook’s word for all that it senses."),
                arcade.live(lambda: network(state.settings)),
                arcade.knob("hidden"),
                hint("Units in each layer: 64-64 is two layers of 64, and “none” makes it linear."),
                arcade.knob("gain"),
            ),
        ),
        pictures.why_frames_are_stacked(),
        box("arcade-cards", *map(arcade.races.comparison, ("senses", "frames", "design"))),
    )
