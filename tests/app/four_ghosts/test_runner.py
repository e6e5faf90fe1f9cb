"""Playing, pausing, steering and replaying the game."""

import random
import re

import pytest

from app.four_ghosts.screen import Screen, exam_game
from fake_page import markup_of
from qengine.worlds.four_ghosts.levels import LEVELS
from qengine.worlds.four_ghosts.maze import LEFT, RIGHT
from qengine.worlds.four_ghosts.snapshot import snapshot
from qworkshop.stations.four_ghosts.model.play import Goal
from qworkshop.stations.four_ghosts.model.reports import Start
from qworkshop.stations.four_ghosts.panes import first_screen
from qworkshop.stations.four_ghosts.panes.ghost_cards import ghost_cards
from qworkshop.stations.four_ghosts.panes.update import worked_update
from qworkshop.stations.four_ghosts.settings import FourGhostsSettings
from qworkshop.stations.four_ghosts.worker.runner import LONG_REEL, SHORT_REEL


def test_speeds_pauses_and_overlays_never_change_the_game():
    dice, screen = random.Random(1), Screen(seed=5, level=3)
    for _ in range(12):
        screen.tune(speed=dice.choice(["1", "3", "10", "flat-out"]), senses=dice.random() < 0.5)
        screen.watch(dice.randrange(12))
        screen.do(dice.choice(["pause", "step", "play"]))
        screen.watch(dice.randrange(12))
        screen.do("play")
    screen.do("pause")
    report = screen.report
    assert report.place.decision > 20
    assert snapshot(report.game) == snapshot(exam_game("final", 5, 3, report.place.decision))


@pytest.mark.parametrize("speed", [1, 3, 10])
def test_a_picture_is_as_many_frames_as_the_speed_says(speed):
    screen = Screen(speed=str(speed))
    screen.watch(5)
    assert screen.picture["frames"] == 5 * speed


def test_a_pause_shows_the_decision_on_screen_and_not_one_from_the_reel():
    screen = Screen()
    screen.watch(43)
    assert len(screen.waiting) == LONG_REEL
    screen.do("pause")
    count = screen.report.turn.number
    assert exam_game("final", 0, 1, count).frames == screen.picture["frames"] <= 43
    assert exam_game("final", 0, 1, count + 1).frames > 43
    assert not screen.waiting


def test_one_move_leads_to_the_board_that_the_update_looked_ahead_to():
    screen = Screen(decision=30)
    screen.watch()
    before = screen.report
    update, (outcome,) = before.study.update, before.study.outcomes
    screen.do("step")
    screen.watch()
    after = screen.report
    assert (after.mode, after.turn.number) == ("paused", 31)
    assert (after.game.score - before.game.score, screen.picture["frames"]) == (
        outcome.points,
        before.game.frames + outcome.frames,
    )
    best = max(after.turn.decision.values[after.turn.decision.allowed])
    assert update.guess == pytest.approx(before.turn.decision.values[before.turn.decision.move])
    assert update.target == pytest.approx(outcome.reward + outcome.discount * best)


def test_quick_presses_of_one_move_add_up():
    screen = Screen(decision=1)
    for _ in range(3):
        screen.do("step")
    screen.watch()
    assert screen.report.turn.number == 4


def test_another_direction_can_be_looked_into_but_not_a_wall():
    screen = Screen(decision=1, ahead="trained")
    decision = screen.report.turn.decision
    other = LEFT + RIGHT - decision.move
    screen.do("consider", other)
    screen.do("consider", list(decision.allowed).index(False))
    study = screen.report.study
    assert study.update.guess == pytest.approx(decision.values[other])
    assert len(study.outcomes) == study.recipe.n_step


def test_the_fatal_move_has_no_next_value():
    screen = Screen(decision=1)
    screen.do("take_up", 2, FourGhostsSettings(brain="early", level=len(LEVELS)), Start(Goal(lost_life=True)))
    screen.watch()
    report = screen.report
    assert report.mode == "paused"
    assert report.study.lost_life
    assert report.study.update.target == pytest.approx(report.study.update.reward)
    assert "A lost life ends the target" in markup_of(worked_update(report, print))
    screen.do("step")
    screen.watch()
    assert screen.report.game.lives == report.game.lives - 1


