"""A spell's range, area, save and duration, in words."""

import re
from collections.abc import Sequence

from bot.rules.core import clock, text
from bot.rules.core.dice import Rolled
from bot.rules.model import effects
from bot.rules.model import facts as model
from bot.rules.model.entries import Cast
from bot.rules.model.facts import Facts, Length
from bot.rules.model.plan import Strength
from bot.rules.model.spells import Spell
from bot.rules.views.rolls import working

SHORT = 20  # Rounds. A spell that lasts no longer says how many.
CHANGED: dict[Strength, str] = {"half": "halved", "double": "doubled", "+2 a die": "raised by 2 a die"}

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
    return {"half": "save for half", "special": "special save: see the spell"}.get(save, f"save: {save}")


def _length(length: Length, rolls: Sequence[Rolled] = ()) -> str:
    """Return `10 rounds`, `2 hours 10 minutes`, `1d4+7 rounds`, or once rolled `10 rounds (1d4+7: 3 + 7 = 10)`."""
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


def _reach(facts: Facts, strength: Strength) -> list[str]:
    """Return its range, area and save. A DM's effect only marks the first two."""
    mark = {"half": " (before halving)", "double": " (before doubling)"}.get(strength, "")
    reach = _REACH.get(facts.range) or (facts.range and _distance(facts.range) + mark)
    return [reach, facts.area and facts.area + mark, _save(facts.save)]


def line(facts: Facts, rolls: Sequence[Rolled] = ()) -> str:
    """Return `80 yards · 20-foot radius · save for half`. `rolls` are those of the cast's `Lasting`."""
    return " · ".join(filter(None, [*_reach(facts, ""), _lasts(facts, rolls)]))


def duration(cast: Cast, *, dice: bool = True) -> str:
    """Return how long this cast runs, like `lasts 1 minute (1 round)`. `dice` shows how that was rolled."""
    facts, rolled = cast.plan.facts, cast.lasts
    if facts is None or rolled is None:
        return _lasts(facts, ()) if facts else ""
    lasts = effects.running_time(cast, rolled)
    if lasts is None:
        return "ends at once"
    if lasts.seconds is None:
        return _lasts(facts, ())
    rounds = clock.exact_span(lasts.seconds, lasts.round_seconds)
    if lasts.seconds != rolled.seconds:
        is_capped = lasts.seconds == (cast.plan.most_rounds or 0) * lasts.round_seconds
        span = rounds if lasts.in_rounds else clock.exact_span(lasts.seconds)
        return f"lasts {span} ({'the most that it can' if is_capped else CHANGED[cast.strength]})"
    totals = (str(max(1, each.total)) for each in lasts.rolls)
    length = facts.length if dice else tuple((n if n.isdigit() else next(totals, n), unit) for n, unit in facts.length)
    is_short = lasts.seconds <= SHORT * lasts.round_seconds and {unit for _, unit in length} != {"round"}
    told = _length(length, lasts.rolls) + (f" ({rounds})" if is_short else "")
    return ", ".join(filter(None, [f"lasts {told}", facts.remark if dice else ""]))


def of_cast(cast: Cast, facts: Facts) -> str:
    """Return the cast's line of facts, after any effect or cap."""
    return " · ".join(filter(None, [*_reach(facts, cast.strength), duration(cast)]))


def line_without_level(facts: Facts, strength: Strength = "") -> str:
    """Return the facts that are the same at every level, with no duration: what players see of an NPC's cast."""
    fixed = Facts("" if facts.range_scales else facts.range, "" if facts.area_scales else facts.area, facts.save)
    return " · ".join(filter(None, _reach(fixed, strength)))


def info(spell: Spell, level: int) -> list[str]:
    """Return the lines of `/spells info`. What grows with the caster is given for one level."""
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
