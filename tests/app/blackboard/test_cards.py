"""The worked examples: their answers, their claims, and their wording at every extreme."""

import json
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from qengine.settings import Number
from qworkshop.components.markup.sums import write_figure
from qworkshop.stations.blackboard.model.contents import CONTENTS, TOPICS, card, is_worked
from qworkshop.stations.blackboard.model.example import Row
from qworkshop.stations.blackboard.model.marking import mark
from qworkshop.stations.blackboard.model.questions import question
from qworkshop.stations.blackboard.panes.navigation import MAP
from qworkshop.stations.blackboard.settings import ALL_STEPS, KINDS
from shown_sums import check_sums

CASES = json.loads((Path(__file__).parents[2] / "cases/worked_examples.json").read_text("utf-8"))
TARGETS = {case["case"]: case for case in CASES["targets"]}
WORKED = [name for name in CONTENTS if is_worked(name)]


def example(name, **numbers):
    return card(name).example.changed(**numbers)


def tried(name, title):
    return example(name, **next(each.settings for each in card(name).tries if each.title == title))


def markup(example):
    return "<br>".join([example.question(), *("<br>".join(step) for step in example.steps())])


def words(example):
    return " ".join(re.sub(r"<[^>]*>", " ", markup(example)).split())


def lines(example):
    return [np.asarray(mark.y) for mark in example.marks()]


def test_the_contents_name_the_topics_that_teachers_look_for():
    wanted = {"Double DQN", "Soft updates", "Divergence", "n-step returns", "Replay", "Practice", "Glossary"}
    assert wanted <= TOPICS.keys()


@pytest.mark.parametrize(
    ("name", "case"),
    {
        "ordinary": "ordinary step",
        "negative": "negative reward",
        "game-over": "game over",
        "no-future": "no reward, no future",
        "robot": "warehouse robot",
        "all-negative": "all values negative",
    }.items(),
)
def test_a_target_card_opens_on_its_worked_example(name, case):
    shown, case = example(name), TARGETS[case]
    assert (shown.reward, shown.gamma, shown.guess) == (case["reward"], case["gamma"], case["guess"])
    assert (list(shown.next), shown.ended) == (case["frozen_next"], case["ended"])
    assert (shown.answer(), shown.update.td_error) == pytest.approx((case["target"], case["td_error"]))
    assert f"= {write_figure(case['target'])} target" in words(shown)
    assert f"= {write_figure(case['td_error'])} TD error" in words(shown)


def test_game_over_stands_beside_the_inflated_target():
    assert f"= {TARGETS['the same move, wrongly bootstrapped']['target']} wrong" in words(
        example("game-over")
    )
    assert "inflated by 8.91" in words(example("game-over"))
    assert "dragged down by 0.99" in words(example("game-over", next=(-1, -2, -3)))
    assert "change nothing" in words(example("game-over", gamma=0))


def test_double_dqn_stands_beside_plain_dqn():
    assert example("double").answer() == pytest.approx(TARGETS["Double DQN"]["target"])
    assert example("double").plain_answer() == pytest.approx(
        TARGETS["plain DQN on the same numbers"]["target"]
    )
    assert "0.54 higher" in words(example("double"))


@pytest.mark.parametrize("case", CASES["soft_update"])
def test_soft_updates(case):
    assert example("soft", tau=case["tau"]).answer() == pytest.approx(case["frozen_after"])


@pytest.mark.parametrize("tau", [0.01, 0.03, 0.05, 0.5, 1])
def test_the_frozen_copy_trails_by_one_step_less_than_one_over_tau(tau):
    trailing = example("trailing", tau=tau)
    assert trailing.answer() == pytest.approx(1 / tau - 1, abs=1e-3)
    assert mark(trailing, str(1 / tau)).kind == "right"


