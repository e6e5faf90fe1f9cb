"""How files are packed for the page, and divided between the first screen and the rest."""

import random

from qworkshop.site import packs

FILES = dict.fromkeys(
    """
    a/__init__.pyc a/early.pyc a/late.pyc a/fast.cpython-314-wasm32.so a/css/look.css a-1.dist-info/METADATA
    a/b/__init__.pyc a/b/table.json a/b/shown.py
    """.split(),
    b"",
)


def test_any_files_come_back_as_they_were_joined():
    rng = random.Random(0)
    for count in range(20):
        files = {
            f"é\n/{rng.random()}": b"\n" * rng.randrange(2) + rng.randbytes(size) for size in range(count)
        }
        assert packs.parted(packs.joined(files)) == files


def test_imported_code_comes_first_and_data_follows_its_package():
    halves = packs.divided("a", FILES, {"a/__init__.pyc", "a/early.pyc"})
    assert set(halves["a.pack"]) == {
        "a/__init__.pyc",
        "a/early.pyc",
        "a/css/look.css",
        "a-1.dist-info/METADATA",
    }
    assert set(halves["a-rest.pack"]) == FILES.keys() - halves["a.pack"].keys()
    assert packs.modules_in(halves["a-rest.pack"]) == ["a.b", "a.b.shown", "a.fast", "a.late"]


def test_a_part_that_the_first_screen_does_without_stays_whole():
    assert packs.divided("a", FILES, {"other.pyc"}) == {"a.pack": FILES}
