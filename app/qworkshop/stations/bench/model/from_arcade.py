"""What the Arcade hands to the Bench."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.brains import settings_of
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import MazeStep, Rewards
from qworkshop.stations.bench.model.positions import write_position

METHOD = ("frozen", "double", "loss", "n_step")


@dataclass(frozen=True, eq=False)
class ArcadeBrain:
    """A brain, its frozen copy's parameters, and perhaps one of its memories."""

    brain: Brain
    frozen: Array
    memory: tuple[MazeStep, ...]

    @classmethod
    def of(cls, brain: Brain, frozen: Array, memory: Sequence[MazeStep] = ()) -> Self:
        """Takes copies, so that the Arcade can go on training."""
        return cls(brain.copy(), frozen.copy(), tuple(memory))

    def settings(self) -> dict[str, object]:
        """The Bench's settings that go with it. A memory brings all that its target was made with."""
        own = settings_of(self.brain)
        priced = {name: getattr(own, name) for name in ("gamma", *Rewards.kinds())}
        if not self.memory:
            return priced
        return priced | {
            **{name: getattr(own, name) for name in METHOD},
            "n_step": len(self.memory),
            "position": write_position(self.memory[0].before),
            "move": MOVES[self.memory[0].move],
        }
