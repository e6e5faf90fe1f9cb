"""The `qworkshop` command: reads the arguments, and turns every failure into one line."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from qengine.errors import InputError
from qengine.settings import LARGEST_SEED, Number
from qworkshop.terminal import say

GAMES = {"arcade": "arcade", "four-ghosts": "four_ghosts"}
TASKS = "arcade, four-ghosts, a Gymnasium name with its version such as CartPole-v1, or FILE.py:CLASS"
MODULES = {"serve": "site", "build": "site", "solve": "solve", "exercises": "forge", "check": "forge"}
"""Where in `commands` each command is. The rest are in their game's module."""
CHECK_HELP = "check answers to the Forge's exercises; runs the file as Python would, with no sandbox"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def between(low: int, high: int) -> Callable[[str], int]:
    kind = Number.whole_between(low, high)

    def whole_number(typed: str) -> int:
        try:
            return int(kind.accept(typed))
        except InputError as error:
            raise argparse.ArgumentTypeError(error) from None

    return whole_number


def name_and_value(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {typed!r}")
    return name.strip().lower(), value


def task(typed: str) -> str:
    if typed not in GAMES and not re.fullmatch(r".+-v\d+|.+\.py:\w+", typed, re.IGNORECASE):
        raise argparse.ArgumentTypeError(f"expected {TASKS}, not {typed!r}")
    return typed


def make_parser() -> Parser:
    parser = Parser(prog="qworkshop", description="With no command: build the site if needed, and open it.")
    parser.add_argument(
        "--port", type=between(0, 65535), metavar="N", help="default: 8000, or the next that is free"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command")

    build = commands.add_parser("build", help="build the static site")
    build.add_argument("--out", type=Path, default=Path("dist"), metavar="DIR")

    train = commands.add_parser("train", help="train a brain, and keep the best on validation games")
    train.add_argument("game", type=task, metavar="TASK", help=TASKS)
    train.add_argument("--out", type=Path, required=True, metavar="FILE")
    train.add_argument("--seed", type=between(0, LARGEST_SEED), metavar="N")
    train.add_argument("--steps", type=between(1, 10**11), metavar="N", help="moves, across all games")
    train.add_argument("--set", type=name_and_value, action="append", default=[], metavar="NAME=VALUE")
    train.add_argument("--force", action="store_true", help="replace FILE if it already exists")

    exam = commands.add_parser("exam", help="score a brain with no random moves and no learning")
    exam.add_argument("game", type=task, metavar="TASK", help=TASKS)
    player = exam.add_mutually_exclusive_group()
    player.add_argument("--brain", type=Path, metavar="FILE", help="default: the shipped brain")
    player.add_argument("--random", action="store_true", help="score random play")
    exam.add_argument("--games", type=between(1, 1_000_000), metavar="N")
    exam.add_argument("--first-seed", type=between(0, LARGEST_SEED), metavar="N")
    exam.add_argument("--json", action="store_true")

    solve = commands.add_parser("solve", help="the exact values of a grid world")
    solve.add_argument("world", type=Path, metavar="WORLD", help="a text or CSV file")
    for option, letter in [
        ("--gamma", "G"),
        ("--slip", "P"),
        ("--step-reward", "R"),
        ("--goal-reward", "R"),
        ("--hazard-reward", "R"),
        ("--bump-reward", "R"),
    ]:
        solve.add_argument(option, metavar=letter)
    solve.add_argument(
        "--pay", metavar="WHEN", help="entering a square (the default), or leaving as in CS188"
    )
    solve.add_argument("--json", action="store_true")

    exercises = commands.add_parser("exercises", help="write the Forge's starter file")
    exercises.add_argument("--out", type=Path, required=True, metavar="FILE.py")
    exercises.add_argument("--bugs", action="store_true", help="add the eight broken DQNs")
    exercises.add_argument("--force", action="store_true", help="replace FILE.py if it already exists")

    check = commands.add_parser("check", help=CHECK_HELP, description=CHECK_HELP)
    check.add_argument("file", type=Path, metavar="FILE.py")
    check.add_argument("--only", action="append", default=[], metavar="NAME,…", help="just these exercises")
    check.add_argument("--seconds", type=between(1, 86_400), metavar="N", help="for train (default: 120)")
    check.add_argument("--json", action="store_true")
    return parser


def attach_negatives(words: Sequence[str]) -> list[str]:
    """`--slip -1e-2` becomes `--slip=-1e-2`, as argparse would take such a number for another option."""
    attached: list[str] = []
    for word in words:
        if attached and re.fullmatch(r"--[a-z-]+", attached[-1]) and re.match(r"-\.?\d", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows, redirected output has a small alphabet.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = make_parser().parse_args(attach_negatives(sys.argv[1:] if argv is None else argv))
    if args.version:
        from importlib.metadata import version  # Slow to import, and only wanted here.

        print(version("qworkshop"))
        return 0
    # These networks are too small to gain from threaded BLAS, and one thread keeps runs repeatable.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = args.command or "serve"
    module = MODULES.get(command) or GAMES.get(args.game, "gym")
    try:
        status: int | None = getattr(importlib.import_module(f"qworkshop.commands.{module}"), command)(args)
    except InputError as error:
        say(f"qworkshop: {error}")
        return 1
    except OSError as error:
        reason = f"{error.filename}: {error.strerror}" if error.filename else error
        say(f"qworkshop: {reason}")
        return 1
    except KeyboardInterrupt as stop:  # A command may raise it again, saying what was kept.
        say("; ".join(["qworkshop: stopped", *stop.args]))
        return 130
    return status or 0
