"""Wands and scrolls."""

from tests.dm.seen import refused

WAND = "/items add name:Wand of Fire spells:fireball x2, burning hands charges:5 level:6"


async def test_anyone_can_use_an_item_at_its_own_level_and_cost(game):
    cast = await game(f"{WAND}\n/cast fireball from wand at the ogre", who="grunt")
    assert "Damage 6d6" in cast and "3/5 charges" in cast and "d20" not in cast
    assert "2/5 charges" in await game("/cast burning hands using my wand")
    assert "Cost 2 charges of Wand of Fire They have 2/5 charges" in await game("/odds fireball from fire")
    await game("/cast fireball from wand")
    assert refused(await game("/cast burning hands from wand"), "0/5 charges")
    assert "4/5 charges" in await game("/items edit name:wand left:4")


async def test_an_item_costs_a_caster_nothing(game):
    await game(f"{WAND}\n/cast fireball from wand", who="dave")
    assert "29/29" in await game("/status")
    assert refused(await game("/cast fireball +2sp from wand"), "no cost")


async def test_a_one_charge_item_is_gone_and_comes_back_with_an_undo(game):
    await game("/items add name:Scroll spells:lightning bolt level:9", who="dave")
    await game("/items add name:Scroll spells:web")
    assert "Damage 9d6" in await game("/cast lightning bolt from scroll")
    assert "Lightning Bolt" not in await game("/items list")
    assert (await game("/cast lightning bolt from scroll")).buttons == ["Cast it free"]
    await game("/undo", who="dm")
    assert "Scroll: 1 left · level 9 · Lightning Bolt" in await game("/items list", who="dave")


async def test_a_refund_gives_the_charges_back(game):
    await game(f"{WAND}\n/cast fireball from wand", who="grunt")
    assert "5/5 charges" in await game("/undo refund:true", who="dm")


async def test_a_daily_item_refills_with_a_nights_sleep(game):
    await game("/items add name:Ring spells:light daily:true\n/cast light from ring\n/rest 4h\n/wait", who="grunt")
    assert refused(await game("/cast light from ring"), "A night's sleep refills it")
    assert (await game("/rest 8h\n/wait\n/cast light from ring")).posted


async def test_a_spell_that_is_only_in_an_item_is_offered_from_it(game):
    await game(WAND, who="dave")
    assert (await game("/cast burning hands")).buttons == ["From Wand of Fire"]
    assert "4/5 charges" in await game("press From")
    assert "Burning Hands from Wand of Fire" in [value for _, value in await game.complete("/cast bur")]
    assert await game.complete("/items remove name:") == [("Wand of Fire ⟨4/5 charges⟩", "Wand of Fire")]


async def test_free_takes_a_level(game):
    assert "Damage 9d6" in await game("/cast lightning bolt free level 9", who="dave")


async def test_an_item_works_for_a_holder_on_another_list(game):
    await game("/caster create name:Zed level:5 system:mana int:13", who="zed")
    await game("/items add name:Wand spells:chill touch charges:3\n/items give name:wand to:Zed", who="dave")
    assert "Zed casts Chill Touch" in await game("/cast chill touch from wand", who="zed")
    assert "Wand" not in await game("/items list", who="dave")


async def test_loot_does_not_name_an_npc_that_is_not_met(game):
    assert not (await game(f"{WAND} caster:Mordax")).posted
    given = await game("/items give name:wand to:Grunt caster:Mordax")
    assert "Grunt gains Wand of Fire" in given.public
    for seen in given.public, await game("/log entry:9", who="grunt"), await game("/log csv:true"):
        assert "Mordax" not in seen.text + "".join(file.read_text("utf-8") for file in seen.files)


async def test_charges_do_not_give_a_secret_cast_away(game):
    await game(f"{WAND}\n/cast fireball from wand secret\n/rest 8h\n/wait", who="dave")
    assert "3/5" not in (await game("/cast burning hands from wand")).public
    for line in "/items list caster:Dave", "/status caster:Dave":
        assert "2/5" not in await game(line, who="grunt")
    await game("/caster reveal", who="dave")
    assert "2/5" in await game("/items list caster:Dave", who="grunt")


async def test_items_follow_sheets_dm_and_belong_to_their_holder(game):
    await game(WAND, who="dave")
    assert refused(await game("/items give name:wand to:Grunt caster:Dave", who="grunt"), "not your character")
    await game("/campaign set option:sheets value:dm", who="dm")
    for line in WAND, "/items edit name:wand charges:99", "/items give name:wand to:Grunt", "/items remove name:wand":
        assert refused(await game(line, who="dave"), "only DMs")
    assert (await game("/cast fireball from wand")).posted


async def test_a_cost_beyond_the_charges_is_refused(game):
    assert refused(await game("/items add name:Wand spells:fireball x2", who="dave"), "Give charges:")
