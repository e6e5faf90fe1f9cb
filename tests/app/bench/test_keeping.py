"""Links, reloads and Undo."""

import json
from pathlib import Path

import pytest

from app.bench.helpers import CLASSIC, any_settings, bench_of, everything_shown
from fake_page import Browser, awaited, check_keeper
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.stations.bench.model.presses import BLEND, MOST_NUDGES, SYNC
from qworkshop.stations.bench.panes.story import story
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.bench.tries import TRIES

RELEASED = json.loads((Path(__file__).parents[2] / "cases/released_bench_and_four_ghosts.json").read_text())


class SlowBench(BenchState):
    """Each nudge uses up a slice of work, as a big brain's does."""

    def perform(self, action):
        super().perform(action)
        self.host.wait(1)


def numbers(keeper):
    bench = keeper.model
    weights = bench.learner.live.parameters.tobytes() + bench.learner.frozen.parameters.tobytes()
    return bench.update, bench.nudges, bench.position, hash(weights)


def nudge(keeper, rng):
    keeper.press(times=rng.choice([1, 10]))


def sync(keeper, rng):
    keeper.press(rng.choice([SYNC, BLEND]))


def turn(keeper, rng):
    name, value = rng.choice([each for each in any_settings(rng).items() if each[0] != "brain"])
    keeper.change(**{name: value})


def look(keeper, rng):
    keeper.change(reveal=rng.randrange(5), overlay=rng.choice(["none", "values"]))


def tap(keeper, rng):
    keeper.place(rng.choice(["player", "ghost", "pellet"]), rng.choice(CLASSIC.places))


def choose_brain(keeper, rng):
    return keeper.choose_brain(rng.choice(["trained", "fresh"]))


def card(keeper, rng):
    keeper.try_out(rng.choice([*TRIES]))


def undo_all(keeper, rng):
    keeper.undo_all()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@awaited
async def test_after_any_presses_a_link_or_reload_agrees_and_undo_goes_back(seed):
    actions = [nudge, nudge, nudge, sync, turn, turn, turn, look, tap, choose_brain, card, undo_all]
    await check_keeper(BenchState, actions, numbers, seed, length=20)


@pytest.mark.parametrize("query", RELEASED["bench"], ids=range(len(RELEASED["bench"])))
@awaited
async def test_a_released_link_keeps_its_numbers(query):
    tab = await Browser().open(BenchState, f"#bench?{query}")
    worked = tab.keeper.model.worked()
    shown = {name: getattr(worked.update, name) for name in ("guess", "reward", "target", "gap")}
    assert shown | {"next-value": worked.next_value} == pytest.approx(RELEASED["bench"][query], abs=1e-9)
    assert not tab.notices


@pytest.mark.parametrize(
    "press",
    [
        lambda keeper: keeper.try_out("short"),
        lambda keeper: keeper.change(seed=29),
        lambda keeper: keeper.undo_all(),
    ],
)
@awaited
async def test_undo_brings_back_a_position_and_its_nudges(press):
    tab = await Browser().open(BenchState, "#bench?brain=fresh&position=3-9-9-ff0&nudges=10/sync/10")
    before = tab.address, numbers(tab.keeper), story(tab.keeper.model), list(tab.keeper.model.curve)
    press(tab.keeper)
    assert tab.keeper.model.nudges == 0
    tab.keeper.undo()
    assert (tab.address, numbers(tab.keeper), story(tab.keeper.model), list(tab.keeper.model.curve)) == before


@pytest.mark.slow
@pytest.mark.parametrize(("presses", "travels"), [(24, True), (300, False)])
@awaited
async def test_presses_among_many_changes_travel_or_are_said_not_to_and_outlast_a_reload(presses, travels):
    tab = await Browser().open(BenchState)
    for count in range(presses):
        tab.keeper.change(gamma=count / 1000, move_reward=count, pellet_reward=-count, caught_reward=count)
        tab.keeper.press(times=10 if travels else 1)
    link, caveats = await (await tab.settle()).keeper.copy_link()
    assert bool(caveats) != travels
    assert (numbers((await Browser().open(BenchState, link)).keeper) == numbers(tab.keeper)) == travels
    assert numbers((await tab.reload()).keeper) == numbers(tab.keeper)


@awaited
async def test_a_link_copied_during_slow_nudges_holds_them_all_unless_they_are_stopped():
    keeper = (await Browser().open(SlowBench)).keeper
    keeper.press(times=10)
    keeper.change(gamma=0.5)
    keeper.press(times=1)
    assert keeper.model.nudges == 2
    assert "nudges=10,gamma:0.9/1&" in (await keeper.copy_link())[0]
    keeper.stop()
    assert (keeper.link_settings().nudges, keeper.model.settings.gamma) == ("2,gamma:0.9", 0.5)


@awaited
async def test_the_arcades_brain_is_said_not_to_travel_and_undo_brings_back_an_older_copy():
    keeper, run = (
        (await Browser().open(BenchState)).keeper,
        ArcadeRun(ArcadeSettings.of(maze="loops"), exam_every=0),
    )
    seen = [numbers(keeper)]
    for _ in range(2):
        run.network.parameters[:] *= 0.5
        keeper.take_brain(run.brain(), run.network.parameters)
        seen.append(numbers(keeper))
    assert "won’t travel" in (await keeper.copy_link())[1][0]
    assert len(set(seen)) == 3
    for before in reversed(seen[:-1]):
        keeper.undo()
        assert numbers(keeper) == before
        assert everything_shown(keeper.model)


class EmptyArcade:
    async def brain_for_bench(self):
        return None


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("brain=arcade&nudges=5", "can’t carry the Arcade’s brain"),
        ("position=3-3-3-1", "can’t happen"),
        ("position=3-99-3-1", "can’t happen"),
        ("position=3-5-20-1", "can’t happen"),
        ("position=3-5-4-0", "can’t happen"),
        ("nudges=5/5,brain:fresh", "nudges were left out"),
        ("nudges=5/5,gamma:7", "nudges were left out"),
        ("nudges=5,position:3-3-3-1", "nudges were left out"),
        (f"nudges={MOST_NUDGES}/1", "at most 20,000"),
    ],
)
@awaited
async def test_what_a_link_gets_wrong_is_named_and_the_rest_applied(query, problem):
    tab = await Browser().open(BenchState)
    tab.others["arcade"] = EmptyArcade()
    await tab.follow(f"#bench?gamma=0.5&{query}")
    (notice,) = tab.notices
    assert problem in notice
    assert tab.keeper.model.update == bench_of(gamma=0.5).update