def test_divergence_is_charted_and_told_honestly():
    coupled, frozen = lines(example("divergence"))
    assert [coupled[:3].tolist(), frozen[:3].tolist()] == [case["w"] for case in CASES["divergence"]]
    assert "still grows without limit" in words(example("divergence", gamma=0.51))
    assert "stays where it is" in words(example("divergence", gamma=0.5))
    assert "shrinks towards 0" in words(example("divergence", gamma=0.49))
    assert "never moves" in words(example("divergence", alpha=0))
    assert "deadly triad" in words(example("divergence"))


def test_the_n_step_return_and_its_update():
    (case,), shown = CASES["n_step"], example("n-step")
    assert (shown.answer(), shown.new_guess) == pytest.approx((case["n_step_return"], case["new_value"]))
    assert example("n-step", n=8).answer() == pytest.approx(2 + 0.81 * 4 - 0.729 + 0.6561 * 6)


def test_the_other_answers_match_pencil_and_paper():
    assert example("bellman").answer() == pytest.approx(0.75 * (1 + 0.9 * 6) - 0.25 * 3)
    assert example("boards").answer() == 2**27 * 29 * 29
    assert example("lambda", rewards=(2, 0, 4)).answer() == pytest.approx(5.6 / 2 + 6.86 / 4 + 5.24 / 4)
    assert example("trace").answer() == pytest.approx(0.72**3)
    assert example("gamma-lambda").answer() == pytest.approx(7.29)
    assert lines(example("gamma-lambda"))[1] == pytest.approx(10 * 0.45 ** np.arange(13))
    assert example("replay").answer() == 8


def test_the_map_puts_each_case_where_its_numbers_belong():
    for row, cells in enumerate(MAP.values()):
        for sign, names in zip((1, 0, -1), cells, strict=True):
            for shown in map(example, names):
                assert np.sign(shown.reward) == sign
                assert row == (2 if hasattr(shown, "live") else int(shown.update.discount == 0))


def same_answer(name):
    return lambda shown: shown.answer() == pytest.approx(example(name).answer())


def mean_uses(shown):
    return float(re.search(r"average was ([\d.]+)", words(shown))[1])


PROMISES = {
    "Take away the luck": lambda shown: shown.answer() == pytest.approx(6.4),
    "Care only about now": lambda shown: shown.answer() == 0.75 * 1 - 0.25 * 3,
    "Take away the pellets": lambda shown: shown.answer() == 841,
    "Try an arcade-sized maze": lambda shown: len(str(int(shown.answer()))) == 79,
    "Guess it exactly": lambda shown: "nothing to learn" in words(shown),
    "Spoil a move you won’t make": same_answer("ordinary"),
    "Make the cost worth paying": lambda shown: shown.answer() > 0,
    "Promise a fortune": same_answer("game-over"),
    "Stop the clock instead": lambda shown: shown.answer() == pytest.approx(11.91),
    "Let a little future in": lambda shown: example("no-future").update.td_error < 0 < shown.update.td_error,
    "Make the worst far worse": same_answer("all-negative"),
    "Make driving costly": lambda shown: "too high" in words(shown) and "too low" in words(example("robot")),
    "Be patient": lambda shown: shown.answer() == -1 - 1 + 10,
    "Be impatient": lambda shown: (
        shown.answer() == pytest.approx(-1 - 0.1 + 0.1) and example("mdp").answer() > 0
    ),
    "Let them agree": lambda shown: shown.answer() == shown.plain_answer(),
    "Give the frozen copy a fluke": lambda shown: same_answer("double")(shown) and shown.plain_answer() > 18,
    "Set τ = 0": lambda shown: shown.answer() == 4,
    "Set τ = 1": lambda shown: shown.answer() == 10,
    "Make τ five times smaller": lambda shown: round(shown.answer() / example("trailing").answer()) == 5,
    "Climb faster": lambda shown: (
        same_answer("trailing")(shown)
        and np.subtract(*lines(shown))[-1] > 5 * np.subtract(*lines(example("trailing")))[-1]
    ),
    "Discount harder": lambda shown: all((np.diff(line) < 0).all() for line in lines(shown)),
    "Sync at every update": lambda shown: np.array_equal(*lines(shown)),
    "Sync seldom": lambda shown: lines(shown)[1][::30] == pytest.approx([1, 2, 4, 8, 16], rel=0.01),
    "Take one step": lambda shown: shown.answer() == pytest.approx(2 + 0.9 * 4),
    "Go all the way": lambda shown: shown.answer() == shown.changed(values=[99] * 7).answer(),
    "Trust one step": lambda shown: shown.answer() == pytest.approx(5.6),
    "Lean on the whole game": lambda shown: "Monte Carlo 0.6561" in words(shown),
    "Set λ = 0": lambda shown: shown.answer() == 0,
    "Set λ = 1": lambda shown: shown.answer() < 0.5,
    "Raise λ to 1": lambda shown: same_answer("gamma-lambda")(shown) and np.allclose(*lines(shown)),
    "Lower γ to 0.5": lambda shown: shown.answer() == 1.25,
    "Keep more memories": lambda shown: abs(mean_uses(shown) - mean_uses(example("replay"))) < 0.3,
    "Draw only a few": lambda shown: 0.28 < int(re.search(r"0 uses (\d+)", words(shown))[1]) / 200 < 0.42,
}


