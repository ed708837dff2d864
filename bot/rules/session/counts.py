"""Taking from the counts of running spells. Temporary hit points are such a count."""

from math import inf

from bot.rules.model.audience import ALL, DMS, PLAYERS, Line
from bot.rules.model.entries import Entry
from bot.rules.model.rows import RUNNING
from bot.rules.model.runningspell import TEMPORARY_HP, RunningRow, RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import consequences, running, secrecy
from bot.rules.session.session import Session


def take(session: Session, held: RunningSpell, amount: int) -> int:
    """Use up some of the count, and return what is left. At 0 the spell ends, unless it outlasts its count."""
    left = max(0, held.row.count_left - amount)
    if left or held.row.outlasts:
        consequences.change(session, held, used=held.row.count - left)
    else:
        consequences.end(session, [held])
    return left


def temporary_hp(session: Session, sheet: Sheet) -> list[RunningSpell]:
    """Return what gives the character temporary hit points. Those that would be lost soonest come first."""
    if not any(row.temporary for row in session.draft.all(RUNNING).values()):
        return []
    found = [held for held in running.current(session, [sheet.id]) if held.row.temporary and held.row.count_left]
    return sorted(found, key=lambda held: held.left or inf)


def _told(session: Session, held: RunningSpell, left: int, name: str) -> list[Line]:
    """Tell of the change to those who may see both the count and its holder's hit points."""
    row, sheet = held.row, held.holder
    source = "" if row.name == TEMPORARY_HP else f" from {row.name}"
    to = row.to if not row.from_npc and (row.to == ALL or row.by == sheet.id) else DMS
    lines = [Line(f"{name}{row.count_left} → {left} temporary HP{source}", to)]
    if to != row.to == ALL:
        lines.append(Line(f"{name}{row.name} takes damage first.", PLAYERS))
    return secrecy.about(session, sheet, lines, "body")


def absorb(session: Session, entry: Entry, sheet: Sheet, damage: int, name: str) -> tuple[int, list[Line]]:
    """Take damage from temporary hit points. Return the damage that is left, and lines that begin with `name`."""
    lines = []
    for held in temporary_hp(session, sheet):
        if taken := min(damage, held.row.count_left):
            lines += _told(session, held, take(session, held, taken), name)
            damage, entry.counted = damage - taken, True
    return damage, lines


def given_by_hand(session: Session, sheet: Sheet) -> RunningSpell | None:
    """Return the temporary hit points that `/hp` has given the character."""
    found = (held for held in temporary_hp(session, sheet) if held.row.added and held.row.name == TEMPORARY_HP)
    return next(found, None)


def set_by_hand(session: Session, entry: Entry, sheet: Sheet, points: int) -> None:
    """Set the temporary hit points that come from no spell."""
    held, entry.counted = given_by_hand(session, sheet), True
    if held and points:
        consequences.change(session, held, count=points, used=0)
    elif held:
        consequences.end(session, [held])
    elif points:
        to, by = secrecy.guard(session, sheet, "body"), 0 if sheet.npc else sheet.id
        row = RunningRow(TEMPORARY_HP, by, 0, None, to, added=True, from_npc=sheet.npc, count=points, temporary=True)
        consequences.start(session, entry.number, row, [sheet])
