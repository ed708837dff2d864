"""The hook for a new format, tried with a converter that counts in tallies instead of numbers."""

import json
import tracemalloc

import pytest
from msgspec import structs
from msgspec.json import encode

from bot.rules.actions.campaign import archive
from bot.store import database, patches
from bot.store.converting import Row
from bot.store.draft import Kind, RowChange, pack, read_changes
from bot.store.errors import Unusable
from bot.store.log import Log
from bot.store.store import Store
from tests.files.exports import packed, records, restore, stored
from tests.store.shelf import KINDS, counted, new_campaign, sql

TALLY = Kind("tally", str)
FORMAT = len(database.migrations())


class Tallies:
    def __init__(self, version, rows):
        assert version == FORMAT
        self.newest = rows["count", ""]
        self.count = json.loads(self.newest.doc)  # As the entry in hand left it.

    def entry(self, entry):
        [change] = read_changes(entry.undo)
        after, self.count = self.count, patches.apply(self.count, change.steps)
        steps = patches.steps_back("|" * after, self.count and "|" * self.count)
        undo = pack([RowChange("tally", "", change.was, change.left, steps)])
        return structs.replace(entry, header=structs.replace(entry.header, kind="tally"), body=b"%d" % after, undo=undo)

    def offer(self, body):
        return None if body == b"drop" else body.upper()

    def rows(self):
        return {("tally", ""): Row(self.newest.last, encode("|" * json.loads(self.newest.doc)))}


@pytest.fixture
async def old(path, monkeypatch):
    """Campaigns that counted to 1 and to 600, in 12 MB of old text, and a release with a further format."""
    store = await Store.open(path, KINDS)
    await new_campaign(store)
    draft = await store.draft(await new_campaign(store))
    for _ in range(599):
        counted(draft, body=b"old text " * 2_200)
    await store.commit([draft])
    for interaction, body in enumerate([b"keep", b"drop"]):
        await Log(store, draft).keep_offer(interaction, 1, body)
    await store.close()
    scripts = [*database.migrations(), "SELECT 1;"]
    monkeypatch.setattr(database, "migrations", lambda: scripts)
    return path


async def test_every_document_is_converted_in_little_memory_and_old_entries_undo(old):
    tracemalloc.start()
    store = await Store.open(old, [TALLY], Tallies)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    try:
        assert (await store.draft(1)).all(TALLY) == {"": "|"}
        draft = await store.draft(2)
        for number in 600, 599, 598:
            assert draft.all(TALLY) == {"": "|" * number}
            logged, *_ = await Log(store, draft).with_sequels([number])
            assert logged.body == b"%d" % number and not draft.blocked(logged.changes)
            draft.revert(logged.changes)
    finally:
        await store.close()
    assert peak < 2 * 2**20
    assert sql(old, "SELECT DISTINCT kind FROM entries UNION ALL SELECT body FROM offers") == [("tally",), (b"KEEP",)]
    assert b"old text" not in old.read_bytes() and old.stat().st_size < 2**20
    with pytest.raises(Exception, match="an entry is rewritten only"):
        sql(old, "UPDATE entries SET body = x'00'")


async def test_a_converter_that_fails_leaves_the_file_as_it_was(old):
    class Failing(Tallies):
        def offer(self, body):
            raise KeyError(body)

    before = stored(old)
    with pytest.raises(Unusable, match="Campaign 2 cannot be upgraded"):
        await Store.open(old, [TALLY], Failing)
    assert stored(old) == before and sql(old, "PRAGMA user_version") == [(FORMAT,)]
    assert not list(old.parent.glob("*.format*"))


class Renaming:
    """For a format in which rows of `option` were called `setting`, and an entry's `typed` was `said`."""

    def __init__(self, version, rows):
        self.old = rows

    def entry(self, entry):
        body = json.loads(entry.body)
        body["typed"] = body.pop("said")
        return structs.replace(entry, body=pack(body))

    def rows(self):
        return {(kind.replace("setting", "option"), key): row for (kind, key), row in self.old.items()}


async def test_an_older_export_goes_through_the_converter(table, monkeypatch):
    await table("/campaign start name:Keep\n/roll d6")
    current = records((await table("/campaign export")).files[0])
    older = json.loads(json.dumps(current).replace('"option"', '"setting"').replace('"typed"', '"said"'))
    monkeypatch.setattr(table.bot.desk.service, "convert", Renaming)
    assert "Keep is restored" in await restore(table, packed(current), "first")
    monkeypatch.setattr(archive, "VERSION", archive.VERSION + 1)
    assert "Keep is restored" in await restore(table, packed(older), "second")
    assert "/roll dice:d6" in await table("/log entry:2")
    assert "not as that release of Spellwright wrote it" in await restore(table, packed(current), "third")
