"""Posts as Discord delivers them: replies, edits, repeats, and the copies that proxy bots make."""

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
