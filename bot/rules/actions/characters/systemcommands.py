"""Running a magic system's own commands."""

from collections.abc import Callable
from typing import Literal, TypeVar

from bot.rules.actions.time import resting
from bot.rules.core import text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Mod
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.session import access, answers, secrecy, standing
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnySystem, Standing
from bot.rules.views.cards import Card

M = TypeVar("M", bound=AnySystem)

# `sheet` is an edit that `sheets: dm` reserves; `cast` ends a timer as casting does; `view` changes nothing.
Manner = Literal["play", "sheet", "cast", "view"]


def perform(
    session: Session, system: type[M], caster: str | None, manner: Manner, do: Callable[[M, Dice, Standing], Report]
) -> Card | None:
    character = access.caster(session, caster)
    sheet, systems = character.sheet, character.need_magic()
    found = next((each for each in systems if isinstance(each, system)), None)
    if found is None:
        uses = text.listed(dict.fromkeys(each.spec.title for each in systems))
        raise Refusal(f"That is a {system.spec.title} command, and {sheet.name} uses {uses}. `/help` lists theirs.")
    if manner == "sheet":
        access.need_sheet_rights(session)
    elif manner == "cast":
        session.notes += timers.break_off(character)

    def modifiers(spell: Spell, to: Literal["roll", "cost"]) -> list[Mod]:
        rows = standing.on_spell(session, sheet, spell, to)
        return standing.reserve(sheet.timer, rows) if sheet.timer else standing.use(session, sheet, rows)

    report = do(found, session.dice, modifiers)
    if manner == "view":
        return answers.show(session, f"{sheet.name} {report.title}", secrecy.about(session, sheet, report.lines))
    resting.announce(session, character, report)
    return None
