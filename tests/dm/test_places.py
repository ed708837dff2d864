"""Threads, forum posts, linked channels, and moving a caster between campaigns."""

import pytest

from tests.dm.seen import edits, pinged, posts, refused

NONE_HERE = "no campaign in this channel"


@pytest.fixture
async def two(game):
    """A second campaign in #keep, whose only DM is kim and whose next entry is #3. Dave has spent 6 points, in #5."""
    await game("in keep\n/campaign start name:The Keep dm:kim\n/campaign dm user:dm remove:true")
    await game("in table\nas dave\n/cast fireball")
    return game


async def homes(game):
    """The campaigns that Dave is in."""
    return [place for place in ("table", "keep") if "Dave" in await game(f"in {place}\n/party")]


async def test_a_thread_has_its_parents_campaign_unless_it_has_its_own(game):
    assert "Dave casts Sleep" in posts(await game("in table/cellar\n/cast sleep", who="dave"), "table/cellar")
    await game("in table/dream\n/campaign start name:The Dream", who="dm")
    assert "Dave" not in await game("/party")
    assert "77/79" in await game("in table\n/party")


@pytest.mark.parametrize(("channel", "place"), [("inn", "inn"), ("inn", "inn/bar"), ("maps-forum", "maps-forum/one")])
async def test_a_linked_channel_and_its_threads_share_the_campaign_until_unlinked(game, channel, place):
    assert refused(await game(f"in {place}\n/party"), NONE_HERE)
    await game(f"in table\n/campaign link channel:{channel}")
    assert posts(await game(f"in {place}\n/rest 8h caster:Dave"), place).buttons == ["Pass the time"]
    await game(f"in table\n/campaign unlink channel:{channel}")
    assert refused(await game(f"in {place}\n/party"), NONE_HERE)
    assert refused(await game("press Pass"), NONE_HERE)
    await game("in table\n/undo")
    assert (await game(f"in {place}\npress Pass")).posted


async def test_a_forum_post_can_hold_a_campaign(table):
    await table("in games-forum/one\n/campaign start")
    assert "Nobody has a character yet" in await table("/party")
    assert refused(await table("in games-forum/two\n/party"), NONE_HERE)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/campaign start", "has a campaign already"),
        ("/campaign link channel:table", "linked already"),
        ("/campaign link channel:keep", "has a campaign already"),
        ("/campaign unlink channel:keep", "not linked to this campaign"),
        ("/campaign unlink channel:table", "only channel"),
        ("/campaign dm user:eve\nas eve\n/campaign link channel:inn", "need Manage Channels"),
        ("as eve\nin inn\n/campaign start", "need Manage Channels"),
        ("/caster move channel:table caster:Dave", "another campaign"),
        ("/caster move channel:inn caster:Dave", "another campaign"),
        ("as mira\n/caster move channel:keep caster:Dave", "not your character"),
        ("/caster create name:Imp level:1 int:9 wis:9 npc:true\n/caster move channel:keep caster:Imp", "DM of both"),
    ],
)
async def test_a_bad_link_or_move_is_refused(two, line, words):
    assert refused(await two(line, who="dm"), words)


async def test_an_unlinked_channel_that_was_taken_since_is_not_taken_back(game):
    await game("/campaign link channel:inn\n/campaign unlink channel:inn\nin inn\n/campaign start name:The Inn")
    assert refused(await game("in table\n/undo"), "has a campaign already")
    assert "The Inn" in await game("in inn\n/party")


@pytest.mark.parametrize("accept", ["press Accept", "/dm inbox accept:3"])
async def test_a_move_waits_for_the_other_dm_and_carries_the_sheet(two, accept):
    before = (await two("/status")).text
    asked = await two("/caster move channel:keep")
    assert pinged(two, posts(asked, "keep"), "kim")
    assert refused(await two("/caster move channel:keep"), "already asked")
    assert await homes(two) == ["table"]
    await two.restart()
    moved = await two(accept, who="kim")
    assert "Dave leaves for The Keep" in posts(moved)
    assert pinged(two, posts(moved, "keep"), "dave")
    assert await homes(two) == ["keep"]
    assert (await two("/status", who="dave")).text == before
    assert refused(await two("/dm inbox accept:3", who="kim"), "settled already")


