"""`qworkshop exercises` and `qworkshop check`, with a real child process."""

import json

import pytest

from forge_rig import solved
from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EXERCISES
from qengine.forge.workbook import Workbook
from qworkshop.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def checked(tmp_path, capfd):
    def run(source, *options):
        (tmp_path / "mine.py").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
        status = main(["check", str(tmp_path / "mine.py"), "--json", *options])
        out, err = capfd.readouterr()
        assert "as Python would" in err
        return status, json.loads(out)["exercises"]

    return run


def test_the_starter_file_has_every_exercise_missing_and_is_never_overwritten_unasked(
    tmp_path, capfd, checked
):
    out = tmp_path / "forge.py"
    assert main(["exercises", "--out", str(out)]) == 0
    starter = out.read_text("utf-8")
    assert main(["exercises", "--out", str(out), "--bugs"]) == 1
    assert "--force" in capfd.readouterr().err
    assert out.read_text("utf-8") == starter
    status, found = checked(starter)
    assert status == 0
    assert {name: (each["result"], each["slip"]) for name, each in found.items()} == dict.fromkeys(
        EXERCISES, ("missing", None)
    )
    assert main(["exercises", "--out", str(out), "--bugs", "--force"]) == 0
    assert Workbook.read(out.read_text("utf-8")).names[1:] == [*EXERCISES, *BUGS]


def test_the_model_answers_pass_whatever_they_print(checked):
    status, found = checked(f"import os\nos.write(1, b'noise')\nprint('γ')\n{solved().text}")
    assert (status, {each["result"] for each in found.values()}) == (0, {"pass"})
    assert found["sarsa"]["printed"] == "γ\n"


def test_a_slip_is_named_in_a_file_beside_it(tmp_path, checked, capfd):
    (tmp_path / "parts.py").write_text("def discounted_return(rewards, gamma):\n    return sum(rewards)\n")
    status, found = checked("from parts import *", "--only", "Discounted_Return, sarsa")
    assert (status, list(found)) == (1, ["discounted_return", "sarsa"])
    assert found["discounted_return"]["slip"] == "no-discount"
    assert main(["check", str(tmp_path / "mine.py"), "--only", "discounted_return"]) == 1
    assert found["discounted_return"]["message"].splitlines()[0] in capfd.readouterr().out


@pytest.mark.parametrize(
    ("body", "words"),
    [("__import__('os')._exit(0)", "Python itself stopped"), ("sum(iter(int, 1))", "too long")],
)
def test_code_that_ends_or_hangs_the_child_fails_alone(body, words, checked, monkeypatch):
    monkeypatch.setattr("qengine.forge.checking.PATIENT_JOB_SECONDS", 5)
    source = solved().with_code("sarsa", f"def sarsa(*case):\n    {body}\n").text
    status, found = checked(source, "--only", "sarsa,soft_update")
    assert (status, found["sarsa"]["result"], found["soft_update"]["result"]) == (1, "fail", "pass")
    assert words in found["sarsa"]["message"]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["absent.py"], "No such file"), ([__file__, "--only", "x"], "sarsa")]
)
def test_bad_arguments_get_one_line(arguments, cause, capsys):
    assert main(["check", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
