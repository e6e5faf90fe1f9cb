"""Is the guess right? Real games, played on from the Bench's move against the partly random ghost."""

from collections.abc import Iterator
from random import Random

from qengine.training.arcade.brains import worth
from qengine.worlds.maze.rules import Game
from qworkshop.stations.bench.state import BenchState

GAMES = 200
AT_ONCE = 10


class RealGames:
    def __init__(self, bench: BenchState) -> None:
        self.bench = bench
        self.settings, self.version, self.update = bench.settings, bench.version, bench.update
        self.returns: list[float] = []
        self.cleared = self.cut_short = 0

    @property
    def current(self) -> bool:
        """Whether the Bench still holds the brain, move and prices that these games were played with."""
        same = {name: getattr(self.bench.settings, name) for name in ("overlay", "reveal", "learning_rate")}
        played = self.settings.changed(nudges=self.bench.settings.nudges, **same)
        return (played, self.version) == (self.bench.settings, self.bench.version)

    @property
    def finished(self) -> bool:
        return len(self.returns) >= GAMES

    def play(self) -> Iterator[None]:
        """Pauses after every move, as one move of a big brain is already a long wait."""
        while not self.finished:
            yield from self._play_some()

    def _play_some(self) -> Iterator[None]:
        bench, settings = self.bench, self.settings
        luck = Random(f"bench {settings.seed} {len(self.returns)}")
        games = [Game(bench.maze, luck, bench.own.aggression, bench.position) for _ in range(AT_ONCE)]
        for game in games:
            game.play(bench.steps[0].move)
        while playing := [game for game in games if not game.ended]:
            moves = bench.learner.live.best_moves(bench.eyes([game.position for game in playing]))
            for game, move in zip(playing, moves.tolist(), strict=True):
                game.play(move)
            yield
        self.returns += [worth(game.steps, settings, settings.gamma)[0] for game in games]
        self.cleared += sum(game.cleared for game in games)
        self.cut_short += sum(game.cut_short for game in games)
