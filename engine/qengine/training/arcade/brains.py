"""Brains for the Arcade: making one, checking one from a file, and putting a move to one."""

from collections.abc import Sequence

from qengine.errors import InputError
from qengine.learners.agent import new_network
from qengine.learners.transitions import Transitions
from qengine.network.brain import MISMATCH, Brain
from qengine.returns import as_one_move
from qengine.settings import quoted
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.rules import Rewards, Step
from qengine.worlds.maze.senses import Senses

GAME = "arcade"


def new_brain(settings: ArcadeSettings) -> Brain:
    return Brain(GAME, settings.senses, new_network(settings.architecture, settings), settings.write())


def settings_of(brain: Brain) -> ArcadeSettings:
    """The settings that a brain was trained with. Raises InputError unless it is a sound Arcade brain."""
    if brain.game != GAME:
        raise InputError(f"this brain plays {quoted(brain.game)}, not {quoted(GAME)}")
    try:
        settings = ArcadeSettings.of(**brain.settings)
    except InputError as error:
        raise InputError(f"the brain file's settings can't be used: {error}") from None
    if settings.senses != brain.senses or settings.architecture != brain.network.architecture:
        raise InputError(MISMATCH)
    return settings


def check_fits(brain: Brain, settings: ArcadeSettings) -> None:
    """Raises InputError unless the brain can play under these settings."""
    own = settings_of(brain)
    clashes = [name for name in own.needs_new_brain(settings) if name not in ("seed", "gain")]
    if "maze" in clashes:
        raise InputError(
            f"this brain learned another maze, and its {own.senses} senses are tied to that maze's squares: "
            "only a compass brain can move"
        )
    if clashes:
        raise InputError(f"this brain was built with another setting for {' and '.join(clashes)}")


def worth(steps: Sequence[Step], rewards: Rewards, gamma: float) -> tuple[float, float]:
    """The reward and the discount of one or more moves in a row."""
    return as_one_move(
        [rewards.reward(step) for step in steps], [0.0 if step.over else gamma for step in steps]
    )


def transition(steps: Sequence[Step], eyes: Senses, rewards: Rewards, gamma: float) -> Transitions:
    """One or more moves in a row, as the batch of one that `DQN.assess` and `DQN.learn` take."""
    senses, next_senses = eyes([steps[0].before, steps[-1].after])
    return Transitions.one(senses, steps[0].move, *worth(steps, rewards, gamma), next_senses)
