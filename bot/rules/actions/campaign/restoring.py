"""Rebuilding a campaign from an export."""

import asyncio
import gzip
import io
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import json

from bot.rules.actions.campaign import validation
from bot.rules.actions.campaign.exporting import FORMAT, KINDS, VERSION, Head, Record
from bot.rules.actions.campaign.validation import need
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import rows
from bot.rules.model.entries import read_entry
from bot.rules.service import Rules
from bot.rules.session import journal
from bot.rules.session.journal import people_in
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Reply
from bot.store import upkeep
from bot.store.draft import Draft, NewEntry
from bot.store.log import CHUNK, Log

MOST_ROWS = 2 * sum(limit.most for limit in rows.MOST.values())  # Bounds memory until each kind is counted.

_FIX = "Use the file just as `/campaign export` gave it."
_read_record = json.Decoder(Record).decode


class _Unpacker:
    """Reads the file a line at a time, so that its size unpacked is never held or trusted."""

    def __init__(self, content: bytes) -> None:
        self.file = gzip.GzipFile(fileobj=io.BytesIO(content))
        self.number = 0
        self.head = Head(FORMAT, VERSION)
        self.rows: dict[tuple[str, str], Any] = {}

    def line(self) -> bytes:
        """The next line that is not blank, or nothing at the end."""
        line = b"\n"
        while line and not line.strip():
            self.number += 1
            line = self.file.readline(limits.RECORD_BYTES.most + 1)
            limits.RECORD_BYTES.check(len(line))
            limits.UNPACKED_BYTES.check(self.file.tell())
            limits.ENTRIES.check(self.number // 2)  # Or blank lines could go on for minutes.
        return line

    def row(self, record: Record) -> None:
        need(record.kind in KINDS, "It is neither a known row nor an entry.")
        need((record.kind, record.key) not in self.rows, "The row is there twice.")
        need(len(self.rows) < MOST_ROWS, "There are too many rows.")
        value = self.rows[record.kind, record.key] = KINDS[record.kind].decode(record.value)
        validation.row(record.kind, record.key, value)

    def records(self) -> Iterator[NewEntry]:
        first = self.line()
        need(first, "The file is empty.")
        self.head = json.decode(first.decode("utf-8-sig"), type=Head)
        need(self.head.format == FORMAT and self.head.version >= 1, "It is not a Spellwright export.")
        if self.head.version > VERSION:
            return
        newest = 0
        while line := self.line():
            record = _read_record(line)
            if record.end >= 0:
                whole = record.end == len(self.rows) + newest and newest and not self.line()
                need(whole, "Lines are missing or were added.")
                return
            if record.entry:
                newest += 1
                limits.ENTRIES.check(newest)
                yield validation.entry(read_entry(record.entry), newest)
            else:
                self.row(record)
        raise Refusal("The file is cut short.")

    def entries(self) -> Iterator[NewEntry]:
        """The log. The rows are gathered on the way."""
        try:
            yield from self.records()
        except (OSError, EOFError, zlib.error):
            raise Refusal(f"That is not a whole `.jsonl.gz` file. {_FIX} If it was unpacked, gzip it again.") from None
        except (Refusal, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            problem = text.clean(str(error)[:200], limits.LIST).rstrip(".")
            raise Refusal(f"Line {self.number} cannot be restored. {problem}. {_FIX}") from None
        if self.head.version > VERSION:
            raise Refusal(
                f"That export is from a newer Spellwright (format {self.head.version}; this one reads up to "
                f"{VERSION}). Ask the bot's host to upgrade."
            )


async def _fill(rules: Rules, draft: Draft, unpacker: _Unpacker) -> None:
    log, entries = Log(rules.store, draft), unpacker.entries()
    while chunk := await asyncio.to_thread(lambda: list(islice(entries, CHUNK))):
        people = {entry.header.actor for entry in chunk} | people_in(b"".join(entry.body for entry in chunk))
        await log.extend(chunk, people)


def _dms(old: rows.Dms, user: int, *, same_server: bool) -> rows.Dms:
    """Whoever restores is a DM too, in the last one's place if there is no room. Roles belong to their server."""
    roles = old.roles[: limits.DMS.most - 1] if same_server else []
    if user in old.users:
        return rows.Dms(old.users, roles)
    return rows.Dms([*old.users[: limits.DMS.most - 1 - len(roles)], user], roles)


def _finish(session: Session, unpacker: _Unpacker) -> None:
    draft, who = session.draft, session.who
    for (kind, key), value in unpacker.rows.items():
        draft.put(KINDS[kind], key, value)
    session.refresh()
    try:
        validation.campaign(session)
    except Refusal as refusal:
        raise Refusal(f"That cannot be restored. {refusal} {_FIX}") from None
    dms = _dms(session.dms(), who.user, same_server=unpacker.head.server == who.guild)
    draft.put(rows.DMS, rows.ONLY, dms)
    draft.put(rows.CHANNELS, str(who.channel), True)
    draft.people |= {*(sheet.owner for sheet in session.sheets()), *map(int, draft.all(rows.ACTIVE))}
    lines = [
        f"{text.count(len(session.party()), 'caster')}, and the log to #{draft.next_number - 1}.",
        f"DM: {text.listed(dms.mentions())}",
        "Imported entries are marked, and cannot be undone or amended. Link channels and set `dm-channel` again.",
    ]
    journal.record(
        session,
        journal.post_entry(session, "start", f"{session.house.option('name')} is restored", lines),
        undoable=False,
    )


async def restore(rules: Rules, who: Who, content: bytes) -> Reply:
    """`campaigns.need_free_channel` has passed, and the file is within `limits.EXPORT_BYTES`."""
    unpacker, draft = _Unpacker(content), await rules.store.create(who.guild)

    async def load() -> Draft:
        await _fill(rules, draft, unpacker)
        return draft

    try:
        return await rules.run_in(load, who, lambda session: _finish(session, unpacker))
    except Refusal:
        await upkeep.delete(rules.store, draft.base.id)
        raise
