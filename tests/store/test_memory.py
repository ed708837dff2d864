"""What is in memory is what is on disk, and a command that would part them is loud."""

import asyncio

import pytest
from msgspec import json

from bot.rules.model.rows import CASTERS, DATE
from bot.rules.session import journal
from bot.rules.session.session import Who
from bot.store.errors import Stale, Unrecorded
from bot.store.turns import Turns
from tests import improv
from tests.store.shelf import COUNT, count, counted, new_campaign


async def in_memory(table, campaign=1):
    base = (await table.bot.desk.service.load(campaign)).base
    shelves = json.decode(json.encode(base.rows))
    return {(kind, key): (doc, base.last[kind, key]) for kind, shelf in shelves.items() for key, doc in shelf.items()}


def on_disk(table):
    rows = improv.query(table, "SELECT kind, key, doc, last FROM rows WHERE campaign = 1")
    return {(kind, key): (json.decode(doc), last) for kind, key, doc, last in rows}


async def run(table, action, campaign=1):
    service = table.bot.desk.service
    return await service.run_in(lambda: service.load(campaign), Who(0, 0, 1, None), action)


def take(session):
    return session.draft.edit(CASTERS, next(iter(session.draft.all(CASTERS))))


def log(session):
    journal.log(session, "dm", "Something")


async def test_memory_equals_disk_throughout_random_play(table):
    await improv.seat_party(table)
    for who, line in improv.moves(seed=5, count=200):
        await table(line, who=who)
        assert await in_memory(table) == on_disk(table), line
    assert improv.newest(table) > 60


def through_an_old_object(session):
    sheet = take(session)
    log(session)
    sheet.name = "Late"


def through_a_new_edit(session):
    log(session)
    take(session).name = "Late"


def through_a_put(session):
    log(session)
    session.draft.put(DATE, "", 7)


@pytest.mark.parametrize("action", [through_an_old_object, through_a_new_edit, through_a_put])
async def test_an_edit_after_the_last_entry_raises_and_changes_nothing(party, action):
    before = on_disk(party)
    with pytest.raises(Unrecorded):
        await run(party, action)
    assert await in_memory(party) == on_disk(party) == before


async def test_an_object_is_recorded_by_each_later_entry_and_is_harmless_after_the_commit(party):
    held = []

    def action(session):
        held.append(sheet := take(session))
        log(session)
        sheet.name = "Second"
        log(session)

    await run(party, action)
    held[0].name = "Third"
    assert await in_memory(party) == on_disk(party)
    assert "Second" in await party("/party")


async def test_a_write_through_a_read_fails_the_test_that_makes_it(party, audit):
    def scribble(session):
        next(iter(session.sheets())).name = "Scribble"

    await run(party, scribble)
    assert [kind for kind, _ in audit.take_changes()] == [CASTERS.name]


async def test_many_puts_share_one_copy_and_a_mapping_handed_out_never_changes(store):
    draft = await store.draft(await new_campaign(store))
    draft.put(COUNT, "a", 1)
    shelf = draft.rows[COUNT.name]
    draft.put(COUNT, "b", draft.get(COUNT, "a") + draft.count(COUNT))
    assert draft.all(COUNT) is shelf
    draft.drop(COUNT, "a")
    assert (shelf, draft.all(COUNT)) == ({"": 1, "a": 1, "b": 3}, {"": 1, "b": 3})


async def test_a_slow_command_gets_its_turn_and_holds_up_no_other_campaign(table):
    await table("/campaign start\nin other\n/campaign start")
    attempts, rivals = [], []

    async def slow(session):
        attempts.append(session)
        rivals.append(asyncio.create_task(run(table, log)))
        for _ in range(3):
            await run(table, log, campaign=2)
        log(session)

    async with asyncio.timeout(10):
        await run(table, slow)
        await asyncio.gather(*rivals)
    assert (len(attempts), attempts[1].logged[0].number) == (2, 3)
    assert (improv.newest(table, 1), improv.newest(table, 2)) == (4, 7)


async def test_nobody_commits_in_anothers_turn_and_the_turn_ends_with_its_commit(store):
    campaign = await new_campaign(store)

    async def add():
        await store.commit([counted(await store.draft(campaign))])

    async with store.turns.wait_for([campaign]):
        with pytest.raises(Stale):
            await asyncio.create_task(add())
        await add()
        await asyncio.create_task(add())
    assert await count(store, campaign) == 3


async def test_turns_that_overlap_go_in_order_and_one_cancelled_blocks_none():
    turns, order = Turns(), []

    async def wait(*campaigns):
        async with turns.wait_for(campaigns):
            await asyncio.sleep(0)
            order.append(campaigns)

    async with turns.wait_for([1]):
        tasks = [asyncio.create_task(wait(*each)) for each in ([1], [1, 2], [2, 1], [2], [3])]
        await tasks[-1]
        tasks[0].cancel()
    await asyncio.wait(tasks, timeout=10)
    assert order == [(3,), (1, 2), (2, 1), (2,)] and not turns.contended(1)
