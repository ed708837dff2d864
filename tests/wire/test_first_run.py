"""The guided start and the long jobs, at a pseudo-terminal."""

import shutil
from contextlib import asynccontextmanager

import pytest

from bot import __version__
from tests.fixtures.make import FOLDER
from tests.wire.game import PATIENCE, PRODUCT, query
from tests.wire.process import running
from tests.wire.world import snowflake

ASKED, RUNNING = "hidden", "Invite it with"
NEEDS_A_PERSON = 78


@pytest.fixture
def home(host, tmp_path):
    """The settings of a newcomer: none but a home folder, which outlives each process and its working folder."""
    host.database = tmp_path / ".local/share/spellwright/spellwright.db"
    return {"HOME": str(tmp_path), "DISCORD_TOKEN": "", "SPELLWRIGHT_DB": "", "BACKUP_KEEP": ""}


@pytest.fixture
def saved(tmp_path):
    return tmp_path / ".config/spellwright/token"


def at_terminal(host, env, *args):
    return running(host.discord, PRODUCT, *(args or ["run"]), env=env, ready=False, terminal=True)


@asynccontextmanager
async def first_run(host, home):
    async with at_terminal(host, home) as bot:
        await paste(bot, host.discord.token)
        await connected(host, bot)
        yield bot


async def paste(bot, token):
    await bot.expect(ASKED)
    bot.type(f"\x1b[200~{token}\x1b[201~\r")


async def connected(host, bot):
    before = host.discord.gateway.identifies
    await bot.expect(RUNNING)
    await host.until(lambda: host.discord.gateway.identifies > before or host.discord.gateway.sessions)
    await host.discord.gateway.sessions[-1].catch_up()


def change_token(host, token, *, another_bot=False):
    host.discord.token = host.discord.gateway._token = token
    host.discord.gateway.drop(resumable=False)
    if another_bot:
        host.discord.bot.id = snowflake()


def save(saved, token):
    saved.parent.mkdir(parents=True)
    saved.write_text(token)


async def test_from_nothing_to_a_first_cast_with_a_wrong_token_first(host, home, saved):
    token = host.discord.token
    async with at_terminal(host, home) as bot:
        await bot.expect("Reset Token")
        await paste(bot, "my.client.secret")
        await bot.expect("Discord rejected that token")
        assert not saved.exists() and not host.database.exists()
        await paste(bot, "two words")
        await bot.expect("holds a space")
        await paste(bot, f" {token}\n")
        await connected(host, bot)
        game = await host.game()
        game.cast()
        assert "Dave casts Shield" in (await game.post(3)).text
        assert await bot.terminate(PATIENCE) == 0
    assert token not in bot.output and "my.client.secret" not in bot.output and "Traceback" not in bot.output
    assert f"client_id={host.discord.bot.id}" in bot.output and f"Spellwright {__version__}" in bot.output
    assert saved.read_text().strip() == token and not (saved.stat().st_mode | saved.parent.stat().st_mode) & 0o077

    async with host.run(**home):  # From another folder, with no terminal.
        assert await game.points() == 19
        await host.until(lambda: list(host.database.parent.glob("backups/*.db")))
    status, output = await host.finish("doctor", **home)
    assert status == 0 and "ok      Backups: The newest was taken" in output and token not in output


async def test_a_saved_token_that_was_reset_is_asked_for_again(host, home, saved):
    async with first_run(host, home):
        await host.game()
    change_token(host, "the.new.token")
    status, output = await host.finish("run", **home)
    assert status == NEEDS_A_PERSON and "rejected the saved token" in output and "at a terminal" in output
    async with first_run(host, home) as bot:
        assert "rejected the saved token" in bot.output and "New Application" not in bot.output
    assert saved.read_text().strip() == "the.new.token"


async def test_another_bots_token_needs_a_confirmation(host, home, saved):
    async with first_run(host, home):
        await host.game()
    old = saved.read_text()
    change_token(host, "another.bots.token", another_bot=True)
    async with at_terminal(host, home) as bot:
        for answer in "", "yes":
            await paste(bot, "another.bots.token")
            await bot.expect("were played with another bot")
            await bot.expect("Enter")
            assert saved.read_text() == old and host.discord.gateway.identifies == 1
            bot.type(f"{answer}\r")
            await bot.expect("\n")
        await connected(host, bot)
    async with host.run(**home):  # The answer is remembered.
        assert saved.read_text().strip() == "another.bots.token"


async def test_a_saved_token_is_not_used_unasked_on_a_database_that_another_bot_may_own(host, home, saved, tmp_path):
    save(saved, host.discord.token)
    database = shutil.copy(FOLDER / "format-2.db", tmp_path / "other.db")
    status, output = await host.finish("run", **home | {"SPELLWRIGHT_DB": str(database)})
    assert status == NEEDS_A_PERSON and "may have been played with another bot" in output
    assert query(database, "PRAGMA user_version") == [(2,)] and not host.discord.gateway.identifies


async def test_the_environment_wins_over_a_saved_token_and_is_never_asked_about(host, home, saved):
    save(saved, host.discord.token)
    async with at_terminal(host, home | {"DISCORD_TOKEN": "an.old.token"}) as bot:
        assert await bot.wait(PATIENCE) == NEEDS_A_PERSON
        await bot.expect("Discord rejected the token")
    assert saved.read_text() == host.discord.token


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", NEEDS_A_PERSON)])
async def test_giving_up_at_the_prompt_leaves_nothing(host, home, tmp_path, key, status):
    async with at_terminal(host, home) as bot:
        await bot.expect(ASKED)
        bot.type(key)
        assert await bot.wait(PATIENCE) == status
    assert "Traceback" not in bot.output and not any(tmp_path.iterdir())


async def test_a_token_that_cannot_be_checked_is_not_called_wrong(host, home, saved):
    save(saved, host.discord.token)
    host.discord.fail("login", 503)
    status, output = await host.finish("run", **home)
    assert status == 1 and "could not be checked" in output and "rejected" not in output


async def test_long_jobs_show_progress_at_a_terminal_and_nowhere_else(host, tmp_path):
    shutil.copy(FOLDER / "format-1.db", host.database)
    env, copy = {"SPELLWRIGHT_DB": str(host.database)}, str(tmp_path / "copy.db")
    for command, jobs in [
        (["backup", copy], ["Copying the database", "Checking the log", "2 campaigns"]),
        (["restore", copy], ["Checking the log", "Copying the database", "Keeping the database", "Restored"]),
        (["run"], ["Copying the database", "Converting the log", "100%", "The old copy is", RUNNING]),
    ]:
        async with at_terminal(host, env, *command) as process:
            for words in jobs:
                await process.expect(words)
    assert (await host.finish("backup"))[1].count("\n") == 1
