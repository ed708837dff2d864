"""Batches, drafts that race, and what may happen to the log."""

import asyncio
import sqlite3

import pytest

from bot.store import upkeep
from bot.store.errors import Replayed, Stale, Unavailable
from bot.store.store import Store
from tests.store.shelf import KINDS, count, counted, new_campaign, sql


def fact(name, then=lambda: None):
    def work(db):
        db.execute("INSERT INTO facts VALUES (?, '')", (name,))
        then()

    return work


async def test_one_failing_job_takes_no_other_with_it(store, path):
    store.commits.write_later(fact("lazy"))
    jobs = [store.write(fact("a")), store.write(fact("half", lambda: 1 / 0)), store.write(fact("b"))]
    results = await asyncio.gather(*jobs, return_exceptions=True)
    assert [type(result) for result in results] == [type(None), ZeroDivisionError, type(None)]
    assert sql(path, "SELECT name FROM facts WHERE name != 'database id' ORDER BY name") == [("a",), ("b",), ("lazy",)]


async def test_writes_that_arrive_together_share_one_synced_commit(store):
    statements, settings = [], []

    def watch(db):
        settings.extend(db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "journal_mode"))
        db.set_trace_callback(statements.append)

    await store.write(watch)
    statements.clear()
    await asyncio.gather(*(store.write(fact(str(n))) for n in range(10)))
    assert (statements.count("COMMIT"), settings) == (1, [2, "wal"])


async def test_of_two_drafts_from_one_state_the_second_is_stale(store):
    campaign = await new_campaign(store)
    first, second = counted(await store.draft(campaign)), counted(await store.draft(campaign))
    await store.commit([first])
    with pytest.raises(Stale):
        await store.commit([second])
    assert await count(store, campaign) == 2


@pytest.mark.parametrize("turns", [1, 2], ids=["same batch", "next batch"])
async def test_what_was_built_on_a_failed_write_is_never_saved(store, path, turns):
    campaign, other = await new_campaign(store, interaction=7), await new_campaign(store)

    async def add(campaign, interaction=None, wait=0):
        for _ in range(wait):
            await asyncio.sleep(0)
        await store.commit([counted(await store.draft(campaign), interaction)])

    results = await asyncio.gather(add(campaign, 7), add(campaign, wait=turns - 1), add(other), return_exceptions=True)
    assert [type(result) for result in results] == [Replayed, Stale, type(None)]
    assert (await count(store, campaign), await count(store, other)) == (1, 2)
    assert sql(path, "SELECT campaign, count(*) FROM entries GROUP BY 1") == [(campaign, 1), (other, 2)]


async def test_two_campaigns_change_together_or_not_at_all(store):
    one, other = await new_campaign(store, interaction=7), await new_campaign(store)
    with pytest.raises(Replayed):
        await store.commit([counted(await store.draft(other)), counted(await store.draft(one), 7)])
    assert (await count(store, one), await count(store, other)) == (1, 1)


async def test_nothing_joins_a_campaign_once_its_deletion_has_begun(store, path):
    campaign = await new_campaign(store)
    draft = counted(await store.draft(campaign))
    jobs = upkeep.delete(store, campaign, "a test"), store.commit([draft]), store.draft(campaign)
    _, commit, loaded = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(commit, Stale) and loaded is None
    assert [sql(path, f"SELECT * FROM {table}") for table in ("campaigns", "entries", "rows")] == [[], [], []]


@pytest.mark.parametrize(
    "statement",
    ["UPDATE entries SET body = x'00'", "UPDATE entries SET number = 9, undo = NULL", "DELETE FROM entries"],
)
async def test_the_log_is_append_only(store, statement):
    await new_campaign(store)
    with pytest.raises(sqlite3.IntegrityError, match="an entry is"):
        await store.execute(statement)


async def test_a_deleted_campaign_leaves_no_trace_in_any_file(store, path):
    def traces():
        return [file.name for file in path.parent.iterdir() if b"a dark secret" in file.read_bytes()]

    campaign = await new_campaign(store, body=b"a dark secret")
    assert traces()
    await upkeep.delete(store, campaign, "a test")
    assert not traces()


async def test_closing_saves_lazy_work_and_refuses_more(path):
    store = await Store.open(path, KINDS)
    store.commits.write_later(fact("lazy"))
    await store.close()
    assert sql(path, "SELECT name FROM facts WHERE name != 'database id'") == [("lazy",)]
    with pytest.raises(Unavailable):
        await store.write(fact("late"))
