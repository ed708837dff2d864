"""Who may see a character's numbers."""

from collections.abc import Iterable

from bot.rules.model.audience import ALL, DMS, INNER, Line, narrowed
from bot.rules.model.sheet import Sheet
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS


def _guard(session: Session, sheet: Sheet) -> int:
    if sheet.npc:
        return DMS
    private = any(SYSTEMS[each.system].is_private(each, session.house) for each in sheet.castings.values())
    return INNER if sheet.veiled or private else ALL


def guard(session: Session, sheet: Sheet) -> int:
    """Who may see this caster's numbers. A command that lifts the guard is still under it."""
    return session.guards.get(sheet.id, ALL) & _guard(session, sheet)


def mind_guard(session: Session, sheet: Sheet) -> None:
    """Keep to the caster's present guard, whatever this command goes on to do to the sheet."""
    session.guards[sheet.id] = guard(session, sheet)


def drop_guard(session: Session, sheet: Sheet) -> None:
    """Go by the sheet as this command has left it."""
    del session.guards[sheet.id]


def about(session: Session, sheet: Sheet, lines: Iterable[Line | str]) -> list[Line]:
    """Lines that hold this caster's numbers."""
    return narrowed(lines, guard(session, sheet), sheet.id)
