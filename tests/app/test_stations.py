"""What holds for the code of every station."""

import re
import subprocess
import sys
from pathlib import Path

import qworkshop

PACKAGE = Path(qworkshop.__path__[0])
NEEDS_NO_PANEL = {"settings", "state", "model", "panes", "tries", "worker", "cards", "pages", "preview"}


def sources(pattern):
    return [path for folder in ("stations", "components") for path in (PACKAGE / folder).rglob(pattern)]


def test_state_and_wording_need_no_panel():
    names = [path.relative_to(PACKAGE.parent).with_suffix("").parts for path in sources("*.py")]
    plain = [".".join(parts) for parts in names if "markup" in parts or NEEDS_NO_PANEL & set(parts[3:4])]
    assert len(plain) > 50
    script = f"import sys; sys.modules['panel'] = None; import {', '.join(plain)}"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_no_station_writes_a_control_as_html():
    """A component with a script of its own, such as the Four ghosts screen with its pad, may."""
    texts = {path: path.read_text("utf-8") for path in (PACKAGE / "stations").rglob("*.py")}
    writing = [path for path, text in texts.items() if re.search(r"<(button|input|select|textarea)\b", text)]
    assert [path for path in writing if '    script = "' not in texts[path]] == []


def test_every_component_that_a_drawer_could_use_is_defined_before_the_first_document():
    station = (PACKAGE / "stations/station.py").read_text("utf-8")
    for path in sources("*.py"):
        if re.search(r'^    script = "', path.read_text("utf-8"), re.MULTILINE):
            assert path.parent.name != "drawers"
            assert path.parent.name != "components" or f"components.{path.stem} import" in station
