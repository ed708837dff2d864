"""A stored roll, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.rules.core import limits
from bot.rules.core.clock import Length
from bot.rules.core.dice import Rolled, Sum
from bot.rules.core.tables import Drawn
from bot.rules.core.terms import DiceGroup, Number, Product, Series, Source, Term

_TITLE_ROOM = 60  # Characters of notation.


def _faces(pool: DiceGroup, source: Source) -> str:
    kept, dropped = pool.throw(source)
    if pool.explodes:
        return " + ".join(f"{face}!" if face == pool.sides else str(face) for face in kept)
    shown = " + ".join(map(str, kept)) or "0"
    return f"{shown} (dropped {', '.join(map(str, dropped))})" if dropped else shown


def _worked(term: Term, source: Source) -> str:
    match term:
        case DiceGroup():
            return _faces(term, source)
        case Product(left, right):
            first = _worked(left, source) if isinstance(left, Product) else _as_one(left, source)
            return f"{first} {term.sign} {_as_one(right, source)}"
        case Series(terms):
            parts = [f"+ {_worked(each, source)}" if sign > 0 else f"- {_as_one(each, source)}" for sign, each in terms]
            return " ".join(parts).removeprefix("+ ")
    return str(term)


def _as_one(term: Term, source: Source) -> str:
    return str(term) if isinstance(term, Number) else f"({_worked(term, source)})"


def working(rolled: Rolled) -> str:
    """Return a roll's dice and total: `3 + 5 + 1 + 2 = 11`."""
    faces, total = iter(rolled.faces), str(rolled.total)
    shown = _worked(Sum.as_written(rolled.dice).term, lambda _: next(faces)) if rolled.faces else total
    return total if shown == total else f"{shown} = {total}"


def told(rolled: Rolled) -> str:
    """Return a roll's notation and working: `2d6+1: 3 + 5 + 1 = 9`."""
    return f"{rolled.dice}: {working(rolled)}"


def unrolled(dice: str) -> str:
    """Return an effect's dice as they are shown. The largest amount, which is Heal's, is `all hit points`."""
    return "all hit points" if dice == str(limits.POINTS.most) else dice


def rolled_time(length: Length) -> list[str]:
    """Return a line for each roll in a length of time: `Rolled 2d4 hours: 3 + 1 = 4`."""
    return [f"Rolled {rolled.dice} {rolled.label}: {working(rolled)}" for rolled in length.rolls]


def title(rolls: Sequence[Rolled], roller: str) -> str:
    """Return the title of a roll's post: `43, 58, 52 · Dave rolls 3#1d20+40`."""
    runs = [(dice, len(list(run))) for dice, run in groupby(rolled.dice for rolled in rolls)]
    notation = ", ".join(dice if times == 1 else f"{times}#{dice}" for dice, times in runs)
    totals = ", ".join(str(rolled.total) for rolled in rolls)
    lead = f"{roller} rolls" if roller else "Roll of"
    return f"{totals} · {lead} {notation if len(notation) <= _TITLE_ROOM else 'the dice'}"


def lines(rolls: Sequence[Rolled]) -> Iterator[str]:
    """Return each roll's working, under its label."""
    for place, (label, run) in enumerate(groupby(rolls, lambda rolled: rolled.label)):
        yield label or ("Also" if place else "")
        yield from map(told, run)


def drawn(result: Drawn) -> str:
    """Return a table's result with its dice: `(d100: 37) It rains 2d4 frogs. (2d4: 3 + 1 = 4)`."""
    within = f" ({'; '.join(map(told, result.rolls))})" if result.rolls else ""
    return f"({result.dice}: {result.roll}) {result.result}{within}"
