"""What the brain sees, and the shape of its network."""

from qengine.training.gym_settings import GymSettings
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.arcade.maze import pictures
from qworkshop.stations.arcade.panes.inside import network
from qworkshop.stations.arcade.parts import ArcadeParts, hint
from qworkshop.stations.arcade.settings import GYM_ONLY

SENSING = [name for name in GYM_ONLY if name in GymSettings.NEW_BRAIN]


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state

    def diagram() -> Markup:
        task, frame = state.task, state.report.frame
        return network(task.architecture(frame), task.signs(frame))

    maze_senses = stack(
        arcade.knob("senses", help=False),
        arcade.live(lambda: html("<p>{}</p>", pictures.ABOUT_SENSES[state.settings.senses])),
        hint("Compass and board senses win within seconds of Turbo. Screen senses take longer."),
        arcade.bind(arcade.knob("frames"), visible=lambda: state.settings.senses == "screen"),
    )
    findings = box("race-lines", *map(arcade.races.comparison, ("senses", "frames", "design")))
    return stack(
        hint("Changing anything here starts a new brain. Undo brings the old one back."),
        box(
            "arcade-halves",
            stack(
                arcade.in_the_maze(maze_senses),
                html("<h3>What it sees now</h3>"),
                arcade.live(lambda: state.task.senses(state.report.frame)),
                arcade.outside_the_maze(stack(*map(arcade.knob, SENSING))),
            ),
            stack(
                arcade.knob("design"),
                hint("“State” is the textbook’s word for all that it senses."),
                arcade.live(diagram),
                arcade.knob("hidden"),
                hint("Units in each layer: 64-64 is two layers of 64, and “none” makes it linear."),
                arcade.knob("gain"),
            ),
        ),
        arcade.in_the_maze(stack(pictures.why_frames_are_stacked(), findings)),
    )
