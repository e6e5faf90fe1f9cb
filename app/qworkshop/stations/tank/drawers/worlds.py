"""The Worlds drawer: ready-made worlds, their rules, the world as text, and the visitor's own."""

from collections.abc import Callable
from typing import Any

from qengine.errors import InputError
from qengine.typed import quoted
from qengine.worlds.grid.text import LARGEST_FILE, decode
from qworkshop.components.layout import Drawer, Part, grid, row, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.html import Markup
from qworkshop.components.widgets import FileButton
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes import worlds
from qworkshop.stations.tank.state import TankState


def drawer(tank: Station[TankState], board: LiveHtml) -> Drawer:
    async def list_other_tabs_worlds() -> None:
        await tank.state.host.store.refresh()
        tank.refresh()

    made = tank.drawer("Worlds", lambda: _build(tank, board), "Textbook worlds, homework rules, your own")
    made.param.watch(lambda _: tank.state.host.start(list_other_tabs_worlds()), "open")
    return made


def _build(tank: Station[TankState], board: LiveHtml) -> Part:
    state, refused = tank.state, False
    state.tools.all_showing = True

    def revealing(action: Callable[[Any], None]) -> Callable[[Any], None]:
        def act(world: Any) -> None:
            action(world)
            board.reveal()

        return act

    def use_text(text: str) -> None:
        nonlocal refused
        refused = True  # Or the button would scroll the reason out of view.
        state.use_text(text)
        refused = False

    def lead_to_it() -> None:
        if not refused:
            board.reveal()

    def open_file(name: str, content: bytes) -> None:
        try:
            revealing(state.use_text)(decode(content))
        except InputError as error:
            raise InputError(f"{quoted(name)}: {error}") from None

    return stack(
        tank.controls(lambda: worlds.ready_made(state, revealing(state.choose_world))),
        tank.knob("pay", help=False),
        Markup(
            '<p class="hint">Russell and Norvig’s 3rd edition pays on leaving too. Either way, a square’s '
            "own reward replaces the move cost.</p>"
        ),
        grid(
            tank.knob("slip"),
            tank.knob("bump_reward", low=-5, high=0),
            tank.knob("reward_noise", low=0, high=5),
            tank.knob("moves", help=False),
        ),
        tank.controls(lambda: worlds.size_boxes(state)),
        tank.controls(lambda: worlds.text_box(state, use_text, lead_to_it)),
        row(
            tank.button("Download world", lambda: state.host.download(*worlds.as_file(state.settings))),
            FileButton("Open a world", open_file, LARGEST_FILE),
        ),
        tank.controls(lambda: worlds.saved(state, revealing(state.open_saved))),
    )
