"""Links, reloads and Undo, with the runner in a stand-in worker."""

import json
import random
from pathlib import Path

import pytest

from fake_page import Browser, awaited, control
from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES
from qengine.worlds.four_ghosts.snapshot import snapshot
from qworkshop.stations.four_ghosts.panes.first_screen import directions
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.four_ghosts.tries import TRIES

RELEASED = json.loads((Path(__file__).parents[2] / "cases/released_bench_and_four_ghosts.json").read_text())


def opened(fragment="#four-ghosts"):
    return Browser().open(FourGhostsState, fragment)


async def on_screen(tab, pictures=0, **message):
    """Says this on the screen's line, and then shows so many pictures."""
    runner = (await tab.settle()).workers[-1].hosted
    for said in ({"reducedMotion": False}, message):
        runner.hear(json.dumps(said))
    for _ in range(pictures):
        while runner.work() is not None:
            pass
        runner.hear(json.dumps({"seen": runner.reel[0].number + 1}))
    await tab.settle()


async def press(tab, *command):
    tab.keeper.runner.send(*command)
    return await tab.settle()


async def own_game():
    tab = await opened("#four-ghosts?player=you&seed=3")
    await on_screen(tab, 90, stick="right")
    await press(tab, "pause")
    assert tab.keeper.report.game.score > 0
    return tab


def position(tab):
    report = tab.keeper.report
    return report.settings.game, snapshot(report.turn.game), report.turn.number


def numbers(tab):
    return position(tab), tab.keeper.report.study and tab.keeper.report.study.update


async def act(tab, rng):
    keeper = tab.keeper
    match rng.choice(
        ["knob", "knob", "player", "watch", "watch", "step", "look", "play", "new", "card", "die"]
    ):
        case "knob":
            values = {"brain": ["early", "final"], "level": [1, 4], "seed": [1, 2], "speed": ["3", "10"]}
            name, options = rng.choice([*values.items(), ("ahead", ["one", "trained"])])
            keeper.change(**{name: rng.choice(options)})
        case "player":
            keeper.change(player="brain" if keeper.settings.person else "you")
        case "watch":
            await on_screen(tab, 8, stick=rng.choice(DIRECTION_NAMES))
            await press(tab, "pause")
        case "step":
            keeper.runner.send("step")
        case "look":
            keeper.runner.send("consider", rng.randrange(4))
        case "play":
            keeper.play_or_pause()
        case "new":
            keeper.new_game()
        case "card":
            keeper.try_out(rng.choice([name for name in TRIES if name != "lost-life"]))
        case "die" if keeper.runner.awake:
            tab.workers[-1].die()
            keeper.runner.wake()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@awaited
async def test_after_any_presses_a_link_or_reload_agrees_and_undo_goes_back(seed):
    rng, tab, past = random.Random(seed), await opened(), []
    keeper = tab.keeper
    for _ in range(15):
        before, steps = position(tab), keeper.undo_count
        tab.wait()
        await act(tab, rng)
        link, caveats = await keeper.copy_link()  # At once, while the runner may still be at work.
        await tab.settle()
        past += [before] * (keeper.undo_count - steps)
        assert keeper.undo_count > steps or position(tab)[0] == before[0]
        assert bool(caveats) == (keeper.report.running or not keeper.report.unaided)
        if not caveats and rng.random() < 0.4:
            assert numbers(await opened(link)) == numbers(tab), link
    await press(tab, "pause")
    twin = await type(tab)(tab.browser, FourGhostsState).follow(tab.address, True, keeper.autosave()[1])
    assert position(twin) == position(tab)
    for before in reversed(past):
        keeper.undo()
        assert position(await tab.settle()) == before
    assert not keeper.undo_label


@pytest.mark.parametrize("query", RELEASED["four-ghosts"], ids=range(len(RELEASED["four-ghosts"])))
@awaited
async def test_a_released_link_keeps_its_numbers(query):
    report = (await opened(f"#four-ghosts?{query}")).keeper.report
    shown = {name: getattr(report.game, name) for name in ("score", "level", "lives")}
    shown |= {name: getattr(report.study.update, name) for name in ("guess", "target")}
    assert shown | {"decision": report.turn.number} == pytest.approx(RELEASED["four-ghosts"][query], abs=1e-6)


@awaited
async def test_your_own_game_comes_back_after_another_brain_and_after_a_reload():
    tab = await own_game()
    before = numbers(tab)
    tab.keeper.change(brain="early")
    assert (await tab.settle()).keeper.report.game.score == 0
    tab.keeper.undo()
    assert numbers(await tab.settle()) == before
    assert "Your own moves won’t travel" in (await tab.keeper.copy_link())[1][0]
    tab = await tab.reload()
    assert numbers(tab) == before
    assert (tab.keeper.report.unaided, tab.keeper.report.mode) == (False, "paused")


@awaited
async def test_a_damaged_game_gets_a_notice_and_a_fresh_start():
    tab = await own_game()
    autosave = tab.keeper.autosave()[1].replace('"ghosts"', '"spirits"')
    again = await type(tab)(tab.browser, FourGhostsState).follow(tab.address, True, autosave)
    assert "damaged" in again.notices[0]
    assert again.keeper.report.game.score == 0


@pytest.mark.parametrize("running", [False, True])
@awaited
async def test_taking_over_and_handing_back_without_a_move_keeps_the_links_decision(running):
    tab = await opened("#four-ghosts?decision=43")
    if running:
        await press(tab, "play")
        await on_screen(tab, 3)
    for player in ("you", "brain"):
        tab.keeper.change(player=player)
        await tab.settle()
    assert tab.keeper.report.running == running
    assert (await press(tab, "pause")).address == "#four-ghosts?decision=43"


@awaited
async def test_a_link_carries_the_direction_looked_into():
    tab = await opened("#four-ghosts?decision=1")
    best = numbers(tab)
    other = "left" if tab.keeper.report.move == DIRECTION_NAMES.index("right") else "right"
    control(directions(tab.keeper.report, tab.keeper.runner.send), other).action()
    link, _ = await tab.keeper.copy_link()
    assert f"look={other}" in link
    assert numbers(await opened(link)) == numbers(tab) != best


@pytest.mark.slow
@awaited
async def test_a_game_that_ends_short_of_its_link_says_so_and_is_listed_once():
    tab = await opened("#four-ghosts?brain=early&level=21&seed=1&decision=900000")
    assert tab.notices == ["this game ends before decision 900,000"]
    tab.keeper.new_game()
    await tab.settle()
    tab.keeper.undo()
    await tab.settle()
    assert (tab.keeper.report.over, tab.keeper.link_settings().decision, len(tab.keeper.finished)) == (
        True,
        0,
        1,
    )


@pytest.mark.slow
@awaited
async def test_the_fatal_move_card_stops_on_the_first_catch():
    tab = await opened()
    tab.keeper.try_out("lost-life")
    report = (await tab.settle()).keeper.report
    assert (report.settings.brain, report.study.lost_life, report.game.lives) == ("early", True, 3)
