"""The drawers beside the board: methods, truth, step by step, worlds, and a second board."""

from __future__ import annotations

import time
from html import escape
from typing import TYPE_CHECKING, Any

from qengine.errors import InputError
from qengine.learners.tabular.methods import METHODS
from qengine.settings import quoted
from qengine.worlds.grid.layout import LARGEST_SIDE, Layout
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.text import LONGEST_TEXT, decode, read_layout, write_layout
from qworkshop.components.chart import Chart
from qworkshop.components.knobs import knob
from qworkshop.components.layout import Part, grid, row, stack
from qworkshop.components.marks import Series
from qworkshop.components.markup import action, counters, number, readout
from qworkshop.components.widgets import FileButton
from qworkshop.runtime import page
from qworkshop.stations.tank import story
from qworkshop.stations.tank.settings import COMPARABLE, RunLength, Size
from qworkshop.tuner import Tuner

if TYPE_CHECKING:
    from qworkshop.stations.tank.view import Tank

SECONDS_BETWEEN_CHARTS = 0.3


def methods(tank: Tank) -> Part:
    names = dict.fromkeys(name for method in METHODS.values() for name in method.own_settings)
    knobs = {name: tank.knob(name) for name in names}

    def show_own_knobs() -> None:
        used = {name for board in tank.session.boards for name in board.run.method.own_settings}
        for name, widget in knobs.items():
            widget.visible = name in used

    def chooser() -> str:
        families = dict.fromkeys(method.family for method in METHODS.values())
        rows = "".join(
            f'<span class="label">{family}</span><div class="tank-tools" role="group" aria-label="{family}">'
            + "".join(
                action(method.label, "method", name, pressed=name == tank.settings.method)
                for name, method in METHODS.items()
                if method.family == family
            )
            + "</div>"
            for family in families
        )
        return f'<div class="tank-families">{rows}</div>'

    def about() -> str:
        method = METHODS[tank.settings.method]
        hint = (
            "It never plays, so One step and Explore sweep too."
            if method.sweeps
            else "The longer a spoke on the grid, the likelier that move. Sweep and ε are not used."
            if method.policy_based
            else "One step and Explore use this method. Sweep is always "
            + ("policy evaluation." if method.predicts else "value iteration.")
        )
        if method.policy_based and tank.settings.brain == "network":
            hint += " A network can get stuck on one move everywhere. If so, lower the rates and Forget."
        if method.predicts:
            hint += " The arrows point the way that looks best, but the policy stays fixed."
        if tank.session.boards[0].glows:
            hint += " The glow shows which squares get credit, and how much."
        return f'<div class="stack">{story.method_card(method)}<p class="hint">{hint}</p></div>'

    tank.on_redraw(show_own_knobs)
    choose = tank.live(chooser, lambda _, name: tank.tuner.change(method=name))
    return stack(choose, tank.live(about), grid(*knobs.values()))


def truth(tank: Tank) -> Part:
    chart = Chart(
        "Error as it learns", "Steps and sweeps", "Error (RMS)", height=200, empty="No exact values."
    )
    drawn_at = 0.0

    def draw() -> None:
        nonlocal drawn_at
        if tank.session.job and time.monotonic() - drawn_at < SECONDS_BETWEEN_CHARTS:
            return
        drawn_at = time.monotonic()
        curves = zip(tank.session.settings.board_names(), tank.session.boards, strict=True)
        chart.draw(
            [
                Series(name, [x for x, _ in points], [y for _, y in points], f"series-{index}")
                for index, (name, board) in enumerate(curves, 1)
                if (points := board.error_curve())
            ]
        )

    def words() -> str:
        board = tank.session.boards[0]
        if isinstance(board.truth, str):
            return f'<p class="note problem">There are no true values to show: {board.truth}.</p>'
        error = None if board.ran_away() else float(board.run.error()[0])
        return (
            f"<p>The true values are solved from the rules. For {board.run.method.label} they are those of "
            f"{board.truth.about}. The error is how far off a typical square is (root mean square, RMS): "
            f"now <b>{readout('tank-error', error, number(error))}</b>.</p>"
        )

    def table() -> Part:
        return tank.live(
            lambda: "".join(story.values_table(b, tank.settings.show) for b in tank.session.boards)
        )

    tank.on_redraw(draw)
    return stack(tank.knob("show"), tank.live(words), chart, tank.drawer("The grid as a table", table))


