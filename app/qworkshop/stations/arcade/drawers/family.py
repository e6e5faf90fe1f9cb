"""The DQN family: each refinement's knob, beside its measured effect."""

from typing import TYPE_CHECKING

from qengine.training.arcade.experiments import FAMILY
from qworkshop.components.layout import Part, box, stack
from qworkshop.stations.arcade.settings import label_of

if TYPE_CHECKING:
    from qworkshop.stations.arcade.view import Arcade


MEMBERS = ("sync", "double", "loss", "n_step", "dueling", "prioritized", "noisy", "hidden")


def build(arcade: "Arcade") -> Part:
    tau = arcade.bind(arcade.knob("tau", help=False), visible=lambda: arcade.settings.sync == "soft")

    def member(name: str) -> Part:
        problem = arcade.settings.kinds()[name].help + " It needs a new brain." * (
            name in arcade.settings.NEW_BRAIN
        )
        return box(
            "arcade-member",
            f'<h3>{FAMILY[name].title}</h3><p class="muted">{problem}</p>',
            stack(
                arcade.knob(name, help=False, label=label_of(name)),
                tau if name == "sync" else None,
            ),
            arcade.races.comparison(name, titled=False),
        )

    return stack(
        '<p class="prose">The Arcade’s way of learning is called DQN (deep Q-network). Each refinement here '
        "treats one of its weaknesses. They were made for games far "
        "bigger than this maze, so don’t expect every one to pay off.</p>",
        box("columns arcade-cards", *map(member, MEMBERS)),
    )
