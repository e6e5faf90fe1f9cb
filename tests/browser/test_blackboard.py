"""The Blackboard, used as a student and a teacher would."""

import re

import pytest
from playwright.sync_api import expect

from qworkshop.stations.blackboard.model.contents import CONTENTS, TOPICS
from qworkshop.stations.blackboard.model.questions import question


@pytest.fixture
def board(regular):
    regular.page.set_viewport_size({"width": 1280, "height": 900})
    regular.page.emulate_media(media="screen")
    return regular


def enter(visitor, label, text):
    box = visitor.page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")
    return box


def answer_becomes(visitor, value):
    visitor.until("blackboard-answer", lambda shown: shown == pytest.approx(value))


def go_to(visitor, topic):
    entry = visitor.page.get_by_role("navigation", name="Contents").get_by_role(
        "button", name=topic, exact=True
    )
    entry.click()
    expect(entry).to_have_attribute("aria-current", "true")


def test_a_forecast_then_steps_then_other_numbers(board):
    page = board.open("#blackboard?card=game-over")
    steps = page.locator(".blackboard-steps > li")
    expect(steps).to_have_count(0)
    enter(board, "Your forecast", "11,91")
    expect(page.get_by_text("bootstrapped past game over")).to_be_visible()
    expect(steps).to_have_count(1)
    board.button("Next step").focus()
    for shown in range(2, 6):
        page.keyboard.press("Enter")
        expect(steps).to_have_count(shown)
    answer_becomes(board, 3)

    enter(board, "Reward r", "−1,5")
    answer_becomes(board, -1.5)
    expect(enter(board, "Discount γ", "7")).to_have_value("0.99")
    expect(page.get_by_text("Discount γ must be a number from 0 to 1")).to_be_visible()
    enter(board, "Discount γ", "0,99")
    expect(page.get_by_text("Discount γ must be")).to_have_count(0)
    page.get_by_role("switch", name="The move ends the game").click()
    answer_becomes(board, -1.5 + 0.99 * 9)
    board.press("Reset the numbers")
    answer_becomes(board, 3)
    board.press("Undo")
    answer_becomes(board, -1.5 + 0.99 * 9)


def test_sliders_drive_the_chart_and_follow_a_thing_to_try(board):
    page = board.open("#blackboard?card=divergence&steps=9")
    board.type_value("Learning rate α", "1")
    answer_becomes(board, 4)
    assert b"Coupled,2.0,4.0" in board.download("CSV of The weight, update by update")
    go_to(board, "Replay")
    go_to(board, "Divergence")
    page.get_by_role("button", name="Discount harder").click()
    expect(page.get_by_role("slider", name="Discount γ")).to_have_value("0.4")
    expect(page.get_by_role("slider", name="Learning rate α")).to_have_value("0.5")
    answer_becomes(board, 0.81)


def test_a_chart_s_axes_fit_its_data_after_a_visit_to_another(board):
    page = board.open("#blackboard?card=divergence")
    go_to(board, "Replay")
    board.open("#blackboard?card=divergence&numbers=divergence.alpha:0.01")
    page.wait_for_function(
        """() => Bokeh.documents.flatMap((document) => [...document.all_models])
            .some((model) => model.y_scale?.type === "LogScale" && model.y_range.end < 2)"""
    )


def test_the_glossary_link_keeps_unchecked_typing(board):
    page = board.open("#blackboard?seed=7")
    first = page.get_by_role("textbox", name="Question 1: Your answer", exact=True)
    first.fill("12,5")
    page.get_by_role("link", name="Glossary").click()
    expect(page.get_by_role("heading", name="A glossary of the symbols")).to_be_in_viewport()
    board.press("← Back to Practice")
    expect(first).to_have_value("12,5")
    enter(board, "Question 1: Your answer", f"{question(7, 'mixed', 1).answer():.2f}")
    expect(page.get_by_text("1 of 15 right so far.")).to_be_visible()


