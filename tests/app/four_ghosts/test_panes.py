"""The senses, the training record and the things to try."""

import math
import re

import pytest

from app.four_ghosts.screen import FILES, Screen
from fake_page import markup_of
from qengine.network.brain import Brain
from qengine.training.four_ghosts.pilot import Pilot
from qengine.worlds.four_ghosts.levels import FRUIT_NAMES, LEVELS
from qengine.worlds.four_ghosts.senses import GROUPS, SCALE, SENSE_NAMES
from qengine.worlds.four_ghosts.snapshot import snapshot
from qworkshop.components.markup.words import number
from qworkshop.paths import static_dir
from qworkshop.stations.four_ghosts.model.reports import PAGE_ORDER
from qworkshop.stations.four_ghosts.panes import record, rules, senses
from qworkshop.stations.four_ghosts.panes.update import worked_update
from qworkshop.stations.four_ghosts.screen import art
from qworkshop.stations.four_ghosts.settings import BRAINS, FourGhostsSettings
from qworkshop.stations.four_ghosts.tries import PLAIN, TRIES
from shown_sums import as_read, check_sums


def test_the_senses_table_shows_each_sense_under_its_own_name():
    report = Screen(decision=1).report
    decision = report.turn.decision
    shown = [
        re.findall(r"<td>(.*?)</td>", row)[1 + PAGE_ORDER.index(decision.move)]
        for group in GROUPS
        for row in re.findall(r"<tr>(<td>.*?)</tr>", markup_of(senses.sense_table(report, group, print)))
    ]
    assert len(shown) == len(SENSE_NAMES)
    assert shown == [number(value * SCALE, 2) for value in decision.senses[decision.move]]


def test_the_evidence_comes_from_the_run_that_made_the_shipped_brains():
    run = record.Record((static_dir() / record.RECORD_PATH).read_bytes())
    for name, file in FILES.items():
        brain = Brain.from_bytes(file)
        assert brain.record["steps"] == run.facts["brains"][name]["steps"]
        assert Pilot(brain).recipe == run.recipe


def test_the_record_shows_the_evidence():
    run = record.Record((static_dir() / record.RECORD_PATH).read_bytes())
    exam, practice, chance, *flags = run.marks()
    assert exam.y[-1] == run.facts["curve"][-1]["exam"]
    assert all(math.isfinite(score) for score in [*exam.y, *practice.y, chance.y])
    stages = [run.facts["brains"][name]["steps"] for name in BRAINS]
    assert [flag.x for flag in flags] == [steps for steps in stages if steps != exam.x[-1]]
    for row in run.facts["by_epsilon"]:
        assert number(row["mean_score"], 0) in run.practice()
        loses_little = row["mean_score"] > 0.8 * run.facts["brains"]["final"]["mean_score"]
        assert loses_little == (row["epsilon"] <= run.recipe.epsilon_most)
    for name in BRAINS:
        score = number(run.facts["brains"][name]["mean_score"], 0)
        assert score in run.about(name)
        assert score in run.brains()
    assert all(kind.label in senses.recipe_table(run.recipe) for kind in run.recipe.kinds().values())


def test_the_route_search_is_named_wherever_a_score_is_given():
    run = record.Record((static_dir() / record.RECORD_PATH).read_bytes())
    assert all("hand-written route search" in html for html in (run.about("final"), run.brains()))
    assert number(run.facts["without_search"]["trained"]["mean_score"], 0) in run.brains()
    assert "three to four seconds ahead" in senses.introduction(run.recipe)
    assert " 45,000,000 ¶" in as_read(senses.recipe_table(run.recipe))


@pytest.mark.slow
@pytest.mark.parametrize(("ahead", "brain", "decisions"), [("one", "final", 700), ("trained", "early", 100)])
def test_every_sum_checks_by_hand_over_a_long_game(ahead, brain, decisions):
    screen, signs = Screen(decision=1, ahead=ahead, brain=brain, level=2), []
    for _ in range(decisions):
        signs += [
            each.sign for each in check_sums(markup_of(worked_update(screen.report, print)), at_least=2)
        ]
        screen.do("step")
        screen.watch()
    assert signs.count("=") > 0.98 * len(signs)


def trying(name, **more):
    return Screen(
        **FourGhostsSettings.of(**PLAIN | TRIES[name].settings).changed(speed="10", **more).__dict__
    )


def test_the_rings_start_in_the_corners_and_follow_the_player_after_the_first_wave():
    screen = trying("targets")
    screen.watch(1)
    assert screen.picture["ghosts"][0]["target"] == [25.5, 0.5]
    while snapshot(screen.runner.on_screen.game)["wave"]["number"] == 0:
        screen.watch(1)
    aims = []
    for _ in range(30):
        screen.watch(1)
        aims.append((screen.picture["ghosts"][0]["target"], screen.picture["player"]["at"]))
    assert {math.dist(target, player) < 1 for target, player in aims if target} == {True}


@pytest.mark.parametrize("seed", range(3))
def test_with_no_defence_the_room_shrinks_and_opens_up_again(seed):
    screen, rooms = trying("room", seed=seed), []
    for _ in range(120):
        screen.watch(1)
        rooms += map(len, screen.picture["rooms"][-1:])
    assert 5 * min(rooms[:60]) < min(rooms[0], max(rooms[60:]))


def test_every_fruit_has_a_drawing_and_every_try_is_valid_and_true():
    assert set(FRUIT_NAMES.values()) <= set(art.DRAWINGS)
    for thing in TRIES.values():
        FourGhostsSettings.of(**PLAIN | thing.settings)
    stages = record.Record((static_dir() / record.RECORD_PATH).read_bytes()).facts["brains"]
    early, middle, final = (stages[name]["mean_cleared"] for name in BRAINS)
    assert early < 0.5 < 10 < middle < final
    last = LEVELS[TRIES["room"].settings["level"] - 1]
    assert last.ghost_speed > last.player_speed
    assert last.fright_seconds == 0
    assert "none" in rules.this_level(255)
