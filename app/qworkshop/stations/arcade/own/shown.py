"""The visitor's task, as the page shows it. Until its code has run, nothing is known of its shape."""

from dataclasses import dataclass, replace

from qengine.errors import InputError
from qengine.network.brain import MISMATCH, Brain
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.arcade.gym.drawings.looks import Look, Sense
from qworkshop.stations.arcade.gym.task import GymFrame, ShownGym
from qworkshop.stations.arcade.settings import OWN

MOST_SENSES, MOST_MOVES = 1000, 52
UNKNOWN = Look(OWN, (Sense("Unknown", 0, 1),), ("?",), ("?",))
ABOUT = "Write a Gymnasium class in the editor, or open a .py file. It runs in a sandbox, once you press."


@dataclass(frozen=True)
class ShownOwn(ShownGym):
    @property
    def title(self) -> str:
        return "Own task"

    @property
    def trained_brain(self) -> str:
        raise InputError("your own task has no trained brain: train one, or open its brain file")

    @property
    def words(self) -> dict[str, str]:
        return super().words | {"about": ABOUT}

    def check_fits(self, brain: Brain) -> None:
        """Whether it has the task's senses and moves is found out in the sandbox."""
        own = brain.network.architecture
        if own != replace(
            self.recipe.network_for(own.inputs, own.moves), centres=own.centres, spreads=own.spreads
        ):
            raise InputError(MISMATCH)

    def opening(self) -> GymFrame:
        return GymFrame(UNKNOWN, [0.0], values=[None])

    def board(self, frame: GymFrame, title: str) -> Markup:
        if frame.look == UNKNOWN:
            return html('<p class="own-waiting">Your task appears here once it runs. Its code is below.</p>')
        return super().board(frame, title)

    def senses(self, frame: GymFrame) -> Markup:
        if frame.look == UNKNOWN:
            return html('<p class="note">That is known once your task runs.</p>')
        return super().senses(frame)


def check_frame(frame: object) -> None:
    """Raises ValueError unless its parts fit together, which types alone don't show."""
    if not isinstance(frame, GymFrame) or frame.look.name != OWN:
        raise ValueError
    look = frame.look
    if not (
        0 < len(frame.senses) == (look.states or len(look.senses)) <= MOST_SENSES
        and 0 < len(frame.values) == len(look.moves) == len(look.signs) <= MOST_MOVES
        and frame.last_move in (None, *range(len(look.moves)))
        and frame.grid.size <= MOST_SENSES * len(look.moves)
    ):
        raise ValueError
