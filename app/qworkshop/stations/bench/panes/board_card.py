"""The card beside the steps: the position, the move, and what came of it."""

from qengine.network.network import Network
from qengine.td import Array
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import REWARD_PER_POINT, MazeStep, Position
from qworkshop.components.markup.controls import choices
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.maze import PIECES, Overlay, Scene, maze_html
from qworkshop.components.markup.words import arrow, brief, counted, number
from qworkshop.stations.bench.model.positions import PRESETS, find_preset
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.declarations import options_of

PLACED = {name: PIECES[name] for name in ("player", "ghost", "pellet")}
AIM = '<p class="hint">Eat every pellet, and don’t let the ghost catch you.</p>'
WAITING = '<p class="hint">The values wait until every step is revealed.</p>'
CHASER = "Here the ghost always chases, and never turns back."
MEMORY = "This is one of the Arcade’s memories."
SCALED = "The reward is the move’s points, scaled down."
CAUSES = {"move": "a move", "pellet": "a pellet", "caught": "caught", "cleared": "cleared"}
SMALLEST_CHANGE = 0.001
"""The least change that gets the full tint."""


def board_card(bench: BenchState, piece: str = "player") -> str:
    settings = bench.settings
    presets = {name: preset.title for name, preset in PRESETS.items() if find_preset(bench.maze, name)}
    rows = (
        ("Show", "overlay", options_of(settings, "overlay"), settings.overlay),
        ("Tap to place", "piece", PLACED, piece),
        ("Move", "move", {name: arrow(move) for move, name in enumerate(MOVES)}, settings.move),
    )
    controls = "".join(f'<span class="label">{row[0]}</span>{choices(*row, "compact wide")}' for row in rows)
    scene = Scene.of(bench.maze, bench.position, move=bench.steps[0].move, overlay=overlay(bench))
    hint = "" if scene.overlay else AIM if settings.overlay == "none" else WAITING
    return (
        f"{choices('Positions', 'position', presets, settings.position, 'compact wide bench-presets')}"
        f'<div class="bench-board">{maze_html(scene, taps="open")}{hint}</div>'
        f'<div class="bench-choices">{controls}</div>{_outcome(bench)}'
    )


def overlay(bench: BenchState) -> Overlay | None:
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


def _values_everywhere(bench: BenchState, network: Network) -> dict[int, Array]:
    """Each move's value if the player stood on each square instead, having eaten any pellet there."""
    here = bench.position
    squares = [square for square in range(bench.maze.size) if square != here.ghost]
    positions = [
        here if square == here.player else Position(square, *here[1:3], here.pellets & ~(1 << square))
        for square in squares
    ]
    return dict(zip(squares, network.values(bench.eyes(positions)), strict=True))


def next_board(bench: BenchState, step: MazeStep, label: str) -> str:
    return maze_html(Scene.of(bench.maze, step.after, facing=step.move), label)


def filmstrip(bench: BenchState) -> str:
    """The board after each of the moves that the target looks ahead."""
    frames = (
        f"<li>{next_board(bench, step, f'The board after move {count}')}<small>{count}. {MOVES[step.move]} "
        f"{idea('reward', number(bench.settings.reward(step), 2, signed=True))}</small></li>"
        for count, step in enumerate(bench.steps, start=1)
    )
    return f'<ol class="bench-film">{"".join(frames)}</ol>'


def _outcome(bench: BenchState) -> str:
    step, settings = bench.steps[0], bench.settings
    parts = "".join(
        f"<dt>{CAUSES[cause]}</dt><dd>{brief(points, signed=True)}</dd>"
        for cause, points in settings.parts(step).items()
    )
    earned = counted(brief(settings.points(step)), "point")
    title = "What really followed" if bench.remembered else "The next board"
    return (
        f'<div class="bench-outcome">{next_board(bench, step, title)}'
        f"<div><h2>{'Game over' if step.over else title}</h2><dl>{parts}</dl>"
        f"<p><span>{earned} × {REWARD_PER_POINT}</span>"
        f"{idea('reward', 'reward ' + number(settings.reward(step)))}</p></div></div>"
        f'<p class="hint bench-ghost">{MEMORY if bench.remembered else CHASER} {SCALED}</p>'
    )
