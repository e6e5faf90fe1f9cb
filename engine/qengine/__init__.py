"""Q-learning and DQN in plain numpy, written to be read. Start with `textbook/`, then `td.py`.

The names below are the usual way in. Each is imported on first use, so that a page loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qengine.errors import InputError as InputError
    from qengine.learners.agent import Agent as Agent
    from qengine.learners.dqn import DQN as DQN
    from qengine.learners.dqn import Diverged as Diverged
    from qengine.network.brain import Brain as Brain
    from qengine.td import td_target as td_target
    from qengine.training.arcade.run import ArcadeRun as ArcadeRun
    from qengine.training.arcade.settings import ArcadeSettings as ArcadeSettings

_HOMES = {
    "Agent": "learners.agent",
    "ArcadeRun": "training.arcade.run",
    "ArcadeSettings": "training.arcade.settings",
    "Brain": "network.brain",
    "DQN": "learners.dqn",
    "Diverged": "learners.dqn",
    "InputError": "errors",
    "td_target": "td",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'qengine' has no attribute {name!r}")
    return getattr(import_module(f"qengine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