def test_the_stick_acts_on_the_very_next_picture():
    screen = Screen(player="you")
    assert screen.report.mode == "paused"
    screen.say(stick="left")
    screen.watch(10)
    assert len(screen.waiting) == SHORT_REEL
    x = screen.picture["player"]["at"][0]
    screen.say(stick="right")
    screen.watch(2)  # One of them may go on eating a dot.
    assert screen.picture["frames"] == 12
    assert screen.picture["player"]["at"][0] > x


def test_a_screen_that_has_run_ahead_of_a_push_of_the_stick_still_gets_pictures():
    screen = Screen(player="you")
    screen.say(stick="left")
    screen.picture, screen.waiting = screen.waiting[-1], []
    screen.say(stick="right")
    screen.say(seen=screen.picture["number"])
    assert len(screen.waiting) == SHORT_REEL


def test_a_person_can_take_over_and_hand_back():
    screen = Screen()
    screen.watch(20)
    screen.say(stick="up")
    assert screen.runner.on_screen.unaided
    screen.tune(player="you")
    taken = screen.report.turn.game.frames
    assert (screen.report.mode, screen.picture["frames"], screen.report.unaided) == ("paused", taken, True)
    screen.say(stick="right")
    screen.watch(20)
    screen.tune(player="brain")
    assert (screen.report.mode, screen.picture["frames"], screen.report.place.decision) == (
        "playing",
        taken + 20,
        0,
    )


def test_an_idle_person_gets_advice_until_the_game_is_played_out():
    screen = Screen(player="you", speed="10", level=5)
    screen.say(stick="left")
    screen.watch()
    assert (screen.picture["caption"], screen.report.game.lives) == ("Game over", 0)
    assert [report.played_out for report in screen.reports].count(True) == 1
    for report in screen.reports:
        assert report.game.frames - report.turn.game.frames <= 12
        html = (
            first_screen.scoreboard(report)
            + markup_of(first_screen.thinking(report, print, print))
            + ghost_cards(report.game)
        )
        assert not re.search(r"\b(nan|inf|None)\b", html + markup_of(worked_update(report, print)))
    assert ">You<" in first_screen.finished_games([screen.report])
    assert "1 to 1" not in first_screen.finished_games([screen.report])


def test_it_rests_when_unseen_and_starts_paused_for_reduced_motion():
    screen = Screen()
    screen.do("rest", True)
    assert not screen.waiting
    screen.do("rest", False)
    assert screen.waiting
    calm = Screen(calm=True)
    calm.open(seed=2)
    assert (calm.report.mode, calm.waiting) == ("paused", [])
    calm.do("play")
    assert Screen(calm=True, resume=calm.report).waiting


@pytest.mark.parametrize("settings", [{"speed": "3"}, {"player": "you"}, {"decision": 20, "senses": True}])
def test_a_new_runner_carries_on_from_the_last_report(settings):
    old = Screen(seed=4, **settings)
    old.say(stick="right")
    old.watch(50)
    old.do("consider", int(old.report.turn.decision.allowed.argmax()))
    old.do("rest", True)
    new = Screen(resume=old.report)
    old.do("rest", False)
    assert new.report.mode == old.report.mode
    for _ in range(2):
        assert new.picture["frames"] > 0
        assert new.picture | {"number": 0} == old.picture | {"number": 0}
        for screen in (old, new):
            screen.do("play")
            screen.watch(60)


def test_a_late_decision_is_reached_without_the_screen_and_shows_its_progress():
    screen = Screen(seed=6, decision=120)
    on_the_way = [report for report in screen.reports if report.mode == "seeking"][-1]
    assert 1 < on_the_way.turn.number < 120
    assert f'value="{on_the_way.turn.number}" max="120"' in markup_of(
        first_screen.over_the_maze(on_the_way, False, print)
    )
    for report in (screen.report, Screen(resume=on_the_way).report):
        assert (report.mode, report.place.decision) == ("paused", 120)
        assert snapshot(report.game) == snapshot(exam_game("final", 6, 1, 120))


@pytest.mark.parametrize(("decision", "known"), [(60, 40), (40, 40), (20, 20)])
def test_a_link_into_the_game_on_screen_decides_only_what_it_must(decision, known):
    screen = Screen(decision=40)
    screen.reports.clear()
    screen.open(decision=decision)
    assert screen.reports[1].turn.number == known
    assert snapshot(screen.report.game) == snapshot(exam_game("final", 0, 1, decision))


def test_flat_out_keeps_only_a_short_reel():
    screen = Screen(speed="flat-out")
    screen.watch(60)
    assert len(screen.runner.reel) <= SHORT_REEL + 1 < screen.picture["frames"] / 60
