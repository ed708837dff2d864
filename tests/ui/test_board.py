"""What the live party board shows, and who may start and stop it."""

import asyncio
import re
import time

import pytest

from bot.ui import boards
from tests.harness import Answer, new_table

TOM = "/caster create name:Tom level:5 int:17 wis:12 hp:14 spells:sleep"


@pytest.fixture
async def game():
    async with new_table() as table:
        await table(f"/campaign start system:weaving name:Vale\nas tom\n{TOM}\nas dm")
        yield table


def board_in(answer):
    """Return the part of an answer that posted or edited the board."""
    return Answer([message for message in answer.messages if "Vale (live)" in Answer([message]).text])


def boards_in(game, channel="table"):
    history = game.raw._server.history(game.person_id("dm"), game.channel_id(channel))
    return [post for post in history if "Vale (live)" in f"{post.content}{post.embeds}"]


@pytest.mark.parametrize("style", ["embed", "plain"])
async def test_it_follows_play_after_each_reply_and_across_a_restart(game, style):
    await game(f"/campaign set option:style value:{style}")
    posted = board_in(await game("/party live:true"))
    assert "14/14" in posted.public and posted.buttons == ["My character"]
    assert bool(posted.messages[0].embeds) == (style == "embed")
    reply, edit = (await game("/hp -4", who="tom")).messages
    assert not reply.edit and edit.edit and "10/14" in Answer([edit]) and edit.buttons == ["My character"]
    await game.restart()
    assert not board_in(await game("/roll d20")).messages
    assert "14/14" in board_in(await game("/undo entry:" + ("4" if style == "plain" else "3")))
    assert "13/14" in board_in(await game("@Spellwright hp -1"))
    panel = await game("press My character")
    assert panel.private and "13/14" in panel


async def test_it_shows_no_secret_whoever_acts(game):
    await game("/caster create name:Lich level:18 int:19 wis:12 hp:61 npc:true spells:web")
    assert "Lich" not in await game("/party live:true")
    assert not board_in(await game("/hp change:-5 caster:Lich")).messages
    assert "16/16" not in (hidden := board_in(await game("/cast sleep, secret", who="tom", dice=[14])))
    assert hidden.messages and "14/16" not in hidden and "Sleep" not in hidden
    met = board_in(await game("/caster reveal caster:Lich", who="dm"))
    assert "Lich" in met and "56/61" not in met


async def test_only_a_dm_starts_or_stops_it_and_there_is_only_one(game):
    assert "has no live board" in await game("/party live:false")
    assert "Only a DM" in await game("/party live:true", who="tom")
    await game("/party live:true", who="dm")
    assert "the old one is deleted" in await game("in table/cellar\n/party live:true")
    assert not boards_in(game) and len(boards_in(game, "table/cellar")) == 1
    assert "Only a DM" in await game("/party live:false", who="tom")
    assert "stopped" in await game("/party live:false", who="dm")
    await game.restart()
    assert "has no live board" in await game("/party live:false")
    assert not boards_in(game, "table/cellar")


async def test_from_the_dm_channel_it_goes_to_the_players(game):
    await game("in table/cellar\nas tom\n/hp -1\nas dm\nin dm-notes\nin table")
    await game("/campaign set option:dm-channel value:dm-notes\n/campaign link channel:dm-notes")
    await game("in table/cellar\n/hp change:-1 caster:Tom\nin dm-notes\n/party live:true")
    assert not boards_in(game, "dm-notes") and len(boards_in(game, "table/cellar")) == 1
    assert "9/14" in board_in(await game("/hp change:-3 caster:Tom"))


async def test_it_goes_when_its_channel_leaves_the_campaign(game):
    await game("in annex\nin table\n/campaign link channel:annex\nin annex\n/party live:true\nin table")
    assert boards_in(game, "annex")
    await game("/campaign unlink channel:annex")
    assert not boards_in(game, "annex")


async def test_it_goes_with_its_campaign_and_a_restored_one_has_none(game):
    await game("/party live:true")
    [export] = (await game("/campaign delete")).files
    await game("press Confirm")
    assert not boards_in(game)
    await game(f"/campaign restore file:{export}")
    assert "has no live board" in await game("/party live:false")


@pytest.mark.parametrize("style", ["embed", "plain"])
async def test_a_long_board_leaves_out_whole_characters_and_counts_only_those_known(game, style):
    await game(f"/campaign set option:style value:{style}")
    await game("/caster create name:Lich level:18 int:19 wis:12 npc:true")
    for number in range(45):
        await game(f"as p{number}\n/caster create name:Wanderer of the Far Hills {number} level:12 int:18 wis:12 hp:30")
    board = board_in(await game("/party live:true", who="dm"))
    [message] = board.messages
    body = message.embeds[0]["description"] if message.embeds else message.content
    shown, left_out = board.text.count("Wanderer"), int(re.search(r"and (\d+) more$", body)[1])
    assert not board.files and shown + left_out == 45
    assert body.count("30/30") == shown and body.count("SP") == shown + 1
    assert len(body) > (4096 if message.embeds else 2000) - 300


async def test_a_timer_in_real_time_moves_it_with_no_command(game, monkeypatch):
    monkeypatch.setattr(boards, "PAUSE_SECONDS", 0.002)
    await game("/campaign set option:timers value:real\n/party live:true\nas tom\ndice 14\n/cast sleep\n/rest 8h")
    assert "14/16" in str(boards_in(game)[0].embeds)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    async with asyncio.timeout(30):
        while "16/16" not in str(boards_in(game)[0].embeds):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
