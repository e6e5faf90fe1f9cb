"""Drives each station in WebKitGTK, from Debian's webkit2gtk-driver and xvfb packages.

xvfb-run uv run --group test --with selenium python tests/try_webkit.py
"""

import shutil
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from browser.harness import PATIENCE, Host
from qworkshop.site.build import build_site

EVERYTHING = """
const inside = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
    each.shadowRoot ? [each, ...inside(each.shadowRoot)] : [each]);
const everything = inside(document);
"""
CHECKS = [
    ("#bench?gamma=0.5", [], "bench-gamma", 0.5),
    ("#tank", ["Sweep"], "tank-known", 1),
    ("#arcade?senses=compass", ["Turbo", "Start training"], "arcade-exam-cleared", 0.9),
    ("#four-ghosts", [], "four-score", 100),
    ("#blackboard?card=ordinary&steps=9", [], "blackboard-answer", 5.5),
]


def check(browser, address, buttons, readout, at_least):
    def run(script, *arguments):
        return browser.execute_script(EVERYTHING + script, *arguments)

    def until(script, *arguments):
        return WebDriverWait(browser, PATIENCE).until(lambda _: run(script, *arguments))

    browser.get(address)
    until("return document.documentElement.dataset.state !== 'loading'")
    assert not (reason := run("return document.getElementById('failure-reason').textContent")), reason
    for name in buttons:
        run("everything.find((e) => e.matches('button') && e.textContent === arguments[0]).click()", name)
    find = "everything.find((e) => e.dataset.readout === arguments[0])"
    until(f"return Number({find}?.dataset.value) >= arguments[1]", readout, at_least)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as site, Host(site) as host:
        build_site(Path(site))
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as browser:
            for fragment, *rest in CHECKS:
                check(browser, host.address + fragment, *rest)
                print(f"WebKitGTK {browser.capabilities['browserVersion']}: {fragment} works")
