"""The visitor's own task in the Arcade, in the real sandbox."""

import csv
import io
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from qworkshop.stations.arcade.own.template import TEMPLATE

LINK = "#arcade?task=own&speed=turbo&stop_after=5000"
STEP = "        lift = 2 if action == 1 else -3\n"
LINE = TEMPLATE[: TEMPLATE.index(STEP)].count("\n") + 1


def write(visitor, code):
    visitor.page.get_by_role("textbox", name="Your task’s code").click()
    visitor.page.keyboard.press("ControlOrMeta+a")
    visitor.page.keyboard.press("Delete")
    visitor.page.keyboard.insert_text(code)


def says(visitor, words):
    expect(visitor.page.locator(".forge-headline:visible")).to_contain_text(words, timeout=120_000)


def test_a_task_is_learned_then_broken_and_nothing_is_lost(visitor):
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    page = visitor.open("#arcade")
    assert [url for url in asked if re.search("codemirror|sandbox.pack", url)] == []
    visitor.open(LINK)
    visitor.press("Run my task")
    visitor.until("arcade-steps", lambda steps: steps == 5000)
    assert visitor.readout("arcade-exam-score") > 50
    expect(page.locator(".arcade-board .gym-gauges")).to_contain_text("Height")
    expect(page.locator(".arcade-board .gym-map")).to_be_visible()

    write(visitor, TEMPLATE.replace(STEP, "        while True:\n            print('<i>up')\n"))
    visitor.press("Start training")
    says(visitor, f"Line {LINE}: Your code was stopped, as it seems to be in an endless loop.")
    expect(page.locator(".forge-printed pre")).to_contain_text("<i>up")
    expect(page.locator(".cm-line.faulty")).to_have_text("        while True:")

    visitor.reload()
    says(visitor, "Nothing runs until you press")
    assert visitor.readout("arcade-steps") == 5000
    assert b"while True" in visitor.download("Download my task")


def test_a_brain_from_the_command_line_plays_once_its_file_is_opened(visitor, tmp_path):
    file = ("\ufeff" + TEMPLATE.replace("Height", "Höhe").replace("\n", "\r\n")).encode()
    (tmp_path / "task.py").write_bytes(file)
    command = ["train", f"{tmp_path}/task.py:Balloon", "--steps", "800", "--out", f"{tmp_path}/brain.npz"]
    subprocess.run([sys.executable, "-m", "qworkshop", *command], check=True)
    page = visitor.open("#arcade")
    visitor.open_drawer("Saved brains")
    visitor.upload("Open a brain", "brain.npz", (tmp_path / "brain.npz").read_bytes())
    visitor.upload("Open a .py file", "task.py", file)
    visitor.notice("None of it runs until you press")
    visitor.press("Test drive")
    expect(page.locator(".arcade-board .gym-gauges")).to_contain_text("Höhe", timeout=120_000)
    assert visitor.readout("arcade-steps") == 800
    visitor.press("Stop")
    says(visitor, "Nothing runs until you press")


@pytest.mark.thorough
def test_a_loop_that_python_cant_leave_is_ended_from_outside(visitor):
    visitor.open(LINK.replace("5000", "400"))
    write(visitor, "import itertools\nsum(itertools.count())\n")
    visitor.press("Run my task")
    says(visitor, "no sign of life")
    visitor.press("Back to the template")
    visitor.press("Run my task")
    visitor.until("arcade-steps", lambda steps: steps == 400)


@pytest.mark.thorough
def test_a_race_runs_in_sandboxes(visitor):
    visitor.open(LINK)
    visitor.open_drawer("Experiments")
    visitor.open_drawer("A race of your own")
    visitor.type_value("Steps for each run", "1000")
    visitor.press("Race A against B")
    visitor.button("Pin these lines").wait_for(timeout=240_000)
    rows = list(csv.DictReader(io.StringIO(visitor.download("Download every seed").decode("utf-8-sig"))))
    assert sum(row["step"] == "1000" for row in rows) == 10
    assert all(0 <= float(row["score"]) <= 100 for row in rows)
