"""A wheel, installed into a clean environment outside the checkout, serves a working page."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from browser.harness import Visitor

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_runs_its_commands_and_serves_the_page(browser, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    uv, scripts = find_uv_bin(), tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, CHECKOUT)
    run(uv, "venv", "--quiet", "--python", sys.executable, "env")
    run(uv, "pip", "install", "--quiet", "--python", "env", *tmp_path.glob("*.whl"))
    qworkshop = scripts / "qworkshop"

    (tmp_path / "world.txt").write_text("S.G")
    assert json.loads(run(qworkshop, "solve", "world.txt", "--gamma", "0.5", "--json"))["values"] == [
        [5, 10, 0]
    ]
    assert json.loads(run(qworkshop, "exam", "arcade", "--games", "20", "--json"))["mean_cleared"] > 0.8
    assert (
        json.loads(run(qworkshop, "exam", "four-ghosts", "--random", "--games", "2", "--json"))["games"] == 2
    )

    serve = [qworkshop, "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            with Visitor(browser, address) as visitor:
                visitor.open("#bench?gamma=0.5")
                assert visitor.readout("bench-gamma") == 0.5
        finally:
            server.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        assert os.name == "nt" or (server.stdout.read().strip(), server.wait()) == ("Stopped.", 0)
