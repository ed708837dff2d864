"""Stamina: the pool, costs, classes and the level gate."""

import pytest

from bot.rules.model.slottables import bonus_spells

START = "/campaign start system:stamina"
FULL = f"{START}\n/campaign set option:stamina.formula value:full"
BY_LEVEL = {
    "wizard": "light, sleep, web, fireball, ice storm, cone of cold, disintegrate, finger of death, maze, wish",
    "cleric": "light, bless, aid, prayer, divine power, flame strike, heal, holy word, fire storm, miracle",
    "druid": "light, entangle, barkskin, call lightning, flame strike, wall of fire, fire seeds, heal, earthquake, "
    "shapechange",
    "bard": "light, sleep, blur, haste, shout, dream, animate objects",
    "paladin": ", bless, shield other, prayer, holy sword",
    "ranger": ", entangle, barkskin, darkvision, tree stride",
}
BY_LEVEL["sorcerer"] = BY_LEVEL["wizard"]
ODD_LEVELS = [1, 1, 3, 5, 7, 9, 11, 13, 15, 17]


async def test_the_articles_example(table):
    joined = await table(f"{START}\n/caster create name:Ben level:1 int:12 wis:10 spells:sleep", dice=[3])
    assert "20/20" in joined.public
    assert "short formula" in joined.public
    for left in reversed(range(20)):
        assert f"{left}/20" in (await table("/cast sleep")).public
    assert "costs 1 SP, and Ben has 0/20" in await table("/cast sleep")


@pytest.mark.parametrize(
    ("caster_class", "needs", "short", "full"),
    [
        # INT 13, WIS 15, CHA 18, CON 11, level 4, and 10 on the dice. `full` adds 5 for CON,
        # four times the modifier, and the bonus spells that are open.
        ("wizard", "INT and WIS", 13 + 7 + 10, 5 + 4 + 1),
        ("cleric", "WIS and INT", 15 + 6 + 10, 5 + 8 + 1 + 3),
        ("druid", "WIS and INT", 15 + 6 + 10, 5 + 8 + 1 + 3),
        ("ranger", "WIS and INT", 15 + 6 + 10, 5 + 8 + 1),
        ("bard", "CHA and WIS", 18 + 7 + 10, 5 + 16 + 1 + 3),
        ("sorcerer", "CHA and WIS", 18 + 7 + 10, 5 + 16 + 1 + 3),
        ("paladin", "CHA and WIS", 18 + 7 + 10, 5 + 16 + 1),
    ],
)
async def test_each_class_by_both_formulas(table, caster_class, needs, short, full):
    create = f"/caster create name:Ben level:4 class:{caster_class}"
    assert f"needs {needs}" in await table(f"{START}\n{create}")
    assert f"{short}/{short}" in await table(f"{create} int:13 wis:15 cha:18 con:11", dice=[1, 2, 3, 4])
    await table("/campaign set option:stamina.formula value:full")
    assert f"Maximum {short + full}" in await table("/stamina pool")


async def test_the_full_formula_is_named_itemised_and_needs_constitution(table):
    create = "/caster create name:Ben level:1 int:12 wis:10"
    assert "Add con:" in await table(f"{FULL}\n{create}")
    assert "full formula" in await table(f"{create} con:14", dice=[3])
    pool = await table("/stamina pool")
    assert pool.private
    assert "INT 12 +12 Half WIS 10 +5 1d6 +3 Half CON 14 +7 +1 each level +1 Bonus spells +1 Maximum 29" in pool


async def test_a_low_score_takes_points_away_under_the_full_formula(table):
    assert "10/10" in await table(f"{FULL}\n/caster create name:Ben level:2 int:7 wis:5 con:7", dice=[1, 1])


async def test_changing_to_the_full_formula_without_constitution_names_the_fix(table):
    await table(f"{START}\n/caster create name:Ben level:1 int:12 wis:10", dice=[3])
    status = await table("/campaign set option:stamina.formula value:full\n/status")
    assert "22/22" in status
    assert "/caster edit con:" in status
    assert "29/29" in await table("/caster edit con:14")


