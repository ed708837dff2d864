"""Discord sends commands that name things which discord.py has not cached."""

import asyncio
from dataclasses import replace

import pytest

from tests.wire.game import PATIENCE
from tests.wire.world import Guild, snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_dm_by_role_is_one_before_the_servers_roles_are_known(live):
    """As they are not for a moment after each start. The stand-in never announces this role at all."""
    game = await live[0].game()
    game.by_dm("campaign dm", role=77)
    await game.post(3)
    game.dave.roles.append(77)
    assert "Inbox" in (await game.by_dave("dm inbox").answer(PATIENCE)).text


async def test_an_archived_thread_can_be_named(live):
    discord, game = live[0].discord, await live[0].game()
    thread = discord.add_channel(game.channel, "last year")
    archived = thread.json()
    archived["thread_metadata"]["archived"] = True
    discord.gateway.dispatch(thread.guild, "THREAD_UPDATE", archived)
    assert "is not linked" in (await game.by_dm("campaign unlink", channel=thread).answer(PATIENCE)).text
    game.by_dm("campaign link", channel=thread)
    assert "Channel linked" in (await game.post(3)).text


async def test_a_channel_that_is_hidden_from_the_bot_is_known_by_what_the_command_says(live):
    discord, game = live[0].discord, await live[0].game()
    vault, crypt = (discord.add_channel(game.channel.guild, name, only_for=[game.dm]) for name in ("vault", "crypt"))
    start = replace(game, channel=vault).by_dm("campaign start")
    await start.until(lambda: any("I lack View Channel" in each.text for each in start.messages), PATIENCE)
    assert "vault begins" in (await replace(game, channel=vault).post(1)).text
    for value in f"<#{crypt.id}>", "crypt":
        refusal = await game.by_dm("campaign set", option="dm-channel", value=value).answer(PATIENCE)
        assert "View Channel" in refusal.text
    game.by_dm("campaign link", channel=crypt)
    assert "Channel linked" in (await game.post(3)).text


async def test_a_server_without_the_bots_user_is_told_so_and_plays_on(live):
    host, _ = live
    game = await host.game(guild=Guild(snowflake()))
    [advice] = [each.text for each in host.discord.history(game.channel) if "bot user" in each.text]
    assert f"<https://discord.com/oauth2/authorize?client_id={host.discord.bot.id}&scope=bot" in advice
    game.cast("shield secret")
    assert "Shield" not in (await game.post(3)).text

    game.fail("callback", 404)
    game.cast()
    await host.until(lambda: game.attempts() > 1 and len(game.logged()) == 2)
    async with asyncio.timeout(PATIENCE):
        while 4 not in game.posted():  # Any command can carry the post, once it is owed.
            await game.points()
    assert game.posted() == [1, 2, 3, 4]

    export = (await game.by_dm("campaign export").answer(PATIENCE)).files[0]
    copy = replace(game, channel=host.discord.add_channel(game.channel.guild))
    restore = copy.by_dm("campaign restore", file=export)
    assert "bot user" in (await restore.answer(PATIENCE)).text and restore.original.private
    assert "is restored" in (await copy.post(5)).text
