"""Every sum on the page is written here, so that it checks by hand as it is shown.

    write_sum("{} + {} × {} = {}", reward, discount, next_value, target)

The result keeps its decimals, so it matches the same number elsewhere on the page. The other figures gain
digits until the printed sum rounds to the printed result. If a few more digits don't get there, it says ≈.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from functools import lru_cache
from typing import NamedTuple, SupportsFloat

from qworkshop.components.markup.figures import formula, idea, readout, term
from qworkshop.components.markup.html import EMPTY, Markup, html, join
from qworkshop.components.markup.words import HALVES_UP, NO_VALUE

BY_HAND = Context(prec=60, rounding=ROUND_HALF_UP, traps=[])
MOST_DIGITS = 13
FLOAT32_NOISE = Decimal("1e-5")
"""How far a network's result may stray from exact arithmetic, as a share of the sum's largest figure."""

TOKEN = re.compile(r"(\{\}|\)|[\d.]+|½)(?:\^(\d+))?|(max\(|min\(|\S)")
OPERATORS = {"+": "+", "−": "-", "×": "*", "÷": "/"}
PYTHON = OPERATORS | {"½": "Decimal('0.5')"} | {same: same for same in ("(", ")", ",", "max(", "min(")}
SPACED = {"+": " + ", "−": " − ", "×": "\xa0×\xa0", "÷": "\xa0÷\xa0", ",": ", ", "=": " =\xa0", "≈": " ≈\xa0"}


class Figure(NamedTuple):
    """One number of a sum, and how it looks."""

    value: SupportsFloat
    caption: str = ""
    colour: str = ""
    places: int | None = None
    """Its fewest decimals, if not the sum's."""
    brief: bool = False
    """For a number that someone chose: in full if short, with no trailing zeros, and never a false 0."""
    readout: str = ""
    """The name under which scripts can read it unrounded."""


def write_sum(shape: str, *numbers: Figure | SupportsFloat, places: int = 3, brief: bool = False) -> Markup:
    """The shape, with a number for each {}. It ends "= {}", for the engine's own result.

    A shape may hold + − × ÷, brackets, max( , ), min( , ), powers from {}^1 up, ½ and plain numbers.
    With a caption on any figure, the sum is a displayed formula. Otherwise it is text for a sentence.
    """
    tokens, work_out = _read(shape)
    if len(numbers) != shape.count("{}"):
        raise ValueError(f"“{shape}” has no place for {len(numbers)} numbers.")
    figures = [each if isinstance(each, Figure) else Figure(each) for each in numbers]
    figures = [
        each._replace(brief=True) if brief or isinstance(each.value, int) else each for each in figures
    ]
    with localcontext(BY_HAND):
        real = [Decimal(float(figure.value) * HALVES_UP) for figure in figures]
        fewest = [_round(x, _places(x, figure, places)) for x, figure in zip(real, figures, strict=True)]
        printed, sign = _enough_digits(work_out, real, fewest)
        if sign == "≈":  # Without its trailing zeros, the result would seem coarse enough for “=”.
            figures[-1] = figures[-1]._replace(brief=False)
        pieces = list(_pieces([*tokens, (sign, ""), ("{}", "")], figures, printed))
    if any(figure.caption for figure in figures):
        return formula(*pieces)
    return join(SPACED.get(piece, piece) for piece in pieces)


def write_figure(value: SupportsFloat) -> Markup:
    """A number by itself, just as a brief sum shows it for a result."""
    with localcontext(BY_HAND):
        real = Decimal(float(value) * HALVES_UP)
        return _text(_round(real, _places(real, Figure(value, brief=True), 0)), brief=True)


@lru_cache(maxsize=256)
def _read(shape: str) -> tuple[list[tuple[str, str]], Callable[[Sequence[Decimal]], Decimal]]:
    """The left side's (symbol, power) pairs, and a function that works it out."""
    left = shape.removesuffix("= {}")
    tokens = [(operand or other, power) for operand, power, other in TOKEN.findall(left)]
    code, slots = "", iter(range(len(tokens)))
    for symbol, power in tokens:
        if symbol == "{}":
            code += f"figures[{next(slots)}]"
        else:
            code += f"Decimal('{symbol}')" if symbol[0].isdigit() else PYTHON[symbol]
        code += f"**{power}" if power else ""
    return tokens, eval(f"lambda figures: {code}", {"Decimal": Decimal})


