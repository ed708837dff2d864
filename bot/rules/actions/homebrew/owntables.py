"""The tables that a DM can take away with `/dm table`, and bring back with `/dm import`."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.rules.core import limits, tables, text
from bot.rules.core.errors import Refusal
from bot.rules.model import slottables
from bot.rules.model.audience import Line
from bot.rules.model.rows import SLOT_TABLES, TABLES
from bot.rules.model.slottables import SlotTable
from bot.rules.reading import headings, slotfile, tablefile
from bot.rules.session import access, answers, journal, rulechanges
from bot.rules.session.session import Session
from bot.rules.systems import ORDINARY, SYSTEMS
from bot.rules.systems.houserules import TABLE_KINDS
from bot.rules.views.cards import Card, File
from bot.store.draft import Kind

T = TypeVar("T")

SHOWN = 8
_ORDINARY = SYSTEMS[ORDINARY].spec


class OwnTable(Struct, Generic[T]):
    title: str
    stored: Kind[T]
    key: str
    read: Callable[[bytes], tuple[T, list[str]]]
    write: Callable[[T], bytes]
    lines: Callable[[T], list[str]]  # The first sums it up.
    shipped: Callable[[Session], T | None]
    origin: str  # Of the shipped one.
    secret: bool = False  # Players meet its rows only in play.


def _outcome_lines(table: tables.Table) -> list[str]:
    rows = [f"{tables.show_range(row.low, row.high)}: {headings.shown(row.result, 80)}" for row in table.rows]
    die = "" if table.rows[-1].high == tables.OPEN else f", rolled on {table.dice or f'a {table.rolled_on()}'}"
    return [f"{text.count(len(rows), 'row')}{die}.", *rows[:SHOWN], *([f"… {rows[-1]}"] if len(rows) > SHOWN else [])]


def outcomes(name: str, kind: tables.TableKind) -> OwnTable[tables.Table]:
    """Describe an outcome table, such as the surges."""
    return OwnTable(
        f"{kind.title} table",
        TABLES,
        name,
        partial(tablefile.read, kind=kind),
        tablefile.write,
        _outcome_lines,
        lambda _: tables.shipped(kind),
        "This table was written for Spellwright, and is not the article's.",
        secret=True,
    )


def _slot_lines(table: SlotTable) -> list[str]:
    every = range(1, limits.MAX_LEVEL + 1)
    first = 0 if any(0 in table.at(level) for level in every) else 1
    lines = [f"Spells a day, from spell level {first} up."]
    for slots, run in groupby(every, table.at):
        levels = list(run)
        counts = " ".join(str(slots.get(level, "-")) for level in range(first, max(slots, default=-1) + 1))
        lines.append(f"Level {tables.show_range(levels[0], levels[-1])}: {counts or 'none'}")
    return lines


def _class_slots(caster_class: str, session: Session) -> SlotTable | None:
    return slottables.shipped(_ORDINARY.list_for(caster_class, session.house), caster_class)


def slots(key: str, shipped: Callable[[Session], SlotTable | None]) -> OwnTable[SlotTable]:
    """Describe a table of spells a day."""
    title = f"{key.capitalize()} slot table"
    return OwnTable(
        title, SLOT_TABLES, key, slotfile.read, slotfile.write, _slot_lines, shipped, "This is the standard table."
    )


KINDS: dict[str, OwnTable[Any]] = {
    **{name: outcomes(name, kind) for name, kind in TABLE_KINDS.items()},
    "weaving slots": slots("weaving", lambda _: slottables.shipped("adnd", "wizard")),
    **{f"{name} slots": slots(name, partial(_class_slots, name)) for name in _ORDINARY.classes},
}


def need_sound(stored: str, key: str, table: object) -> None:
    """Refuse a stored table, from a file to restore, that an import could not have made."""
    kind = next((kind for kind in KINDS.values() if (kind.stored.name, kind.key) == (stored, key)), None)
    if kind is None:
        raise Refusal("The table is unknown.")
    if isinstance(table, tables.Table):
        cells = ((n, tables.show_range(row.low, row.high), row.result) for n, row in enumerate(table.rows, 1))
        if tables.build(cells, TABLE_KINDS[key].results, table.dice) != table:
            raise Refusal("The table is wrong.")


def replace(session: Session, kind: OwnTable[Any], table: object | None) -> list[Line]:
    """Store a table or, with None, go back to the shipped one. Return what that does to each sheet."""
    before = rulechanges.figures(session) if kind.stored is SLOT_TABLES else None
    if table is None:
        session.draft.drop(kind.stored, kind.key)
    else:
        session.draft.put(kind.stored, kind.key, table)
    return rulechanges.apply(session, before) if before else []


async def hand_over(session: Session, what: str, reset: bool) -> Card | None:
    """Give the table in use as a file that can be edited and imported, or go back to the shipped one."""
    access.need_dm(session)
    kind = KINDS[what]
    own = session.draft.all(kind.stored).get(kind.key)
    if reset:
        if own is None:
            raise Refusal(f"This campaign has no {kind.title} of its own. `/dm import` loads one.")
        journal.log(session, "dm", f"Reset · {kind.title}", await asyncio.to_thread(replace, session, kind, None))
        return None
    found = own or kind.shipped(session)
    if found is None:
        raise Refusal(f"There is no {kind.title} until you load one with `/dm import what:{what}`.")
    card = answers.show(
        session, kind.title, ["This is this campaign's own table." if own else kind.origin, *kind.lines(found)]
    )
    card.file = File(f"{what.replace(' ', '-')}.csv", kind.write(found))
    return card
