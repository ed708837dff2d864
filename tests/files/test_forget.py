"""`/forget-me`, and what becomes of a server's data when the bot leaves."""

import asyncio
import time

import pytest

from bot.rules.actions.campaign import privacy
from bot.rules.actions.dm import amending
from bot.rules.actions.log import undoing
from bot.rules.session.session import Who
from bot.store.draft import pack
from tests.files.exports import export, restore, stored
from tests.fixtures import make
from tests.harness import new_table

DAY = 24 * 3600
PARTY = "/campaign start\nas dave\n/caster create name:Dave level:5 int:17 wis:12 spells:fireball, sleep"


def holding(table, what):
    """The tables that have it, as text or packed in a blob."""

    def has(cell):
        return str(what) in repr(cell) or (isinstance(cell, bytes) and pack(what) in cell)

    return [name for name, rows in stored(table.database).items() if any(has(cell) for row in rows for cell in row)]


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
    assert "You have no character" in await table("/status")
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


def undo_the_handover(session):
    return undoing.undo(session, 4)


def amend_the_cast(session):
    return amending.interrupt(session, 3, None)


@pytest.mark.parametrize("action", [undo_the_handover, amend_the_cast])
@pytest.mark.parametrize("reads", range(1, 5))
async def test_a_command_that_races_the_erasure_brings_nothing_back(table, monkeypatch, action, reads):
    """The command is decided before the erasure starts, and commits after some of the erasure's reads."""
    await table(f"{PARTY}\n/cast fireball at Grendel\nas dm\n/caster edit caster:Dave player:eve")
    service, dave = table.bot.desk.service, table.person_id("dave")
    decided, go, read, left = asyncio.Event(), asyncio.Event(), service.store.read, iter(range(reads - 1, -99, -1))

    async def held(session):
        await action(session)
        decided.set()
        await go.wait()

    async def counted(work):
        result = await read(work)
        if asyncio.current_task() is not racer and next(left) == 0:
            go.set()
            await asyncio.wait([racer])
        return result

    racer = asyncio.create_task(service.run_in(lambda: service.load(1), Who(0, 0, table.person_id("dm"), 9), held))
    await decided.wait()
    monkeypatch.setattr(service.store, "read", counted)
    await privacy.forget(service, dave, confirm=True)
    assert "cannot be undone" in str(racer.exception()) if racer.exception() else racer.result().public
    assert holding(table, dave) == holding(table, "Grendel") == []


async def test_two_people_erased_at_once_are_both_gone(table):
    await table(f"{PARTY}\nas dm\n/caster edit caster:Dave player:eve")
    ids = [table.person_id(name) for name in ("dave", "eve", "dm")]
    await asyncio.gather(*(privacy.forget(table.bot.desk.service, user, confirm=True) for user in ids))
    assert [holding(table, user) for user in ids] == [[], [], []]


async def test_a_dms_redone_line_goes_from_another_dms_amendment(table):
    await table(f"{PARTY}\n/cast fireball at Grendel\nas dm\n/campaign dm user:kim\n/dm amend spell:sleep at Hrothgar")
    await table("as kim\n/dm amend value:+1 label:cover\nas dm\n/forget-me confirm:true")
    assert holding(table, "Grendel") and not holding(table, "Hrothgar")


@pytest.mark.parametrize(
    "since", ["", "/dm time by:1h\n", "/caster edit caster:Dave player:eve\nas eve\n/hp -1\nas dm\n"]
)
async def test_an_entry_that_an_erasure_has_buried_says_so(table, since):
    await table(f"{PARTY} hp:9\nas dm\n/dm time by:1h\nas dave\n/forget-me confirm:true")
    answer = await table(f"as dm\n{since}/undo entry:3")
    assert "too old or cannot be undone" in answer and "/dm adjust" in answer and "Undo those" not in answer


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
    await privacy.tidy(table.bot.desk.service, set(), lambda guild: False)
    assert stored(table.database)
    assert await days(0) == {}


async def test_a_campaign_used_since_it_was_marked_is_never_deleted(table, days, caplog):
    """As when the app is in a server without its bot user."""

    async def tidy_after(count):
        later = time.time() + count * DAY
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(time, "time", lambda: later)
            await privacy.tidy(table.bot.desk.service, set(), lambda guild: True)

    caplog.set_level("INFO")
    await table("as dm\nin idle\n/campaign start")
    await tidy_after(0)
    await table("in table\n/party")
    await table.restart()
    await tidy_after(31)
    await tidy_after(400)
    assert [row[0] for row in stored(table.database)["campaigns"]] == [1]
    for logged in "1 is marked for deletion", "2 is marked for deletion", "1 is used in a server", "2 is deleted":
        assert caplog.text.count(f"Campaign {logged}") == 1
