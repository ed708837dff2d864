"""What is running, on whom, and for how much longer. `running.py` starts and stops it."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from operator import attrgetter

from bot.rules.model import running
from bot.rules.model.audience import Line
from bot.rules.model.rows import ONLY, PASSED, RUNNING
from bot.rules.model.running import Held
from bot.rules.model.sheet import Sheet
from bot.rules.session import access
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import running as views


def passed(session: Session) -> int:
    return session.draft.get(PASSED, ONLY) or 0


def clock_of(session: Session, sheet: Sheet) -> int:
    """In seconds. Under `timers: real`, it counts the time that their timer has run."""
    is_behind = sheet.timer and session.options["timers"] == "real"
    elapsed = access.read(session, sheet).sheet.elapsed if is_behind else sheet.elapsed
    return running.seconds_on_clock(elapsed, passed(session), npc=sheet.npc)


def stored(session: Session, holders: Collection[int] | None = None, entries: Collection[int] = ()) -> list[Held]:
    """Every row on these characters, or on anyone, oldest first. With `entries`, only those that they started."""
    found, clocks, sheets = [], {}, {sheet.id: sheet for sheet in session.sheets()}
    for key, row in session.draft.all(RUNNING).items():
        entry, holder = running.read_key(key)
        is_wanted = (holders is None or holder in holders) and (not entries or entry in entries)
        if is_wanted and (sheet := sheets.get(holder)):
            if holder not in clocks:
                clocks[holder] = clock_of(session, sheet)
            left = row.seconds and row.began + row.seconds - clocks[holder]
            found.append(Held(entry, row, sheet, sheets.get(row.by), left))
    return sorted(found, key=attrgetter("entry", "holder.id"))


def with_replaced(spells: Iterable[Held]) -> Iterator[tuple[Held, list[Held]]]:
    """Each spell in force, and the rows that it has replaced: those stay, in case it is spoiled or undone."""
    alike: dict[object, list[tuple[Held, list[Held]]]] = {}
    standing = []
    for held in sorted(spells, key=lambda held: (-held.entry, -held.holder.id)):
        newer = alike.setdefault((held.holder.id, held.row.subject()), [])
        over = [replaced for each, replaced in newer if each.row.replaces(held.row)]
        for replaced in over:
            replaced.append(held)
        if not over and not held.row.dormant:
            newer.append((held, []))
            standing.append(newer[-1])
    return reversed(standing)


def current(session: Session, holders: Collection[int] | None = None) -> list[Held]:
    return [held for held, _ in with_replaced(stored(session, holders)) if not held.is_over]


def in_view(session: Session) -> list[Held]:
    return [held for held in current(session) if held.row.to & session.viewer.role(held.row.by)]


def lines(session: Session, *, cast_on_others: bool = False) -> dict[int, list[Line]]:
    """By character: a line for each spell that is running on them, and if asked for those that they keep on others."""
    found: dict[int, list[Line]] = {}
    spells, length = current(session), houserules.round_seconds(session.house)

    def add(held: Held, sheet: Sheet, words: views.Words) -> None:
        told = views.told(held, lambda dm: words(dm) if dm or held.is_known(sheet) else "")
        found.setdefault(sheet.id, []).extend(told)

    for held in spells:
        add(held, held.holder, partial(views.on_holder, held, length, {}))
    for group in views.together(held for held in spells if cast_on_others and held.row.by != held.holder.id):
        if group[0].caster:
            add(group[0], group[0].caster, partial(views.with_holders, group, length))
    return found
