"""A spell's range, area, save and duration, in words."""

import re
from collections.abc import Sequence

from bot.rules.core import clock, text
from bot.rules.core.dice import Rolled
from bot.rules.model import facts as model
from bot.rules.model.facts import Facts, Length
from bot.rules.model.spells import Spell
from bot.rules.views.rolls import working

_REACH = {"unlimited": "unlimited range", "touch": "by touch"}
_ONE = re.compile(r"^1 (?:yards|miles|feet)\b")
_NAMED_SAVE = re.compile(r"\b(?:sav(?:e|ing)|fort|fortitude|ref|reflex|will)\b", re.IGNORECASE)


def _distance(distance: str) -> str:
    return _ONE.sub(lambda one: one[0].replace("feet", "foot").removesuffix("s"), distance)


def _save(save: str) -> str:
    if not save or _NAMED_SAVE.search(save):
        return save
    if save.startswith(("negates", "vs")):
        return f"save {save}"
    return "save for half" if save == "half" else f"save: {save}"


def _length(length: Length, rolls: Sequence[Rolled] = ()) -> str:
    """`10 rounds`, `2 hours 10 minutes`, `1d4+7 rounds`, or once rolled `10 rounds (1d4+7: 3 + 7 = 10)`."""
    units = {unit for _, unit in length}
    fixed = all(amount.isdigit() for amount, _ in length)
    if fixed and units.isdisjoint(("round", "second")) and (len(units) > 1 or "minute" in units):
        return clock.span(sum(int(amount) * clock.SECONDS[unit] for amount, unit in length) // 60)
    terms, unshown = [], iter(rolls)
    for amount, unit in length:
        if amount.isdigit():
            terms.append(text.count(int(amount), unit))
        elif rolled := next(unshown, None):
            terms.append(f"{text.count(max(1, rolled.total), unit)} ({amount}: {working(rolled)})")
        else:
            terms.append(f"{amount} {unit}s")
    return " + ".join(terms)


def _duration(length: Length, remark: str, rolls: Sequence[Rolled] = ()) -> str:
    return ", ".join(filter(None, [_length(length, rolls), remark]))


def _lasts(facts: Facts, rolls: Sequence[Rolled]) -> str:
    if facts.length:
        return f"lasts {_duration(facts.length, facts.remark, rolls)}"
    if facts.remark.lower().startswith("until "):
        return f"lasts until {facts.remark.partition(' ')[2]}"
    return facts.remark or ("lasts until ended" if facts.until_ended else "")


def line(facts: Facts, rolls: Sequence[Rolled] = ()) -> str:
    """`80 yards · 20-foot radius · save for half`. `rolls` are those of the cast's `Lasting`."""
    reach = _REACH.get(facts.range) or _distance(facts.range)
    return " · ".join(filter(None, [reach, facts.area, _save(facts.save), _lasts(facts, rolls)]))


def line_without_level(facts: Facts) -> str:
    """The same at every level, and with no duration: what players see of an NPC's cast."""
    return line(Facts("" if facts.range_scales else facts.range, "" if facts.area_scales else facts.area, facts.save))


def info(spell: Spell, level: int) -> list[str]:
    """The lines of `/spells info`. What grows with the caster is given for one level."""
    shown = {
        "Range": (spell.range, _distance(model.worked_out(spell.range, level))),
        "Area": (spell.area, model.worked_out(spell.area, level)),
        "Duration": (spell.duration, _duration(*model.length_of(model.worked_out(spell.duration, level)))),
        "Save": ("", spell.save),
        "Spheres": ("", ", ".join(spell.spheres)),
        "Domains": ("", ", ".join(f"{domain} {at}" for domain, at in spell.domains)),
    }
    if spell.runs == "until ended" and spell.duration in ("", "special"):
        shown["Duration"] = "", "until ended"
    return [
        f"{label}{f' at level {level}' if '{' in rule else ''}: {fact}"
        for label, (rule, fact) in shown.items()
        if fact not in ("", "special")
    ]
