"""The benchmark's apparatus: a host like GitHub Pages, a browser with a disk cache, and stopwatches."""

import gzip
import json
import mimetypes
import re
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote

from browser.harness import Visitor, chromium_path
from qworkshop.site.build import site_files
from qworkshop.site.server import Handler, Server

HERE = Path(__file__).parent
REFERENCE = 1750  # The yardstick's updates a second on the machine for which the targets were set.

STOPWATCHES = """
addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document.documentElement, { attributeFilter: ["data-state"] }));

/** Milliseconds from the action until the element has changed and the next frame is painted. */
window.untilPainted = (element, action) => new Promise((done) => {
    const began = performance.now();
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    observer.observe(element, { attributes: true, characterData: true, childList: true, subtree: true });
    action();
});
"""

IN_WORKER = """async (source) => {
    const site = JSON.parse(document.getElementById("site").textContent);
    const address = (path) => new URL(path, location.href).href;
    const sizes = Object.fromEntries(Object.entries(site.sizes).map(([path, size]) => [address(path), size]));
    const config = { lib: address(`${site.lib}/`), app: address(`${site.app}/`), sizes };
    const script = `import { bootPython } from "${config.app}workers/boot.js";
        onmessage = async ({ data: [config, source] }) => {
            const python = await bootPython(config, ["app.pack", "app-rest.pack"], {});
            python.runPython("gc.freeze(); gc.enable()");
            try { postMessage({ result: python.runPython(source) }) }
            catch (error) { postMessage({ error: error.message }) }
        }`;
    const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    worker.postMessage([config, source]);
    const { data } = await new Promise((done) => (worker.onmessage = done));
    worker.terminate();
    if (data.error) throw new Error(data.error);
    return data.result;
}"""


@dataclass
class Figure:
    """A row of the table. A probe takes the `Lab` and yields these. Modules list probes in `PROBES`."""

    what: str
    value: float
    unit: str
    target: str = "–"
    scaling: int = 0
    """1 for a time and −1 for a rate, which are scaled by the yardstick; 0 for anything else."""


class GzipHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        lab, name = self.server.lab, unquote(self.path).lstrip("/") or "index.html"
        content = lab.gzipped[name]
        lab.sent.setdefault(name, (time.time(), len(content)))
        lab.travel(0, lab.round_trip)
        self.send_response(200)
        kind = Handler.extensions_map.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(content), 1 << 16):
            chunk = content[start : start + (1 << 16)]
            lab.travel(len(chunk))
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Lab:
    def __init__(self, playwright, most_seeds=None):
        self.playwright, self.most_seeds = playwright, most_seeds
        self.gzipped = {name: gzip.compress(content, 6) for name, content in site_files().items()}
        self.sent, self.pace = {}, 1.0  # The pace is the latest yardstick, as a share of the reference.
        self.bits_a_second, self.round_trip, self._line_free = None, 0, 0
        self._line = threading.Lock()
        server = Server(("127.0.0.1", 0), GzipHandler)
        server.lab, self.address = self, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def seeds(self, count):
        """None of them is used for tuning."""
        return range(101, 101 + count)[: self.most_seeds]

    @contextmanager
    def slow_line(self, pace=1.0):
        """20 Mbit/s with a 20 ms round trip, or a line that is slower in both by `pace`."""
        self.bits_a_second, self.round_trip, self.sent = 20e6 * pace, 0.02 / pace, {}
        try:
            yield
        finally:
            self.bits_a_second = None

    def travel(self, size, delay=0):
        """All downloads share one line. The browser's own throttle doesn't reach its workers."""
        if self.bits_a_second:
            with self._line:
                # Credit for a little idle time makes up for sleeps that overrun.
                start = max(self._line_free, time.monotonic() - 0.02)
                self._line_free = done = start + 8 * size / self.bits_a_second
            time.sleep(max(done - time.monotonic(), 0) + delay)

    @contextmanager
    def visit(self, **options):
        """A new browser with a new profile on disk, as a private window has no code cache."""
        with tempfile.TemporaryDirectory() as profile:
            self._profile = profile
            with Visitor(self, self.address, **options) as visitor:
                visitor.context.add_init_script(STOPWATCHES)
                yield visitor

    def new_context(self, **options):
        chromium = self.playwright.chromium
        return chromium.launch_persistent_context(
            self._profile, executable_path=chromium_path(self.playwright), **options
        )

    def yardstick(self):
        with self.visit() as visitor:
            rate = visitor.page.evaluate(
                (HERE / "plain_dqn.js").read_text() + "; plainDqnUpdatesPerSecond(2)"
            )
        self.pace = rate / REFERENCE
        return rate

    def in_pyodide(self, call):
        """The result of a call to a function of `engine_jobs.py`, in a worker like the page's own."""
        with self.visit(service_workers="block") as visitor:
            source = (HERE / "engine_jobs.py").read_text("utf-8") + f"\nimport json; json.dumps({call})"
            return json.loads(visitor.open("#bench").evaluate(IN_WORKER, source))

    def tab_megabytes(self):
        """The private and the whole resident memory of the renderer that holds the page and its workers.

        The first is what the browser's task manager shows. The second adds the browser's own program, which
        all tabs share. Linux only.
        """
        ours = ["pgrep", "-f", f"type=renderer.*{self._profile}|{self._profile}.*type=renderer"]
        found = subprocess.run(ours, capture_output=True, text=True, check=True).stdout.split()
        sizes = []
        for process in found:
            status = Path(f"/proc/{process}/status").read_text()
            sizes.append(
                [int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024 / 1e6 for name in ("RssAnon", "VmRSS")]
            )
        return max(sizes)
