"""The workers that train a visitor's brain: one learns and plays, and a helper on each other core only plays.

Workers can't reach each other, so the page passes each `Errand` on, and its answer back, unopened.
"""

import pickle
import time
from collections.abc import Callable
from typing import NamedTuple

from qengine.learners.dqn import Diverged
from qengine.training.four_ghosts.live_run import LiveRun
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.routes import routes

REPORT_SECONDS = 1.0
AT_A_STRETCH = 2
"""Games that the learner plays before it looks for messages."""


class Errand(NamedTuple):
    helper: int
    round: int
    share: bytes


class Saved(NamedTuple):
    run: bytes
    ended: bool = False
    """The run is finished, or has met a problem."""
    problem: str = ""


class Helper:
    def __init__(self, post: Callable[[Errand | None], None]) -> None:
        self._post = post
        routes()
        post(None)  # It is ready.

    def play(self, errand: Errand) -> None:
        self._post(errand._replace(share=pickle.dumps(pickle.loads(errand.share).play())))


class Learner:
    def __init__(self, post: Callable[[Errand | Saved], None], recipe: Recipe, saved: bytes) -> None:
        self._post, self._recipe = post, recipe
        self.run = LiveRun(recipe, self._hand_out, saved)
        self._running = self._in_a_round = False
        self._round, self._reported, self._began = 0, 0.0, 0.0
        self._loads: dict[int, int] = {}
        """How many games each helper gets. An early answer earns one more, and a late answer one fewer."""
        self._away: dict[int, slice] = {}
        self._unplayed: list[slice] = []

    def start(self) -> None:
        self._running = True

    def pause(self) -> None:
        if self._running:
            self._running = False
            self._unplayed += self._away.values()
            self._away.clear()
            while self._in_a_round:
                self._play_on()
            if self._round:
                self._post(Saved(self.run.save(whole=not self.run.finished), self.run.finished))

    def tune(self, recipe: Recipe) -> None:
        self._recipe = recipe

    def helper_came(self, helper: int, workers: int) -> None:
        self._loads[helper] = len(self.run.games) // workers

    def helper_left(self, helper: int) -> None:
        self._loads.pop(helper, None)
        if helper in self._away:
            self._unplayed.append(self._away.pop(helper))

    def take(self, errand: Errand) -> None:
        if errand.round == self._round and errand.helper in self._away:
            del self._away[errand.helper]
            self.run.games.take(pickle.loads(errand.share))
            load = self._loads[errand.helper]
            self._loads[errand.helper] = load + 1 if self._unplayed else max(load - 1, 1)

    def work(self) -> float | None:
        if not self._running or (self._away and not self._unplayed):
            return None
        if self._in_a_round:
            self._play_on()
        else:
            self._begin_round()
        return 0

    def _begin_round(self) -> None:
        if self._recipe != self.run.recipe:
            self.run.change(self._recipe)
        if self.run.finished:
            self._end()
            return
        self._began = time.monotonic()
        if self._began - self._reported >= REPORT_SECONDS and self._round:
            self._reported = self._began
            self._post(Saved(self.run.save(whole=False)))
        try:
            self.run.begin_round()
        except Diverged as error:
            self._end(f"{error} Start over, with milder settings.")

    def _end(self, problem: str = "") -> None:
        self._running = False
        self._post(Saved(self.run.save(whole=False), True, problem))

    def _hand_out(self) -> None:
        self._round, self._in_a_round = self._round + 1, True
        games, first = self.run.games, 0
        for helper, load in self._loads.items():
            if first < len(games):
                self._away[helper] = places = slice(first, first := first + load)
                self._post(Errand(helper, self._round, pickle.dumps(games.share(places))))
        self._unplayed = [slice(at, at + AT_A_STRETCH) for at in range(first, len(games), AT_A_STRETCH)]

    def _play_on(self) -> None:
        if self._unplayed:
            self.run.games.take(self.run.games.share(self._unplayed.pop()).play())
        if not self._unplayed and not self._away:
            self.run.end_round()
            self.run.progress.seconds += time.monotonic() - self._began
            self._in_a_round = False
