"""Trouble reaches the application's owner, and the running bot takes its backups."""

import shutil

import pytest

from tests.store.disks import full_disk, small_disk
from tests.store.shelf import lengthen, spoil_entry
from tests.wire.game import PATIENCE, RIGGED, new_host, query
from tests.wire.standin import StandIn
from tests.wire.world import User

OWNER = 1  # The stand-in's application belongs to this user.
DAY = 24 * 3600


@pytest.fixture
async def host(tmp_path):
    async with new_host(tmp_path, StandIn(deadline=PATIENCE)) as made:
        made.discord.add_user("owner", id=OWNER)
        yield made


def give_to_team(discord, owner: int, others: dict[int, tuple[str, int]]) -> None:
    """`others` has each other member's role, and 1 if they are only invited or 2 if they have accepted."""
    members = [
        {"user": discord.add_user("member", id=id).json(), "team_id": "50", "role": role, "membership_state": state}
        for id, (role, state) in (others | {owner: ("admin", 2)}).items()
    ]
    team = {"id": "50", "name": "Team", "icon": None, "owner_user_id": str(owner), "members": members}
    discord.portal = {"owner": User(50, "team50").json(), "team": team}


def inbox(host, user=OWNER):
    return [message.text for message in host.discord.private_messages(host.discord.users[user])]


async def crash(host, game):
    spoil_entry(host.database, 2)
    assert "went wrong" in (await game.by_dave("log").answer(PATIENCE)).text


async def told(host, count=1, user=OWNER):
    await host.until(lambda: len(inbox(host, user)) >= count)
    return inbox(host, user)


async def test_a_crash_is_told_once_a_day_even_across_restarts_and_each_kind_has_its_own_day(host):
    async with host.run():
        game = await host.game()
        await crash(host, game)
        await crash(host, game)
        [message] = await told(host)
        assert "A command crashed" in message and "Dave" not in message
        await host.until(lambda: query(host.database, "SELECT 1 FROM facts WHERE name = 'alerts'"))
    async with host.run() as bot:
        await crash(host, game)
        with full_disk(bot):
            await game.cast().answer(PATIENCE)
            assert "disk refused a write" in (await told(host, 2))[1]  # A second crash would have been sent first.
    async with host.run(RIGGED, CLOCK_ERROR=str(DAY)):
        await crash(host, game)
        assert "A command crashed" in (await told(host, 3))[2]


async def test_a_team_is_told_through_its_owner_or_else_an_admin(host):
    give_to_team(host.discord, 60, {61: ("read_only", 2), 62: ("admin", 1), 63: ("admin", 2), 64: ("admin", 2)})
    host.discord.users[60].takes_private_messages = False
    async with host.run():
        await crash(host, await host.game())
        await told(host, user=63)
    assert [user for user in range(60, 65) if inbox(host, user)] == [63]


async def test_a_closed_inbox_is_told_in_the_log_and_by_doctor(host):
    host.discord.users[OWNER].takes_private_messages = False
    async with host.run() as bot:
        game = await host.game()
        await crash(host, game)
        await bot.expect("takes no private messages")
        await host.until(lambda: query(host.database, "SELECT 1 FROM facts WHERE name = 'alerts'"))
        assert " 20/" in (await game.by_dave("party").answer(PATIENCE)).text
    output = (await host.finish("doctor"))[1]
    assert "advice  Alerts: The bot could not tell its owner" in output and "A command crashed" in output


async def test_a_backup_that_fails_its_check_is_told(host):
    async with host.run() as bot:
        await host.game()
        await bot.terminate(PATIENCE)
    spoil_entry(host.database, 2)
    async with host.run(BACKUP_KEEP="7"):
        [message] = await told(host)
    assert "backup failed" in message and "`spellwright restore`" in message
    assert not list(host.database.parent.glob("backups/*"))


async def test_a_nearly_full_disk_is_told_and_its_room_is_left_for_play(host, tmp_path):
    async with host.run():
        game = await host.game()
    with small_disk(tmp_path / "disk", 20 * 2**20) as mount:
        for file in tmp_path.glob("spellwright.db*"):
            shutil.copy(file, mount)
        host.database = mount / "spellwright.db"
        async with host.run(BACKUP_KEEP="7"):
            nearly_full, failed = sorted(await told(host, 2))
            assert "disk is nearly full" in nearly_full and "no room for a backup" in failed
            game.cast()
            await game.post(3)


@pytest.mark.parametrize("stop", ["kill", "terminate"])
async def test_a_bot_that_is_stopped_during_its_backup_takes_it_at_the_next_start(host, tmp_path, stop):
    env = {"BACKUP_KEEP": "1", "BACKUP_DIR": str(folder := tmp_path / "elsewhere")}
    async with host.run():
        game = await host.game()
    lengthen(host.database, 300_000)
    async with host.run(**env) as bot:
        await host.until(lambda: list(folder.glob("*.partial")))
        assert await (bot.terminate(PATIENCE) if stop == "terminate" else bot.kill()) == (
            0 if stop == "terminate" else -9
        )
    assert not list(folder.glob("*.db")) and "Traceback" not in bot.output
    async with host.run(**env) as bot:
        assert await game.points() == 20
        await bot.expect("Took a backup")
    [backup] = folder.iterdir()
    assert query(backup, "SELECT count(*) FROM entries") == [(300_002,)] and not inbox(host, OWNER)


@pytest.mark.parametrize("start", [0, 8192 + 4096, 8192 * 2])
async def test_a_database_that_is_damaged_at_start_up_names_restore(host, start):
    async with host.run() as bot:
        await host.game()
        await bot.terminate(PATIENCE)
    content = host.database.read_bytes()
    host.database.write_bytes(content[:start].ljust(len(content), b"\xff"))
    status, output = await host.finish("run")
    assert status == 78 and "is damaged" in output and "`spellwright restore`" in output and "Traceback" not in output
