"""Turns a finished run into what the page shows: three brains and the training record.

python tests/record_four_ghosts.py CHECKPOINT STATIC_FOLDER
"""

import argparse
import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from probes import four_ghosts_probe
from qengine.files import write_atomically
from qengine.network.brain import Brain
from qengine.training.exam import greedy_player, play_out
from qengine.training.four_ghosts.exam import exam_games, examine, play_on_all_cores
from qengine.training.four_ghosts.pilot import Pilot
from qengine.training.four_ghosts.run import FIRST_VALIDATION_SEED, Checkpoint
from qengine.worlds.four_ghosts.state import OVER

EXAM_LINE_SEEDS = range(FIRST_VALIDATION_SEED + 10_000, FIRST_VALIDATION_SEED + 10_010)
"""Past the last seed that validation can use."""
FINAL_SEEDS = range(200)
"""The games of `qworkshop exam four-ghosts`. They play no part in training or in choosing a brain."""
STAGE_SEEDS = range(50)
RANDOM_SEEDS = range(2000)
EPSILONS = (0.001, 0.01, 0.03, 0.1, 0.3)
STAGE_STEPS = {"early": 60_000, "middle": 1_000_000}


def snapshot_brains(run: Checkpoint) -> list[Brain]:
    return [run.brain(f"snapshot{number}", record) for number, record in enumerate(run.history.snapshots)]


def stage_brains(run: Checkpoint) -> dict[str, Brain]:
    snapshots = snapshot_brains(run)

    def nearest(steps: int) -> Brain:
        return min(snapshots, key=lambda brain: abs(brain.record["steps"] - steps))

    return {stage: nearest(steps) for stage, steps in STAGE_STEPS.items()} | {"final": run.best_brain()}


def training_record(run: Checkpoint, brains: dict[str, Brain]) -> dict[str, Any]:
    history, stages, exams = run.history, {}, {}
    for stage, brain in brains.items():
        games = exam_games(FINAL_SEEDS if stage == "final" else STAGE_SEEDS)
        results = exams[stage] = play_out(greedy_player(Pilot(brain).network), games)
        stages[stage] = {
            "steps": brain.record["steps"],
            "seconds": brain.record["seconds"],
            **results.summary(),
            "lowest": int(results.scores.min()),
            "highest": int(results.scores.max()),
            "cut_short": int((games.read("phase", np.arange(len(games))) != OVER).sum()),
        }
        print(stage, stages[stage], flush=True)
    by_epsilon = [{"epsilon": 0.0, **exams["final"].summary()}] + [
        {"epsilon": epsilon, **examine(brains["final"], STAGE_SEEDS, epsilon).summary()}
        for epsilon in EPSILONS
    ]
    jobs = [(brain, EXAM_LINE_SEEDS, 0.0) for brain in snapshot_brains(run)]
    curve = []
    for snapshot, results in zip(history.snapshots, play_on_all_cores(jobs), strict=True):
        curve.append({**snapshot, "exam": float(results.scores.mean())})
        print(curve[-1], flush=True)
    return {
        "recipe": run.recipe.write(),
        "weights": run.recipe.architecture.size(),
        "steps": history.steps,
        "seconds": round(history.seconds),
        "cpu_seconds": round(history.cpu_seconds),
        "validation_seconds": round(history.validation_seconds),
        "brains": stages,
        "random": examine(None, RANDOM_SEEDS).summary(),
        "by_epsilon": by_epsilon,
        "exam_games": len(EXAM_LINE_SEEDS),
        "curve": curve,
        "probe": four_ghosts_probe(brains["early"]),
    }


def add_to_evidence(static: Path, figures: dict[str, Any]) -> None:
    path = static / "evidence" / "four-ghosts.json"
    before = json.loads(path.read_bytes()) if path.exists() else {}
    write_atomically(path, json.dumps(before | figures).encode() + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("static", type=Path)
    args = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # For the workers, which have a core each.
    run = Checkpoint.load(args.checkpoint)
    brains = stage_brains(run)
    record = training_record(run, brains)
    for folder in ("brains", "evidence"):
        (args.static / folder).mkdir(parents=True, exist_ok=True)
    for stage, brain in brains.items():
        brain.save(args.static / "brains" / f"four-ghosts-{stage}.npz")
    add_to_evidence(args.static, record)


if __name__ == "__main__":
    main()
