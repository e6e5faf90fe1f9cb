"""The Bench's numbers: a brain, one transition, and the engine's own update applied to it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import fields

import numpy as np

from qengine.errors import InputError
from qengine.learners.dqn import DQN, WILDEST_GAP
from qengine.network.brain import Brain
from qengine.network.losses import LOSSES
from qengine.network.network import Network
from qengine.network.optimisers import SGD
from qengine.settings import Number
from qengine.td import Update
from qengine.training.arcade.brains import settings_of, transition
from qengine.training.arcade.settings import CLASSIC, ArcadeSettings
from qengine.training.record import Record
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import MazeStep, opening, play
from qworkshop.components.markup.update_steps import Worked
from qworkshop.stations.bench.model.from_arcade import METHOD, ArcadeBrain
from qworkshop.stations.bench.model.history import (
    BLEND,
    LONGEST,
    MOST_NUDGES,
    SYNC,
    Press,
    read_presses,
    write_presses,
)
from qworkshop.stations.bench.model.positions import USUAL, find_preset, read_position, write_position
from qworkshop.stations.bench.model.reports import NOISE, Point, Report
from qworkshop.stations.bench.model.work_queue import WorkQueue
from qworkshop.stations.bench.settings import BenchSettings

TRAINED_BRAIN = "brains/arcade.npz"
FRESH = CLASSIC | {"hidden": "128"}
"""Fixed, so that a link's seed gives the same fresh brain whatever the Arcade's defaults become."""
GAP_LINE_REACH = 0.2
"""The gap's number line reaches at least this far to each side, so that a small gap looks small."""
POINTS_KEPT = 5000


