"""A stand-in for the page's screen, to drive the runner with."""

import itertools
import json
from copy import deepcopy

from qengine.network.brain import Brain
from qengine.training.four_ghosts.pilot import Pilot
from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.moves import play_move
from qworkshop.paths import static_dir
from qworkshop.stations.four_ghosts.model.play import Goal
from qworkshop.stations.four_ghosts.model.reports import Start
from qworkshop.stations.four_ghosts.settings import BRAINS, FourGhostsSettings
from qworkshop.stations.four_ghosts.worker.runner import GameRunner

FILES = {name: (static_dir() / f"brains/four-ghosts-{name}.npz").read_bytes() for name in BRAINS}


def start_of(link):
    return Start(Goal(link.decision, link.moves, link.look))


class Screen:
    """Does what screen.js does with the runner's pictures."""

    def __init__(self, calm=False, resume=None, **settings):
        self.reports, self.waiting, self.picture = [], [], None
        self.runner = GameRunner(self._copy, FILES, clock=itertools.count(step=0.001).__next__)
        self.settings = resume.settings if resume else FourGhostsSettings(**settings)
        self.runner.take_up(1, self.settings, resume or start_of(self.settings))
        self.runner.connect(self._receive)
        self.say(reducedMotion=calm)

    def _copy(self, report):
        self.reports.append(deepcopy(report))

    @property
    def report(self):
        return self.reports[-1]

    def _receive(self, text):
        picture = json.loads(text)
        self.waiting = [held for held in self.waiting if held["number"] < picture["number"]]
        if picture["cut"]:
            self.picture, self.waiting = picture, []
        elif picture["number"] > self.picture["number"]:
            self.waiting.append(picture)

    def say(self, **message):
        self.runner.hear(json.dumps(message))
        self.do("work")

    def do(self, command, *args):
        getattr(self.runner, command)(*args)
        while self.runner.work() is not None:
            pass

    def open(self, **settings):
        self.settings = FourGhostsSettings(**settings)
        self.do("take_up", 1, self.settings, start_of(self.settings))

    def tune(self, **changes):
        self.settings = self.settings.changed(**changes)
        self.do("tune", self.settings)

    def watch(self, pictures=10_000):
        for _ in range(pictures):
            if not self.waiting:
                break
            self.picture = self.waiting.pop(0)
            self.say(seen=self.picture["number"])


def exam_game(brain, seed, level, decision):
    """The position at a decision, by the engine's own loop."""
    pilot, game = Pilot(Brain.from_bytes(FILES[brain])), new_game(seed, level)
    for _ in range(decision - 1):
        play_move(game, pilot.decide(game).move, True, pilot.recipe.rewards)
    return game
