"""One channel's export, restore or import does not stall another."""

import sqlite3
from contextlib import closing

from msgspec import structs

from bot.rules.model.entries import read_entry
from bot.store.draft import pack
from tests.wire.game import PATIENCE
from tests.wire.world import File

ENTRIES = 40_000
TURNS = 3


def copy_the_cast(database):
    with closing(sqlite3.connect(database)) as db, db:
        id, body = db.execute("SELECT id, body FROM entries WHERE kind = 'cast'").fetchone()
        cast = read_entry(body)
        db.executemany(
            "INSERT INTO entries (campaign, number, kind, actor, caster, audience, body)"
            " SELECT campaign, ?, kind, actor, caster, audience, ? FROM entries WHERE id = ?",
            ((number, pack(structs.replace(cast, number=number)), id) for number in range(4, ENTRIES + 1)),
        )


async def test_other_channels_are_answered_meanwhile(host):
    async def plays_on_during(job):
        for _ in range(TURNS):
            await other.cast().answer(PATIENCE)
        assert not job.messages, "it ended before the other channel had its turns"
        return await job.answer(PATIENCE)

    async with host.run():
        big, other = await host.game(), await host.game()
        big.cast()
        await big.post(3)
    copy_the_cast(host.database)
    async with host.run():
        await other.cast().answer(PATIENCE)
        [export] = (await plays_on_during(big.by_dm("campaign export"))).files
        big.channel = host.discord.add_channel(big.channel.guild)
        await plays_on_during(big.by_dm("campaign restore", file=export))
        assert f"the log to #{ENTRIES}" in (await big.post(ENTRIES + 1)).text

        spells = File("spells.csv", b"name,level\n" + b"".join(b"Charm %d,1\n" % n for n in range(2_000)))
        preview = await big.by_dm("dm import", file=spells).answer(PATIENCE)
        host.discord.press(preview, preview.custom_ids[0], user=big.dm)
        other.cast()
        await other.post(2 * TURNS + 4), await big.post(ENTRIES + 2)
