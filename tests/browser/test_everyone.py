"""Every station on a phone, by keyboard, and under axe-core, with all its drawers open."""

import pytest

from browser.harness import PHONE, Visitor
from qworkshop.site.downloads import Pin
from qworkshop.stations.catalogue import STATIONS

AXE = Pin("axe-core", "npm", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")

FOCUS = """() => {
    let focused = document.activeElement;
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    const { outlineStyle, outlineWidth } = getComputedStyle(focused);
    // The body has the focus only when a passing control, such as "Stop here", has just gone.
    const visible = focused === document.body || (outlineStyle !== "none" && outlineWidth !== "0px");
    return { name: focused.ariaLabel ?? focused.textContent.trim().slice(0, 40), visible };
}"""


@pytest.fixture(scope="module")
def phone(browser, host):
    with Visitor(browser, host.address, reduced_motion="reduce", **PHONE) as visitor:
        visitor.open().evaluate(AXE.files()["axe.min.js"].decode())
        yield visitor


@pytest.mark.parametrize("station", STATIONS)
@pytest.mark.thorough
def test_tab_walks_through_a_station_with_visible_focus_and_no_trap(phone, station):
    page = phone.open(f"#{station}")
    page.locator("h1:visible").focus()
    stops = []
    while len(stops) < 150 and (not stops or stops[-1]["name"] != "Licences"):
        page.keyboard.press("Tab")
        stops.append(page.evaluate(FOCUS))
    assert stops[-1]["name"] == "Licences"
    assert len(stops) > 10
    assert [stop["name"] for stop in stops if not stop["visible"]] == []


@pytest.mark.parametrize("station", STATIONS)
def test_a_station_fits_a_phone_and_passes_axe_in_both_themes(phone, station):
    page = phone.open(f"#{station}")
    closed = page.locator("details.drawer:not([open]) > summary:visible")
    while closed.count():
        closed.first.tap()
    for drawer in page.locator("details.drawer[open]:visible > div").all():
        drawer.locator(".stack").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [
            (rule["id"], node["html"][:150])
            for rule in found
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]
        assert serious == []
    assert "NaN" not in page.locator("main").aria_snapshot()
