"""Rebuilding a campaign from an export, which is trusted no more than typed input."""

import asyncio
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import json

from bot.rules import castpost, rows
from bot.rules.actions import homebrew
from bot.rules.actions.exporting import FORMAT, KINDS, VERSION, Head, Record
from bot.rules.cards import Reply
from bot.rules.core import armor, clock, limits, tables, text
from bot.rules.core.errors import Refusal
from bot.rules.core.schools import SCHOOLS
from bot.rules.core.sheet import SCORES, Sheet
from bot.rules.core.spells import Homebrew
from bot.rules.entries import Entry, read_entry
from bot.rules.service import Rules
from bot.rules.session import Session, Who, people_in
from bot.rules.systems import SYSTEMS
from bot.rules.systems.base import House, Ruling, ruling_key
from bot.store import upkeep
from bot.store.draft import Draft, NewEntry
from bot.store.log import CHUNK, Log

_CONTROL = re.compile(rb"(?<!\\)(?:\\\\)*\\(?:[nrtbf]|u00[01])")
_MOST_ROWS = {
    rows.CASTERS.name: limits.CASTERS.most + limits.NPCS.most,
    rows.MODIFIERS.name: limits.MODIFIERS.most,
    rows.QUESTIONS.name: limits.QUESTIONS.most,
}
_read_record = json.Decoder(Record).decode


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise Refusal(problem)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(item)


def _check_sheet(key: str, sheet: Sheet) -> None:
    _need(key == str(sheet.id) and text.name(sheet.name) == sheet.name, "The caster's name or number is wrong.")
    _need({sheet.system, *sheet.magic} <= set(SYSTEMS) and sheet.system in sheet.magic, "The magic system is unknown.")
    system = SYSTEMS[sheet.system]
    _need(
        sheet.caster_class in system.classes and sheet.school in ("", *SCHOOLS.specialists),
        "The class or school is unknown.",
    )
    _need(sheet.armor in ("", *armor.CLASSES) and set(sheet.scores) <= set(SCORES), "The armour or a score is unknown.")
    _need(sheet.wounds <= sheet.max_hp and not (sheet.npc and sheet.owner), "The hit points or the player are wrong.")
    timer = sheet.timer
    _need(
        not timer or (timer.done < timer.length and timer.kind in (*system.rests, *system.timers)),
        "The timer is wrong.",
    )
    for name in sheet.magic:
        SYSTEMS[name].state_of(sheet)
    system(sheet, House(rows.DEFAULTS)).summary()


def _check_row(kind: str, key: str, value: Any) -> None:
    for string in _strings(msgspec.to_builtins(value)):
        typed = string.replace("`", "'") if isinstance(value, rows.Question) else string
        _need(text.clean(typed, limits.RESULT) == typed, "Some text holds characters that could not be typed.")
    match value:
        case Sheet():
            _check_sheet(key, value)
        case Homebrew():
            _need(
                key == text.key(value.name) and homebrew.read(value.name, homebrew.cells(value)) == value,
                "The spell is wrong.",
            )
        case tables.Table():
            _need(key in rows.TABLE_KINDS, "The table is unknown.")
            cells = ((n, tables.show_range(row.low, row.high), row.result) for n, row in enumerate(value.rows, 1))
            _need(tables.build(cells, rows.TABLE_KINDS[key].results) == value, "The table is out of order.")
        case rows.Modifier():
            limits.LABEL.check(max(len(value.label), len(value.only)))
            _need(
                re.fullmatch("[0-9]{1,9}", key) and not (value.hidden and value.to == "cost"), "The modifier is wrong."
            )
        case Ruling():
            _need(key == ruling_key(value.spell, value.words), "The ruling is misfiled.")
        case rows.Question():
            say = value.say
            _need(re.fullmatch("[0-9]{1,9}:[0-9]{1,3}", key) and not value.move, "The question is wrong.")
            _need(
                not say or -limits.MODIFIER.most <= say.low <= say.high <= limits.MODIFIER.most, "Its range is wrong."
            )
        case rows.Dms():
            _need(key == rows.ONLY, "The DMs are misfiled.")
            limits.DMS.check(len(value.mentions()))
        case str():
            _need(
                key in rows.OPTIONS and key != rows.DM_CHANNEL and rows.OPTIONS[key].read(value) == value,
                "The option is unknown.",
            )
        case _ if kind == rows.DATE.name:
            _need(key == rows.ONLY and 0 <= value < limits.DATE.most * clock.DAY, "The date is out of range.")
        case _:
            _need(re.fullmatch("[0-9]{1,19}", key), "The player is not a number.")


def _imported(entry: Entry, previous: int) -> NewEntry:
    cast = entry.cast
    _need(entry.number == previous + 1 and entry.target < entry.number, "The entry is out of order.")
    _need((cast is None) != (entry.post is None) and len(entry.kind) <= 10, "The entry is neither a post nor a cast.")
    if cast:
        _need(cast.plan.system in SYSTEMS, "The magic system is unknown.")
        _need(
            cast.outcome in SYSTEMS[cast.plan.system].outcomes or cast.outcome in castpost.SHARED_OUTCOMES,
            "The outcome is unknown.",
        )
        if check := cast.plan.check:
            outcomes = SYSTEMS[cast.plan.system].outcomes
            _need(all(band.outcome in outcomes for band in check.bands), "An outcome is unknown.")
            _need(
                all(mod.say.high - mod.say.low < limits.MODIFIER.most for mod in check.mods if mod.say),
                "A range is wrong.",
            )
    elif entry.post:
        _need(entry.post.title, "The entry has no title.")
        entry.post.buttons = []
    entry.imported, entry.pings = True, []
    body = json.encode(entry)
    _need(b"\\" not in body or not _CONTROL.search(body), "Some text holds characters that could not be typed.")
    return NewEntry(entry.number, entry.header(), body)


