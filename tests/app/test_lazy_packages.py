"""The build's lazy `__init__.py` must offer what the real one does, and import nothing until asked."""

import importlib
import sys

import pytest

from qengine.errors import InputError
from qworkshop.site.lazy import lazy_init
from qworkshop.site.tools import write_files

SHOP = {
    "shop/__init__.py": b"from . import till\nfrom .config import config, Sign as Note\nfrom .goods import *",
    "shop/till.py": b"coins = 3",
    "shop/config.py": b"config = 'the object'\nSign = 'open'",
    "shop/goods/__init__.py": b"from .fruit import *",
    "shop/goods/fruit.py": b"__all__ = ('apple',)\napple, pip = 'red', 'brown'",
}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    write_files(tmp_path, SHOP | {"shop/__init__.py": lazy_init(SHOP, "shop")})
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("shop")
    for name in imported():
        del sys.modules[name]


def imported():
    return {name for name in sys.modules if name.partition(".")[0] == "shop"}


def test_a_module_is_imported_only_when_one_of_its_names_is_used(shop):
    assert imported() == {"shop"}
    assert shop.Note == "open"
    assert imported() == {"shop", "shop.config"}
    assert (shop.till.coins, shop.apple) == (3, "red")
    assert not hasattr(shop, "pip")


def test_a_module_does_not_hide_an_object_of_the_same_name(shop):
    importlib.import_module("shop.config")
    assert shop.config == "the object"


@pytest.mark.parametrize(
    "line", ["import os", "register(till)", "PRICE = 3", "if True:\n    from . import x"]
)
def test_a_statement_that_would_be_lost_stops_the_build(line):
    with pytest.raises(InputError, match=r"shop/__init__.py .* line 2 would be lost"):
        lazy_init({"shop/__init__.py": f"from . import till\n{line}".encode()}, "shop")


def test_a_second_name_for_an_import_is_kept():
    assert b"'desk': ('.till', '')" in lazy_init(
        {"shop/__init__.py": b"from . import till\ndesk = till"}, "shop"
    )
