"""Posts as Discord delivers them: replies, edits, repeats, and the copies that proxy bots make."""

from dataclasses import replace

import pytest

from tests.wire.records import Message

pytestmark = pytest.mark.asyncio(loop_scope="module")


def event(game, content, **fields):
    discord = game.host.discord
    message = Message(game.channel, game.dave, content.replace("@bot", f"<@{discord.bot.id}>"))
    return discord._message_event(message) | {"mentions": [discord.bot.json()]} | fields


def send(game, name, payload):
    game.host.discord.gateway.dispatch(game.channel.guild, name, payload)


async def test_a_proxied_post_runs_once_and_is_answered(live):
    game = await live[0].game()
    post = event(game, "d: Dave points. @bot [cast shield] [cast shield]")
    copy = event(game, post["content"].removeprefix("d: "), webhook_id="77")
    copy["author"] = copy["author"] | {"id": "77", "bot": True}
    del copy["member"]
    send(game, "MESSAGE_CREATE", post)
    send(game, "MESSAGE_DELETE", {key: post[key] for key in ("id", "channel_id", "guild_id")})
    send(game, "MESSAGE_CREATE", copy)
    await game.post(4)
    assert await game.points() == 18
    assert game.posted() == [1, 2, 3, 4]


async def test_a_post_that_is_delivered_again_runs_nothing_more(live):
    game = await live[0].game()
    post = event(game, "So. @bot [cast shield] [cast shield]")
    send(game, "MESSAGE_CREATE", post)
    await game.post(4)
    assert await game.points() == 18
    send(game, "MESSAGE_CREATE", post)
    await game.host.until(lambda: "done already" in game.posts()[-1].text)
    assert await game.points() == 18


async def test_a_reply_runs_only_if_it_pings_and_an_edit_never(live):
    game = await live[0].game()
    reply = {
        "type": 19,
        "message_reference": {"message_id": str(game.posts()[0].id), "channel_id": str(game.channel.id)},
    }
    send(game, "MESSAGE_CREATE", event(game, "[cast sleep]", mentions=[], **reply))
    send(game, "MESSAGE_CREATE", event(game, "[cast sleep]", mentions=[game.dm.json()], **reply))
    send(game, "MESSAGE_UPDATE", event(game, "@bot [cast sleep]"))
    send(game, "MESSAGE_CREATE", event(game, "He answers. [cast shield]", **reply))
    assert "Shield" in (await game.post(3)).text
    assert await game.points() == 19


def say(game, content, **how):
    discord = game.host.discord
    return discord.say(content.replace("@bot", f"<@{discord.bot.id}>"), channel=game.channel, user=game.dave, **how)


async def only_shield_is_cast(game):
    """Cast Shield by a mention, and check that no message before it was answered."""
    say(game, "@bot cast shield")
    assert "Shield" in (await game.post(3)).text
    assert await game.points() == 19
    assert game.posted() == [1, 2, 3]


async def test_editing_a_proxied_post_casts_nothing(live):
    game = await live[0].game()
    proxy = game.host.discord.add_user("PluralKit")
    proxy.bot = True
    for command in "pk;edit", "pk;e", "pk!e", "PK;Edit", "pk; edit", "tul!edit", "t!edit", f"<@{proxy.id}> edit":
        say(game, f"{command} Dave points. @bot [cast sleep]")
        say(game, f"{command} @bot cast sleep")
    await only_shield_is_cast(game)


async def test_a_mention_after_a_proxy_tag_runs_and_so_do_dice_in_double_brackets(live):
    game = await live[0].game()
    say(game, "d: @bot cast shield")
    assert "Shield" in (await game.post(3)).text
    say(game, "Dave swings [[1d20+5]] @bot")
    assert "rolls 1d20+5" in (await game.post(4)).text


async def test_a_reply_to_a_slash_commands_post_carries_no_text_and_one_to_a_mentions_post_does(live):
    game = await live[0].game()
    status = await game.by_dave("party", share=True).answer()
    say(game, "[cast sleep]", replying_to=status)
    say(game, "@bot [cast shield]", replying_to=status)
    post = await game.post(3)
    say(game, "Again! [cast shield]", replying_to=post)
    assert "Shield" in post.text and "Shield" in (await game.post(4)).text
    assert await game.points() == 18


@pytest.mark.parametrize("place", ["channel", "thread", "locked thread"])
async def test_a_mention_spends_nothing_where_the_bot_may_not_post(live, place):
    discord, game = live[0].discord, await live[0].game()
    muted = game if place == "channel" else replace(game, channel=discord.add_channel(game.channel, "cellar"))
    if place == "locked thread":
        discord.archive(muted.channel, locked=True)
    else:
        discord.deny(game.channel, **{"send_messages" if place == "channel" else "send_messages_in_threads": True})
    say(muted, "@bot cast sleep")
    await game.host.until(lambda: discord.private_messages(game.dave))
    assert f"not allowed to post in <#{muted.channel.id}>" in discord.private_messages(game.dave)[0].text
    assert not game.logged() and await game.points() == 20


async def test_closed_private_messages_are_no_error(live):
    discord, game = live[0].discord, await live[0].game()
    game.dave.takes_private_messages, start = False, len(discord.calls)
    discord.deny(game.channel, send_messages=True)
    say(game, "@bot cast sleep")
    await game.host.until(lambda: any(call.status == 403 for call in discord.calls[start:]))
    discord.deny(game.channel)
    await only_shield_is_cast(game)


async def test_a_mention_in_a_revived_thread_finds_the_campaign_of_its_channel(live):
    discord, game = live[0].discord, await live[0].game()
    thread = replace(game, channel=discord.add_channel(game.channel, "last year"))
    discord.archive(thread.channel)
    say(thread, "@bot cast shield")
    assert "Shield" in (await thread.post(3)).text

    discord.archive(thread.channel)
    thread.fail("channel", 403)
    say(thread, "@bot cast shield")
    await game.host.until(lambda: "Send your command again" in thread.posts()[-1].text)
    assert await game.points() == 19


async def test_without_embed_links_a_post_and_its_correction_are_plain_text(live):
    discord, game = live[0].discord, await live[0].game()
    discord.deny(game.channel, embed_links=True)
    say(game, "@bot cast shield")
    post = await game.post(3)
    assert "19/" in post.content and not post.embeds
    game.by_dave("undo", entry=3)
    await game.host.until(lambda: "Undone" in post.content)
