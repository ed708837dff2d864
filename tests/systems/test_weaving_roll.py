"""Spell Weaving: every modifier of the casting roll."""

import re

import pytest

SPELLS = """fireball, sleep, web, magic missile, armor, contact other plane, identify, knock, light, shocking grasp,
finger of death, power word kill, detect magic, true sight, alarm, lightning bolt""".replace("\n", " ")


@pytest.fixture
async def dave(table):
    """Level 18, so +6, with nothing else for or against him."""
    await table(f"""/campaign start system:weaving
        as dave
        /caster create name:Dave level:18 int:18 wis:12 str:10 con:10 hp:40 spells:{SPELLS}""")
    return table


async def special(table, line):
    """The sum of the modifiers other than the caster's and the spell's level."""
    odds = await table(f"/odds {line}")
    found = re.search(r"Caster level \d+ (\S+) Spell level \d (\S+) .*Added to d20 (\S+)", odds.text)
    assert found, odds
    caster, spell, total = map(int, found.groups())
    return total - caster - spell


async def specials(table, lines):
    return {line: await special(table, line) for line in lines}


async def after_edits(table, field, values, line="fireball"):
    found = {}
    for value in values:
        assert (await table(f"/caster edit {field}:{value}")).posted
        found[value] = await special(table, line)
    return found


async def test_a_third_of_the_casters_level_rounded_up_less_the_spells(dave):
    assert "Spell level 9 -9" in await dave("/odds power word kill")
    for level, bonus in {1: 1, 3: 1, 4: 2, 5: 2, 9: 3, 10: 4, 20: 7}.items():
        odds = await dave(f"/caster edit level:{level}\n/odds sleep")
        assert f"Caster level {level} +{bonus} Spell level 1 -1" in odds


async def test_wisdom(dave):
    expected = dict(enumerate([-6, -4, -3, -2, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 4], 1)) | {25: 4}
    assert await after_edits(dave, "wis", expected) == expected


async def test_injury(dave):
    for hp, penalty in {31: 0, 30: -1, 21: -1, 20: -2, 11: -2, 10: -4, 1: -4}.items():
        await dave(f"/hp ={hp}")
        assert await special(dave, "fireball") == penalty, hp


async def test_armor(dave):
    expected = {
        **{"leather": -2, "padded": -2, "studded leather": -3, "ring mail": -3, "scale mail": -4, "brigandine": -4},
        **{"hide": -4, "chain mail": -5, "elven chain": -5, "splint mail": -6, "banded mail": -6, "bronze plate": -6},
        **{"plate mail": -7, "field plate": -8, "full plate": -10, "Full Plate +2": -8, "+1 chain": -4},
        **{"leather armour + 3": 0, "hide -1": -5, "none": 0},
    }
    assert await after_edits(dave, "armor", expected) == expected
    assert "is not an armour" in await dave("/caster edit armor:cardboard")


async def test_a_shield_costs_one_and_the_somatic_component(dave):
    await dave("/caster edit shield:true")
    expected = {"fireball": -5, "fireball still": -5, "fireball silent": -9, "knock": -1}
    assert await specials(dave, expected) == expected
    assert "shield:false" in await dave("/cast shocking grasp")


async def test_specialists(dave):
    schools = {
        "invoker": {"fireball": 2, "sleep": -2, "armor": -2, "knock": 0},
        "illusionist": {"alarm": -2},  # Abjuration and invocation.
        "abjurer": {"alarm": 2, "knock": -2},
        "enchanter": {"alarm": -2, "sleep": 2, "finger of death": -2},
        "conjurer": {"detect magic": 0, "contact other plane": -2, "fireball": -2, "armor": 2},
        "diviner": {"detect magic": 2, "armor": -2, "fireball": 0},
        "necromancer": {"finger of death": 2, "sleep": -2},
        "transmuter": {"knock": 2, "alarm": -2, "finger of death": -2},
    }
    for school, expected in schools.items():
        await dave(f"/caster edit school:{school}")
        assert await specials(dave, expected) == expected, school
    assert (
        "Slots: 1st 5/5 · 2nd 5/5 · 3rd 5/5 · 4th 5/5 · 5th 5/5 · 6th 3/3 · 7th 3/3 · 8th 2/2 · 9th 1/1"
        in await dave("/status")
    )


async def test_modifiers_that_are_typed(dave):
    expected = {
        "fireball": 0,
        "fireball hurt 7": -7,
        "fireball distracted 1": -1,
        "fireball distracted 4": -4,
        "fireball chain 5": -5,
        "fireball minor green": -2,
        "fireball major snowball": -4,
        "fireball with sulphur": 1,
        "fireball +3sp": 3,
        "fireball +2hp": 1,
        "fireball +20hp": 10,
        "fireball +1str": 4,
        "fireball +2con +1str": 12,
        "fireball silent": -4,
        "fireball silent still": -8,
        "fireball mod -3 fog": -3,
    }
    assert await specials(dave, expected) == expected


