"""The Bench, driven in a real browser."""

import pytest
from playwright.sync_api import expect

from browser.harness import PHONE, Visitor

FOCUS_SHOWS = """() => {
    let focused = document.activeElement;
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    const { x, y, width, height } = focused.getBoundingClientRect();
    return focused.contains(focused.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
}"""
WIRES_ON_LABELS = """(svg) => {
    const labels = [...svg.querySelectorAll("text")].map((label) => label.getBBox());
    const points = [...svg.querySelectorAll(".bench-wires path")].flatMap((wire) =>
        Array.from({ length: 50 }, (_, at) => wire.getPointAtLength((wire.getTotalLength() * at) / 49)));
    const on = ({ x, y }, box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
    return !points.length || points.some((point) => labels.some((box) => on(point, box)));
}"""


def story(visitor):
    return visitor.page.locator(".bench-story")


def square(visitor, row, column):
    return visitor.page.get_by_role("button", name=f"row {row}, column {column}:")


def test_a_link_sets_the_discount_and_the_sum_adds_up(regular):
    regular.open("#bench?gamma=0.5")
    reward, gamma, next_value, target, guess, gap = (
        regular.readout(f"bench-{name}")
        for name in ("reward", "gamma", "next-value", "target", "guess", "gap")
    )
    assert (reward, gamma) == (pytest.approx(0.09), 0.5)
    assert next_value != 0
    assert (target, gap) == pytest.approx((reward + gamma * next_value, guess - target))
    regular.page.get_by_role("slider", name="Discount γ").fill("0")
    assert regular.until("bench-target", lambda value: value != target) == pytest.approx(reward)


def test_nudges_shrink_the_gap_and_can_be_synced_and_undone(regular):
    page = regular.open("#bench?brain=fresh&position=fleeing")
    first = gap = regular.readout("bench-gap")
    for button in ("Nudge", "×10", "×100"):
        regular.press(button)
        gap, before = regular.until("bench-gap", lambda value, gap=gap: value != gap), gap
        assert abs(gap) < abs(before)
        expect(story(regular)).to_contain_text("The gap shrank")
    expect(page.get_by_role("img", name="at 111 (nudges)")).to_be_visible()
    regular.press("Sync the frozen copy")
    expect(story(regular)).to_contain_text("That moved the target")
    page.wait_for_url("**nudges=111/sync")
    link, synced = "#" + page.url.partition("#")[2], regular.readout("bench-gap")
    regular.press("Undo all")
    regular.until("bench-gap", lambda value: value == first)
    page.wait_for_url(lambda url: "nudges" not in url)
    regular.open(link)
    assert regular.readout("bench-gap") == synced


def test_undo_brings_back_a_position_and_its_nudges_after_a_card_and_next_seed(regular):
    page = regular.open("#bench?brain=fresh&position=3-9-9-ff0&nudges=10")
    gap = regular.readout("bench-gap")
    for button in (page.get_by_role("button", name="Overshoot"), regular.button("Next seed")):
        button.click()
        regular.until("bench-gap", lambda value: value != gap)
        regular.press("Undo")
        regular.until("bench-gap", lambda value: value == gap)
    page.wait_for_url("**position=3-9-9-ff0*nudges=10")


def test_presets_moves_and_rewards(regular):
    page = regular.open("#bench?seed=0")
    regular.press("Into the ghost")
    assert regular.until("bench-next-value", lambda value: value == 0) == 0
    expect(page.get_by_text("The game is over")).to_be_visible()
    regular.open_drawer("Rewards")
    for name in ("Each move", "A pellet", "Caught", "Board cleared"):
        expect(page.get_by_role("slider", name=name)).to_have_count(1)
    regular.type_value("Caught", "−100")
    regular.until("bench-target", lambda value: value == pytest.approx(-1.01))
    regular.press("left")
    regular.until("bench-reward", lambda value: value == pytest.approx(0.09))


def test_the_board_works_by_keyboard_and_shows_overlays(regular):
    page = regular.open("#bench?seed=0")
    square(regular, 2, 2).focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):  # The second jumps a wall.
        page.keyboard.press(key)
    expect(square(regular, 3, 4)).to_have_accessible_name("row 3, column 4: player")
    expect(square(regular, 3, 4)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name="Each move")).to_be_focused()
    regular.press("Values")
    expect(page.get_by_role("button", name="best move")).to_have_count(28)


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1280, 600)])
def test_nothing_covers_the_focused_control(regular, size):
    page = regular.open("#bench?seed=0")
    usual = page.viewport_size
    page.set_viewport_size({"width": size[0], "height": size[1]})
    regular.button("Pellet ahead").focus()
    for key in ["Tab"] * 32 + ["Shift+Tab"] * 32:
        page.keyboard.press(key)
        assert page.evaluate(FOCUS_SHOWS)
    page.set_viewport_size(usual)


@pytest.mark.parametrize(
    ("size", "projector"),
    [((1440, 900), 0), ((1366, 650), 0), ((390, 844), 0), ((844, 390), 0), ((1280, 720), 1)],
)
def test_the_whole_update_and_its_controls_share_the_first_screen(regular, size, projector):
    page = regular.open(f"#bench?seed=0&projector={projector}")
    usual = page.viewport_size
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("scrollTo(0, 0)")
    sliders = [page.get_by_role("slider", name=name) for name in ("Each move", "A pellet", "Discount γ")]
    figures = page.locator(".bench-top .maze, .bench-top .step-figure").all()
    assert len(figures) == 5
    expect(regular.button("Nudge")).to_be_in_viewport(ratio=1)
    above = page.locator(".bench-bar").bounding_box()["y"]
    for part in (*sliders, *figures):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= above + 1
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    regular.open("#bench?projector=0")
    page.set_viewport_size(usual)


