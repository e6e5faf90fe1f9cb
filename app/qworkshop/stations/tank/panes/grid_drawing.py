"""Values on a grid world as SVG, one unit to a square. It needs nothing of the station:

    Picture(GridWorld(layout, rules), rules, values, move_values).svg(numbers=True)

Squares that look alike share a path, so a large grid stays quick. Only numbers and our own constants go into
the markup, so it is built without escaping.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from qengine.mdp.model import RESTART
from qengine.td import Array
from qengine.training.tank.truth import best_moves
from qengine.worlds.grid.layout import CLIFF, START, WALL
from qengine.worlds.grid.rules import OFFSETS, GridRules, GridWorld, Move
from qworkshop.components.markup.html import EMPTY, Markup
from qworkshop.components.markup.sprites import sprite
from qworkshop.components.markup.words import number
from qworkshop.stations.tank.panes.scenery import Pen, barbs, end_marks, extra_marks, point, starts_anywhere

SHADES, GLOWS = 24, 6
MOST_COLUMNS_WITH_NUMBERS = 21
MOST_SQUARES_WITH_TRIANGLES = 400
TRIANGLES = {
    Move.UP: "h1l-.5.5z",
    Move.DOWN: "m0 1h1l-.5-.5z",
    Move.LEFT: "v1l.5-.5z",
    Move.RIGHT: "m1 0v1l-.5-.5z",
}


@dataclass(frozen=True)
class Picture:
    world: GridWorld
    rules: GridRules
    values: Array
    """[square]. A square with no finite value says “none”."""
    move_values: Array | None = None
    """[square, move], for arrows on the best moves."""
    chances: Array | None = None
    """[square, move], for a spoke on each move that grows with its chance."""
    glow: Array | None = None
    """[square], from 0 to 1."""
    player: int | None = None
    triangles: bool = False
    """Tint a triangle for each of `move_values`, if there is room."""
    routed: bool = False
    """Draw the greedy route."""
    flash: tuple[int, int | None] | None = None
    """The square that was just updated, and its move if it was only one."""
    beat: int = 0
    """Counts the updates, so that the same place can flash twice."""

    @property
    def quartered(self) -> bool:
        return self.triangles and len(self.values) <= MOST_SQUARES_WITH_TRIANGLES

    @property
    def may_route(self) -> bool:
        return self.routed and len(self.world.model.starts) == 1

    @cached_property
    def route(self) -> list[int]:
        """Where the best moves lead from the only start if none slips, until they end, loop or run out."""
        model, jumps = self.world.model, self.world.layout.jumps
        if not self.may_route:
            return []
        route = [int(model.starts[0])]
        while len(best := np.flatnonzero(self._best[route[-1]] | (route[-1] in jumps and len(route) > 1))):
            ahead = (int(model.leads_to[route[-1], self.world.moves[move]]) for move in best)
            if (square := next((each for each in ahead if each not in (RESTART, *route)), None)) is None:
                break
            route.append(square)
        return route if len(route) > 1 else []

    @property
    def route_rewards(self) -> list[float]:
        """What each of its moves pays, an exit included. Empty if it reaches no end."""
        model, route = self.world.model, self.route
        if not route or self._floor[route[-1]]:
            return []
        ways = pairwise(route + [len(model.open) - 1] * int(model.open[route[-1]]))
        return [float(model.reward[square][model.leads_to[square] == to].max()) for square, to in ways]

    @property
    def scale(self) -> float:
        """A round number that covers the values and the end squares' rewards."""
        model = self.world.model
        largest = float(max(np.abs(self._finite).max(), np.abs(model.reward * ~model.goes_on).max())) or 1.0
        power = 10.0 ** math.floor(math.log10(max(largest, 1e-9)))
        return next(digit * power for digit in (1, 2, 3, 5, 10) if digit * power * 1.15 >= largest)

    def svg(self, scale: float | None = None, numbers: bool = False, cursor: int | None = None) -> Markup:
        """The tints are strongest at −scale and +scale."""
        layout, scale = self.world.layout, scale or self.scale
        pen, numbered = Pen(layout.columns), numbers and layout.columns <= MOST_COLUMNS_WITH_NUMBERS
        lines = "".join(f"M{x} 0v{layout.rows}" for x in range(1, layout.columns))
        lines += "".join(f"M0 {y}h{layout.columns}" for y in range(1, layout.rows))
        heat, glow, moves = map(
            "".join, (self._heat(pen, scale), self._glow(pen), self._moves(pen, numbered))
        )
        starts = layout.where(START) & (not starts_anywhere(layout))
        quartered, ends = self._floor & self.quartered, "".join(end_marks(layout, self.rules, pen, numbered))
        return Markup(
            f'<svg class="grid-world" viewBox="0 0 {layout.columns} {layout.rows}" aria-hidden="true">'
            f'<g>{heat}</g><path class="lines" d="{lines}"/>'
            f'<path class="lines diagonals" d="{pen.each(quartered, "l1 1m0-1-1 1")}"/>'
            f'<path class="wall" d="{pen.tiles(layout.where(WALL))}"/>'
            f'<path class="cliff" d="{pen.tiles(layout.where(CLIFF))}"/>'
            f'<path class="rocks" d="{pen.each(layout.where(CLIFF), "m.15.7.17-.36.13.24.14-.34.26.46")}"/>'
            f'<path class="start" d="{pen.each(starts, "m.04.04h.24l-.24.24z")}"/>'
            f'<g class="glow">{glow}</g><g>{extra_marks(layout)}</g><g>{moves}</g>'
            f"<g>{self._flash(pen)}</g><g>{self._route(pen, numbered)}</g><g>{ends}</g>"
            f"<g>{self._numbers(pen, scale, numbered)}</g><g>{self._player(pen, numbered)}</g>"
            f'<path class="cursor" d="{pen.tiles(np.arange(len(self.values)) == cursor, 0.03)}"/></svg>'
        )

    def bars(self, scale: float) -> Markup:
        """A world of one row makes a thin picture, so its values can also stand as bars beneath it."""
        layout = self.world.layout
        if layout.rows > 1:
            return EMPTY
        bars = "".join(
            f'<path class="{"high" if height > 0 else "low"}" d="M{square + 0.1:g} 0h.8v{-height:.3f}h-.8z"/>'
            for square, height in enumerate((self._finite[: layout.columns] / scale).clip(-1, 1).tolist())
        )
        return Markup(
            f'<svg class="grid-bars" viewBox="0 -1 {layout.columns} 2" preserveAspectRatio="none" '
            f'aria-hidden="true">{bars}<path class="lines" d="M0 0h{layout.columns}"/></svg>'
        )

    @property
    def _finite(self) -> Array:
        return np.where(np.isfinite(self.values), self.values, 0)

    @cached_property
    def _floor(self) -> Array:
        """[square]: where there are moves to choose from."""
        return np.asarray(self.world.model.open & ~self.world.exits)

    @cached_property
    def _best(self) -> Array:
        """[square, move]: the best moves, or else the likeliest, wherever something has been decided."""
        moves, given = len(self.world.moves), self.chances if self.move_values is None else self.move_values
        if given is None:
            return np.zeros((len(self.values), moves), bool)
        worth = np.where(np.isfinite(given), given, -np.inf)
        best = best_moves(worth) > 0
        ties = best.sum(axis=1)
        # Where most moves tie, nothing has been decided yet, unless they tie on the way to a reward.
        decided = (2 * ties <= moves) | ((ties < moves) & (worth.max(axis=1) > 0))
        return np.asarray(best & (self._floor & decided & np.isfinite(self.values))[:, None])

    def _heat(self, pen: Pen, scale: float) -> Iterator[str]:
        values, shapes = self._finite[:, None], ["h1v1h-1z"]
        if self.quartered and self.move_values is not None:
            values = np.nan_to_num(self.move_values, posinf=0, neginf=0) * self.world.model.open[:, None]
            shapes = [TRIANGLES[move] for move in self.world.moves]
        # Any value other than 0 gets a tint that can be seen.
        shades = np.ceil(np.minimum(np.abs(values) / scale, 1) * SHADES) * np.sign(values)
        paths: defaultdict[float, list[str]] = defaultdict(list)
        for shape, column in zip(shapes, shades.T.tolist(), strict=True):
            for corner, shade in zip(pen.corners, column, strict=False):
                paths[shade].append(corner + shape)
        for shade in sorted(paths.keys() - {0}):
            tint, opacity = "high" if shade > 0 else "low", 0.1 + 0.9 * abs(shade) / SHADES
            yield f'<path class="{tint}" fill-opacity="{opacity:.2f}" d="{"".join(paths[shade])}"/>'

    def _flash(self, pen: Pen) -> str:
        if self.flash is None:
            return ""
        square, move = self.flash
        whole = move is None or not self.quartered or self.world.exits[square]
        shape = "h1v1h-1z" if whole else TRIANGLES[self.world.moves[move or 0]]
        return f'<path class="flash beat-{self.beat % 2}" d="{pen.corners[square]}{shape}"/>'

    def _route(self, pen: Pen, numbered: bool) -> str:
        if not self.route:
            return ""
        points = [complex(*pen.centre(square)) - 0.14j * numbered for square in self.route]
        way, arrives = points[-1] - points[-2], not self._floor[self.route[-1]]
        way /= abs(way)
        tip = points[-1] - 0.42 * way * arrives  # Short of the cherry, so as not to hide it.
        width = min(0.2, max(0.11, 0.015 * pen.columns))  # As bold on a wide world as on a small one.
        path = f"M{' '.join(map(point, [*points[:-1], tip]))}" + barbs(tip, way, 1.6 * width) * arrives
        style = "route" + " unfinished" * (not arrives) + " faint" * numbered
        return f'<g class="{style}" style="--width:{width:g}px"><path d="{path}"/><path d="{path}"/></g>'

    def _glow(self, pen: Pen) -> Iterator[str]:
        if self.glow is not None:
            levels = np.ceil(self.glow.round(2) * GLOWS) * self.world.model.open
            for level in set(levels.tolist()) - {0}:
                yield f'<path opacity="{level / GLOWS:.2f}" d="{pen.tiles(levels == level, 0.04)}"/>'

    def _numbers(self, pen: Pen, scale: float, numbered: bool) -> str:
        places = 3 if scale <= 1 and pen.columns <= 8 else 2 if scale <= 10 else 1 if scale <= 100 else 0
        finite = np.isfinite(self.values)
        return "".join(
            pen.text(square, number(self.values[square], places), 0.37)
            if finite[square]
            else pen.text(square, "none", 0.37)
            for square in np.flatnonzero(self.world.model.open & (numbered | ~finite)).tolist()
        )

    def _player(self, pen: Pen, numbered: bool) -> str:
        if self.player is None:
            return ""
        x, y = pen.centre(self.player)
        if self._floor[self.player]:
            return sprite("player", x, y - 0.12 * numbered, 0.22 if numbered else 0.27)
        return sprite("player", x - 0.32, y - 0.3, 0.15)  # Beside the cherry or ghost, so as not to hide it.

    def _moves(self, pen: Pen, numbered: bool) -> Iterator[str]:
        moves = self.world.moves
        middle, size = (0.36, 0.64) if numbered else (0.5, 1.0)
        if self.chances is not None:
            lengths = (np.sqrt(np.nan_to_num(self.chances)) * 0.46 * size).round(2).tolist()
            spokes = "".join(
                f"{pen.corners[square]}m.5 {middle}l{OFFSETS[move][1] * reach:g} {OFFSETS[move][0] * reach:g}"
                for square in np.flatnonzero(self._floor)
                for move, reach in zip(moves, lengths[square], strict=True)
                if reach
            )
            yield f'<path class="spokes" d="{spokes}"/>'
        if self.move_values is not None:
            best, ties = self._best.copy(), self._best.sum(axis=1)
            best[self.route[:-1]] &= ties[self.route[:-1], None] > 1  # The route itself shows the way.
            heads = "".join(
                pen.each(best[:, index] & (ties == 1), _arrow(move, middle, size, tail=0.18))
                + pen.each(best[:, index] & (ties > 1), _arrow(move, middle, size, tail=0))
                for index, move in enumerate(moves)
            )
            yield f'<path class="arrows" d="{heads}"/>'


def _arrow(move: Move, middle: float, size: float, tail: float) -> str:
    """Points are complex numbers here, so that multiplying turns them to face the move's way."""
    way = size * complex(*reversed(OFFSETS[move]))
    points = [-tail, 0.28 + tail / 2, -0.09 + 0.08j, 0.09 - 0.08j, -0.09 - 0.08j]
    start, shaft, barb, tip, other = (f"{(way * p).real:.2f} {(way * p).imag:.2f}" for p in points)
    return f"m.5 {middle}m{start}l{shaft} {barb}m{tip}l{other}"