def _places(value: Decimal, figure: Figure, usual: int) -> int:
    """The decimals that a figure starts with. A negative count rounds to tens, hundreds and so on."""
    size = value.adjusted()
    if size >= MOST_DIGITS:
        return 2 - size
    if figure.places is not None:
        usual = figure.places
    elif figure.brief and size >= -12:  # Anything smaller is what is left of 0.3 − 0.1 − 0.2.
        short = _round(value, 6 - size).normalize()
        usual = max(4, _decimals(short) if math.isclose(value, short, rel_tol=1e-12) else 2 - size)
    return min(usual, max(8 - size, 0))


def _enough_digits(
    work_out: Callable[[Sequence[Decimal]], Decimal], real: list[Decimal], printed: list[Decimal]
) -> tuple[list[Decimal], str]:
    """The figures to print, with the result last, and the sign that is true of them."""
    exact = work_out(real)
    if not all(each.is_finite() for each in (exact, *real)):
        return printed, "≈"
    noise, places = abs(exact - real[-1]), _decimals(printed[-1])
    if noise and noise <= FLOAT32_NOISE * max(map(abs, real)):
        places = min(places, -(2 * noise).adjusted() - 1)
    result = printed[-1] = _round(real[-1], places)

    def harm(at: int) -> Decimal:
        error = abs(work_out([*real[:at], printed[at], *real[at + 1 :]]) - exact)
        return Decimal("Infinity") if error.is_nan() else error

    near: list[list[Decimal]] = []
    while (by_hand := _round(work_out(printed), places)) != result:
        if near or abs(by_hand - result) <= Decimal(1).scaleb(-places):
            near.append(printed.copy())
        finer = {
            at: more for at in range(len(real) - 1) if (more := _finer(real[at], printed[at])) is not None
        }
        if not finer or len(near) > 2 * len(real):
            return (near[0] if near else printed), "≈"
        worst = max(finer, key=harm)
        printed[worst] = finer[worst]
    return printed, "="


def _finer(value: Decimal, printed: Decimal) -> Decimal | None:
    """The value to the next digit that changes it, if there is one."""
    start = max(_decimals(printed), -value.adjusted() - 2) + 1
    for places in range(start, MOST_DIGITS - value.adjusted()):
        if (more := _round(value, places)) != printed:
            return more
    return None


def _round(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places))


def _decimals(printed: Decimal) -> int:
    return -int(printed.as_tuple().exponent)


def _pieces(tokens: list[tuple[str, str]], figures: list[Figure], printed: list[Decimal]) -> Iterator[str]:
    captioned = any(figure.caption for figure in figures)
    slots, before = zip(figures, printed, strict=True), ""
    for symbol, power in tokens:
        raised = html("<sup>{}</sup>", power) if power else EMPTY
        if symbol == "{}":
            figure, digits = next(slots)
            text = _text(digits, figure.brief)
            negative, scientific = text.startswith("−"), "×" in text
            bracketed = (negative and before in OPERATORS) or (scientific and before == "÷")
            shown = readout(figure.readout, float(figure.value), text) if figure.readout else text
            bracketed |= bool(power) and (negative or scientific)
            shown = html("({}){}" if bracketed else "{}{}", shown, raised)
            if captioned:
                yield term(shown, figure.caption, figure.colour)
            else:
                yield idea(figure.colour, shown) if figure.colour else shown
        elif captioned and symbol[0] in "0123456789½":
            yield term(symbol + raised, "")
        else:
            yield symbol + raised if power else symbol
        before = symbol


def _text(printed: Decimal, brief: bool) -> Markup:
    if not printed.is_finite():
        return Markup(NO_VALUE)
    scientific = printed and (printed.adjusted() < -7 or _decimals(printed) < 0)
    power = printed.adjusted() if scientific else 0
    text = f"{printed.scaleb(-power) or abs(printed):,f}".replace("-", "−")
    text = text.rstrip("0").rstrip(".") if brief and "." in text else text
    return Markup(f"{text}×10<sup>{str(power).replace('-', '−')}</sup>" if scientific else text)
