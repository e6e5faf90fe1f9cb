"""Checking the guess against real games."""

import asyncio

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, row, stack
from qworkshop.components.markup.html import html
from qworkshop.components.markup.update_steps import TARGET
from qworkshop.stations.bench.model.real_games import GAMES, RealGames
from qworkshop.stations.bench.panes.real_games import marks, status
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def build(station: Station[BenchState]) -> Part:
    state = station.state
    latest: RealGames | None = None

    async def play() -> None:
        """A move at a time, so that the page goes on answering. Any change to the Bench stops them."""
        nonlocal latest
        latest = games = RealGames(state.model)
        for some_ended in games.play():
            if some_ended:
                state.touch()
            await asyncio.sleep(0)
            if games is not latest or not games.describe(state.model):
                return

    def charted() -> RealGames | None:
        fit = latest and latest.finished and latest.describe(state.model) and not state.settings.hiding
        return latest if fit else None

    chart = Chart(
        "Real returns",
        "Games, from worst to best",
        "Discounted return",
        empty="Play the games to see them.",
        run=station.run_shown,
    )
    station.on_change(charted, lambda: chart.draw(marks(games) if (games := charted()) else []))
    return stack(
        html(
            "<p>The {} leans on another guess, so it can be wrong too. To find the truth, make this move and "
            "let the brain play on to the end against the real ghost, which sometimes wanders. A game’s "
            "<b>return</b> is the sum of its rewards, each discounted once for every move of waiting.</p>",
            TARGET,
        ),
        station.knob("seed"),
        row(station.button(f"Play {GAMES} games", play, "primary")),
        station.controls(lambda: status(latest, state.model) if latest else None),
        chart,
    )
