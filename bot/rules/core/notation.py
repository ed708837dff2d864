"""Dice notation, read into terms. It holds no labels: those are `reading.rollline`'s."""

import re

from bot.rules.core import limits, numberwords, terms
from bot.rules.core.errors import Refusal
from bot.rules.core.terms import DiceGroup, Number, Product, Term

_HIGH, _LOW = "highest|higher|high|best|top", "lowest|lower|low|worst"
_COUNT = rf"(?:[0-9]{{1,9}}|{numberwords.SPELT})\b"
_END = rf"(?:{_HIGH}|{_LOW})\b"
_KEEP = (
    r" ?(?:k[hl]?|[dp][hl])(?:[0-9]{1,9}|(?![a-z]))|d[0-9]{1,9}|-[hl]\b"
    rf"|,? (?:keep|take|drop)(?:p?ing)? (?:the )?(?:{_END}(?: {_COUNT})?|{_COUNT} {_END})(?: die\b| dice\b)?"
    rf"|,? (?:keep|drop|best) {_COUNT}"
)
_EXPLODE = r"!| explod(?:e|es|ing)\b(?! [a-z])"
_SIDES = r"(?:[0-9]{1,9}(?![0-9])%?|%)"

# These two have no groups, so that other patterns can hold them.
POOL = rf"[0-9]{{0,9}}d{_SIDES}(?:{_EXPLODE}|{_KEEP})*"
NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9])"

_POOL = re.compile(rf"([0-9]*)d({_SIDES})(?:({_EXPLODE})|({_KEEP}))?")
_TOKEN = re.compile(rf"( ?)([0-9]{{1,9}}x\(|{POOL}|{NUMBER}|.)")
_TIMES, _OVER = ("*", "x", "×"), ("/", "÷")
_HUNDREDS = {"%": 100, "00": 100, "000": 1000}


def parse(text: str) -> Term:
    """Read dice notation into terms, in the order written."""
    parser = _Parser(text)
    limits.PARTS.check(len(parser.tokens))
    term = parser.series(0)
    if parser.ahead():
        raise parser.puzzled()
    limits.DICE.check(sum(pool.count for pool in terms.pools(term)))
    limits.POINTS.check(abs(sum(sign * each.value for sign, each in terms.signed(term) if isinstance(each, Number))))
    limits.TOTAL.check(max(map(abs, term.bounds())))
    return term


def _kept(count: int, words: str) -> int:
    """Return `DiceGroup.keep` for words like `kh3`, `dl1`, `-L` or `drop the lowest`."""
    number = re.search(_COUNT, words)
    many = numberwords.value(number[0]) if number else 1
    drops = words[0] in "dp-"
    if re.search(rf"{_HIGH}|^.h", words):
        high = True
    elif re.search(rf"{_LOW}|^.l", words):
        high = False
    else:
        high = not drops
    keep = count - many if drops else many
    if not many or not 0 < keep <= count:
        raise Refusal(f"`{words}` does not fit {count} dice. Keep at least one, and no more than you roll: `4d6kh3`.")
    return keep if high != drops else -keep


def _pool(token: str) -> DiceGroup:
    match = _POOL.fullmatch(token)
    if not match:
        raise Refusal(f"“{token}” does two things to its dice. Choose one: keep, as in `4d6kh3`, or explode: `3d6!`.")
    count, sides = int(match[1] or 1), _HUNDREDS.get(match[2]) or int(match[2].rstrip("%"))
    limits.DICE.check(count)
    limits.SIDES.check(sides)
    if not sides:
        raise Refusal("A die needs at least one side. Write it like `2d6+1`.")
    if match[3] and sides == 1:
        raise Refusal("A d1 would explode for ever. Leave out the `!`.")
    return DiceGroup(count, sides, _kept(count, match[4].lstrip(", ")) if match[4] else 0, bool(match[3]))


def _copies(times: int, term: Term) -> Term:
    """Add up several copies of a term: `3x(1d4+1)` is `3d4+3`."""
    copies: list[tuple[int, Term]] = []
    for sign, each in terms.signed(term):
        match each:
            case Number(value):
                copies.append((sign, Number(times * value)))
            case DiceGroup(count, sides, keep=0, explodes=False):
                copies.append((sign, DiceGroup(times * count, sides)))
            case _:
                raise Refusal(f"For separate rolls write `{times}#{term}`, and to multiply one, `{times}*({term})`.")
    return terms.gathered(terms.series(copies))


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[tuple[str, str]] = _TOKEN.findall(" ".join(text.lower().split()))  # Each after its space.
        self.at = 0

    def ahead(self) -> str:
        return self.tokens[self.at][1] if self.at < len(self.tokens) else ""

    def take(self) -> str:
        token = self.ahead()
        self.at += 1
        return token

    def puzzled(self) -> Refusal:
        return Refusal(f"“{self.text}” is not a sum of dice. Write it like `2d6+1`.")

    def series(self, depth: int) -> Term:
        limits.BRACKETS.check(depth)
        found: list[tuple[int, Term]] = []
        while not found or self.ahead() in ("+", "-"):
            start = self.at
            sign = self.take() if self.ahead() in ("+", "-") else "+"
            term = self.factor(depth)
            if found and self.ahead() in (*_TIMES, *_OVER):
                self.need_clear_reach(start, terms.series(found), sign, term)
            while self.ahead() in (*_TIMES, *_OVER):
                term = self.product(term, depth)
            found += terms.signed(term, -1 if sign == "-" else 1)
        return terms.series(found)

    def need_clear_reach(self, start: int, before: Term, sign: str, last: Term) -> None:
        """Refuse `1d4+1 x 10`. Rulebooks mean ten times the whole, but arithmetic multiplies only the 1."""
        (gap, operator), (gap_at_sign, _) = self.tokens[self.at], self.tokens[start]
        if (gap and not gap_at_sign) or (operator == "x" and isinstance(last, Number)):
            self.take()
            by = f"{'/' if operator in _OVER else '*'}{self.ahead() if self.ahead().isdecimal() else 2}"
            raise Refusal(
                f"Is `{operator}` for the whole sum, or its last part? "
                f"Write `({before}{sign}{last}){by}` or `{before}{sign}({last}{by})`."
            )

    def product(self, left: Term, depth: int) -> Term:
        divides = self.take() in _OVER
        right = self.factor(depth)
        if divides and (terms.pools(right) or right.bounds() == (0, 0)):
            raise Refusal("Divide by a number other than 0, as in `8d6/2`. Put a comma between two rolls.")
        return Product(left, right, divides)

    def factor(self, depth: int) -> Term:
        token = self.take()
        if token.endswith("("):
            inner = self.series(depth + 1)
            if self.take() != ")":
                raise self.puzzled()
            return inner if token == "(" else _copies(int(token[:-2]), inner)
        if re.fullmatch(NUMBER, token):
            return Number(int(token.replace(",", "")))
        if _POOL.match(token):
            return _pool(token)
        raise self.puzzled()
