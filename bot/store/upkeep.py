"""Removing what must not be kept: deleted campaigns, departed servers, old offers, a person's data."""

import logging
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from functools import partial
from typing import Protocol

from bot.store import chunks
from bot.store.draft import pack
from bot.store.errors import Unavailable
from bot.store.store import Store

log = logging.getLogger(__name__)

_PARTS = (  # A table, its key, the size of a row, and an order that frees the end of the file first.
    ("rows", ("kind", "key"), "length(doc)", "kind DESC, key DESC"),
    ("entries", ("number",), "length(body) + ifnull(length(undo), 0)", "number DESC"),
    ("offers", ("interaction",), "length(body)", "interaction DESC"),
)


async def delete(store: Store, campaign: int, why: str) -> None:
    """Delete a campaign. It is gone at the first commit, and its contents follow in pieces or at a later sweep."""
    await store.hide(campaign)
    log.info("Campaign %s is deleted: %s", campaign, why)
    await _clear(store, campaign)


async def _clear(store: Store, campaign: int) -> None:
    def drop_some(db: sqlite3.Connection) -> bool:
        for table, key, size, order in _PARTS:
            sql = f"SELECT {size}, {', '.join(key)} FROM {table} WHERE campaign = ? ORDER BY {order}"
            with closing(db.execute(sql, (campaign,))) as found:
                chunk = chunks.take(found, lambda row: row[0])
            if chunk:
                where = " AND ".join(f"{column} = ?" for column in ("campaign", *key))
                db.executemany(f"DELETE FROM {table} WHERE {where}", [(campaign, *row[1:]) for row in chunk])
                return True
        db.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))
        return False

    try:
        while await store.write(drop_some):
            with suppress(Unavailable):  # On a full disk, that works again once enough is gone.
                await store.commits.checkpoint()
    except Unavailable as error:
        log.warning("Campaign %s: the rest of its data will be cleared later: %s", campaign, error)
    await store.commits.scrub()


async def clear_discarded(store: Store, before: int) -> None:
    """Finish every deletion, and give up each campaign that should have had its first commit by `before`."""
    for (campaign,) in await store.query("SELECT id FROM campaigns WHERE discard_at < ?", before):
        with suppress(Unavailable):
            await delete(store, campaign, "it was left half made or half deleted")


async def start_up(store: Store) -> None:
    """Recall which campaigns are marked for deletion, and clear away any that were left half made or half deleted."""
    marked = await store.query("SELECT id FROM campaigns WHERE left_at IS NOT NULL AND NOT spared")
    store.doomed.update(campaign for (campaign,) in marked)
    await clear_discarded(store, before=2**62)  # Whoever was making them is no longer running.


async def guilds(store: Store) -> list[tuple[int, int]]:
    """Return each server, and whether the bot was last seen in it. One whose campaigns disagree comes twice."""
    return await store.query("SELECT DISTINCT guild, left_at IS NULL FROM campaigns")


async def mark_guild(store: Store, guild: int, left_at: int | None) -> None:
    """Start the countdown of each campaign that has none, or with None call them all off."""
    sql = "UPDATE campaigns SET left_at = ?1, spared = 0 WHERE guild = ?2 AND (left_at IS NULL) != (?1 IS NULL)"
    for (campaign,) in await store.execute(f"{sql} RETURNING id", left_at, guild):
        if left_at is None:
            store.doomed.discard(campaign)
            log.info("Campaign %s is no longer marked for deletion: the bot is back in server %s", campaign, guild)
        else:
            store.doomed.add(campaign)
            log.info("Campaign %s is marked for deletion: the bot is not in server %s", campaign, guild)


def note_use(store: Store, campaign: int) -> None:
    """Keep for good a campaign that is used though marked, since an app can be in a server without its bot user."""
    if campaign in store.doomed:
        store.doomed.remove(campaign)
        sql = "UPDATE campaigns SET spared = 1 WHERE id = ? AND left_at IS NOT NULL"
        store.commits.write_later(lambda db: db.execute(sql, (campaign,)))
        log.warning("Campaign %s is used in a server that the bot is not in, so it will not be deleted", campaign)


async def sweep(store: Store, now: int, left_before: int, offered_before: int, ours: Callable[[int], bool]) -> None:
    """Delete unfinished campaigns, those whose server was left before `left_before`, and old offers."""
    await clear_discarded(store, now)
    for campaign, guild in await store.query("SELECT id, guild FROM campaigns WHERE left_at < ?", left_before):
        if ours(guild) and campaign in store.doomed:
            await delete(store, campaign, f"the bot left server {guild}, and it has not been used since")
    await store.execute("DELETE FROM offers WHERE made_at < ?", offered_before)
    await store.commits.scrub()


async def campaigns_naming(store: Store, user: int) -> list[int]:
    sql = "SELECT campaign FROM people WHERE user = ?1 UNION SELECT campaign FROM offers WHERE user = ?1"
    return [campaign for (campaign,) in await store.query(sql, user)]


class Eraser(Protocol):
    user: int

    def notice(self, body: bytes) -> None:
        """Take note of one of the user's entries, whose words others may repeat."""

    def rewrite(self, body: bytes) -> bytes | None:
        """Return the entry without the user, or None if it has nothing of theirs."""


async def erase(store: Store, campaign: int, numbers: range, eraser: Eraser) -> None:
    """Rewrite each of these entries that holds the user's id or words.

    Each loses its undo data, which could bring the id back. Newest go first, so that a repeat is never left without
    the original to know it by. Each is read where it is written, since another erasure may be at work on it too.
    """
    user = eraser.user
    digits, number = str(user).encode(), pack(user)  # In a mention or a key, and as a value.
    within = "FROM entries WHERE campaign = ?1 AND number >= ?2 AND number < ?3"

    def notice(span: tuple[int, int, int], db: sqlite3.Connection) -> None:
        for (body,) in db.execute(f"SELECT body {within} AND actor = ?4", (*span, user)):
            eraser.notice(body)

    def rewrite(chunk: Collection[tuple[int, int]], db: sqlite3.Connection) -> None:
        for entry, _ in chunk:
            for body, undo in db.execute("SELECT body, undo FROM entries WHERE id = ?", (entry,)).fetchall():
                new = eraser.rewrite(body)
                if new or (undo and (digits in undo or number in undo)):
                    db.execute(
                        "UPDATE entries SET body = ?, undo = NULL, interaction = NULL, actor = iif(actor = ?, 0, actor)"
                        " WHERE id = ?",
                        (new or body, user, entry),
                    )

    spans = [(campaign, start, min(start + chunks.MOST_ITEMS, numbers.stop)) for start in numbers[:: chunks.MOST_ITEMS]]
    for span in spans:
        await store.read(partial(notice, span))
    for span in reversed(spans):
        found = await store.query(
            f"SELECT id, length(body) {within} AND (target IS NOT NULL"
            " OR instr(body, ?4) OR instr(body, ?5) OR instr(undo, ?4) OR instr(undo, ?5)) ORDER BY number DESC",
            *span,
            digits,
            number,
        )
        entries = iter(found)
        while chunk := chunks.take(entries, lambda row: row[1]):
            await store.write(partial(rewrite, chunk))
