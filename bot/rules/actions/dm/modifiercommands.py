"""The DM's standing modifiers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from bot.rules.actions.homebrew import fields, lookup
from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import spells
from bot.rules.model.audience import ALL, DMS, Line, narrowed
from bot.rules.model.rows import MODIFIERS, Modifier
from bot.rules.model.sheet import Sheet
from bot.rules.reading import hiding
from bot.rules.session import access, answers, finding, journal, modifiers
from bot.rules.session.session import Session
from bot.rules.systems import units
from bot.rules.systems.spec import POINTS
from bot.rules.views import rolls
from bot.rules.views.cards import Card

_EVERYONE = ("everyone", "everybody", "all", "party", "theparty")
_NEXT_CAST = ("next", "nextcast", "nextspell", "nextroll", "once")
_NO_END = ("removed", "never", "forever", "permanent")
_UNITS = {unit.lower(): unit for unit in units.UNITS} | {"gold": "gp"}
_LEVEL = re.compile(r"(?:spell)?(?:levels?|lvl|circle|l)?([0-9]+)(?:st|nd|rd|th)?(?:level|lvl|circle)?(?:spells?)?")


def read_value(typed: str) -> int:
    """Return a modifier's signed value, whatever unit follows it."""
    sign, size, _ = text.measured(typed, "`+2` or `-3`", limits.MODIFIER)
    if sign == "=":
        raise Refusal("Give what to add or take away, like `+2` or `-3`.")
    return -size if sign == "-" else size


def _in_each_unit(value: int) -> str:
    return text.listed((f"`{value:+}{unit.lower()}`" for unit in units.UNITS), "or")


def _unit(session: Session, value: str, to: str) -> str:
    """Return the unit after a value, which limits a change of cost to those who pay in it."""
    *_, word = text.measured(value, "`+2` or `-3`", limits.MODIFIER)
    if word in _UNITS:
        return _UNITS[word]
    if word == units.points_name(session.house).lower() or (to == "cost" and word in text.POINT_UNITS):
        return POINTS
    if word and (to == "cost" or word not in text.POINT_UNITS):
        raise Refusal(f"A modifier cannot count in “{word}”. Write `+4`, or for a cost {_in_each_unit(4)}.")
    return ""


def read_label(typed: str) -> str:
    label = text.unhinted(typed, limits.LABEL)
    if not text.key(label):
        raise Refusal("Give it a label that says why, like `howling wind`.")
    return label


def describe(session: Session, modifier: Modifier) -> Line:
    """Return a modifier in words, for those who may see it."""
    sheet, left = session.sheet(modifier.caster), modifiers.minutes_left(session, modifier)
    whose = f"{sheet.name}'s" if sheet else "every"
    amount = f"{modifier.value:+} {modifier.unit}".rstrip()
    parts = [
        f"{amount} {modifier.label}: {whose} {modifier.to}",
        f"{modifier.only} only" if modifier.only else "",
        "next cast" if modifier.once else f"for {clock.span(left)}" if left else "",
        "hidden" if modifier.hidden else "",
    ]
    return Line(", ".join(filter(None, parts)), DMS if modifier.hidden else ALL)


def _only(session: Session, typed: str) -> str:
    """Return what `only:` names: a spell level, a school or a spell. A spell's exact name beats a guess."""
    typed = text.unhinted(typed)
    level = _LEVEL.fullmatch(
        "0" if text.key(typed) == "cantrips" else typed.lower().replace(" ", "").replace("-l", "l")
    )
    if level and not lookup.exact(session, typed):
        if int(level[1]) > limits.MAX_SPELL_LEVEL:
            raise Refusal(f"Spell levels run from 0 to {limits.MAX_SPELL_LEVEL}. Give one like `only:level 3`.")
        return modifiers.of_level(int(level[1]))
    if text.key(typed) in (*spells.SCHOOLS, *spells.SAME_SCHOOL) or not lookup.exact(session, typed):
        with suppress(Refusal):
            schools = {spells.SAME_SCHOOL.get(name, name) for name in fields.read_schools(typed)}
            if len(schools) == 1 and schools <= set(spells.SCHOOLS):
                return schools.pop()
    with suppress(Refusal):
        return lookup.any_spell(session, typed).name
    near = (spell.name for catalog in lookup.catalogs(session) for spell in islice(catalog.finder.matching(typed), 3))
    guesses = text.listed(list(dict.fromkeys(near))[:3], "or")
    raise Refusal(
        f"`only:` takes one spell, school or spell level, like `fireball`, `illusion` or `level 3`, and “{typed}” "
        "is none of those." + (f" Did you mean {guesses}?" if guesses else "")
    )


def _whose(session: Session, typed: str | None) -> Sheet | None:
    """Return the character who is named, or None for everyone. A character called Everyone is still a character."""
    word = text.key(typed or "")
    if not typed or (word in _EVERYONE and all(text.key(sheet.name) != word for sheet in session.sheets())):
        return None
    return finding.find(session, typed)


