"""The Blackboard's links, and what its controls keep."""

import json
from pathlib import Path
from random import Random

import pytest

from fake_page import Browser, awaited, check_keeper, control, markup_of
from qengine.learners.tabular.methods import METHODS
from qengine.settings import SettingError
from qworkshop.components.markup.controls import Field, Group, Menu, Press, Tick, controls_in, key_of
from qworkshop.links import read_link
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.axes import AXES
from qworkshop.stations.blackboard.model.algorithms import ALGORITHMS, to_sort
from qworkshop.stations.blackboard.model.contents import CONTENTS
from qworkshop.stations.blackboard.panes import navigation, practice, worked
from qworkshop.stations.blackboard.settings import SHEET, BlackboardSettings
from qworkshop.stations.blackboard.state import BlackboardState
from qworkshop.stations.catalogue import STATIONS
from qworkshop.stations.tank.settings import TankPageSettings

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


def read(fragment):
    return BlackboardSettings.read(read_link(fragment, STATIONS).texts)


async def at(query):
    tab = await Browser().open(BlackboardState, f"#blackboard?{query}")
    return tab, tab.keeper


def shown(state):
    parts = practice.controls(state, int), navigation.body(state, len, int), worked.numbers(state)
    return Group("", *parts, worked.tries(state, state.try_out))


def html(state):
    return markup_of(shown(state))


def press(state, label):
    control(shown(state), label).action()


def enter(state, label, text):
    box = control(shown(state), label)
    box.take(text)
    if box.enter:
        box.enter()


@pytest.mark.parametrize("link", RELEASED["links"])
@awaited
async def test_a_released_link_opens_on_the_same_numbers(link):
    tab, then = await Browser().open(BlackboardState, link), RELEASED["links"][link]
    state = tab.keeper
    assert (state.example or state.sheet()[-1].example).answer() == pytest.approx(then["answer"], rel=1e-12)
    assert all(getattr(state.settings, name) == then[name] for name in ("card", "steps", "answers"))
    assert not tab.notices


@awaited
async def test_nothing_is_given_away_until_the_forecast_and_then_one_step_at_a_time():
    _, state = await at("card=ordinary")
    enter(state, "Your forecast", "<img src=x>")
    assert html(state).count("<li>") == 0 and "<img" not in html(state)
    enter(state, "Your forecast", "5")
    assert html(state).count("<li>") == 1
    assert "5.5" not in html(state)
    for count in (2, 3, 4):
        press(state, "Next step")
        assert html(state).count("<li>") == count
    assert 'data-value="5.5"' in html(state)


@awaited
async def test_a_verdict_lapses_when_the_numbers_change_and_comes_back_with_undo():
    _, state = await at("card=ordinary")
    enter(state, "Your forecast", "5,5")
    assert "Right." in html(state)
    enter(state, "Reward r", "−1,5")
    assert state.example.answer() == 3
    assert "Right." not in html(state)
    assert state.undo_label == "the change to “Reward r”"
    state.undo()
    assert "Right." in html(state)


@pytest.mark.parametrize(
    ("box", "typed", "label", "complaint"),
    [
        ("Discount γ", "1.5", "Discount γ", "must be a number from 0 to 1"),
        ("Guess", "", "Guess", "must be a number"),
        ("Reward r", "1,000", "Reward r", "could mean 1000 or 1"),
        ("B", "1,000", "Frozen copy’s values of the next moves (B)", "could mean 1000 or 1"),
    ],
)
@awaited
async def test_a_bad_number_is_refused_by_its_label_and_changes_nothing(box, typed, label, complaint):
    _, state = await at("card=ordinary")
    with pytest.raises(SettingError, match=complaint) as refusal:
        enter(state, box, typed)
    assert (refusal.value.label, state.settings.numbers, state.undo_label) == (label, "", "")


@awaited
async def test_a_reward_sequence_grows_and_shrinks_within_its_limits_and_undo_regrows_it():
    tab, state = await at("card=n-step")
    for label, length in (("Add a move", 8), ("Remove a move", 1)):
        while not control(shown(state), label).disabled:
            tab.wait()
            press(state, label)
        assert len(state.example.rewards) == length
    assert state.example.answer() == 2
    for _ in range(4):
        state.undo()
    assert state.example.rewards == (2, 0, 4, -1, 6)


@awaited
async def test_undo_brings_back_the_numbers_that_a_thing_to_try_replaced_on_their_own_card():
    _, state = await at("card=soft&numbers=soft.live:77")
    press(state, "Set τ = 1")
    state.turn_to("glossary")
    assert state.undo_label == "“Set τ = 1”"
    state.undo()
    assert state.settings.write_briefly() == {"card": "soft", "numbers": "soft.live:77"}


@awaited
async def test_whoever_copies_a_link_is_told_of_the_key_on_any_card_and_of_their_own_answers():
    _, state = await at("seed=7")
    assert (await state.copy_link())[1] == []
    control(shown(state), "Show answers").take(True)
    enter(state, "Question 2:", "4")
    state.turn_to("bellman")
    link, (key, own) = await state.copy_link()
    assert "answers=on" in link and "sees the practice sheet’s answers" in key and "Your own answers" in own


def work_a_control(state, luck):
    match luck.choice([each for each in controls_in(shown(state)) if not getattr(each, "disabled", False)]):
        case Press(action=action):
            action()
        case Tick(on=on, take=take):
            take(not on)
        case Menu(options=options, take=take):
            take(luck.choice(list(options)[:5]))
        case Field(take=take):
            take(luck.choice(["0", "1", "2", "0,25", "−3.5", "2/3", "1,000", "", "many"]))


def turn_to_a_card(state, luck):
    state.turn_to(luck.choice(["practice", "sorting", "n-step", luck.choice(USABLE)]))


