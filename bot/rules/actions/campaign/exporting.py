"""A campaign as one file, and deleting a campaign once its DM has that file."""

import asyncio
import gzip
import io
import re

from msgspec import Raw, Struct, json

from bot.rules.core.errors import Refusal
from bot.rules.model import rows
from bot.rules.model.entries import Button
from bot.rules.session import access, answers
from bot.rules.session.session import Session
from bot.rules.views.cards import Card, File, Notice, Reply
from bot.store import upkeep

FORMAT = "spellwright"
VERSION = 2
KINDS = {kind.name: kind for kind in rows.KINDS if kind is not rows.CHANNELS}


class Head(Struct):
    format: str
    version: int
    server: int = 0


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Each line after the first: a row, an entry, or the count of the lines before it, which ends the file."""

    kind: str = ""
    key: str = ""
    value: Raw = Raw()
    entry: Raw = Raw()
    end: int = -1


def _portable(kind: str, key: str, value: object) -> bool:
    """Channels, and requests from other campaigns, mean nothing elsewhere."""
    return (kind, key) != (rows.SETTINGS.name, rows.DM_CHANNEL) and not getattr(value, "move", None)


async def _file(session: Session) -> File | None:
    """None if Discord could not carry it."""
    out = io.BytesIO()
    lines = [
        json.encode(Record(name, key, Raw(json.encode(value))))
        for name, kind in KINDS.items()
        for key, value in sorted(session.draft.all(kind).items())
        if _portable(name, key, value)
    ]
    count = len(lines)
    with gzip.GzipFile(fileobj=out, mode="wb", compresslevel=6, mtime=0) as packed:
        await asyncio.to_thread(
            packed.write, b"\n".join([json.encode(Head(FORMAT, VERSION, session.draft.base.guild)), *lines, b""])
        )
        async for chunk in session.history.chunks():
            count += len(chunk)
            await asyncio.to_thread(packed.write, b"".join(b'{"entry":%b}\n' % logged.body for logged in chunk))
            if out.tell() > session.who.upload_limit:
                return None
        packed.write(json.encode(Record(end=count)) + b"\n")
    stem = re.sub(r"[^a-z0-9]+", "-", session.house.option("name").lower()).strip("-") or "campaign"
    return File(f"{stem}.jsonl.gz", out.getvalue()) if out.tell() <= session.who.upload_limit else None


_TOO_LARGE = (
    "The export is larger than Discord lets the bot upload here. Ask the bot's host for a `spellwright backup`."
)


async def export(session: Session) -> Card:
    access.need_dm(session)
    file = await _file(session)
    if file is None:
        raise Refusal(_TOO_LARGE)
    lines = [
        "It holds every secret, so keep it from players.",
        "`/campaign restore` rebuilds the campaign from it, in any channel.",
    ]
    card = answers.show(session, f"Export · {session.house.option('name')}", lines)
    card.file = file
    return card


async def delete(session: Session, confirm: int | None) -> Card | Reply:
    """`confirm` is the newest entry of the export that the DM was handed. If there are newer ones, they get another."""
    access.need_dm(session)
    name, newest = session.house.option("name"), session.draft.next_number - 1
    if confirm == newest:
        await session.store.settled(session.draft)
        await upkeep.delete(session.store, session.id)
        card = answers.show(
            session,
            f"{name} is deleted",
            [f"By <@{session.who.user}>. `/campaign restore` rebuilds it from its export."],
        )
        return Reply(public=Notice(card, session.id, session.channel))
    file = await _file(session)
    lines = [
        "The campaign has moved on since that export." if confirm is not None else "",
        "Download this export first: it is the only way back." if file else _TOO_LARGE,
        f"Then press the button, or use `/campaign delete confirm:{newest}`. Every sheet and the whole log go.",
    ]
    card = answers.show(session, f"Delete {name}?", lines, [Button("Confirm: delete it", f"delete:{newest}")])
    card.file = file
    return card
