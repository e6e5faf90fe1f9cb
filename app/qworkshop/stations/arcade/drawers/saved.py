"""Brain files, and the brains that this browser has saved."""

from qengine.network.brain import MAX_BYTES
from qworkshop.components.layout import Part, row, stack
from qworkshop.components.widgets import FileButton
from qworkshop.keeping.saved_list import saved_list
from qworkshop.keeping.store import Thing
from qworkshop.stations.arcade.model.saved_work import BRAIN
from qworkshop.stations.arcade.parts import ArcadeParts, prose


def build(arcade: ArcadeParts) -> Part:
    state = arcade.state

    async def look() -> None:
        await state.saved.refresh()
        state.touch()

    async def open_thing(thing: Thing) -> None:
        await state.open_saved(thing)
        arcade.board.reveal()

    def detail(thing: Thing) -> str:
        return "In play · " * (thing.key == state.key) + str(thing.about.get("detail", ""))

    state.host.start(look())
    opener = FileButton("Open a brain", state.open_file, MAX_BYTES)
    return stack(
        prose(
            "This browser saves each run as it is now, and also the best that it was before any change of "
            "yours. To keep a brain for good, or to use it on the command line, download it."
        ),
        row(arcade.button("Download brain", state.download), opener),
        arcade.controls(lambda: saved_list(state, [BRAIN], open_thing, _as_file, detail)),
    )


def _as_file(thing: Thing, file: bytes) -> tuple[str, bytes]:
    return f"{thing.name.lower().replace(',', '').replace(' ', '-')}.npz", file