@pytest.mark.parametrize(
    ("modifier", "row"),
    [(-1, "000000000"), (1, "100000000"), (4, "111100000"), (5, "211110000"), (9, "322221111"), (17, "544443333")],
)
def test_bonus_spells(modifier, row):
    assert [bonus_spells(modifier, level) for level in range(10)] == [0, *map(int, row)]


async def test_each_levels_die_is_rolled_once(table):
    await table(f"{START}\n/caster create name:Ben level:1 int:12 wis:10 points:15", dice=[3])
    assert "22/27" in await table("/caster edit level:3", dice=[1, 6])
    assert "15/20" in await table("/caster edit level:1")
    assert "24/29" in await table("/caster edit level:4", dice=[2, 5, 5])
    await table("/caster edit system:mana\n/caster edit system:stamina")
    assert "each level: 3, 1, 6, 2" in await table("/stamina pool")


async def test_costs(table):
    await table(f"{START}\n/caster create name:Ben level:20 int:50 wis:50 spells:{BY_LEVEL['wizard']}", dice=[6] * 20)
    left = 195
    for spell, cost in zip(BY_LEVEL["wizard"].split(", "), [1, 1, 3, 6, 10, 15, 21, 28, 36, 45], strict=True):
        left -= cost
        cast = await table(f"/cast {spell}")
        assert cast.outcome == "Success"
        assert f"{left}/195" in cast


@pytest.mark.parametrize(
    ("caster_class", "opens"),
    [
        *[(each, ODD_LEVELS) for each in ("wizard", "cleric", "druid")],
        ("sorcerer", [1, 1, 4, 6, 8, 10, 12, 14, 16, 18]),
        ("bard", [1, 2, 4, 7, 10, 13, 16]),
        *[(each, [None, 4, 8, 11, 14]) for each in ("paladin", "ranger")],
    ],
)
async def test_the_level_gate(table, caster_class, opens):
    spells = BY_LEVEL[caster_class]
    await table(f"{START}\n/caster create name:Ben class:{caster_class} level:1 int:30 wis:30 cha:30 spells:{spells}")
    gates = {spell: level for spell, level in zip(spells.split(", "), opens, strict=True) if spell}
    for spell, level in gates.items():
        assert ("Success" if level == 1 else f"open at level {level}") in await table(f"/odds {spell}"), spell
    spell, level = gates.popitem()
    assert f"open at level {level}" in await table(f"/caster edit level:{level - 1}\n/cast {spell}")
    assert (await table(f"/caster edit level:{level}\n/cast {spell}")).outcome == "Success"


async def test_those_who_pray_know_their_whole_list_and_the_others_add_spells(table):
    await table(f"{START}\n/caster create name:Ben level:8 int:14 wis:14 cha:14")
    for caster_class in "sorcerer", "bard", "wizard":
        assert "does not know Light" in await table(f"/caster edit class:{caster_class}\n/cast light")
    for caster_class in "cleric", "druid", "paladin", "ranger":
        assert "casts Cure Light Wounds" in await table(f"/caster edit class:{caster_class}\n/cast cure light wounds")
        assert "cannot learn" in await table("/cast fireball")
    assert "needs no roll" in await table("/caster edit class:wizard\n/spells learn spell:fireball")
    assert "Damage 8d6" in await table("/cast fireball")


async def test_paladins_and_rangers_cast_at_half_their_level(table):
    await table(f"{START}\n/caster create name:Ben level:9 int:14 wis:14 cha:14")
    for caster_class, bonus in {"cleric": 5, "paladin": 4, "ranger": 4}.items():
        assert f"1d8+{bonus}" in await table(f"/caster edit class:{caster_class}\n/cast cure light wounds")


async def test_the_dms_changes_to_cost_and_maximum(table):
    await table(f"{START}\n/caster create name:Ben level:1 int:12 wis:10 spells:sleep", dice=[3])
    assert "17/20" in await table("/dm modifier add value:+2 label:thin air to:cost\n/cast sleep")
    assert "The DM's change +5 Maximum 25" in await table("/dm adjust by:+5 what:maximum\n/stamina pool")
