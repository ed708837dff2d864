"""Spellpoints: learning spells, and the bard's priest spells."""

from tests.systems.steps import dm, play, refused, start

JIM = "name:Jim class:bard level:6 int:14 wis:12"


async def test_a_failed_spell_can_be_tried_again_at_the_next_level(table):
    await start(table, "spellpoints", "name:Dave level:5 int:17 wis:14")
    assert "Dave learns Sleep" in await table("/spells learn spell:sleep", dice=[75])
    assert "Dave fails to learn Web" in await table("/spells learn spell:web", dice=[76])
    assert refused(await table("/spells learn spell:web"), "next level")
    assert refused(await table("/spells add spells:web"), "next level")
    await play(table, "/caster edit level:6")
    assert "Dave learns Web" in await table("/spells learn spell:web", dice=[1])


async def test_intelligence_limits_the_circle_and_the_spells_in_one(table):
    known = "sleep, light, shield, jump, alarm"
    await start(table, "spellpoints", f"name:Dave level:20 int:9 wis:14 spells:{known}")
    assert refused(await table("/spells learn spell:teleport"), "need INT 10")
    assert "Dave learns Identify" in await table("/spells learn spell:identify", dice=[35])
    assert refused(await table("/spells learn spell:magic missile"), "6 spells of each circle", "/spells forget")
    assert "Dave learns Web" in await table("/spells learn spell:web", dice=[35])


async def test_a_specialists_chances(table):
    await start(table, "spellpoints", "name:Morg level:9 int:17 wis:14 school:necromancy")
    assert "against 90%" in await table("/spells learn spell:animate dead")
    assert "against 60%" in await table("/spells learn spell:fireball")
    assert refused(await table("/spells learn spell:sleep"), "barred")
    await dm(table, "/campaign set option:spellpoints.semi-opposition value:on")
    assert "against 40%" in await table("/spells learn spell:sleep")


async def test_priest_spells_are_for_bards_with_the_option(table):
    await start(table, "spellpoints", JIM)
    assert refused(await table("/spells learn spell:bless"), "spellpoints.jack-of-all-spells")
    await dm(table, "/campaign set option:spellpoints.jack-of-all-spells value:on")
    learned = await table("/spells learn spell:bless", dice=[45])
    assert "Jim learns Bless" in learned and "against 45%" in learned
    assert refused(await table("/spells learn spell:flame strike"), "up to circle 4")
    await play(table, "/caster create name:Dave level:5 int:17 wis:14")
    assert refused(await table("/spells learn spell:bless"), "priest spell", "cannot learn")


async def test_a_bard_casts_priest_spells_dearly_and_at_half_level(table):
    await start(table, "spellpoints", f"{JIM} spells:bless, cure light wounds, prayer", "jack-of-all-spells on")
    first = await play(table, "/cast bless")
    assert "7/10" in first and "Cast at caster level 3" in first and "holy symbol" in first
    assert "holy symbol" not in await table("/odds cure light wounds")
    assert "1/10" in await play(table, "/cast bless")
    assert refused(await table("/cast bless"), "costs 12 SP")
    assert refused(await table("/cast prayer"), "Circle 3 opens at level 7")
    await dm(table, "/campaign set option:spellpoints.jack-of-all-spells value:off")
    assert refused(await table("/cast cure light wounds"), "spellpoints.jack-of-all-spells")
