"""The guided tour's logic, fed with figures from the stations' own state."""

import re

import pytest

from app.tank.rig import opened
from fake_page import Browser, awaited, markup_of
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.course.lessons.tour import BENCH, BLANK_TANK, EXPLORING_TANK, NEW_BRAIN, STEPS
from qworkshop.stations.course.model.guide import Guide
from qworkshop.stations.course.panes import card as cards
from qworkshop.stations.course.panes.card import speech

TANK = {"tank-known": 0, "tank-squares": 34, "tank-games": 0}
FIGURES = {
    "bench": {"bench-reward": 0.09, "bench-guess": 0.032, "bench-target": 0.482, "bench-gap": -0.45},
    "tank": TANK,
    "arcade": {"arcade-steps": 0},
}


def at(title):
    guide = Guide(index=[step.title for step in STEPS].index(title))
    guide.set_up()
    look(guide)
    return guide


def look(guide, figures=()):
    guide.see(guide.step.station, FIGURES[guide.step.station] | dict(figures))


def card(guide):
    return markup_of(cards.card(guide, *[print] * 5))


def plain(html):
    return re.sub("<.*?>", "", str(html))


def test_a_station_is_set_up_only_when_the_scene_changes():
    guide = Guide()
    links = [guide.set_up()]
    for by in [1] * 9 + [-1] * 4 + [1] * 2:
        look(guide)
        links.append(guide.move(by))
    forward = [BENCH, BLANK_TANK, EXPLORING_TANK, NEW_BRAIN]
    assert list(filter(None, links)) == [*forward, EXPLORING_TANK, BLANK_TANK, EXPLORING_TANK, "#arcade"]


def test_the_trained_brain_is_kept_after_a_reload_too():
    guide = Guide.read(at("Watch it play").write())
    assert guide.step.title == "Watch it play"
    assert guide.set_up() == "#arcade"
    assert guide.write() == '{"version": 1, "index": 8, "brain_made": true}'  # As 0.1.0 wrote it.


@pytest.mark.parametrize(
    "saved", ["", "[]", "{}", '{"version": 2, "index": 0}', '{"version": 1, "index": 99, "brain_made": true}']
)
def test_a_place_that_makes_no_sense_ends_the_tour(saved):
    assert Guide.read(saved) is None


def test_no_term_is_used_before_it_is_explained():
    """A term is explained where it first stands in bold or in its colour."""
    explained = set()
    terms = "reward brain guess target discount gap nudge update value sweep explor network train exam"
    for step in STEPS:
        guide = at(step.title)
        html = str(step.says(guide.figures)).lower()
        marked = " ".join(re.findall(r"<(?:b|span)\b.*?>(.*?)<", html))
        explained |= {term for term in terms.split() if term in marked}
        assert {term for term in terms.split() if term in plain(card(guide)).lower()} <= explained, step.title
    assert explained == set(terms.split())


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_a_card_is_short_and_no_task_is_done_on_arrival(step):
    guide = at(step.title)
    assert not guide.outcome and not guide.astray
    assert len(plain(step.says(guide.figures))) <= 220  # Four lines on a phone.
    assert "nan" not in card(Guide(index=guide.index)).lower()


@awaited
async def test_each_nudge_visibly_closes_the_gap_as_promised():
    tab, guide = await Browser().open(BenchState, BENCH), at("Close the gap")
    bench = tab.keeper.model
    assert bench.update.reward > 0
    for _ in range(8):
        before = bench.update.gap
        tab.keeper.press()
        await tab.settle()
        assert 0.5 < bench.update.gap / before < 0.8
        look(guide, {"bench-gap-before": before, "bench-gap": bench.update.gap})
        assert f"from {abs(before):.3f} to {abs(bench.update.gap):.3f}" in plain(guide.outcome)


def test_a_nudge_that_widens_the_gap_does_not_count():
    guide = at("Close the gap")
    look(guide, {"bench-gap-before": -0.45, "bench-gap": 2.0})
    assert not guide.outcome


@pytest.mark.parametrize(
    ("title", "action", "least", "most"),
    [
        ("Many updates at once", "sweep", 1, 1),
        ("The news spreads", "sweep", 5, 10),
        ("Learning with no map", "step", 200, 800),  # A few seconds at the link's speed.
    ],
)
def test_the_tanks_tasks_get_done_in_a_reasonable_time(title, action, least, most):
    guide = at(title)
    tank, count = opened(guide.step.link), 0
    while not guide.outcome and count <= most:
        tank.do(action)
        count += 1
        look(guide, {"tank-known": tank.boards[0].known(), "tank-games": tank.boards[0].run.games})
    assert least <= count <= most


def test_training_is_done_at_mastery_and_stays_done():
    guide = at("Train your own brain")
    look(guide, {"arcade-steps": 12500, "arcade-exam-cleared": 0.8})
    assert not guide.outcome
    assert "12,500 moves" in card(guide) and "8 of 10" in card(guide)
    assert set(speech(guide)) == {"opening", "task"}
    look(guide, {"arcade-steps": 15000, "arcade-exam-cleared": 0.9})
    look(guide, {"arcade-steps": 17500, "arcade-exam-cleared": 0.7})
    assert "9 of 10" in speech(guide)["outcome"]


def test_it_is_said_to_train_only_while_it_does():
    guide = Guide.read(at("Train your own brain").write())
    look(guide, {"arcade-steps": 2500, "button": 1})
    assert "Press Start training to go on from 2,500 moves" in plain(card(guide))
    look(guide, {"arcade-steps": 2600})
    assert "Let it train" in card(guide)


def test_only_a_test_drive_that_wins_is_ticked():
    guide = at("Watch it play")
    look(guide, {"arcade-drive-moves": 12, "arcade-drive-cleared": 0})
    assert "didn’t win this one, in 12 moves" in card(guide) and "done" not in card(guide)
    look(guide, {"arcade-drive-moves": 61, "arcade-drive-cleared": 1})
    assert "cleared the board in 61 moves" in guide.outcome


def test_a_visitor_who_wanders_off_is_offered_the_way_back():
    guide = at("The brain guesses")
    guide.see("tank", TANK)
    assert "This step is at the Bench." in card(guide)
    assert guide.come_back() == "#bench"
    guide.see("bench", {})
    assert "hidden" in card(guide)
    assert guide.move(1) == BENCH
