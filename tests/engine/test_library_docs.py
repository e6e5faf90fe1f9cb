import json
import re
import shlex
from pathlib import Path

import pytest

import evidence_table
from qworkshop.cli import main
from qworkshop.paths import static_dir

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    found = re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    assert found
    return found


@pytest.mark.parametrize("page", ["library.md", "brain-files.md"])
@pytest.mark.slow
def test_the_python_examples_run_and_their_assertions_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, code in enumerate(examples(page, "python"), start=1):
        exec(compile(code, f"{page}, example {number}", "exec"), {})


@pytest.mark.slow
def test_the_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in "".join(examples("library.md", "sh")).splitlines():
        assert main(shlex.split(command)[1:]) == 0


def test_the_four_ghosts_scores_are_those_of_the_recorded_evidence():
    recorded = json.loads((static_dir() / "evidence/four-ghosts.json").read_text("utf-8"))
    for exam in [*recorded["brains"].values(), *recorded["by_epsilon"], *recorded["without_search"].values()]:
        assert f"{exam['mean_score']:,.0f} ± {exam['standard_error']:,.0f}" in (
            DOCS / "four-ghosts.md"
        ).read_text("utf-8")


def test_the_table_of_races_is_that_of_the_recorded_evidence():
    text = evidence_table.PAGE.read_text("utf-8")
    assert evidence_table.TABLE.search(text)
    assert evidence_table.filled(text) == text, "run python tests/evidence_table.py"
