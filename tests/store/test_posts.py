"""What the store knows of posts and of the channels that they go to."""

import pytest

from bot.rules.model.rows import Dms
from bot.rules.service import Listed, NoCampaign
from bot.rules.session.session import dm_channel
from bot.store import places, posts
from tests.store.shelf import sql


def rules_of(table):
    return table.bot.desk.service


async def home(table):
    draft = await rules_of(table).load(1)
    return places.home(draft, [dm_channel(draft)])


@pytest.fixture
async def game(table):
    await table("/campaign start name:Keep\n/roll 1d6")
    return table


async def test_a_correction_is_owed_until_the_latest_is_the_last_one_made(game, monkeypatch):
    async def lose(*_):
        return True

    monkeypatch.setattr(game.bot.desk.courier, "post", lose)
    service, owed = rules_of(game), (game.channel_id("table"), 1, 2)
    await game("/undo entry:2")
    assert sql(game.database, "SELECT entry FROM posts WHERE shown_as_of < changed_by") == [(2,)]
    _, older = await service.correction(1, 2)
    await game("/undo entry:3")
    _, newer = await service.correction(1, 2)
    for notice, still_owed in (older, True), (newer, False), (older, True), (newer, False):
        service.posted(notice, notice.message)
        assert (owed in await service.uncorrected()) == still_owed


async def test_a_message_leads_to_its_entry_and_back(game):
    service, channel = rules_of(game), game.channel_id("table")
    links = await posts.places(service.store, 1, [1, 2, 3])
    assert links.keys() == {1, 2}
    assert [await service.entry_at(*links[number]) for number in (1, 2)] == [(1, 1), (1, 2)]
    assert await service.entry_at(channel + 1, links[2][1]) is await service.entry_at(channel, 0) is None


@pytest.mark.parametrize("restart", [False, True])
async def test_home_is_where_play_last_was_among_the_channels_that_are_left(game, restart):
    async def need_home(name):
        if restart:
            await game.restart()
        assert await home(game) == (name and game.channel_id(name))

    await game("in cave\nin table\n/campaign link channel:#cave")
    await need_home("table")
    await game("in cave\n/roll 1d6\nin cave/pit\n/roll 1d6\nin table\n/log")
    await need_home("cave/pit")
    await game("in cave/pit\n/campaign start")
    await need_home("cave")
    await game("in cave/well\n/roll 1d6")
    await rules_of(game).channel_gone(game.channel_id("cave"))
    await need_home("table")
    await rules_of(game).channel_gone(game.channel_id("table"))
    await need_home(None)


async def test_a_server_lists_and_loads_only_its_own_campaigns(game):
    service = rules_of(game)
    guild = (await service.load(1)).base.guild
    assert await service.campaigns(guild) == [
        Listed(1, "Keep", Dms([game.person_id("dm")]), [game.channel_id("table")])
    ]
    assert await service.campaigns(guild + 1) == []
    with pytest.raises(NoCampaign):
        await service.load(1, guild + 1)
