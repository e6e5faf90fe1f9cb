"""A position as SVG, for wherever the live screen is not: beside the worked update, and while loading."""

from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES
from qengine.worlds.four_ghosts.snapshot import snapshot
from qengine.worlds.four_ghosts.state import Game
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.sprites import disc
from qworkshop.stations.four_ghosts.screen import art
from qworkshop.stations.four_ghosts.screen.art import centre, sprite_of


def still(game: Game, move: int) -> Markup:
    """The player faces the way of `move`."""
    seen = snapshot(game)
    food = "".join(
        disc(x, y, art.FOOD_RADII[kind])
        for (x, y), kind in zip(art.CENTRES, seen["food"], strict=True)
        if kind
    )
    ghosts = "".join(
        art.drawing(sprite_of(ghost, white=False), *centre(ghost), art.ACTOR_RADIUS)
        for ghost in seen["ghosts"]
    )
    player = art.drawing("player-0", *centre(seen["player"]), art.ACTOR_RADIUS, DIRECTION_NAMES[move])
    fruit = (
        art.drawing(seen["fruit"]["name"], *art.FRUIT_PLACE, art.ACTOR_RADIUS)
        if seen["fruit"]["left"]
        else ""
    )
    return Markup(art.maze_svg(f'<path d="{food}" fill="var(--pellet)"/>{fruit}{player}{ghosts}'))
