"""The Arcade's races: which runs they train, and the words that the page finds for them."""

import math
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from fake_page import Browser, awaited, control
from qengine.errors import InputError
from qengine.training.arcade.experiments import LESSONS, RACES, Entrant, Truth
from qengine.training.arcade.race import Lap, lap_steps
from qworkshop.components.markup.marks import Level
from qworkshop.stations.arcade.model import race_runner
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_runner import RaceRunner
from qworkshop.stations.arcade.model.race_sides import Side
from qworkshop.stations.arcade.panes import findings, lessons, race_pictures
from qworkshop.stations.arcade.panes.claims import CLAIMS, STORIES
from qworkshop.stations.arcade.settings import OWN, TASK_TITLES, recipe_of
from qworkshop.stations.arcade.state import ArcadeState


def result(score=0, overall=0, predicted=0, real=0):
    """Ten seeds, a little apart."""
    figures = {"score": score, "overall": overall, "predicted": predicted, "real": real}
    return {name: [figure + seed for seed in range(10)] for name, figure in figures.items()}


def level_laps(steps, score=0):
    return [Lap(step, score, 0, 0, 0) for step in lap_steps(steps)]


def finished(name, **scores):
    """A race in which each side, known by its label's first word, scores about the same throughout."""
    race = Race.of(name, range(10))
    for entrant in race.entrants:
        for seed, curve in enumerate(race.curves(entrant)):
            curve += level_laps(race.steps, scores[entrant.label.split()[0]] + seed)
    race.state = "finished"
    return race


@pytest.mark.parametrize(
    ("score", "overall", "headline"),
    [
        (401, 1, "no clear difference"),
        (385, 0, "only slightly worse"),
        (300, 0, "worse"),
        (-200, -300, "much worse"),
        (400, -100, "slower to learn"),
        (385, -250, "much slower to learn"),
        (440, -100, "better, but slower to learn"),
    ],
)
def test_the_headline_gives_the_direction_and_the_size(score, overall, headline):
    assert findings.judge(result(400), result(score, overall)).headline == headline


def test_a_size_is_a_share_of_the_tasks_span_and_a_race_may_be_about_pace():
    assert findings.judge(result(400), result(385), span=40).headline == "much worse"
    assert findings.judge(result(400), result(440, -100), pace_first=True).headline == "slower to learn"


@pytest.mark.parametrize(
    ("usual", "other", "truth", "headline"),
    [
        (100, 20, Truth(0, ""), "much nearer the truth"),
        (100, 80, Truth(0, ""), "nearer the truth"),
        (20, -200, Truth(0, ""), "much further from the truth"),
        (math.inf, 20, Truth(100, "", at_most=True), "its values stay possible"),
        (5000, 200, Truth(100, "", at_most=True), "much nearer what is possible"),
        (80, 20, Truth(100, "", at_most=True), "no clear difference"),
        (0, 45, None, "much nearer the real return"),
    ],
)
def test_predicted_values_are_judged_by_their_distance_from_the_truth(usual, other, truth, headline):
    sides = (result(predicted=each, real=50) for each in (usual, other))
    assert findings.judge_values(*sides, truth).headline == headline


def test_a_steady_gap_in_values_that_rounds_away_is_no_difference():
    usual, other = (result() | {"predicted": [each] * 10} for each in (0.004, 0.001))
    assert findings.judge_values(usual, other, Truth(0, "")).direction == "unclear"


@pytest.mark.parametrize(("score", "words"), [(100, None), (301, "doesn’t show"), (400, "opposite")])
def test_a_verdict_says_when_the_folklore_fails(score, words):
    (found,) = findings.of_race(finished("no-replay", Defaults=300, No=score))
    assert words in " ".join(found.notes) if words else "usual story" not in " ".join(found.notes)


def test_a_refinement_is_the_subject_although_it_is_the_default():
    (found,) = findings.of_race(finished("double", Plain=100, Double=400))
    assert found.headline == "Double DQN: much better"


def test_a_wide_lead_that_the_seeds_cant_confirm_is_still_mentioned():
    usual, other = (
        {"score": [400] * 4, "overall": each} for each in ([250, 280, 300, 310], [100, 120, 140, 290])
    )
    found = findings.judge(usual, other)
    assert found.headline == "no clear difference"
    assert "averaged 130, against 290. With 4 seeds, the gap could be luck." in " ".join(found.notes)


def test_every_race_has_its_words_and_belongs_to_one_lesson_at_most():
    assert (CLAIMS.keys(), STORIES.keys()) == (RACES.keys(), LESSONS.keys())
    assert len({race.title for race in RACES.values()}) == len(RACES)
    for name, lesson in LESSONS.items():
        assert {lessons.lesson_of(race) for race in (lesson.shows, *lesson.elsewhere)} == {name}


