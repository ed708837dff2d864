"""The disk is slow, full or locked."""

import math
import signal
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

import pytest

from tests.files.exports import of_huge_entries
from tests.store.disks import full_disk
from tests.wire.game import PATIENCE, RIGGED, query
from tests.wire.rest import DEFER_REPLY
from tests.wire.world import File

HOLDS_COMMITS = True
shared = pytest.mark.asyncio(loop_scope="module")


@asynccontextmanager
async def held(host, bot, send):
    """Send a command, and keep its commit back for the length of the block."""
    noted = "SELECT count(*) FROM posts WHERE message IS NULL"
    await host.until(lambda: query(host.database, noted) == [(0,)])  # So that the next commit is the command's.
    (bot.folder / "held").unlink(missing_ok=True)
    (bot.folder / "hold").touch()
    try:
        interaction = send()
        await host.until((bot.folder / "held").exists)
        yield interaction
    finally:
        (bot.folder / "hold").unlink()


@contextmanager
def locked(host, bot):
    with closing(sqlite3.connect(host.database, timeout=PATIENCE)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@shared
async def test_no_reply_leaves_before_its_commit_and_a_slow_one_defers(live):
    host, bot = live
    game = await host.game(points=1)
    async with held(host, bot, game.cast) as cast:
        behind = [game.cast(), game.by_dave("status")]  # Each would show what is not yet on disk.
        for interaction in cast, *behind:
            assert (await interaction.callback(PATIENCE)).body["type"] == DEFER_REPLY
        assert (game.logged(), game.posted()) == ({}, [1, 2])
        assert not any(interaction.messages for interaction in (cast, *behind))
    assert "Dave casts Shield" in (await game.post(3)).text
    assert (await cast.answer(PATIENCE)).text == "Done."
    for interaction in behind:
        answer = await interaction.answer(PATIENCE)
        assert answer.private and " 0/" in answer.text


@shared
async def test_a_defer_that_was_taken_but_reported_failed_is_followed_up(live):
    host, bot = live
    game = await host.game()
    game.fail("callback", 500, accept=True)
    async with held(host, bot, lambda: game.cast("shield secret")) as cast:
        await cast.callback(PATIENCE)
    answer = await cast.answer(PATIENCE)
    assert answer.private and "casts Shield" in answer.text
    await game.post(3)


@shared
@pytest.mark.parametrize("fault", [lambda _, bot: full_disk(bot), locked], ids=["full", "locked"])
async def test_a_write_that_cannot_be_made_is_refused_and_the_bot_recovers(live, fault):
    host, bot = live
    game = await host.game()
    with fault(host, bot):
        for cast in [game.cast(), game.cast()]:
            answer = await cast.answer(PATIENCE)
            assert answer.private and "cannot save right now" in answer.text and "Nothing was changed" in answer.text
        assert await game.points() == 20
    game.cast()
    assert " 19/" in (await game.post(3)).text
    assert (list(game.logged()), query(host.database, "PRAGMA integrity_check")) == ([3], [("ok",)])


@shared
async def test_a_restore_that_runs_out_of_room_is_cleared_and_others_play_on(live):
    host, bot = live
    game, other = await host.game(), await host.game()
    game.channel, file = host.discord.add_channel(game.channel.guild), File("big.jsonl.gz", of_huge_entries(30))
    with full_disk(bot, room=6 * 2**20):
        assert "cannot save right now" in (await game.by_dm("campaign restore", file=file).answer(PATIENCE)).text
        assert query(host.database, "SELECT id FROM campaigns WHERE discard_at IS NOT NULL") == []
        other.cast()
        await other.post(3)


@shared
async def test_a_post_is_not_repeated_because_its_delivery_cannot_be_noted(live):
    host, bot = live
    game, other = await host.game(), await host.game()
    game.fail("callback", None, delay=1)
    other.fail("callback", 404)
    refusal = other.fail("post", 403, times=math.inf)
    game.cast(), other.cast()
    await host.until(lambda: game.logged() and other.logged())
    with full_disk(bot):
        await game.post(3)
        tried = other.attempts()
        await host.until(lambda: other.attempts() > tried)
        refusal.times = 0
        await other.post(3)
    await game.catch_up_once()
    assert game.posted() == other.posted() == [1, 2, 3]


@shared
async def test_a_failing_write_takes_no_other_in_its_batch(live):
    host, bot = live
    first, twice, bystander = await host.game(), await host.game(), await host.game()
    old = twice.cast()
    await twice.post(3)
    async with held(host, bot, first.cast):
        host.discord.redeliver(old)  # Its write will fail. The next cast is decided on top of it.
        queued = [twice.cast(), bystander.cast()]
        for cast in queued:
            await cast.callback(PATIENCE)
    await twice.post(4), await bystander.post(3)
    assert [await game.points() for game in (first, twice, bystander)] == [19, 18, 19]
    assert twice.logged() == {3: old.id, 4: queued[0].id}


async def test_sigterm_finishes_what_is_in_flight_and_refuses_the_rest(host):
    async with host.run(RIGGED) as bot:
        game = await host.game()
        async with held(host, bot, game.cast) as cast:
            bot.signal(signal.SIGTERM)
            await host.until(lambda: "Stopping" in bot.output)
            assert "restarting, and nothing was changed" in (await game.cast().answer(PATIENCE)).text
        assert await bot.wait(PATIENCE) == 0
    assert (game.logged(), game.posted()) == ({3: cast.id}, [1, 2, 3])
    assert query(host.database, "SELECT * FROM posts WHERE message IS NULL") == []
    assert "Traceback" not in bot.output
