"""Driving the built site as a person would."""

import os
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from playwright.sync_api import expect

from qworkshop.site.server import Server

SUB_PATH = "/course/workshop/"
PATIENCE = 120  # seconds, for a slow and busy machine
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(playwright))


def chromium_path(playwright):
    """Chromium from PATH, or Playwright's own, or else Debian's."""

    def found():
        own = Path(playwright.chromium.executable_path)
        return shutil.which("chromium") or (own if own.exists() else None)

    if not found() and not install_from_playwright("chromium"):
        install_from_debian("chromium")
    return found()


def launch_firefox(playwright):
    """The Firefox that people use, driven over WebDriver BiDi, or else Playwright's own build."""

    def found():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    if not found() and not install_from_playwright("firefox"):
        install_from_debian("firefox-esr")
    if found():
        return playwright.firefox.launch(channel="moz-firefox", executable_path=found())
    return playwright.firefox.launch()


def install_from_playwright(browser):
    command = [sys.executable, "-m", "playwright", "install", "--with-deps", browser]
    return subprocess.run(command, check=False).returncode == 0


def install_from_debian(package):
    root = [] if os.geteuid() == 0 else ["sudo"]
    subprocess.run([*root, "apt-get", "update"], check=True)
    subprocess.run([*root, "apt-get", "-o", "DPkg::Lock::Timeout=300", "install", "-y", package], check=True)


class Host:
    """A plain static host. `faults` maps the end of a path to "missing" or "cut"."""

    def __init__(self, folder):
        self.folder, self.faults, self.requests = folder, {}, []
        self.server = Server(("127.0.0.1", 0), partial(PlainHandler, self))
        self.address = f"http://127.0.0.1:{self.server.server_port}{SUB_PATH}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()


class PlainHandler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args):
        self.host = host
        super().__init__(*args, directory=host.folder)

    def fault(self):
        return next((fault for end, fault in self.host.faults.items() if self.path.endswith(end)), None)

    def translate_path(self, path):
        self.host.requests.append(path)
        inside = path.startswith(SUB_PATH) and self.fault() != "missing"
        return super().translate_path(path.replace(SUB_PATH, "/", 1) if inside else "/no-such-file")

    def copyfile(self, source, destination):
        content = source.read()
        destination.write(content[: len(content) // 2] if self.fault() == "cut" else content)

    def log_message(self, *_):
        pass


class Visitor:
    def __init__(self, browser, address, **options):
        self.address, self.errors = address, []
        self.own_addresses = [address, "blob:", "data:"]
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
        self.context.set_default_timeout(PATIENCE * 1000 / 2)
        self.context.on("request", self._requested)
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda event: self.errors.append(event.error.stack or str(event.error)))
        self.page = self.context.new_page()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        if not failure:
            self.check_clean()

    def _logged(self, message):
        python_complains = "Traceback" in message.text or "Warning:" in message.text
        if message.type == "error" or python_complains:
            self.errors.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(tuple(self.own_addresses)):
            self.errors.append(f"outside request: {request.url}")

    def check_clean(self):
        errors, self.errors[:] = list(self.errors), []
        assert not errors, "\n".join(errors)

    def open(self, fragment=""):
        """Follows a link and waits until its station is ready. On a live page this doesn't reload."""
        if self.page.url.startswith(self.address):
            self.page.evaluate(
                """(fragment) => new Promise((done) => {
                    history.pushState(null, "", "#elsewhere");
                    addEventListener("hashchange", done, { once: true });
                    location.replace(fragment || "#");
                })""",
                fragment,
            )
        else:
            self.page.goto(self.address + fragment)
        return self.ready()

    def ready(self):
        settled = "document.documentElement.dataset.state?.replace('loading', '')"
        state = self.page.wait_for_function(settled, polling=20, timeout=PATIENCE * 1000).json_value()
        assert state == "ready", "\n".join([self.page.inner_text("#failure"), *self.errors])
        return self.page

    def reload(self):
        self.page.reload()
        return self.ready()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def open_drawer(self, title):
        summary = self.page.locator("summary:visible", has_text=title).first
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()

    def type_value(self, label, text):
        """Types into the box beside a slider."""
        box = self.page.get_by_role("textbox", name=f"{label}, exact value", exact=True)
        box.select_text()
        box.press_sequentially(text)
        box.press("Enter")

    def readout(self, name):
        value = self.page.locator(f"[data-readout={name}]").first.get_attribute("data-value")
        return float(value) if value else None

    def until(self, name, holds):
        """Waits for a readout to satisfy `holds`, and returns it."""
        deadline = time.monotonic() + PATIENCE
        while (value := self.readout(name)) is None or not holds(value):
            assert time.monotonic() < deadline, f"{name} is still {value}\n" + "\n".join(self.errors)
            self.page.wait_for_timeout(50)
        return value

    def notice(self, text):
        expect(self.page.locator(".notice", has_text=text).last).to_be_visible()

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path().read_bytes()

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
