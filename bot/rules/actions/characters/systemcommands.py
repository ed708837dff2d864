"""Running a magic system's own commands."""

import re
from collections.abc import Callable
from typing import Literal, TypeVar

from bot.rules.actions.time import resting
from bot.rules.core import text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model import editions
from bot.rules.model.plan import Mod
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.session import access, answers, finding, modifiers, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.task import TakeModifiers
from bot.rules.views.cards import Card

M = TypeVar("M", bound=AnySystem)

# `sheet` is an edit that `sheets: dm` reserves; `cast` ends a timer as casting does; `view` changes nothing.
Manner = Literal["play", "sheet", "cast", "view"]
Do = Callable[[M, Dice, TakeModifiers], Report]

_WITH_CLASS = re.compile(r"(?:(?P<name>.+) )?as (?:an? )?(?P<class>.+)", re.IGNORECASE)


def _objection(system: M, do: Do[M]) -> str:
    """Try the command on a copy of the casting, and return why it was refused, if it was."""
    try:
        do(system.scratch(), Dice(lambda _: 1), lambda *_: [])
    except Refusal as refusal:
        return str(refusal)
    return ""


def _one_of(systems: list[M], do: Do[M]) -> M:
    """Return the one class that can do the command, of a character's classes on one system, or refuse."""
    if len(systems) == 1:
        return systems[0]
    objections = {system: _objection(system, do) for system in systems}
    able = [system for system, why in objections.items() if not why]
    if len(able) > 1:
        ways = (f"`caster:{each.sheet.name} as {each.casting.caster_class}`" for each in able)
        raise Refusal(f"Either class could do that. Say which, with {text.listed(ways, 'or')}.")
    if able or len(set(objections.values())) == 1:
        return (able or systems)[0]
    reasons = (f"As {system.casting.caster_class}: {why}" for system, why in objections.items())
    raise Refusal(" ".join(["That command is for one class at a time, and neither can do it.", *reasons]))


def _castings(character: Character, system: type[M], caster_class: str | None) -> list[M]:
    found = [each for each in character.need_magic() if isinstance(each, system)]
    if not found:
        uses = text.listed(dict.fromkeys(each.spec.title for each in character.systems))
        name = character.sheet.name
        raise Refusal(f"That is a {system.spec.title} command, and {name} uses {uses}. `/help` lists their commands.")
    by_class = {each.casting.caster_class: each for each in found}
    return [by_class[editions.read_class(caster_class, by_class, "one of their classes")]] if caster_class else found


def perform(
    session: Session, system: type[M], caster: str | None, manner: Manner, do: Do[M], caster_class: str | None = None
) -> Card | None:
    """Run one of a system's own commands, and log or show its report.

    `caster` may end in a class, as in `Vesna as cleric`.
    """
    with_class = _WITH_CLASS.fullmatch(caster) if caster and not finding.named(session, caster) else None
    character = access.caster(session, with_class["name"] if with_class else caster)
    sheet, systems = character.sheet, _castings(character, system, with_class["class"] if with_class else caster_class)
    if manner == "sheet":
        access.need_sheet_rights(session)
    elif manner == "cast":
        session.notes += timers.break_off(character)

    chosen = _one_of(systems, do)

    def take_modifiers(spell: Spell, to: Literal["roll", "cost"]) -> list[Mod]:
        rows = modifiers.on_spell(session, sheet, spell, to, chosen)
        return modifiers.reserve(sheet.timer, rows) if sheet.timer else modifiers.use(session, sheet, rows)

    report = do(chosen, session.dice, take_modifiers)
    if manner == "view":
        return answers.show(session, f"{sheet.name} {report.title}", secrecy.about(session, sheet, report.lines))
    resting.announce(session, character, report)
    return None
