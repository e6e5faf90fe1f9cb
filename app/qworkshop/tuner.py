"""The current value of some settings, for knobs to turn and others to watch."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from qengine.settings import Settings

S = TypeVar("S", bound=Settings)


class Tuner(Generic[S]):
    def __init__(self, settings: S) -> None:
        self.settings = settings
        self._watchers: list[Callable[[S, S], None]] = []

    def watch(self, watcher: Callable[[S, S], None]) -> None:
        """The watcher gets the old and the new settings after each change."""
        self._watchers.append(watcher)

    def change(self, **values: Any) -> None:
        self.replace(self.settings.changed(**values))

    def replace(self, settings: S) -> None:
        old, self.settings = self.settings, settings
        if settings != old:
            for watcher in self._watchers:
                watcher(old, settings)
