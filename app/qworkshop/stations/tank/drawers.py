"""The drawers beside the board: methods, truth, step by step, and a second board."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any

from qengine.learners.tabular.methods import METHODS
from qworkshop.components.chart import Chart
from qworkshop.components.knobs import knob
from qworkshop.components.layout import Part, grid, row, stack
from qworkshop.components.marks import Series
from qworkshop.components.markup import action, counters, number, readout
from qworkshop.stations.tank import story
from qworkshop.stations.tank.settings import COMPARABLE, RunLength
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

    def steer_by_hand() -> None:
        tank.tools.chosen, tank.tools.all_showing = "steer", True
        tank.update.reveal()
        tank.board.reveal(".tank-board")

    def run_exactly() -> None:
        tank.run(length.settings.count, length.settings.unit)
        tank.board.reveal()

    def returns() -> str:
        run = tank.session.boards[0].run
        last = number(run.last_return[0], 2) if run.games else number(None)
        return counters(("This game’s total", number(run.earned[0], 2)), ("Last game’s total", last))

    return stack(
        "<p>Make the moves yourself, and watch each update.</p>",
        row(tank.button("Steer by hand", steer_by_hand)),
        "<h3>Run exactly</h3>",
        grid(knob(length, "count", help=False), knob(length, "unit", help=False)),
        row(tank.button("Run", run_exactly), tank.button("Rewind", tank.rewind)),
        '<p class="hint">Rewind goes back to the world, settings and luck that this run began with, '
        "so the same presses give the same numbers.</p>",
        tank.live(returns),
        grid(seed, tank.knob("time_limit")),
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
