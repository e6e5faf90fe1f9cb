"""The speed targets, each measured on the built site. A probe yields a `Figure` for each row of the table."""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from qengine.training.arcade.exams import MASTERY
from qworkshop.keeping.workers import IDLE_SECONDS
from qworkshop.stations.catalogue import STATIONS
from speed.engine_jobs import open_world
from speed.lab import Figure

EXAMS_AFTER = 20
READING_MS = 2500  # A person reads the page while the training worker starts.
DRAG = "control.value = 0.2 + (turn % 50) / 100; control.dispatchEvent(new Event('input'))"


NOTE_FIRST_MOVE = """new MutationObserver(() => {
    if (document.querySelector(".running")) window.movedAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["class"] })"""


def ready_seconds(visitor):
    return visitor.ready().evaluate("readyAt") / 1000


def start_up(lab):
    first_text, cold, warm = [], [], []
    for _ in lab.seeds(3):
        with lab.visit() as visitor:
            page = visitor.open("#bench")
            cold.append(ready_seconds(visitor))
            first_text.append(
                page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
            )
            page.wait_for_selector("html[data-offline]")
            for _ in range(3):
                page.wait_for_timeout(1000)
                page.reload()
                warm.append(ready_seconds(visitor))
    yield Figure("First text on screen", statistics.median(first_text) / 1000, "s", "≤ 0.3", 1)
    yield Figure("Working Bench, cold", statistics.median(cold), "s", "≤ 3", 1)
    yield Figure("Working Bench, warm", statistics.median(warm), "s", "≤ 2", 1)


def slow_start(lab):
    """Downloads don't scale with the processor, so the line is slowed to match it, and then all is scaled."""
    times = []
    for _ in lab.seeds(3):
        with lab.slow_line(lab.pace), lab.visit(service_workers="block") as visitor:
            page = visitor.open("#bench")
            times.append(ready_seconds(visitor))
            ready = page.evaluate("performance.timeOrigin + readyAt") / 1000
            sent = sum(size for asked, size in lab.sent.values() if asked < ready)
    yield Figure("Working Bench, cold, at 20 Mbit/s", statistics.median(times), "s", "≤ 4.5", 1)
    yield Figure("Bytes before the Bench works, gzip", sent / 1e6, "MB", "≤ 9")


def front_page(lab):
    """Until the recording's first frame, while Python's files share the line."""
    times = []
    for _ in lab.seeds(3):
        with lab.slow_line(), lab.visit(service_workers="block") as visitor:
            visitor.page.add_init_script(NOTE_FIRST_MOVE)
            visitor.page.goto(visitor.address)
            times.append(visitor.page.wait_for_function("window.movedAt").json_value() / 1000)
    yield Figure("Something moves on the front page, at 20 Mbit/s", statistics.median(times), "s", "≤ 0.5")


def turbo_seconds(visitor, steps, settings):
    """From pressing Start training until the page shows that many steps."""
    page = visitor.open(f"#arcade?speed=turbo&stop_after={steps}&{settings}")
    page.wait_for_timeout(READING_MS)
    counter = page.locator("[data-readout=arcade-steps]").element_handle()
    return visitor.button("Start training").evaluate(
        """async (button, [counter, steps]) => {
            const began = performance.now();
            button.click();
            while (Number(counter.dataset.value) < steps) await new Promise((next) => setTimeout(next, 20));
            return (performance.now() - began) / 1000;
        }""",
        [counter, steps],
    )


def mastery(lab):
    """A seed fixes the run, so an untimed run finds the step of mastery and the page is timed to it."""
    seeds = lab.seeds(10)
    for senses, target in [("board", "≤ 12"), ("compass", "≤ 2")]:
        runs = lab.in_pyodide(f"[mastery(seed, 0, senses={senses!r})[0] for seed in {seeds}]")
        with lab.visit() as visitor:
            times = [
                turbo_seconds(visitor, steps, f"senses={senses}&seed={seed}")
                for seed, steps in zip(seeds, runs, strict=True)
            ]
        yield Figure(f"Turbo to mastery, {senses} senses, median", statistics.median(times), "s", target, 1)
        yield Figure(
            f"… slowest of {len(seeds)} seeds", max(times), "s", "≤ 40" if senses == "board" else "–", 1
        )
        yield Figure("… median step", statistics.median(runs), "steps")


def screen_senses(lab):
    times = []
    with lab.visit() as visitor:
        for seed in lab.seeds(5):
            page = visitor.open(f"#arcade?senses=screen&speed=turbo&stop_at_win=on&seed={seed}")
            page.wait_for_timeout(READING_MS)
            began = time.perf_counter()
            visitor.press("Start training")
            visitor.until("arcade-exam-cleared", lambda share: share >= MASTERY)
            times.append(time.perf_counter() - began)
    yield Figure("Screen senses to the first win, median", statistics.median(times), "s", "≤ 10", 1)
    yield Figure(f"… slowest of {len(times)} seeds", max(times), "s", "–", 1)


