"""Marking a class, from files and from zips as course systems make them."""

import io
import zipfile

import pytest

from forge_rig import here, solved
from qengine.errors import InputError
from qengine.forge import marking
from qengine.forge.local import finish

NAMES = ["q_learning", "sarsa"]
RIGHT = solved().text
SLIPPED = RIGHT.replace("0 if terminated else ", "")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_class_gets_its_marks_and_its_commonest_slips():
    files = {
        "Ada_1_assignsubmission_file/forge.py": RIGHT.replace("\n", "\r\n").encode("utf-8-sig"),
        "Ada_1_assignsubmission_file/notes.pdf": b"%PDF",
        "Bo_2_assignsubmission_file/forge.py": SLIPPED,
        "Cy_3_assignsubmission_file/essay.docx": b"PK",
        "di_4_forge.zip": zipped({"work/FORGE.PY": SLIPPED.replace("max(Q", "min(Q"), "work/plot.png": b""}),
        "ed_5_forge-1.py": "def sarsa(:\n",
        "__MACOSX/Ada_1_assignsubmission_file/._forge.py": b"\0",
        ".DS_Store": b"\0",
    }
    marked = [
        finish(marking.mark(each, NAMES), here) for each in marking.hand_ins([("class.zip", zipped(files))])
    ]
    heading, *rows = marking.table(marked, NAMES)
    assert heading == ["File", "Passed", "Out of", *NAMES, "Slips", "Notes"]
    assert [[row[0][:2], *row[1:6]] for row in rows] == [
        ["Ad", 2, 2, "pass", "pass", ""],
        ["Bo", 0, 2, "fail", "fail", "q_learning: past-game-over; sarsa: past-game-over"],
        ["Cy", 0, 2, "", "", ""],
        ["di", 0, 2, "fail", "fail", "sarsa: past-game-over"],
        ["ed", 0, 2, "missing", "fail", ""],
    ]
    assert "isn't a .py file" in rows[2][-1]
    assert "line 1" in rows[4][-1]
    assert marking.commonest_slips(marked) == [("past-game-over", 2)]


def test_files_with_one_name_each_keep_a_row():
    found = marking.hand_ins([("forge.py", b"a = 1"), ("forge.py", b"a = 2")])
    assert [(each.name, each.source) for each in found] == [("forge.py", "a = 1"), ("forge.py (2)", "a = 2")]


def test_a_second_drop_adds_only_what_is_new():
    held = marking.hand_ins([("forge.py", b"a = 1"), ("forge.py", b"a = 2")])
    found = marking.hand_ins([("forge.py", b"a = 2"), ("forge.py", b"a = 3")], held)
    assert found == [marking.HandIn("forge.py (3)", "a = 3")]


@pytest.mark.parametrize("packed", [False, True], ids=["a folder", "a zip"])
def test_nobody_goes_unseen_and_clutter_gets_no_row(packed):
    rows = ["7b/ada/forge.py", "7b/bo.py", "7b/cy.docx", "7b/di.py", "7b/ed/essay.pdf"]
    clutter = ["7b/ada/plot.png", "7b/.DS_Store", "__MACOSX/7b/._bo.py", "7b/ada/.venv/a.py", "7b/Thumbs.db"]
    files = dict.fromkeys(rows + clutter, b"x = 1")
    found = marking.hand_ins([("class.zip", zipped(files))] if packed else files.items())
    assert [each.name for each in found] == rows
    assert "None of these exercises" in finish(marking.mark(found[0], NAMES), here).problem


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", b"not a zip", "damaged"),
        ("a.zip", zipped({}), "empty"),
        ("a.zip", zipped({"a.py": "x = 1"}, zipfile.ZIP_STORED).replace(b"x = 1", b"x = 2"), "damaged"),
        ("a.zip", zipped({"a.py": "#" * 5_000_000}), "too large"),
        ("a.zip", zipped({"a.py": "#"}, zipfile.ZIP_BZIP2), "Unzip it first"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"a.py": ""})})}), "isn't a .py"),
        ("a.py", b"\r\n", "empty"),
        ("a.py", b"\xff\xfe\0", "UTF-8"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_a_row_and_spoils_no_other(name, data, cause):
    bad, good = marking.hand_ins([(name, data), ("z.py", b"x = 1")])
    assert cause in bad.problem
    assert good == marking.HandIn("z.py", "x = 1")


def test_too_many_files_are_refused():
    with pytest.raises(InputError, match="over 500 files"):
        marking.hand_ins([("class.zip", zipped({f"{number}.py": "" for number in range(501)}))])
