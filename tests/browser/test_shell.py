"""Loading, links and faults: everything around the stations."""

import re

import pytest
from playwright.sync_api import expect

from browser.harness import Host, Visitor


def test_the_shell_reads_well_without_any_script(browser, host):
    with Visitor(browser, host.address) as visitor:
        visitor.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
        visitor.page.goto(host.address + "#bench")
        expect(visitor.page.get_by_role("heading", name="Bench", exact=True)).to_be_visible()
        expect(visitor.page.locator(".preview:visible")).to_contain_text("target")
        expect(visitor.page.get_by_role("progressbar")).to_be_visible()
        assert visitor.page.get_attribute("html", "data-state") == "loading"


def test_charts_get_their_colours_though_the_stylesheet_comes_last(visitor):
    held = []
    visitor.page.route("**/workshop.css", lambda route: held.append(route), times=1)
    visitor.page.goto(visitor.address + "#blackboard?card=trailing", wait_until="commit")
    visitor.page.wait_for_timeout(1500)
    held[0].continue_()
    expect(visitor.ready().locator("canvas").first).to_be_visible()


def test_opened_as_a_file_it_says_how_to_serve_it(browser, site):
    with Visitor(browser, site.as_uri()) as visitor:
        visitor.page.goto((site / "index.html").as_uri())
        expect(visitor.page.locator("html")).to_have_attribute("data-state", "failed")
        expect(visitor.page.get_by_role("alert")).to_contain_text("python -m http.server")


def test_a_browser_that_lacks_the_themes_colours_is_told_so(visitor):
    visitor.page.add_init_script("CSS.supports = () => false")
    visitor.page.goto(visitor.address)
    expect(visitor.page.get_by_role("alert")).to_contain_text("too old")


@pytest.mark.thorough
def test_a_failed_load_says_why_and_a_retry_works(browser, site):
    with Host(site) as host, Visitor(browser, host.address) as visitor:
        visitor.page.goto("about:blank")
        for file, fault, reason in [
            ("main.js", "missing", "A script did not load"),
            ("start.recording", "missing", "The front page could not be downloaded"),
            ("panel.min.js", "missing", "panel.min.js could not be downloaded"),
            ("numpy.zst", "missing", "numpy.zst could not be downloaded: the server answered 404"),
            ("pyodide.asm.wasm", "cut", "pyodide.asm.wasm broke off"),
            ("panel.zst", "cut", "panel.zst broke off"),
        ]:
            host.faults = {file: fault}
            visitor.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
            visitor.page.goto(host.address)
            expect(visitor.page.get_by_role("alert")).to_contain_text(reason)
            assert visitor.page.get_attribute("html", "data-state") == "failed"
        host.faults = {}
        with visitor.page.expect_navigation():
            visitor.press("Retry")
        visitor.errors.clear()
        visitor.ready()
        assert visitor.readout("start-steps") is not None


def test_a_link_applies_what_is_valid_and_names_the_rest(regular):
    regular.open("#bench?gamma=0.5&<b>bold</b>=1&learning_rate=1e99")
    assert regular.readout("bench-gamma") == 0.5
    regular.notice("no setting named “<b>bold</b>”")
    regular.notice("Learning rate (learning_rate) must be a number")
    regular.open("#pond")
    regular.notice("no station named “pond”")


def test_back_and_forward_restore_stations_and_settings(regular):
    page = regular.open("#bench?gamma=0.25")
    regular.open("#bench?gamma=0.75")
    page.get_by_role("link", name="Ripple Tank", exact=True).click()
    expect(regular.button("Sweep")).to_be_visible()
    page.go_back()
    expect(regular.button("Nudge")).to_be_visible()
    page.go_back()
    assert regular.until("bench-gamma", lambda gamma: gamma != 0.75) == 0.25
    page.go_forward()
    assert regular.until("bench-gamma", lambda gamma: gamma != 0.25) == 0.75


def test_a_copied_link_restores_controls_and_results(regular):
    regular.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = regular.open("#bench?gamma=0.35")
    target = regular.readout("bench-target")
    regular.press("Copy link")
    regular.notice("Link copied")
    fragment = page.evaluate("navigator.clipboard.readText()").removeprefix(regular.address)
    assert fragment.startswith("#bench?v=1&")
    regular.open("#bench?gamma=0.9")
    assert regular.readout("bench-target") != target
    regular.open(fragment)
    assert regular.readout("bench-target") == target
    expect(page.get_by_role("slider", name=re.compile("Discount"))).to_have_value("0.35")
    regular.open(fragment[:-12])
    regular.notice("cut short")


