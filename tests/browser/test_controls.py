"""Controls, Undo, links and saved work, on a small station that has one of each."""

import re

import pytest
from playwright.sync_api import expect

from browser.demo import build_with_demo
from browser.harness import PHONE, Host, Visitor

VIEW = """
from dataclasses import dataclass

from qengine.settings import Settings, any_seed, choice, number, switch
from qworkshop.components.layout import stack
from qworkshop.components.markup.controls import Field, Press
from qworkshop.components.markup.figures import readout
from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.saved_list import saved_list
from qworkshop.runtime import page
from qworkshop.stations.station import Station

@dataclass(frozen=True)
class DemoSettings(Settings):
    prize: float = number(5, -5000, 5000, label="Prize", help="What a press pays.")
    total: float = number(0, -1e6, 1e6, label="Total", help="")
    seed: int = any_seed(1, largest=9999, help="")
    bold: bool = switch(False, label="Bold", help="")
    side: str = choice("left", {"left": "Left", "right": "Right"}, label="Side", help="")

class DemoState(Keeper):
    name, settings_class = "demo", DemoSettings

    async def open(self, arrival):
        await self.host.store.refresh()
        self.settings, self.note = arrival.settings, arrival.memo or ""

    def memo(self):
        return self.note

    def caveats(self):
        return ["Your note won’t travel."] * bool(self.note)

    def write(self, note):
        DemoSettings.accept("prize", len(note) * 100)
        self.note = note

    async def read(self, thing):
        self.note = (await self.host.store.read(thing.key)).decode()

class Demo(Station):
    keeper_class = DemoState

    def layout(self):
        state = self.state

        def pay():
            state.change(total=state.settings.total + state.settings.prize)

        def questions():
            seed = state.settings.seed
            return Press(f"Answer {seed}", lambda: state.change(seed=seed + 1))

        def save():
            state.host.store.put("note", state.note, state.note.encode())

        def as_file(thing, content):
            return "note.txt", content

        return stack(
            *(self.knob(name) for name in ("prize", "seed", "bold", "side")),
            self.button("Pay", pay),
            self.button("Print", page.print_page),
            self.live(lambda: readout("total", state.settings.total, "")),
            self.live(lambda: f"Note: {state.note}"),
            self.controls(questions),
            self.show_code(lambda: ["sarsa" if state.settings.bold else "q_learning"]),
            self.controls(lambda: Field("Note", state.note, state.write, lines=2)),
            self.button("Save", save),
            self.controls(lambda: saved_list(state, ["note"], state.read, as_file)),
        )
"""
TAP_THAT_LEAVES_THE_FOCUS = "(button) => button.click()"


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    build_with_demo(VIEW, site := tmp_path_factory.mktemp("controls"))
    with Host(site) as host, Visitor(browser, host.address, **PHONE) as visitor:
        visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
        yield visitor


def box(demo, name):
    return demo.page.get_by_role("textbox", name=name, exact=True)


def test_a_press_acts_on_what_a_box_shows(demo):
    demo.open("#demo?total=1")
    box(demo, "Prize, exact value").fill("−3")
    demo.button("Pay").evaluate(TAP_THAT_LEAVES_THE_FOCUS)
    assert demo.until("total", lambda total: total != 1) == -2


def test_show_the_code_follows_the_settings_and_leads_to_the_forge(demo):
    page = demo.open("#demo?bold=on")
    demo.button("Show the code").tap()
    expect(page.get_by_role("dialog")).to_contain_text("next_value = 0 if terminated else Q[s2][a2]")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_attribute("href", "#forge?exercise=sarsa")
    demo.button("Close").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_print_waits_for_what_was_typed(demo):
    page = demo.open("#demo?seed=2")
    answer = demo.button("Answer 2").element_handle()
    page.evaluate("(answer) => void (window.print = () => (window.printed = answer.textContent))", answer)
    box(demo, "Seed").fill("7")
    demo.button("Print").tap()
    assert page.wait_for_function("window.printed").json_value() == "Answer 7"


