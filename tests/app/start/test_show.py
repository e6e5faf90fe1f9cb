"""The front page's run, against the textbook layer and a run that nobody watched."""

import gzip
import json
import re
from html import unescape

import numpy as np
import pytest

from fake_page import finish
from qengine.textbook.network import forward
from qengine.textbook.targets import dqn_targets
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.words import ARROWS
from qworkshop.machine.frames import Glimpse, maze_pictures
from qworkshop.machine.parts import PARTS, machine
from qworkshop.site.listings import listings
from qworkshop.stations.blackboard.model.contents import CONTENTS
from qworkshop.stations.start.model.recording import recording
from qworkshop.stations.start.model.show import Show
from qworkshop.stations.start.panes.loop import STAGES
from qworkshop.stations.start.state import StartState


def figures(markup):
    text = re.sub("<.*?>", "", markup).replace("−", "-")
    return [float(each) for each in re.findall(r"-?\d+\.\d+", text)]


def weights(network):
    return [array.copy() for layer in network.dense_layers for array in (layer.weights, layer.biases)]


def test_watching_does_not_change_the_run():
    show = Show(3)
    for _ in range(3):
        for advance in [show.tick] * 8 + [show.stage] * 11:
            advance()
            show.frame()
            Glimpse.of(show.agent)
    unwatched = ArcadeRun(show.recipe, exam_every=0)
    unwatched.advance(show.run.steps)
    assert np.array_equal(show.run.network.parameters, unwatched.network.parameters)


@pytest.mark.parametrize("steps", [40, 99])
def test_the_stages_show_the_update_that_was_really_made(steps):
    show = Show(1)
    show.run.advance(steps)
    live, frozen = weights(show.agent.learner.live), weights(show.agent.learner.frozen)
    frames = {stage: show.stage() or show.frame() for stage in STAGES}
    assert [frame["stage"] for frame in frames.values()] == list(STAGES)

    batch = show.agent.memory.stored.take(show.agent.slots)
    over = batch.discount == 0
    targets = dqn_targets(batch.reward, forward(frozen, batch.next_senses), over, over, 0.9)
    before, after = (
        forward(w, batch.senses)[range(32), batch.move] for w in (live, weights(show.run.network))
    )
    row = np.argmax(abs(before - targets) * ~over)
    expected = [before[row], targets[row], before[row] - targets[row]]
    assert figures(frames["gap"]["caption"]) == pytest.approx(expected, abs=0.0051)
    assert figures(frames["nudge"]["caption"]) == pytest.approx([before[row], after[row]], abs=0.00051)
    assert (frames["sync"]["frozen-net"]["wires"] == frames["sync"]["live-net"]["wires"]) == (steps == 99)


@pytest.mark.slow
def test_the_recording_goes_from_nothing_to_a_win_and_python_can_take_over_from_it():
    packed = recording()
    ticks, stages = json.loads(gzip.decompress(packed)).values()
    assert len(packed) < 80_000
    assert "wins 0 of 10" in ticks[0]["exam-note"] and "wins 10 of 10" in ticks[-1]["exam-note"]
    assert "cleared" in ticks[-1]["game-note"]
    state = StartState(host=None)
    for frame in (ticks[30], ticks[4], stages[4]):
        assert finish(state.reach(*frame["at"])) == frame


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_next_presses_win_within_half_a_minute_of_ticks(seed):
    show = Show(seed)
    while not show.won:
        show.tick()
        assert show.ticks < 240


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"senses": "screen"},
        {"senses": "compass", "design": "state-move", "n_step": 3, "sync": "soft"},
        {"senses": "compass", "dueling": True, "noisy": True, "frozen": False, "batch": 1, "memory": 7},
    ],
)
def test_any_arcade_agent_fills_the_machine(settings):
    run = ArcadeRun(ArcadeSettings.of(**settings, learn_after=0), exam_every=0)
    assert Glimpse.of(run.agent).frame((), ARROWS, True)["cells"] == ""
    run.advance(64)
    glimpse = Glimpse.of(run.agent)
    frame = glimpse.frame(maze_pictures(run.settings.layout, glimpse.lesson.one), ARROWS, True)
    assert all(frame[part] for part in re.findall(r'data-slot="(\w+)"', machine()))
    reward, *_, next_value, target = figures(frame["target"])
    assert reward + 0.9 ** settings.get("n_step", 1) * next_value == pytest.approx(target, abs=0.006)


def test_each_part_leads_to_a_card_that_exists():
    cards = {link.partition("card=")[2] for *_, link in PARTS.values()} - {""}
    assert cards and cards <= CONTENTS.keys()


def test_every_listing_is_python_that_defines_its_name():
    for name, listing in listings().items():
        code = unescape(re.sub("<.*?>", "", re.search("<pre.*</pre>", listing, re.DOTALL)[0]))
        exec(code, made := {})
        assert name in made
