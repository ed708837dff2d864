"""Who may see each part of a character's sheet."""

from collections.abc import Iterable
from typing import get_args

from bot.rules.model.audience import ALL, DMS, INNER, Audience, Line, narrowed
from bot.rules.model.sheet import Sheet, SheetPart
from bot.rules.session.session import Guards, Session
from bot.rules.systems import SYSTEMS

PARTS: tuple[SheetPart, ...] = get_args(SheetPart)


def _guards(session: Session, sheet: Sheet) -> Guards:
    if sheet.npc:
        return dict.fromkeys(PARTS, DMS)
    guards = dict.fromkeys(sheet.veiled, INNER)
    for casting in sheet.castings.values():
        if SYSTEMS[casting.system].is_private(casting, session.house):
            guards |= {"body": INNER, "magic": INNER}
    return guards


def guard(session: Session, sheet: Sheet, part: SheetPart = "magic") -> Audience:
    """Who may see this part of the sheet. A command that lifts a guard is still under it."""
    return session.guards.get(sheet.id, {}).get(part, ALL) & _guards(session, sheet).get(part, ALL)


def mind_guard(session: Session, sheet: Sheet) -> None:
    """Keep to the character's present guards, whatever this command goes on to do to the sheet."""
    session.guards.setdefault(sheet.id, _guards(session, sheet))


def drop_guard(session: Session, sheet: Sheet) -> None:
    """Go by the sheet as this command has left it."""
    del session.guards[sheet.id]


def about(session: Session, sheet: Sheet, lines: Iterable[Line | str], part: SheetPart = "magic") -> list[Line]:
    """Lines that show this part of the sheet."""
    return narrowed(lines, guard(session, sheet, part), sheet.id)


def withheld(session: Session, sheet: Sheet, part: SheetPart = "magic", words: str = "These are private.") -> Line:
    """What is said to those who may not see this part of the sheet."""
    return Line(words, ALL & ~guard(session, sheet, part), caster=sheet.id)


def veil(sheet: Sheet) -> None:
    """Before a secret cast is paid for. What is veiled never depends on what was cast."""
    sheet.veiled = PARTS if sheet.items or "items" in sheet.veiled else ("body", "magic")
