"""The live party board, under Discord's limits, failures and restarts."""

import math
import shutil
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.wire.game import PATIENCE, new_host, query
from tests.wire.hasty import PAUSE
from tests.wire.world import Guild, snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")

TARGET = "tests.wire.hasty:main"


async def start_board(game):
    assert "you can pin it" in (await game.by_dm("party", live=True).answer(PATIENCE)).text
    return game.posts()[-1]


def calls(game, route, message):
    """Return the answered calls of one route about one message."""
    every = game.host.discord.calls
    return [call for call in every if call.route == route and call.params["message"] == str(message.id) and call.status]


def is_stored(game, board):
    return bool(query(game.host.database, "SELECT 1 FROM boards WHERE message = ?", board.id))


async def shows(game, board, words):
    await game.host.until(lambda: words in board.text)


async def test_edits_keep_their_distance_and_end_on_the_latest_figures(live):
    game = await live[0].game()
    board = await start_board(game)
    posted = board.at
    for entry in range(3, 11):
        game.cast()
        await game.post(entry)
        if entry % 4 == 2:
            await shows(game, board, f"{22 - entry}/")
    times = [posted, *(call.at for call in calls(game, "edit_post", board))]
    assert len(times) >= 3 and all(later - earlier >= PAUSE for earlier, later in pairwise(times))


async def test_a_board_that_discord_is_slow_to_edit_delays_no_reply(live):
    game = await live[0].game()
    board = await start_board(game)
    slow = game.fail("edit_post", None, delay=10 * PATIENCE)
    game.cast()
    await game.host.until(lambda: not slow.times)
    game.cast()
    await game.post(4)
    assert "20/" in board.text
    assert "stopped" in (await game.by_dm("party", live=False).answer(PATIENCE)).text


async def test_too_many_edits_of_old_messages_only_delay_it(live):
    game = await live[0].game()
    board = await start_board(game)
    game.fail("edit_post", 429, code=30046, times=5, retry_after=0.01)  # As often as discord.py tries.
    game.cast()
    await shows(game, board, "19/")
    assert "30046" in live[1].output


async def test_an_owed_correction_goes_first(live):
    game = await live[0].game()
    game.cast()
    post, board = await game.post(3), await start_board(game)
    fault = game.host.discord.fail("edit_post", 403, times=2, when=lambda call: call.params["message"] == str(post.id))
    game.by_dave("undo", entry=3)
    await shows(game, board, "20/")
    assert not fault.times and "Undone" in post.text and post.at < board.at


@pytest.mark.parametrize("what", ["message", "thread"])
async def test_deleting_it_stops_it(live, what):
    discord, game = live[0].discord, await live[0].game()
    thread = replace(game, channel=discord.add_channel(game.channel, "board"))
    board = await start_board(thread)
    assert is_stored(game, board)
    discord.delete_message(board) if what == "message" else discord.delete_channel(thread.channel)
    game.cast()
    await game.host.until(lambda: not is_stored(game, board))


async def test_an_archived_thread_is_reopened_and_a_locked_one_is_waited_for(live):
    discord, game = live[0].discord, await live[0].game()
    thread = discord.add_channel(game.channel, "board")
    board = await start_board(replace(game, channel=thread))
    discord.archive(thread)
    game.cast()
    await shows(game, board, "19/")
    discord.archive(thread, locked=True)
    game.cast()
    await game.host.until(lambda: any(call.route == "edit_channel" and call.status == 403 for call in discord.calls))
    thread.locked = False
    await shows(game, board, "18/")


async def test_without_embed_links_it_is_plain_text(live):
    game = await live[0].game()
    board = await start_board(game)
    game.host.discord.deny(game.channel, embed_links=True)
    game.cast()
    await game.host.until(lambda: "19/" in board.content)


async def test_it_is_refused_where_it_could_not_be_kept_up(live):
    host = live[0]
    userless, muted = await host.game(guild=Guild(snowflake())), await host.game()
    old = await start_board(muted)
    muted.fail("post", 403, times=math.inf)
    for game, words in (userless, "bot user"), (muted, "could not post the board"):
        refusal = await game.by_dm("party", live=True).answer(PATIENCE)
        assert refusal.private and words in refusal.text
    assert is_stored(muted, old) and old in muted.posts()


async def test_a_start_edits_only_the_boards_that_are_wrong(tmp_path):
    async with new_host(tmp_path) as host:
        async with host.run(TARGET) as bot:
            games = right, behind, unreadable = [await host.game() for _ in range(3)]
            boards = [await start_board(game) for game in games]
            fault = behind.fail("edit_post", 403, times=math.inf)
            behind.cast()
            await behind.post(3)
            await bot.terminate(PATIENCE)
        fault.times = 0
        shutil.copy(host.database, tmp_path / "backup.db")
        host.discord.deny(unreadable.channel, read_message_history=True)
        async with host.run(TARGET) as bot:
            await shows(behind, boards[1], "19/")
            await host.until(lambda: calls(unreadable, "edit_post", boards[2]) and calls(right, "get_post", boards[0]))
            right.cast()
            await shows(right, boards[0], "19/")
            assert len(calls(right, "edit_post", boards[0])) == 1
            await bot.terminate(PATIENCE)
        shutil.copy(tmp_path / "backup.db", host.database)
        async with host.run(TARGET):
            await shows(right, boards[0], "20/")
