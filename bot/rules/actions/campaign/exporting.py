"""A campaign as one file, and deleting a campaign once its DM has that file."""

import asyncio
import gzip
import io
import logging
import re
from collections.abc import Iterable, Iterator

from msgspec import Raw, json, msgpack

from bot.rules.actions.campaign.archive import FORMAT, KINDS, VERSION, Head, Reader, Record, Unfit
from bot.rules.core import limits
from bot.rules.core.errors import Refusal
from bot.rules.model import rows
from bot.rules.model.entries import Button
from bot.rules.session import access, answers
from bot.rules.session.session import Session
from bot.rules.views.cards import Card, File, Notice, Reply
from bot.store import chunks, upkeep

log = logging.getLogger(__name__)

_BACKUP = "To keep a copy, ask the bot's host to run `spellwright backup`."


def _portable(kind: str, key: str, value: object) -> bool:
    """Return whether a row means anything elsewhere. A `dm-channel`, or a request from another campaign, does not."""
    return (kind, key) != (rows.SETTINGS.name, rows.DM_CHANNEL) and not getattr(value, "move", None)


def _row_lines(session: Session) -> Iterator[bytes]:
    for name, kind in KINDS.items():
        for key, value in sorted(session.draft.all(kind).items()):
            if _portable(name, key, value):
                yield json.encode(Record(name, key, Raw(json.encode(value))))


async def _file(session: Session) -> File:
    out, count = io.BytesIO(), 0

    def need_room() -> None:
        if out.tell() > session.who.upload_limit:
            raise Refusal(f"The export is larger than Discord lets the bot upload here. {_BACKUP}")

    async def write(lines: Iterable[bytes]) -> None:
        await asyncio.to_thread(lambda: packed.write(b"\n".join([*lines, b""])))
        need_room()

    with gzip.GzipFile(fileobj=out, mode="wb", compresslevel=6, mtime=0) as packed:
        await write([json.encode(Head(FORMAT, VERSION, session.draft.base.guild))])
        async for lines in chunks.from_thread(_row_lines(session), len):
            await write(lines)
            count += len(lines)
        async for chunk in session.history.chunks():
            await write(json.encode({"entry": msgpack.decode(logged.body)}) for logged in chunk)
            count += len(chunk)
        await write([json.encode(Record(end=count))])
    need_room()
    stem = re.sub(r"[^a-z0-9]+", "-", session.house.option("name").lower()).strip("-") or "campaign"
    return File(f"{stem}.jsonl.gz", out.getvalue())


async def _flaw(session: Session, file: File) -> str:
    """Read the file just as a restore would, and return why it would be refused, or nothing."""
    if len(file.content) > limits.EXPORT_BYTES.most:
        return f"The limit is {limits.EXPORT_BYTES.most:,} {limits.EXPORT_BYTES.what}."
    reader = Reader(file.content)
    try:
        async for _ in reader.entries():
            pass
        await reader.take_rows(Session(session.store, session.store.blank(0), session.who, session.dice))
    except Unfit as unfit:
        log.warning("Campaign %s: its export would not restore", session.id)
        return unfit.problem
    return ""


async def export(session: Session) -> Card:
    """Give a DM the whole campaign as a file, and say whether it would restore."""
    access.need_dm(session)
    file = await _file(session)
    if flaw := await _flaw(session, file):
        use = f"This file is only a record, because `/campaign restore` would refuse it. {flaw} {_BACKUP}"
    else:
        use = "`/campaign restore` rebuilds the campaign from this file, in any channel that has no campaign."
    lines = ["This file holds every secret, so keep it from players.", use]
    card = answers.show(session, f"Export · {session.house.option('name')}", lines)
    card.file = file
    return card


async def delete(session: Session, confirm: int | None) -> Card | Reply:
    """Hand the DM an export, or delete the campaign if they confirm that they have its newest one.

    `confirm` is the newest entry in the export that they were handed.
    """
    access.need_dm(session)
    name, newest = session.house.option("name"), session.draft.next_number - 1
    if confirm == newest:
        await session.store.wait_until_saved(session.draft)
        session.store.need_current(session.draft)
        await upkeep.delete(session.store, session.id, "its DM asked for that")
        by = f"<@{session.who.user}> deleted it. `/campaign restore` can rebuild it from its export."
        card = answers.show(session, f"{name} is deleted", [by])
        return Reply(public=Notice(card, session.id, session.channel))
    file = await _file(session)
    if flaw := await _flaw(session, file):
        raise Refusal(f"I have not deleted the campaign, because its export would not restore. {flaw} {_BACKUP}")
    lines = [
        "The campaign has changed since that export, so here is a new one." if confirm is not None else "",
        "This deletes every character and the whole log. Download this file first, so that you can bring them back.",
        f"Then press the button, or use `/campaign delete confirm:{newest}`.",
    ]
    card = answers.show(
        session, f"Delete {name}?", lines, [Button("Confirm: delete it", f"delete:{newest}"), answers.CANCEL]
    )
    card.file = file
    return card
