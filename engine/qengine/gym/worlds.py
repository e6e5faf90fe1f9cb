"""Our three worlds as Gymnasium environments. Game over is `terminated`, and a time limit is `truncated`."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Env, spaces

from qengine.errors import InputError
from qengine.gym.pictures import draw_four_ghosts, draw_grid, draw_maze
from qengine.mdp.listed import Outcome, list_outcomes
from qengine.td import Array
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.four_ghosts.recipe import Recipe
from qengine.typed import quoted
from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.levels import LAST_LEVEL
from qengine.worlds.four_ghosts.moves import is_finished, play_move
from qengine.worlds.four_ghosts.routes import routes
from qengine.worlds.four_ghosts.senses import SCALE, SENSES, sense
from qengine.worlds.four_ghosts.state import OVER
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.rules import GridRules, GridWorld
from qengine.worlds.grid.text import read_layout
from qengine.worlds.maze.rules import Game, MazeSettings
from qengine.worlds.maze.senses import make_senses

Info: TypeAlias = dict[str, Any]


class WorldEnv(Env[Any, Any]):
    """What the three share."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 8}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(self, render_mode: str | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode must be rgb_array or None, not {quoted(render_mode)}")
        self.render_mode = render_mode

    def render(self) -> Any:
        return self._picture() if self.render_mode else None

    def _picture(self) -> Array:
        raise NotImplementedError

    def _game_seed(self, seed: int | None) -> int:
        """A given seed is used as it is, so that `reset(seed=k)` is game k of the exam."""
        return int(self.np_random.integers(2**31)) if seed is None else seed

    def _move(self, action: int) -> int:
        if not self.action_space.contains(action):
            raise InputError(f"{quoted(action)} is not a move in {self.action_space}")
        return int(action)


class MazeEnv(WorldEnv):
    """The small maze. Takes `senses`, `frames` and any of `MazeSettings`. Rewards are points × 0.01."""

    def __init__(
        self, senses: str = "board", frames: int = 4, *, render_mode: str | None = None, **rules: Any
    ) -> None:
        super().__init__(render_mode)
        self.rules = MazeSettings.of(**rules)
        self.eyes = make_senses(
            ArcadeSettings.accept("senses", senses),
            self.rules.layout,
            ArcadeSettings.accept("frames", frames),
        )
        self.observation_space = spaces.Box(0, 1, (self.eyes.size,), np.float32)
        self.action_space = spaces.Discrete(4)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.game = Game(self.rules.layout, self._game_seed(seed), self.rules.aggression)
        return self._senses(), {}

    def step(self, action: int) -> tuple[Array, float, bool, bool, Info]:
        game = self.game
        reward = self.rules.reward(game.play(self._move(action)))
        info = {"score": game.score, "cleared": game.cleared} if game.ended else {}
        return self._senses(), reward, game.over, game.cut_short, info

    def _senses(self) -> Array:
        senses: Array = self.eyes([self.game.position])[0].astype(np.float32)
        return senses

    def _picture(self) -> Array:
        return draw_maze(self.rules.layout, self.game.position)


class GridEnv(WorldEnv):
    """A grid world, from a preset's name or its text, with any of `GridRules`. It shows a square's number."""

    def __init__(self, world: str = "cherry", *, render_mode: str | None = None, **rules: Any) -> None:
        super().__init__(render_mode)
        if preset := PRESETS.get(world):
            usual = {name: value for name, value in preset.settings.items() if name in GridRules.kinds()}
            world, rules = preset.text, usual | rules
        self.world = GridWorld(read_layout(world), GridRules.of(**rules))
        self.observation_space = spaces.Discrete(self.world.squares)
        self.action_space = spaces.Discrete(len(self.world.moves))

    @cached_property
    def P(self) -> dict[int, dict[int, list[Outcome]]]:
        """The rules, as Gymnasium's FrozenLake gives its own."""
        return list_outcomes(self.world.model)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[int, Info]:
        super().reset(seed=seed)
        self.square = self.world.start(1, self.np_random)
        return self._look()

    def step(self, action: int) -> tuple[int, float, bool, bool, Info]:
        moves = np.array([self._move(action)])
        reward, self.square, goes_on = self.world.step(self.square, moves, self.np_random)
        square, info = self._look()
        return square, float(reward[0]), not goes_on[0], False, info

    def _look(self) -> tuple[int, Info]:
        square, allowed = int(self.square[0]), self.world.allowed
        if square < len(self.world.layout.cells):  # After an exit, the player is drawn where it left.
            self._drawn_at = square
        return square, {} if allowed is None else {"action_mask": allowed[square].astype(np.int8)}

    def _picture(self) -> Array:
        return draw_grid(self.world.layout, self._drawn_at)


class FourGhostsEnv(WorldEnv):
    """Four ghosts, one decision a step. It shows a row of senses for each direction, and pays game points."""

    def __init__(self, level: int = 1, sticky: bool = True, *, render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        if level not in range(1, LAST_LEVEL + 1):
            raise InputError(f"level must be a whole number from 1 to {LAST_LEVEL}, not {quoted(level)}")
        self.level, self.sticky = int(level), sticky
        self.rewards = Recipe().rewards
        self.observation_space = spaces.Box(-128 * SCALE, 127 * SCALE, (4, SENSES), np.float32)
        self.action_space = spaces.Discrete(4)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.game = new_game(self._game_seed(seed), self.level)
        return self._look()

    def step(self, action: int) -> tuple[Array, float, bool, bool, Info]:
        outcome = play_move(self.game, self._move(action), self.sticky, self.rewards)
        senses, info = self._look()
        over = self.game.phase == OVER
        return senses, float(outcome.points), over, is_finished(self.game) and not over, info

    def _look(self) -> tuple[Array, Info]:
        senses, allowed = sense(self.game, routes())
        game = self.game
        info = {
            "action_mask": allowed.astype(np.int8),
            "score": game.score,
            "lives": game.lives,
            "level": game.level,
        }
        return np.multiply(senses, SCALE, dtype=np.float32), info

    def _picture(self) -> Array:
        return draw_four_ghosts(self.game)