class _Unpacker:
    """Reads the file a line at a time, so that its size unpacked is never held or trusted."""

    def __init__(self, content: bytes) -> None:
        self.file = gzip.GzipFile(fileobj=io.BytesIO(content))
        self.number = 0
        self.server = 0
        self.rows: dict[str, dict[str, Any]] = {name: {} for name in KINDS}

    def line(self) -> bytes:
        line = b"\n"
        while line and not line.strip():
            self.number += 1
            line = self.file.readline(limits.RECORD_BYTES.most + 1)
            limits.RECORD_BYTES.check(len(line))
            limits.UNPACKED_BYTES.check(self.file.tell())
            limits.ENTRIES.check(self.number // 2)
        return line

    def records(self) -> Iterator[NewEntry]:
        head = json.decode(self.line().decode("utf-8-sig"), type=Head)
        _need(head.format == FORMAT and head.version >= 1, "It is not a Spellwright export.")
        _need(
            head.version <= VERSION,
            f"It is from a newer Spellwright (format {head.version}): ask the bot's host to upgrade.",
        )
        self.server, count, newest = head.server, 0, 0
        while line := self.line():
            record = _read_record(line)
            if record.end >= 0:
                _need(record.end == count and newest and not self.line(), "Lines are missing or were added.")
                self.check_numbers(newest)
                return
            count += 1
            if record.entry:
                yield _imported(read_entry(record.entry), newest)
                newest += 1
                limits.ENTRIES.check(newest)
            else:
                _need(
                    record.kind in KINDS and record.key not in self.rows[record.kind],
                    "The row is unknown, or there twice.",
                )
                value = KINDS[record.kind].decode(record.value)
                _check_row(record.kind, record.key, value)
                self.rows[record.kind][record.key] = value
                _need(
                    len(self.rows[record.kind]) <= _MOST_ROWS.get(record.kind, limits.HOMEBREW.most),
                    "There are too many such rows.",
                )
        raise Refusal("The file is cut short.")

    def check_numbers(self, newest: int) -> None:
        """Casters, modifiers and questions are named for entries, so a higher number would clash with a later one."""
        keys = [*self.rows[rows.CASTERS.name], *self.rows[rows.MODIFIERS.name], *self.rows[rows.QUESTIONS.name]]
        asked = [question.entry for question in self.rows[rows.QUESTIONS.name].values()]
        _need(
            all(1 <= number <= newest for number in (*(int(key.partition(":")[0]) for key in keys), *asked)),
            "A row names an entry that is not there.",
        )

    def entries(self) -> Iterator[NewEntry]:
        fix = "Use the file just as `/campaign export` gave it."
        try:
            yield from self.records()
        except (OSError, EOFError, zlib.error):
            raise Refusal(f"That is not a whole `.jsonl.gz` file. {fix}") from None
        except (Refusal, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            problem = text.clean(str(error)[:200]).rstrip(".")
            raise Refusal(f"Line {self.number} cannot be restored. {problem}. {fix}") from None


async def _fill(rules: Rules, draft: Draft, unpacker: _Unpacker) -> None:
    log, entries = Log(rules.store, draft), unpacker.entries()
    while chunk := await asyncio.to_thread(lambda: list(islice(entries, CHUNK))):
        people = {entry.header.actor for entry in chunk} | people_in(b"".join(entry.body for entry in chunk))
        await log.extend(chunk, people)


async def restore(rules: Rules, who: Who, content: bytes) -> Reply:
    """`campaigns.need_free_channel` has passed, and the file is within `limits.EXPORT_BYTES`."""
    unpacker, draft = _Unpacker(content), await rules.store.create(who.guild)

    async def load() -> Draft:
        await _fill(rules, draft, unpacker)
        return draft

    def finish(session: Session) -> None:
        for name, shelf in unpacker.rows.items():
            for key, value in shelf.items():
                draft.put(KINDS[name], key, value)
        old = session.dms()
        dms = rows.Dms(list(dict.fromkeys([*old.users, who.user])), old.roles if unpacker.server == who.guild else [])
        draft.put(rows.DMS, rows.ONLY, dms)
        draft.put(rows.CHANNELS, str(who.channel), True)
        draft.people |= {sheet.owner for sheet in session.sheets()}
        session.refresh()
        lines = [
            f"{text.count(len(session.party()), 'caster')}, and the log to #{draft.next_number - 1}.",
            f"DM: {text.listed(dms.mentions())}",
            "Imported entries are marked, and cannot be undone or amended. Link channels and set `dm-channel` again.",
        ]
        session.record(session.draft_entry("start", f"{session.options['name']} is restored", lines), undoable=False)

    try:
        return await rules.run_in(load, who, finish)
    except Refusal:
        await upkeep.delete(rules.store, draft.base.id)
        raise
