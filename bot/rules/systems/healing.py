"""The `healing` house rule: the hit points that each day brings back, as a number, a list, a formula or dice."""

import re

from msgspec import structs

from bot.rules.core import clock, limits, text
from bot.rules.core.dice import Dice, Sum
from bot.rules.core.errors import Refusal
from bot.rules.core.formulas import Scale
from bot.rules.core.options import DEFAULT
from bot.rules.model.house import House
from bot.rules.resources.hitpoints import HitPoints
from bot.rules.systems import tuning

NAME = "healing"
MOST_DICE = 10

_DICE = re.compile(r"[0-9]*d[0-9]+")
_FIGURE = tuning.per_caster("the HP that a wounded character regains each day", "no HP", "level", "HP")


def _parted(value: str) -> tuple[str, str]:
    """Return the dice and the figure of a stored value, such as `1d3 + level`. Either may be empty."""
    dice, _, figure = value.partition(" + ")
    return (dice, figure) if _DICE.fullmatch(dice) else ("", "" if value == DEFAULT else value)


def _read(typed: str) -> str:
    terms = [term.strip() for term in typed.lower().split("+")]
    if not _DICE.search(typed.lower()):
        return str(_FIGURE.read(typed))
    others = [term for term in terms if not _DICE.fullmatch(term)]
    figure = "+".join(others)
    if len(others) != len(terms) - 1 or not all(others) or _DICE.search(figure) or figure == DEFAULT:
        raise Refusal("Give one set of dice, and anything to add to them, like `1d3`, `2d4 + 1` or `1d3 + level`.")
    dice = Sum.read(next(filter(_DICE.fullmatch, terms)))
    if not _DICE.fullmatch(str(dice)) or dice.count > MOST_DICE:
        raise Refusal(f"A day's healing rolls 1 to {MOST_DICE} dice. Write it like `1d3`.")
    value = f"{dice} + {_FIGURE.read(figure)}" if figure else str(dice)
    limits.LINE.check(len(value))
    return value


def _table(value: str) -> list[str]:
    dice, figure = _parted(value)
    if not dice:
        return _FIGURE.table(value)
    return [f"Each day rolls {dice}, and adds:", *_FIGURE.table(figure)] if figure else [f"Each day rolls {dice}."]


OPTION = structs.replace(
    _FIGURE,
    values=(*_FIGURE.values, "1d3"),
    reader=_read,
    table=_table,
    says=lambda value, options: f"{value} HP" if _parted(value)[0] else _FIGURE.says(value, options),
    takes="a number, dice, a list by level, or a formula",
)


def scores_used(house: House) -> frozenset[str]:
    """Return the ability scores that the rule's formula uses."""
    figure = _parted(house.option(NAME))[1]
    return Scale.stored(figure).names - {"level"} if figure else frozenset()


def recover(hp: HitPoints, minutes: int, house: House, dice: Dice | None) -> list[str]:
    """Count the time toward the character's next day of healing, and heal them for each whole day.

    Only time spent wounded counts. With no `dice` to roll, as in a forecast, a rule that needs them heals nothing.
    """
    sheet, value = hp.sheet, house.option(NAME)
    if value == DEFAULT or not hp.missing or hp.is_dead:
        sheet.mending = 0
        return []
    days, sheet.mending = divmod(sheet.mending + minutes, clock.DAY)
    rolled, figure = _parted(value)
    if not days or (rolled and not dice):
        return []
    scale, before, taken = Scale.stored(figure or "0"), hp.left, 0
    daily = scale.at(sheet.level, {score: sheet.scores.get(score, 0) for score in scale.names})
    while taken < days and hp.missing:
        hp.change(daily + (Sum.read(rolled).roll(dice).total if rolled and dice else 0))
        taken += 1
    if not hp.missing:
        sheet.mending = 0
    how = f" in {text.count(taken, 'day')}, at {value} a day" if rolled else ""
    return [f"Healed {hp.left - before:,} HP{how}."] if hp.left > before else []
