"""CPU time to solve CartPole: `python tests/speed/cartpole.py [ours] [theirs]`.

"theirs" is Stable-Baselines3's DQN, and needs `pip install stable-baselines3`. Both get one thread, the same
seeds and the same exam, whose time doesn't count.
"""

import os
import statistics
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import gymnasium

TASK, SEEDS = "CartPole-v1", range(101, 111)
EXAM_EVERY, GIVE_UP = 1024, 80_000
EXAM_GAMES, PERFECT, MARK = 10, 500, 475

ZOO = {  # RL Baselines3 Zoo's tuned settings for this task, from its hyperparams/dqn.yml.
    "learning_rate": 2.3e-3,
    "batch_size": 64,
    "buffer_size": 100_000,
    "learning_starts": 1000,
    "gamma": 0.99,
    "target_update_interval": 10,
    "train_freq": 256,
    "gradient_steps": 128,
    "exploration_fraction": 0.16 * 50_000 / GIVE_UP,  # The Zoo's share is of a run of 50,000 steps.
    "exploration_final_eps": 0.04,
    "policy_kwargs": {"net_arch": [256, 256]},
}


class Examiner:
    """Times all that happens between its exams."""

    def __init__(self):
        self.env, self.began = gymnasium.make(TASK), time.process_time()
        self.steps, self.seconds, self.solved = 0, 0.0, False

    def wants_more(self, steps, best_move):
        if steps % EXAM_EVERY == 0:
            self.steps, self.seconds = steps, self.seconds + time.process_time() - self.began
            self.solved = self._passes(best_move)
            self.began = time.process_time()
        return not self.solved and steps < GIVE_UP

    def _passes(self, best_move):
        spare = EXAM_GAMES * (PERFECT - MARK)
        for game in range(EXAM_GAMES):
            (seen, _), score, over, cut_short = self.env.reset(seed=game), 0, False, False
            while not (over or cut_short):
                seen, reward, over, cut_short, _ = self.env.step(best_move(seen))
                score += reward
            if (spare := spare - (PERFECT - score)) < 0:
                return False
        return True


def ours(seed):
    from qengine.gym import GymRun

    examiner, run = Examiner(), GymRun(TASK, seed=seed, exam_every=0)
    while examiner.wants_more(run.steps, run.best_move):
        run.advance(EXAM_EVERY)
    return examiner


def theirs(seed):
    from stable_baselines3 import DQN

    examiner, model = Examiner(), DQN("MlpPolicy", TASK, seed=seed, device="cpu", **ZOO)

    def best_move(seen):
        return int(model.predict(seen, deterministic=True)[0])

    model.learn(GIVE_UP, callback=lambda *_: examiner.wants_more(model.num_timesteps, best_move))
    return examiner


def main(sides):
    results = {side: [] for side in sides}
    for seed in SEEDS:
        for side in sides:
            results[side].append(last := {"ours": ours, "theirs": theirs}[side](seed))
            print(f"{side}, seed {seed}: {last.steps:,} steps, {last.seconds:.2f} s", flush=True)
    print("| Side | Solved | Median steps | Median CPU seconds | Range |\n|---|---|---|---|---|")
    for side, runs in results.items():
        seconds = [run.seconds for run in runs]
        print(
            f"| {side} | {sum(run.solved for run in runs)} of {len(runs)} "
            f"| {statistics.median(run.steps for run in runs):,.0f} | {statistics.median(seconds):.2f} "
            f"| {min(seconds):.2f} to {max(seconds):.2f} |"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["ours", "theirs"])