def test_a_fast_drag_ends_on_its_last_value(regular):
    page = regular.open("#bench?gamma=0")
    slider = page.get_by_role("slider", name=re.compile("Discount"))
    slider.evaluate("""async (range) => {
        for (let step = 1; step <= 200; step++) {
            range.value = step / 250;
            range.dispatchEvent(new Event("input"));
            await new Promise((next) => setTimeout(next));
        }
    }""")
    regular.until("bench-gamma", lambda gamma: gamma == 0.8)
    expect(page).to_have_url(re.compile(r"gamma=0\.8$"))
    expect(slider).to_have_value("0.8")


def test_a_chart_saves_as_csv(regular):
    page = regular.open("#bench?gamma=0.9")
    regular.press("Nudge")
    with page.expect_download() as started:
        page.get_by_role("button", name="CSV of").first.click()
    assert started.value.path().read_bytes().startswith("\ufeffseries,".encode())


def test_the_projector_view_keeps_the_station_as_it_is_and_travels_in_the_address(regular):
    page = regular.open("#bench?gamma=0.55")
    size = "parseFloat(getComputedStyle(document.body).fontSize)"
    usual, drawer = page.evaluate(size), page.locator("[data-station=bench] .drawer").first
    regular.press("Projector view")
    expect(page).to_have_url(re.compile(r"#bench\?projector=1&gamma=0.55$"))
    expect(drawer).to_be_hidden()
    assert page.evaluate(size) > 1.25 * usual
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"#bench\?gamma=0.55$"))
    expect(drawer).to_be_visible()
    regular.open("#bench?gamma=0.65&projector=on")
    expect(page.get_by_role("navigation", name="Stations")).to_be_hidden()
    expect(page.locator(".notice", has_text="projector")).to_have_count(0)
    assert regular.readout("bench-gamma") == 0.65


def test_the_theme_switches(regular):
    page = regular.open("#bench")
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    regular.press("Switch between light and dark")
    assert page.evaluate(background) != light
    regular.press("Switch between light and dark")
    assert page.evaluate(background) == light


def test_a_python_exception_is_reported_and_the_page_goes_on(regular):
    page = regular.open("#bench?gamma=0.1")
    page.workers[0].evaluate("""onmessage({ data: '{"type": "no such thing"}' })""")
    regular.notice("KeyError")
    regular.open("#bench?gamma=0.2")
    assert regular.readout("bench-gamma") == 0.2
    with pytest.raises(AssertionError, match="Traceback"):
        regular.check_clean()


def test_a_dead_page_worker_is_noticed_and_a_retry_keeps_the_settings(regular):
    page = regular.open("#bench?gamma=0.45")
    page.workers[0].evaluate("setTimeout(close)")
    expect(page.locator("#failure")).to_contain_text("worker was stopped")
    with page.expect_navigation():
        regular.press("Retry")
    regular.ready()
    assert regular.readout("bench-gamma") == 0.45


def test_one_station_embeds_alone_in_a_sandboxed_frame(browser, host, tmp_path):
    sandbox = "allow-scripts allow-same-origin allow-forms allow-downloads"
    frame = (
        f'<iframe src="{host.address}#tank?embed=1" sandbox="{sandbox}" width="900" height="800"></iframe>'
    )
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    with Host(tmp_path) as course, Visitor(browser, host.address) as visitor:
        visitor.own_addresses.append(course.address)
        visitor.page.goto(course.address)
        tank = visitor.page.frame_locator("iframe")
        tank.get_by_role("button", name="Sweep", exact=True).click()
        expect(tank.locator("[data-readout=tank-known]")).not_to_have_attribute("data-value", "0")
        expect(tank.get_by_role("navigation", name="Stations")).to_be_hidden()


def test_a_link_to_the_station_that_is_showing_starts_at_its_top(regular):
    page = regular.open("#bench?gamma=0.5")
    page.evaluate("scrollTo(0, 400)")
    regular.open("#bench?reveal=0")
    assert page.evaluate("scrollY") == 0
