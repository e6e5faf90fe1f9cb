"""A visitor in Debian's WebKitGTK, the nearest thing to Safari that runs here. Playwright can't drive it."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from browser.harness import PATIENCE, Visitor, install_from_debian

EVERYTHING = """
const inside = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
    each.shadowRoot ? [each, ...inside(each.shadowRoot)] : [each]);
const find = (selector, text) => inside(document).find((each) =>
    each.matches(selector) && each.getClientRects().length && (!text || text((each.innerText ?? "").trim())));
"""


@contextmanager
def webkit_visitor(address):
    for program, package in (("WebKitWebDriver", "webkit2gtk-driver"), ("Xvfb", "xvfb")):
        if not shutil.which(program):
            install_from_debian(package)
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
                yield WebKitVisitor(driver, address)
        finally:
            screen.terminate()


class WebKitVisitor(Visitor):
    """It stands in for its own `page`, with the little of Playwright's that a `Visitor` uses."""

    def __init__(self, driver, address):
        self.driver, self.address, self.errors, self.page = driver, address, [], self
        self.own_addresses = []
        self.goto, self.reload = driver.get, lambda: (driver.refresh(), self.ready())

    @property
    def url(self):
        return self.driver.current_url

    def evaluate(self, function, argument=None):
        plain = "(result) => (result instanceof Event ? null : result)"  # WebDriver can't return an event.
        return self.driver.execute_script(
            f"return Promise.resolve(({function})(arguments[0])).then({plain})", argument
        )

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def ready(self):
        state = wait_for(self, "document.documentElement.dataset.state?.replace('loading', '')")
        assert state == "ready", self.evaluate("() => document.getElementById('failure').textContent")
        return self

    def press(self, name):
        button = wait_for(self, "find('button:enabled', (text) => text === wanted)", name)
        self.evaluate("(button) => button.scrollIntoView({ block: 'center', behavior: 'instant' })", button)
        webdriver.ActionChains(self.driver).click(button).perform()

    def type_value(self, label, text):
        box = wait_for(self, "find(wanted)", f"input[aria-label='{label}, exact value']")
        self.evaluate("(box) => (box.focus(), box.select())", box)
        webdriver.ActionChains(self.driver).send_keys(text, Keys.ENTER).perform()

    def readout(self, name):
        found = wait_for(
            self, "[inside(document).find((e) => e.dataset.readout === wanted)?.dataset.value]", name
        )
        return float(found[0]) if found[0] else None


def wait_for(visitor, expression, wanted=None):
    """In any browser, the first true value of an expression that may use `find` and `wanted`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := visitor.page.evaluate(f"(wanted) => {{ {EVERYTHING} return {expression} }}", wanted)):
        assert time.monotonic() < deadline, f"{expression} never came true for {wanted!r}"
        visitor.page.wait_for_timeout(100)
    return found
