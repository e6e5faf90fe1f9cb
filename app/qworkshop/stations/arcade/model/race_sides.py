"""One side of a visitor's own race: the defaults, any changes to them, and the form that makes those."""

from collections.abc import Callable
from functools import partial

from qengine.settings import Choice, Switch
from qengine.training.arcade.experiments import Entrant
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.controls import Field, Group, Menu, Piece, Press
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.settings import describe_unusual

KINDS = {name: kind for name, kind in ArcadeSettings.kinds().items() if name != "seed"}


class Side:
    def __init__(self, letter: str, **texts: str) -> None:
        self.letter = letter
        self._take(texts)

    @property
    def entrant(self) -> Entrant:
        return Entrant(f"{self.letter} ({describe_unusual(self.settings)})", self.settings)

    def form(self, in_play: Callable[[], ArcadeSettings]) -> Group:
        rows: list[Piece] = []
        for name, text in self.texts.items():
            kind, take = KINDS[name], partial(self._set, name)
            if isinstance(kind, Choice | Switch):
                options = kind.options if isinstance(kind, Choice) else {"on": "On", "off": "Off"}
                rows.append(Menu(kind.label, options, text, take))
            else:
                rows.append(Field(kind.label, text, take))
            drop = Press("×", partial(self._drop, name), f"drop {name}", "quiet", f"Drop {kind.label}")
            rows.append(html("<span></span>") if name == "senses" else drop)
        unused = {name: kind.label for name, kind in KINDS.items() if name not in self.texts}
        options = {"none": "Change a setting…"} | dict(sorted(unused.items(), key=lambda item: item[1]))
        label = html('<span class="unseen">Change a setting of side {}</span>', self.letter)
        copy = Press("Use the Arcade’s settings", lambda: self._take(in_play().write_briefly()))
        legend, more = html("<legend>Side {}</legend>", self.letter), Menu(label, options, "none", self._add)
        return Group("arcade-side", legend, Group("", *rows), Group("row", more, copy), tag="fieldset")

    def _add(self, name: str) -> None:
        now = self.settings.write()[name]
        self._set(name, {"on": "off", "off": "on"}.get(now, now))

    def _set(self, name: str, typed: str) -> None:
        self._take(self.texts | {name: typed})

    def _drop(self, name: str) -> None:
        self._take({key: text for key, text in self.texts.items() if key != name})

    def _take(self, texts: dict[str, str]) -> None:
        texts.pop("seed", None)  # Each run of a race has its own.
        self.settings = ArcadeSettings.of(**texts)
        written = self.settings.write()
        self.texts = {name: written[name] for name in ("senses", *texts)}
