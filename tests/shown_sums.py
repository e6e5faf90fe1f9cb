"""Finds the sums in a piece of HTML as a reader would, and works them out in exact arithmetic.

It shares no code with what writes them, and finds a sum whoever wrote it.
"""

import re
from fractions import Fraction
from html import unescape
from typing import NamedTuple

NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:×10\^−?\d+|e[+−]\d+)?"
TOKEN = rf"{NUMBER}|max\(|min\(|[−+×÷/^(),½]"
SUM = re.compile(rf"((?:(?>{TOKEN}) *)++)(?:([=≈→]) *(−?(?>{NUMBER}))(?! *[−+×÷/^] *[\w(]|\w))?")


class Shown(NamedTuple):
    text: str
    sign: str
    by_hand: Fraction
    result: Fraction
    last_place: Fraction

    @property
    def holds(self):
        """“=” says that it rounds to the result, halves going up. “≈” says that it is one last digit out."""
        steps = int(abs(self.by_hand) / self.last_place + Fraction(1, 2)) * (1 if self.by_hand > 0 else -1)
        return abs(steps - self.result / self.last_place) == (0 if self.sign == "=" else 1)


def check_sums(html, at_least=1):
    """Fails unless every sum checks by hand. Returns them."""
    sums = shown_sums(html)
    wrong = [f"{each.text}, but by hand it is {float(each.by_hand)}" for each in sums if not each.holds]
    assert not wrong, wrong
    assert len(sums) >= at_least, f"Only {len(sums)} sums in: {as_read(html)}"
    return sums


def shown_sums(html):
    sums = []
    for left, sign, result in SUM.findall(as_read(html)):
        tokens = re.findall(TOKEN, left)
        while tokens and (tokens[0] in ",)" or (tokens[0] == "(" and _unclosed(tokens))):
            left = left.split(tokens.pop(0), 1)[1]  # The sentence's own punctuation.
        # A bare number is no sum, and one that opens with an operator began with a symbol, as γ × 2 does.
        if not sign or len(tokens) < 3 or re.match(r" *(?:[+×÷/^]|− )", left):
            continue
        by_hand = _sum(tokens)
        assert not tokens, f"Can't read {left}"
        digits, power = _split(result)
        last_place = Fraction(10) ** (power - len(digits.partition(".")[2]))
        sums.append(Shown(f"{left.strip()} {sign} {result}", sign, by_hand, _number(result), last_place))
    return sums


def as_read(html):
    """The text, with ^ for a power, no captions, and ¶ between blocks."""
    text = re.sub(r"</b><small>.*?</small>", "", str(html))
    text = re.sub(r"<sup>(.*?)</sup>", r"^\1", text).replace("²", "^2")
    text = re.sub(r"</?(?:p|div|td|th|li|dd|dt|h\d|br|small|section)\b[^>]*>", " ¶ ", text)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", text)).split())


def _unclosed(tokens):
    return sum(token.endswith("(") for token in tokens) > tokens.count(")")


def _sum(tokens):
    total = _product(tokens)
    while tokens and tokens[0] in "+−":
        total += _product(tokens) if tokens.pop(0) == "+" else -_product(tokens)
    return total


def _product(tokens):
    total = _power(tokens)
    while tokens and tokens[0] in "×÷/":
        total *= _power(tokens) if tokens.pop(0) == "×" else 1 / _power(tokens)
    return total


def _power(tokens):
    token = tokens.pop(0)
    if token == "−":
        return -_power(tokens)
    if token.endswith("("):
        inside = [_sum(tokens)]
        while tokens.pop(0) == ",":
            inside.append(_sum(tokens))
        base = min(inside) if token == "min(" else max(inside)
    else:
        base = Fraction(1, 2) if token == "½" else _number(token)
    if tokens and tokens[0] == "^":
        tokens.pop(0)
        return base ** int(_power(tokens))
    return base


def _split(text):
    digits, *power = re.split(r"×10\^|e", text.replace("−", "-").replace(",", ""))
    return digits, int(power[0]) if power else 0


def _number(text):
    digits, power = _split(text)
    return Fraction(digits) * Fraction(10) ** power
