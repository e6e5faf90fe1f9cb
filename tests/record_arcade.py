"""Records the races' runs with the page's own Python, for the Arcade's cards and the docs.

    python tests/record_arcade.py [--seeds N] [RACE ...]

It keeps the recorded runs that are still up to date and saves after each new one, so it can be stopped.
"""

import argparse
import hashlib
import json

import numpy as np

from probes import arcade_probe
from qengine.files import write_atomically
from qengine.training.arcade.experiments import RACES
from qengine.training.arcade.race import race_seed
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race_evidence import FIRST_SEED, PATH, pack, run_key


def trained_brain():
    return (static_dir() / "brains/arcade.npz").read_bytes()


def entrants(names=()):
    """Races share sides, and each distinct one is trained once."""
    races = [RACES[name] for name in names or RACES]
    return {run_key(each, race.steps): (each, race.steps) for race in races for each in race.entrants}


def rests_on(entrant):
    """What its runs depend on besides their key: how the engine behaves, and any trained brain."""
    brain = hashlib.sha256(trained_brain()).hexdigest()[:16] if entrant.trained else None
    return {"probe": arcade_probe(entrant.settings), "brain": brain}


def is_current(recorded, today):
    same_engine = np.allclose(today["probe"], recorded["probe"], rtol=1e-5, atol=1e-7)
    return same_engine and today["brain"] == recorded["brain"]


def record(file, python, names, seeds):
    old = json.loads(file.read_text("utf-8")) if file.exists() else {}
    known, runs = old["runs"] if old.get("python") == python else {}, {}
    for key, (entrant, steps) in entrants().items():
        today = rests_on(entrant)
        kept = key in known and is_current(known[key], today)
        runs[key] = known[key] if kept else {"steps": steps, **today, "seeds": []}

    def save():
        text = json.dumps({"python": python, "runs": runs}, separators=(",", ":"))
        write_atomically(file, text.encode() + b"\n")

    for count in range(seeds):
        for key, (entrant, steps) in entrants(names).items():
            if len(runs[key]["seeds"]) == count:
                print(f"{entrant.label}, seed {FIRST_SEED + count}", flush=True)
                brain = trained_brain() if entrant.trained else None
                runs[key]["seeds"].append(
                    pack(list(race_seed(entrant.settings, FIRST_SEED + count, steps, brain)))
                )
                save()
    save()


def main():
    from page_python import VERSIONS, run_in_page_python  # The page's Python can't import this.

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("races", nargs="*", metavar="RACE", help="by default, all of them")
    parser.add_argument("--seeds", type=int, default=5, help="the fewest that each should have")
    args = parser.parse_args()
    if unknown := set(args.races) - set(RACES):
        parser.error(f"there is no race named {', '.join(sorted(unknown))}")
    arguments = f"r.static_dir() / {PATH!r}, {VERSIONS!r}, {args.races}, {args.seeds}"
    run_in_page_python(f"import record_arcade as r; r.record({arguments})")


if __name__ == "__main__":
    main()
