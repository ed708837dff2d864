"""Discord fails, and a cast that was paid for is seen all the same."""

import math

import pytest

from tests.wire.game import PATIENCE, query

shared = pytest.mark.asyncio(loop_scope="module")


@shared
@pytest.mark.parametrize(
    ("status", "how"),
    [(429, {}), (429, {"times": math.inf}), (500, {}), (500, {"accept": True}), (404, {})],
    ids=["429 once", "429 for good", "500 once", "500 though taken", "unknown interaction"],
)
async def test_a_cast_whose_answer_fails_is_shown_once(live, status, how):
    game = await live[0].game()
    fault = game.fail("callback", status, **how)
    cast = game.cast()
    assert "Dave casts Shield" in (await game.post(3)).text
    await live[0].until(lambda: cast.calls and cast.calls[-1].status not in (0, 500))
    assert cast.calls[0].status == status
    fault.times = 0
    await game.catch_up_once()
    assert (game.posted(), await game.points()) == ([1, 2, 3], 19)


@shared
async def test_the_private_half_follows_an_answer_that_was_taken_but_reported_failed(live):
    game = await live[0].game()
    game.by_dm("caster create", name="Zed", level=5, system="weaving", int=16, wis=12, spells="sleep")
    await game.post(3)
    await game.by_dm("dm modifier add", value="-2", label="curse", hidden=True).answer(PATIENCE)
    game.fail("callback", 500, accept=True)
    cast = game.by_dm("cast", spell="Zed: sleep")
    await cast.until(lambda: any(each.private and "curse" in each.text.lower() for each in cast.messages), PATIENCE)
    assert "curse" not in (await game.post(5)).text.lower()


@shared
async def test_a_channel_that_refuses_posts_gets_them_later_in_order(live):
    game = await live[0].game()
    game.fail("callback", 404, times=math.inf)
    refusal = game.fail("post", 403, times=math.inf)
    for _ in range(20):  # Many failures at once must not lengthen the wait.
        game.cast()
    await live[0].until(lambda: game.attempts() > 20)
    assert game.posted() == [1, 2]
    refusal.times = 0
    await game.post(22)
    assert game.posted() == list(range(1, 23))


@shared
async def test_a_secret_cast_that_is_owed_stays_secret(live):
    game = await live[0].game()
    refusal = game.fail("post", 403, times=math.inf)
    cast = game.cast("shield secret")
    await cast.until(lambda: len(cast.messages) == 2, PATIENCE)
    own, warning = cast.messages
    assert own.private and "casts Shield" in own.text and warning.private and "could not post it" in warning.text
    refusal.times = 0
    post = await game.post(3)
    assert "secret" in post.text and "Shield" not in post.text and "19/" not in post.text


@shared
async def test_a_post_that_was_taken_but_reported_failed_is_not_repeated(live):
    game = await live[0].game()
    game.fail("callback", 404)
    game.fail("post", 403, accept=True)
    before = game.attempts()
    game.cast()
    await live[0].until(lambda: game.attempts() == before + 2)
    assert game.posted() == [1, 2, 3]


@shared
async def test_an_owed_post_shows_what_became_of_its_entry(live):
    game = await live[0].game()
    game.fail("callback", 404)
    refusal = game.fail("post", 403, times=math.inf)
    game.cast()
    await live[0].until(game.logged)
    await live[0].until(game.attempts)
    await game.by_dm("undo").answer(PATIENCE)
    refusal.times = 0
    assert "Undone" in (await game.post(3)).text


@shared
async def test_a_channel_that_is_gone_is_given_up(live):
    host, _ = live
    game = await host.game()
    game.fail("callback", 404)
    del host.discord.channels[game.channel.id]
    before, cast = game.attempts(), game.cast()
    noted = "SELECT message FROM posts JOIN entries ON id = entry WHERE interaction = ?"
    await host.until(lambda: query(host.database, noted, cast.id) == [(0,)])
    await game.catch_up_once()
    assert game.attempts() == before + 1


@shared
async def test_a_cast_sent_while_the_gateway_is_down_is_made_on_resuming(live):
    host, _ = live
    game = await host.game()
    resumes = host.discord.gateway.resumes
    game.cast()
    host.discord.gateway.drop()
    game.cast()
    await game.post(3), await game.post(4)
    assert (host.discord.gateway.resumes, await game.points(), len(game.posts())) == (resumes + 1, 18, 4)


async def test_an_owed_post_survives_a_kill_with_its_dice(host):
    async with host.run():
        game = await host.game()
        game.fail("callback", 404)
        refusal = game.fail("post", 500, times=math.inf)
        roll = game.by_dave("roll", dice="20d1000")
        await host.until(lambda: any(call.route == "post" and call.status == 500 for call in host.discord.calls))
    unseen = next(call for call in host.discord.calls if call.route == "post" and call.status == 500)
    assert 3 not in game.posted()
    refusal.times = 0
    async with host.run():
        assert (await game.post(3)).embeds == unseen.body["embeds"]
        assert game.logged("roll") == {3: roll.id}
