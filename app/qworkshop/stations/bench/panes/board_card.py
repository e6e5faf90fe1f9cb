"""The two boards, and the choices that set them up."""

from collections.abc import Callable

from qengine.network.network import Network
from qengine.td import Array
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import MazeStep, Position
from qworkshop.components.markup.controls import Group, choices
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import PIECES, Overlay, Scene, maze_html
from qworkshop.components.markup.words import number
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.model.positions import PRESETS, find_preset
from qworkshop.stations.declarations import options_of

PLACED = {name: PIECES[name] for name in ("player", "ghost", "pellet")}
WAITING = "The values wait until every step is revealed."
SMALLEST_CHANGE = 0.001
"""The least change that gets the full tint."""


def board_tools(
    bench: BenchModel, change: Callable[..., object], piece: str, pick_up: Callable[[str], object]
) -> Group:
    settings, shows = bench.settings, options_of(bench.settings, "overlay")
    titles = {name: preset.title for name, preset in PRESETS.items() if find_preset(bench.maze, name)}
    return Group(
        "bench-tools",
        choices("Positions", titles, settings.position, lambda new: change(position=new), "compact"),
        html('<small class="unprojected" aria-hidden="true">Tap to place</small>'),
        choices("Tap to place", PLACED, piece, pick_up, "compact unprojected"),
        choices("Show", shows, settings.overlay, lambda new: change(overlay=new), "compact unprojected"),
    )


def board(bench: BenchModel, taps: str = "open") -> Markup:
    scene = Scene.of(bench.maze, bench.position, move=bench.steps[0].move, overlay=overlay(bench))
    waiting = bench.settings.overlay != "none" and not scene.overlay
    hint = html('<p class="hint">{}</p>', WAITING) if waiting else None
    return html('<div class="bench-board">{}{}</div>', maze_html(scene, taps=taps), hint)


def overlay(bench: BenchModel) -> Overlay | None:
    if bench.settings.overlay == "none" or bench.settings.hiding:
        return None
    at, now = bench.maze.places, _values_everywhere(bench, bench.learner.live)
    if bench.settings.overlay == "values":
        best = {at[square]: float(values.max()) for square, values in now.items()}
        return Overlay("Best move’s value", best, {at[square]: int(now[square].argmax()) for square in now})
    move, first = bench.steps[0].move, _values_everywhere(bench, bench.unnudged)
    changes = {at[square]: float(now[square][move] - first[square][move]) for square in now}
    reach = max(SMALLEST_CHANGE, *map(abs, changes.values()))
    title = f"Change for “{MOVES[move]}”" if bench.nudges else "No nudges yet"
    return Overlay(title, changes, reach=reach, places=3 if reach < 1 else 2)


def _values_everywhere(bench: BenchModel, network: Network) -> dict[int, Array]:
    """Each move's value if the player stood on each square instead, having eaten any pellet there."""
    here = bench.position
    squares = [square for square in range(bench.maze.size) if square != here.ghost]
    positions = [
        here if square == here.player else Position(square, *here[1:3], here.pellets & ~(1 << square))
        for square in squares
    ]
    return dict(zip(squares, network.values(bench.eyes(positions)), strict=True))


def next_board(bench: BenchModel, step: MazeStep, label: str) -> Markup:
    return maze_html(Scene.of(bench.maze, step.after, facing=step.move), label)


def filmstrip(bench: BenchModel) -> Markup:
    """The board after each of the moves that the target looks ahead."""
    frames = (
        html(
            "<li>{}<small>{}. {} {}</small></li>",
            next_board(bench, step, f"The board after move {count}"),
            count,
            MOVES[step.move],
            idea("reward", number(bench.settings.reward(step), 2, signed=True)),
        )
        for count, step in enumerate(bench.steps, start=1)
    )
    return html('<ol class="bench-film">{}</ol>', frames)


def outcome(bench: BenchModel) -> Markup:
    """The board that step 2 values."""
    step = bench.steps[-1]
    title = "What really followed" if bench.remembered else "The next board"
    caption = "Caught" if step.caught else "Board cleared" if step.cleared else title * bench.remembered
    hint = html('<p class="hint">{}</p>', caption) if caption else None
    return html('<div class="bench-board">{}{}</div>', next_board(bench, step, title), hint)
