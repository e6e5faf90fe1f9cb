"""The manual's links open, and its example station works."""

import re

import pytest
from playwright.sync_api import expect

from browser.demo import build_with_demo
from browser.harness import Host, Visitor
from qworkshop.stations.catalogue import STATIONS
from settings_tables import DOCS


def test_every_link_in_the_manual_opens_without_complaint(visitor):
    manual = "\n".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    links = re.findall(rf"(?:`|^|/)(#(?:{'|'.join(STATIONS)})\?[^`\s\"…]+)", manual, re.MULTILINE)
    links = sorted({link for link in links if "NAME" not in link})
    assert len(links) > 20
    for link in links:
        page = visitor.open(link)
        assert page.locator(".notice.problem").all_inner_texts() == [], link
        expect(page.locator(f"[data-station={link[1:].partition('?')[0]}] .mount")).to_be_visible()


@pytest.mark.thorough
def test_the_example_station_works_as_written(browser, tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.DOTALL)
    build_with_demo(example, tmp_path)
    with Host(tmp_path) as host, Visitor(browser, host.address) as visitor:
        page = visitor.open("#demo?gamma=0.5")
        expect(page.get_by_text("The target is 6.")).to_be_visible()
        visitor.type_value("Discount γ", "0,2")
        expect(page.get_by_text("The target is 3.")).to_be_visible()
