"""The theme's colours, for charts: a canvas can't use CSS variables, so the page sends their values."""

from collections.abc import Callable

_palette: dict[str, str] = {}
_watchers: list[Callable[[], None]] = []


def colour(name: str) -> str:
    """The current value of `--name` in `static/css/0-theme.css`."""
    return _palette[name]


def watch(watcher: Callable[[], None]) -> None:
    _watchers.append(watcher)


def change(palette: dict[str, str]) -> None:
    _palette.update(palette)
    for watcher in _watchers:
        watcher()
