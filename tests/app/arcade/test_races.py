"""The Arcade page's races, and the words that it finds for them."""

import json

import pytest

from fake_page import control
from qengine.errors import InputError
from qengine.training.arcade.experiments import RACES
from qengine.training.arcade.race import race_seed
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_sides import Side
from qworkshop.stations.arcade.panes import findings
from qworkshop.stations.arcade.panes.claims import CLAIMS
from qworkshop.stations.arcade.panes.findings import of_race


def result(label, score, overall=0):
    """Ten seeds, a point apart."""
    spread = {
        "score": [score + seed for seed in range(10)],
        "overall": [overall + seed for seed in range(10)],
    }
    return {"label": label, "diverged": 0, "predicted": [1] * 10, "real": [0.5] * 10, **spread}


@pytest.mark.parametrize(
    ("score", "overall", "headline"),
    [
        (401, 1, "No clear difference"),
        (385, 0, "Only slightly worse"),
        (300, 0, "Worse"),
        (-200, -300, "Much worse"),
        (400, -100, "Slower to learn"),
        (385, -250, "Much slower to learn"),
        (440, -100, "Better, but slower to learn"),
    ],
)
def test_the_headline_gives_the_direction_and_the_size(score, overall, headline):
    assert findings.judge(result("Defaults", 400), result("Other", score, overall)).headline == headline


@pytest.mark.parametrize(("score", "words"), [(100, None), (301, "doesn’t show"), (400, "opposite")])
def test_a_card_says_when_the_folklore_fails(score, words):
    said = findings.verdicts("no-frozen", [result("Defaults", 300), result("No frozen copy", score)])
    assert words in said if words else "usual story" not in said


def test_a_refinement_is_the_subject_whichever_side_is_the_default():
    plain, double = (
        result(label, score) for label, score in zip(RACES["double"].options, (100, 400), strict=True)
    )
    said = findings.verdicts("double", [double, plain])
    assert said == findings.verdicts("double", [plain, double])
    assert "Double DQN: much better" in said


def test_every_race_has_a_claim_and_a_recorded_verdict():
    evidence = json.loads((static_dir() / "evidence" / "arcade.json").read_text())
    assert CLAIMS.keys() == RACES.keys()
    for name in RACES:
        assert "points" in findings.recorded(evidence, name)


def test_a_race_runs_each_seed_once_and_the_next_race_reuses_the_shared_side():
    def between(**changes):
        sides = [Side("A", senses="compass"), Side("B", senses="compass", **changes)]
        return Race("A against B", [side.entrant for side in sides], range(4), 20)

    first = between(gamma="0.5")
    jobs = first.plan(None)
    assert (len(jobs), first.progress) == (8, 0)
    for job in jobs:
        first.laps[job] += race_seed(*job)
    first.state = "finished"
    assert first.progress == 1
    assert "no clear difference" in of_race(first)  # Neither side has begun to learn.
    assert len(list(first.rows())) == 1 + 8 * 11

    second = between(replay="off")
    assert [settings.replay for settings, *_ in second.plan(first)] == [False] * 4
    assert second.progress == 0.5


def test_a_side_keeps_what_it_had_when_a_value_is_refused():
    side = Side("A", gamma="0,5")
    control(side.form(None), "Change a setting").take("replay")
    with pytest.raises(InputError, match="must be a number from 0 to 1"):
        control(side.form(None), "Discount γ").take("<b>7")
    assert side.entrant.label == "A (Discount γ: 0.5, Replay: off)"
    control(side.form(None), "Drop Discount").action()
    assert side.entrant.label == "A (Replay: off)"


def test_a_wide_lead_that_the_seeds_cant_confirm_is_still_mentioned():
    usual, other = (result(label, 400) | {"score": [400] * 4} for label in ("Defaults", "Other"))
    finding = findings.judge(
        usual | {"overall": [250, 280, 300, 310]}, other | {"overall": [100, 120, 140, 290]}
    )
    assert finding.headline == "No clear difference"
    assert "averaged 130, against 290. With 4 seeds, that could be luck." in finding.detail
