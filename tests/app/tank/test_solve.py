"""`qworkshop solve`."""

import json

import pytest

from qworkshop.cli import main


def solve(tmp_path, text, *options):
    (tmp_path / "world.csv").write_text(text, encoding="utf-8-sig")
    return main(["solve", str(tmp_path / "world.csv"), *options])


def test_solve(tmp_path, capsys):
    assert solve(tmp_path, "S;.;2,5\n#;H;.", "--gamma", "0,5", "--step-reward", "-1", "--json") == 0
    assert json.loads(capsys.readouterr().out)["values"] == [[0.25, 2.5, 0], [None, 0, 2.5]]
    assert solve(tmp_path, "S#G") == 0
    assert "no way to an end" in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["-0.01", "-1e-2", "-.01", "-0,01", "−0.01"])
def test_solve_takes_a_negative_number_however_it_is_typed(tmp_path, capsys, typed):
    assert solve(tmp_path, "S.G", "--step-reward", typed, "--json") == 0
    assert json.loads(capsys.readouterr().out)["values"][0] == pytest.approx([8.99, 10, 0])


@pytest.mark.parametrize(
    ("text", "options", "start", "note"),
    [
        (",,,\nS,H,H,G", [], 6.561, "blank cells were read as open squares"),
        ("S,0,0,1", [], 0.81, "each 0 was read as an open square"),
        ("My lake\nSG", ["--slip", "2/3"], 10 / 3 / (1 - 0.9 * 2 / 3), "“My lake” was taken for a title"),
    ],
)
def test_solve_reads_a_world_as_meant_and_says_how(tmp_path, capsys, text, options, start, note):
    assert solve(tmp_path, text, *options, "--json") == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["values"][-1][0] == pytest.approx(start)
    assert note in err


def test_solve_pays_on_leaving_and_knows_jumps(tmp_path, capsys):
    assert solve(tmp_path, "S 1", "--pay", "leaving") == 0
    assert capsys.readouterr().out == "0.9000  1.0000\n"
    book = ". A+10 . B+5 .\n. . . . .\n. . . B' .\n. . . . .\n. A' . . ."
    assert solve(tmp_path, book, "--bump-reward", "-1", "--json") == 0
    assert json.loads(capsys.readouterr().out)["values"][0] == pytest.approx(
        [22, 24.4, 22, 19.4, 17.5], abs=0.05
    )


def test_solve_needs_no_start_but_says_that_there_is_none(tmp_path, capsys):
    assert solve(tmp_path, "..G", "--json") == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["values"] == [[9, 10, 0]]
    assert "no start" in err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (".CG", [], "no start"),
        ("#,5\n7,G", [], "no start"),
        ("S.G\n.?.", [], "row 2, column 2"),
        ("S.G", ["--pay", "exit"], "one of entering, leaving"),
        ("S.G", ["--gamma", "2"], "gamma must be"),
        ("S..", ["--gamma", "1", "--step-reward", "-1"], "no finite answer"),
    ],
)
def test_solve_fails_in_one_line(tmp_path, capsys, text, options, message):
    assert solve(tmp_path, text, *options, "--json") == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
