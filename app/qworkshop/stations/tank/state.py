"""The station's state: one or two boards that act together, and the worlds that they act in."""

import itertools
import pickle
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from qengine.errors import InputError
from qengine.worlds.grid.layout import Layout
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import Move
from qengine.worlds.grid.text import read_world, write_layout
from qworkshop.components.markup.words import MOVE_NAMES, counted
from qworkshop.keeping.host import Host
from qworkshop.keeping.keeper import Arrival
from qworkshop.keeping.replayer import Deed, Replayer
from qworkshop.keeping.store import Thing
from qworkshop.stations.tank.model.board import Board
from qworkshop.stations.tank.model.comparisons import Comparisons
from qworkshop.stations.tank.model.history import read_history, write_history
from qworkshop.stations.tank.model.own_worlds import OwnWorlds, in_saved_world
from qworkshop.stations.tank.model.tools import Tools
from qworkshop.stations.tank.settings import LOGGED, TankPageSettings
from qworkshop.stations.tank.tries import TRIES

RAN_AWAY = (
    "the values have run away, because each update overshoots more than the last. "
    "Lower the learning rate or λ, or use a table, and press Forget"
)


class TankState(Replayer[TankPageSettings]):
    name = "tank"
    settings_class = TankPageSettings
    tries = TRIES
    quiet = ("speed", "show", "numbers")
    log_setting, logged = "history", LOGGED
    log_caveat = "So much has been done that it holds only the world and the settings, not what was learned."

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.tools, self.own_worlds, self.comparisons = Tools(), OwnWorlds(host), Comparisons(self)
        self.boards: list[Board] = []
        self._exploring = False

    @property
    def busy(self) -> bool:
        return self.running or self.replaying

    @property
    def can_sweep(self) -> bool:
        return not any(board.run.method.policy_based for board in self.boards)

    @property
    def can_steer(self) -> bool:
        return not any(board.run.method.sweeps for board in self.boards)

    # Presses

    def act(self, action: str) -> None:
        """One of `history.ACTIONS`, on every board."""
        steers = action in MOVE_NAMES
        with self.undoable("steering" if steers else f"one {action}", gesture="steering" if steers else None):
            self.do(action)

    def explore(self) -> None:
        with self.undoable("exploring"):
            self._exploring = True
            self.keep_doing(itertools.repeat("step"), lambda: self.settings.speed)

    def run(self, count: int, unit: str) -> None:
        """Exactly so many steps, or games on board A."""

        def done() -> int:
            run = self.boards[0].run
            return run.sweeps if run.method.sweeps else run.games if unit == "games" else run.steps

        def steps() -> Iterator[str]:
            goal = done() + count
            while done() < goal:
                yield "step"

        with self.undoable(f"running {counted(count, unit.removesuffix('s'))}"):
            self._exploring = False
            self.keep_doing(steps())

    def halt(self) -> None:
        with self.undoable("pausing the replay"):
            self.stop()

    def forget(self) -> None:
        with self.undoable("“Forget”"):
            super().begin(self.settings)  # The same world is still being edited.

    def rewind(self) -> None:
        first = self.log[0].settings if self.log else self.settings
        self._move_to(replace(self.settings, **{name: getattr(first, name) for name in LOGGED}), "“Rewind”")

    def compare(self, study: str) -> None:
        with self.undoable("cancelling the comparison" if study == "none" else "choosing a comparison"):
            self.retune(self.settings.changed(study=study))
            self.comparisons.start(sought=False)

    # Worlds

    def edit_world(self, layout: Layout, label: str, gesture: Hashable = None) -> None:
        if layout != self.settings.layout:
            with self.undoable(label, gesture):
                self.trying = ""
                self.retune(self.settings.changed(world=write_layout(layout)))

    def choose_world(self, preset: str) -> None:
        """A ready-made world brings its source's settings, but leaves a method that the visitor chose."""
        old, label = self.settings, PRESETS[preset].label
        usual = old.changed(world=preset, **old.preset({"world": preset}))
        chosen = {name: getattr(old, name) for name in old.write_briefly() if name in ("method", "policy")}
        self._move_to(new := usual.changed(**chosen), f"choosing “{label}”")
        self.announce(label, self.differences(old, new) - {"world"}, self.differences(usual, new))

    def use_text(self, text: str) -> None:
        layout, notes = read_world(text)
        self._move_to(self.settings.changed(world=write_layout(layout)), "the new world")
        if notes:
            self.host.notify(f"About this world: {'; '.join(notes)}.")

    def open_saved(self, thing: Thing) -> None:
        self._move_to(in_saved_world(thing.about, self.settings), "opening a saved world")

    def _move_to(self, settings: TankPageSettings, label: str) -> None:
        with self.undoable(label):
            old, self.trying = self.settings, ""
            self.begin(settings)
            self.own_worlds.follow(old, self.settings)
            self.own_worlds.settle()

    # What a replayer asks of it

    async def open(self, arrival: Arrival[TankPageSettings]) -> None:
        if arrival.first:
            await self.own_worlds.load()
            if not (arrival.named or arrival.revisit):
                arrival = replace(arrival, settings=self.own_worlds.resumed(arrival.settings))
        self.tools.choose("look")  # Or the first tap on the link's world would paint it.
        await super().open(arrival)
        self.comparisons.start(sought=not self.log)  # A link with a history is about its board.
        if self.log and self.comparisons.current:
            self.host.notify("This link’s comparison is at the foot of the page.")

    def begin(self, settings: TankPageSettings, log_text: str = "") -> None:
        self.own_worlds.settle()
        super().begin(settings, log_text)

    def retune(self, settings: TankPageSettings) -> None:
        old, learned, exploring = self.settings, bool(self.log), self.running and self._exploring
        super().retune(settings)
        self.own_worlds.follow(old, self.settings)
        if learned and not self.log:
            self.host.notify("That starts the learning afresh. Undo brings it back.")
        if exploring and not self.running:
            self.explore()

    def restore(self, settings: TankPageSettings, snapshot: Any) -> None:
        old = self.settings
        super().restore(settings, snapshot)
        self.own_worlds.follow(old, self.settings)
        if settings.study != old.study:
            self.comparisons.start(sought=False)

    def shown(self, showing: bool) -> None:
        if self._exploring and not showing:
            self.pause()

    def start(self, settings: TankPageSettings) -> None:
        self.boards = [Board(each) for each in settings.boards]
        self.tools.point_at(None)

    def can_carry_on(self, settings: TankPageSettings) -> bool:
        return settings.compare == self.settings.compare and all(
            board.run.can_adopt(each) for board, each in zip(self.boards, settings.boards, strict=True)
        )

    def adopt(self, settings: TankPageSettings) -> None:
        self.boards = [board.under(each) for board, each in zip(self.boards, settings.boards, strict=True)]

    def perform(self, action: str) -> None:
        moves = self.boards[0].run.world.moves
        if action == "sweep" and not self.can_sweep:
            raise InputError("a policy-based method learns only by playing, so it can’t sweep")
        if action in MOVE_NAMES and not (self.can_steer and MOVE_NAMES.index(action) in moves):
            raise InputError(f"the player can’t be steered {action} here")
        move = moves.index(Move(MOVE_NAMES.index(action))) if action in MOVE_NAMES else None
        if any(board.ran_away() for board in self.boards if board.run.steps % 16 == 0):
            raise InputError(RAN_AWAY)
        with np.errstate(all="ignore"):
            for board in self.boards:
                board.sweep() if action == "sweep" else board.step(move)

    def write_log(self) -> str:
        return write_history(self.log, self.settings)

    def read_log(self, text: str, settings: TankPageSettings) -> Sequence[Deed]:
        return read_history(text, settings)

    def copy_model(self) -> bytes:
        return pickle.dumps(self.boards)  # Several times quicker than deepcopy, and it never leaves the page.

    def use_model(self, copy: bytes) -> None:
        self.boards = pickle.loads(copy)
        self.tools.point_at(None)
