"""Discord fails, and a cast that was paid for is seen all the same."""

import math

import pytest

from tests.wire.game import PATIENCE, RIGGED, query
from tests.wire.rest import DEFER_REPLY, REPLY, RESET
from tests.wire.world import Guild, snowflake

shared = pytest.mark.asyncio(loop_scope="module")


@shared
@pytest.mark.parametrize(
    ("status", "how"),
    [
        (429, {}),
        (429, {"times": math.inf}),
        (500, {}),
        (500, {"accept": True}),
        (404, {}),
        (400, {}),
        (RESET, {}),
        (RESET, {"accept": True}),
    ],
    ids=[
        "429 once",
        "429 for good",
        "500 once",
        "500 though taken",
        "unknown interaction",
        "unfit",
        "reset",
        "reset though taken",
    ],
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
    refusal = game.fail("post", RESET, times=math.inf)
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


@shared
@pytest.mark.parametrize("status", [RESET, 403])
async def test_a_private_reply_that_fails_is_sent_again(live, status):
    game = await live[0].game()
    game.fail("callback", status)
    assert await game.points() == 20


@shared
async def test_a_reply_or_a_post_that_discord_finds_unfit_still_leaves_an_answer(live):
    game = await live[0].game()
    game.fail("callback", 400)
    assert "would not take my answer" in (await game.by_dave("status").answer(PATIENCE)).text
    game.fail("callback", 400), game.fail("post", 400)
    assert (await game.cast().answer(PATIENCE)).text == "Done."
    assert "would not take the post for #3" in game.posts()[-1].text


async def made_in_a_stall(game):
    """How many casts come of three tries, two of which have expired by the time they arrive."""
    before, discord = len(game.logged()), game.host.discord
    for age in 12, 4:
        late = discord.slash("cast", {"spell": "shield"}, channel=game.channel, user=game.dave, age=age)
        await late.until(lambda late=late: late.calls, PATIENCE)
    await game.cast().answer(PATIENCE)
    return len(game.logged()) - before


@pytest.mark.parametrize("error", [-12, 3600])
async def test_an_expired_command_is_not_carried_out_however_wrong_our_clock_is(host, error):
    async def calls_for_a_cast():
        cast = game.cast()
        await cast.answer(PATIENCE)
        return [call.body.get("type") for call in cast.calls]

    async with host.run(RIGGED, CLOCK_ERROR=str(error)) as bot:
        game = await host.game()
        assert await made_in_a_stall(game) == 1
        (bot.folder / "moved").write_text(str(-error))
        (bot.folder / "moved").replace(bot.folder / "CLOCK_ERROR")
        assert (await calls_for_a_cast())[0] == DEFER_REPLY
        assert [REPLY] in [await calls_for_a_cast() for _ in range(3)]  # On a busy machine, any one may defer.
        assert await made_in_a_stall(game) == 1


@shared
async def test_a_second_try_waits_for_discords_word_while_the_first_has_no_answer(live):
    """The commands arrive in time, and it is Discord's answers that are stalled."""
    game = await live[0].game()
    stall = game.fail("callback", 404, times=math.inf, delay=2.6)
    game.cast()
    await game.post(3)
    stall.delay = 0
    again = game.cast()
    await again.until(lambda: again.calls, PATIENCE)
    stall.times = 0
    assert (await game.points(), game.posted()) == (19, [1, 2, 3])


@shared
@pytest.mark.parametrize("age", [0, 2], ids=["at once", "after a deferral"])
async def test_a_pressed_post_loses_its_button_without_the_bots_user(live, age):
    game = await live[0].game(points=3, guild=Guild(snowflake()))
    game.by_dave("rest", time="2h")
    post = await game.post(3)
    press = live[0].discord.press(post, post.custom_ids[0], user=game.dave, age=age)
    assert "passes the time" in (await press.answer(PATIENCE)).text
    assert (post.custom_ids, game.posted()) == ([], [1, 2, 3, 4]) and "Dave sleeps" in post.text