async def test_a_declined_move_tells_the_player(two):
    declined = await two("/caster move channel:keep\nas kim\nin keep\npress Decline")
    assert pinged(two, declined, "dave")
    assert await homes(two) == ["table"]


@pytest.mark.parametrize("change", ["/caster retire", "/caster edit player:eve"])
async def test_a_request_lapses_if_the_caster_retires_or_changes_hands(two, change):
    await two(f"/caster move channel:keep\n{change}")
    assert refused(await two("as kim\nin keep\npress Accept"), "retired or changed hands")


async def test_a_move_is_refused_if_the_name_is_taken_there(two):
    await two("/caster move channel:keep\nas eve\nin keep\n/caster create name:Dave level:1 int:9 wis:9")
    assert refused(await two("press Accept", who="kim"), "called Dave")
    assert "73/79" in await two("in table\n/party")


async def test_a_dm_of_both_moves_at_once_and_an_npc_stays_unseen(two):
    await two("as kim\nin keep\n/campaign dm user:dm\nas dm\nin table")
    assert "Dave arrives" in posts(await two("/caster move channel:keep caster:Dave"), "keep")
    await two("/caster create name:Imp level:1 int:9 wis:9 npc:true")
    assert refused(await two("/caster move channel:keep caster:Imp"), "Imp leaves")
    assert "Imp" in await two("in keep\n/party")
    assert "Imp" not in await two("/party", who="dave")


@pytest.mark.parametrize(("dm", "place", "undo"), [("dm", "table", 7), ("kim", "keep", 5)])
async def test_undoing_either_half_of_a_move_undoes_both(two, dm, place, undo):
    await two("/caster move channel:keep\nas kim\nin keep\npress Accept")
    assert refused(await two(f"in {place}\n/undo", who=dm), "DM of both")
    await two("as kim\nin keep\n/campaign dm user:dm" if dm == "dm" else "as dm\nin table\n/campaign dm user:kim")
    undone = await two(f"in {place}\n/undo", who=dm)
    assert "Undone #6 · Dave leaves" in posts(undone)
    assert "Undone #4 · Dave arrives" in posts(undone, "keep")
    assert {post.channel for post in edits(undone).messages} == {"table", "keep"}
    assert await homes(two) == ["table"]
    assert "Brought back" in await two(f"in {place}\n/undo entry:{undo}")
    assert await homes(two) == ["keep"]


async def test_a_move_is_not_undone_once_the_caster_has_played_there(two):
    await two("/caster move channel:keep\nas kim\nin keep\npress Accept\n/cast Dave: sleep")
    assert refused(await two("/campaign dm user:dm\nas dm\n/undo entry:4"), "depend on it: #5")
    assert refused(await two("in table\n/undo", who="dm"), "has been played in The Keep")
    assert refused(await two("/undo entry:6", who="dave"), "not yours to undo")
    assert await homes(two) == ["keep"]


async def test_a_caster_who_left_for_a_campaign_since_deleted_can_be_taken_back(two):
    await two("/caster move channel:keep\nas kim\nin keep\npress Accept\n/campaign delete\npress Confirm")
    assert "73/79" in await two("in table\n/undo", who="dm")


async def test_a_request_to_a_forum_is_posted_in_that_campaigns_oldest_channel(game):
    await game("in keep\n/campaign start name:The Keep\n/campaign link channel:maps-forum")
    asked = await game("as dave\nin table\n/caster move channel:maps-forum")
    assert "Dave asks to join" in posts(asked, "keep")
