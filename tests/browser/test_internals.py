"""What we rely on in Panel, Bokeh and Pyodide beyond their documentation. See docs/architecture.md."""

import re

import pytest
from playwright.sync_api import expect

from browser.demo import build_with_demo
from browser.harness import Host, Visitor
from settings_tables import DOCS

# Records the page's patches, and whether the Bench was drawn at the moment it was called ready.
WIRETAP = """
    window.wire = { up: [] };
    window.Worker = class extends Worker {
        postMessage(data, transfer) {
            if (/^{"type":"patch"/.test(data)) wire.up.push(data);
            super.postMessage(data, transfer);
        }
    };
    const deep = (root) =>
        [...(root?.querySelectorAll("*") ?? [])].flatMap((each) => [each, ...deep(each.shadowRoot)]);
    new MutationObserver(() => {
        if (document.documentElement.dataset.state !== "ready") return;
        const bench = document.querySelector("[data-station=bench] .mount");
        wire.drawnWhenReady ??= deep(bench).some((each) => each.type === "range");
    }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""

PROBE = """
from qengine.settings import Settings
from qworkshop.components.layout import Swap, stack
from qworkshop.keeping.keeper import Keeper
from qworkshop.runtime.router import router
from qworkshop.stations.station import Station

class DemoState(Keeper):
    name, settings_class = "demo", Settings

class Demo(Station):
    keeper_class = DemoState

    def layout(self):
        place = Swap()

        def count():
            models = router.bridges["demo"].document.models
            place.put(f"{len(models) - len(models.synced_references)} models count as unsent")

        return stack(self.button("Add", lambda: place.put(self.button("Late", count))), place)
"""


@pytest.fixture(scope="module")
def tapped(browser, tmp_path_factory):
    build_with_demo(PROBE, site := tmp_path_factory.mktemp("probe"))
    with Host(site) as host, Visitor(browser, host.address) as visitor:
        visitor.context.add_init_script(WIRETAP)
        visitor.open("#bench")
        yield visitor


def test_each_internal_is_used_only_where_the_manual_says():
    section = (DOCS / "architecture.md").read_text("utf-8").split("internals\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(.*?)` \| (.*?) \|", section, re.MULTILINE)
    assert len(rows) >= 5
    sources = {
        path.relative_to(DOCS.parent).as_posix(): path.read_text("utf-8")
        for folder in ("app", "static")
        for path in (DOCS.parent / folder).rglob("*")
        if path.suffix in (".py", ".js")
    }
    for home, names in rows:
        for name in re.findall("`(.*?)`", names):
            used = re.compile(rf"\b{re.escape(name)}\b")
            assert [file for file, text in sources.items() if used.search(text)] == [home], name


def test_ready_means_drawn(tapped):
    assert tapped.page.evaluate("wire.drawnWhenReady")


def test_components_have_our_stylesheet_and_link_none_of_panels(tapped):
    assert tapped.button("Nudge").evaluate("button => getComputedStyle(button).borderRadius") == "8px"
    assert tapped.page.locator(".mount link[rel=stylesheet]").count() == 0


def test_messages_reach_python_and_come_back(tapped):
    tapped.open("#bench?reveal=0")
    tapped.press("Reveal")
    assert tapped.until("bench-guess", lambda guess: True) is not None
    expect(tapped.button("Reveal")).to_be_focused()  # Python sent a message that asks for this.


def test_a_drawer_is_not_rebuilt_when_its_content_arrives(tapped):
    page = tapped.open("#tank")
    drawer = page.locator("details.drawer:visible").first.element_handle()
    drawer.query_selector("summary").click()
    page.locator("details.drawer[open] .stack").first.wait_for()
    assert drawer.evaluate("drawer => drawer.isConnected")


def test_a_model_that_arrives_late_is_never_sent_whole_again(tapped):
    page = tapped.open("#demo")
    tapped.press("Add")
    tapped.press("Late")
    expect(page.get_by_text("0 models count as unsent")).to_be_visible()
    (press,) = page.evaluate("wire.up.slice(-1)")
    assert "button_click" in press and "Late" not in press


def test_a_chart_can_be_had_as_a_picture(tapped):
    page = tapped.open("#bench?nudges=3")
    with page.expect_download() as started:
        page.get_by_role("button", name="PNG of").first.click()
    picture = started.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 5000
