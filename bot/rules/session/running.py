"""What is running, on whom, and for how much longer. `running.py` starts and stops it."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from operator import attrgetter

from bot.rules.core import clock
from bot.rules.model import runningspell
from bot.rules.model.audience import Line
from bot.rules.model.rows import RUNNING
from bot.rules.model.runningspell import RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, clocks
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import runninglines


def clock_of(session: Session, sheet: Sheet) -> int:
    """Return the time on their clock, in seconds. Under `timers: real`, it counts the time that their timer has run."""
    return clocks.seconds(session.draft, sheet) + clock.MINUTE_SECONDS * access.minutes_run(session, sheet)


def stored(
    session: Session, holders: Collection[int] | None = None, entries: Collection[int] = ()
) -> list[RunningSpell]:
    """Every row on these characters, or on anyone, oldest first. With `entries`, only those that they started."""
    found, times, sheets = [], {}, {sheet.id: sheet for sheet in session.sheets()}
    for key, row in session.draft.all(RUNNING).items():
        entry, holder = runningspell.read_key(key)
        is_wanted = (holders is None or holder in holders) and (not entries or entry in entries)
        if is_wanted and (sheet := sheets.get(holder)):
            if holder not in times:
                times[holder] = clock_of(session, sheet)
            left = row.seconds and row.began + row.seconds - times[holder]
            found.append(RunningSpell(entry, row, sheet, sheets.get(row.by), left))
    return sorted(found, key=attrgetter("entry", "holder.id"))


def with_replaced(spells: Iterable[RunningSpell]) -> Iterator[tuple[RunningSpell, list[RunningSpell]]]:
    """Each spell in force, and the rows that it has replaced: those stay, in case it is spoiled or undone."""
    alike: dict[object, list[tuple[RunningSpell, list[RunningSpell]]]] = {}
    in_force = []
    for held in sorted(spells, key=lambda held: (-held.entry, -held.holder.id)):
        newer = alike.setdefault((held.holder.id, held.row.subject()), [])
        over = [replaced for each, replaced in newer if each.row.replaces(held.row)]
        for replaced in over:
            replaced.append(held)
        if not over and not held.row.dormant:
            newer.append((held, []))
            in_force.append(newer[-1])
    return reversed(in_force)


def current(session: Session, holders: Collection[int] | None = None) -> list[RunningSpell]:
    return [held for held, _ in with_replaced(stored(session, holders)) if not held.is_over]


def in_view(session: Session) -> list[RunningSpell]:
    return [held for held in current(session) if held.row.to & session.viewer.role(held.row.by)]


def _lines(held: RunningSpell, sheet: Sheet, words: runninglines.Words) -> list[Line]:
    return runninglines.told(held, lambda dm: words(dm) if dm or held.is_known(sheet) else "")


def by_holder(session: Session, spells: Iterable[RunningSpell]) -> dict[int, list[Line]]:
    """A line for each, to go under its holder's name."""
    found, length = dict[int, list[Line]](), houserules.round_seconds(session.house)
    for held in spells:
        found.setdefault(held.holder.id, []).extend(
            _lines(held, held.holder, partial(runninglines.on_holder, held, length, {}))
        )
    return found


def on_sheet(session: Session, sheet: Sheet) -> list[Line]:
    """What is running on one character, and then what they keep on others."""
    rows, length = session.draft.all(RUNNING).items(), houserules.round_seconds(session.house)
    spells = current(session, {sheet.id, *(runningspell.read_key(key)[1] for key, row in rows if row.by == sheet.id)})
    lines = by_holder(session, (held for held in spells if held.holder.id == sheet.id)).get(sheet.id, [])
    for group in runninglines.together(held for held in spells if held.row.by == sheet.id != held.holder.id):
        lines += _lines(group[0], sheet, partial(runninglines.with_holders, group, length))
    return lines
