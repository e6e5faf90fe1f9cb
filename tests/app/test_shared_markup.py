import csv
import io
import math
from xml.etree import ElementTree

from qworkshop.components.markup.figures import counters, data_table, formula, idea, q_bars, readout
from qworkshop.components.markup.html import html
from qworkshop.components.markup.marks import Flag, Level, Series, in_words, table
from qworkshop.components.markup.words import brief, counted, number
from qworkshop.tables import to_csv


def test_numbers_have_a_real_minus_and_are_never_nan_or_minus_zero():
    shown = [number(value) for value in (-1.25, -1e-9, 1234.5, math.nan, math.inf, None, 3e12)]
    assert shown == ["−1.250", "0.000", "1,234.500", "–", "–", "–", "3.00e+12"]
    assert [brief(value) for value in (0.9, 20_000, -2.0, 0)] == ["0.9", "20,000", "−2", "0"]


def test_text_is_escaped_unless_it_is_markup():
    bold = html("<b>{}</b>", "a < b")
    assert html('<p title="{title}">{}{}{:.1f}</p>', [bold, "&"], None, 0.25, title='"') == (
        '<p title="&quot;"><b>a &lt; b</b>&amp;0.2</p>'
    )
    assert "<i>" not in data_table(["<i>"], [["<i>"]], "<i>") + counters(("<i>", "<i>")) + idea("gap", "<i>")


def test_a_readout_is_unrounded_and_empty_until_there_is_one():
    assert 'data-value="0.123456789"' in readout("x", 0.123456789, "0.123")
    assert 'data-value=""' in readout("x", None, "–")


def test_bars_share_one_scale_around_zero():
    bars = q_bars([3, -1, 0, None])
    assert "--zero:25.0%" in bars
    assert "left:25.0%;width:75.0%" in bars
    assert "left:0.0%;width:25.0%" in bars


def test_a_charts_csv_holds_every_mark_with_its_run_and_no_formula():
    marks = [
        Series("=1+1", [0, 1], [-2, math.nan], band=([-3, 0], [-1, 0])),
        Level("Random", -5),
        Flag("@x", 1),
        Series("Pinned", [5], [6], run={"seed": "8", "gamma": "1"}),
    ]
    run = {"seed": "7", "gamma": "0.9", "maze": "#P.&/G"}
    rows = list(csv.reader(io.StringIO(to_csv(table(marks, "Step", "Score", run)).decode("utf-8-sig"))))
    assert rows == [
        ["series", "Step", "Score", "band low", "band high", "seed", "settings"],
        ["'=1+1", "0.0", "-2.0", "-3.0", "-1.0", "7", "gamma=0.9&maze=%23P.%26/G"],
        ["'=1+1", "1.0", "", "0.0", "0.0"],
        ["Random", "", "-5"],
        ["'@x", "1"],
        ["Pinned", "5", "6", "", "", "8", "gamma=1"],
    ]


def test_a_chart_in_words():
    assert (
        in_words([Series("Exam", [0, 5000], [-279, 400])], "steps")
        == "Exam: from −279 to 400 at 5,000 (steps)."
    )


def test_counts_agree_with_their_nouns():
    shown = [counted(count, "move") for count in (0, 1, 1200, "1", "1.5")]
    assert shown == ["0 moves", "1 move", "1,200 moves", "1 move", "1.5 moves"]


def test_a_formula_breaks_only_before_a_sum_or_its_result():
    one, two, three, seven = (html("<b>{}</b>", figure) for figure in (1, 2, 3, 7))
    shown = formula(one, "+", two, "×", three, "=", seven)
    assert ["".join(group.itertext()) for group in ElementTree.fromstring(shown)] == ["1", "+ 2 × 3", "= 7"]


def test_halves_round_away_from_zero_as_they_do_by_hand():
    assert [number(value, 2) for value in (0.625, -0.125, 2.675, 0.62499)] == [
        "0.63",
        "−0.13",
        "2.68",
        "0.62",
    ]
