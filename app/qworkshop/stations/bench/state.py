"""The Bench's keeper: which brain is on it, and what each press does."""

from collections.abc import Mapping, Sequence
from typing import Any

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.brains import GAME, settings_of
from qengine.worlds.maze.layout import Maze
from qengine.worlds.maze.rules import MazeStep, opening
from qworkshop.components.markup.words import counted
from qworkshop.keeping.keeper import Arrival, report_link_problems
from qworkshop.keeping.replayer import Deed, Replayer
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.model.from_arcade import METHOD, ArcadeBrain
from qworkshop.stations.bench.model.positions import USUAL, find_preset, place, read_position, write_position
from qworkshop.stations.bench.model.presses import BLEND, NUDGE, SYNC, read_presses, write_presses
from qworkshop.stations.bench.settings import LOOKS, STEPS_TO_REVEAL, BenchSettings
from qworkshop.stations.bench.tries import TRIES

TRAINED_BRAIN = "brains/arcade.npz"
MOST_WEIGHTS_KEPT = 50_000
"""For a bigger brain, Undo does the nudges again, as a copy for each step would fill the memory."""


class BenchState(Replayer[BenchSettings]):
    name = "bench"
    settings_class = BenchSettings
    tries = TRIES
    quiet = LOOKS
    log_setting = "nudges"
    logged = tuple(name for name in BenchSettings.kinds() if name not in ("brain", "seed", "nudges", *LOOKS))
    log_caveat = "That is more nudging than a link can carry, so it opens with none."

    model: BenchModel
    lent: ArcadeBrain | None = None

    # Presses.

    def press(self, action: str = NUDGE, times: int = 1) -> None:
        with self.undoable({SYNC: "the sync", BLEND: "the soft update"}.get(action, counted(times, NUDGE))):
            self.change(reveal=STEPS_TO_REVEAL)
            self.model.pressing = False
            self.do(action, times)

    def undo_all(self) -> None:
        with self.undoable("“Undo all”"):
            self.trying = ""
            self.begin(self.settings)

    def place(self, piece: str, at: tuple[int, int]) -> None:
        maze = self.model.maze
        placed = place(maze, read_position(maze, self.settings.position), piece, maze.square_at[at])
        self.change(position=write_position(placed))

    async def choose_brain(self, name: str) -> None:
        if name == "arcade":
            if not (lent := await self._ask_the_arcade()):
                raise InputError(
                    "the Arcade has no brain of yours yet. Train one there, then come back and choose it"
                )
            self._borrow(lent)
        elif name != self.settings.brain:
            with self.undoable("the change of brain"):
                self._switch(brain=name)

    def take_brain(self, brain: Brain, frozen: Array, memory: Sequence[MazeStep] = ()) -> None:
        """The Arcade hands over its brain, its frozen copy's parameters and perhaps one of its memories."""
        lent = ArcadeBrain.of(brain, frozen, memory)
        self._borrow(lent, reveal=STEPS_TO_REVEAL, **lent.settings())

    def set_up(self, name: str) -> None:
        thing = TRIES[name]
        settings = BenchSettings.of(**thing.settings)
        if thing.closes:
            rate = BenchModel(self._trained, settings).rate_that_closes(thing.closes)
            settings = settings.changed(learning_rate=rate)
        self.begin(settings)

    # What the replayer asks of it.

    async def open(self, arrival: Arrival[BenchSettings]) -> None:
        if arrival.first:
            self._trained = Brain.from_bytes(await self.host.fetch(TRAINED_BRAIN), GAME)
        if arrival.settings.brain == "arcade" and not self.lent:
            self.lent = await self._ask_the_arcade()
            if self.lent:
                self.host.notify("The Bench has taken a new copy of your Arcade’s brain, as it is now.")
        await super().open(arrival)

    def begin(self, settings: BenchSettings, log_text: str = "") -> None:
        try:
            if settings.brain == "arcade" and not self.lent:
                settings, log_text = settings.changed(brain="trained", nudges=""), ""
                report_link_problems(
                    self.host,
                    ["a link can’t carry the Arcade’s brain, so the trained one is here in its place"],
                )
            read_position(self._maze_for(settings), settings.position)
        except InputError as error:
            report_link_problems(self.host, [str(error)])
            settings, log_text = settings.changed(position=_usual(self._maze_for(settings)), nudges=""), ""
        super().begin(settings, log_text)

    def start(self, settings: BenchSettings) -> None:
        self.model = BenchModel(self._trained, settings, self.lent if settings.brain == "arcade" else None)

    def adopt(self, settings: BenchSettings) -> None:
        self.model.adopt(settings)

    def perform(self, action: str) -> None:
        self.model.perform(action)

    def can_carry_on(self, settings: BenchSettings) -> bool:
        old = self.settings
        return settings.brain == old.brain and (old.brain != "fresh" or settings.seed == old.seed)

    def brings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return BenchSettings.preset(values)

    def stays_trying(self, values: Mapping[str, Any]) -> bool:
        return not values.keys() & {"position", "seed"}

    def write_log(self) -> str:
        return write_presses(self.log, self.settings, self.logged)

    def read_log(self, text: str, settings: BenchSettings) -> list[Deed]:
        try:
            deeds = read_presses(text, settings, self.logged)
            for position in {deed.settings.position for deed in deeds}:
                read_position(self._maze_for(settings), position)
        except InputError as error:
            raise InputError(f"its nudges were left out: {error}") from None
        return deeds

    def copy_model(self) -> BenchModel | None:
        return self.model.copy() if self.model.unnudged.parameters.size <= MOST_WEIGHTS_KEPT else None

    def use_model(self, copy: BenchModel) -> None:
        self.model = copy.copy()

    def snapshot(self) -> Any:
        return self.lent, super().snapshot()

    def restore(self, settings: BenchSettings, snapshot: Any) -> None:
        self.lent, past = snapshot
        super().restore(settings, past)

    def caveats(self) -> list[str]:
        stays = "The Arcade’s brain won’t travel: it opens with the reader’s own, or else the trained one."
        return [stays] * (self.settings.brain == "arcade") + super().caveats()

    # Brains.

    async def _ask_the_arcade(self) -> ArcadeBrain | None:
        lent = await (await self.host.station("arcade")).brain_for_bench()
        return ArcadeBrain.of(*lent) if lent else None

    def _borrow(self, lent: ArcadeBrain, **changes: object) -> None:
        with self.undoable("bringing the Arcade’s brain"):
            self.lent = lent
            self._switch(brain="arcade", **changes)
            if self.settings.learning_rate > (safe := self.model.rate_that_closes(0.5)):
                self.change(learning_rate=safe)
                self.host.notify(
                    "The learning rate was lowered, as nudges would have overshot with this brain."
                )

    def _switch(self, **changes: object) -> None:
        """Another brain, with no nudges. The position stays if the maze does."""
        # The way that a memory's target was made should not outstay the memory.
        usual = {name: getattr(BenchSettings(), name) for name in METHOD if self.model.remembered}
        settings = self.settings.changed(**usual | changes)
        if (maze := self._maze_for(settings)).rows != self.model.maze.rows and "position" not in changes:
            settings = settings.changed(position=_usual(maze))
        self.trying = ""
        self.begin(settings)

    def _maze_for(self, settings: BenchSettings) -> Maze:
        return settings_of(
            self.lent.brain if self.lent and settings.brain == "arcade" else self._trained
        ).layout


def _usual(maze: Maze) -> str:
    return USUAL if find_preset(maze, USUAL) else write_position(opening(maze))
