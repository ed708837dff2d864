"""Every released database and export still opens, reads the same, and can be played on."""

import json
import shutil

import pytest

from bot.rules.actions.campaign.exporting import KINDS
from bot.rules.model import rows
from bot.rules.systems import SYSTEMS
from bot.store import database
from tests.files.exports import SAMPLE, records, restore, stored
from tests.fixtures import make
from tests.harness import new_table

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
    "/log entry:23": ["Normal · Dave casts Fireball", "d20 14", "3 5 1 6 4 = 19", "for Tansy"],
    "/log entry:24": ["Total 13", "Amended by #25", "Refunded by #34"],
    "/log entry:37": ["Interrupted · The Lich casts Sleep"],
    "/log entry:41": ["Wild Surge · Morg casts Fireball", "A goose appears"],
}


async def check_and_play_on(table):
    for line, parts in KNOWN.items():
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
    assert SAMPLE in EXPORTS


def test_the_fixtures_hold_every_kind_of_row_entry_and_system():
    lines = records()
    assert {line["kind"] for line in lines if "kind" in line} == set(KINDS)
    assert {line["value"]["system"] for line in lines if line.get("kind") == "caster"} == set(SYSTEMS)
    kinds = {"start", "sheet", "dm", "cast", "amend", "act", "roll", "undo", "redo", "refund", "move"}
    assert {line["entry"]["kind"] for line in lines if "entry" in line} >= kinds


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
        await table("/undo entry:55")
        await check_and_play_on(table)
        assert (await table("/dm amend entry:23 value:+7 label:ley line")).outcome == "Better"
        assert (await table.press_id(buttons["ruling"])).outcome == "Partial"
        assert "Owl Eyes" in (await table.press_id(buttons["offer"])).public
        assert "Finn arrives" in await table("/dm inbox accept:54")
    async with new_table(shutil.copy(path, tmp_path / "again.db")) as table:
        assert "2/2 mana" in await table.press_id(buttons["wait"], who="zed")


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
async def test_a_released_export(path, table):
    assert "The Old Keep is restored" in await restore(table, path.read_bytes())
    assert "#23 was imported" in await table("/undo entry:23")
    assert "#23 was imported" in await table("/dm amend entry:23 value:+7")
    assert "imported" in await table("/log entry:23")
    await check_and_play_on(table)
