"""Records every race over many seeds, for the page's cards and the docs.

    python tests/record_arcade.py static

Each finished seed is kept in a cache folder, so the command can be stopped and run again.
"""

import argparse
import hashlib
import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from probes import arcade_probe, arcade_probes
from qengine.files import write_atomically
from qengine.training.arcade.exams import random_player
from qengine.training.arcade.experiments import RACES, Entrant
from qengine.training.arcade.race import RACE_SEEDS, Lap, race_seed, summary
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import take_exam

FIRST_SEED = 101
"""Away from the low seeds that recipes are tuned on and that people try first."""
RANDOM_GAMES = range(100_000)


@dataclass
class Recorder:
    seeds: range
    cache: Path
    trained_brain: bytes

    def entrant(self, entrant: Entrant, steps: int) -> dict[str, Any]:
        curves = [self._curve(entrant, seed, steps) for seed in self.seeds]
        return {"label": entrant.label, "settings": entrant.settings.write_briefly(), **summary(curves)}

    def _curve(self, entrant: Entrant, seed: int, steps: int) -> list[Lap]:
        job = (entrant.settings, seed, steps, self.trained_brain if entrant.trained else None)
        path = self.cache / f"{fingerprint(repr((job, arcade_probe(entrant.settings))).encode())}.json"
        if not path.exists():
            began = time.process_time()
            write_atomically(path, json.dumps(list(race_seed(*job))).encode())
            print(f"{entrant.label}, seed {seed}: {time.process_time() - began:.1f} s", flush=True)
        return [Lap(*lap) for lap in json.loads(path.read_text())]


def conditions(trained_brain: bytes) -> dict[str, Any]:
    """What the evidence rests on, besides each entrant's own changes. If this differs, it is out of date."""
    senses = ("board", "compass", "screen")
    return {
        "defaults": {name: ArcadeSettings.of(senses=name).write() for name in senses},
        "trained_brain": fingerprint(trained_brain),
        "exam_games": len(RACE_SEEDS),
    }


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def record(recorder: Recorder, share: float = 1) -> dict[str, Any]:
    races = {}
    for name, race in RACES.items():
        steps = round(race.steps * share)
        races[name] = {"steps": steps, "entrants": [recorder.entrant(each, steps) for each in race.entrants]}
    random = take_exam(random_player(), ArcadeSettings(), RANDOM_GAMES)
    return {
        **conditions(recorder.trained_brain),
        "probes": arcade_probes(),
        "seeds": list(recorder.seeds),
        "random_score": round(random.mean_score, 1),
        "races": races,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("static", type=Path, help="the folder that holds brains/ and evidence/")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--share", type=float, default=1, help="of each race's length, for a quick trial")
    parser.add_argument("--cache", type=Path, default=Path(".evidence_cache"))
    args = parser.parse_args()
    for folder in (args.cache, args.static / "evidence"):
        folder.mkdir(parents=True, exist_ok=True)
    trained_brain = (args.static / "brains" / "arcade.npz").read_bytes()
    evidence = record(
        Recorder(range(FIRST_SEED, FIRST_SEED + args.seeds), args.cache, trained_brain), args.share
    )
    text = json.dumps(evidence, separators=(",", ":"))
    write_atomically(args.static / "evidence" / "arcade.json", text.encode() + b"\n")


if __name__ == "__main__":
    main()
