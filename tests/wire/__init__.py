"""A loopback stand-in for Discord, for races, crashes and benchmarks of a real bot process.

    async with StandIn() as discord:
        table = discord.add_channel(discord.add_guild())
        dave = discord.add_user("dave")
        async with running(discord, "bot.cli:main", "run") as bot:
            discord.fail("callback", 500)
            post = await discord.slash("cast", {"spell": "fireball"}, channel=table, user=dave).answer()
            assert not post.private, bot.output

Start from `standin.StandIn` and `process.running`; `records` has what they hand back. This file imports
nothing, because the measured process imports it on the way to `launch`.
"""