def fall_back(lab):
    seeds = lab.seeds(40)  # They differ so much that ten can't tell 5% from 12%.
    for senses in ("board", "compass"):
        call = f"[mastery(seed, {EXAMS_AFTER}, senses={senses!r})[1] for seed in {seeds}]"
        shares = 100 * np.mean(lab.in_pyodide(call), axis=1)
        yield Figure(f"Exams after mastery that fall below 90%, {senses} senses", shares.mean(), "%", "≤ 10")
        yield Figure("… its standard error", shares.std(ddof=1) / np.sqrt(len(shares)), "%")


def training(lab):
    shares = []
    for seed in lab.seeds(3):
        alone = lab.in_pyodide(f"training_seconds(100_000, seed={seed})")
        with lab.visit() as visitor:
            shares.append(alone / turbo_seconds(visitor, 100_000, f"seed={seed}"))
    yield Figure(
        "Turbo with the page drawing, against the engine alone", 100 * statistics.median(shares), "%", "≥ 90"
    )


def painted_p95(control, watched, action, times=100):
    script = f"""async (control, watched) => {{
        const waits = [];
        for (let turn = 0; turn < {times}; turn++) {{
            waits.push(await untilPainted(watched, () => {{ {action} }}));
            await new Promise((next) => setTimeout(next, 30 + 7 * (turn % 5)));
        }}
        return waits;
    }}"""
    return float(np.percentile(control.evaluate(script, watched.element_handle()), 95))


def controls(lab):
    with lab.visit() as visitor:
        page = visitor.open("#bench")
        page.wait_for_selector("html[data-offline]")
        slider = page.get_by_role("slider", name=re.compile("Discount"))
        gamma = page.locator("[data-readout=bench-gamma]")
        yield Figure("Slider to painted Bench, p95, idle", painted_p95(slider, gamma, DRAG), "ms", "≤ 50", 1)
        visitor.open("#arcade?speed=turbo")
        visitor.press("Start training")
        visitor.until("arcade-steps", lambda steps: steps > 0)
        visitor.open("#bench")
        yield Figure(
            "Slider to painted Bench, p95, during Turbo", painted_p95(slider, gamma, DRAG), "ms", "≤ 50", 1
        )
    with lab.visit() as visitor:
        for size, world, target in [("7 × 6", "cherry", "≤ 33"), ("30 × 30", open_world(30), "≤ 100")]:
            page = visitor.open(f"#tank?world={world}")
            page.wait_for_selector("html[data-offline]")
            counters = page.locator(".counters", has=page.locator("[data-readout=tank-known]"))
            wait = painted_p95(visitor.button("Sweep"), counters, "control.click()", times=40)
            yield Figure(f"Tank sweep, painted, p95, {size}", wait, "ms", target, 1)


def four_ghosts(lab):
    def rates(page):
        page.wait_for_timeout(2000)
        return page.locator(".four-screen").evaluate("""async (screen) => {
            const before = { ...screen.tally, time: performance.now() };
            await new Promise((later) => setTimeout(later, 8000));
            const seconds = (performance.now() - before.time) / 1000;
            return ["drawn", "played"].map((count) => (screen.tally[count] - before[count]) / seconds);
        }""")

    with lab.visit() as visitor:
        page = visitor.open("#four-ghosts?seed=101")
        visitor.until("four-score", lambda score: score > 0)
        yield Figure("Four ghosts at 1×", rates(page)[0], "frames/s", "60")
        throttle = visitor.context.new_cdp_session(page)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield Figure("… with the page's CPU slowed 4×", rates(page)[0], "frames/s", "60")
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        visitor.press("Flat out")
        yield Figure("Four ghosts flat out", rates(page)[1] / 60, "× game speed", "≥ 20", -1)


def four_ghosts_training(lab):
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "qworkshop",
            "train",
            "four-ghosts",
            "--out",
            Path(folder) / "brain.npz",
        ]
        options = ["--steps", "2000000", "--set", "validation_games=1"]
        progress = subprocess.run([*command, *options], capture_output=True, text=True, check=True).stderr
    rate = float(re.findall(r"([\d,]+)/s", progress)[-1].replace(",", ""))
    yield Figure("Four ghosts training, 2 cores", rate, "decisions/s", "≥ 80,000", -1)


def memory(lab):
    with lab.visit() as visitor:
        for station in STATIONS:
            visitor.open(f"#{station}").wait_for_timeout(3000)
        turbo_seconds(visitor, 100_000, "seed=101")
        visitor.page.wait_for_timeout(1000 * (IDLE_SECONDS + 2))
        private, resident = lab.tab_megabytes()
    yield Figure("The tab's memory after every station and training", private, "MB", "≤ 450")
    yield Figure("… with the browser's shared program", resident, "MB")


PROBES = [
    start_up,
    slow_start,
    front_page,
    mastery,
    screen_senses,
    training,
    controls,
    four_ghosts,
    four_ghosts_training,
    memory,
    fall_back,
]