class BenchState:
    update: Update
    """The arithmetic of the next nudge, as plain numbers."""
    nudges: int
    report: Report | None

    def __init__(self, trained: Brain, settings: BenchSettings | None = None) -> None:
        self.trained = trained
        self.from_arcade: ArcadeBrain | None = None
        self.queue = WorkQueue()
        self.version = 0
        """Goes up whenever a weight changes, so that what is costly to draw can be kept until then."""
        self.open(settings or BenchSettings())

    def open(self, settings: BenchSettings) -> list[str]:
        """Starts again from these settings, and does their nudges. Returns what could not be used."""
        problems = []
        if settings.brain == "arcade" and not self.from_arcade:
            problems.append("a link can’t carry the Arcade’s brain, so the trained one is here in its place")
            settings = settings.changed(brain="trained", nudges="")
        self._take_up_brain(settings)
        try:
            self._set_up(settings)
        except InputError as error:
            problems.append(str(error))
            usual = USUAL if find_preset(self.maze, USUAL) else write_position(opening(self.maze))
            self._set_up(settings := settings.changed(position=usual, nudges=""))
        self.undo()
        try:
            presses = self._read_presses(settings)
        except InputError as error:
            problems.append(f"its nudges were left out: {error}")
        else:
            self.queue.add(self._replay(presses, settings))
        return problems

    def borrow(self, from_arcade: ArcadeBrain, **changes: object) -> None:
        """Puts the Arcade's brain on the Bench. Lowers a learning rate at which it would overshoot."""
        self._put_memory_away()
        self.from_arcade = from_arcade
        self.switch(brain="arcade", **changes)
        if self.settings.learning_rate > (safe := self.rate_that_closes(0.5)):
            self.change(self.settings.changed(learning_rate=safe))

    def switch(self, **changes: object) -> None:
        """Another brain, with no nudges. The position stays if the maze does."""
        self._put_memory_away()
        maze, settings = self.maze, self.settings.changed(nudges="", **changes)
        self.open(settings)
        if self.maze.rows != maze.rows and "position" not in changes:
            self.open(settings.changed(position=USUAL))

    def change(self, settings: BenchSettings) -> None:
        """New settings for the same brain. It keeps the nudges done, and drops any still waiting."""
        self.queue.drop()
        self._change(settings)

    def do(self, what: int | str) -> None:
        """A number of nudges, SYNC or BLEND."""
        self.queue.add(self._press(what))

    def undo(self) -> None:
        self.queue.drop()
        self.learner.live.parameters[:] = self.unnudged.parameters
        self.learner.frozen.parameters[:] = self._first_frozen
        self.update = self._assess()
        self.nudges = 0
        self.presses: list[Press] = []
        self.version += 1
        self._start_curve()

    def link_to_presses(self) -> str | None:
        """The setting `nudges` that would do all this again. None if there is too much for a link."""
        text = write_presses(self.presses, self._written)
        return text if self.nudges <= MOST_NUDGES and len(text) <= LONGEST else None

    @property
    def remembered(self) -> bool:
        """Whether the move on the Bench is a memory of the Arcade's, with what really followed."""
        return self.from_arcade is not None and any(step is self.steps[0] for step in self.from_arcade.memory)

    def worked(self, readouts: str = "") -> Worked:
        settings, batch, live, frozen = self.settings, self.batch, self.learner.live, self.learner.frozen
        uses_live = settings.double or not settings.frozen
        first_guess = self.curve[0].guess if self.curve else self.update.guess
        return Worked(
            self.update,
            self.steps[0].move,
            live.values(batch.senses)[0].tolist(),
            live.values(batch.next_senses)[0].tolist() if uses_live else (),
            frozen.values(batch.next_senses)[0].tolist() if settings.frozen else (),
            over=self.steps[-1].over,
            outcomes=[(settings.reward(step), settings.gamma) for step in self.steps],
            gamma=settings.gamma,
            loss=settings.loss,
            span=(first_guess - GAP_LINE_REACH, first_guess + GAP_LINE_REACH),
            readouts=readouts,
        )

    def rate_that_closes(self, share: float) -> float:
        """The learning rate at which one nudge would close about this share of a small gap."""
        live, rate = self.learner.live, BenchSettings.kinds()["learning_rate"]
        live.value_of(self.batch.senses, self.batch.move)
        gradient = live.backward(np.ones(1))
        pull = LOSSES[self.settings.loss](1.0)[1]
        assert isinstance(rate, Number)
        return min(max(float(f"{share / (pull * gradient @ gradient):.1e}"), rate.low), rate.high)

    def _put_memory_away(self) -> None:
        """The way that a memory's target was made should not outstay the memory."""
        if self.remembered:
            self.change(self.settings.changed(**{name: getattr(BenchSettings(), name) for name in METHOD}))

    def _take_up_brain(self, settings: BenchSettings) -> None:
        from_arcade = self.from_arcade if settings.brain == "arcade" else None
        if settings.brain == "fresh":
            self.brain = ArcadeSettings.of(**FRESH, seed=settings.seed).new_brain()
        else:
            self.brain = from_arcade.brain if from_arcade else self.trained
        self.own = settings_of(self.brain)
        """The settings that the brain learned with."""
        self.practice = Record.read(self.brain.record).steps
        self.maze, self.eyes = self.own.layout, self.own.eyes
        # Double precision, or a nudge would soon be too small to change a weight at all.
        self.unnudged = Network(self.brain.network.architecture, dtype=np.float64)
        self.unnudged.parameters[:] = self.brain.network.parameters
        self._first_frozen = from_arcade.frozen if from_arcade else self.unnudged.parameters
        # Plain gradient descent: Adam's momentum would carry a lone guess past its target.
        self.learner = DQN(self.unnudged.copy(), SGD())

    def _set_up(self, settings: BenchSettings) -> None:
        self.steps = self._play(settings)
        self.position = self.steps[0].before
        self.settings, self._written, learner = settings, settings.of_a_nudge(), self.learner
        learner.loss, learner.double, learner.use_frozen = settings.loss, settings.double, settings.frozen
        learner.optimiser.learning_rate = settings.learning_rate
        self.batch = transition(self.steps, self.eyes, settings, settings.gamma)
        self.update = self._assess()

    def _play(self, settings: BenchSettings) -> list[MazeStep]:
        """The chosen move, then the brain's own. Like a memory, they stay the same while it is nudged."""
        move = MOVES.index(settings.move)
        memory = self.from_arcade.memory if self.from_arcade and settings.brain == "arcade" else ()
        if memory and (write_position(memory[0].before), memory[0].move) == (settings.position, move):
            steps = list(memory[: settings.n_step])
        else:
            steps = [play(self.maze, read_position(self.maze, settings.position), move)]
        while len(steps) < settings.n_step and not steps[-1].over:
            position = steps[-1].after
            steps.append(play(self.maze, position, int(self.unnudged.values(self.eyes([position])).argmax())))
        return steps

    def _assess(self) -> Update:
        update = self.learner.assess(self.batch)
        return Update(*(getattr(update, field.name).item() for field in fields(update)))

    def _change(self, settings: BenchSettings) -> None:
        old, was = self.settings, self.update
        self._set_up(settings)
        if (settings.position, settings.move) != (old.position, old.move):
            self._start_curve()
        if self.update != was or settings.frozen != old.frozen:
            self.report = None

    def _read_presses(self, link: BenchSettings) -> list[tuple[int | str, BenchSettings]]:
        """A link's presses, each with the settings of its time. Raises InputError if one can't be done."""
        presses = []
        for what, then in read_presses(link.nudges):
            if then.keys() - link.of_a_nudge().keys():
                raise InputError("they name a setting that nudges don’t have")
            settings = link.changed(**{"move": link.move, **then})
            read_position(self.maze, settings.position)
            presses.append((what, settings))
        return presses

    def _replay(self, presses: list[tuple[int | str, BenchSettings]], link: BenchSettings) -> Iterator[None]:
        for what, settings in presses:
            self._change(settings)
            yield from self._press(what)
        self._change(link)

    def _press(self, what: int | str) -> Iterator[None]:
        self._plot()
        yield from self._nudge(what) if isinstance(what, int) else self._sync(what)

    def _nudge(self, times: int) -> Iterator[None]:
        learner, first, overshoots = self.learner, self.update, 0
        for done in range(times):
            before, saved = self.update, learner.state()
            if abs(before.gap) < WILDEST_GAP:
                learner.learn(self.batch)
            if self.settings.soft:
                learner.sync(self.settings.tau)
            after = self._assess()
            if not max(abs(after.guess), abs(after.gap)) < WILDEST_GAP:
                learner.restore(saved)
                self.report = Report(done, self.settings, first, before, overshoots, ran_away=True)
                return
            overshoots += (after.guess - before.target) * np.sign(before.gap).item() < -NOISE
            self.nudges += 1
            self._record(1, Report(done + 1, self.settings, first, after, overshoots))
            yield

    def _sync(self, what: str) -> Iterator[None]:
        self.learner.sync({SYNC: 1, BLEND: self.settings.tau}[what])
        self.syncs.append(self.nudges)
        self._record(what, Report(what, self.settings, self.update, self._assess()))
        yield

    def _start_curve(self) -> None:
        self.curve: deque[Point] = deque(maxlen=POINTS_KEPT)
        self.syncs: deque[int] = deque(maxlen=100)
        self.report = None

    def _plot(self) -> None:
        point = Point(self.nudges, self.update.guess, self.update.target)
        if not self.curve or self.curve[-1] != point:
            self.curve.append(point)

    def _record(self, what: int | str, report: Report) -> None:
        """After each nudge or sync. Nudges in a row under the same settings count as one press."""
        self.report, self.update = report, report.after
        self.version += 1
        self._plot()
        last = self.presses[-1] if self.presses else None
        if last and last.settings == self._written and isinstance(last.what, int) and isinstance(what, int):
            what += last.what
            self.presses.pop()
        if len(self.presses) <= LONGEST:
            self.presses.append(Press(what, self._written))
