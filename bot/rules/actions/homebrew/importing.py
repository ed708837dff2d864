"""`/dm import`: spells or an outcome table from CSV. It previews, then applies all or nothing."""

import asyncio
import re

from msgspec import json

from bot.rules.actions.homebrew import editing, lookup
from bot.rules.core import limits, tables, text
from bot.rules.core.errors import Refusal, in_row
from bot.rules.model.audience import ALL, DMS, narrowed
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.rows import TABLES
from bot.rules.reading import spreadsheet
from bot.rules.session import access, answers, journal
from bot.rules.session.session import Session
from bot.rules.systems.houserules import TABLE_KINDS
from bot.rules.views.cards import Card, File

SHOWN = 8

_SPELL_COLUMNS = {
    **{text.key(field): field for field in editing.READERS},
    **dict.fromkeys(("name", "spell", "spellname"), "name"),
    **dict.fromkeys(("lvl", "spelllevel", "circle"), "level"),
    **dict.fromkeys(("dice", "effectdice", "damage"), "effect"),
    **{"class": "classes", "school": "schools", "alias": "aliases", "time": "casting_time", "casttime": "casting_time"},
}
_TABLE_NAMES = ("", *TABLE_KINDS, *(text.key(kind.title) for kind in TABLE_KINDS.values()))
_TABLE_COLUMNS = {
    **dict.fromkeys(("rolls", "range", "total"), "roll"),
    **dict.fromkeys(("outcome", "text", "description", *filter(None, _TABLE_NAMES)), "result"),
    **{name + word: "result" for name in _TABLE_NAMES for word in ("result", "results", "effect", "effects")},
}
_DIE_HEADING = re.compile(r"(?:die|dice)?(?:roll)?(?:\d*d\d*)?(?:roll)?")  # Die roll, Roll (1d20), d%.


def _spell_field(heading: str) -> str:
    return _SPELL_COLUMNS.get(text.key(heading), "")


def _table_field(heading: str) -> str:
    key = text.key(heading)
    return "roll" if key and _DIE_HEADING.fullmatch(key) else _TABLE_COLUMNS.get(key, "")


def _put_spells(session: Session, brews: list[tuple[int, Homebrew]]) -> list[str]:
    done: dict[str, list[str]] = {"New": [], "Changed": []}
    rows: dict[str, int] = {}
    for number, brew in brews:
        with in_row(number):
            listed = lookup.exact(session, brew.name)
            for name in listed.name if listed else brew.name, *(brew.aliases or ()):
                if rows.setdefault(text.key(name), number) != number:
                    raise Refusal(f"{name} is on row {rows[text.key(name)]} too. Keep one.")
            editing.put(session, brew)
        done["Changed" if listed else "New"].append(brew.name if brew.level is None else f"{brew.name} ({brew.level})")
    return [f"{label} ({len(names):,}): {text.some(names, 20)}" for label, names in done.items() if names]


async def _spells(session: Session, content: bytes) -> tuple[list[str], bytes]:
    rows, unused = await asyncio.to_thread(spreadsheet.read, content, _spell_field, ("name", "level"), limits.HOMEBREW)
    brews = []
    for number, row in rows:
        with in_row(number):
            brews.append((number, editing.read(row.pop("name", ""), row)))
    if not brews:
        raise Refusal("The file has no spells. Put a name and a level on each row below the header.")
    return [*_put_spells(session, brews), *_ignored(unused)], json.encode(brews)


def _ignored(headings: list[str]) -> list[str]:
    return [f"Columns not used: {text.some([text.clean(each[:40]) for each in headings])}"] if headings else []


def _brief(result: str) -> str:
    return result if len(result) <= 80 else f"{result[:80]}…"


def _table_lines(table: tables.Table) -> list[str]:
    rows = [f"{tables.show_range(row.low, row.high)}: {_brief(row.result)}" for row in table.rows]
    die = "" if table.rows[-1].high == tables.OPEN else f", rolled on a d{table.rows[-1].high}"
    return [f"{text.count(len(rows), 'row')}{die}.", *rows[:SHOWN], *([f"… {rows[-1]}"] if len(rows) > SHOWN else [])]


async def _table(session: Session, content: bytes, what: str) -> tuple[list[str], bytes]:
    required = "roll", "result"
    rows, unused = await asyncio.to_thread(spreadsheet.read, content, _table_field, required, limits.TABLE_ROWS)
    cells = ((number, row.get("roll", ""), row.get("result", "")) for number, row in rows)
    table = tables.build(cells, TABLE_KINDS[what].results)
    session.draft.put(TABLES, what, table)
    return [*_table_lines(table), *_ignored(unused)], json.encode(table)


async def preview(session: Session, content: bytes, what: str, confirm: bool) -> Card | None:
    access.need_dm(session)
    if what == "spells":
        lines, payload = await _spells(session, content)
    else:
        lines, payload = await _table(session, content, what)
    if confirm:
        _log(session, what, lines)
        return None
    return answers.offer(
        session,
        f"Preview · {_title(what)}",
        [*lines, "Nothing has changed yet."],
        {"Confirm": ("import", what, payload.decode())},
    )


def _title(what: str) -> str:
    return f"{TABLE_KINDS[what].title} table" if what in TABLE_KINDS else what


def _log(session: Session, what: str, lines: list[str]) -> None:
    """A table's rows stay with the DMs, so that players meet them at the table."""
    details = narrowed(lines[1:], ALL if what == "spells" else DMS)
    journal.log(session, "dm", f"Imported · {_title(what)}", [lines[0], *details])


def apply(session: Session, what: str, payload: str) -> None:
    access.need_dm(session)
    session.typed = f"/dm import what:{what}"
    if what == "spells":
        lines = _put_spells(session, json.decode(payload, type=list[tuple[int, Homebrew]]))
    else:
        table = json.decode(payload, type=tables.Table)
        session.draft.put(TABLES, what, table)
        lines = _table_lines(table)
    _log(session, what, lines)


def table(session: Session, what: str, reset: bool) -> Card | None:
    """Hand over a table as a file that can be edited and imported, or go back to the shipped one."""
    access.need_dm(session)
    own = session.house.tables.get(what)
    if reset:
        if own is None:
            raise Refusal(f"This campaign has no {_title(what)} of its own. `/dm import` loads one.")
        session.draft.drop(TABLES, what)
        journal.log(session, "dm", f"Reset · {_title(what)}")
        return None
    found = session.house.table(what, TABLE_KINDS[what])
    if found is None:
        raise Refusal(f"There is no {_title(what)} until you load one with `/dm import what:{what}`.")
    card = answers.show(
        session,
        _title(what),
        ["This campaign's own." if own else "Spellwright's own, not the article's.", *_table_lines(found)],
    )
    rows = [(tables.show_range(row.low, row.high, " to "), row.result) for row in found.rows]  # 1-4 becomes a date.
    card.file = File(f"{what}.csv", spreadsheet.HEAD + spreadsheet.rows([("roll", "result"), *rows]))
    return card
