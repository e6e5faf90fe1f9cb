"""The recorded runs. If one of these fails on purpose, record again: docs/experiments.md has the command."""

import json

import pytest

import evidence_table
import record_arcade
from page_python import VERSIONS, run_in_page_python
from qengine.training.arcade.experiments import LESSONS, RACES, Entrant, Experiment
from qengine.training.arcade.race import race_seed
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_evidence import (
    FIRST_SEED,
    PATH,
    pack,
    recorded_runs,
    run_key,
    unpack,
)
from qworkshop.stations.arcade.panes.findings import of_race

EVIDENCE = json.loads((static_dir() / PATH).read_text("utf-8"))
RECORDED = recorded_runs(EVIDENCE)


def test_the_evidence_is_of_todays_races_and_python():
    assert EVIDENCE["runs"].keys() == record_arcade.entrants().keys()
    assert EVIDENCE["python"] == VERSIONS
    assert [name for name in RACES if len(Race.as_recorded(name, RECORDED).seeds) < 5] == []


@pytest.mark.slow
def test_the_engine_still_learns_as_it_did_when_the_evidence_was_recorded():
    today = {key: record_arcade.rests_on(entrant) for key, (entrant, _) in record_arcade.entrants().items()}
    assert [key for key in today if not record_arcade.is_current(EVIDENCE["runs"][key], today[key])] == []


@pytest.mark.parametrize("name", LESSONS)
def test_each_card_opens_on_a_clear_effect_over_ten_seeds(name):
    race = Race.as_recorded(LESSONS[name].shows, RECORDED)
    (found,) = of_race(race)
    assert len(race.seeds) >= 10
    assert found.direction == "better"
    assert found.headline.startswith(list(RACES[race.name].options)[-1])
    assert "slightly" not in found.headline


def test_the_manuals_table_is_up_to_date():
    page = evidence_table.PAGE.read_text("utf-8")
    assert evidence_table.filled(page) == page


@pytest.mark.thorough
def test_the_pages_python_still_gives_a_recorded_run_of_each_task(tmp_path):
    """The probes are short, and can't reach a time limit or a full memory."""
    sides = sorted(record_arcade.entrants().items(), key=lambda item: -item[1][1])
    shortest = {entrant.settings.senses_name: key for key, (entrant, steps) in sides if steps <= 20_000}
    keys = [key for name, key in shortest.items() if name != "screen"]
    code = f"""
import json, record_arcade as r
sides = map(r.entrants().get, {keys})
runs = [r.pack(list(r.race_seed(side.settings, r.FIRST_SEED, steps))) for side, steps in sides]
with open("/out/runs.json", "w") as file:
    json.dump(runs, file)"""
    run_in_page_python(code, out=tmp_path)
    assert len(keys) >= 3
    assert json.loads((tmp_path / "runs.json").read_text()) == [
        EVIDENCE["runs"][key]["seeds"][0] for key in keys
    ]


@pytest.mark.parametrize("wild", [{}, {"learning_rate": 1, "gamma": 1, "frozen": False, "gain": 3}])
def test_a_run_comes_out_of_the_file_as_it_went_in(wild):
    settings = ArcadeSettings.of(senses="compass", learn_after=50, hidden="64-64-64-64", **wild)
    steps = 5000 if wild else 35
    laps = list(race_seed(settings, 0, steps))
    assert laps[-1].diverged == bool(wild)
    assert repr(unpack(json.loads(json.dumps(pack(laps))), steps)) == repr(laps)


def test_a_runs_key_changes_with_every_setting_but_the_seed():
    usual = ArcadeSettings()
    key = run_key(Entrant("", usual), 1000)
    assert run_key(Entrant("Another name", usual.changed(seed=5)), 1000) == key
    changes = [{"gamma": 0.91}, {"gamma": 0.99}, {"aggression": 0}, {"maze": "loops"}, {"double": False}]
    others = {run_key(Entrant("", usual.changed(**each)), 1000) for each in changes}
    others |= {run_key(Entrant("", usual), 2000), run_key(Entrant("", usual, trained=True), 1000)}
    assert len(others | {key}) == 8


@pytest.mark.slow
def test_recording_trains_only_what_is_missing_or_out_of_date(tmp_path, monkeypatch):
    race = Experiment("Short", {"Short": {"gamma": 0}}, {"senses": "compass"}, length=10)
    monkeypatch.setattr(record_arcade, "RACES", {"short": race})
    file, trained = tmp_path / "arcade.json", []
    monkeypatch.setattr(record_arcade, "race_seed", lambda *job: trained.append(job[1]) or race_seed(*job))

    def seeds_trained(python, seeds):
        trained.clear()
        record_arcade.record(file, python, ["short"], seeds)
        return [seed - FIRST_SEED for seed in trained]

    assert seeds_trained("one", 1) == [0, 0]
    assert seeds_trained("one", 2) == [1, 1]
    stale = json.loads(file.read_text())
    next(iter(stale["runs"].values()))["probe"][0] += 1
    file.write_text(json.dumps(stale))
    assert seeds_trained("one", 2) == [0, 1]
    assert seeds_trained("another", 1) == [0, 0]
