"""The Arcade in a real browser. Compass senses keep the runs short."""

import csv
import io
import json
import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from app.arcade.rig import RELEASED
from browser.harness import PATIENCE
from qengine.network.brain import Brain
from qworkshop.stations.arcade.model.saved_work import BRAIN

QUICK = "#arcade?senses=compass&speed=turbo"
SLIDERS = ("Each move", "A pellet", "Caught", "Board cleared", "Discount γ")


def train(visitor, link, steps):
    visitor.open(f"{link}&stop_after={steps}")
    visitor.press("Start training")
    visitor.until("arcade-steps", lambda now: now == steps)
    expect(visitor.button("Start training")).to_be_visible()


def download_brain(visitor):
    visitor.open_drawer("Saved brains")
    return visitor.download("Download brain")


def weights(file):
    return Brain.from_bytes(file).network.parameters


def chart_rows(visitor, title):
    with visitor.page.expect_download() as started:
        visitor.page.locator("figure.chart", has_text=title).get_by_role("button", name="CSV").click()
    return list(csv.reader(io.StringIO(started.value.path().read_text("utf-8-sig"))))


def worker_of(page, script):
    return next(worker for worker in page.workers if script in worker.url)


def saved_steps(page):
    """The steps of each brain in the browser's storage."""
    labels = page.evaluate("""async () => {
        const { app } = JSON.parse(document.getElementById("site").textContent);
        const { storage } = await import(new URL(`${app}/workers/storage.js`, location.href));
        return storage.labels();
    }""")
    names = (json.loads(label)["name"] for key, label in labels if key.startswith(BRAIN))
    return sorted(int(re.sub(r"\D", "", name)) for name in names)


def wait_until_saved(page, steps):
    deadline = time.monotonic() + PATIENCE
    while steps not in saved_steps(page):
        assert time.monotonic() < deadline, f"step {steps} was never saved"
        page.wait_for_timeout(100)


@pytest.fixture
def visitor_with_a_run(regular):
    regular.open("#arcade?brain=trained")
    regular.open_drawer("Knobs")
    regular.open_drawer("Experiments")
    usual = regular.page.viewport_size
    yield regular
    regular.page.set_viewport_size(usual)


def test_a_new_brain_learns_to_win_and_a_knob_leaves_a_marker(regular):
    page = regular.open("#arcade?seed=7&senses=compass")
    regular.press("Turbo")
    page.wait_for_timeout(300)
    assert regular.readout("arcade-steps") == 0
    assert regular.readout("arcade-exam-score") is regular.readout("arcade-exam-cleared") is None
    regular.press("Start training")
    regular.until("arcade-exam-cleared", lambda share: share >= 0.9)
    regular.open_drawer("Knobs")
    regular.type_value("Discount γ", "0.5")
    regular.press("Pause")
    expect(page.get_by_text("Paused at step")).to_be_visible()
    series = {row[0] for row in chart_rows(regular, "Score as it learns")}
    assert {"Exam", "Practice games", "Random play", "Discount γ: 0.5"} <= series
    regular.press("Restore defaults")
    page.wait_for_url(lambda url: "gamma" not in url)
    regular.press("Undo")
    page.wait_for_url(lambda url: "gamma=0.5" in url)
    regular.press("Copy link")
    regular.notice("Your brain won’t travel")


