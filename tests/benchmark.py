"""Prints the tables of docs/performance.md: `python tests/benchmark.py [--seeds N] [PROBE…]`."""

import argparse
import importlib
import os
import pkgutil
from functools import partial

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from playwright.sync_api import sync_playwright

import speed
from speed import endurance, growth
from speed.lab import REFERENCE, Lab


def shown(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_targets(lab, probes):
    print("| What | Measured | Yardstick | Scaled | Target |\n|---|---|---|---|---|")
    before = lab.yardstick()
    for probe in probes:
        figures = list(probe(lab))
        # The machine's speed drifts, so each probe is scaled by the readings on either side of it.
        after = lab.yardstick()
        yardstick, before = (before + after) / 2, after
        for figure in figures:
            scaled = figure.value * (yardstick / REFERENCE) ** figure.scaling
            cells = [
                figure.what,
                f"{shown(figure.value)} {figure.unit}",
                shown(yardstick),
                shown(scaled) if figure.scaling else "–",
                figure.target,
            ]
            print("| " + " | ".join(cells) + " |", flush=True)


def all_probes():
    names = sorted((module.name for module in pkgutil.iter_modules(speed.__path__)), key="targets".__ne__)
    modules = [importlib.import_module(f"speed.{name}") for name in names]
    return {probe.__name__: probe for module in modules for probe in getattr(module, "PROBES", [])}


def main():
    probes = all_probes()
    games = partial(growth.print_table, rows=growth.game_rows)
    tables = {"growth": growth.print_table, "games": games, "endurance": endurance.print_table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: {' '.join(probes)}; also: {' '.join(tables)}")
    parser.add_argument("--seeds", type=int, help="the most seeds, or repeats, that a probe may take")
    arguments = parser.parse_args()
    names = arguments.names or list(probes)
    with sync_playwright() as playwright:
        lab = Lab(playwright, arguments.seeds)
        if chosen := [probes[name] for name in names if name not in tables]:
            print_targets(lab, chosen)
        for name in tables.keys() & names:
            tables[name](lab)


if __name__ == "__main__":
    main()
