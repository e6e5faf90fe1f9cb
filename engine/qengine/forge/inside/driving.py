"""“Run it”: the student's function takes the place of ours in a real run, which reports as it goes."""

from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from qengine.forge.inside.plain import plain, unpacked
from qengine.forge.inside.watch import stop_counting_lines

Names = dict[str, Any]
Tell = Callable[[dict[str, Any]], None]
POINTS, EXAM_GAMES = 40, 10


def drive(names: Names, tell: Tell, name: str, role: str, around: str, how: str, settings: Names) -> None:
    """The student's `name` takes the place of `role` in the source `around`."""
    if name not in names:
        raise NotImplementedError
    code: Names = {}
    exec(around, code)
    code[role] = _giving_arrays(role, names[name])
    ways: dict[str, Callable[..., None]] = {"sweep": _sweep, "play": _play, "learn": _learn}
    ways[how](code, tell, **settings)


def _giving_arrays(role: str, answer: Any) -> Any:
    """A right answer may return lists or generators, where our code needs arrays."""
    if role in ("gradient", "soft_update"):
        return lambda *case: [np.asarray(part, float) for part in answer(*case)]
    if role in ("value_sweep", "forward", "dqn_targets", "double_dqn_targets"):
        return lambda *case: np.asarray(list(r) if isinstance(r := answer(*case), Iterator) else r, float)
    return answer


def _sweep(code: Names, tell: Tell, P: Any, gamma: float, sweeps: int) -> None:
    V = np.zeros(len(P))
    for sweep in range(1, sweeps + 1):
        V = code["value_sweep"](V, unpacked(P), gamma).reshape(len(P))
        tell({"at": sweep, "values": plain(V)})


def _play(
    code: Names, tell: Tell, world: str, game: str, games: int, epsilon: float, alpha: float, gamma: float
) -> None:
    grid = _make("QWorkshop/Grid-v0", {"world": world})
    start, _ = grid.reset(seed=0)

    def step(move: int) -> Any:
        # An end square's values stay 0, which would hide a next value that is kept after game over.
        s2, reward, terminated, *rest = grid.step(move)
        return start if terminated else s2, reward, terminated, *rest

    env = SimpleNamespace(reset=grid.reset, step=step)
    Q, rng = np.zeros((grid.observation_space.n, grid.action_space.n)), np.random.default_rng(0)
    for played in range(1, games + 1):
        code[game](env, Q, epsilon, alpha, gamma, rng)
        tell({"at": played, "values": plain(Q.max(axis=1))})
        stop_counting_lines()


def _learn(code: Names, tell: Tell, task: str, options: dict[str, Any], steps: int, gamma: float) -> None:
    import gymnasium

    class Scored(gymnasium.Wrapper[Any, Any, Any, Any]):
        """Reports the mean score of the games that ended in each stretch of training."""

        def __init__(self) -> None:
            super().__init__(_make(task, options))
            self.steps, self.total = 0, 0.0
            self.scores: list[float] = []

        def step(self, action: Any) -> Any:
            seen, reward, terminated, truncated, info = self.env.step(action)
            self.steps += 1
            self.total += float(reward)
            if terminated or truncated:
                self.scores.append(info.get("score", self.total))
                self.total = 0.0
            if self.steps % (steps // POINTS) == 0 and self.scores:
                tell({"at": self.steps, "score": float(np.mean(self.scores))})
                self.scores = []
                stop_counting_lines()
            return seen, reward, terminated, truncated, info

    values = code["train"](Scored(), steps, gamma, 0)
    tell({"exam": examine(_make(task, options), values)})


def examine(env: Any, values: Any) -> float:
    """The mean score with no random moves: in the maze's own points, or else the total reward."""
    scores = []
    for game in range(EXAM_GAMES):
        seen, _ = env.reset(seed=1000 + game)
        total, terminated, truncated = 0.0, False, False
        while not (terminated or truncated):
            seen, reward, terminated, truncated, info = env.step(int(np.argmax(values(seen))))
            total += reward
        scores.append(info.get("score", total))
    return float(np.mean(scores))


def _make(task: str, options: dict[str, Any]) -> Any:
    import gymnasium

    # Gymnasium imports the module before the colon, which registers our worlds.
    return gymnasium.make(f"qengine.gym:{task}" if task.startswith("QWorkshop") else task, **options)
