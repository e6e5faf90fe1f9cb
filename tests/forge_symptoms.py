"""Measures what each “find the bug” case does on CartPole and in the maze: python tests/forge_symptoms.py"""

import hashlib
import json
from pathlib import Path
from statistics import median

import gymnasium
import numpy as np

import qengine.gym  # noqa: F401 (registers the maze)
from qengine.forge.bugs import CASES, MENDED, SYMPTOMS, broken
from qengine.forge.inside.driving import examine
from qengine.forge.runs import LEARNING

SEEDS = 3
SOURCES = {"mended": MENDED} | {bug.slip: broken(bug) for bug in CASES}


def fingerprint():
    return hashlib.sha256(json.dumps([SOURCES, LEARNING, SEEDS]).encode()).hexdigest()[:12]


def measure(source, task, options, steps, gamma):
    """The medians, over the seeds, of the exam's score and of the best value at a game's start."""
    code, scores, starts = {"np": np}, [], []
    exec(source, code)
    env = gymnasium.make(task, **options)
    for seed in range(SEEDS):
        values = code["train"](env, steps, gamma, seed)
        scores.append(examine(env, values))
        starts.append(float(values(env.reset(seed=0)[0]).max()))
    return {"score": round(median(scores)), "start": round(median(starts), 2)}


if __name__ == "__main__":
    found = {
        name: {task: measure(source, **settings) for task, settings in LEARNING.items()}
        for name, source in SOURCES.items()
    }
    Path(str(SYMPTOMS)).write_text(json.dumps({"fingerprint": fingerprint()} | found, indent=1) + "\n")
