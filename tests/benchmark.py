"""Prints the tables of docs/performance.md: `python tests/benchmark.py [PROBE…]`."""

import argparse
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from playwright.sync_api import sync_playwright

from speed import endurance, growth, targets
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
            scaled = (
                shown(figure.value * (yardstick / REFERENCE) ** figure.scaling) if figure.scaling else "–"
            )
            cells = [
                figure.what,
                f"{shown(figure.value)} {figure.unit}",
                shown(yardstick),
                scaled,
                figure.target,
            ]
            print("| " + " | ".join(cells) + " |", flush=True)


def main():
    probes = {probe.__name__: probe for probe in targets.PROBES}
    tables = {"growth": growth.print_table, "endurance": endurance.print_table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"default: {' '.join(probes)}; also: {' '.join(tables)}")
    names = parser.parse_args().names or list(probes)
    with sync_playwright() as playwright:
        lab = Lab(playwright)
        if chosen := [probes[name] for name in names if name not in tables]:
            print_targets(lab, chosen)
        for name in tables.keys() & names:
            tables[name](lab)


if __name__ == "__main__":
    main()
