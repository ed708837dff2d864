"""`kill -9` at random moments under load. SPELLWRIGHT_KILLS=200 runs the long version."""

import asyncio
import os
import random
import re

from tests.wire.game import PATIENCE, number, query

KILLS = int(os.environ.get("SPELLWRIGHT_KILLS", "20"))
CAMPAIGNS, IN_FLIGHT_EACH = 4, 4
POINTS = 9_000


async def test_nothing_answered_is_lost_and_nothing_is_half_applied(host):
    chance, casts = random.Random(5), []

    async def keep_casting(game):
        while True:
            casts.append(cast := game.cast())
            await cast.answer(PATIENCE)

    async def check_pools():
        for game in games:
            assert await game.points() == POINTS - len(game.logged())

    async with host.run() as bot:
        games = [await host.game(points=0) for _ in range(CAMPAIGNS)]
        for game in games:
            game.by_dm("dm adjust", by=str(POINTS), what="maximum", caster="Dave")
            await game.post(3)
        await check_pools()

    for _ in range(KILLS):
        async with host.run() as bot:
            await check_pools()
            goal = len(casts) + CAMPAIGNS * IN_FLIGHT_EACH + chance.randrange(40)
            load = [asyncio.create_task(keep_casting(game)) for game in games * IN_FLIGHT_EACH]
            await host.until(lambda goal=goal: len(casts) >= goal)
            await asyncio.sleep(chance.random() / 100)
            await bot.kill()
            for task in load:
                task.cancel()
            await asyncio.gather(*load, return_exceptions=True)
        assert " ERROR " not in bot.output

    async with host.run():
        await check_pools()
        for game in games:
            await host.until(lambda game=game: game.logged().keys() <= set(game.posted()))
    assert query(host.database, "PRAGMA integrity_check") == [("ok",)]
    assert query(host.database, "PRAGMA foreign_key_check") == []
    logged = {interaction for game in games for interaction in game.logged().values()}
    answered = {cast.id for cast in casts if cast.messages}
    assert answered and answered < logged, "the kills must catch some casts between commit and answer"
    for game in games:
        assert sorted(game.logged()) == list(range(4, 4 + len(game.logged())))
        for post in filter(lambda post: number(post) > 3, game.posts()):
            assert int(re.search(r"(\d+)/\d+ SP", post.text)[1]) == POINTS - (number(post) - 3)
    repeats = sum(len(game.posted()) - len(set(game.posted())) for game in games)
    print(f"{KILLS} kills: {len(casts)} sent, {len(logged)} logged, {len(answered)} answered, {repeats} posts repeated")
