"""The betting game as a Gymnasium environment. Its registration adds the time limit."""

from typing import Any

from gymnasium import Env, spaces

from qengine.errors import InputError
from qengine.typed import quoted
from qengine.worlds.betting import BETS, TABLES, WALK_AWAY, any_table, payout


class BettingEnv(Env[Any, Any]):
    observation_space: spaces.Space[Any]
    action_space: spaces.Space[Any]

    def __init__(self) -> None:
        self.observation_space = spaces.Discrete(TABLES)
        self.action_space = spaces.Discrete(1 + BETS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self.table = any_table(self.np_random)
        return self.table, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if action not in range(1 + BETS):
            raise InputError(f"{quoted(action)} is not a move in {self.action_space}")
        if action != WALK_AWAY:
            self.table = any_table(self.np_random)
        return self.table, payout(action, self.np_random), bool(action == WALK_AWAY), False, {}