async def test_casting_time(dave):
    """Fireball takes 3 phases, Sleep 1, Armor a round, Contact Other Plane a turn; Identify lists no time."""
    expected = {
        "fireball slow 1": 1,
        "armor slow 4": 4,
        "fireball rush 2": -4,
        "fireball instant": -6,
        "magic missile instant": -5,
        "web instant": -5,
        "armor instant": -5,
        "contact other plane rush 2": -10,
        "contact other plane instant": -50,
        "identify instant": -5,
        "fireball disguise lightning bolt 3": -3,
        "fireball disguise sleep 1": -1 - 4,
        "sleep disguise fireball 1": -1 + 2,
        "sleep disguise armor 2": -2 + 4,
        "armor disguise sleep 1": -1 - 5,
        "contact other plane disguise armor 1": -1 - 45,
    }
    assert await specials(dave, expected) == expected


async def test_modifiers_out_of_range_are_refused(dave):
    refusals = {
        "fireball slow 5": "slow 4",
        "fireball distracted 5": "distracted 4",
        "fireball rush 3": "rush 2 at most",
        "sleep rush 1": "instant instead",
        "armor rush 1": "must leave one round",
        "fireball slow 1 instant": "Keep one",
        "fireball rush 1 disguise sleep 1": "Keep one",
        "fireball minor red, major blue": "not both",
        "fireball +22hp": "+20hp",
        "fireball +5hp": "+4hp",
        "fireball +10str": "must keep 1",
        "knock still": "has no somatic component",
        "power word kill silent": "cannot do without its verbal",
        "finger of death still": "cannot do without its somatic",
        "shocking grasp still": "cannot do without its somatic",
        "fireball disguise fireball 1": "cannot be disguised as itself",
        "fireball disguise knock 1 with sulphur": "Knock has none",
    }
    for line, fix in refusals.items():
        answer = await dave(f"/cast {line}")
        assert answer.private, line
        assert fix in answer, line
    assert "172/172" in await dave("/status")


async def test_sacrifices_are_paid_and_injury_is_measured_first(dave):
    cast = await dave("/cast fireball +20hp +1str +2con")
    assert "20/40 HP · STR 9 (of 10) · CON 8 (of 10)" in cast
    assert "Injured" not in cast
    assert "must keep 1" in await dave("/cast fireball +20hp")
    assert "Injured, 20/40 HP -2" in await dave("/cast fireball +18hp")


async def test_a_sacrifice_needs_its_score_on_the_sheet(table):
    await table("/campaign start\n/caster create name:Ann level:5 int:17 wis:12 spells:sleep")
    assert "/caster edit hp:" in await table("/cast sleep +2hp")
    assert "/caster edit con:" in await table("/cast sleep +1con")


async def test_chaining_the_spell_cast_last_is_free(dave):
    await dave("/cast fireball")
    expected = {"fireball chain 5": 0, "sleep chain 5": -5}
    assert await specials(dave, expected) == expected


async def test_an_unmemorized_spell(dave):
    await dave("/weaving unmemorize spell:fireball")
    assert await special(dave, "fireball") == -5


async def test_each_full_day_without_five_hours_sleep(dave):
    steps = [
        ("/dm time by:23h59", 0),
        ("/dm time by:1m", -2),
        ("/dm time by:1d awake:true", -4),
        ("/dm rest time:4h59", -4),
        ("/dm rest time:5h", 0),
        ("/dm time by:10d", 0),
    ]
    for line, penalty in steps:
        await dave(line, who="dm")
        assert await special(dave, "Dave: fireball") == penalty, line


async def test_a_ruling_is_remembered_for_that_spell_and_wording(dave):
    await dave("/cast fireball with red dragon scale\nas dm")
    assert "runs from +0 to +3" in await dave("/dm amend value:+4 label:red dragon scale")
    await dave("/dm amend value:+3 label:red dragon scale\nas dave")
    expected = {"fireball with Red Dragon Scale": 3, "fireball with sulphur": 1, "sleep with red dragon scale": 1}
    assert await specials(dave, expected) == expected


async def test_a_ruling_can_raise_a_variations_level_for_later_casts(dave):
    await dave("/cast fireball major double radius\nas dm\n/dm amend value:-6 label:double radius level:5\nas dave")
    cast = await dave("/cast fireball major double radius")
    for shown in "Spell level 5 -5", "(ruled) -6", "Cost 10", "156/172 SP · level 5 slots 4/5":
        assert shown in cast


async def test_others_see_only_the_faked_spell_and_the_spellcraft_penalty(dave):
    cast = await dave("/cast fireball disguise sleep 3 with sand", dice=[15])
    assert "Dave casts Sleep" in cast.public
    assert "Spellcraft -3" in cast.public
    for secret in "Fireball", "Damage", "Cost", "166/172":
        assert secret in cast
        assert secret not in cast.public
