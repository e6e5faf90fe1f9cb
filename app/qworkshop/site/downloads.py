"""Gets the packages in `pins.toml`, checks their hashes, and reads the files inside."""

import hashlib
import sys
import tarfile
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path

from qengine.errors import InputError
from qworkshop.site.tools import Files, cached, run, run_node
from qworkshop.terminal import say

PINS_FILE = Path(__file__).with_name("pins.toml")
PAGE_PYTHON = "3.14"


@dataclass(frozen=True)
class Pin:
    name: str
    source: str
    version: str
    sha256: str
    platform: str = "pyemscripten_2026_0_wasm32"
    part: str = ""
    """One of the parts in `their_python.py`, or "editor". The build asks for the other packages by name."""

    def archive(self) -> Path:
        return next(cached(f"packages/{self.sha256[:16]}", self._download).glob("[!.]*"))

    def files(self) -> Files:
        if self.source == "pip":
            with zipfile.ZipFile(self.archive()) as wheel:
                return {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/")}
        with tarfile.open(self.archive()) as package:
            return {
                member.name.removeprefix("package/"): content.read()
                for member in package
                if (content := package.extractfile(member))
            }

    def _download(self, folder: Path) -> None:
        say(f"  downloading {self.name} {self.version}")
        purpose = f"download {self.name} {self.version}; the first build needs a network connection"
        if self.source == "npm":
            run_node("npm", ["pack", f"{self.name}@{self.version}", "--fetch-retries=1"], purpose, cwd=folder)
        else:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1"]
            target = ["--python-version", PAGE_PYTHON, "--platform", self.platform, "--dest", str(folder)]
            run([*pip, *target, f"{self.name}=={self.version}"], purpose)
        if hashlib.sha256(next(folder.iterdir()).read_bytes()).hexdigest() != self.sha256:
            raise InputError(f"the download of {self.name} {self.version} does not match its pinned hash")


PINS = {name: Pin(name, **fields) for name, fields in tomllib.loads(PINS_FILE.read_text("utf-8")).items()}


def pins_for(part: str) -> dict[str, Pin]:
    return {name: pin for name, pin in PINS.items() if pin.part == part}
