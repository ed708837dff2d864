"""A stored roll, in words."""

from itertools import islice

from bot.rules.core.dice import Rolled, Sum
from bot.rules.core.tables import Drawn


def working(rolled: Rolled) -> str:
    """`3 5 1 + 2 = 11`."""
    notation, faces, parts = Sum.read(rolled.dice), iter(rolled.faces), []
    for many, _ in notation.dice:
        shown = " ".join(map(str, islice(faces, abs(many))))
        parts.append(f"+ {shown}" if many > 0 else f"- ({shown})")
    if notation.bonus:
        parts.append(f"{'+' if notation.bonus > 0 else '-'} {abs(notation.bonus)}")
    shown = " ".join(parts).removeprefix("+ ")
    return f"{shown} = {rolled.total}" if notation.dice and shown != str(rolled.total) else str(rolled.total)


def drawn(result: Drawn) -> str:
    """`(d100: 37) It rains frogs.`"""
    return f"({result.dice}: {result.roll}) {result.result}"
