"""What each system says, or asks, before a player loses something that they may not expect to."""

import pytest

from tests.systems.steps import dm, play, refused, start


@pytest.mark.parametrize(
    ("system", "told"),
    [
        ("spellpoints", "Morg cannot cast Sleep, because its school is barred"),
        ("weaving", "Sleep is of an opposition school, so it is cast at -2"),
        ("slots", "Sleep is of a school that is barred to Morg"),
    ],
)
async def test_a_new_specialist_is_told_of_a_barred_spell(table, system, told):
    made = await start(table, system, "name:Morg level:5 int:17 wis:12 school:necromancy spells:sleep, fireball")
    assert told in made and "Fireball is" not in made and "cast Fireball" not in made


@pytest.mark.parametrize("system", ["weaving", "spellpoints", "slots"])
async def test_a_wizard_is_told_of_a_spell_that_their_intelligence_cannot_reach(table, system):
    assert "Al cannot cast Wish" in await start(table, system, "name:Al level:1 int:12 wis:12 spells:wish")


async def test_mana_asks_before_a_certain_horror(table):
    await start(table, "mana", "name:Zed level:3 int:12 spells:fireball")
    asked = await table("/cast fireball")
    assert asked.private and "Confirm" in asked.buttons
    assert (await table("press Confirm")).outcome == "Cosmic Horror"
    await play(table, "/cast fireball +2mana")


@pytest.mark.parametrize(
    ("system", "work", "spell"),
    [
        ("mana", "/mana bind spells:sleep", "sleep"),
        ("reagents", "/reagents prepare spell:sleep", "coax"),
        ("spellpoints", "/spellpoints study", "sleep"),
        ("stamina", "/stamina study", "sleep"),
    ],
)
async def test_a_cast_asks_before_it_wastes_unfinished_work(table, system, work, spell):
    gold = "gold:50" if system == "reagents" else ""
    await start(table, system, f"name:Al level:3 int:12 wis:12 {gold} spells:sleep, charm person")
    await play(table, work)
    asked = await table(f"/cast {spell}")
    assert asked.private and "Confirm" in asked.buttons
    await play(table, "/wait", f"/cast {spell}")


async def test_no_question_gives_a_dud_away(table):
    await start(table, "reagents", "name:Al level:3 int:12 gold:50 spells:sleep")
    await table("/reagents prepare spell:sleep place:field", dice=[20])
    assert (await play(table, "/wait", "/cast sleep")).outcome == "Dud"


async def test_an_elf_uses_mana_and_is_surprised_only_by_their_own_magic(table):
    assert "3/3 mana" in await start(table, "mana", "name:Lia class:elf level:3 int:13 spells:sleep")
    await play(table, "/items add name:Wand spells:sleep charges:3")
    for line in "/cast sleep free", "/cast sleep from wand":
        assert "Surprised" not in await play(table, line)
    assert "Surprised" in await table("/cast sleep +1mana", dice=[6, 6, 6])


async def test_a_dms_change_is_refused_in_another_unit_or_for_the_dead(table):
    await start(table, "mana", "name:Lia level:3 int:13 hp:5 points:0")
    assert refused(await table("/dm adjust by:+2hp", who="dm"), "not counted in “hp”")
    assert "2/3 mana" in await dm(table, "/dm adjust by:+2 mana")
    await dm(table, "/campaign set option:deaths-door value:on", "/hp change:-20 caster:Lia")
    assert refused(await table("/dm adjust what:hp by:+2", who="dm"), "is dead", "/hp change:=1")


async def test_a_cast_asks_before_it_wastes_a_rest_that_has_earned_nothing_yet(table):
    await start(table, "mana", "name:Zed level:3 int:12 points:1 spells:sleep")
    await play(table, "/rest kind:rest")
    await dm(table, "/dm time by:7h")
    assert refused(await table("/cast sleep +1mana"), "1 hour of rest to go")
