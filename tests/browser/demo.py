"""Builds the site with one more station, `#demo`."""

from unittest.mock import patch

from qworkshop.site import build
from qworkshop.stations.catalogue import STATIONS, Entry

CATALOGUE = "qworkshop/stations/catalogue.py"
FIELDS = ("Demo", "", "qworkshop.stations.demo.view:Demo", "")


def build_with_demo(view, folder):
    """`view` is the source of a module with a class named Demo."""
    python = build.python_files()
    python[CATALOGUE] += f"STATIONS['demo'] = Entry{FIELDS!r}".encode()
    python["qworkshop/stations/demo/view.py"] = view.encode()
    with patch.dict(STATIONS, demo=Entry(*FIELDS)), patch.object(build, "python_files", lambda: python):
        build.build_site(folder)
