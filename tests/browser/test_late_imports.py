"""Python that the first screen doesn't need arrives when it is imported, in any worker and offline too."""

import gzip
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from browser.demo import build_with_demo
from browser.harness import SUB_PATH, Host, Visitor, launch_firefox
from browser.webkit import wait_for, webkit_visitor

NOTE_LOADER = """new MutationObserver(() => {
    window.loader ??= document.getElementById("loading-text")?.textContent.match(/.* MB/)?.[0];
}).observe(document, { subtree: true, childList: true })"""

PROBE = """
from qengine.settings import Settings
from qworkshop.components.layout import stack
from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.workers import run_jobs
from qworkshop.runtime import page
from qworkshop.stations.station import Station

POLE = '''
import numpy as np
from qengine import InputError
from qengine.gym import gymnasium

assert np.linalg.solve([[2, 0], [1, 1]], [4, 5]).tolist() == [2, 3]
sensed = gymnasium.make("CartPole-v1").reset(seed=0)[0]
raise InputError(f"{where}: {len(np.fft.fft(sensed))} senses and {'é'.encode('cp1252')[0]}")
'''

class DemoState(Keeper):
    name, settings_class = "demo", Settings

class Demo(Station):
    keeper_class = DemoState

    def layout(self):
        async def behind():
            await run_jobs(page, exec, [(POLE, {"where": "Behind"})], print)

        here = self.button("Here", lambda: exec(POLE, {"where": "Here"}))
        return stack(here, self.button("Behind", behind))
"""


@pytest.fixture(scope="module")
def demo_site(tmp_path_factory):
    build_with_demo(PROBE, site := tmp_path_factory.mktemp("late"))
    return site


def test_the_first_screen_takes_under_9_mb_and_the_loader_counts_the_same(browser, site):
    with Host(site) as host, Visitor(browser, host.address, service_workers="block") as visitor:
        visitor.page.add_init_script(NOTE_LOADER)
        page = visitor.open("#bench")
        names = {unquote(path).removeprefix(SUB_PATH) or "index.html" for path in host.requests}
        names -= {name for name in names if name.endswith("app-rest.pack")}  # It follows at once.
        sent = sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in names) / 1e6
        assert sent < 9
        assert abs(int(re.search(r"of (\d+) MB", page.evaluate("loader"))[1]) - sent) < 0.7
        visitor.press("Nudge")
        page.get_by_role("button", name="PNG of").wait_for()
        for station in ("start", "arcade"):
            visitor.open(f"#{station}")
        assert not [path for path in host.requests if re.search("(?<!app)-rest|gymnasium", path)]


def import_in_both_workers(visitor):
    for where in ("Here", "Behind"):
        visitor.press(where)
        wait_for(visitor, "!!find('.notice', (text) => text.includes(wanted))", f"{where}: 4 senses and 233")


@pytest.mark.thorough
def test_a_failed_download_is_named_and_later_imports_work_with_no_network(browser, demo_site):
    with Host(demo_site) as host, Visitor(browser, host.address) as visitor:
        host.faults = {"gymnasium.pack": "cut"}
        page = visitor.open("#demo")
        visitor.press("Here")
        visitor.notice("ymnasium.pack could not be downloaded. Check the connection")
        visitor.errors.clear()
        host.faults = {}
        visitor.reload()
        expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=90_000)
        host.faults = {"": "missing"}
        visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
        visitor.context.set_offline(True)
        import_in_both_workers(visitor)


@pytest.mark.thorough
def test_in_firefox_too(playwright, demo_site):
    firefox = launch_firefox(playwright)
    with firefox, Host(demo_site) as host, Visitor(firefox, host.address) as visitor:
        visitor.open("#demo").wait_for_selector("html[data-offline]")
        host.faults = {"": "missing"}
        visitor.context.set_offline(True)
        import_in_both_workers(visitor)


@pytest.mark.thorough
def test_in_webkit_too(demo_site):
    with Host(demo_site) as host, webkit_visitor(host.address) as visitor:
        wait_for(visitor.open("#demo"), "document.documentElement.dataset.offline")
        host.faults = {"": "missing"}
        import_in_both_workers(visitor)
