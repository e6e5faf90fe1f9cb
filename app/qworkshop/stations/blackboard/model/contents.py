"""What is on the Blackboard, in reading order."""

import pkgutil
from typing import NamedTuple

from qworkshop.stations.blackboard.model.example import Card


class Entry(NamedTuple):
    topic: str
    title: str
    card: str = ""
    """A worked example, as `module:NAME` in `cards`. The other entries are pages of their own kind."""
    code: str = ""
    """Its update in `qengine.textbook`, if that has one."""


CONTENTS = {
    "mdp": Entry("Foundations", "A game as an MDP", "mdp:MDP"),
    "bellman": Entry("Foundations", "The Bellman equation", "foundations:BELLMAN", "value_sweep"),
    "boards": Entry("Foundations", "Why not a table?", "foundations:BOARDS"),
    "ordinary": Entry("Targets", "An ordinary step", "targets:ORDINARY", "dqn_targets"),
    "negative": Entry("Targets", "A negative reward", "targets:NEGATIVE", "dqn_targets"),
    "game-over": Entry("Targets", "Game over", "targets:GAME_OVER", "dqn_targets"),
    "no-future": Entry("Targets", "r = 0 and γ = 0", "targets:NO_FUTURE", "dqn_targets"),
    "all-negative": Entry("Targets", "All values negative", "targets:ALL_NEGATIVE", "dqn_targets"),
    "robot": Entry("Targets", "A warehouse robot", "targets:ROBOT", "dqn_targets"),
    "double": Entry("Double DQN", "Double beside plain DQN", "double:DOUBLE", "double_dqn_targets"),
    "soft": Entry("Soft updates", "One soft update", "soft_updates:ONE_STEP", "soft_update"),
    "trailing": Entry("Soft updates", "Trailing behind", "soft_updates:TRAILING", "soft_update"),
    "divergence": Entry("Divergence", "A guess that chases itself", "divergence:DIVERGENCE"),
    "n-step": Entry("n-step returns", "From one step to Monte Carlo", "returns:N_STEP", "n_step_target"),
    "lambda": Entry("λ and traces", "The λ-return", "returns:LAMBDA", "lambda_return"),
    "trace": Entry("λ and traces", "A fading trace", "traces:TRACE", "with_traces"),
    "gamma-lambda": Entry("λ and traces", "How γ and λ differ", "traces:GAMMA_OR_LAMBDA", "with_traces"),
    "replay": Entry("Replay", "Why learn from old moves?", "replay:REPLAY", "ReplayMemory"),
    "axes": Entry("Three axes", "Kinds of algorithm"),
    "sorting": Entry("Three axes", "Sort them yourself"),
    "practice": Entry("Practice", "A practice sheet"),
    "glossary": Entry("Glossary", "A glossary of the symbols"),
}

TOPICS = {
    topic: [name for name, entry in CONTENTS.items() if entry.topic == topic]
    for topic, *_ in CONTENTS.values()
}


def is_worked(name: str) -> bool:
    return name in CONTENTS and bool(CONTENTS[name].card)


def card(name: str) -> Card:
    found: Card = pkgutil.resolve_name(f"qworkshop.stations.blackboard.cards.{CONTENTS[name].card}")
    return found
