"""The DQN family: each refinement's knob, beside its measured effect."""

from qengine.training.arcade.experiments import FAMILY
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.parts import ArcadeParts, prose
from qworkshop.stations.arcade.settings import label_of

MEMBERS = ("sync", "double", "loss", "n_step", "dueling", "prioritized", "noisy", "hidden")


def build(arcade: ArcadeParts) -> Part:
    state, anew = arcade.state, arcade.state.settings.NEW_BRAIN
    tau = arcade.bind(arcade.knob("tau", help=False), visible=lambda: state.settings.sync == "soft")

    def member(name: str) -> Part:
        problem = state.settings.kinds()[name].help + " It needs a new brain." * (name in anew)
        knob = stack(arcade.knob(name, help=False, label=label_of(name)), tau if name == "sync" else None)
        about = html('<div><h3>{}</h3><p class="muted">{}</p></div>', FAMILY[name].title, problem)
        finding = arcade.races.comparison(name, titled=False)
        return box("arcade-member", box("arcade-halves", about, knob), finding)

    return stack(
        prose(
            "The Arcade’s way of learning is called DQN (deep Q-network). Each refinement here "
            "treats one of its weaknesses. They were made for games far "
            "bigger than this maze, so don’t expect every one to pay off."
        ),
        box("arcade-cards", *map(member, MEMBERS)),
    )
