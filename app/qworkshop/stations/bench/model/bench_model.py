"""The Bench's numbers: a brain, one transition, and the engine's own update applied to it."""

import copy
from collections import deque
from dataclasses import fields
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from qengine.errors import InputError
from qengine.learners.dqn import DQN, WILDEST_GAP
from qengine.network.brain import Brain
from qengine.network.losses import LOSSES
from qengine.network.optimisers import SGD
from qengine.settings import Number
from qengine.td import Update
from qengine.training.arcade.brains import settings_of, transition
from qengine.training.arcade.settings import CLASSIC, ArcadeSettings
from qengine.training.record import Record
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import REWARD_PER_POINT, MazeStep, play
from qworkshop.components.markup.update_steps import Worked
from qworkshop.components.markup.words import brief, counted
from qworkshop.stations.bench.model.from_arcade import ArcadeBrain
from qworkshop.stations.bench.model.positions import read_position, write_position
from qworkshop.stations.bench.model.presses import NUDGE, SYNC
from qworkshop.stations.bench.settings import BenchSettings

FRESH = CLASSIC | {"hidden": "128"}
"""Fixed, so that a link's seed gives the same fresh brain whatever the Arcade's defaults become."""
GAP_LINE_REACH = 0.2
"""The gap's line reaches this far round the next value, so that a slider is seen to move the target."""
TRACKS_SHOWN = 12
POINTS_KEPT = 5000
NOISE = 1e-9
"""A smaller difference is only rounding."""


class Point(NamedTuple):
    nudges: int
    guess: float
    target: float


class Effect(NamedTuple):
    """What the latest press did."""

    action: str
    times: int
    settings: BenchSettings
    before: Update
    after: Update
    overshoots: int = 0