def _set_end(session: Session, modifier: Modifier, until: str) -> list[str]:
    """Set when the modifier ends, and return the working of any dice in that time."""
    word, sheet = text.key(until).removeprefix("until").removeprefix("the"), session.sheet(modifier.caster)
    if word in _NEXT_CAST:
        modifier.once = True
    elif word not in _NO_END:
        try:
            length = session.read_length(until)
        except Refusal as refusal:
            raise Refusal(f"{refusal} `until:` also takes `next cast` and `removed`.") from None
        modifier.ends = (sheet.elapsed if sheet else session.date()) + length.minutes
        return rolls.rolled_time(length)
    return []


def turn_back(session: Session, minutes: int) -> None:
    """Prepare the modifiers for the date to go back.

    Those that run on it keep their time left, and ended ones stay ended.
    """
    for key, modifier in session.draft.all(MODIFIERS).items():
        if modifier.ends is not None and not modifier.caster:
            if modifiers.minutes_left(session, modifier):
                session.draft.edit(MODIFIERS, key).ends = modifier.ends - minutes
            else:
                session.draft.drop(MODIFIERS, key)


def _identity(modifier: Modifier) -> tuple[object, ...]:
    """Return the fields that make two modifiers the same, so that the newer replaces the older."""
    return text.key(modifier.label), modifier.caster, modifier.to, modifier.only, modifier.hidden, modifier.unit


def _reach(modifier: Modifier) -> list[str]:
    if modifier.unit:
        return [f"It changes only costs in {modifier.unit}."]
    if modifier.to == "cost":
        return [
            "It changes the points or mana for a cast, and the gp for a dose. To change only one of those, write "
            f"{_in_each_unit(modifier.value)}."
        ]
    return []


def add(
    session: Session,
    *,
    value: str,
    label: str,
    caster: str | None,
    to: Literal["roll", "cost"],
    only: str | None,
    until: str | None,
    hidden: bool,
) -> None:
    """Add a standing modifier, in place of any that it repeats."""
    access.need_dm(session)
    sheet = _whose(session, caster)
    label, is_secret = hiding.read_name(read_label(label))
    hidden = hidden or is_secret
    modifier = Modifier(
        read_label(label), read_value(value), sheet.id if sheet else 0, to, _only(session, only) if only else "", hidden
    )
    modifier.unit = _unit(session, value, to)
    if modifier.unit:
        modifier.to = "cost"
    if not modifier.value:
        raise Refusal("A modifier of 0 does nothing. Give a value like `+2` or `-3`.")
    if hidden and modifier.to == "cost":
        raise Refusal(
            "A modifier to cost cannot be hidden, because players see what they pay. Leave out `hidden:`, or use "
            "`to:roll`."
        )
    rolled = _set_end(session, modifier, text.unhinted(until or "removed"))
    for key, old in session.draft.all(MODIFIERS).items():
        if _identity(old) == _identity(modifier) or modifiers.minutes_left(session, old) == 0:
            session.draft.drop(MODIFIERS, key)
    session.draft.put(MODIFIERS, str(session.draft.next_number), modifier)
    limits.MODIFIERS.check(session.draft.count(MODIFIERS))
    line = describe(session, modifier)
    lines: list[Line | str] = [line, *_reach(modifier), *rolled]
    journal.log(session, "dm", f"Modifier for {sheet.name if sheet else 'everyone'}", lines, sheet, line.to)


def remove(session: Session, label: str, caster: str | None) -> None:
    access.need_dm(session)
    sheet, typed = _whose(session, caster), text.unhinted(label)
    rows = [
        (key, each)
        for key, each in modifiers.current(session)
        if not caster or each.caster == (sheet.id if sheet else 0)
    ]
    found = [
        (key, each) for key, each in rows if text.key(typed) in (key, text.key(each.label), key + text.key(each.label))
    ]
    if not found:
        raise Refusal(f"No modifier is labelled “{typed}”. `/dm modifier list` shows them.")
    if len(found) > 1:
        raise Refusal(
            f"Several have that label. Give the number: {text.listed((f'`label:#{key}`' for key, _ in found), 'or')}."
        )
    [(key, modifier)] = found
    line = describe(session, modifier)
    session.draft.drop(MODIFIERS, key)
    journal.log(session, "dm", "Modifier removed", [line], session.sheet(modifier.caster), line.to)


def listing(session: Session) -> Card:
    access.need_dm(session)
    lines = [f"#{key} {describe(session, modifier).text}" for key, modifier in modifiers.current(session)]
    return answers.show(session, "Modifiers", lines or ["None. Add one with `/dm modifier add`."])


def lines_for(session: Session, sheet: Sheet) -> Iterator[Line]:
    """Return a line for each modifier on the character."""
    yield from narrowed((describe(session, modifier) for _, modifier in modifiers.on_caster(session, sheet)), ALL)
