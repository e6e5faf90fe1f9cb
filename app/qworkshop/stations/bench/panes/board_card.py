"""The card beside the steps: the position, the move, and what came of it."""

from collections.abc import Callable

from qengine.network.network import Network
from qengine.td import Array
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import REWARD_PER_POINT, MazeStep, Position
from qworkshop.components.markup.controls import Group, choices
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import PIECES, Overlay, Scene, maze_html
from qworkshop.components.markup.words import arrow, brief, counted, number
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.model.positions import PRESETS, find_preset
from qworkshop.stations.declarations import options_of

PLACED = {name: PIECES[name] for name in ("player", "ghost", "pellet")}
AIM = "Eat every pellet, and don’t let the ghost catch you."
WAITING = "The values wait until every step is revealed."
CHASER = "Here the ghost always chases, and never turns back."
MEMORY = "This is one of the Arcade’s memories."
SCALED = "The reward is the move’s points, scaled down."
CAUSES = {"move": "a move", "pellet": "a pellet", "caught": "caught", "cleared": "cleared"}
SMALLEST_CHANGE = 0.001
"""The least change that gets the full tint."""


def presets(bench: BenchModel, change: Callable[..., object]) -> Group:
    titles = {name: preset.title for name, preset in PRESETS.items() if find_preset(bench.maze, name)}
    chosen, style = bench.settings.position, "compact wide bench-presets"
    return choices("Positions", titles, chosen, lambda name: change(position=name), style)


def board(bench: BenchModel, taps: str = "open") -> Markup:
    scene = Scene.of(bench.maze, bench.position, move=bench.steps[0].move, overlay=overlay(bench))
    hint = html('<p class="hint">{}</p>', AIM if bench.settings.overlay == "none" else WAITING)
    return html(
        '<div class="bench-board">{}{}</div>', maze_html(scene, taps=taps), None if scene.overlay else hint
    )


def board_choices(
    bench: BenchModel, change: Callable[..., object], piece: str, pick_up: Callable[[str], object]
) -> Group:
    settings, arrows = bench.settings, {name: arrow(move) for move, name in enumerate(MOVES)}
    style = "compact wide"
    rows = (
        choices(
            "Show", options_of(settings, "overlay"), settings.overlay, lambda new: change(overlay=new), style
        ),
        choices("Tap to place", PLACED, piece, pick_up, style),
        choices("Move", arrows, settings.move, lambda new: change(move=new), style),
    )
    return Group(
        "bench-choices", *(part for row in rows for part in (Group("label", row.label, tag="span"), row))
    )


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
    step, settings = bench.steps[0], bench.settings
    parts = (
        html("<dt>{}</dt><dd>{}</dd>", CAUSES[cause], brief(points, signed=True))
        for cause, points in settings.parts(step).items()
    )
    title = "What really followed" if bench.remembered else "The next board"
    return html(
        '<div class="bench-outcome">{}<div><h2>{}</h2><dl>{}</dl><p><span>{} × {}</span>{}</p></div></div>'
        '<p class="hint bench-ghost">{} {}</p>',
        next_board(bench, step, title),
        "Game over" if step.over else title,
        parts,
        counted(brief(settings.points(step)), "point"),
        REWARD_PER_POINT,
        idea("reward", f"reward {number(settings.reward(step))}"),
        MEMORY if bench.remembered else CHASER,
        SCALED,
    )
