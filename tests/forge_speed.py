"""Times the Forge in Chromium: `python tests/forge_speed.py [FILES]`. Run it on an idle machine."""

import io
import statistics
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from browser.harness import Host, Visitor, launch
from browser.smith import editor, headline
from forge_rig import solved
from qengine.forge.exercises import EXERCISES
from qworkshop.site.build import build_site

# From the press until the verdict is in the page.
TIMED_CHECK = """async (button, line) => {
    const start = performance.now();
    button.click();
    while (!/pass|fail|missing/.test(line.className)) await new Promise((next) => setTimeout(next));
    return performance.now() - start;
}"""


def timed_check(visitor, name):
    page = visitor.open(f"#forge?exercise={name}")
    editor(visitor).click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("#")
    expect(headline(visitor)).to_have_class("forge-headline idle")
    page.wait_for_timeout(500)
    return visitor.button("Check").evaluate(TIMED_CHECK, headline(visitor).element_handle())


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


if __name__ == "__main__":
    files = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        with Host(folder) as host, Visitor(launch(playwright), host.address) as visitor:
            visitor.open("#forge").wait_for_selector("html[data-offline]")
            visitor.upload("Open a .py file", "solved.py", solved().text.encode())
            visitor.notice("Opened")
            timed_check(visitor, "sarsa")
            visitor.page.wait_for_timeout(5000)  # For the spare to start.
            *quick, whole = (timed_check(visitor, name) for name in EXERCISES)
            print(f"A warm check: median {statistics.median(quick):.0f} ms, slowest {max(quick):.0f} ms")
            print(f"A whole agent: {whole / 1000:.1f} s ({headline(visitor).inner_text()})")
            print(f"Marking {files} files: {timed_marking(visitor, files):.0f} s")