def in_full_view(locator):
    """On the screen, with nothing over its middle."""
    expect(locator).to_be_in_viewport(ratio=0.99)
    assert locator.evaluate("""(part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return part.contains(part.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
    }""")


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1366, 650), (390, 844), (844, 390)])
def test_a_control_and_its_result_are_in_view_together(visitor_with_a_run, width, height):
    visitor, page = visitor_with_a_run, visitor_with_a_run.page
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("scrollTo(0, 0)")
    run = [visitor.button("Start training"), page.locator("[data-readout=arcade-exam-score]")]
    run.append(page.locator(".arcade-chart .legend"))
    sliders = [page.get_by_role("slider", name=name) for name in SLIDERS]
    for part in (*run, *sliders, page.locator(".arcade-screen .maze svg"), page.locator(".arcade-bars")):
        expect(part).to_be_in_viewport(ratio=0.99)
    for far in (
        page.get_by_role("button", name=re.compile("Apply.*Huge steps")),
        page.get_by_role("slider", name="Learning rate"),
    ):
        far.focus()
        for part in (far, *run):
            in_full_view(part)
        expect(page.locator(".arcade-chart .plot")).to_be_in_viewport(ratio=0.8)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_projector_view_fits_the_screen_with_the_board_the_chart_and_the_main_controls(regular):
    page = regular.open("#arcade?projector=1&brain=trained")
    for name in ("Start training", "Test drive"):
        in_full_view(regular.button(name))
    for part in (".arcade-board", ".arcade-chart .plot", ".arcade-rewards"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    expect(page.locator("summary:visible, .try:visible")).to_have_count(0)
    page.keyboard.press("Escape")


def test_the_machine_shows_this_run_and_the_code_follows_its_settings(regular):
    train(regular, f"{QUICK}&double=off&seed=15", 640)
    page = regular.page
    expect(page.locator(".arcade-machine").get_by_text("640 moves")).to_be_visible()
    regular.press("Show the code")
    expect(page.get_by_role("dialog")).to_contain_text("def dqn_targets")
    page.keyboard.press("Escape")


def test_a_link_gives_the_same_run_at_any_speed(regular):
    train(regular, f"{QUICK}&seed=3", 1500)
    first = download_brain(regular)
    train(regular, "#arcade?senses=compass&speed=fast&seed=3", 1500)
    np.testing.assert_array_equal(weights(download_brain(regular)), weights(first))


def test_a_released_link_ends_on_the_exam_score_that_it_had(regular):
    train(regular, f"{QUICK}&seed=11", 2500)
    assert regular.readout("arcade-exam-score") == RELEASED["shown"][-1]["score"]


def test_a_seeded_link_starts_afresh_but_the_stations_tab_does_not(regular):
    train(regular, f"{QUICK}&seed=12", 600)
    regular.open("#bench").locator("[data-tab=arcade]").click()
    regular.page.wait_for_url(lambda url: "seed=12" in url)
    regular.ready()
    assert regular.readout("arcade-steps") == 600
    regular.open(f"{QUICK}&seed=12&stop_after=600")
    assert regular.readout("arcade-steps") == 0
    regular.press("Undo")
    regular.until("arcade-steps", lambda steps: steps == 600)


def test_the_trained_brain_shows_its_exam_drives_and_can_be_undone(regular):
    train(regular, "#arcade?speed=turbo&seed=4", 500)
    regular.press("Load trained brain")
    regular.until("arcade-exam-cleared", lambda share: share >= 0.9)
    regular.press("Test drive")
    expect(regular.page.get_by_text("A test drive is one whole game")).to_be_visible()
    regular.press("End the drive")
    regular.press("Undo")
    regular.until("arcade-steps", lambda steps: steps == 500)


def test_a_link_can_start_from_the_trained_brain(regular):
    regular.open("#arcade?brain=trained&gamma=0.8")
    assert regular.readout("arcade-exam-cleared") >= 0.9
    assert "gamma=0.8" in regular.page.url


def test_brain_files_open_and_bad_ones_lose_nothing(regular):
    train(regular, f"{QUICK}&seed=5", 700)
    file = download_brain(regular)
    regular.upload("Open a brain", "<b>half.npz", file[: len(file) // 2])
    regular.notice("“<b>half.npz” was not opened: the brain file is cut short")
    assert regular.readout("arcade-steps") == 700
    regular.press("Start over")
    regular.until("arcade-steps", lambda steps: steps == 0)
    regular.upload("Open a brain", "mine.npz", file)
    regular.until("arcade-steps", lambda steps: steps == 700)


def test_divergence_pauses_and_explains_itself(regular):
    page = regular.open(f"{QUICK}&gamma=1&learning_rate=1&frozen=off&loss=squared&hidden=256-256-256-256")
    regular.press("Start training")
    expect(page.get_by_role("alert").filter(has_text="run away")).to_be_visible()
    expect(regular.button("Start training")).to_be_visible()
    expect(page.get_by_text(re.compile("NaN"))).to_have_count(0)


def test_a_memory_opens_on_the_bench_with_the_same_gap(regular):
    train(regular, f"{QUICK}&seed=6&n_step=3&dueling=on", 2000)
    regular.open_drawer("Look inside")
    regular.open_drawer("The replay memory")
    page = regular.page
    expect(page.get_by_text("graded at step 2,000")).to_be_visible()
    gap = float(page.locator(".arcade-memories .gap b").first.inner_text().replace("−", "-"))
    regular.button("Open on the Bench").first.click()
    regular.until("bench-gap", lambda shown: abs(shown - gap) < 0.006)
    page.go_back()
    regular.ready()
    assert regular.readout("arcade-steps") == 2000


def test_a_compass_brain_is_carried_to_a_painted_maze_and_a_person_can_sit_its_exam(regular):
    train(regular, f"{QUICK}&seed=8", 500)
    page = regular.page
    regular.open_drawer("Your own game")
    regular.open_drawer("Maze editor")
    regular.press("Loops")
    regular.press("row 5, column 3: pellet")
    regular.press("row 2, column 3: pellet")
    expect(page.get_by_text("Not playable yet")).to_be_visible()
    regular.press("row 2, column 3: wall")
    regular.press("Carry the brain to this maze")
    page.wait_for_url(lambda url: "maze=%23" in url)
    assert regular.readout("arcade-steps") == 500

    regular.open_drawer("Take the exam yourself")
    page.get_by_role("group", name="Your game").focus()
    for _ in range(40):
        page.keyboard.press("ArrowDown")
    scores = page.get_by_role("group", name="Your exam scores")
    expect(scores.locator("tbody td").nth(2)).to_contain_text(re.compile(r"\d"))
    regular.button("Next game").dblclick()
    expect(page.get_by_text("Game 2 of 10")).to_be_visible()
    regular.press("Take it again")
    expect(scores).to_have_count(0)
    regular.press("Undo")
    expect(page.get_by_text("Game 2 of 10")).to_be_visible()


def test_an_experiment_marks_the_chart_and_can_be_undone(regular):
    train(regular, f"{QUICK}&seed=2", 2500)
    regular.open_drawer("Experiments")
    regular.press("Apply: No replay")
    regular.until("arcade-steps", lambda steps: steps == 5000)
    assert ["No replay", "2500"] in chart_rows(regular, "Score as it learns")
    regular.press("Undo")
    regular.until("arcade-steps", lambda steps: steps == 2500)


def test_training_and_saving_go_on_in_a_hidden_tab(regular):
    page = regular.open(f"{QUICK}&seed=13&stop_after=2500")
    regular.press("Watch")
    regular.press("Start training")
    # An automated browser's tabs always count as visible. A hidden one gets no animation frames.
    page.evaluate("""() => {
        window.held = { frames: [], request: requestAnimationFrame };
        window.requestAnimationFrame = (callback) => held.frames.push(callback);
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    regular.button("Turbo").dispatch_event("click")
    wait_until_saved(page, 2500)
    page.evaluate("""() => {
        window.requestAnimationFrame = held.request;
        held.frames.forEach((callback) => requestAnimationFrame(callback));
        delete document.hidden;
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    regular.until("arcade-steps", lambda steps: steps == 2500)


@pytest.mark.parametrize(
    ("method", "error"), [("IDBObjectStore.prototype.put", "QuotaExceeded"), ("indexedDB.open", "Security")]
)
def test_full_or_blocked_storage_is_reported_and_the_page_goes_on(regular, method, error):
    python = worker_of(regular.open("#arcade"), "page-worker")
    python.evaluate(
        f"self.real = {method}; {method} = () => {{ throw new DOMException('', '{error}Error') }}; 0"
    )
    train(regular, f"{QUICK}&seed=14", 400)
    regular.notice("storage is full or blocked")
    python.evaluate(f"{method} = self.real; 0")
    regular.page.locator(".notice", has_text="storage").get_by_label("Dismiss").click()
    regular.press("Start training")
    wait_until_saved(regular.page, 800)


def test_work_survives_a_dead_worker_and_a_reload(regular):
    train(regular, f"{QUICK}&seed=9", 1500)
    page = regular.page
    worker_of(page, "job-worker").evaluate("setTimeout(close)")
    expect(page.get_by_text("safe as it was at step 1,500")).to_be_visible()
    regular.press("Start training")
    wait_until_saved(page, 3000)
    score = regular.until("arcade-exam-score", lambda _: True)

    regular.reload()
    assert (regular.readout("arcade-steps"), regular.readout("arcade-exam-score")) == (3000, score)
    assert ["Exam", "2500.0", str(score)] in chart_rows(regular, "Score as it learns")


def test_a_new_tab_takes_up_a_killed_tabs_work_and_stores_no_copy(regular):
    train(regular, f"{QUICK}&seed=10", 900)
    wait_until_saved(regular.page, 900)
    saved = saved_steps(regular.page)
    killed, regular.page = regular.page, regular.context.new_page()
    killed.close()
    regular.open("#arcade")
    assert regular.readout("arcade-steps") == 900
    regular.open("#arcade?brain=trained")

    killed, regular.page = regular.page, regular.context.new_page()
    killed.close()
    regular.open(f"{QUICK}&seed=10&stop_after=900")
    assert regular.readout("arcade-steps") == 0
    regular.press("Bring it here")
    regular.until("arcade-steps", lambda steps: steps == 900)
    assert saved_steps(regular.page) == saved


def test_a_released_autosave_opens_and_can_be_downloaded_and_deleted(visitor):
    page = visitor.open("#blackboard")
    page.evaluate(
        """(records) => new Promise((done) => {
            const opening = indexedDB.open("qworkshop", 1);
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("autosaves", { keyPath: ["name", "tab"] });
                store.createIndex("age", ["name", "time"]);
                const bytes = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
                for (const record of records) store.put({ ...record, bytes: bytes(record.bytes) });
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        RELEASED["records"],
    )
    visitor.open("#arcade")
    assert (visitor.readout("arcade-steps"), visitor.readout("arcade-exam-score")) == (2500, 393.1)
    expect(page.get_by_role("button", name="Unpin")).to_have_count(2)
    visitor.open_drawer("Saved brains")
    winner = "Compass brain with 10,000 steps"
    assert Brain.from_bytes(visitor.download(f"Download {winner}")).settings["seed"] == "7"
    visitor.press(f"Delete {winner}")
    expect(visitor.button(f"Open {winner}")).to_have_count(0)
    visitor.press("Undo")
    visitor.press(f"Open {winner}")
    visitor.until("arcade-exam-score", lambda score: score == 413.1)


def test_the_brain_goes_to_the_bench(regular):
    page = regular.open("#arcade?brain=trained&senses=compass")
    regular.press("Send to Bench")
    expect(page).to_have_url(re.compile("#bench.*brain=arcade"))
    regular.ready()
    gap = regular.readout("bench-gap")
    regular.press("Nudge")
    assert abs(regular.until("bench-gap", lambda now: now != gap)) < abs(gap)