def test_a_nudge_is_seen_and_brings_the_frozen_copy_with_it(visitor):
    page = visitor.open("#bench")
    copy, double = (page.get_by_role("switch", name=name) for name in ("Frozen copy", "Double DQN"))
    expect(copy).to_have_count(0)
    guess = page.locator(".gap-line .guess").element_handle()
    before = guess.bounding_box()["x"]
    visitor.press("Nudge")
    page.wait_for_function("([guess, x]) => guess.getBoundingClientRect().x > x + 10", arg=[guess, before])
    expect(copy).to_be_checked()
    expect(double).to_have_count(0)
    visitor.press("Show the code")
    expect(page.get_by_role("dialog")).to_contain_text("def dqn_targets")
    visitor.press("Close")
    visitor.press("Show all of DQN’s refinements")
    double.click()
    page.wait_for_url("**double=off*")


def test_no_wire_crosses_a_label_and_a_finger_can_pick_a_weight(regular):
    page = regular.open("#bench?position=fleeing")
    regular.open_drawer("Inside the network")
    expect(page.locator(".bench-floor")).to_have_count(4)
    assert not page.locator(".bench-network svg").evaluate(WIRES_ON_LABELS)
    player = page.locator('.bench-network .player[fill-opacity="1.0"]')
    player.scroll_into_view_if_needed()
    box, said = player.bounding_box(), page.locator(".bench-stepper p")
    page.mouse.click(box["x"] + box["width"] / 2 + 12, box["y"] + box["height"] / 2)
    expect(said).to_contain_text("player at row")
    before = said.inner_text()
    regular.press("Next weight")
    expect(said).not_to_have_text(before)


def test_hidden_numbers_come_back_one_step_at_a_time(regular):
    page = regular.open("#bench?seed=0")
    for drawer in ("Inside the network", "Two kinds of loss", "Look further ahead"):
        regular.open_drawer(drawer)
    regular.press("Hide the numbers")
    expect(page.get_by_text("This would give the answers away")).to_have_count(3)
    for shown in (0, 1, 2, 5):
        expect(page.locator("[data-readout^=bench]")).to_have_count(shown)
        expect(regular.button("Reveal")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator("[data-readout^=bench]")).to_have_count(6)


@pytest.mark.parametrize(
    ("thing", "said"), [("Overshoot", "overshot"), ("Chase a moving target", "the target moved too")]
)
def test_things_to_try_set_themselves_up(regular, thing, said):
    regular.open("#bench?seed=0").get_by_role("button", name=thing).click()
    expect(story(regular)).to_contain_text(said)
    expect(story(regular)).to_be_in_viewport()


def test_the_deeper_drawers(regular):
    page = regular.open("#bench?brain=fresh&nudges=10")
    regular.open_drawer("Inside the network")
    page.locator('circle[data-pick="0,5"]').last.click()
    expect(page.get_by_text("The weight from “pellet at row 2, column 7”")).to_be_visible()

    regular.open_drawer("Is the guess right?")
    regular.press("Play 200 games")
    expect(page.get_by_text("Of the 200 games")).to_be_visible()

    regular.open_drawer("Two kinds of loss")
    regular.press("Squared")
    page.wait_for_url("**loss=squared*")
    expect(page.get_by_text("The Bench has changed since those games")).to_be_visible()

    regular.open_drawer("Sync gently")
    regular.press("Soft update")
    expect(story(regular)).to_contain_text("moved 10% of the way")

    regular.open_drawer("Look further ahead")
    regular.type_value("Moves per target (n-step)", "2")
    expect(page.get_by_text("the board 2 moves on")).to_be_visible()


def test_without_an_arcade_brain_the_bench_says_so(regular):
    regular.open("#bench?brain=arcade&gamma=0.25")
    regular.notice("the trained one is here in its place")
    assert regular.readout("bench-gamma") == 0.25
    regular.press("Arcade’s")
    regular.notice("Train one there")
    expect(regular.button("Trained")).to_have_attribute("aria-pressed", "true")


def test_on_a_phone_nothing_jumps_when_python_takes_over_and_taps_work(browser, host):
    def tops():
        parts = page.locator(".bench .maze, .bench .step-words, .bench-story")
        return parts.evaluate_all("parts => parts.map(part => part.getBoundingClientRect().top)")

    with Visitor(browser, host.address, **PHONE) as phone:
        page, held = phone.page, []
        page.route("**/page/main.js", lambda route: held.append(route))
        page.goto(host.address + "#bench", wait_until="commit")
        expect(page.locator(".preview .bench-story")).to_be_visible()
        page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
        before = tops()
        held[0].continue_()
        phone.ready()
        assert tops() == pytest.approx(before, abs=2)

        expect(phone.button("Nudge")).to_be_in_viewport(ratio=1)
        phone.button("Ghost").tap()
        square(phone, 4, 5).tap()
        phone.until("bench-next-value", lambda value: value == 0)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_focusing_a_button_in_the_stuck_bar_leaves_the_page_where_it_is(regular):
    page = regular.open("#bench?position=fleeing")
    page.evaluate("scrollTo(0, 0)")
    regular.button("Nudge").focus()
    assert page.evaluate("scrollY") == 0