def test_a_sheet_prints_alone_with_or_without_its_answers(board):
    page = board.open("#blackboard?seed=7")
    for answers in (False, True):
        page.emulate_media(media="screen")
        page.get_by_role("switch", name="Show answers").set_checked(answers)
        expect(page.get_by_text("Answer:", exact=False).filter(has=page.locator("b"))).to_have_count(
            15 * answers
        )
        page.emulate_media(media="print")
        expect(page.get_by_role("heading")).to_have_text(
            [f"Q Workshop: {'answers' if answers else 'practice'}"]
        )
        expect(page.locator("button:visible, input:visible, a:visible")).to_have_count(0)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
    page.emulate_media(media="screen")
    board.open("#blackboard?seed=7&questions=10")
    page.emulate_media(media="print")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_print_takes_the_seed_that_was_just_typed(board):
    page = board.open("#blackboard?seed=1")
    page.locator(".blackboard-sheet").evaluate(
        "(sheet) => { const root = sheet.getRootNode(); print = () => (printed = root.textContent) }"
    )
    page.get_by_role("textbox", name="Seed", exact=True).fill("7")
    board.press("Print")
    printed = page.wait_for_function("window.printed").json_value()
    assert "Seed 7" in printed and question(7, "mixed", 1).question().striptags() in printed


def test_a_double_click_sorts_one_algorithm(board):
    page = board.open("#blackboard?card=sorting")
    for count, pause in ((2, 0), (3, 150)):
        board.button("Model-free").dblclick(delay=pause)
        expect(page.locator(".blackboard-prompt")).to_contain_text(f"{count} of 9")
    board.press("Undo")
    expect(page.locator(".blackboard-prompt")).to_contain_text("2 of 9")
    expect(page.locator(".blackboard-bins li")).to_have_count(1)


def test_every_card_fits_a_phone_with_the_contents_in_view(board):
    page = board.open("#blackboard")
    page.set_viewport_size({"width": 390, "height": 844})
    for name, entry in CONTENTS.items():
        board.open(f"#blackboard?card={name}&steps=9")
        expect(page.get_by_role("heading", name=entry.title, exact=True)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390, name
    page.mouse.wheel(0, 900)
    page.wait_for_function("scrollY > 600")
    for topic in TOPICS:
        expect(board.button(topic)).to_be_in_viewport(ratio=1)


def test_a_copied_link_restores_the_card_its_numbers_and_the_sheet(board, visitor):
    board.open("#blackboard?card=soft")
    page = board.open("#blackboard?seed=42&kind=double")
    go_to(board, "Soft updates")
    enter(board, "Share τ", "0,5")
    board.press("Show all")
    answer_becomes(board, 7)
    board.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board.press("Copy link")
    board.notice("Link copied")

    visitor.open("#" + page.evaluate("navigator.clipboard.readText()").partition("#")[2])
    answer_becomes(visitor, 7)
    go_to(visitor, "Practice")
    expect(visitor.page.locator(".blackboard-sheet > li").first).to_contain_text(
        re.sub("<.*?>", "", question(42, "double", 1).question())
    )


@pytest.mark.parametrize(
    ("name", "address"), [("SARSA", "#tank?method=sarsa"), ("DQN", "#arcade?double=off")]
)
def test_an_algorithm_opens_where_it_runs(board, name, address):
    page = board.open("#blackboard?card=axes")
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1:visible")).not_to_have_text("Blackboard")
    board.ready()
    assert page.url.endswith(address)
    expect(page.locator(".notice.problem")).to_have_count(0)


def test_a_card_shows_its_code_and_can_be_projected(regular):
    page = regular.open("#blackboard?card=double&projector=1")
    expect(page.get_by_role("navigation", name="Contents")).to_be_hidden()
    regular.press("Show the code")
    expect(page.get_by_role("dialog")).to_contain_text("def double_dqn_targets")
    regular.press("Close")
    regular.press("Next: One soft update →")
    expect(page.get_by_role("heading", name="One soft update")).to_be_visible()
    regular.open("#blackboard?card=boards&projector=0")
    expect(regular.button("Show the code")).to_be_hidden()


def test_a_student_hands_in_a_sheet_and_a_teacher_marks_it(board):
    page = board.open("#blackboard?seed=7&kind=target&questions=2&hand_in=on")
    page.get_by_role("textbox", name="Your name").fill("Student One")
    board.press("Begin")
    asked = question(7, "target", 1, "student one")
    page.get_by_role("textbox", name="Question 1:").fill(
        f"{asked.reward + asked.gamma * max(asked.next):.2f}"
    )
    answers = board.download("Download my answers")

    board.open("#forge?page=teachers")
    board.upload("Choose the class’s files", "one.answers", answers)
    expect(page.get_by_role("row", name="Student One").get_by_role("cell")).to_have_text(
        ["Student One", "seed 7, target", "1", "2", "✓", "–", ""]
    )
    assert b"Student One" in board.download("Download the sheets’ CSV")
