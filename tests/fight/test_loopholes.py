"""Ways in which a player could keep what they had spent, or slip out of what followed from a cast."""

import pytest

TABLE = """
/campaign start system:weaving
/campaign set option:spellpoints.biomana value:on
as ann
/caster create name:Ann class:fighter level:5 hp:40
as rex
/caster create name:Rex system:spellpoints level:7 int:16 wis:10 con:10 hp:20 points:0 spells:fireball, invisibility
as dave
/caster create name:Dave level:9 int:18 wis:12 hp:30 spells:haste, fireball, acid arrow
"""


@pytest.fixture
async def game(table):
    await table(TABLE)
    return table


@pytest.mark.parametrize("edit", ["system:weaving", "class:fighter"])
@pytest.mark.parametrize("spell", ["invisibility", "fireball"], ids=["before it falls", "after"])
async def test_a_change_of_class_is_no_way_out_of_biomana(game, spell, edit):
    await game(f"/cast {spell} biomana confirm", who="rex", dice=[1, 99])
    assert "Only a DM can change that class" in await game(f"/caster edit {edit}")
    assert (await game(f"/caster edit {edit} caster:Rex", who="dm")).posted


async def test_a_player_cannot_lengthen_a_biomana_spell(game):
    await game("/cast invisibility biomana confirm", who="rex", dice=[20])
    assert "only a DM can change its time" in await game("/ongoing add name:Invisibility lasts:3 days")


async def test_an_effect_that_is_taken_back_revives_the_spell_that_it_ended(game):
    await game("/cast haste on Ann", dice=[12])  # 3 rounds, and 1 a level.
    assert "Ended: Haste" in await game("/dm round count:7\n/dm amend effect:half", who="dm")
    assert "Haste" not in await game("/ongoing list")
    assert "Haste · 5 rounds" in await game("/dm amend effect:as rolled\n/ongoing list")


@pytest.mark.parametrize(("item", "rounds"), [("effect:Damage each round: 3 lasts:3 rounds", 2), ("lasts:3 rounds", 5)])
async def test_an_item_that_has_done_its_work_is_not_given_back(game, item, rounds):
    await game(f"/items add name:Flask {item}\n/items use name:flask on:Ann\nas dm\n/dm round count:{rounds}")
    assert "done its work already" in await game("/undo", who="dave")


async def test_a_spoiled_spell_deals_no_more_of_its_rounds_damage(game):
    await game("/cast acid arrow on Ann", dice=[12])
    await game("/dm round\n/dm interrupt", who="dm")
    assert "/apply entry:" not in await game("/recap", who="ann")
    assert (await game("/apply")).refused


async def test_a_drain_is_named_when_its_backfire_is_amended_away(game):
    backfire = await game("/cast fireball mod -12 fog", dice=[2])
    await game.press_id(backfire.custom_ids[0], who="dm")
    assert "took points for it" in await game("/dm amend value:+20")


async def test_a_cure_is_not_kept_by_retiring(game):
    await game("/hp -20\n/items add name:Elixir effect:Healing: 10\n/items use name:elixir\n/caster retire", who="ann")
    await game("/dm time by:30 days", who="dm")
    assert "only a DM" in await game("/caster use Ann\n/apply", who="ann")
