"""An old post is corrected, whatever stands in the way."""

import math

import pytest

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
