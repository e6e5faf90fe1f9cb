"""Practice sheets that differ for each student, handed in and marked with the Forge's files."""

import io
import zipfile

import pytest

from fake_page import Browser, awaited, control, markup_of
from qengine.forge.marking import hand_ins
from qworkshop.components.markup.controls import Group, Press, controls_in
from qworkshop.stations.blackboard.model.marked_sheets import mark_sheet, table
from qworkshop.stations.blackboard.model.questions import question
from qworkshop.stations.blackboard.panes import practice
from qworkshop.stations.blackboard.state import BlackboardState

LINK = "#blackboard?seed=7&kind=target&questions=3&hand_in=on"


def shown(state):
    return Group("", practice.controls(state, int), practice.sheet(state, int))


def by_hand(student, number):
    asked = question(7, "target", number, student)
    return asked.reward + asked.gamma * max(asked.next)


def file_of(student, *answers):
    lines = ["A title", f"student: {student}", "seed: 7", "kind: target", "questions: 3"]
    return "\n".join([*lines, *(f"{number}: {each}" for number, each in enumerate(answers, 1))])


def kinds(text):
    [found] = hand_ins([("a.answers", text.encode())])
    marked = mark_sheet(found)
    return marked.problem or [verdict.kind for verdict in marked.verdicts]


async def begun(browser, student="Student One"):
    tab = await browser.open(BlackboardState, LINK)
    control(shown(tab.keeper), "Your name").take(student)
    return tab, tab.keeper


def test_each_name_has_its_own_numbers_however_it_is_typed():
    def sheet(student):
        return tuple(question(7, "mixed", number, student) for number in range(1, 6))

    assert len({sheet(f"student {number}") for number in range(30)} | {sheet("")}) == 31
    assert sheet("Zoë") == sheet("ZOE\N{COMBINING DIAERESIS}")


@awaited
async def test_it_asks_for_a_name_first_and_gives_nothing_away():
    state = (await Browser().open(BlackboardState, f"{LINK}&answers=on")).keeper
    assert "Question 1" not in markup_of(shown(state))
    control(shown(state), "Your name").take("<b>One</b>")
    assert [each.label for each in controls_in(shown(state)) if isinstance(each, Press)] == [
        "Download my answers"
    ]
    assert "Answer:" not in markup_of(shown(state)) and "<b>One" not in markup_of(shown(state))


@awaited
async def test_the_downloaded_file_is_marked_on_that_student_s_numbers():
    tab, state = await begun(Browser())
    control(shown(state), "Question 1:").take(f"{by_hand('student one', 1):.2f}".replace(".", ","))
    control(shown(state), "Question 2:").take(f"{-by_hand('student one', 2):.2f}")
    control(shown(state), "Download my answers").action()
    [(name, content)] = tab.downloads
    _, row = table([mark_sheet(each) for each in hand_ins([(name, content)])])
    assert row[:5] == ["Student-One-target-7.answers", "Student One", "seed 7, target", 1, 3]
    assert row[5:] == ["right", "wrong", "blank", "2: The size is right, so check the sign."]


@awaited
async def test_answers_outlast_the_tab_and_are_saved_once():
    browser = Browser()
    tab, state = await begun(browser)
    for number, typed in ((1, "4"), (2, "5"), (1, "")):
        control(shown(state), f"Question {number}:").take(typed)
    await tab.store.written()
    later, state = await begun(browser, "student  ONE")
    assert [control(shown(state), f"Question {number}:").text for number in (1, 2)] == ["", "5"]
    assert len(later.store.things("answers")) == 1


@pytest.mark.parametrize(
    "resave",
    [
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: text.replace(": ", ":"),
    ],
)
def test_a_file_that_was_saved_again_gets_the_same_marks(resave):
    assert kinds(resave(file_of("One", by_hand("One", 1), "", "many"))) == ["right", "", "unread"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no line for “student”"),
        (file_of("One") + "\n" + file_of("Two"), "two sheets"),
        (file_of("One").replace("3", "3000"), "from 1 to 40"),
        (file_of("One", "9" * 101), "100 characters"),
    ],
)
def test_a_file_that_cannot_be_marked_says_why(text, cause):
    assert cause in kinds(text)


def test_answers_are_found_beside_code_in_a_zip_and_a_shared_name_is_noted():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("one/forge.py", "x = 1")
        archive.writestr("one/sheet.answers", file_of("One", 1))
        archive.writestr("two/sheet.answers.txt", file_of("one", 1))
    found = hand_ins([("class.zip", packed.getvalue())])
    assert [each.answers for each in found] == [False, True, True]
    assert all("same name" in row[-1] for row in table([mark_sheet(each) for each in found[1:]])[1:])
