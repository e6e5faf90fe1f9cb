"""The settings of a run on a Gymnasium task, which need no Gymnasium. `qengine.gym.task` plays them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from qengine.errors import InputError
from qengine.network.brain import GYMNASIUM
from qengine.settings import switch, text, whole
from qengine.training.recipes import BETTING, BUILT_IN, GENERAL, USUAL_STEPS, BuiltIn
from qengine.training.task import Task, with_defaults

TUNED = {name for task in BUILT_IN.values() for name in task.recipe}


@dataclass(frozen=True)
@with_defaults(GENERAL)
class GymSettings(Task):
    GAME = GYMNASIUM
    NEW_BRAIN = (*Task.NEW_BRAIN, "task", "rescale", "stack")
    EXAM_AT_ONCE = 20
    VALIDATION_SEEDS = range(3 * 10**9, 3 * 10**9 + 2000)  # Many tasks take only seeds below 2³².
    VALIDATION_GAMES = 20

    # fmt: off
    task: str = text(
        "", longest=200, label="Task",
        help="A Gymnasium task with discrete moves.")
    rescale: bool = switch(
        True, label="Rescale raw senses",
        help="A network learns from numbers near 1. Senses in other units are brought to that size.")
    masks: bool = switch(
        True, label="Move masks",
        help="Where the task gives an action_mask, only the moves that it allows are made or valued.")
    most_moves: int = whole(
        10_000, 1, 10**9, log=True, label="Time limit",
        help="A game is cut short after this many moves, unless the task’s own limit comes sooner.")
    limit_is_over: bool = switch(
        False, label="Time limit counts as game over",
        help="A common bug: a game that was only cut short is learned from as if it had no future.")
    speeds: bool = switch(
        True, label="Sense speeds",
        help="Without this every speed reads 0, so that an observation is like a photograph.")
    stack: int = whole(
        1, 1, 4, label="Frames stacked",
        help="How many of the latest observations the brain sees side by side. One alone may show no motion.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.speeds or self.hidden_senses):
            raise InputError("only CartPole, MountainCar and Acrobot have speeds to hide")

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """A task brings its own recipe, and takes away another's."""
        if "task" not in given:
            return {}
        built_in = BUILT_IN.get(str(given["task"]))
        return {name: cls.kinds()[name].default for name in TUNED} | dict(built_in.recipe if built_in else {})

    @property
    def built_in(self) -> BuiltIn | None:
        return BUILT_IN.get(self.senses_name)

    @property
    def hidden_senses(self) -> tuple[int, ...]:
        return self.built_in.speeds if not self.speeds and self.built_in else ()

    @property
    def senses_name(self) -> str:
        return str(self.task)

    @property
    def time_limit(self) -> int:
        return self.most_moves

    @property
    def usual_steps(self) -> int:
        return self.built_in.steps if self.built_in else USUAL_STEPS

    @property
    def pass_mark(self) -> float:
        return self.built_in.pass_mark if self.built_in else super().pass_mark

    @property
    def race_games(self) -> int:
        """Few, where a game is long and starts much like any other."""
        return 3 if self.built_in and self.senses_name != BETTING else super().race_games

    def playable(self) -> Task:
        from qengine.gym.task import GymTask  # Only now is Gymnasium needed.

        return GymTask(**{name: getattr(self, name) for name in GymSettings.kinds()})
