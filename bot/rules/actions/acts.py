"""Running a magic system's own commands."""

from collections.abc import Callable
from typing import Literal, TypeVar

from bot.rules import timers
from bot.rules.actions import modifiers, resting
from bot.rules.cards import Card
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.plan import Mod
from bot.rules.core.spells import Spell
from bot.rules.session import Session
from bot.rules.systems.base import Act, AnyMagic, Standing

M = TypeVar("M", bound=AnyMagic)

# `sheet` is an edit that `sheets: dm` reserves; `cast` ends a timer as casting does; `view` changes nothing.
Manner = Literal["play", "sheet", "cast", "view"]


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