@pytest.mark.parametrize(
    ("name", "title"), [(name, each.title) for name in WORKED for each in card(name).tries]
)
def test_a_thing_to_try_does_what_it_says(name, title):
    assert PROMISES[title](tried(name, title))


def typed_in(kind, luck):
    if isinstance(kind, Row):
        return [typed_in(Row.entry, luck) for _ in range(luck.randint(kind.fewest, len(kind.captions)))]
    if isinstance(kind, Number):
        value = luck.uniform(kind.low, kind.high) * luck.choice([1, 1, 0.01])
        return min(max(round(value, 0 if kind.whole else luck.choice([0, 1, 2, 3, 9])), kind.low), kind.high)
    return luck.random() < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", WORKED)
def test_every_sum_on_an_edited_card_checks_by_hand(name):
    luck = Random(name)
    for _ in range(5 if name == "replay" else 40):
        shown = example(
            name, **{field: typed_in(kind, luck) for field, kind in example(name).kinds().items()}
        )
        check_sums(markup(shown))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_working_of_a_practice_question_checks_exactly_and_ends_at_the_key(kind):
    for asked in {question(seed, kind, 1) for seed in range(4 if kind == "replay" else 40)}:
        sums = check_sums(" ".join(" ".join(step) for step in list(asked.steps())[asked.working]))
        assert {each.sign for each in sums} == {"="}
        assert sums[-1].text.endswith(f"= {write_figure(asked.answer())}")


def extreme(kind, luck):
    if isinstance(kind, Row):
        return [extreme(Row.entry, luck) for _ in range(luck.choice([kind.fewest, len(kind.captions)]))]
    if isinstance(kind, Number):
        inside = [
            value for value in (0, 1, 1e-300, 0.5) if kind.low <= value and not (kind.whole and value % 1)
        ]
        return luck.choice([kind.low, kind.high, *inside])
    return luck.random() < 0.5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", WORKED)
def test_a_card_makes_sense_at_every_extreme(name):
    luck = Random(name)
    for _ in range(12 if name == "replay" else 80):
        shown = example(name, **{field: extreme(kind, luck) for field, kind in example(name).kinds().items()})
        assert not re.search(
            r"\b(nan|inf|None)\b| – |−0(?![.\d])|\b1 (moves|steps|uses)(?! per)", words(shown)
        ), shown
        check_sums(markup(shown))
        assert len(list(shown.steps())) < ALL_STEPS
        assert mark(shown, repr(shown.answer())).kind == "right", shown
        assert not any(np.isinf(line).any() for line in lines(shown))
