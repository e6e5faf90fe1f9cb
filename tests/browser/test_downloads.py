"""A download that stalls, a deployment under an open tab, and what an iPad's workers are told."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from browser import harness
from browser.harness import Host, Visitor


@pytest.mark.thorough
def test_a_stalled_download_offers_a_retry_and_goes_on_if_it_can(browser, site, monkeypatch):
    flowing = threading.Event()

    def stalling(handler, source, destination):
        content = source.read()
        destination.write(content[:1000])
        if handler.path.endswith("panel.zst"):
            flowing.wait(harness.PATIENCE)
        destination.write(content[1000:])

    monkeypatch.setattr(harness.PlainHandler, "copyfile", stalling)
    with Host(site) as host, Visitor(browser, host.address) as visitor:
        visitor.page.goto(host.address)
        expect(visitor.page.get_by_role("alert")).to_contain_text("may have stalled", timeout=60_000)
        expect(visitor.button("Retry")).to_be_visible()
        flowing.set()
        visitor.ready()
        expect(visitor.button("Retry")).to_be_hidden()


def test_after_a_deployment_a_tab_with_no_offline_copy_says_to_reload(browser, site, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    with Host(tmp_path) as host, Visitor(browser, host.address, service_workers="block") as visitor:
        page = visitor.open("#arcade")
        (app,) = tmp_path.glob("app-*")
        app.rename(tmp_path / "app-0123456789ab")
        index = tmp_path / "index.html"
        index.write_text(index.read_text("utf-8").replace(app.name, "app-0123456789ab"), "utf-8")
        visitor.press("Load trained brain")
        visitor.notice("has been updated since this tab was opened. Reload")
        page.get_by_role("link", name="Forge", exact=True).click()
        expect(page.locator("#failure")).to_contain_text("has been updated since this tab was opened")
        visitor.errors.clear()


@pytest.mark.thorough
def test_every_python_is_told_the_touch_points_by_which_pyodide_knows_an_ipad(browser, host):
    with Visitor(browser, host.address) as visitor:
        visitor.page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
        page = visitor.open("#forge")
        visitor.press("Check")
        expect(page.get_by_text("written yet")).to_be_visible()
        assert len(page.workers) >= 2
        assert {worker.evaluate("navigator.maxTouchPoints") for worker in page.workers[:2]} == {5}
