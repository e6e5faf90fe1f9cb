"""Checking the guess against real games."""

import asyncio
from typing import TYPE_CHECKING

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, row, stack
from qworkshop.components.markup.update_steps import TARGET
from qworkshop.stations.bench.model.real_games import GAMES, RealGames
from qworkshop.stations.bench.model.work_queue import WorkQueue
from qworkshop.stations.bench.panes.real_games import marks, status

if TYPE_CHECKING:
    from qworkshop.stations.bench.view import Bench


def build(station: "Bench") -> Part:
    return GamesDrawer(station).layout()


class GamesDrawer:
    def __init__(self, station: "Bench") -> None:
        self.station = station
        self.games: RealGames | None = None
        self._chart = Chart(
            "Real returns",
            "Games, from worst to best",
            "Discounted return",
            empty="Play the games to see them.",
        )
        station.on_change(lambda: (self._to_chart(), station.settings.hiding), self._draw)

    def layout(self) -> Part:
        station = self.station
        return stack(
            f"<p>The {TARGET} leans on another guess, so it can be wrong too. To find the truth, make this "
            "move and let the brain play on to the end against the real ghost, which sometimes wanders. A "
            "game’s <b>return</b> is the sum of its rewards, each discounted once for every move of "
            "waiting.</p>",
            station.knob("seed"),
            row(station.button(f"Play {GAMES} games", self._play, "primary")),
            station.live(lambda: status(self.games) if self.games else ""),
            self._chart,
        )

    async def _play(self) -> None:
        """A little at a time, so that the page goes on answering. Any change to the Bench stops them."""
        self.games = games = RealGames(self.station.state)
        queue = WorkQueue(patience=0.05)
        queue.add(games.play())
        while queue and self.games is games and games.current:
            queue.work()
            self.station.refresh()
            await asyncio.sleep(0)

    def _to_chart(self) -> RealGames | None:
        return self.games if self.games and self.games.finished and self.games.current else None

    def _draw(self) -> None:
        games = self._to_chart()
        self._chart.draw(marks(games) if games else [])
