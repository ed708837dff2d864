"""Rebuilding a campaign from an export."""

from contextlib import suppress

from bot.rules.actions.campaign.archive import Reader
from bot.rules.core import limits, text
from bot.rules.model import rows
from bot.rules.service import Service
from bot.rules.session import journal
from bot.rules.session.journal import people_in
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Reply
from bot.store import filling, upkeep
from bot.store.draft import Draft
from bot.store.errors import Unavailable


def _dms(old: rows.Dms, user: int, *, same_server: bool) -> rows.Dms:
    """Return the DMs with this user among them, in the last one's place if need be. Roles stay in their server."""
    roles = old.roles[: limits.DMS.most - 1] if same_server else []
    if user in old.users:
        return rows.Dms(old.users, roles)
    return rows.Dms([*old.users[: limits.DMS.most - 1 - len(roles)], user], roles)


def _finish(session: Session, reader: Reader) -> None:
    draft, who = session.draft, session.who
    dms = _dms(session.dms(), who.user, same_server=reader.head.server == who.guild)
    draft.put(rows.DMS, rows.ONLY, dms)
    draft.put(rows.CHANNELS, str(who.channel), True)
    draft.people |= {*(sheet.owner for sheet in session.sheets()), *map(int, draft.all(rows.ACTIVE))}
    lines = [
        f"It has {text.count(len(session.party()), 'character')}, and the log to #{draft.next_number - 1}.",
        f"DM: {text.listed(dms.mentions())}",
        "Entries from the file cannot be undone or amended.",
        "If the campaign had other channels or a `dm-channel`, a DM must link or set those again.",
    ]
    title = f"{session.house.option('name')} is restored"
    journal.record(session, journal.post_entry(session, "start", title, lines), undoable=False)


async def restore(service: Service, who: Who, content: bytes) -> Reply:
    """Make a campaign here from an export. The caller has checked that the channel is free, and the file's size."""
    reader, draft = Reader(content, service.convert), await service.store.create(who.guild)

    async def fill() -> Draft:
        async for chunk in reader.entries():
            people = {entry.header.actor for entry in chunk} | people_in(b"".join(entry.body for entry in chunk))
            await filling.add_entries(service.store, draft, chunk, people)
        await reader.take_rows(service.session(draft, who))
        await filling.save_rows(service.store, draft)
        return draft

    try:
        return await service.run_in(fill, who, lambda session: _finish(session, reader))
    except Exception:
        with suppress(Unavailable):  # Then a sweep or the next start-up does it.
            await upkeep.delete(service.store, draft.base.id, "its restore failed")
        raise
