"""Channels that are deleted, private or take no posts."""

from dataclasses import replace

import pytest
from discord import Permissions

from tests.wire.game import PATIENCE, query
from tests.wire.world import PLAYER, Guild, snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def said(interaction):
    return (await interaction.answer(PATIENCE)).text


@pytest.mark.parametrize("bot_user", [True, False])
async def test_a_deleted_channel_is_unlinked_without_being_named(live, bot_user):
    discord, game = live[0].discord, await live[0].game(guild=None if bot_user else Guild(snowflake()))
    inn, keep = (discord.add_channel(game.channel.guild) for _ in range(2))
    for channel in inn, keep:
        await said(game.by_dm("campaign link", channel=channel))
    assert "None of this campaign's channels is deleted" in await said(game.by_dm("campaign unlink"))
    discord.delete_channel(inn)
    game.by_dm("campaign unlink")
    assert "1 deleted channel" in (await game.post(5)).text
    shown = await said(game.by_dm("campaign show"))
    assert str(keep.id) in shown and str(inn.id) not in shown


async def test_its_dm_recovers_a_campaign_whose_only_channel_is_gone(live):
    discord, game = live[0].discord, await live[0].game()
    abroad = replace(game, channel=discord.add_channel(discord.add_guild()))
    discord.delete_channel(game.channel)
    game.channel = discord.add_channel(game.channel.guild)
    moderator = discord.add_user("moderator", PLAYER | Permissions(manage_channels=True))
    assert "Only a DM" in await said(replace(game, dm=moderator).by_dm("campaign recover"))
    assert "Only a DM" in await said(abroad.by_dm("campaign recover", campaign="table"))
    game.dm.permissions = moderator.permissions
    game.by_dm("campaign recover")
    assert "table continues here" in (await game.post(3)).text
    assert await game.points() == 20
    assert (await game.by_dm("campaign export").answer(PATIENCE)).files


async def test_of_two_lost_campaigns_one_must_be_named(live):
    host, _ = live
    first = await host.game()
    for game in first, await host.game(guild=first.channel.guild):
        host.discord.delete_channel(game.channel)
    first.channel = host.discord.add_channel(first.channel.guild)
    assert "Say which" in await said(first.by_dm("campaign recover", campaign="table"))
    asked = host.discord.autocomplete("campaign recover", {"campaign": ""}, channel=first.channel, user=first.dm)
    oldest, _ = await asked.choices(PATIENCE)
    first.by_dm("campaign recover", campaign=oldest["value"])
    await first.post(3)
    assert await first.points() == 20


async def test_posts_from_the_dm_channel_go_where_play_last_was_and_can_still_be(live):
    host, _ = live
    discord, game = host.discord, await host.game()
    forum, inn = discord.add_channel(game.channel.guild, forum=True), discord.add_channel(game.channel.guild)
    backstage = replace(game, channel=await game.dm_channel())
    for channel in backstage.channel, forum, inn:
        await said(game.by_dm("campaign link", channel=channel))
    scene = replace(game, channel=discord.add_channel(forum))
    scene.cast()
    await scene.post(7)
    backstage.by_dm("dm time", by="1h")
    await scene.post(8)

    discord.delete_channel(game.channel)
    del discord.channels[scene.channel.id]  # The bot does not hear of this one.
    backstage.by_dm("dm time", by="1h")
    post = await replace(game, channel=inn).post(9)
    backstage.by_dm("undo")
    await host.until(lambda: "Undone" in post.text)
    await host.until(lambda: not query(host.database, "SELECT * FROM posts WHERE message IS NULL"))


@pytest.mark.parametrize("apart", [False, True], ids=["as the answer", "posted apart"])
async def test_a_ping_brings_nobody_into_a_private_thread(live, apart):
    discord, game = live[0].discord, await live[0].game()
    for entry, members in (3, [game.dm]), (5, [game.dm, game.dave]):
        game.cast()
        await game.post(entry)
        aside = replace(game, channel=discord.add_channel(game.channel, only_for=[discord.bot, *members]))
        if apart:
            aside.fail("callback", 404)
        aside.by_dm("dm interrupt")
        pinged = f"<@{game.dave.id}>" in (await aside.post(entry + 1)).content
        assert pinged == aside.channel.admits(game.dave) == (game.dave in members)


async def test_copies_stop_when_a_player_is_let_into_the_dm_channel(live):
    host, _ = live
    game = await host.game()
    notes = await game.dm_channel()

    async def after_a_secret(members):
        notes.members = {user.id for user in (host.discord.bot, *members)}
        host.discord.gateway.dispatch(notes.guild, "CHANNEL_UPDATE", notes.json())
        before = len(host.discord.history(notes))
        game.cast("shield secret")
        await host.until(lambda: len(host.discord.history(notes)) > before)
        return host.discord.history(notes)[-1].text

    warning = await after_a_secret([game.dm, game.dave])
    assert f"<@{game.dave.id}> can read this channel" in warning and "Shield" not in warning
    assert "Dave casts Shield" in await after_a_secret([game.dm])


async def test_a_private_thread_is_not_where_play_last_was(live):
    discord, game = live[0].discord, await live[0].game()
    backstage = replace(game, channel=await game.dm_channel())
    await said(game.by_dm("campaign link", channel=backstage.channel))
    aside = replace(game, channel=discord.add_channel(game.channel, only_for=[discord.bot, game.dave]))
    aside.cast()
    await aside.post(5)
    backstage.by_dm("dm time", by="1h")
    assert "Time passes" in (await game.post(6)).text


async def test_dm_channel_suggests_the_channels_that_qualify_and_reads_their_names(live):
    discord, game = live[0].discord, await live[0].game()
    guild, dms = game.channel.guild, [game.dm, discord.bot]
    notes = discord.add_channel(guild, "📜│dm-notes", only_for=dms)
    styled = discord.add_channel(guild, "𝐩𝐥𝐨𝐭𝐬", only_for=dms)
    discord.add_channel(guild, "open-notes")
    discord.add_channel(guild, "daves-notes", only_for=[*dms, game.dave])
    discord.add_channel(guild, "hidden-notes", only_for=[game.dm])
    discord.add_channel(guild, "others-notes", only_for=[discord.bot])
    discord.deny(discord.add_channel(guild, "muted-notes", only_for=dms), send_messages=True)

    async def suggested(typed, user=game.dm):
        options = {"option": "dm-channel", "value": typed}
        choices = await discord.autocomplete("campaign set", options, channel=game.channel, user=user).choices()
        return {choice["name"]: choice["value"] for choice in choices}

    assert await suggested("notes") == {"#📜│dm-notes": str(notes.id)}
    assert list((await suggested("")).values()) == [str(notes.id), str(styled.id), "none"]
    assert await suggested("", game.dave) == {}
    named = ("dm-notes", notes), ("#plots", styled), ("#📜│dm-notes", notes), (str(styled.id), styled)
    for entry, (typed, channel) in enumerate(named, 3):
        game.by_dm("campaign set", option="dm-channel", value=typed)
        assert f"→ <#{channel.id}>" in (await game.post(entry)).text


async def test_a_length_of_time_that_was_typed_in_full_is_suggested_first(live):
    discord, game = live[0].discord, await live[0].game()
    choices = await discord.autocomplete("rest", {"time": "1h"}, channel=game.channel, user=game.dave).choices()
    assert [choice["value"] for choice in choices] == ["1h", "1h30"]
