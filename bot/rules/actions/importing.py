"""`/dm import`: spells or an outcome table from CSV. It previews, then applies all or nothing."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

from msgspec import json

from bot.rules.actions import homebrew
from bot.rules.cards import Card, File
from bot.rules.core import limits, spreadsheet, tables, text
from bot.rules.core.audience import ALL, DMS, narrowed
from bot.rules.core.errors import Refusal
from bot.rules.core.spells import Homebrew
from bot.rules.rows import TABLE_KINDS, TABLES
from bot.rules.session import Session

Numbered = list[tuple[int, dict[str, str]]]

HEADER_WITHIN = 20  # Rows.
SHOWN = 8

_SPELL_COLUMNS = {
    **{text.key(field): field for field in homebrew.READERS},
    **dict.fromkeys(("name", "spell", "spellname"), "name"),
    **dict.fromkeys(("lvl", "spelllevel", "circle"), "level"),
    **dict.fromkeys(("dice", "effectdice", "damage"), "effect"),
    **{"class": "classes", "school": "schools", "alias": "aliases", "time": "casting_time", "casttime": "casting_time"},
}
_TABLE_COLUMNS = {
    **dict.fromkeys(("roll", "rolls", "range", "die", "dice", "total", "d"), "roll"),
    **dict.fromkeys(("result", "results", "effect", "outcome", "text", "description", *TABLE_KINDS), "result"),
    **{text.key(kind.title): "result" for kind in TABLE_KINDS.values()},
}


def _heading(cell: str) -> str:
    return re.sub(r"^\d*d\d+(?:roll)?$", "roll", text.key(cell))


def _parse(content: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(io.StringIO(content, newline=""), delimiter=delimiter, skipinitialspace=True), 1
        ):
            yield number, [cell.strip() for cell in row]
    except csv.Error:
        raise Refusal(f"Row {number + 1} cannot be read. Check it for a quote that is never closed.") from None


def _rows(content: bytes, columns: Mapping[str, str], required: tuple[str, str]) -> tuple[Numbered, list[str]]:
    """The numbered rows under the header, by field, and the headings that were not used."""
    try:
        decoded = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from None
    for delimiter in ",;\t":
        rows = _parse(decoded, delimiter)
        for number, header in rows:
            fields = [columns.get(_heading(cell), "") for cell in header]
            if set(required) <= set(fields):
                return _under(rows, number, header, fields), [
                    cell for cell, field in zip(header, fields, strict=True) if cell and not field
                ]
            if number == HEADER_WITHIN:
                break
    raise Refusal(
        f"No header row has both `{required[0]}` and `{required[1]}`. Add one above the data, and check `what:`."
    )


def _under(rows: Iterator[tuple[int, list[str]]], at: int, header: list[str], fields: list[str]) -> Numbered:
    if twice := next((field for field in fields if field and fields.count(field) > 1), ""):
        raise Refusal(f"Row {at}: two columns give `{twice}`. Rename or remove one.")
    found = []
    width = max(index for index, cell in enumerate(header, 1) if cell)
    for number, row in rows:
        if any(row[width:]):
            raise Refusal(
                f"Row {number} has more cells than the header. Put quotes around text that holds the separator."
            )
        if any(row) and row != header:
            found.append((number, {field: cell for field, cell in zip(fields, row, strict=False) if field}))
    return found


def _put_spells(session: Session, brews: list[tuple[int, Homebrew]]) -> list[str]:
    new: list[str] = []
    changed: list[str] = []
    rows: dict[str, int] = {}
    for number, brew in brews:
        try:
            for name in brew.name, *(brew.aliases or ()):
                if rows.setdefault(text.key(name), number) != number:
                    raise Refusal(f"{name} is on row {rows[text.key(name)]} too. Keep one.")
            (new if homebrew.put(session, brew) else changed).append(
                brew.name + f" ({brew.level})" * (brew.level is not None)
            )
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
    return [
        f"{label} ({len(names):,}): {text.some(names, 20)}"
        for label, names in (("New", new), ("Changed", changed))
        if names
    ]


def _spells(session: Session, content: bytes) -> tuple[list[str], bytes]:
    rows, unused = _rows(content, _SPELL_COLUMNS, ("name", "level"))
    limits.HOMEBREW.check(len(rows))
    brews = []
    for number, row in rows:
        try:
            brews.append((number, homebrew.read(row.pop("name", ""), row)))
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
    if not brews:
        raise Refusal("The file has no spells. Put a name and a level on each row below the header.")
    return [*_put_spells(session, brews), *_ignored(unused)], json.encode(brews)


def _ignored(headings: list[str]) -> list[str]:
    return [f"Columns not used: {text.some([text.clean(heading[:40]) for heading in headings])}"] * bool(headings)


def _table_lines(table: tables.Table) -> list[str]:
    rows = [
        f"{tables.show_range(row.low, row.high)}: {row.result[:80]}{'…' * (len(row.result) > 80)}" for row in table.rows
    ]
    die = "" if table.rows[-1].high == tables.OPEN else f", rolled on a d{table.rows[-1].high}"
    return [f"{text.count(len(rows), 'row')}{die}.", *rows[:SHOWN], *[f"… {rows[-1]}"] * (len(rows) > SHOWN)]


def preview(session: Session, content: bytes, what: str, confirm: bool) -> Card | None:
    session.need_dm()
    if what == "spells":
        lines, payload = _spells(session, content)
    else:
        rows, unused = _rows(content, _TABLE_COLUMNS, ("roll", "result"))
        cells = ((number, row.get("roll", ""), row.get("result", "")) for number, row in rows)
        table = tables.build(cells, TABLE_KINDS[what].results)
        session.draft.put(TABLES, what, table)
        lines, payload = [*_table_lines(table), *_ignored(unused)], json.encode(table)
    if confirm:
        _log(session, what, lines)
        return None
    return session.offer(
        f"Preview · {_title(what)}",
        [*lines, "Nothing has changed yet."],
        {"Confirm": ("import", what, payload.decode())},
    )


def _title(what: str) -> str:
    return f"{TABLE_KINDS[what].title} table" if what in TABLE_KINDS else what


def _log(session: Session, what: str, lines: list[str]) -> None:
    """A table's rows stay with the DMs, so that players meet them at the table."""
    session.log("dm", f"Imported · {_title(what)}", [lines[0], *narrowed(lines[1:], ALL if what == "spells" else DMS)])


def apply(session: Session, what: str, payload: str) -> None:
    session.need_dm()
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
    session.need_dm()
    own = session.house.tables.get(what)
    if reset:
        if own is None:
            raise Refusal(f"This campaign has no {_title(what)} of its own. `/dm import` loads one.")
        session.draft.drop(TABLES, what)
        session.log("dm", f"Reset · {_title(what)}")
        return None
    found = own or tables.shipped(TABLE_KINDS[what])
    if found is None:
        raise Refusal(f"There is no {_title(what)} until you load one with `/dm import what:{what}`.")
    card = session.show(
        _title(what), ["This campaign's own." if own else "Spellwright's own, not the article's.", *_table_lines(found)]
    )
    rows = [(tables.show_range(row.low, row.high).replace("-", " to ", row.low >= 0), row.result) for row in found.rows]
    card.file = File(f"{what}.csv", spreadsheet.HEAD + spreadsheet.rows([("roll", "result"), *rows]))
    return card
