"""Running a magic system's own commands."""

from collections.abc import Callable
from typing import Literal, TypeVar

from bot.rules.actions.dm import modifiers
from bot.rules.actions.time import resting
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Mod
from bot.rules.model.spells import Spell
from bot.rules.session import access, answers, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import Act, AnyMagic, Standing
from bot.rules.views.cards import Card

M = TypeVar("M", bound=AnyMagic)

# `sheet` is an edit that `sheets: dm` reserves; `cast` ends a timer as casting does; `view` changes nothing.
Manner = Literal["play", "sheet", "cast", "view"]


def perform(
    session: Session, system: type[M], caster: str | None, manner: Manner, do: Callable[[M, Dice, Standing], Act]
) -> Card | None:
    magic = access.caster(session, caster)
    sheet = magic.sheet
    if not isinstance(magic, system):
        raise Refusal(f"That is a {system.title} command, and {sheet.name} uses {magic.title}. `/help` lists theirs.")
    if manner == "sheet":
        access.need_sheet_rights(session)
    elif manner == "cast":
        session.notes += timers.cut_short(magic)

    def standing(spell: Spell, to: str) -> list[Mod]:
        return modifiers.use(session, sheet, modifiers.on_spell(session, sheet, spell, to))

    act = do(magic, session.dice, standing)
    if manner == "view":
        return answers.show(session, f"{sheet.name} {act.title}", secrecy.about(session, sheet, act.lines))
    resting.announce(session, magic, act)
    return None
