"""What is running, on whom, and for how much longer. `consequences.py` starts and stops it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from operator import attrgetter

from bot.rules.core import clock
from bot.rules.model import runningspell
from bot.rules.model.audience import Line
from bot.rules.model.rows import RUNNING
from bot.rules.model.runningspell import RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, clocks, history
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import runninglines

MOST_AIMS = 30  # Targets whose words are looked up in the log, for one view.


def clock_of(session: Session, sheet: Sheet) -> int:
    """Return the time on their clock, in seconds. Under `timers: real`, it counts the time that their timer has run."""
    return clocks.seconds(session.draft, sheet) + clock.MINUTE_SECONDS * access.minutes_run(session, sheet)


def stored(
    session: Session, holders: Collection[int] | None = None, entries: Collection[int] = ()
) -> list[RunningSpell]:
    """Return every row on these characters, or on anyone, oldest first. `entries` keeps to those that they started."""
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
    """Yield each spell in force, and the rows that it has replaced. Those stay, in case it is spoiled or undone."""
    alike: dict[object, list[tuple[RunningSpell, list[RunningSpell]]]] = {}
    in_force = []
    for held in sorted(spells, key=lambda held: (-held.entry, -held.holder.id)):
        newer = alike.setdefault((held.holder.id, held.row.subject()), [])
        over = [replaced for each, replaced in newer if each.replaces(held)]
        for replaced in over:
            replaced.append(held)
        if not over and not held.row.dormant:
            newer.append((held, []))
            in_force.append(newer[-1])
    return reversed(in_force)


def replaced_by(session: Session, spells: Collection[RunningSpell]) -> list[RunningSpell]:
    """Return the rows whose place these spells have taken."""
    keys, rows = {held.key for held in spells}, stored(session, {held.holder.id for held in spells})
    return [each for held, replaced in with_replaced(rows) if held.key in keys for each in replaced]


def current(session: Session, holders: Collection[int] | None = None) -> list[RunningSpell]:
    """Return the spells in force on these characters, or on anyone in play, oldest first."""
    return [held for held, _ in with_replaced(stored(session, holders)) if not (held.is_over or held.holder.retired)]


def is_seen(session: Session, held: RunningSpell) -> bool:
    """Return whether the asker may see this running spell."""
    return bool(held.row.to & session.viewer.role(held.row.by))


def in_view(session: Session) -> list[RunningSpell]:
    """Return the spells in force that the asker may see."""
    return [held for held in current(session) if is_seen(session, held)]


async def aims(session: Session) -> dict[int, str]:
    """Return the words of each target that is no character, by its cast's entry. They are as secret as the spell."""
    rows = session.draft.all(RUNNING).items()
    seen = (key for key, row in rows if row.aim and not row.dormant and row.to & session.viewer.role(row.by))
    casts = await history.fetch_many(session, sorted(runningspell.read_key(key)[0] for key in seen)[-MOST_AIMS:])
    return {number: cast.target for number, past in casts.items() if (cast := past.cast)}


def ahead(session: Session) -> list[Line]:
    """Return a line for each part of a split party that a DM has passed more time for than for the rest."""
    leads = [(clocks.apart(session.draft, sheet).ahead, sheet.name) for sheet in session.party()]
    least, length = min(leads)[0] if leads else 0, houserules.round_seconds(session.house)
    return [
        Line(runninglines.ahead([name for each, name in leads if each == lead], lead - least, length))
        for lead in sorted({lead for lead, _ in leads} - {least}, reverse=True)
    ]


def _lines(held: RunningSpell, sheet: Sheet, words: runninglines.Words) -> list[Line]:
    return runninglines.told(held, lambda dm: words(dm) if dm or held.is_known(sheet) else "")


def by_holder(session: Session, spells: Iterable[RunningSpell], words: Mapping[int, str] = {}) -> dict[int, list[Line]]:
    """Return a line for each spell, to go under its holder's name. `words` come from `aims`."""
    found, length = dict[int, list[Line]](), houserules.round_seconds(session.house)
    for held in spells:
        found.setdefault(held.holder.id, []).extend(
            _lines(held, held.holder, partial(runninglines.on_holder, held, length, words))
        )
    return found


def on_sheet(session: Session, sheet: Sheet, words: Mapping[int, str] = {}) -> list[Line]:
    """Return lines for what is running on one character, and then for what they keep on others."""
    rows, length = session.draft.all(RUNNING).items(), houserules.round_seconds(session.house)
    spells = current(session, {sheet.id, *(runningspell.read_key(key)[1] for key, row in rows if row.by == sheet.id)})
    lines = by_holder(session, (held for held in spells if held.holder.id == sheet.id), words).get(sheet.id, [])
    for group in runninglines.together(held for held in spells if held.row.by == sheet.id != held.holder.id):
        lines += _lines(group[0], sheet, partial(runninglines.with_holders, group, length))
    return lines
