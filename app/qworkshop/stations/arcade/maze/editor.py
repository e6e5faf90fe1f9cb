"""The maze editor's drawer."""

from functools import lru_cache, partial

from qengine.settings import Number
from qengine.worlds.maze.layout import MAX_SIDE
from qworkshop.components.layout import Part, box
from qworkshop.components.markup.controls import Group, Press, choices
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import PIECES, Scene, maze_html, read_place
from qworkshop.components.maze_board import MazeBoard
from qworkshop.keeping.saved_list import saved_list
from qworkshop.keeping.store import Thing
from qworkshop.stations.arcade.maze.drawing import DRAWING, READY_MADE, problem, size_of
from qworkshop.stations.arcade.parts import ArcadeParts
from qworkshop.stations.arcade.settings import recipe_of

CARRIES = html(
    "<b>This brain can change maze.</b> Compass senses speak of directions, not of squares, so they mean the "
    "same anywhere. It takes the new maze’s exam at once, and may stumble on what it has never met, such as "
    "dead ends. You can train it on from there."
)
STAYS = html(
    "<b>This brain can’t change maze.</b> Each of its inputs stands for one square of this one. "
    "Elsewhere those squares are missing or mean something else, so another maze starts a new brain. "
    "A compass brain can be carried across."
)


class MazeEditor:
    def __init__(self, arcade: ArcadeParts) -> None:
        self.arcade, self.state, self.drawing = arcade, arcade.state, arcade.state.drawing
        self.brush = "wall"

    def layout(self) -> Part:
        arcade, drawing = self.arcade, self.drawing
        names = {rows: name.replace("-", " ").capitalize() for name, rows in READY_MADE.items()}
        presets = (arcade.button(names[rows], partial(drawing.start_from, rows)) for rows in names)
        canvas = arcade.live(lambda: _picture(drawing.rows), self._paint, MazeBoard)
        return box(
            "stack arcade-editor",
            box("row level", html('<p class="label">Start from</p>'), *presets),
            arcade.controls(self._brushes),
            canvas,
            box("arcade-halves", self._side("Columns", 0), self._side("Rows", 1)),
            arcade.controls(self._verdict),
            arcade.controls(self._saved),
        )

    def _paint(self, _: str, place: str) -> None:
        self.drawing.paint(*read_place(place), self.brush)

    def _side(self, label: str, index: int) -> Part:
        def turn(length: int) -> None:
            size = list(size_of(self.drawing.rows))
            size[index] = int(length)
            self.drawing.resize(*size)

        kind = Number.whole_between(1, MAX_SIDE, label)
        return self.arcade.dial(kind, lambda: size_of(self.drawing.rows)[index], turn)

    def _brushes(self) -> Group:
        label, labels = "Tap to place", {**PIECES, "empty": "Erase"}
        brushes = choices(label, labels, self.brush, partial(setattr, self, "brush"), "compact wide")
        return Group("control", html('<span class="label">{}</span>', label), brushes)

    def _verdict(self) -> Group:
        compass, rows, use = self.state.settings.senses == "compass", self.drawing.rows, None
        if fault := _problem(rows):
            words = f"Not playable yet: {fault}."
        elif rows == self.drawing.in_play:
            words = "This is the maze in play."
        else:
            words = "This maze is ready to use."
            label = "Carry the brain to this maze" if compass else "Use this maze, with a new brain"
            use = Press(label, self._use, style="primary")
        return Group(
            "stack",
            html('<p class="note {}" role="status">{}</p>', "problem" * bool(fault), words),
            html("<p>{}</p>", CARRIES if compass else STAYS),
            Group("row", use, None if compass else Press("Load the trained compass brain", self._compass)),
        )

    def _saved(self) -> Group | None:
        async def edit(thing: Thing) -> None:
            rows = await self.state.host.store.read(thing.key)
            self.drawing.start_from(rows.decode())

        def small(thing: Thing) -> Markup:
            return _picture(str(thing.about.get("rows")), thing.name, "")

        listed = saved_list(self.state, [DRAWING], edit, _as_file, picture=small)
        return Group("arcade-mazes", html("<h3>Your mazes</h3>"), listed) if listed.parts else None

    def _use(self) -> None:
        self.drawing.use()
        self.arcade.board.reveal()

    async def _compass(self) -> None:
        self.drawing.draft = self.drawing.rows  # The brain brings its own maze.
        await self.state.load_trained(recipe_of(senses="compass"))


_problem = lru_cache(maxsize=1)(problem)


@lru_cache(maxsize=128)
def _picture(draft: str, label: str = "The maze that you are editing", taps: str = "all") -> Markup:
    return maze_html(Scene.of_text(draft.split("/")), label, taps)


def _as_file(_: Thing, rows: bytes) -> tuple[str, bytes]:
    return "maze.txt", rows.replace(b"/", b"\n") + b"\n"
