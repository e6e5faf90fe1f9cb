"""What every station's view has in common: its keeper, its controls, and parts that redraw with it."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from panel.viewable import Viewable

from qengine.settings import Kind
from qworkshop.components.chart import Chart
from qworkshop.components.code import ShowCode
from qworkshop.components.controls import Controls
from qworkshop.components.editor import Editor
from qworkshop.components.knobs import make_knob
from qworkshop.components.layout import Drawer, Layout, Part, box
from qworkshop.components.live import LiveHtml, OnTouch
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.tries import reminder, things_to_try
from qworkshop.components.maze_board import MazeBoard
from qworkshop.components.widgets import Button, Slider
from qworkshop.keeping.keeper import Keeper
from qworkshop.runtime import page

K = TypeVar("K", bound=Keeper[Any])
V = TypeVar("V", bound=Viewable)

FOR_DRAWERS = (Chart, Editor, MazeBoard)
"""The page learns of a component's class only with a whole document, so a drawer's import is too late."""


class Station(Generic[K]):
    """A view holds no state that matters. It redraws whenever its keeper is touched, and after any event."""

    keeper_class: type[K]

    def __init__(self, state: K) -> None:
        self.state = state
        self.showing = False
        self._painters: list[tuple[Callable[[], object], tuple[Drawer, ...]]] = []
        self._inside: tuple[Drawer, ...] = ()
        state.watch(self.refresh)

    def layout(self) -> Part:
        raise NotImplementedError

    def try_out(self, name: str) -> object:
        """Override it to lead the eye to the result. It may be async."""
        return self.state.try_out(name)

    # A station builds its layout from these.

    def knob(self, name: str, help: bool = True, label: str = "", **options: Any) -> Viewable:
        """`help=False` leaves out the line of explanation. `options` are those of `dial`."""
        kind = self.state.settings.kinds()[name]
        kind = replace(kind, label=label or kind.label, help=kind.help if help else "")
        return self.dial(
            kind,
            lambda: getattr(self.state.settings, name),
            lambda new: self.state.change(**{name: new}),
            **options,
        )

    def dial(
        self,
        kind: Kind,
        value: Callable[[], object],
        turn: Callable[[Any], object],
        disabled: Callable[[], bool] = bool,
        **params: Any,
    ) -> Viewable:
        """A knob for any declared value. Give a slider `low` and `high` to keep its handle to the usual
        values; its box still takes any."""
        knob, show = make_knob(kind, turn, **params)
        self.on_redraw(lambda: show(value(), disabled()))
        if isinstance(knob, Controls | Slider):
            self.on_change(lambda: self.state.jumps, knob.forget_refusals)
        return knob

    def button(self, label: str, action: Callable[[], object], style: str = "") -> Button:
        return Button(label, action, style)

    def controls(self, describe: Callable[[], Piece], style: str = "") -> Controls:
        """Controls that change, described afresh at each redraw. CSS finds it as `:host(.style)`."""
        part = Controls(css_classes=style.split())
        self.on_redraw(lambda: part.put(describe()))
        self.on_change(lambda: self.state.jumps, part.forget_refusals)
        return part

    def live(
        self,
        content: Callable[[], str | None],
        on_touch: OnTouch | None = None,
        kind: type[LiveHtml] = LiveHtml,
        style: str = "",
    ) -> LiveHtml:
        """Words or a picture, made afresh at each redraw."""
        pane = kind(on_touch, css_classes=style.split())
        self.on_redraw(lambda: pane.put(content()))
        return pane

    def bind(self, part: V, **sources: Callable[[], object]) -> V:
        """Works out these parameters at each redraw: `bind(knob, visible=lambda: …)`.

        param's own references do this four times more slowly, which a dragged slider would feel.
        """

        def paint() -> None:
            for name, source in sources.items():
                if (fresh := source()) != getattr(part, name):  # Even an idle update takes time.
                    setattr(part, name, fresh)

        self.on_redraw(paint)
        return part

    def show_code(self, names: Callable[[], Sequence[str]]) -> ShowCode:
        """The button that shows these functions or classes of `qengine.textbook`. With none, it hides."""
        return self.bind(ShowCode(), names=lambda: list(names()))

    def things_to_try(self) -> Controls:
        return self.controls(lambda: things_to_try(self.state.tries, self.state.trying, self.try_out))

    def run_shown(self) -> dict[str, str]:
        """The seed and settings that bring back what is on show, for a chart's CSV."""
        texts: dict[str, str] = self.state.link_settings().write()
        return texts

    def reminder(self) -> Markup:
        return reminder(self.state.tries.get(self.state.trying))

    def on_redraw(self, painter: Callable[[], object]) -> None:
        """Calls the painter at each redraw, unless it belongs to a closed drawer."""
        self._painters.append((painter, self._inside))

    def on_change(self, source: Callable[[], object], painter: Callable[[], object]) -> None:
        """Like `on_redraw`, for a costly painter: it is called only if its source has changed."""
        painted: object = self

        def paint() -> None:
            nonlocal painted
            if painted != (painted := source()):
                painter()

        self.on_redraw(paint)

    def drawer(self, title: str, build: Callable[[], Part], hint: str = "") -> Drawer:
        """A labelled drawer whose content is built when it is first opened."""
        outer = self._inside

        def build_inside() -> Part:
            before, self._inside = self._inside, (*outer, drawer)
            try:
                content = build()
            finally:
                self._inside = before
            self.redraw()
            return content

        drawer = Drawer(title, build_inside, hint)
        drawer.param.watch(lambda _: self.refresh(), "open")
        return drawer

    def drawer_from(self, module: str, title: str, hint: str) -> Drawer:
        """A drawer filled by `build(station)` in the `drawers` folder, imported when first opened."""
        package = type(self).__module__.rpartition(".")[0]
        return self.drawer(
            title, lambda: pkgutil.resolve_name(f"{package}.drawers.{module}:build")(self), hint
        )

    def root(self) -> Layout:
        """The whole station, drawn, with its one Undo."""
        undo = self.controls(self._undo)
        self.bind(undo, css_classes=lambda: ["undo", "no-print", *["idle"] * (not self.state.undo_label)])
        root = Layout(box("station", self.layout(), undo))
        self.redraw()
        return root

    def refresh(self) -> None:
        """Asks for a redraw. Cheap: many requests within one event make one redraw."""
        if self.showing:
            page.soon(self.redraw)

    def redraw(self) -> None:
        for painter, drawers in self._painters:
            if all(drawer.open for drawer in drawers):
                with page.reporting():
                    painter()

    def set_showing(self, showing: bool) -> None:
        if showing != self.showing:
            self.showing = showing
            self.refresh()
            self.state.shown(showing)

    def _undo(self) -> Group:
        label = self.state.undo_label
        words = html("<span>{}</span>", label)
        return Group("undo-pill", Press("Undo", self.state.undo, disabled=not label), label and words)
