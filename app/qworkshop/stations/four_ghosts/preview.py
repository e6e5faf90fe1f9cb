"""The opening position as plain HTML, made at build time and shown while Python loads."""

from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.maze import LEFT
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.four_ghosts.panes.still import still


def preview() -> Markup:
    maze = html('<div class="four-screen">{}</div>', still(new_game(), LEFT))
    return html('<div class="four-top"><div class="card four-preview">{}</div></div>', maze)
