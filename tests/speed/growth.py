"""Each feature on a small job and on one ten times larger: its cost should grow no faster than the job."""

import runpy
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from qengine import ArcadeSettings
from qengine.gym import GymRun
from qengine.training.arcade.experiments import RACE_STEPS
from qengine.training.arcade.race import race_seed
from qengine.training.arcade.run import ArcadeRun
from qengine.training.exam import greedy_player, take_exam
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainer
from qengine.training.recipes import CART_POLE
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from qworkshop.stations.arcade.own.template import TEMPLATE
from speed.engine_jobs import open_world, seconds, tank_seconds, training_seconds
from speed.races import race_seconds
from speed.targets import READING_MS, turbo_seconds

TRAINING = [
    ("Training: 20,000 and 200,000 steps", [(20_000, {}), (200_000, {})]),
    ("Training: 50 and 500 hidden units", [(20_000, {"hidden": 50}), (20_000, {"hidden": 500})]),
    ("Training: memory 5,000 and 50,000", [(60_000, {"memory": 5000}), (60_000, {"memory": 50_000})]),
    ("Training: screen senses, 6,000 and 60,000 steps", [(n, {"senses": "screen"}) for n in (6000, 60_000)]),
]
WORLDS = [open_world(9), open_world(29)]


def command_seconds(*arguments):
    command = [sys.executable, "-m", "qworkshop", *map(str, arguments)]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def link_seconds(visitor, fragment):
    visitor.open(fragment.partition("?")[0] + "?seed=99")
    return seconds(lambda: visitor.open(fragment))


def replay_seconds(visitor, steps):
    opening = link_seconds(visitor, f"#tank?history=step*{steps}")
    return opening + seconds(lambda: visitor.until("tank-steps", lambda done: done == steps))


def study_seconds(visitor, runs):
    began = time.perf_counter()
    before = visitor.readout("tank-study-seconds") if runs > 10 else None
    visitor.open(f"#tank?study=own&compare=method&world=cliff&runs={runs}")
    visitor.until("tank-study-seconds", lambda took: took != before)
    return time.perf_counter() - began


def rows(visitor, folder):
    """Each row is a feature, then its two timings in the page, the command line and the library."""
    for feature, jobs in TRAINING:
        pairs = [(steps, [f"{name}={value}" for name, value in given.items()]) for steps, given in jobs]
        train = ["train", "arcade", "--out", folder / "brain.npz", "--force", "--seed", 101]
        yield (
            feature,
            [turbo_seconds(visitor, steps, "&".join(["seed=101", *texts])) for steps, texts in pairs],
            [
                command_seconds(*train, "--steps", steps, *(f"--set={text}" for text in texts))
                for steps, texts in pairs
            ],
            [training_seconds(steps, seed=101, **given) for steps, given in jobs],
        )

    compass = ArcadeSettings.of(senses="compass")
    run = ArcadeRun(compass)
    run.advance(10_000)
    player = greedy_player(run.network)
    yield (
        "Arcade exam: 500 and 5,000 games",
        None,
        [command_seconds("exam", "arcade", "--games", games) for games in (500, 5000)],
        [seconds(lambda games=games: take_exam(player, compass, range(games))) for games in (500, 5000)],
    )

    def race(seeds):
        sides = (compass, compass.changed(gamma=0.5))
        return seconds(
            lambda: [
                list(race_seed(side, seed, RACE_STEPS["compass"])) for side in sides for seed in range(seeds)
            ]
        )

    yield (
        "Race: 2 and 20 seeds",
        [race_seconds(visitor, seeds) for seeds in (2, 20)],
        None,
        [race(2), race(20)],
    )

    for index, world in enumerate(WORLDS):
        (folder / f"{index}.txt").write_text(world)
    yield (
        "Exact values: 81 and 841 squares",
        [link_seconds(visitor, f"#tank?show=truth&slip=0.2&world={world}") for world in WORLDS],
        [command_seconds("solve", folder / f"{index}.txt", "--slip", 0.2) for index in (0, 1)],
        [seconds(Run(TankSettings.of(world=world, slip=0.2)).error) for world in WORLDS],
    )
    yield (
        "Tank: 2,000 and 20,000 steps",
        [replay_seconds(visitor, steps) for steps in (2000, 20_000)],
        None,
        [tank_seconds(steps) for steps in (2000, 20_000)],
    )
    yield "Tank comparison: 10 and 100 runs", [study_seconds(visitor, runs) for runs in (10, 100)], None, None
    yield (
        "Bench: 100 and 1,000 nudges",
        [link_seconds(visitor, f"#bench?nudges={n}") for n in (100, 1000)],
        None,
        None,
    )
    command_seconds("exam", "four-ghosts", "--games", 1)  # The first run after an edit compiles the game.
    yield (
        "Four ghosts exam: 4 and 40 games",
        None,
        [command_seconds("exam", "four-ghosts", "--games", games) for games in (4, 40)],
        None,
    )


def game_rows(visitor, folder):
    """Training on the games other than the maze."""

    def train(task, steps, *options):
        return command_seconds(
            "train", task, "--out", folder / "b.npz", "--force", "--steps", steps, *options
        )

    def in_page(link, button, readout, steps):
        visitor.open(link).wait_for_timeout(READING_MS)
        return seconds(lambda: (visitor.press(button), visitor.until(readout, lambda done: done >= steps)))

    (own := folder / "own.py").write_text(TEMPLATE)
    sizes = (2500, 25_000)
    for title, task, name, made in [
        ("CartPole", CART_POLE, CART_POLE, CART_POLE),
        ("Your own task", "own", f"{own}:Balloon", runpy.run_path(own)["Balloon"]),
    ]:
        link = f"#arcade?task={task}&seed=101&speed=turbo&stop_after={{}}"
        yield (
            f"{title}: 2,500 and 25,000 steps",
            [in_page(link.format(steps), "Start training", "arcade-steps", steps) for steps in sizes],
            [train(name, steps) for steps in sizes],
            [seconds(partial(GymRun(made, seed=101).advance, steps)) for steps in sizes],
        )

    def quick_plan(steps):
        trainer = Trainer(Recipe.of(plan="quick", seed=101, steps=steps))
        while trainer.agent.steps < steps:
            trainer.play_round()

    sizes, link = (1000, 10_000), "#four-ghosts?brain=own&seed=101&steps={}"
    quick_plan(100)  # The first run after an edit compiles the game.
    yield (
        "Four ghosts: 1,000 and 10,000 decisions",
        [in_page(link.format(steps), "Start training", "four-trained", steps) for steps in sizes],
        [train("four-ghosts", steps, "--set=plan=quick") for steps in sizes],
        [seconds(partial(quick_plan, steps)) for steps in sizes],
    )


def print_table(lab, rows=rows):
    print(f"Seconds, with the yardstick at {lab.yardstick():,.0f}.\n")
    print("| Feature | Page | Command line | Library |\n|---|---|---|---|")
    with lab.visit() as visitor, tempfile.TemporaryDirectory() as folder:
        for feature, *timings in rows(visitor, Path(folder)):
            cells = [f"{pair[0]:.2f}, {pair[1]:.2f}" if pair else "–" for pair in timings]
            print("| " + " | ".join([feature, *cells]) + " |", flush=True)
