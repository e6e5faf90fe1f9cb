"""Painting a maze. A draft is its rows joined by “/”, and need not be playable yet."""

from typing import Any

from qengine.errors import InputError
from qengine.worlds.maze.layout import PRESETS, Maze
from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.store import Store

MARKS = {"wall": "#", "pellet": ".", "empty": "_", "player": "P", "ghost": "G"}
DRAWING = "arcade-maze"
READY_MADE = {name: "/".join(rows.split()) for name, rows in PRESETS.items()}


class Drawing:
    """The maze in the editor. It is saved as it is drawn."""

    def __init__(self, keeper: Keeper[Any]) -> None:
        self._keeper = keeper
        self.draft = ""
        """Empty while the editor shows the maze in play."""
        self._key = self._unresized = ""

    @property
    def in_play(self) -> str:
        return "/".join(self._keeper.settings.layout.rows)

    @property
    def rows(self) -> str:
        return self.draft or self.in_play

    def paint(self, row: int, column: int, brush: str) -> None:
        with self._keeper.undoable("painting the maze", gesture="paint"):
            self.restore(paint(self.rows, row, column, brush))

    def resize(self, width: int, height: int) -> None:
        # A slider passes through small sizes on its way, so each size is cut from the same original.
        original = self._unresized or self.rows
        with self._keeper.undoable("resizing the maze", gesture="resize"):
            if not self._unresized:
                self._keeper.host.store.keep(self._key)
            self.restore(resize(original, width, height))
        self._unresized = original

    def start_from(self, rows: str, label: str = "the choice of another maze") -> None:
        """The drawing so far stays saved."""
        with self._keeper.undoable(label):
            self._keeper.host.store.keep(self._key)
            self.draft, self._key, self._unresized = rows, "", ""

    def use(self) -> None:
        """A compass brain is carried to it. Any other is replaced."""
        with self._keeper.undoable("the change of maze"):
            self._keeper.retune(self._keeper.settings.changed(maze=self.rows))
            self.start_from("")

    def restore(self, draft: str) -> None:
        if draft != self.draft:
            self.draft, self._unresized = draft, ""
            self._key = put_drawing(self._keeper.host.store, draft, self._key) or self._key


def put_drawing(store: Store, rows: str, replacing: str = "", when: float | None = None) -> str:
    """Returns its key, or nothing if nobody drew it."""
    if rows in ("", *READY_MADE, *READY_MADE.values()):
        return ""
    name = "A maze of {} × {}".format(*size_of(rows))
    return store.put(DRAWING, name, rows.encode(), {"rows": rows}, replacing=replacing, when=when)


def size_of(draft: str) -> tuple[int, int]:
    rows = draft.split("/")
    return len(rows[0]), len(rows)


def paint(draft: str, row: int, column: int, brush: str) -> str:
    """There is one player and one ghost, so painting either moves it. A second tap takes a wall away."""
    mark = MARKS[brush]
    rows = [list(line) for line in (draft.replace(mark, ".") if mark in "PG" else draft).split("/")]
    rows[row][column] = "." if mark == rows[row][column] == "#" else mark
    return "/".join(map("".join, rows))


def resize(draft: str, width: int, height: int) -> str:
    """Adds pellets, or cuts, on the right and at the bottom. An outer wall there moves with the edge."""

    def stretch(lines: list[str], count: int) -> list[str]:
        walled = len(lines) > 1 and count > 1 and set(lines[-1]) == {"#"}
        edge = [lines.pop()] if walled else []
        sides = [all(line[end] == "#" for line in lines) for end in (0, -1)]
        filler = ".#"[sides[0]] + "." * (len(lines[0]) - 2) + ".#"[sides[1]]
        return (lines + [filler[: len(lines[0])]] * count)[: count - len(edge)] + edge

    def turned(lines: list[str]) -> list[str]:
        return ["".join(line) for line in zip(*lines, strict=True)]

    return "/".join(turned(stretch(turned(stretch(draft.split("/"), height)), width)))


def problem(draft: str) -> str:
    """Why the draft can't be played, if it can't."""
    try:
        Maze(draft.split("/"))
    except InputError as error:
        return str(error)
    return ""
