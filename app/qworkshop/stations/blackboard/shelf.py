"""Where the charts and sliders of some examples stand."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from panel.viewable import Viewable

from qworkshop.components.layout import Layout, Swap

V = TypeVar("V", bound=Viewable)


class Shelf(Layout):
    """Shows one part at a time, and builds each when it is first wanted.

    The others are hidden rather than swapped out, because a Bokeh plot that is put back on the page keeps
    its old data within its axes for ever.
    """

    def __init__(self) -> None:
        free_place = Swap()
        super().__init__(free_place)
        self._free_place = free_place
        self._built: dict[Hashable, Any] = {}

    def pick(self, key: Hashable, build: Callable[[], V]) -> V:
        if key not in self._built:
            self._built[key] = build()
            place, self._free_place = self._free_place, Swap()
            place.put(Layout(self._built[key], self._free_place))
        for other, part in self._built.items():
            part.visible = other == key
        shown: V = self._built[key]
        return shown
