"""The Bench's drawers. Each is built when it is first opened."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from qengine.worlds.maze.rules import REWARD_PER_POINT, Rewards
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Drawer, Part, box, row, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.update_steps import FROZEN, GUESS, LIVE, TARGET
from qworkshop.stations.bench import variants
from qworkshop.stations.bench.backlog import Backlog
from qworkshop.stations.bench.network_picture import network_pictures
from qworkshop.stations.bench.presses import BLEND
from qworkshop.stations.bench.real_games import GAMES, RealGames
from qworkshop.stations.bench.weight_card import layer_moves, weight_card
from qworkshop.stations.bench.weights import Inside

if TYPE_CHECKING:
    from qworkshop.stations.bench.view import Bench


def drawers(station: "Bench") -> list[Drawer]:
    contents: list[tuple[str, str, Callable[[Bench], Part]]] = [
        ("Rewards", "What each event pays", _rewards),
        ("Inside the network", "Watch the weights move", lambda station: NetworkDrawer(station).layout()),
        ("Is the guess right?", f"Play {GAMES} real games", lambda station: GamesDrawer(station).layout()),
        ("Two kinds of loss", "Squared or Huber", _loss),
        ("Look further ahead", "n-step targets", _n_step),
        ("Sync gently", "Soft updates", _soft_update),
    ]
    return [station.drawer(title, partial(build, station), hint) for title, hint, build in contents]


def _rewards(station: "Bench") -> Part:
    return stack(
        f"<p>These are in game points, and the brain sees points × {REWARD_PER_POINT}. They affect only the "
        f"Bench. A new reward moves the {TARGET} at once, but the {GUESS} waits for a nudge.</p>",
        box("bench-knobs bench-pair", *map(station.knob, Rewards.kinds())),
    )


def _loss(station: "Bench") -> Part:
    chart = Chart("The loss at each gap", "Gap", "Loss", height=220)
    station.on_redraw(lambda: chart.draw(variants.loss_curves(station.bench)))
    return stack(
        station.knob("loss", help=False), station.live(lambda: variants.loss_words(station.bench)), chart
    )


def _n_step(station: "Bench") -> Part:
    return stack(
        f"<p>A {TARGET} can wait for several real rewards before it trusts a value. After your move, the "
        "brain plays on with the moves that it liked best before any nudge.</p>",
        station.knob("n_step"),
        station.live(lambda: variants.n_step_figures(station.bench)),
    )


def _soft_update(station: "Bench") -> Part:
    return stack(
        f"<p>A sync copies the whole {LIVE} at once, so the {TARGET} jumps. A soft update moves each of the "
        f"{FROZEN}’s weights only a share τ of the way.</p>",
        box("bench-knobs bench-pair", station.knob("tau"), station.knob("soft")),
        station.live(lambda: variants.soft_update_figures(station.bench)),
        row(station.button("Soft update", partial(station.do, BLEND))),
    )


class NetworkDrawer:
    def __init__(self, station: "Bench") -> None:
        self.station, self.bench = station, station.bench
        self.inside = Inside(self.bench)
        self.pick = self.inside.busiest(0)
        self._picked_for = self._subject()
        self._pictured: object = None
        self._pictures, self._card = (LiveHtml(on_action=self._repick) for _ in range(2))
        self._moves = LiveHtml()
        station.on_redraw(self._draw)

    def layout(self) -> Part:
        return stack(
            "<p>The board goes in at the top as a list of numbers, its senses, and the guesses come out at "
            "the bottom. Each dot is a unit. Weights join it to the next layer, and the busiest are drawn as "
            "lines. Tap a dot to pick one of its weights.</p>",
            self._pictures,
            self._card,
            self._moves,
        )

    def _subject(self) -> object:
        return self.bench.unnudged, self.bench.position, self.bench.settings.move

    def _repick(self, field: str, value: str) -> None:
        self.station.refresh()
        self.pick = self.inside.repick(self.pick, field, value)

    def _draw(self) -> None:
        self.inside = inside = Inside(self.bench)
        if self._picked_for != self._subject():
            self._picked_for, self.pick = self._subject(), inside.busiest(0)
        if self._pictured != (pictured := (self._subject(), self.bench.version, self.pick)):
            self._pictured, self._pictures.html = pictured, network_pictures(inside, self.pick)
        self._card.html, self._moves.html = weight_card(inside, self.pick), layer_moves(inside)


class GamesDrawer:
    def __init__(self, station: "Bench") -> None:
        self.station = station
        self.games: RealGames | None = None
        self._charted: RealGames | None = None
        self._chart = Chart(
            "Real returns",
            "Games, from worst to best",
            "Discounted return",
            empty="Play the games to see them.",
        )
        self._chart.draw([])
        station.on_redraw(self._draw)

    def layout(self) -> Part:
        station = self.station
        return stack(
            f"<p>The {TARGET} leans on another guess, so it can be wrong too. To find the truth, make this "
            "move and let the brain play on to the end against the real ghost, which sometimes wanders. A "
            "game’s <b>return</b> is the sum of its rewards, each discounted once for every move of "
            "waiting.</p>",
            row(
                station.button(f"Play {GAMES} games", self._play, "primary"),
                station.live(self._seed_field, station.act),
            ),
            station.live(self._status),
            self._chart,
        )

    async def _play(self) -> None:
        """A little at a time, so that the page goes on answering. Any change to the Bench stops them."""
        self.games = games = RealGames(self.station.bench)
        backlog = Backlog(patience=0.05)
        backlog.add(games.play())
        while backlog and self.games is games and games.current:
            backlog.work()
            self.station.refresh()
            await asyncio.sleep(0)

    def _seed_field(self) -> str:
        settings = self.station.settings
        field = f'<input type="number" data-action="seed" value="{settings.seed}">'
        warning = " <small>A new seed is also a new fresh brain.</small>" * (settings.brain == "fresh")
        return f'<label class="label bench-seed">Seed {field}</label>{warning}'

    def _status(self) -> str:
        if not self.games:
            return ""
        if not self.games.current:
            return '<p class="note">The Bench has changed since those games. Play them again.</p>'
        if not self.games.finished:
            played = len(self.games.returns)
            return f'<progress aria-label="Games played" max="{GAMES}" value="{played}"></progress>'
        return self.games.summary()

    def _draw(self) -> None:
        games = self.games if self.games and self.games.finished and self.games.current else None
        if games is not self._charted:
            self._charted = games
            self._chart.draw(games.marks() if games else [])
