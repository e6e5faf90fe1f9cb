"""One side of a visitor's own race: the defaults, any changes to them, and the form that makes those."""

from collections.abc import Callable
from functools import partial

from qengine.settings import Choice, Switch
from qengine.training.arcade.experiments import Entrant
from qworkshop.components.markup.controls import Field, Group, Menu, Piece, Press
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.settings import MAZE, Recipe, describe, recipe_of

FIXED = ("seed", "task")
"""Each run of a race has its own seed, and both sides have the same task."""


class Side:
    def __init__(self, letter: str, task: str = MAZE, **texts: str) -> None:
        self.letter, self.task = letter, task
        self._take(texts)

    @property
    def entrant(self) -> Entrant:
        changes = {name: getattr(self.settings, name) for name in self._unusual(self.settings)}
        return Entrant(f"{self.letter} ({describe(changes, most=3) or 'Defaults'})", self.settings)

    def form(self, in_play: Callable[[], Recipe]) -> Group:
        kinds = {name: kind for name, kind in self.settings.kinds().items() if name not in FIXED}
        rows: list[Piece] = []
        for name, text in self.texts.items():
            kind, take = kinds[name], partial(self._set, name)
            if isinstance(kind, Choice | Switch):
                options = kind.options if isinstance(kind, Choice) else {"on": "On", "off": "Off"}
                rows.append(Menu(kind.label, options, text, take))
            else:
                rows.append(Field(kind.label, text, take))
            drop = Press("×", partial(self._drop, name), f"drop {name}", "quiet", f"Drop {kind.label}")
            rows.append(html("<span></span>") if name == "senses" else drop)
        unused = {name: kind.label for name, kind in kinds.items() if name not in self.texts}
        options = {"none": "Change a setting…"} | dict(sorted(unused.items(), key=lambda item: item[1]))
        label = html('<span class="unseen">Change a setting of side {}</span>', self.letter)
        copy = Press("Use the Arcade’s settings", lambda: self._take(self._unusual(in_play())))
        legend, more = html("<legend>Side {}</legend>", self.letter), Menu(label, options, "none", self._add)
        return Group("race-side", legend, Group("", *rows), Group("row", more, copy), tag="fieldset")

    def _unusual(self, recipe: Recipe) -> dict[str, str]:
        """What it changes of the defaults that the task and its senses bring."""
        texts = recipe.write()
        senses = {"senses": texts["senses"]} if "senses" in recipe.write_briefly() else {}
        usual = recipe_of(self.task, **senses).write()
        return senses | {name: text for name, text in texts.items() if text != usual[name]}

    def _add(self, name: str) -> None:
        now = self.settings.write()[name]
        self._set(name, {"on": "off", "off": "on"}.get(now, now))

    def _set(self, name: str, typed: str) -> None:
        self._take(self.texts | {name: typed})

    def _drop(self, name: str) -> None:
        self._take({key: text for key, text in self.texts.items() if key != name})

    def _take(self, texts: dict[str, str]) -> None:
        texts = {name: text for name, text in texts.items() if name not in FIXED}
        self.settings = recipe_of(self.task, **texts)
        written = self.settings.write()
        self.texts = {name: written[name] for name in ("senses", *texts) if name in written}
