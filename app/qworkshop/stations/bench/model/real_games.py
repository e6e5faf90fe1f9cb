"""Is the guess right? Real games, played on from the Bench's move against the partly random ghost."""

from collections.abc import Iterator
from random import Random

from qengine.training.arcade.brains import worth
from qengine.worlds.maze.rules import Game
from qworkshop.keeping.keeper import Keeper
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.settings import LOOKS

GAMES = 200
AT_ONCE = 10


class RealGames:
    def __init__(self, bench: BenchModel) -> None:
        self.bench = bench.copy()
        self.settings, self.update = bench.settings, bench.update
        self.returns: list[float] = []
        self.cleared = self.cut_short = 0

    def describe(self, bench: BenchModel) -> bool:
        """Whether the Bench still holds the brain, move and prices that these games were played with."""
        turned = Keeper.differences(self.settings, bench.settings)
        return bench.version is self.bench.version and turned <= {"learning_rate", *LOOKS}

    @property
    def finished(self) -> bool:
        return len(self.returns) >= GAMES

    def play(self) -> Iterator[bool]:
        """Yields whether more games have ended, after every move: one move of a big brain is a long wait."""
        while not self.finished:
            yield from self._play_some()
            yield True

    def _play_some(self) -> Iterator[bool]:
        bench, settings = self.bench, self.settings
        luck = Random(f"bench {settings.seed} {len(self.returns)}")
        games = [Game(bench.maze, luck, bench.own.aggression, bench.position) for _ in range(AT_ONCE)]
        for game in games:
            game.play(bench.steps[0].move)
        while playing := [game for game in games if not game.ended]:
            moves = bench.learner.live.best_moves(bench.eyes([game.position for game in playing]))
            for game, move in zip(playing, moves.tolist(), strict=True):
                game.play(move)
            yield False
        self.returns += [worth(game.steps, settings, settings.gamma)[0] for game in games]
        self.cleared += sum(game.cleared for game in games)
        self.cut_short += sum(game.cut_short for game in games)