class BenchModel:
    settings: BenchSettings
    update: Update
    """The arithmetic of the next nudge, as plain numbers."""
    effect: Effect | None
    curve: deque[Point]
    syncs: tuple[int, ...]
    pressing: bool
    """Whether the next nudge belongs to the same press as the last."""

    def __init__(self, trained: Brain, settings: BenchSettings, lent: ArcadeBrain | None = None) -> None:
        """`lent` is the Arcade's brain, if that is the one on the Bench."""
        fresh = settings.brain == "fresh" and ArcadeSettings.of(**FRESH, seed=settings.seed).new_brain()
        self.brain = fresh or (lent.brain if lent else trained)
        self.own = settings_of(self.brain)
        """The settings that the brain learned with."""
        self.practice = Record.read(self.brain.record).steps
        self.maze, self.eyes, self._memory = self.own.layout, self.own.eyes, lent.memory if lent else ()
        # Double precision, or a nudge would soon be too small to change a weight at all.
        self.unnudged = self.brain.network.copy(np.float64)
        # Plain gradient descent: Adam's momentum would carry a lone guess past its target.
        self.learner = DQN(self.unnudged.copy(), SGD())
        if lent:
            self.learner.frozen.parameters[:] = lent.frozen
        self.nudges, self.version = 0, object()
        """Another whenever a weight changes, so that what is costly to make can be kept until then."""
        self._looked: tuple[object, list[list[float]]] = None, []
        self._start_curve()
        self._set_up(settings)

    def adopt(self, settings: BenchSettings) -> None:
        """New settings for the same brain, which keeps its nudges."""
        old, was = self.settings, self.update
        self._set_up(settings)
        if (settings.position, settings.move) != (old.position, old.move):
            self._start_curve()
        if self.update != was or settings.frozen != old.frozen:
            self.effect = None

    def perform(self, action: str) -> None:
        """One NUDGE, SYNC or BLEND."""
        self._plot()
        self.effect = self._nudge() if action == NUDGE else self._sync(action)
        self.update, self.pressing, self.version = self.effect.after, action == NUDGE, object()
        self._plot()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.learner, twin.curve = self.learner.copy(), self.curve.copy()
        return twin

    @property
    def remembered(self) -> bool:
        """Whether the move on the Bench is a memory of the Arcade's, with what really followed."""
        return any(step is self.steps[0] for step in self._memory)

    @property
    def networks_differ(self) -> bool:
        return self.next_values[0] != self.next_values[1]

    def worked(self, readouts: str = "") -> Worked:
        settings, update, (live, frozen) = self.settings, self.update, self.next_values
        copied = settings.frozen and self.networks_differ
        first_guess = self.curve[0].guess if self.curve else update.guess
        around = 0 if self.steps[-1].over else update.next_value
        return Worked(
            update,
            self.steps[0].move,
            self.values,
            live if settings.double or not copied else (),
            frozen if copied else (),
            over=self.steps[-1].over,
            outcomes=[(settings.reward(step), settings.gamma) for step in self.steps],
            gamma=settings.gamma,
            span=(min(first_guess, around - GAP_LINE_REACH), max(first_guess, around + GAP_LINE_REACH)),
            earlier=[point.guess for point in islice(reversed(self.curve), 1, 1 + TRACKS_SHOWN)],
            moved=self.effect.after.guess - self.effect.before.guess if self.effect else 0,
            points=f"{counted(brief(settings.points(self.steps[0])), 'point')} × {REWARD_PER_POINT}",
            readouts=readouts,
        )

    @property
    def values(self) -> list[float]:
        return self._look()[0]

    @property
    def next_values(self) -> list[list[float]]:
        """The live network's, and the frozen copy's."""
        return self._look()[1:]

    def rate_that_closes(self, share: float) -> float:
        """The learning rate at which one nudge would close about this share of a small gap."""
        live, rate = self.learner.live, BenchSettings.kinds()["learning_rate"]
        live.value_of(self.batch.senses, self.batch.move)
        gradient = live.backward(np.ones(1))
        pull = LOSSES[self.settings.loss](1.0)[1]
        assert isinstance(rate, Number)
        return min(max(float(f"{share / (pull * gradient @ gradient):.1e}"), rate.low), rate.high)

    def _look(self) -> list[list[float]]:
        """No reward or discount changes these, so they are kept while a slider is dragged."""
        if self._looked[0] != (subject := (self.version, self.steps)):
            batch, live, frozen = self.batch, self.learner.live, self.learner.frozen
            pairs = ((live, batch.senses), (live, batch.next_senses), (frozen, batch.next_senses))
            self._looked = subject, [network.values(senses)[0].tolist() for network, senses in pairs]
        return self._looked[1]

    def _set_up(self, settings: BenchSettings) -> None:
        self.steps = self._play(settings)
        self.position = self.steps[0].before
        self.earned = {f"{cause}_reward" for step in self.steps for cause in settings.parts(step)}
        self.settings, learner = settings, self.learner
        self.pressing = False
        learner.loss, learner.double, learner.use_frozen = settings.loss, settings.double, settings.frozen
        learner.optimiser.learning_rate = settings.learning_rate
        self.batch = transition(self.steps, self.eyes, settings, settings.gamma)
        self.update = self._assess()

    def _play(self, settings: BenchSettings) -> list[MazeStep]:
        """The chosen move, then the brain's own. Like a memory, they stay the same while it is nudged."""
        move, memory = MOVES.index(settings.move), self._memory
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

    def _nudge(self) -> Effect:
        learner, before, saved = self.learner, self.update, self.learner.state()
        if abs(before.gap) < WILDEST_GAP:
            learner.learn(self.batch)
        if self.settings.soft:
            learner.sync(self.settings.tau)
        after = self._assess()
        if not max(abs(after.guess), abs(after.gap)) < WILDEST_GAP:
            learner.restore(saved)
            raise InputError(
                "the numbers ran away: the next nudge would have sent the guess or the gap past a million, "
                "so the Bench stopped. Press Undo, and lower the learning rate"
            )
        self.nudges += 1
        so_far = (
            self.effect if self.pressing and self.effect else Effect(NUDGE, 0, self.settings, before, before)
        )
        overshot = (after.guess - before.target) * np.sign(before.gap).item() < -NOISE
        return so_far._replace(times=so_far.times + 1, after=after, overshoots=so_far.overshoots + overshot)

    def _sync(self, action: str) -> Effect:
        self.learner.sync(1 if action == SYNC else self.settings.tau)
        self.syncs = (*self.syncs[-100:], self.nudges)
        return Effect(action, 1, self.settings, self.update, self._assess())

    def _start_curve(self) -> None:
        self.curve = deque(maxlen=POINTS_KEPT)
        self.syncs = ()
        self.effect = None

    def _plot(self) -> None:
        point = Point(self.nudges, self.update.guess, self.update.target)
        if not self.curve or self.curve[-1] != point:
            self.curve.append(point)
