"""Every setting of a DQN agent. The defaults are Double DQN, with none of the later refinements."""

import re
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from qengine.errors import InputError
from qengine.network.architecture import Architecture, Design
from qengine.network.network import Network
from qengine.settings import Settings, any_seed, choice, number, switch, text, whole
from qengine.td import Numbers
from qengine.typed import quoted

MAX_LAYERS, MAX_UNITS = 4, 512


def tidy_sizes(typed: str) -> str:
    """Layer sizes such as “64, 64”, “64x64” or “[64 64]”, written as “64-64”."""
    if typed.strip().lower() in ("none", "0", "()", "[]"):
        return "none"
    sizes = re.split(r"[\s,;x×-]+", typed.strip(" ()[],").lower())
    in_range = all(size.isdecimal() and 1 <= int(size) <= MAX_UNITS for size in sizes)
    if len(sizes) > MAX_LAYERS or not in_range or typed.strip().startswith("-"):
        wanted = f"1 to {MAX_LAYERS} sizes from 1 to {MAX_UNITS}, as in 64-64, or none"
        raise InputError(f"must be {wanted}, not {quoted(typed)}")
    return "-".join(str(int(size)) for size in sizes)


@dataclass(frozen=True)
class DQNSettings(Settings):
    # fmt: off
    seed: int = any_seed(0, help="The same seed and settings always give the same run.")

    # The update
    gamma: float = number(
        0.97, 0, 1, label="Discount γ",
        help="How much a reward counts if it comes one move later.")
    learning_rate: float = number(
        0.001, 0.00001, 1, step=0.00001, log=True, label="Learning rate",
        help="How far each update moves the weights, at the start.")
    final_rate: float = number(
        1, 0, 1, label="Final share of the rate",
        help="The learning rate falls to this share of itself, so that late noise doesn’t undo good play.")
    settle_steps: int = whole(
        100_000, 1, 10_000_000, step=1000, log=True, label="Steps for the rate to fall",
        help="How long the learning rate takes to reach its final share.")
    batch: int = whole(
        32, 1, 512, log=True, label="Batch",
        help="How many memories each update learns from.")
    update_every: int = whole(
        1, 1, 256, log=True, label="Steps per update",
        help="How many moves are played for each update.")
    loss: str = choice(
        "huber", {"huber": "Huber", "squared": "Squared"}, label="Loss",
        help="Under the squared loss one huge gap can swamp a batch. Huber’s caps how hard a gap pulls.")
    n_step: int = whole(
        1, 1, 20, label="Moves per target (n-step)",
        help="News of a reward travels back one move per target. Using n real rewards carries it n moves.")

    # Exploring
    epsilon: float = number(
        0.05, 0, 1, label="Exploration ε",
        help="The share of random moves, once the early exploring is over.")
    explore_steps: int = whole(
        15_000, 0, 1_000_000, step=500, label="Steps of early exploring",
        help="Moves start wholly random, and fall to ε over this many steps.")

    # The frozen copy
    frozen: bool = switch(
        True, label="Frozen copy (target network)",
        help="Next values come from a copy that changes rarely, so that the target holds still.")
    double: bool = switch(
        True, label="Double DQN",
        help="The largest of noisy values is too high, so the live network picks and the frozen one values.")
    sync: str = choice(
        "hard", {"hard": "Hard: copy now and then", "soft": "Soft: blend always"}, label="Sync",
        help="A hard sync makes every target jump at once. A soft one lets the frozen copy trail smoothly.")
    sync_every: int = whole(
        500, 1, 100_000, log=True, label="Steps between hard syncs",
        help="How often the live network is copied to the frozen one.")
    tau: float = number(
        0.02, 0, 1, step=0.001, label="Soft sync’s share τ",
        help="How far the frozen copy moves towards the live network after each update.")

    # The memory
    replay: bool = switch(
        True, label="Replay",
        help="Learn from a random mix of memories. Without it, each move is learned from once, at once.")
    memory: int = whole(
        20_000, 1, 200_000, log=True, label="Memory size",
        help="How many of the latest moves are remembered.")
    learn_after: int = whole(
        1000, 0, 100_000, step=100, label="Moves before learning",
        help="Updates wait until this many moves are in memory, or it is full.")
    prioritized: bool = switch(
        False, label="Prioritized replay",
        help="Most memories have nothing left to teach. This replays the surprising ones more often.")

    # The network
    hidden: str = text(
        "64-64", longest=40, tidy=tidy_sizes, label="Hidden layers",
        help="Units in each layer. Too few can’t hold what there is to learn; more take longer.")
    design: str = choice(
        "state", {"state": "State in, all values out", "state-move": "State and move in, one value out"},
        label="Design",
        help="With one output the network needs a pass for each move; with one for each move, a single pass.")
    dueling: bool = switch(
        False, label="Dueling head",
        help="An update grades only one move. Learning the position’s value apart lets all moves share it.")
    noisy: bool = switch(
        False, label="Noisy layers",
        help="Random moves explore blindly. Noise in the weights explores too, and learns when to fade.")
    gain: float = number(
        1, 0.01, 3, label="Size of the starting weights",
        help="Smaller random weights leave less nonsense to unlearn.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.dueling and self.design != "state":
            raise InputError("a dueling head needs the design with a value for each move")

    def network_for(self, inputs: int, moves: int, **extras: Any) -> Architecture:
        hidden = () if self.hidden == "none" else tuple(map(int, self.hidden.split("-")))
        design = cast(Design, self.design)
        return Architecture(inputs, moves, hidden, design, self.dueling, self.noisy, **extras)

    def new_network(self, architecture: Architecture) -> Network:
        return Network(architecture, np.random.default_rng(self.seed), gain=self.gain)

    def epsilon_at(self, step: int) -> Numbers:
        return _slide(1, self.epsilon, step, self.explore_steps)

    def learning_rate_at(self, step: int) -> float:
        return self.learning_rate * _slide(1, self.final_rate, step, self.settle_steps)


def _slide(start: float, end: float, step: int, steps: int) -> float:
    return end if step >= steps else start + (end - start) * step / steps
