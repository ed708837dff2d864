"""Removing what must not be kept: deleted campaigns, departed servers, old offers, a person's data."""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from bot.store.errors import Unavailable
from bot.store.log import CHUNK
from bot.store.store import Store


async def delete(store: Store, campaign: int) -> None:
    """The campaign is gone at the first commit. Its log follows in pieces, or at a later sweep."""
    await store.hide(campaign)
    some = f"SELECT id FROM entries WHERE campaign = ? LIMIT {CHUNK}"
    with suppress(Unavailable):
        while await store.execute(f"DELETE FROM entries WHERE id IN ({some}) RETURNING 1", campaign):
            pass
        await store.execute("DELETE FROM campaigns WHERE id = ?", campaign)
    await store.writer.scrub()


async def guilds(store: Store) -> dict[int, bool]:
    """Each server that has a campaign, and whether the bot was in it when last seen."""
    rows = await store.query("SELECT guild, max(left_at) IS NULL FROM campaigns GROUP BY guild")
    return {guild: bool(present) for guild, present in rows}


async def mark_guild(store: Store, guild: int, left_at: int | None) -> None:
    await store.execute("UPDATE campaigns SET left_at = ? WHERE guild = ?", left_at, guild)


async def sweep(store: Store, now: int, left_before: int, offered_before: int, ours: Callable[[int], bool]) -> None:
    doomed = await store.query("SELECT id, guild FROM campaigns WHERE discard_at < ? OR left_at < ?", now, left_before)
    for campaign, guild in doomed:
        if ours(guild):
            await delete(store, campaign)
    await store.execute("DELETE FROM offers WHERE made_at < ?", offered_before)
    await store.writer.scrub()


async def campaigns_naming(store: Store, user: int) -> list[int]:
    sql = "SELECT campaign FROM people WHERE user = ?1 UNION SELECT campaign FROM offers WHERE user = ?1"
    return [campaign for (campaign,) in await store.query(sql, user)]


async def erase(store: Store, campaign: int, user: int, rewrite: Callable[[bytes, bool], bytes]) -> None:
    """Rewrite each entry that holds the user's id, or amends one of theirs and so repeats their words.

    `rewrite` is told which do the latter.
    Each loses its undo data, which could bring the id back. Newest go first, while the amended still name their actor.
    """

    def save(rows: Collection[tuple[int, bytes, int]], db: sqlite3.Connection) -> None:
        db.executemany(
            "UPDATE entries SET body = ?, undo = NULL, interaction = NULL, actor = iif(actor = ?, 0, actor)"
            " WHERE id = ?",
            [(rewrite(body, bool(amends)), user, entry) for entry, body, amends in rows],
        )

    [(newest,)] = await store.query("SELECT max(number) FROM entries WHERE campaign = ?", campaign)
    for start in reversed(range(0, (newest or 0) + 1, CHUNK)):
        rows = await store.query(
            "SELECT id, body,"
            " kind = 'amend' AND (SELECT actor FROM entries WHERE campaign = ?1 AND number = e.target) = ?5 AS amends"
            " FROM entries e WHERE campaign = ?1 AND number >= ?2 AND number < ?3"
            " AND (instr(body, ?4) OR instr(undo, ?4) OR amends)",
            campaign,
            start,
            start + CHUNK,
            str(user).encode(),
            user,
        )
        if rows:
            await store.write(partial(save, rows))
    await store.execute("DELETE FROM offers WHERE campaign = ? AND user = ?", campaign, user)
    await store.execute("DELETE FROM people WHERE campaign = ? AND user = ?", campaign, user)
    await store.writer.scrub()


async def fact(store: Store, name: str) -> str | None:
    rows = await store.query("SELECT value FROM facts WHERE name = ?", name)
    return rows[0][0] if rows else None


async def set_fact(store: Store, name: str, value: str) -> None:
    await store.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
