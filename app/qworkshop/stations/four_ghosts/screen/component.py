"""The maze on the page. Pictures reach it, and the stick leaves it, on a line straight to the runner."""

import param

from qengine.errors import InputError
from qworkshop.components.base import Component
from qworkshop.components.markup.html import html
from qworkshop.components.markup.words import MOVE_NAMES, arrow
from qworkshop.stations.four_ghosts.screen import art
from qworkshop.stations.four_ghosts.worker.runner import LINE

LABEL = "The maze. The score, the brain’s choice and what each ghost is doing are written beside it."
PAD = html(
    '<div class="pad" role="group" aria-label="Steering">{}</div>',
    (
        html('<button type="button" class="{0}" value="{0}">{1}</button>', name, arrow(move, "Steer"))
        for move, name in enumerate(MOVE_NAMES)
    ),
)
"""Part of this component, as its presses go straight to the runner."""


class Screen(Component):
    script = "screen.js"
    html = param.String(
        f'<div class="four-screen" role="img" aria-label="{LABEL}">{art.maze_svg()}'
        f'<canvas></canvas><canvas></canvas><p class="four-caption"></p></div>{PAD}'
    )
    line = param.String(LINE)
    stage = param.Dict(
        {
            "view": list(art.VIEW),
            "tiles": art.CENTRES,
            "fruit": list(art.FRUIT_PLACE),
            "actorRadius": art.ACTOR_RADIUS,
            "foodRadii": art.FOOD_RADII,
            "drawings": art.DRAWINGS,
            "colours": art.GHOST_COLOURS,
            "badgeHeight": art.BADGE_HEIGHT,
        }
    )
    steering = param.Boolean(doc="A person plays, so keys, swipes and the pad belong to the game.")

    def receive(self, message: object) -> None:
        """The script speaks only if its draw worker has failed."""
        raise InputError("the maze could not be drawn. Check the connection, then reload the page")