def test_copy_link_does_not_overtake_presses(demo):
    page = demo.open("#demo?prize=2")
    demo.button("Pay").evaluate("""async (pay) => {
        for (let count = 0; count < 5; count++) await pay.click();
        document.getElementById("copy-link").click();
    }""")
    demo.notice("Link copied")
    assert "total=10&" in page.evaluate("navigator.clipboard.readText()")


def test_a_double_click_answers_one_question_and_the_button_keeps_the_focus(demo):
    demo.open("#demo?seed=10")
    demo.button("Answer 10").dblclick(delay=150)
    demo.page.keyboard.press("Enter")
    expect(demo.button("Answer 12")).to_be_focused()


@pytest.mark.parametrize(
    ("name", "typed", "message", "kept"),
    [
        ("Prize, exact value", "1,000", "Prize: “1,000” could mean 1000 or 1", "5"),
        ("Seed", "half", "Seed must be a whole number", "1"),
    ],
)
def test_a_refusal_names_the_label_and_goes_once_mended(demo, name, typed, message, kept):
    page = demo.open("#demo?total=2")
    for _ in range(2):
        box(demo, name).fill(typed)
        box(demo, name).press("Enter")
        expect(page.get_by_role("alert").filter(has_text=message)).to_be_visible()
        expect(box(demo, name)).to_have_value(kept)
    box(demo, name).fill("4/2")
    box(demo, name).press("Enter")
    expect(box(demo, name)).to_have_value("2")
    expect(page.get_by_text(message)).to_have_count(0)


@pytest.mark.parametrize("name", ["Prize, exact value", "Seed"])
def test_a_refusal_does_not_outlast_a_link(demo, name):
    page = demo.open("#demo?total=6")
    box(demo, name).fill("many")
    box(demo, name).press("Enter")
    expect(page.locator(".refusal:visible")).to_have_count(1)
    demo.open("#demo?total=7")
    expect(page.locator(".refusal:visible")).to_have_count(0)


def test_many_refused_lines_stay_to_be_mended(demo):
    page = demo.open("#demo?total=3")
    box(demo, "Note").fill("long\n" * 20)
    demo.press("Pay")
    expect(box(demo, "Note")).to_have_attribute("aria-invalid", "true")
    expect(box(demo, "Note")).to_have_value("long\n" * 20)
    box(demo, "Note").fill("")
    demo.press("Pay")
    expect(page.locator(".refusal:visible")).to_have_count(0)


def test_undo_is_in_view_names_its_step_and_goes_back_several(demo):
    page = demo.open("#demo?total=4")
    page.get_by_role("switch", name="Bold").click()
    demo.press("Right")
    for label in ("Side", "Bold"):
        expect(page.locator(".undo-pill")).to_contain_text(f"the change to “{label}”")
        expect(demo.button("Undo")).to_be_in_viewport()
        demo.press("Undo") if label == "Side" else page.keyboard.press("Control+z")
    expect(page.get_by_role("switch", name="Bold")).not_to_be_checked()
    expect(page).to_have_url(re.compile(r"#demo\?total=4$"))


def test_text_stays_text_and_outlasts_a_reload_and_saved_work_can_be_had_and_deleted(demo):
    page = demo.open("#demo?total=5")
    box(demo, "Note").fill("<b>hi</b>")
    demo.button("Save").tap()
    demo.press("Copy link")
    demo.notice("Your note won’t travel.")
    demo.reload()
    expect(page.get_by_text("Note: <b>hi</b>")).to_be_visible()
    assert demo.download("Download <b>hi</b>") == b"<b>hi</b>"
    demo.press("Delete <b>hi</b>")
    expect(page.locator(".saved-list li")).to_have_count(0)
    demo.press("Undo")
    expect(page.locator(".saved-list li")).to_have_count(1)
