"""Rulings that close a loophole, or that the articles leave open."""

import pytest

from tests.systems.steps import dm, play, refused, start


@pytest.mark.parametrize("system", ["weaving", "spellpoints", "stamina", "mana"])
async def test_level_12_to_1_to_12_refills_neither_the_pool_nor_hp(table, system):
    await start(table, system, "name:Dave level:12 int:16 wis:12 hp:40 points:1")
    await play(table, "/hp change:-30", "/caster edit level:1 hp:4", "/caster edit level:12 hp:40")
    status = await table("/status")
    assert " 1/" in status.text and "10/40 HP" in status


async def test_dice_in_a_casting_time_count_as_their_least(table):
    await start(table, "weaving", "name:Dave level:5 int:16 wis:12 spells:find familiar")
    assert "Instant -600" in await table("/cast find familiar instant")  # 2d12 hours is 120 rounds, at -5.


async def test_a_range_of_hours_is_too_long_for_biomana(table):
    await start(
        table, "spellpoints", "name:Dave level:9 int:16 wis:12 con:12 points:0 spells:find familiar", "biomana on"
    )
    assert refused(await table("/cast find familiar biomana"), "Choose a quicker spell")


async def test_a_component_counts_nothing_in_trickery_until_the_dm_rules(table):
    await start(table, "weaving", "name:Dave level:5 int:16 wis:12 spells:web, sleep")
    assert "Component: sand +1" in await table("/cast web with sand")
    assert "Component: sand +0" in await table("/cast web with sand, disguise sleep 1")


async def test_a_new_weaver_memorizes_up_to_the_limit_of_their_int(table):
    spells = "sleep, jump, shield, armor, light, erase, taunt"
    made = await start(table, "weaving", f"name:Dave level:1 int:9 wis:12 spells:{spells}")
    assert "INT 9 holds 6 spells of a level: Taunt" in made
    assert "Not memorized -5" in await table("/cast taunt")


async def test_a_bard_may_learn_the_priests_version_of_a_spell_on_both_lists(table):
    await start(table, "spellpoints", "name:Jim class:bard level:7 int:16 wis:12", "jack-of-all-spells on")
    assert "learns Light (priest)" in await table("/spells learn spell:Light (priest)", dice=[1])
    assert "Cost 3 priest spell" in await table("/odds Light (priest)")


async def test_a_next_cast_modifier_waits_for_a_finished_dose(table):
    await start(table, "reagents", "name:Ash level:1 int:12 gold:500 spells:sleep")
    await dm(table, "/dm modifier add value:+20 label:scarce to:cost until:next cast")
    prepare = "/reagents prepare spell:sleep"
    assert "Cost 70 gp" in await play(table, prepare, "/wake", prepare)
    assert "Cost 50 gp" in await play(table, "/wait", prepare)


async def test_a_failed_learning_roll_holds_across_a_change_of_system(table):
    await start(table, "weaving", "name:Dave level:5 int:12 wis:12")
    assert "fails to learn" in await table("/spells learn spell:web", dice=[100])
    await play(table, "/caster edit system:mana", "/spells learn spell:web", "/caster edit system:weaving")
    assert refused(await table("/cast web"), "does not know")
    assert refused(await table("/spells learn spell:web"), "could not learn")
