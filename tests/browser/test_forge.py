"""The Forge, used as a student and a teacher would."""

import csv
import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from browser.harness import PHONE, Visitor
from browser.smith import check, code, editor, headline, write
from forge_code import PAST_GAME_OVER, Q_LEARNING, RETURN, SWEEP, TABLE_AGENT, TARGETS, file_of, running
from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EXERCISES


def test_a_student_types_an_answer_and_it_outlasts_a_reload_and_the_tab(visitor):
    page = visitor.open("#forge")
    assert visitor.readout("forge-passed") == 0
    editor(visitor).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("def discounted_return(rewards, gamma):\ntotal = 0\nfor r in rewards[::-1]:\n")
    page.keyboard.type("total = r + gamma * total\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("return total")
    page.keyboard.press("Control+Enter")
    visitor.until("forge-passed", lambda passed: passed == 1)
    typed = code(visitor)
    assert typed.endswith("\n        total = r + gamma * total\n    return total")

    visitor.press("Compare with the textbook")
    expect(page.get_by_role("textbox", name="The textbook’s version")).to_contain_text(
        "def discounted_return"
    )
    visitor.reload()
    assert (code(visitor), visitor.readout("forge-passed")) == (typed, 1)
    page.wait_for_timeout(500)
    page.close()
    visitor.page = visitor.context.new_page()
    visitor.open("#forge")
    assert (code(visitor), visitor.readout("forge-passed")) == (typed, 1)


def test_a_slip_is_named_with_its_case_and_undo_brings_back_the_pass(regular):
    regular.open("#forge?exercise=q_learning")
    check(regular, Q_LEARNING, "Passed")
    passed = regular.readout("forge-passed")
    regular.page.wait_for_timeout(1100)  # Typing that follows closely is one step of Undo.
    shown = check(regular, PAST_GAME_OVER, "after game over").lower()
    assert all(part in shown for part in ("smallest case", "yours", "ours"))
    assert regular.readout("forge-passed") == passed - 1
    regular.press("Undo")
    regular.until("forge-passed", lambda now: now == passed)
    assert code(regular) == Q_LEARNING


def test_print_works_as_text_and_an_error_points_at_its_line(regular):
    page = regular.open("#forge?exercise=discounted_return")
    shown = check(regular, running("print('<i>hello</i>')", "return 1 / 0"), "ZeroDivisionError")
    assert "<i>hello</i>" in shown
    assert regular.readout("forge-verdict") == 0
    expect(page.locator(".cm-line.faulty")).to_have_text("    return 1 / 0")
    line = regular.download("Download my work").decode().splitlines().index("    return 1 / 0") + 1
    regular.press(f"Go to line {line}")
    expect(editor(regular)).to_be_focused()
    page.keyboard.type("1")
    expect(page.locator(".cm-line.faulty")).to_have_count(0)
    assert "return 1 / 01" in code(regular)


def test_hints_come_one_at_a_time(regular):
    page = regular.open("#forge?exercise=sarsa")
    hints = page.locator(".forge-hints li")
    expect(hints).to_have_count(0)
    regular.press("Show a hint")
    expect(hints).to_have_count(1)
    regular.press("Show another hint")
    expect(hints).to_have_count(2)


def test_tab_indents_while_editing_and_escape_lets_it_out(regular):
    page = regular.open("#forge?exercise=sarsa")
    write(regular, "x")
    page.keyboard.press("Tab")
    assert code(regular) == "    x"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(regular.button("Check")).to_be_focused()
    regular.press("Start again")
    expect(editor(regular)).to_contain_text("def sarsa")


def test_a_file_from_windows_opens_runs_only_when_asked_and_can_be_undone(regular):
    regular.open("#forge?exercise=discounted_return")
    before = regular.download("Download my work")
    source = file_of(RETURN, SWEEP, PAST_GAME_OVER, "if __name__ == '__main__':\n    input()\n")
    regular.upload("Open a .py file", "mine.py", source.replace("\n", "\r\n").encode("utf-8-sig"))
    regular.notice("None of it runs until")
    regular.until("forge-passed", lambda passed: passed == 0)
    regular.press("Check all")
    expect(regular.page.locator(".forge-summary")).to_contain_text("2 of 14 passed, and 1 not right yet")
    regular.until("forge-passed", lambda passed: passed == 2)
    regular.upload("Open a .py file", "photo.py", b"\x89PNG\0\0")
    regular.notice("isn't Python text")
    regular.page.keyboard.press("Control+z")
    assert regular.download("Download my work") == before


def test_a_sweep_fills_the_grid_like_ours_and_a_wrong_one_does_not(regular):
    regular.open("#forge?exercise=value_sweep")
    for source, differs in [(SWEEP, False), (SWEEP.replace("gamma * ", ""), True)]:
        write(regular, source)
        regular.press("Run it")
        expect(regular.button("Stop the run")).to_be_enabled()
        expect(regular.button("Stop the run")).to_be_disabled(timeout=90_000)
        assert (regular.readout("forge-grid-gap") > 1e-9) == differs


@pytest.mark.thorough
def test_right_targets_learn_the_maze_beside_ours(regular):
    page = regular.open("#forge?exercise=dqn_targets")
    write(regular, TARGETS)
    regular.press("Run it")
    expect(page.locator("[data-readout=forge-exam-yours]")).to_be_visible(timeout=300_000)
    assert (
        min(regular.readout("forge-exam-yours"), regular.readout("forge-exam-ours")) > 0
    )  # Random play loses.
    expect(page.locator(".legend:visible")).to_have_text(re.compile("The textbook’s.*Your code"))


def concludes(visitor, says):
    """A busy machine may run out of time on a whole agent, and then offers more."""
    expect(headline(visitor)).to_have_class(re.compile("pass|fail|missing"), timeout=120_000)
    if "Needs more steps" in headline(visitor).inner_text():
        visitor.press("Check with more steps")
    expect(headline(visitor)).to_contain_text(says, timeout=180_000)


def test_a_broken_agent_is_diagnosed_then_mended(regular):
    name = next(iter(BUGS))
    regular.open(f"#forge?exercise={name}")
    regular.press("Check")
    concludes(regular, "Not yet")
    expect(regular.page.get_by_role("group", name="The tiny tasks")).to_be_visible()
    # A table mends it as well as a network would, and costs a tenth of the time.
    check(regular, TABLE_AGENT.replace("def train", f"def {name}"), "")
    concludes(regular, "Passed")
    assert regular.readout("forge-mended") == 1


def test_a_whole_agent_passes_and_goes_home_as_one_file(regular):
    regular.open("#forge?exercise=train")
    regular.upload(
        "Open a .py file", "all.py", file_of(*(each.answer for each in EXERCISES.values())).encode()
    )
    regular.press("Check all")
    concludes(regular, "Passed")
    assert regular.readout("forge-passed") == 14
    regular.press("Next: take it home →")
    program = regular.download("Download my DQN").decode()
    assert "def train(" in program
    assert "CartPole-v1" in program
    assert "qengine" not in program


def test_a_teacher_sets_an_assignment_and_marks_a_class(visitor, tmp_path):
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = visitor.open("#forge")
    visitor.press("For teachers")
    for name in ("discounted_return", "q_learning"):
        page.get_by_role("switch", name=EXERCISES[name].title).first.check()
    page.get_by_role("switch", name="Offer hints").uncheck()
    expect(page.get_by_role("textbox", name="The link")).to_have_value(re.compile("hints=off"))
    visitor.press("Copy the assignment’s link")
    visitor.notice("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")

    archive = io.BytesIO()
    vandal = "import js, numpy, builtins\nbuiltins.max = numpy.sum = js.postMessage = None\n"
    with zipfile.ZipFile(archive, "w") as writer:
        for name, source in {
            "a-vandal.py": vandal + RETURN,
            "b-loop.py": "while True: pass\n" + RETURN,
            "c-right.py": file_of(RETURN, Q_LEARNING),
            "d-slip.py": file_of(RETURN, PAST_GAME_OVER),
            "=e<i>slip.py": file_of(PAST_GAME_OVER),
        }.items():
            writer.writestr(name, source)
    visitor.upload("Choose the class’s files", "class.zip", archive.getvalue())
    visitor.press("Mark 5 files")
    visitor.until("forge-marked", lambda marked: marked == 5)
    expect(page.get_by_role("row", name="c-right")).to_contain_text("2 of 2")
    expect(page.get_by_role("row", name="=e<i>slip")).to_contain_text("0 of 2")
    expect(page.locator(".forge-commonest li").first).to_contain_text("after game over")
    expect(page.locator(".forge-commonest li").first).to_contain_text("2 students")
    rows = list(csv.reader(io.StringIO(visitor.download("Download CSV").decode("utf-8-sig"))))
    assert len(rows) == 6
    assert not any(row[0].startswith("=") for row in rows)

    (folder := tmp_path / "late" / "Ada").mkdir(parents=True)
    for name in ("forge.py", "plot.png", ".DS_Store"):
        (folder / name).write_text(file_of(RETURN))
    dragged = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
    mouse = visitor.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": dragged})
    visitor.press("Mark 1 file")
    expect(page.get_by_role("row", name="late")).to_contain_text("1 of 2")

    page.close()
    visitor.page = visitor.context.new_page()
    page = visitor.open(link.removeprefix(visitor.address))
    expect(page.locator(".forge-tally")).to_contain_text("Your assignment: 0 of 2 passed")
    expect(page.locator(".forge-rung")).to_have_count(2)
    expect(visitor.button("Show a hint")).to_have_count(0)
    expect(visitor.button("For teachers")).to_have_count(0)


@pytest.mark.thorough
def test_the_first_page_waits_for_none_of_it_yet_it_works_on_a_phone_with_no_network(browser, host):
    with Visitor(browser, host.address, **PHONE) as visitor:
        asked = []
        visitor.page.on("request", lambda request: asked.append(request.url))
        expect(visitor.open().locator("html")).to_have_attribute("data-offline", "ready", timeout=90_000)
        assert any("app.pack" in url for url in asked)
        assert [
            url
            for url in asked
            if re.search("sandbox|codemirror|editor/|(numpy|stdlib|panel)-rest|gymnasium", url)
        ] == []
        visitor.context.set_offline(True)
        visitor.reload()
        page = visitor.open("#forge?exercise=q_learning")
        editor(visitor).tap()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(Q_LEARNING.rstrip()[:-1])
        visitor.button("Type )").tap()
        visitor.button("Check").tap()
        visitor.until("forge-passed", lambda passed: passed == 1)
        visitor.button("Run it").tap()
        assert visitor.until("forge-grid-gap", lambda gap: True) < 1e-9
        assert page.evaluate("document.documentElement.scrollWidth") == 390
