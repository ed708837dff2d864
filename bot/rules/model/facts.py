"""A spell's range, area, save and duration, worked out for one cast.

A stored duration is lengths joined by ` + `, and perhaps a remark after a comma: `1 turn + 1d4+{level} rounds`,
`{level} hours, or until discharged`. Anything else is a remark alone: `permanent`, `until dispelled`.
"""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import clock, formulas, limits
from bot.rules.core.clock import UNITS, Unit
from bot.rules.core.dice import Dice, Rolled, Sum
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model.spells import Runs, Spell
from bot.rules.model.spells import Trait as Trait

Length = tuple[tuple[str, Unit], ...]  # A number or a sum of dice, of each unit.

_TERM = re.compile(rf"([0-9]+d[0-9][-+0-9d]*|[0-9][+0-9d]*) ({'|'.join(UNITS)})s?")
_MOST_TERMS = 4
_OPEN_ENDED = ("until ", "concentration")
# What a cast's line is better without. `/spells info` shows it.
_UNSAID = re.compile(
    r"special|none|instant|self|0 feet|the caster|1 (?:living )?creature|[^0-9/]* touched|.*\(harmless\)", re.IGNORECASE
)


class Facts(Struct, frozen=True, array_like=True, omit_defaults=True):
    range: str = ""
    area: str = ""
    save: str = ""
    length: Length = ()
    remark: str = ""  # On the duration.
    until_ended: bool = False
    range_scales: bool = False  # It was worked out, and so would give the caster's level away.
    area_scales: bool = False
    trait: Trait = ""


class Lasting(Struct, frozen=True, array_like=True, omit_defaults=True):
    seconds: int | None  # None until it is ended.
    in_rounds: bool = False
    rolls: tuple[Rolled, ...] = ()  # One for each term of the length that has dice, labelled with its unit.
    round_seconds: Annotated[int, Meta(ge=0, le=2**31)] = 0  # The campaign's round at the time. 0 if it was not kept.


def worked_out(rule: str, level: int, points: int = 0) -> str:
    """Return the rule with its formulas worked out, or nothing if that fails: a fact never refuses a cast."""
    return (unless_refused(formulas.scaled, rule, level, points) or "") if "{" in rule else rule


def _amount(written: str) -> str:
    return str(int(written)) if written.isdigit() else str(Sum.read(written))


def length_of(duration: str) -> tuple[Length, str]:
    """Split a worked-out duration into its length and the remark on it."""
    head, _, remark = duration.partition(", ")
    terms = [_TERM.fullmatch(term) for term in head.split(" + ")]
    try:
        length = tuple((_amount(term[1]), UNITS[term[2]]) for term in terms if term)
    except Refusal:
        return (), duration
    if len(length) < len(terms) or len(terms) > _MOST_TERMS:
        return (), duration
    return tuple(term for term in length if term[0] != "0"), remark


def _worth_saying(fact: str) -> str:
    return "" if len(fact) > limits.LABEL.most or _UNSAID.fullmatch(fact) else fact


def _duration(spell: Spell, level: int, points: int) -> tuple[Length, str, Runs]:
    length, remark = length_of(worked_out(spell.duration, level, points))
    if spell.runs == "never" and length:
        return (), "", "never"
    if spell.runs == "timed" and not length and remark.lower().startswith(_OPEN_ENDED):
        return (), remark, "until ended"
    if remark == "permanent" and spell.effect:  # It is the wound or the cure that stays.
        remark = ""
    return length, remark, spell.runs


@lru_cache(maxsize=1024)
def of(spell: Spell, level: int, points: int = 0) -> Facts:
    """Return the spell's facts at this caster level, with this many extra points."""
    length, remark, runs = _duration(spell, level, points)
    return Facts(
        range=_worth_saying(worked_out(spell.range, level, points)),
        area=_worth_saying(worked_out(spell.area, level, points)),
        save=spell.save if spell.save == "special" else _worth_saying(spell.save),
        length=length,
        range_scales="{" in spell.range,
        until_ended=runs == "until ended" and not length,
        remark=_worth_saying(remark),
        area_scales="{" in spell.area,
        trait=spell.trait,
    )


def lasting(facts: Facts, dice: Dice, round_seconds: int) -> Lasting | None:
    """Roll how long a cast runs, or return None if it does not."""
    if facts.until_ended:
        return Lasting(None)
    seconds, rolls = 0, []
    for amount, unit in facts.length:
        if amount.isdigit():
            number = int(amount)
        else:
            rolls.append(Sum.read(amount).roll(dice, unit))
            number = max(1, rolls[-1].total)
        seconds += number * (round_seconds if unit == "round" else clock.SECONDS[unit])
    in_rounds = any(unit == "round" for _, unit in facts.length)
    return Lasting(seconds, in_rounds, tuple(rolls)) if seconds else None