def test_a_known_truth_is_drawn():
    known = {name: race.truth for name, race in RACES.items() if race.truth}
    assert known
    for name, truth in known.items():
        assert Level(truth.label, truth.value, "ink") in race_pictures.marks(Race.of(name, [1]))


@pytest.fixture
def trained(monkeypatch):
    """The discount and the seed of each run that a race trains. None of them takes any time."""
    runs = []

    async def run_jobs(host, function, jobs, on_result):
        for index, (settings, seed, steps, _) in enumerate(jobs):
            runs.append((settings.gamma, seed))
            for lap in level_laps(steps):
                on_result(index, lap)

    monkeypatch.setattr(race_runner, "run_jobs", run_jobs)
    return runs


async def run(tab, runner, race, **options):
    runner.start(race, lambda: None, **options)
    await tab.until(lambda: race.state != "running")
    return race


@awaited
async def test_a_race_trains_only_the_runs_that_are_not_known(trained):
    tab = await Browser().open(ArcadeState)
    runner = RaceRunner(tab.keeper)
    runner.options = runner.options.changed(seeds=2)

    def own():
        return Race("Own", [Side("A").entrant, Side("B", gamma="0.5").entrant], runner.seeds(), 50_000)

    card = await run(tab, runner, Race.of("short-sight", runner.seeds()))
    assert (card.state, trained) == ("finished", [])
    assert "These runs were recorded" in findings.sources(card)
    assert "2 of these 4 runs were recorded" in findings.sources(await run(tab, runner, own()))
    assert "2 runs came from an earlier race" in findings.sources(await run(tab, runner, own()))
    assert trained == [(0.5, 101), (0.5, 102)]

    trained.clear()
    afresh = await run(tab, runner, runner.again(card, new_seeds=False), afresh=True)
    assert trained == [(0.9, 101), (0.3, 101), (0.9, 102), (0.3, 102)]
    assert "recorded" not in findings.sources(afresh)
    assert runner.again(runner.again(card, new_seeds=True), new_seeds=True).seeds == [1003, 1004]


@awaited
async def test_a_task_of_ones_own_races_in_the_sandbox_and_again_once_its_code_changes(trained):
    tab, sandboxed = await Browser().open(ArcadeState), []

    async def in_sandbox(jobs, on_result):
        sandboxed.append(own.code)
        await race_runner.run_jobs(None, None, jobs, on_result)

    own = SimpleNamespace(race=in_sandbox)
    runner = RaceRunner(SimpleNamespace(host=tab, own=own, mode="paused", touch=tab.keeper.touch))
    for own.code in ("first", "first", "second"):
        await run(tab, runner, Race("Own", [Side("A", OWN).entrant], [101], 10))
    assert sandboxed == ["first", "second"]


@awaited
async def test_a_new_race_stops_the_last_even_before_it_has_begun(trained):
    tab = await Browser().open(ArcadeState)
    runner, first = RaceRunner(tab.keeper), Race.of("short-sight", [1])
    runner.start(first, lambda: None)
    second = await run(tab, runner, Race.of("short-sight", [2]))
    assert (first.state, second.state, {seed for _, seed in trained}) == ("stopped", "finished", {2})
    assert "stopped 0% of the way" in findings.of_race(first)[0].notes[0]


@pytest.mark.slow
@pytest.mark.parametrize("task", ["maze", "CartPole-v1"])
@awaited
async def test_a_race_in_which_no_memory_fills_has_no_verdict(task):
    tab = await Browser().open(ArcadeState)
    sides = [Entrant(str(size), recipe_of(task, memory=size, hidden="8")) for size in (1000, 2000)]
    race = await run(tab, RaceRunner(tab.keeper), Race("Own", sides, range(4), 3))
    assert "very same runs" in findings.of_race(race)[0].notes[0]
    _, *rows = race.rows()
    assert len(rows) == 2 * 4 * 4
    assert recipe_of(**dict(parse_qsl(rows[-1][1]))) == sides[1].settings


def test_a_side_keeps_what_it_had_when_a_value_is_refused():
    side = Side("A", gamma="0,5")
    control(side.form(None), "Change a setting").take("replay")
    with pytest.raises(InputError, match="must be a number from 0 to 1"):
        control(side.form(None), "Discount γ").take("<b>7")
    assert side.entrant.label == "A (Discount γ: 0.5, Replay: off)"
    control(side.form(None), "Drop Discount").action()
    assert side.entrant.label == "A (Replay: off)"


@pytest.mark.parametrize("task", TASK_TITLES)
def test_a_side_takes_the_arcades_settings_on_any_task(task):
    side, in_play = Side("A", task), recipe_of(task, gamma=0.99, n_step=5, hidden="64-64", batch=7, seed=3)
    assert side.entrant.label == "A (Defaults)"
    control(side.form(lambda: in_play), "Use the Arcade").action()
    assert side.settings == in_play.changed(seed=0)
