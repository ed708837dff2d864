"""Every released database and export still opens, reads the same, and can be played on."""

import json
import shutil
from typing import get_args

import pytest

from bot import formats
from bot.rules.actions.campaign.archive import VERSION
from bot.rules.model import rows
from bot.rules.model.entries import EntryKind
from bot.rules.systems import SYSTEMS
from bot.store import database
from tests.files.exports import restore, stored
from tests.fixtures import make
from tests.harness import new_table
from tests.improv import newest, query
from tests.store.shelf import sql

DATABASES = sorted(make.FOLDER.glob("format-*.db"))
EXPORTS = sorted(make.FOLDER.glob("format-*.jsonl.gz"))

KNOWN = {
    "/status caster:Dave": ["6/16 SP", "11/14 HP", "howling wind", "a curse"],
    "/spells list caster:Dave": ["Moth Cloud", "Level 2: Frost Lance"],
    "/status caster:Morg": ["11/22 SP", "2 hours to go"],
    "/status caster:Ash": ["3 doses", "440 gp"],
    "/status caster:Cor": ["38/38 SP", "27/27 HP"],
    "/status caster:Zed": ["2/4 mana", "Sleep"],
    "/status caster:Eve": ["0/8 SP", "Biomana"],
    "/status caster:Old Tom": ["retired", "illusionist"],
    "/status caster:The Lich": ["NPC", "77/79 SP"],
    "/campaign show": ["The Old Keep", "Day 1, 10:00", "reagents.shelf-life: 30 days", "Homebrew: 3 spells"],
    "/spells info spell:wish": ["banned"],
    "/dm table what:surge": ["It rains frogs"],
    "/dm rulings": ["“fine sand” is +2"],
    "/dm inbox": ["green flame", "Moth Cloud"],
    "/log entry:23": ["Normal · Dave casts Fireball", "d20 14", "3 + 5 + 1 + 6 + 4 = 19", "for Tansy"],
    "/log entry:24": ["Total 13", "Amended by #25", "Refunded by #34"],
    "/log entry:37": ["Interrupted · The Lich casts Sleep"],
    "/log entry:41": ["Wild Surge · Morg casts Fireball", "A goose appears"],
}
SINCE_FORMAT_2 = {
    "/status caster:Grunt": ["fighter", "44/44 HP", "Wand of Fire", "3/5 charges"],
    "/status caster:Odo": ["cleric", "wizard", "18/25 HP", "Bless", "Torch"],
    "/campaign show": ["healing: level", "round: 10 seconds"],
}
SINCE_FORMAT_3 = {
    "/status caster:Pip": ["Stoneskin · 5 left", "11 (of 12)", "Potion of Healing", "2 left", "Bleeding", "Haste"],
    "/odds Pip: again": ["no level 3 slot left"],  # His last cast was Haste.
    "/roll Pip: attack": ["Pip rolls 1d20+5"],
    "/recap caster:Pip": ["Bleeding on Pip, damage 2"],
    "/party": ["Pip is 1 round ahead"],
}


async def check_and_play_on(table, path):
    number = int(path.name.removeprefix("format-").partition(".")[0])
    for line, parts in [each for known in (KNOWN, SINCE_FORMAT_2, SINCE_FORMAT_3)[:number] for each in known.items()]:
        answer = await table(line, who="dm")
        for part in parts:
            assert part in answer
    assert "Lich" not in await table("/log entry:37", who="dave")
    assert "Fireball" not in await table("/log entry:41")
    assert "Damage 5d6" in await table("/cast ice spear", dice=[18])
    assert (await table("/wait\n/cast web", who="ash")).outcome == "Dud"
    assert "16/16 SP" in await table("/dm rest time:9h", who="dm")


def test_this_release_has_its_fixtures():
    assert make.FOLDER / f"format-{len(database.migrations())}.db" in DATABASES
    assert make.FOLDER / f"format-{VERSION}.jsonl.gz" in EXPORTS


async def test_the_newest_fixture_holds_every_kind_of_row_entry_and_system(tmp_path):
    newest_format = make.FOLDER / f"format-{len(database.migrations())}.db"
    async with new_table(shutil.copy(newest_format, tmp_path / "copy.db")) as table:
        draft = await table.bot.desk.service.load(1)
        assert {kind for kind in rows.KINDS if draft.count(kind)} == set(rows.KINDS)
        sheets = draft.all(rows.CASTERS).values()
        assert {casting.system for sheet in sheets for casting in sheet.castings.values()} == set(SYSTEMS)
        assert {len(sheet.castings) for sheet in sheets} == {0, 1, 2} and any(sheet.items for sheet in sheets)
        kinds = query(table, "SELECT kind FROM entries WHERE campaign = 1")
        assert {kind for (kind,) in kinds} == set(get_args(EntryKind))


async def test_a_fixture_is_never_overwritten(tmp_path):
    for path in *DATABASES, *EXPORTS:
        (tmp_path / path.name).touch()
    with pytest.raises(SystemExit, match="exist already"):
        await make.make(tmp_path)


@pytest.mark.parametrize("path", DATABASES, ids=lambda path: path.name)
async def test_a_released_database(path, tmp_path):
    buttons = json.loads(path.with_suffix(".buttons.json").read_text())
    async with new_table(shutil.copy(path, tmp_path / "copy.db")) as table:
        assert {row[1] for row in stored(table.database)["rows"]} <= {kind.name for kind in rows.KINDS}
        assert "Undone #52" in await table("/undo entry:52")
        assert "37/38 SP" in await table("/status caster:Cor")
        await table(f"/undo entry:{newest(table)}")
        await check_and_play_on(table, path)
        assert (await table("/dm amend entry:23 value:+7 label:ley line")).outcome == "Better"
        assert (await table.press_id(buttons["ruling"])).outcome == "Partial"
        assert "Owl Eyes" in (await table.press_id(buttons["offer"])).public
        assert "Finn arrives" in await table("/dm inbox accept:54")
    async with new_table(shutil.copy(path, tmp_path / "again.db")) as table:
        assert "2/2 mana" in await table.press_id(buttons["wait"], who="zed")


def test_format_2_is_upgraded_without_rewriting_and_its_old_copy_is_kept(tmp_path):
    old = make.FOLDER / "format-2.db"
    path = shutil.copy(old, tmp_path / "copy.db")
    database.claim(path, formats.convert)()
    [kept] = tmp_path.glob("copy.format2.*.db")
    assert stored(path) == stored(kept) == stored(shutil.copy(old, tmp_path / "again.db"))
    assert [sql(file, "PRAGMA user_version") for file in (kept, path)] == [[(2,)], [(len(database.migrations()),)]]


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
async def test_a_released_export(path, table):
    assert "The Old Keep is restored" in await restore(table, path.read_bytes())
    assert "#23 was imported" in await table("/undo entry:23")
    assert "#23 was imported" in await table("/dm amend entry:23 value:+7")
    assert "imported" in await table("/log entry:23")
    await check_and_play_on(table, path)
