"""Dice: rolling them, sums of them, and their exact odds."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from secrets import SystemRandom
from typing import Self

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.errors import Refusal

Source = Callable[[int], int]

_RANDOM = SystemRandom()
_TERM = r"(?:[0-9]{0,9}d(?:[0-9]{1,9}|%)|[0-9]{1,9})"
_GROUP = rf"(?:[0-9]{{1,9}}x\({_TERM}(?: ?[-+] ?{_TERM})*\)|{_TERM})"
SUM = re.compile(rf"[-+]? ?{_GROUP}(?: ?[-+] ?{_GROUP})*", re.IGNORECASE)
_PIECE = re.compile(r"([-+]?)(?:(\d+)x\((.*?)\)|(\d*)d(\d+|%)|(\d+))")


def system_die(sides: int) -> int:
    return _RANDOM.randrange(sides) + 1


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

    def reuse(self, earlier: Iterable[tuple[int, int]]) -> None:
        """Until they run out, each die shows what an earlier die of its size showed."""
        for sides, face in earlier:
            self._earlier.setdefault(sides, []).append(face)


class Rolled(Struct, array_like=True, omit_defaults=True):
    """A roll as it is stored. The notation and the faces, in the order rolled, give its working again."""

    dice: str
    faces: list[int]
    total: int
    label: str = ""


class Sum(Struct, frozen=True):
    dice: tuple[tuple[int, int], ...]  # How many, negative to subtract, and their sides.
    bonus: int

    @classmethod
    @lru_cache(maxsize=2048)
    def read(cls, text: str) -> Self:
        """`2d6+1`, `d%`, or `3x(1d4+1)` for three copies."""
        if not SUM.fullmatch(text):
            raise Refusal(f"“{text}” is not a sum of dice. Write it like `2d6+1`.")
        counts: dict[tuple[int, bool], int] = {}
        bonus = 0
        for sign, times, inner, number, sides, flat in _PIECE.findall(text.lower().replace(" ", "")):
            factor = (-1 if sign == "-" else 1) * int(times or 1)
            if inner:
                part = cls.read(inner)
            else:
                part = cls(((int(number or 1), int(sides.replace("%", "100"))),) if sides else (), int(flat or 0))
            bonus += factor * part.bonus
            for many, size in part.dice:
                limits.SIDES.check(size)
                if not size:
                    raise Refusal("A die needs at least one side. Write it like `2d6+1`.")
                group = size, factor * many < 0
                counts[group] = counts.get(group, 0) + factor * many
        limits.DICE.check(sum(map(abs, counts.values())))
        limits.POINTS.check(abs(bonus))
        return cls(tuple((many, size) for (size, _), many in counts.items() if many), bonus)

    def __str__(self) -> str:
        terms = "".join(f"{many:+}d{sides}" for many, sides in self.dice)
        return (terms + f"{self.bonus:+}" if self.bonus or not terms else terms).removeprefix("+")

    def roll(self, dice: Dice, label: str = "") -> Rolled:
        total, faces = self.bonus, []
        for many, sides in self.dice:
            group = [dice.roll(sides) for _ in range(abs(many))]
            total += sum(group) if many > 0 else -sum(group)
            faces += group
        return Rolled(str(self), faces, total, label)


@lru_cache(maxsize=256)
def ways(number: int, sides: int) -> tuple[int, ...]:
    """How many ways the dice can show each total, from the lowest up."""
    counts = [1]
    for _ in range(number):
        running = [0] * sides + list(accumulate(counts + [0] * (sides - 1)))
        counts = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return tuple(counts)
