"""A link that brings the brain's moves."""

import pytest

from app.four_ghosts.screen import Screen
from qengine.training.four_ghosts.pilot import Pilot
from qengine.worlds.four_ghosts.snapshot import snapshot
from qworkshop.stations.four_ghosts.model.shortcut import FEWEST_MOVES, read_shortcut, write_shortcut
from qworkshop.stations.four_ghosts.settings import FourGhostsSettings

LATE = FEWEST_MOVES + 200


@pytest.fixture(scope="module")
def paused():
    report = Screen(seed=6, level=5, decision=LATE).report
    assert report.game.level > 5  # So the way there includes the pause between two boards.
    return report


@pytest.fixture
def decisions(monkeypatch):
    made, decide = [], Pilot.decide
    monkeypatch.setattr(Pilot, "decide", lambda pilot, game: made.append(game) or decide(pilot, game))
    return made


def test_a_late_link_reaches_the_same_decision_without_deciding_each_move(paused, decisions):
    report = Screen(seed=6, level=5, **paused.place.link).report
    assert (report.place.decision, report.place.link) == (LATE, paused.place.link)
    assert (snapshot(report.game), report.study.update) == (snapshot(paused.game), paused.study.update)
    assert len(decisions) < 10


@pytest.mark.parametrize("decision", [30, LATE + 20])
def test_its_moves_serve_any_decision_of_that_game(paused, decision):
    quick = Screen(seed=6, level=5, decision=decision, moves=paused.place.link["moves"])
    slow = Screen(resume=paused) if decision > LATE else Screen()
    slow.open(seed=6, level=5, decision=decision)
    assert snapshot(quick.report.game) == snapshot(slow.report.game)


def test_moves_that_are_damaged_or_from_another_game_are_ignored(paused):
    game, text = paused.settings.game, paused.place.link["moves"]
    assert read_shortcut(game, text) == paused.turn.earlier
    assert read_shortcut(("final", 7, 5), text) == b""
    for damaged in (text[:-8], text[:40] + text[44:], text.lower(), "é", ""):
        assert read_shortcut(game, damaged) == b""


def test_moves_that_would_end_the_game_are_left_to_the_brain():
    hopeless = write_shortcut(FourGhostsSettings().game, bytes(FEWEST_MOVES))
    assert snapshot(Screen(decision=40, moves=hopeless).report.game) == snapshot(
        Screen(decision=40).report.game
    )
