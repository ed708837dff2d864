"""`/forget-me`, and what becomes of a server's data when the bot leaves."""

import time

import pytest

from bot.rules.actions.campaign import privacy
from tests.files.exports import export, restore, stored
from tests.fixtures import make
from tests.harness import new_table

DAY = 24 * 3600
PARTY = "/campaign start\nas dave\n/caster create name:Dave level:5 int:17 wis:12 spells:fireball, sleep"


def holding(table, what):
    return [name for name, rows in stored(table.database).items() if str(what) in repr(rows)]


async def test_the_id_is_gone_from_the_whole_file_after_moves_and_restores(tmp_path):
    async with new_table(tmp_path / "bot.db") as table:
        await make.play(table, tmp_path)
        await restore(table, await export(table), "copy")
        ids = {name: table.person_id(name) for name in ("dave", "eve", "finn", "dm")}
        await table(f"/dm modifier add value:+1 label:blessed by <@{ids['finn']}>")
        for name, user in ids.items():
            assert holding(table, user)
            assert "Erased" in await table("/forget-me\npress Confirm", who=name)
            assert holding(table, user) == [], name
        assert "Morg" in await table("/status", who="morg")
        log = (await table("/log csv:true")).files[0].read_text(encoding="utf-8")
        assert "someone since erased" in log
        assert "<@0>" not in log
    content = b"".join(path.read_bytes() for path in tmp_path.glob("bot.db*") if path.suffix != ".json")
    assert [name for name, user in ids.items() if str(user).encode() in content or user.to_bytes(8) in content] == []


async def test_typed_words_go_from_amendments_too_and_the_rolls_stay(table):
    await table(f"{PARTY}\ndice 14\n/cast fireball at Grendel # for Tansy\nas dm\n/dm amend value:+1 label:cover")
    assert "Erase your data" in await table("/forget-me", who="dave")
    assert holding(table, "Tansy")
    await table("/forget-me confirm:true")
    assert holding(table, "Tansy") == holding(table, "Grendel") == []
    assert "You have no caster" in await table("/status")
    assert "d20 14" in await table("/log entry:3", who="dm")
    assert "Dave casts Sleep" in await table("/caster edit caster:Dave player:eve\nas eve\n/cast sleep")


async def test_a_dm_who_is_erased_takes_no_players_words_along(table):
    await table(f"{PARTY}\n/cast fireball at Grendel # for Tansy\nas dm\n/dm amend value:+1 label:cover")
    await table("/forget-me confirm:true")
    amended = await table("/log entry:3", who="dave")
    assert "cover" in amended and "Grendel" in amended and "for Tansy" in amended


async def test_undo_cannot_bring_the_id_back(table):
    await table(f"{PARTY}\nas dm\n/caster edit caster:Dave player:eve\nas dave\n/forget-me confirm:true\nas dm")
    for entry in 4, 3, 2:
        assert "cannot be undone" in await table(f"/undo entry:{entry}")
    assert holding(table, table.person_id("dave")) == []


async def test_someone_who_only_previewed_a_file_is_erased(table, tmp_path):
    (tmp_path / "a.csv").write_text("name,level\nAa,1")
    await table(f"/campaign start\n/campaign dm role:Keepers\nas kim\nrole Keepers\n/dm import file:{tmp_path}/a.csv")
    assert holding(table, table.person_id("kim"))
    await table("/forget-me confirm:true")
    assert holding(table, table.person_id("kim")) == []


@pytest.fixture
async def days(table, monkeypatch):
    """Start a campaign, and give a way to pass days. The bot tidies after them."""
    await table(PARTY)
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)

    async def days(count):
        nonlocal now
        now += count * DAY
        await table.bot.tidy()
        return stored(table.database)

    return days


async def leave(table, **event):
    """Discord's own event, which is an outage if it says `unavailable`."""
    guild = table.bot.guilds[0]
    table.bot._connection.parse_guild_delete({"id": guild.id, **event})
    await table.bot.tidy()
    return guild


async def test_a_server_is_removed_thirty_days_after_the_bot(table, days):
    await leave(table)
    assert await days(29.9)
    assert await days(0.2) == {}


async def test_an_outage_is_not_a_removal(table, days):
    await leave(table, unavailable=True)
    assert await days(31)
    assert await days(31)


async def test_coming_back_keeps_the_data_and_starts_the_count_again(table, days):
    guild = await leave(table)
    await days(29)
    table.bot._connection._add_guild(guild)
    await table.bot.on_guild_join(guild)
    await leave(table)
    assert await days(29)
    table.bot._connection._add_guild(guild)  # This time the bot was not running, and saw no event.
    assert await days(31)
    assert "Dave casts Sleep" in await table("/cast sleep")


async def test_a_removal_that_the_bot_slept_through_counts_from_when_it_notices(table, days):
    table.bot._connection._remove_guild(table.bot.guilds[0])
    assert await days(100)
    assert await days(31) == {}


async def test_another_shards_server_is_left_alone(table, days, monkeypatch):
    await leave(table)
    later = time.time() + 31 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    await privacy.tidy(table.bot.desk.rules, set(), lambda guild: False)
    assert stored(table.database)
    assert await days(0) == {}
