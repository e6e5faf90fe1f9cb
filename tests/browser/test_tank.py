"""The Ripple Tank in a real browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.harness import PHONE, Visitor

RELEASED = json.loads((Path(__file__).parents[1] / "cases" / "tank_autosaves_0_1_0.json").read_text())
AS_RELEASED = """(records) => new Promise((done) => {
    const opening = indexedDB.open("qworkshop", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("autosaves", { keyPath: ["name", "tab"] });
        store.createIndex("age", ["name", "time"]);
        for (const { name, tab, time, bytes } of records)
            store.put({ name, tab, time, bytes: new TextEncoder().encode(bytes) });
    };
    opening.onsuccess = () => done(opening.result.close());
})"""


def centre(page, row, column):
    board = page.locator(".tank-board").first
    board.scroll_into_view_if_needed()
    box, (rows, columns) = (
        board.bounding_box(),
        (int(board.get_attribute(f"data-{n}")) for n in ("rows", "columns")),
    )
    return box["x"] + (column - 0.5) / columns * box["width"], box["y"] + (row - 0.5) / rows * box["height"]


def tap(page, row, column):
    page.mouse.click(*centre(page, row, column))


def world_is(page, text):
    expect(page.get_by_label("The world as text")).to_have_value(text)


def says(page, selector, text):
    expect(page.locator(selector).first).to_contain_text(text)


def test_each_sweep_spreads_the_news_one_square(regular):
    page = regular.open("#tank?gamma=0.5")
    assert regular.readout("tank-known") == 0
    for known in (4, 8, 11):
        regular.press("Sweep")
        regular.until("tank-known", lambda now, known=known: now == known)
    tap(page, 1, 4)
    says(page, ".tank-square", "worth 2.500")
    says(page, ".tank-update", "5.000")
    regular.press("Forget")
    regular.until("tank-known", lambda known: known == 0)
    regular.press("Undo")
    regular.until("tank-known", lambda known: known == 11)


def test_exploring_can_be_paused_and_its_address_replays_it(regular):
    page = regular.open("#tank?speed=1000&seed=3&method=sarsa-lambda")
    regular.open_drawer("Truth")
    regular.press("Explore")
    regular.until("tank-games", lambda games: games > 1)
    regular.type_value("Discount γ", "0.8")
    regular.press("Pause")
    expect(regular.button("Explore")).to_be_visible()
    steps, error = regular.readout("tank-steps"), regular.readout("tank-error")
    # The address follows a moment behind the page.
    page.wait_for_function(
        r"""(steps) => [...decodeURIComponent(location.hash).matchAll(/[=~]step(?:\*(\d+))?(?=~|&|$)/g)]
            .reduce((sum, found) => sum + Number(found[1] ?? 1), 0) === steps""",
        arg=steps,
    )
    link = page.evaluate("location.hash")
    regular.open("#tank?seed=4")
    regular.until("tank-steps", lambda now: now == 0)
    regular.open(link)
    regular.until("tank-steps", lambda now: now == steps)
    regular.until("tank-error", lambda now: now == error)


def test_painting_and_steering_by_keyboard(regular):
    page = regular.open("#tank?world=S..G")
    regular.press("Cherry")
    page.locator(".tank-board").focus()
    for key in ("ArrowLeft",) * 4 + ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    says(page, ".tank-square", "column 3: a cherry")
    regular.open_drawer("Step by step")
    regular.press("Steer by hand")
    expect(page.locator(".tank-board")).to_be_focused()
    page.keyboard.press("ArrowRight")
    regular.press("Steer right")
    says(page, ".tank-update", "reaching the cherry")
    regular.press("Look")


def test_running_exactly_and_rewinding(regular):
    regular.open("#tank?world=4x3&compare=method")
    regular.open_drawer("Step by step")
    regular.open_drawer("Truth")
    errors = []
    for _ in range(2):
        regular.press("Run")
        regular.until("tank-steps", lambda steps: steps == 100)
        errors.append(regular.readout("tank-error"))
        regular.press("Rewind")
        regular.until("tank-steps", lambda steps: steps == 0)
    assert errors[0] == errors[1] != regular.readout("tank-error")


def test_worlds_as_text(regular):
    page = regular.open("#tank?seed=5")
    regular.open_drawer("Worlds")
    regular.press("Frozen Lake")
    world_is(page, "S...\n.H.H\n...H\nH..G")
    page.get_by_label("The world as text").fill("S.G\n.?<b>")
    regular.press("Use this text")
    expect(page.locator(".refusal", has_text="Row 2, column 2")).to_be_visible()
    world_is(page, "S.G\n.?<b>")
    regular.upload("Open a world", "mine.csv", b"S;#;2,5\r\n")
    says(page, ".tank-notes .problem", "no way to a cherry")
    assert regular.download("Download world") == b"S,#,2.5\n"
    page.get_by_label("Rows", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".tank-notes .problem")).to_have_count(0)


def test_a_fast_drag_paints_a_whole_line_which_one_undo_takes_back(regular):
    page = regular.open("#tank?world=....../S....G")
    regular.open_drawer("Worlds")
    regular.press("Wall")
    expect(page.locator(".tank-board.painting")).to_have_count(1)
    first, *rest = (centre(page, 1, column) for column in (1, 3, 5))
    page.mouse.move(*first)
    page.mouse.down()
    for place in rest:
        page.mouse.move(*place)
    page.mouse.up()
    world_is(page, "#####.\nS....G")
    regular.press("Undo")
    world_is(page, "......\nS....G")


def test_undo_steps_back_through_a_ready_made_world_and_two_resizings(regular):
    page = regular.open("#tank?world=S..G&method=sarsa")
    regular.open_drawer("Worlds")
    for columns, world in (("3", "S.."), ("4", "S...")):
        page.get_by_label("Columns", exact=True).fill(columns)
        page.keyboard.press("Enter")
        world_is(page, world)
    regular.press("Cliff walking")
    regular.notice("Your choice stays: Method SARSA")
    for label, world in (("Cliff walking", "S..."), ("Columns", "S.."), ("Columns", "S..G")):
        says(page, ".undo-pill", label)
        regular.press("Undo")
        world_is(page, world)


def test_on_a_phone_a_tap_acts_on_what_was_just_typed(browser, host):
    with Visitor(browser, host.address, **PHONE) as phone:
        page = phone.open("#tank?world=S.../....")
        phone.button("More tools").tap()
        phone.button("End square").tap()
        page.get_by_label("It pays").fill("−3")
        page.touchscreen.tap(*centre(page, 2, 4))
        says(page, ".tank-square", "an end square that pays −3")
        phone.open_drawer("Step by step")
        page.get_by_role("textbox", name="How many, exact value").fill("1,007")
        phone.button("Run").tap()
        phone.until("tank-steps", lambda steps: steps == 1007)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_released_worlds_and_new_ones_are_listed_in_every_tab_until_deleted(visitor):
    page = visitor.page
    page.route(
        "**/blank", lambda route: route.fulfill(body="<link rel=icon href=data:,>", content_type="text/html")
    )
    page.goto(visitor.address + "blank")
    page.evaluate(AS_RELEASED, RELEASED)
    page.goto("about:blank")
    visitor.open("#tank?world=S...G")
    visitor.press("Wall")
    expect(page.locator(".tank-board.painting")).to_have_count(1)
    tap(page, 1, 2)
    visitor.open_drawer("Worlds")
    expect(page.locator(".saved-list li")).to_have_count(5)
    page.close()

    visitor.page = visitor.context.new_page()
    page = visitor.open("#tank")
    visitor.open_drawer("Worlds")
    world_is(page, "S#..G")
    visitor.press("Open Your world of 3 × 2")
    world_is(page, "S,.,2.5\n.,C,-1")
    expect(page.get_by_role("textbox", name="Move cost, exact value")).to_have_value("0.04")
    visitor.press("Delete Your world of 4 × 4")
    expect(page.locator(".saved-list li")).to_have_count(4)


def test_the_move_cost_is_the_step_reward_with_its_sign_turned(regular):
    page = regular.open("#tank?step_reward=-0.5")
    expect(page.get_by_role("slider", name="Move cost")).to_have_value("0.5")
    regular.type_value("Move cost", "0.04")
    page.wait_for_url("**/#tank?step_reward=-0.04")


def test_a_comparison_can_be_cancelled_and_run(regular):
    page = regular.open("#tank?study=dyna&compare=method&runs=3&games=10")
    regular.press("Cancel")
    expect(page.get_by_role("progressbar", name="Progress", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Your own").click()
    assert regular.until("tank-study-seconds", bool) > 0
    for title in ("Return while learning", "Greedy return"):
        expect(page.locator("figure.chart", has_text=title)).to_contain_text("B: SARSA")
    regular.type_value("Discount γ", "0.5")
    expect(page.locator("figure.chart", has_text="Greedy return")).to_be_hidden()
    regular.press("Undo")
    expect(page.locator("figure.chart", has_text="Greedy return")).to_be_visible()


@pytest.mark.parametrize(("title", "known"), [("One network step", 1), ("Watch the ripple", 4)])
def test_things_to_try_set_themselves_up(regular, title, known):
    page = regular.open("#tank?seed=2")
    page.get_by_role("button", name=title).click()
    regular.until("tank-known", lambda now: now == known)


def test_the_page_is_ready_only_once_a_links_history_is_replayed_or_stopped(regular):
    page = regular.open("#tank?history=step*6000")
    assert regular.readout("tank-steps") == 6000

    page.evaluate("location.hash = 'tank?world=S%23.G&history=step*1000000~world:S..G'")
    expect(page.get_by_text("Replaying the run")).to_be_visible()
    expect(page.locator("#loading")).to_be_hidden()
    assert page.get_attribute("html", "data-state") == "loading"
    regular.press("Pause")
    regular.ready()
    assert 0 < regular.readout("tank-steps") < 1_000_000
    regular.open_drawer("Worlds")
    world_is(page, "S#.G")


def test_a_link_to_a_comparison_leads_to_it(visitor):
    page = visitor.open("#tank?study=own&runs=3&games=10")
    visitor.until("tank-study-seconds", bool)
    expect(page.locator("figure.chart", has_text="Return while learning")).to_be_in_viewport()


def test_a_link_puts_down_the_paint_tool(regular):
    page = regular.open("#tank?seed=2")
    regular.press("Wall")
    expect(page.locator(".tank-board.painting")).to_have_count(1)
    regular.open("#tank?world=4x3")
    expect(page.locator(".tank-board.painting")).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1366, 650), (390, 844), (844, 390)])
def test_the_board_its_button_the_sum_and_the_sliders_share_the_first_screen(regular, width, height):
    page, usual = regular.open("#tank?method=sarsa&history=step*3"), regular.page.viewport_size
    page.set_viewport_size({"width": width, "height": height})
    try:
        page.evaluate("scrollTo(0, 0)")
        board, method = page.locator(".tank-board"), page.get_by_role("combobox", name="Method", exact=True)
        sliders = [page.get_by_role("slider", name=name) for name in ("Discount γ", "Cherry reward")]
        for part in (
            method,
            board,
            regular.button("Explore"),
            page.locator(".formula:visible").last,
            *sliders,
        ):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        regular.button("Wall").evaluate("button => button.scrollIntoView({block: 'end'})")
        expect(board).to_be_in_viewport(ratio=0.99)
    finally:
        page.set_viewport_size(usual)


def test_the_menus_choose_what_the_main_button_runs_and_the_code_shown(regular):
    page = regular.open("#tank?seed=6")
    page.get_by_role("combobox", name="Method", exact=True).select_option(label="Value iteration")
    page.get_by_role("combobox", name="World", exact=True).select_option(label="Cliff walking")
    expect(page.get_by_role("slider", name="Cliff reward")).to_be_visible()
    page.locator(".tank-buttons .primary").dblclick()
    regular.until("tank-sweeps", lambda sweeps: sweeps == 2)
    page.get_by_role("button", name="Show the code").click()
    expect(page.get_by_role("dialog")).to_contain_text("def value_sweep")
    page.keyboard.press("Escape")


def test_a_student_finds_the_numbers_of_cs188(regular):
    page = regular.open("#tank?seed=7")
    page.get_by_role("combobox", name="World", exact=True).select_option(label="4 × 3, as in CS188")
    says(page, ".value-key", "Paid on leaving")
    page.locator(".tank-buttons .primary").dblclick()
    says(page, ".tank-board", "0.720")
    regular.open("#tank?world=S,1&show=truth&numbers=on")
    regular.open_drawer("Worlds")
    page.get_by_label("Rewards are paid").select_option(label="on leaving a square (as in CS188)")
    says(page, ".tank-board", "0.900")


def test_policy_iteration_evaluates_and_improves_in_turn(regular):
    page = regular.open("#tank?world=jumps&method=policy-iteration")
    regular.press("Evaluate")
    says(page, ".tank-board", "8.79")
    regular.press("Improve")
    says(page, ".tank-update", "changed the policy on 23 squares")
    regular.press("Explore")
    regular.until("tank-stable", bool)
    regular.press("Pause")
    says(page, ".tank-board", "24.4")


def test_a_jump_wind_and_a_reward_are_painted_and_travel_in_the_address(regular):
    page = regular.open("#tank?world=S..../....G")
    regular.open_drawer("Worlds")
    regular.press("Jump")
    page.get_by_label("It pays").fill("10")
    tap(page, 1, 2)
    expect(page.get_by_text("Tap where it lands")).to_be_visible()
    tap(page, 2, 1)
    regular.press("Wind")
    page.get_by_label("It blows").select_option(label="↓ down by 2")
    tap(page, 1, 3)
    regular.press("Reward")
    page.get_by_label("It pays").fill("-2")
    tap(page, 1, 4)
    world_is(page, painted := "S,A+10,v2,.-2,.\nA',.,.,.,G")
    page.wait_for_function("location.hash.includes('v2,.-2')")
    link = page.evaluate("location.hash")
    regular.open("#tank?world=windy")
    regular.open(link)
    world_is(page, painted)


def test_the_maximisation_bias_comparison(regular):
    page = regular.open("#tank?study=bias")
    regular.until("tank-study-seconds", bool)
    assert regular.readout("tank-bias-q-learning") > 90 > 55 > regular.readout("tank-bias-double-q")
    expect(page.locator("figure.chart", has_text="Going left from A")).to_contain_text("Double Q-learning")
