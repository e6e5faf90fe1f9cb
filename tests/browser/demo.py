"""Builds the site with one more station, `#demo`."""

from unittest.mock import patch

from qworkshop.site import build, first_party
from qworkshop.stations.catalogue import STATIONS, Entry

CATALOGUE = "qworkshop/stations/catalogue.py"
FIELDS = ("Demo", "", "qworkshop.stations.demo.view:Demo", "")


def build_with_demo(view, folder):
    """`view` is the source of a module with a class named Demo."""
    pack = first_party._pack

    def pack_with_demo(python, lib):
        listed = python[CATALOGUE] + f"STATIONS['demo'] = Entry{FIELDS!r}".encode()
        return pack(python | {CATALOGUE: listed, "qworkshop/stations/demo/view.py": view.encode()}, lib)

    with patch.dict(STATIONS, demo=Entry(*FIELDS)), patch.object(first_party, "_pack", pack_with_demo):
        build.build_site(folder)
