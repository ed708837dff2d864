"""Commands that arrive together, or twice."""

import asyncio

import pytest

from tests.wire.game import PATIENCE, RIGGED

shared = pytest.mark.asyncio(loop_scope="module")


@shared
async def test_fifty_casts_on_a_pool_that_pays_for_three(live):
    host, _ = live
    game = await host.game(points=3)
    answers = [await cast.answer(PATIENCE) for cast in [game.cast() for _ in range(50)]]
    assert sum("Dave has 0/" in answer.text and answer.private for answer in answers) == 47
    left = [(await game.post(entry)).text for entry in (3, 4, 5)]
    assert all(f" {points}/" in text for points, text in zip((2, 1, 0), left, strict=True)), left
    assert (sorted(game.logged()), await game.points()) == ([3, 4, 5], 0)


@shared
async def test_a_double_press_of_an_offer_casts_once(live):
    host, _ = live
    game = await host.game()
    offer = await game.cast("s").answer(PATIENCE)
    presses = [host.discord.press(offer, offer.custom_ids[0], user=game.dave) for _ in range(2)]
    answers = [await press.answer(PATIENCE) for press in presses]
    assert sum("done already" in answer.text for answer in answers) == 1
    assert (list(game.logged()), await game.points()) == ([3], 19)


@shared
async def test_a_double_press_passes_the_time_once(live):
    host, _ = live
    game = await host.game(points=3)
    game.by_dave("rest", time="2h")
    post = await game.post(3)
    presses = [host.discord.press(post, post.custom_ids[0], user=game.dave) for _ in range(2)]
    answers = [await press.answer(PATIENCE) for press in presses]
    assert sum("timer has ended" in answer.text for answer in answers) == 1
    assert await game.points() == 5


@shared
async def test_a_redelivered_interaction_acts_once(live):
    host, _ = live
    game = await host.game()
    cast = host.discord.redeliver(game.cast())  # While the first is at work.
    await game.post(3)
    async with asyncio.timeout(PATIENCE):
        while not any(call.status == 400 for call in cast.calls):  # And after it.
            host.discord.redeliver(cast)
            await game.points()
    assert (game.logged(), await game.points(), game.posted()) == ({3: cast.id}, 19, [1, 2, 3])


@shared
async def test_two_campaigns_started_at_once_make_one(live):
    host, _ = live
    game = await host.game()
    game.channel = host.discord.add_channel(game.channel.guild)
    answers = [await start.answer(PATIENCE) for start in [game.by_dm("campaign start") for _ in range(5)]]
    assert sum("has a campaign already" in answer.text for answer in answers) == 4
    assert list(game.logged("start")) == [1]


@shared
async def test_casts_that_race_a_deletion_are_made_or_refused(live):
    host, _ = live
    game = await host.game()
    deletion, casts = game.by_dm("campaign delete", confirm=2), [game.cast() for _ in range(10)]
    texts = [(await each.answer(PATIENCE)).text for each in (deletion, *casts)]
    assert not any("Sorry" in text for text in texts), texts
    assert "no campaign" in (await game.by_dave("status").answer(PATIENCE)).text
    assert game.logged() == {}


@shared
async def test_nothing_is_posted_twice_while_posts_are_being_made_up(live):
    host, _ = live
    game = await host.game(points=20)
    game.fail("callback", None, times=5, delay=1.2)  # On their way through several rounds of catching up.
    casts = [game.cast() for _ in range(20)]
    await game.catch_up_once()
    for cast in casts:
        await cast.answer(PATIENCE)
    await game.catch_up_once()
    assert sorted(game.posted()) == list(range(1, 23))


async def test_campaigns_that_outnumber_the_cache_lose_nothing_across_a_restart(host):
    async def play():
        for cast in [game.cast() for _ in range(4) for game in games]:
            await cast.answer(PATIENCE)

    async with host.run(RIGGED, CACHED_CAMPAIGNS="2") as bot:
        games = await asyncio.gather(*(host.game(points=6) for _ in range(8)))
        await play()
        assert await bot.terminate(PATIENCE) == 0
    async with host.run(RIGGED, CACHED_CAMPAIGNS="2"):
        await play()
        for game in games:
            await game.post(8)
            assert (await game.points(), sorted(game.logged())) == (0, list(range(3, 9)))
            assert sorted(game.posted()) == list(range(1, 9))
