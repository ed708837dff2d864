"""An old post is corrected, whatever stands in the way."""

import math
from dataclasses import replace

import pytest

from tests.wire.game import new_host, query

pytestmark = pytest.mark.asyncio(loop_scope="module")


def failed_edits(game):
    calls = game.host.discord.calls
    return sum(call.route == "edit_post" and call.status >= 400 for call in calls if game.is_target_of(call))


async def test_an_undo_that_overtakes_the_post_still_marks_it(live):
    game = await live[0].game()
    game.fail("callback", None, accept=True, delay=1)
    game.cast()
    post = await game.post(3)
    game.by_dm("undo")
    await live[0].until(lambda: "Undone" in post.text)
    assert game.posted() == [1, 2, 3, 4]


async def test_a_correction_that_fails_is_made_later_and_holds_up_no_post(live):
    game = await live[0].game()
    game.cast()
    post = await game.post(3)
    refusal = game.fail("edit_post", 403, times=math.inf)
    game.by_dm("undo")
    await live[0].until(lambda: failed_edits(game))
    game.fail("callback", 404)
    game.fail("post", 403)
    game.cast()
    await game.post(5)
    assert "Undone" not in post.text
    refusal.times = 0
    await live[0].until(lambda: "Undone" in post.text)
    assert game.posted() == [1, 2, 3, 4, 5]


async def test_a_post_that_was_deleted_is_not_made_again(live):
    game = await live[0].game()
    game.cast()
    await game.post(3)
    game.fail("edit_post", 404, times=math.inf)
    game.by_dm("undo")
    await live[0].until(lambda: failed_edits(game))
    await game.catch_up_once()
    assert (failed_edits(game), game.posted()) == (1, [1, 2, 3, 4])


OWED_COPIES = "SELECT value FROM facts WHERE name = 'owed copies'"


async def test_what_is_owed_survives_a_kill(tmp_path):
    async with new_host(tmp_path) as host:
        async with host.run():
            game = await host.game()
            notes = await game.dm_channel()
            game.cast()
            post = await game.post(4)
            game.fail("edit_post", 403, times=math.inf)
            replace(game, channel=notes).fail("post", 403, times=math.inf)
            game.by_dm("undo")
            await game.post(5)
            game.cast("shield secret")
            await host.until(lambda: failed_edits(game) and query(host.database, OWED_COPIES))
        assert "Undone" not in post.text and not host.discord.history(notes)
        host.discord.faults.clear()
        async with host.run():
            await host.until(lambda: "Undone" in post.text and host.discord.history(notes))
            assert "Dave casts Shield" in host.discord.history(notes)[0].text
            await host.until(lambda: query(host.database, OWED_COPIES) == [("[]",)])
