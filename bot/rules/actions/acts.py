"""Running a system's own commands, `/roll` and `/dm adjust`."""

import re
from collections.abc import Callable
from typing import Literal, TypeVar

from bot.rules import timers
from bot.rules.actions import modifiers, resting
from bot.rules.cards import Card
from bot.rules.core import limits, text
from bot.rules.core.audience import narrowed
from bot.rules.core.dice import SUM, Dice, Sum
from bot.rules.core.errors import Refusal
from bot.rules.core.plan import Mod
from bot.rules.core.sheet import Sheet
from bot.rules.core.spells import Spell
from bot.rules.session import Session
from bot.rules.systems.base import Act, AnyMagic, Standing

M = TypeVar("M", bound=AnyMagic)

# `sheet` is an edit that `sheets: dm` reserves; `cast` ends a timer as casting does; `view` changes nothing.
Manner = Literal["play", "sheet", "cast", "view"]

# What follows the sum is no label if it goes on with a word, other arithmetic, a fraction or more dice.
_MORE_SUM = re.compile(r"\w| ?[-+*/x^] ?[\d(]|[.,]\d| ?\d*d\d")

_SYNONYMS = {"max": "maximum", "sp": "point", "mana": "point", "pool": "point", "gp": "gold", "bound": "binding"}


def perform(
    session: Session, system: type[M], caster: str | None, manner: Manner, do: Callable[[M, Dice, Standing], Act]
) -> Card | None:
    magic = session.caster(caster)
    sheet = magic.sheet
    if not isinstance(magic, system):
        raise Refusal(f"That is a {system.title} command, and {sheet.name} uses {magic.title}. `/help` lists theirs.")
    if manner == "sheet":
        session.need_sheet_rights()
    elif manner == "cast":
        session.notes += timers.cut_short(magic)

    def standing(spell: Spell, to: str) -> list[Mod]:
        return modifiers.use(session, sheet, modifiers.on_spell(session, sheet, spell, to))

    act = do(magic, session.dice, standing)
    if manner == "view":
        return session.show(f"{sheet.name} {act.title}", session.about(sheet, act.lines))
    resting.announce(session, magic, act)
    return None


def roll(session: Session, typed: str, caster: str | None) -> None:
    typed = text.clean(session.with_names(typed))
    match = SUM.match(typed)
    label = typed[match.end() :] if match else ""
    if not match or "d" not in match[0].lower() or _MORE_SUM.match(label):
        raise Refusal("Write a sum of dice and numbers, then what it is for, like `2d6+1 save vs poison`.")
    dice = Sum.read(match[0])
    sheet = session.control(session.find(caster)) if caster else session.active()
    total, working = dice.roll(session.dice)
    entry = session.draft_entry("roll", f"{total} · {sheet.name + ' rolls' if sheet else 'Roll of'} {dice}", [], sheet)
    assert entry.post
    lines = [
        label.strip(" #,:").removeprefix("- "),
        f"{dice}: {working}",
        f"By <@{session.who.user}>" if not sheet else "",
    ]
    entry.post.lines, entry.typed_to = narrowed(lines, entry.post.to), entry.post.to
    session.record(entry)


def _words(name: str) -> set[str]:
    words = (_SYNONYMS.get(word, word.removesuffix("s")) for word in re.findall(r"[^\W\d_]+|\d+", name.lower()))
    return set(words) - {"a", "the", "of", "level", "st", "nd", "rd", "th"}


def to_adjust(session: Session, caster: str | None) -> Sheet:
    """With one caster in the party, there is no need to name them."""
    party = session.party()
    return session.control(party[0] if not caster and len(party) == 1 else session.find(caster))


def adjust(session: Session, by: str, what: str | None, caster: str | None) -> None:
    session.need_dm()
    magic = session.act(to_adjust(session, caster))
    choices, typed = magic.adjustable(), _words(text.unhinted(what or ""))
    found = [c for c in choices if _words(c) == typed] or [c for c in choices if typed and typed <= _words(c)]
    if what is None and "points" in choices:
        found = ["points"]
    if len(found) != 1:
        raise Refusal(f"Give `what:` as one of {text.some(list(map(text.code, found or choices)))}.")
    sign, size = text.amount(by, "`+2` or `-3`", limits.GOLD if "gold" in choices else limits.POINTS)
    if sign == "=" or not size:
        raise Refusal("Give the change, like `by:+2` or `by:-3`.")
    change, before = -size if sign == "-" else size, (magic.summary(), magic.gauge(found[0]))
    magic.adjust(found[0], change)
    magic.settle()
    after = magic.summary(), magic.gauge(found[0])
    lines = [
        f"{found[0][0].upper()}{found[0][1:]} {change:+,}",
        f"Was {before[1] or before[0]}",
        f"Now {after[1] or after[0]}",
    ]
    session.log("dm", f"The DM adjusts {magic.sheet.name}", lines, magic.sheet)