async def follow_a_link(state, luck):
    query = luck.choice(["seed=3&questions=2", "card=soft", "card=double&numbers=double.reward:2/soft.tau:1"])
    await state.arrive(read_link(f"#blackboard?{query}", STATIONS))


USABLE = [name for name in CONTENTS if name not in ("axes", "glossary", "replay")]


def work_done(state):
    return (
        state.settings.numbers,
        [getattr(state.settings, name) for name in SHEET],
        state.given,
        state.checked,
    )


@pytest.mark.parametrize("seed", range(15))
@awaited
async def test_links_reloads_and_undo_keep_their_promises(seed):
    actions = [work_a_control] * 6 + [turn_to_a_card] * 2 + [follow_a_link]
    await check_keeper(BlackboardState, actions, work_done, seed, 25, "#blackboard?questions=3")


@awaited
async def test_a_reload_keeps_answers_verdicts_and_working():
    tab, state = await at("seed=4&questions=1")
    enter(state, "Question 1:", "4")
    press(state, "Show the working")
    assert "Not quite" in html(state)
    assert html((await tab.reload()).keeper) == html(state)


@pytest.mark.parametrize("name", CONTENTS)
@awaited
async def test_a_card_s_markup_is_not_shown_as_text_and_its_controls_differ(name):
    _, state = await at(f"card={name}&steps=9")
    assert "&lt;/" not in html(state) + markup_of(navigation.heading(state))
    keys = [key_of(each) for each in controls_in(shown(state))]
    assert len(set(keys)) == len(keys)


def test_a_seed_alone_opens_its_sheet():
    assert read("#blackboard?seed=1")[0].card == "practice"


@awaited
async def test_the_glossary_link_keeps_everything():
    tab, state = await at("seed=77")
    enter(state, "Question 2:", "4,5")
    state.turn_to("ordinary")
    enter(state, "Reward r", "7")
    enter(state, "Your forecast", "11")
    before = state.settings, html(state)
    await tab.follow("#blackboard?card=glossary")
    press(state, "Back to Targets")
    assert (state.settings, html(state)) == before
    state.turn_to("practice")
    assert control(shown(state), "Question 2:").text == "4,5"


@awaited
async def test_a_link_decides_the_card_that_it_opens():
    tab, state = await at("card=ordinary&numbers=ordinary.reward:7/soft.tau:0.5&seed=5")
    await tab.follow("#blackboard?card=ordinary")
    assert state.settings.write_briefly() == {"card": "ordinary", "numbers": "soft.tau:0.5", "seed": "5"}
    await tab.follow("#blackboard?card=practice")
    assert state.settings.seed == 1


def test_a_link_s_good_numbers_apply_and_the_rest_are_named():
    settings, problems = read("#blackboard?numbers=Soft.TAU:0,5/soft.live:1e99/glossary.x:1/double.live:1,2")
    assert settings.numbers == "soft.tau:0.5"
    assert problems == [
        "in the soft example, live must be a number from -1000 to 1000, not “1e99”",
        "there is no example named “glossary”",
        "in the double example, live must be 3 numbers, not “1,2”",
    ]


def test_mangled_numbers_never_break_a_link():
    luck, good = Random(0), "ordinary.ended:on/double.live:1,2,3/n-step.rewards:1,2/divergence.sync:3"
    for _ in range(300):
        mangled = "".join(luck.choice(".:/,9e-<") if luck.random() < 0.08 else letter for letter in good)
        settings, _ = BlackboardSettings.read({"numbers": mangled})
        assert BlackboardSettings.read(settings.write()) == (settings, [])


@pytest.mark.parametrize(("query", "count"), [("card=practice", 0), ("answers=on&questions=40", 40)])
@awaited
async def test_a_sheet_holds_its_answers_only_when_asked(query, count):
    assert html((await at(query))[1]).count("Answer:") == count


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
def test_an_algorithm_s_link_reads_with_no_problem(algorithm):
    link = read_link(algorithm.link, STATIONS)
    settings, problems = {"tank": TankPageSettings, "arcade": ArcadePageSettings}[link.station].read(
        link.texts
    )
    assert link.problems + problems == []
    if link.station == "tank":
        assert METHODS[settings.method].label == algorithm.name
    elif algorithm.runs_here:
        assert settings.double == (algorithm.name == "Double DQN")
    else:
        assert settings.sync == "soft"


def test_the_classes_are_the_textbook_s():
    assert {
        name: ALGORITHMS[name].answers for name in ("Dyna-Q", "Q-learning", "SARSA", "REINFORCE", "TD3")
    } == {
        "Dyna-Q": ("Model-based", "Value-based", "Off-policy"),
        "Q-learning": ("Model-free", "Value-based", "Off-policy"),
        "SARSA": ("Model-free", "Value-based", "On-policy"),
        "REINFORCE": ("Model-free", "Policy-based", "On-policy"),
        "TD3": ("Model-free", "Values and policy", "Off-policy"),
    }


@pytest.mark.parametrize("axis", range(3))
@awaited
async def test_sorting_fills_every_bin_and_counts_what_was_right(axis):
    (_, state), algorithms, first_bin = await at("card=sorting"), to_sort(axis), next(iter(AXES[axis].bins))
    assert {each.answers[axis] for each in algorithms} == AXES[axis].bins.keys()
    press(state, AXES[axis].name)
    for _ in algorithms:
        press(state, first_bin)
    right = sum(each.answers[axis] == first_bin for each in algorithms)
    score = f"You placed {right} of {len(algorithms)} correctly"
    assert score in html(state)
    press(state, "Sort again")
    assert f"1 of {len(algorithms)}" in html(state)
    state.undo()
    assert score in html(state)
