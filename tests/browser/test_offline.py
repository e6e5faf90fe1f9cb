"""After one visit the workshop needs no network, and a new deployment replaces it whole."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from browser.harness import Host, Visitor
from qworkshop.site import build
from qworkshop.stations.catalogue import STATIONS


def test_one_visit_is_enough_and_a_new_version_takes_over_whole(browser, tmp_path, monkeypatch):
    build.build_site(tmp_path)
    with Host(tmp_path) as host, Visitor(browser, host.address) as visitor:
        page = visitor.open("#bench")
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
        (old_version,) = page.evaluate("caches.keys()")

        ours = build.first_party_files
        monkeypatch.setattr(build, "first_party_files", lambda lib: ours(lib) | {"new.txt": b"new"})
        build.build_site(tmp_path)
        (new_app,) = (folder.name for folder in tmp_path.glob("app-*"))
        visitor.reload()
        assert new_app in page.content()
        page.evaluate("""async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            while (!registration.waiting) await new Promise((next) => setTimeout(next, 50));
        }""")

        # The new version waits for the old one's last tab to close. Then the host goes away.
        page.close()
        visitor.page = page = visitor.context.new_page()
        outside = urljoin(host.address, "/outside-the-workshop")
        visitor.own_addresses.append(outside)
        blank = '<link rel="icon" href="data:,">'
        page.route(outside, lambda route: route.fulfill(content_type="text/html", body=blank))
        page.goto(outside)
        page.evaluate(
            """async (old) => {
                while (await caches.has(old)) await new Promise((next) => setTimeout(next, 50));
            }""",
            old_version,
        )
        page.unroute(outside)
        host.faults = {"": "missing"}
        visitor.context.set_offline(True)
        for station in STATIONS:
            visitor.open(f"#{station}")
        assert new_app in page.content()
        assert len(page.evaluate("caches.keys()")) == 1

        visitor.open("#arcade")
        visitor.press("Load trained brain")
        assert visitor.until("arcade-exam-cleared", lambda share: share > 0.5)
