"""Whether another learning rate would rescue a lesson's loser: `python tests/speed/lessons.py [LESSON…]`.

It prints where each seed ended. The seeds are 201 to 210, which nothing was tuned on, unless `--seeds` says.
"""

import argparse
import statistics

from qengine.training.arcade.experiments import LESSONS, ON_TASKS
from qengine.training.arcade.race import closing, race_seed
from qengine.training.arcade.verdict import chance_by_luck


def endings(race, settings, seeds):
    curves = [list(race_seed(settings.playable(), seed, race.steps)) for seed in seeds]
    return sorted(closing(curve, race.judged_by) for curve in curves)


def row(label, ends):
    return f"  {label}: median {statistics.median(ends):,.1f}, from {ends[0]:,.1f} to {ends[-1]:,.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("lessons", nargs="*", default=LESSONS)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(201, 211))
    parser.add_argument("--factors", type=float, nargs="+", default=(1 / 3, 1, 3))
    args = parser.parse_args()
    for name in args.lessons:
        race = ON_TASKS[LESSONS[name].shows]
        loser, cure = (race.defaults.changed(**changes) for changes in race.options.values())
        cured = endings(race, cure, args.seeds)
        print(f"{name}, by {race.judged_by}\n{row('The cure', cured)}")
        for rate in (loser.learning_rate * factor for factor in args.factors):
            ends = endings(race, loser.changed(learning_rate=rate), args.seeds)
            print(
                f"{row(f'Without, at {rate:.2g}', ends)}; p = {chance_by_luck(cured, ends):.3f}", flush=True
            )
