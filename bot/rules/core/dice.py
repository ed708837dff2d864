"""Dice: rolling them, sums of them, and their exact odds."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from secrets import randbelow
from typing import Self

from msgspec import Struct

from bot.rules.core import notation, terms
from bot.rules.core.errors import Refusal
from bot.rules.core.terms import Source as Source

_DIE = r"[0-9]{0,9}d(?:[0-9]{1,9}|%)(?:k[hl]?[0-9]|d[hl][0-9])?"
_SCALED = r" ?(?:per\b|/ ?[a-z]|(?:caster )?levels?\b)"  # The 1 of `2d6 + 1 per level` is no part of the sum.
_PLAIN = rf"(?:{_DIE}|{notation.NUMBER}(?![.][0-9]|(?:st|nd|rd|th)\b|{_SCALED}))"
_OPERAND = rf"(?:{_PLAIN}|\({_PLAIN}(?: ?[-+] ?{_PLAIN})+\))"
_IN_PROSE = re.compile(rf"(?<!\w){_OPERAND}(?: ?[-+*x×/÷] ?{_OPERAND})*(?![0-9])", re.IGNORECASE)


def system_die(sides: int) -> int:
    """Roll one die from the operating system's random source."""
    return randbelow(sides) + 1


class Dice:
    """The dice of one command. It remembers each new one, for the log."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._earlier: dict[int, list[int]] = {}
        self.rolled: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        if earlier := self._earlier.get(sides):
            return earlier.pop(0)
        face = self._source(sides)
        self.rolled.append((sides, face))
        return face

    def hand_in(self) -> list[tuple[int, ...]]:
        """Return the dice rolled since the last call. Each run of one size is its sides, and then its faces."""
        rolled, self.rolled = self.rolled, []
        return [(sides, *map(itemgetter(1), run)) for sides, run in groupby(rolled, itemgetter(0))]

    def reuse(self, earlier: Iterable[tuple[int, ...]]) -> None:
        """Make each new die show what an earlier die of its size showed, until those run out."""
        for sides, *faces in earlier:
            self._earlier.setdefault(sides, []).extend(faces)


class Rolled(Struct, array_like=True, omit_defaults=True):
    """A roll as it is stored. The notation and the faces, in the order rolled, give its working again."""

    dice: str
    faces: list[int]
    total: int
    label: str = ""


class Sum(Struct, frozen=True):
    """Dice and arithmetic, ready to roll."""

    term: terms.Term
    text: str
    count: int  # Of dice, before any explodes.
    least: int
    most: int

    @classmethod
    def of(cls, term: terms.Term) -> Self:
        return cls(term, str(term), sum(pool.count for pool in terms.pools(term)), *term.bounds())

    @classmethod
    @lru_cache(maxsize=2048)
    def read(cls, text: str) -> Self:
        """Read a sum like `2d6+1`, `d%`, `4d6kh3` or `(1d4+1)*10`. Like terms are gathered."""
        return cls.of(terms.gathered(notation.parse(text)))

    @classmethod
    @lru_cache(maxsize=2048)
    def as_written(cls, text: str) -> Self:
        """Read a sum, and keep its terms in the order written."""
        return cls.of(notation.parse(text))

    def __str__(self) -> str:
        return self.text

    def roll(self, dice: Dice, label: str = "") -> Rolled:
        faces = []

        def noted(sides: int) -> int:
            faces.append(face := dice.roll(sides))
            return face

        return Rolled(self.text, faces, self.term.total(noted), label)


def sums_in(prose: str) -> list[tuple[int, int, Sum]]:
    """Return the start, end and sum of the dice in `2d4x10 frogs for 1d6+1 rounds`. Unclear dice are left out."""
    found = []
    for match in _IN_PROSE.finditer(prose):
        with suppress(Refusal):
            if (total := Sum.read(match[0])).count:
                found.append((*match.span(), total))
    return found


@lru_cache(maxsize=256)
def ways(number: int, sides: int) -> tuple[int, ...]:
    """Return how many ways the dice can show each total, from the lowest up."""
    counts = [1]
    for _ in range(number):
        running = [0] * sides + list(accumulate(counts + [0] * (sides - 1)))
        counts = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return tuple(counts)
