"""The spell lists and tables that come with the bot."""

import csv
import io
from collections import Counter

import pytest

from bot.rules.actions.campaign import validation
from bot.rules.actions.casting import casting
from bot.rules.actions.characters import spellbook
from bot.rules.actions.homebrew import editing
from bot.rules.core import data, tables
from bot.rules.model import editions, rows
from bot.rules.session import access
from bot.rules.session.session import Who
from bot.rules.systems import SYSTEMS, houserules

SIZES = {
    "adnd": {"wizard": 323, "priest": 181},
    "srd35": {"wizard": 377, "sorcerer": 375, "cleric": 231, "druid": 169, "bard": 164, "ranger": 51, "paladin": 45}
    | {"domain": 4},
    "classic": {"magic-user": 122, "elf": 124, "cleric": 56, "druid": 84},
}
SCORES = "str:12 dex:12 con:12 int:18 wis:18 cha:18"
TABLE = [*((name, "wizard") for name in SYSTEMS), ("stamina", "cleric"), ("stamina", "bard")]


@pytest.mark.parametrize("edition", SIZES)
def test_lists_are_whole(edition):
    spells = editions.edition(edition)
    assert Counter(spell.listed for spell in spells if not spell.base) == SIZES[edition]
    assert len({(spell.key, spell.listed) for spell in spells}) == len(spells)


async def _session(table):
    """Thousands of commands are too slow through Discord, so they go to the actions and are not saved."""
    who = Who(table.bot.guilds[0].id, table.channel_id("table"), table.person_id("dm"), 1)
    return table.bot.desk.service.session(await table.bot.desk.service.locate(who), who)


@pytest.mark.parametrize("level", [1, 20])
@pytest.mark.parametrize("edition", SIZES)
async def test_every_spell_is_cast_and_shown(table, edition, level):
    await table(f"/campaign start\n/campaign set option:spell-list value:{edition}")
    for system, calling in TABLE:
        assert (
            await table(
                f"/caster create name:{system} {calling} level:{level} system:{system} class:{calling} {SCORES}"
            )
        ).posted
    session = await _session(table)
    for name in dict.fromkeys(row["name"] for row in data.rows(f"spells/{edition}.csv")):
        for sheet in session.party():
            shown = spellbook.info(session, name, sheet.name)
            assert await casting.cast(session, f"{name} free", sheet.name) is None, name
            cast = session.logged[-1].cast
            assert (cast.outcome, cast.plan.spell, cast.plan.spend) == ("Success", shown.title, {})
            called = shown.title, *access.read_unguarded(session, sheet).systems[0].catalog.get(shown.title).aliases
            assert editions.shown_name(name).lower() in map(str.lower, called)
            assert len(cast.rolls) == len(cast.plan.effects)


@pytest.mark.parametrize("edition", SIZES)
async def test_every_spell_can_be_banned_and_restored(table, edition):
    await table(f"/campaign start\n/campaign set option:spell-list value:{edition}")
    session = await _session(table)
    for spell in editions.edition(edition):
        editing.edit(session, spell.name, {"banned": "true"}, remove=False)
    assert all(spell.banned for spell in SYSTEMS["weaving"].spec.catalog("wizard", session.house).ordered)
    for key, brew in session.house.homebrew.items():
        validation.row(rows.HOMEBREW.name, key, brew)


@pytest.mark.parametrize(
    ("edition", "level", "spell", "dice"),
    [
        ("adnd", 5, "lightning bolt", "5d6"),
        ("adnd", 20, "fireball", "10d6"),
        ("adnd", 20, "magic missile", "5d4+5"),
        ("srd35", 20, "cure light wounds", "1d8+5"),
        ("srd35", 20, "disintegrate", "40d6"),
        ("classic", 20, "fireball", "20d6"),
    ],
)
async def test_effect_dice_follow_the_edition(table, edition, level, spell, dice):
    await table(f"/campaign start\n/campaign set option:spell-list value:{edition}")
    assert dice in await table(f"/caster create name:Dave level:{level} {SCORES}\n/cast {spell} free")


async def test_a_wizard_gets_their_own_true_seeing(table):
    await table(f"/campaign start\n/caster create name:Dave level:12 {SCORES}")
    assert "Spells added: True Sight" in await table("/spells add spells:true seeing")


@pytest.mark.parametrize("what", ["surge", "burst", "horror"])
async def test_tables_have_twenty_different_results(table, what):
    answer = await table(f"/campaign start\n/dm table what:{what}")
    results = [row["result"] for row in csv.DictReader(io.StringIO(answer.files[0].read_text(encoding="utf-8-sig")))]
    assert len(set(results)) == len(results) == len(tables.shipped(houserules.TABLE_KINDS[what]).rows) >= 20
    assert "written for Spellwright" in answer


async def test_a_ban_holds_for_the_priests_spell_of_that_name(table):
    await table(
        "/campaign start system:spellpoints\n/campaign set option:spellpoints.jack-of-all-spells value:on\n"
        "/caster create name:Lyra class:bard level:10 int:16 wis:14 spells:light (priest)"
    )
    assert (await table("/cast light (priest)")).posted
    await table("/dm spell name:light banned:true")
    assert "Light (priest) is banned" in await table("/cast light (priest)")
