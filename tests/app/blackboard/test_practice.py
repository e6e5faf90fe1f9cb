"""Practice: a sheet that never changes, answers as people type them, and slips by name."""

import hashlib
import json
import math
import re
from fractions import Fraction
from pathlib import Path

import pytest

from qworkshop.stations.blackboard.model import marking
from qworkshop.stations.blackboard.model.contents import card
from qworkshop.stations.blackboard.model.marking import mark
from qworkshop.stations.blackboard.model.questions import RECIPES, question
from qworkshop.stations.blackboard.settings import KINDS

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


def sheet(seed, kind="mixed", length=15):
    return [question(seed, kind, number) for number in range(1, length + 1)]


def test_a_seed_gives_the_sheet_that_it_always_gave():
    assert sheet(7)[0].write() == {
        "reward": "-2",
        "gamma": "0.6",
        "guess": "5",
        "next": "2,8,3",
        "ended": "off",
    }
    assert " ".join(f"{each.answer():.6g}" for each in sheet(7)) == (
        "2.8 1 4.4 1 6.125 0.94 -4.8 8.536 -3.625 1.67 17.64 3.58 0.207594 16 82944"
    )


def test_every_kind_has_a_recipe_and_seeds_differ():
    assert list(KINDS) == list(RECIPES)
    assert len({tuple(sheet(seed)) for seed in range(50)}) == 50


@pytest.mark.parametrize("kind", RELEASED["sheets"])
def test_released_seeds_keep_their_words_and_answers(kind):
    asked = [each for seed in range(100) for each in sheet(seed, kind, 15 if kind == "mixed" else 3)]
    lines = [f"{re.sub('<.*?>', '', str(each.question()))} {each.answer():.9g}" for each in asked]
    assert hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16] == RELEASED["sheets"][kind]


def to_hundredths(value, way):
    return way(abs(Fraction(f"{value:.10f}")) * 100) * (-1 if value < 0 else 1) / 100


def half_up(hundredths):
    return math.floor(hundredths + Fraction(1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_marking_is_fair_on_every_sheet(kind):
    for asked in {question(seed, kind, 1) for seed in range(60)}:
        answer = asked.answer()
        for typed in {to_hundredths(answer, way) for way in (half_up, math.floor)}:
            assert mark(asked, f"{typed:.2f}".replace(".", ",").replace("-", "−")).kind == "right", asked
        out = 0.06 * answer if kind == "boards" else 0.011
        assert {mark(asked, f"{answer + by:.6f}").kind for by in (out, -out)} == {"wrong"}, asked
        for slip, value in asked.slips():
            if abs(value - answer) > 0.02:
                for typed in (value, to_hundredths(value, half_up) or value):
                    assert slip in mark(asked, f"{typed:.10f}").slips, asked


@pytest.mark.parametrize(
    ("seed", "number", "typed", "both"),
    [(4, 11, "12", ["holds the target still", "after one update"]), (8, 13, "0.51", ["out γ", "out λ"])],
)
def test_slips_that_give_the_same_number_are_all_named(seed, number, typed, both):
    slips = mark(question(seed, "mixed", number), typed).slips
    assert all(words in slip for words, slip in zip(both, slips, strict=True))


def test_an_answer_cut_short_is_right_though_a_slip_gives_it_too():
    assert mark(question(311, "mixed", 8), "7.89") == ("right", "Right. More exactly, 7.8975.", ())


@pytest.mark.parametrize(
    ("typed", "kind"),
    {
        **dict.fromkeys(["0.000069", "0.000068", "0.00007", "0.0001", "6.9e-5"], "right"),
        **dict.fromkeys(["0.009", "0.001", "0.00008", "0.00069", "-0.000069"], "wrong"),
        "0": "unread",
    }.items(),
)
def test_a_small_answer_is_marked_by_its_figures(typed, kind):
    assert mark(card("trace").example.changed(lam=0.5, moves=12), typed).kind == kind


def test_only_0_is_right_for_0():
    gone = card("trace").example.changed(lam=0)
    assert [mark(gone, typed).kind for typed in ("0", "0.009")] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("tau", "right", "wrong"),
    [(0.05, "19 20", "18 21 -20"), (0.03, "32 33 33.33", "31 34"), (1, "0 1", "-1 2")],
)
def test_a_lag_may_be_given_before_or_after_the_update(tau, right, wrong):
    trailing = card("trailing").example.changed(tau=tau)
    for kind, answers in (("right", right), ("wrong", wrong)):
        assert {mark(trailing, typed).kind for typed in answers.split()} == {kind}


@pytest.mark.parametrize(
    ("name", "typed", "slip"),
    [
        ("game-over", "11.91", marking.PAST_GAME_OVER),
        ("game-over", "11,91", marking.PAST_GAME_OVER),
        ("n-step", "9.29", marking.WRONG_POWER),
        ("n-step", "8.52", marking.WRONG_POWER),
        ("n-step", "9.74", marking.WRONG_POWER),
        ("ordinary", "6", marking.WRONG_POWER),
        ("robot", "1.274", marking.WRONG_POWER),
        ("all-negative", "−7.2", marking.LARGEST_MAGNITUDE),
        ("double", "3.02", marking.WRONG_NETWORK),
        ("double", "3.2", "live network’s value"),
        ("soft", "9.94", "wrong networks"),
        ("divergence", "1.75", "as a frozen copy would"),
        ("all-negative", "0.9", "check the sign"),
        ("n-step", "8.9", "rounded too far"),
    ],
)
def test_a_known_slip_is_named(name, typed, slip):
    verdict = mark(card(name).example, typed)
    assert verdict.kind == "wrong"
    assert any(slip in named for named in verdict.slips)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(
            ("all-negative", typed)
            for typed in ("-0.9", "−0.9", "–0,9", " -.9 ", "− 0.9", "= -0.90", "-9/10")
        ),
        *(("n-step", typed) for typed in ("8.885", "8,885", "8.88", "8.89", "+8.885.")),
        *(("boards", typed) for typed in ("112,877,109,248", "112 877 109 248", "113 Billion", "1.1e11")),
        ("boards", "1.13×10^11"),
        *(("ordinary", typed) for typed in ("y = 5.5", "1 + 0.9 × 5 = 5,5", "(5.5)")),
        ("trailing", "about 20 steps"),
        ("trace", "37%"),
        ("robot", "1.27"),
    ],
)
def test_answers_are_read_as_people_type_them(name, typed):
    assert mark(card(name).example, typed).kind == "right"


@pytest.mark.parametrize(
    "typed",
    ["", " ", "five", "1,2,3", "nan", "inf", "1/0", "1e999", "1e308 million", "<b>", "1,000", "5,500"],
)
def test_text_that_is_no_number_is_not_marked_wrong(typed):
    assert mark(card("ordinary").example, typed).kind == "unread"


def test_a_wrong_second_decimal_is_wrong():
    assert mark(card("soft").example, "4.07") == ("wrong", "Not quite.", ())