def stepping(tank: Tank) -> Part:
    length = Tuner(RunLength())
    seed: Any = tank.knob("seed")
    seed.high = 100  # The box takes any.

    def take_the_wheel() -> None:
        tank.tools.chosen, tank.tools.all_showing = "steer", True
        tank.update.reveal()
        tank.board.reveal(".tank-board")

    def returns() -> str:
        run = tank.session.boards[0].run
        last = number(run.last_return[0], 2) if run.games else number(None)
        return counters(("This game’s total", number(run.earned[0], 2)), ("Last game’s total", last))

    return stack(
        "<p>Make the moves yourself, and watch each update.</p>",
        row(tank.button("Steer by hand", take_the_wheel)),
        "<h3>Run exactly</h3>",
        grid(knob(length, "count", help=False), knob(length, "unit", help=False)),
        row(
            tank.button("Run", lambda: tank.run(length.settings.count, length.settings.unit)),
            tank.button("Rewind", tank.rewind),
        ),
        '<p class="hint">Rewind goes back to the world, settings and luck that this run began with, '
        "so the same presses give the same numbers.</p>",
        tank.live(returns),
        grid(seed, tank.knob("time_limit")),
    )


def worlds(tank: Tank) -> Part:
    tank.tools.all_showing = True

    def use(layout: Layout) -> None:
        tank.replace(tank.settings.changed(world=write_layout(layout), history=""), "Replaced your world.")
        tank.autosave()

    def opened(name: str, content: bytes) -> None:
        try:
            use(read_layout(decode(content)))
        except InputError as error:
            raise InputError(f"{quoted(name)}: {error}") from None

    def act(name: str, value: str) -> None:
        layout = tank.settings.layout
        if name == "preset":
            tank.replace(tank.settings.in_world(value), "Replaced your world.")
            tank.autosave()
        elif name == "text":
            use(read_layout(value))
        else:
            size = Size(rows=layout.rows, columns=layout.columns).changed(**{name: value})
            use(layout.resized(size.rows, size.columns))

    def presets() -> str:
        world = tank.settings.world
        buttons = "".join(
            action(p.label, "preset", name, pressed=name == world) for name, p in PRESETS.items()
        )
        note = PRESETS[world].note if world in PRESETS else "A world of your own, kept in this browser."
        return f'<div class="stack"><div class="tank-tools">{buttons}</div><p>{note}</p></div>'

    def editor() -> str:
        layout = tank.settings.layout
        sizes = "".join(
            f'<label>{name.title()} <input type="number" min="1" max="{LARGEST_SIDE}" data-action="{name}" '
            f'value="{getattr(layout, name)}"></label>'
            for name in ("columns", "rows")
        )
        return (
            f'<div class="stack"><div class="tank-tools">{sizes}</div><form class="stack" data-action="text">'
            '<label class="label" for="tank-text">The world as text</label>'
            f'<textarea id="tank-text" rows="{min(max(layout.rows, 3), 12)}" wrap="off" spellcheck="false">'
            f"{escape(write_layout(layout))}</textarea>"
            '<p class="hint"><code>.</code> open, <code>#</code> wall, <code>S</code> start, '
            "<code>G</code> cherry, "
            "<code>H</code> ghost, <code>C</code> cliff. "
            "Separate the cells with commas or spaces to use a number: "
            "an end square with that reward. Spreadsheets and Gymnasium’s maps paste as they are.</p>"
            '<div class="row"><button>Use this text</button></div></form></div>'
        )

    def save() -> None:
        page.download("world.txt", f"{write_layout(tank.settings.layout)}\n".encode(), "text/plain")

    rewards: list[Any] = [tank.knob(name) for name in ("goal_reward", "hazard_reward", "cliff_reward")]
    for widget, (low, high) in zip(rewards, [(-20, 20), (-20, 20), (-200, 0)], strict=True):
        widget.param.update(low=low, high=high)  # The box takes any reward.
    return stack(
        tank.live(presets, act),
        '<p class="hint">Reward is paid on entering a square. An end square’s or a cliff’s reward '
        "replaces the move cost. Paint with the tools under the board.</p>",
        grid(*rewards, tank.knob("slip"), tank.knob("moves", help=False)),
        tank.live(editor, act),
        row(
            FileButton("Open world", opened, ".txt,.csv,.tsv", 4 * LONGEST_TEXT),
            tank.button("Save world", save),
        ),
    )


def side_by_side(tank: Tank) -> Part:
    knobs = {name: tank.knob(f"b_{name}", help=False) for name in COMPARABLE}

    def show_one() -> None:
        for name, widget in knobs.items():
            widget.visible = name == tank.settings.compare

    def hint() -> str:
        settings = tank.settings
        optional = {name for method in METHODS.values() for name in method.own_settings}
        method = METHODS[settings.method]
        if settings.compare in optional - set(method.own_settings):
            return f'<p class="note">{method.label} ignores this setting, so the boards will match.</p>'
        return (
            '<p class="hint">Both boards share the world, the seed and every other setting, and each button '
            "acts on both. One run is mostly luck, so to see which is better, compare over many runs.</p>"
        )

    tank.on_redraw(show_one)
    return stack(grid(tank.knob("compare"), *knobs.values()), tank.live(hint))
