"""The Forge's probes for the benchmark."""

import io
import statistics
import time
import zipfile

from playwright.sync_api import expect

from browser.smith import editor, headline
from forge_rig import solved
from qengine.forge.exercises import EXERCISES
from speed.lab import Figure

CLASS = 100
# From the press until the verdict is in the page.
TIMED_CHECK = """async (button, line) => {
    const start = performance.now();
    button.click();
    while (!/pass|fail|missing/.test(line.className)) await new Promise((next) => setTimeout(next));
    return (performance.now() - start) / 1000;
}"""


def timed_check(visitor):
    return visitor.button("Check").evaluate(TIMED_CHECK, headline(visitor).element_handle())


def check_after_typing(visitor, name):
    page = visitor.open(f"#forge?exercise={name}")
    editor(visitor).click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("#")
    expect(headline(visitor)).to_have_class("forge-headline idle")
    page.wait_for_timeout(500)
    return timed_check(visitor)


def timed_marking(visitor, files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for student in range(files):
            writer.writestr(f"{student}.py", solved().text + f"# {student}\n")
    visitor.open("#forge?page=teachers")
    visitor.upload("Choose the class’s files", "class.zip", archive.getvalue())
    visitor.press(f"Mark {files} files without whole agents")
    start = time.monotonic()
    expect(visitor.button("Download CSV")).to_be_visible(timeout=3_600_000)
    expect(visitor.page.get_by_role("cell", name="13 of 13")).to_have_count(files)
    return time.monotonic() - start


def forge(lab):
    """The first check is asked for the moment that the station opens, so it waits for the sandbox."""
    with lab.visit() as visitor:
        visitor.open("#bench").wait_for_selector("html[data-offline]")
        visitor.open("#forge?exercise=sarsa")
        first = timed_check(visitor)
        visitor.upload("Open a .py file", "solved.py", solved().text.encode())
        visitor.notice("Opened")
        visitor.page.wait_for_timeout(5000)  # For the spare to start.
        *later, whole = (check_after_typing(visitor, name) for name in EXERCISES)
        expect(headline(visitor)).to_contain_class("pass")
    yield Figure("The Forge's first check", first, "s", "≤ 2", 1)
    yield Figure("… later checks, median", statistics.median(later), "s", "≤ 0.2", 1)
    yield Figure("… the slowest of them", max(later), "s", "≤ 0.2", 1)
    yield Figure("… diagnosis of a whole agent", whole, "s", "≤ 15", 1)


def marking(lab):
    with lab.visit() as visitor:
        seconds = timed_marking(visitor, CLASS)
    yield Figure(f"Marking {CLASS} students' files, without whole agents", seconds, "s", "–", 1)


PROBES = [forge, marking]
