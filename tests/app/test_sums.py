"""The one writer of sums, and the tests' own reader of them."""

import numpy as np
import pytest
from markupsafe import Markup

from qworkshop.components.markup.sums import Figure, write_figure, write_sum
from qworkshop.components.markup.words import brief, number
from shown_sums import as_read, check_sums, shown_sums

SHAPES = {
    "{} + {} × {} = {}": lambda a, b, c: a + b * c,
    "{} − {} − {} = {}": lambda a, b, c: a - b - c,
    "{} × {} × {} = {}": lambda a, b, c: a * b * c,
    "({} + {}) ÷ {} = {}": lambda a, b, c: (a + b) / c,
    "{} + {}^3 × {} = {}": lambda a, b, c: a + b**3 * c,
    "½ × ({} − {})^2 + {} = {}": lambda a, b, c: (a - b) ** 2 / 2 + c,
    "{} + 0.9 × max({}, {}) = {}": lambda a, b, c: a + 0.9 * max(b, c),
}


@pytest.mark.parametrize(
    ("html", "holds"),
    [
        ("0.316 + 0.984 × 13.704 = 13.805", False),
        ("0.316 + 0.984 × 13.704 ≈ 13.805", False),
        ("So (as ever, 0.316 + 0.984 × 13.704 = 13.801).", True),
        ("1.884 + 0.5 × 1 × 8.116 → 3.150", False),
        ("0.741 − 0.767 ≈ −0.025", True),
        ("0.741 − 0.767 ≈ −0.026", False),
        ("−0.5 × 1.25 = −0.63", True),
        ("(−2)<sup>2</sup> × 1,000 = 4,000", True),
        ("2<sup>50</sup> = 1.13×10<sup>15</sup>", True),
    ],
)
def test_the_reader_judges_a_sum_as_a_person_would(html, holds):
    assert [each.holds for each in shown_sums(html)] == [holds]


def test_the_reader_passes_over_algebra():
    assert not shown_sums("With γ = 0.9, 2γ = 1.8, γ × 2 × 3 = 5.4 and <p>1 +</p><p>2 = 4</p>")


@pytest.mark.parametrize(
    ("shape", "numbers", "expected"),
    [
        ("{} + {} × {} = {}", (0.316, 0.98431, 13.704, 13.80498), "0.316 + 0.9843 × 13.704 = 13.805"),
        ("{} − {} = {}", (0.7414, 0.7666, -0.0252), "0.7414 − 0.7666 = −0.025"),
        ("{} + {} × {} = {}", (-1, Figure(0.9, brief=True), -2.0, -2.8), "−1 + 0.9 × (−2.000) = −2.800"),
        ("{}^2 = {}", (-0.5, 0.25), "(−0.500)^2 = 0.250"),
        ("{} × {} = {}", (1e-5, 1000, 0.01), "0.00001 × 1,000 = 0.010"),
        ("{} ÷ {} = {}", (1, 1e-5, 1e5), "1 ÷ 0.00001 = 100,000.000"),
        ("{} + {} = {}", (-1e-9, 0.0, -1e-9), "0.000 + 0.000 = 0.000"),
        ("2^50 = {}", (2**50,), "2^50 = 1.13×10^15"),
        ("{} + {} = {}", (1.0, np.inf, np.inf), "1.000 + – ≈ –"),
        ("{} + {} = {}", (0.5, 0.1245, 0.62449997), "0.500 + 0.125 ≈ 0.624"),
    ],
)
def test_figures_gain_only_the_digits_that_they_need(shape, numbers, expected):
    assert as_read(write_sum(shape, *numbers)) == expected


def test_a_result_that_does_not_follow_is_never_called_equal():
    assert "≈" in write_sum("{} + {} = {}", 1.0, 1.0, 3.0)


def test_captions_make_a_formula_and_a_readout_keeps_the_real_number():
    html = write_sum("{} × ({} − 1) = {}", Figure(2, "twice"), Figure(1 / 3, readout="third"), -4 / 3)
    assert isinstance(html, Markup)
    assert "<small>twice</small>" in html and f'data-value="{1 / 3}"' in html
    check_sums(html)


def test_a_brief_figure_is_in_full_if_short_and_never_a_false_zero():
    values = (45_000_000.00000004, 0.3 - 0.1 - 0.2, 0.000069123456, 7.89751, 2 / 3, -2.5e-9)
    expected = ["45,000,000", "0", "0.0000691", "7.89751", "0.6667", "−2.5×10^−9"]
    assert brief(45_000_000, 8) == "45,000,000"
    assert [as_read(write_figure(value)) for value in values] == expected


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_any_numbers_check_by_hand_and_nearly_all_say_equals(shape, kind):
    rng, signs = np.random.default_rng(0), []
    for turn in range(300):
        numbers = (rng.normal(size=3) * 10.0 ** rng.integers(-9, 9, 3) ** (turn % 2)).astype(kind)
        result = SHAPES[shape](*numbers)
        figures = [Figure(each, "caption" * (turn % 3 == 0)) for each in (*numbers, result)]
        (shown,) = check_sums(write_sum(shape, *figures, brief=turn % 5 == 0))
        signs.append(shown.sign)
        if turn % 5 and max(abs(result), *abs(numbers)) < 100:
            assert shown.text.endswith(number(result))
    assert signs.count("=") > 0.93 * len(signs)
