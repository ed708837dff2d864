"""Running it for years: backups, servers that come and go, and shards."""

import asyncio
import math
import shutil
import time
from dataclasses import replace

from tests.wire.game import PATIENCE, query

LONG_AGO = int(time.time()) - 31 * 24 * 3600


def servers(database):
    """Each server that has a campaign, and whether the bot is taken to be in it."""
    return dict(query(database, "SELECT guild, left_at IS NULL FROM campaigns"))


async def test_a_backup_taken_under_load_restores_as_the_manual_says(host, tmp_path):
    async def keep_writing():
        while True:
            await game.cast().answer(PATIENCE)
            await asyncio.sleep(0.01)

    backup = tmp_path / "copy.db"
    async with host.run():
        game = await host.game(points=0)
        game.by_dm("dm adjust", by="9000", what="maximum", caster="Dave")
        await game.post(3)
        load = asyncio.create_task(keep_writing())
        await game.post(4)
        status, output = await host.finish("backup", str(backup))
        load.cancel()
        assert status == 0 and "1 campaign," in output
        await game.cast().answer(PATIENCE)
        latest = len(game.logged())
        status, output = await host.finish("restore", str(backup))
        assert status == 78 and "The bot is running" in output

    assert (await host.finish("restore", str(backup)))[0] == 0
    async with host.run():
        kept = len(game.logged())
        assert 0 < kept < latest and await game.points() == 9_000 - kept
        await game.cast().answer(PATIENCE)
        assert len(game.logged()) == kept + 1


async def test_a_server_is_forgotten_after_removal_but_never_for_an_outage(host):
    discord = host.discord
    async with host.run():
        games = [await host.game() for _ in range(5)]
        stays, outage, removed, returns, unseen = guilds = [game.channel.guild for game in games]
        discord.remove_guild(outage, unavailable=True)
        discord.remove_guild(removed)
        discord.remove_guild(returns)
        await host.until(lambda: [servers(host.database)[guild.id] for guild in guilds] == [1, 1, 0, 0, 1])
    query(host.database, "UPDATE campaigns SET left_at = ? WHERE left_at", LONG_AGO)
    discord.restore_guild(returns)

    async with host.run():
        await host.until(lambda: removed.id not in servers(host.database))
        assert servers(host.database) == {stays.id: 1, outage.id: 1, returns.id: 1, unseen.id: 1}

        discord.gateway.drop(resumable=False)
        discord.remove_guild(unseen)  # No session hears of this.
        await host.until(lambda: not servers(host.database)[unseen.id])
        assert servers(host.database) == {stays.id: 1, outage.id: 1, returns.id: 1, unseen.id: 0}
        discord.restore_guild(outage)
        assert await games[1].points() == 20


async def test_two_shards_leave_each_others_servers_alone(host, tmp_path):
    """Each starts from a copy of one process's database, as when a bot is first split."""
    discord = host.discord
    guilds = [[discord.add_guild(shard=(shard, 2)) for _ in range(2)] for shard in (0, 1)]
    async with host.run() as bot:
        games = [await host.game(guild=kept) for kept, _ in guilds]
        for game, (_, gone) in zip(games, guilds, strict=True):
            await host.game(guild=gone)
            discord.remove_guild(gone)
            game.fail("callback", 404)
            game.fail("post", 403, times=math.inf)
            game.cast()
            await host.until(game.logged)
        assert await bot.terminate(PATIENCE) == 0
    query(host.database, "UPDATE campaigns SET left_at = ? WHERE left_at", LONG_AGO)
    discord.faults.clear()
    hosts = [replace(host, database=shutil.copy(host.database, tmp_path / f"{shard}.db")) for shard in (0, 1)]

    async with hosts[0].run(SHARD_COUNT="2", SHARD_IDS="0"):
        await host.until(lambda: guilds[0][1].id not in servers(hosts[0].database))
        await games[0].post(3)
        assert games[1].posted() == [1, 2]
        async with hosts[1].run(SHARD_COUNT="2", SHARD_IDS="1"):
            await host.until(lambda: guilds[1][1].id not in servers(hosts[1].database))
            await games[1].post(3)
            for game in games:
                game.cast()
                await game.post(4)
    for own, other in (0, 1), (1, 0):
        assert servers(hosts[own].database) == {guilds[own][0].id: 1, guilds[other][0].id: 1, guilds[other][1].id: 0}
        assert sorted(replace(games[own], host=hosts[own]).logged()) == [3, 4]
        assert sorted(replace(games[other], host=hosts[own]).logged()) == [3]
        assert games[own].posted() == [1, 2, 3, 4]
