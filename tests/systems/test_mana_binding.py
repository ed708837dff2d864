"""Mana: the pool, and binding spells."""

from tests.systems.steps import dm, play, refused, start

ZED = "name:Zed level:5 int:10 hp:8 spells:sleep, web, fireball, magic missile"


async def test_several_spells_in_one_hour_lower_the_maximum_until_they_are_cast(table):
    assert "5/5 mana" in await start(table, "mana", ZED)
    begun = await play(table, "/mana bind spells:sleep, fireball")
    assert "1/5 mana" in begun and "After 1 hour" in begun
    assert "1/1 mana · bound: Sleep and Fireball" in await play(table, "/wait")
    await dm(table, "/dm time by:9d")
    assert "1/1 mana · bound: Sleep and Fireball" in await table("/status")
    assert await table.complete("/cast spell:fi") == [("Fireball ⟨bound⟩", "Fireball")]
    await play(table, "/caster edit book:false")
    assert "Success 100%" in await table("/odds fireball")
    cast = await play(table, "/cast fireball")
    assert cast.outcome == "Success"
    assert "Damage 5d6" in cast and "1/4 mana" in cast and "Surprised" in cast and "Conduit" not in cast
    assert "1/5 mana" in await play(table, "/mana release spell:sleep")


async def test_what_binding_refuses(table):
    await start(table, "mana", ZED)
    await play(table, "/mana bind spells:sleep")
    assert refused(await table("/mana bind spells:web"), "/wait", "/wake")
    await play(table, "/wait")
    for spells, why in {
        "sleep": "cannot be bound twice",
        "web, web": "cannot be bound twice",
        "web, fireball": "takes 5 mana, and Zed has 4/4",
        "light": "does not know Light",
    }.items():
        assert refused(await table(f"/mana bind spells:{spells}"), why)
    assert refused(await table("/mana release spell:web"), "Web is not bound")
    await play(table, "/caster edit book:false")
    assert refused(await table("/mana bind spells:web"), "book:true")
    assert refused(await table("/cast web"), "An unbound cast needs the spellbook")


async def test_an_hour_cut_short_gives_the_mana_back(table):
    await start(table, "mana", ZED)
    for cut in "/wake", "/hp change:-1", "/cast sleep confirm":
        await play(table, "/mana bind spells:web, fireball")
        await dm(table, "/dm time by:59m")
        assert "ends their binding after 59 minutes" in await play(table, cut)
        status = await table("/status")
        assert "5/5 mana" in status and "bound" not in status


async def test_level_six_binds_disintegrate_and_casts_it_lightly_laden(table):
    await start(table, "mana", "name:Yan level:6 int:13 spells:disintegrate")
    await play(table, "/mana bind spells:disintegrate", "/wait", "/caster edit encumbrance:2")
    heavy = await table("/cast disintegrate")
    assert refused(heavy, "light encumbrance") and heavy.buttons == ["Cast unbound"]
    assert "0/6 mana" in await play(table, "/caster edit encumbrance:1", "/cast disintegrate")


async def test_offering_mana_for_a_bound_spell_asks_which_was_meant(table):
    await start(table, "mana", ZED)
    await play(table, "/mana bind spells:sleep", "/wait")
    assert refused(await table("/cast sleep +1mana"), "Sleep is bound")
    unbound = await table("press Cast unbound", dice=[4, 4, 4])
    assert unbound.outcome == "Success" and "3/4 mana · bound: Sleep" in unbound
    assert refused(await table("/cast sleep +2hp at the ogre"), "Sleep is bound")
    bound = await table("press Use the binding")
    assert "3/5 mana" in bound and "the ogre" in bound
    assert "8/8 HP" in await table("/status")


async def test_only_eight_hours_refill_the_pool(table):
    await start(table, "mana", f"{ZED} points:1")
    await dm(table, "/dm time by:2d awake:true", "/dm rest time:7h59")
    assert "1/5" in await play(table, "/rest time:4h kind:rest", "/wait")
    assert "5/5" in await play(table, "/rest time:8h kind:rest", "/wait")
    await dm(table, "/dm adjust by:-5", "/dm rest time:5h interrupted:true")
    assert "0/5" in await table("/status")
    assert "5/5" in await dm(table, "/dm rest time:3h")
    assert refused(await table("/rest time:8h kind:study"), "kind:sleep or kind:rest")


async def test_a_binding_goes_with_its_spell_or_with_the_levels_that_held_it(table):
    await start(table, "mana", ZED)
    await play(table, "/mana bind spells:sleep, magic missile, fireball", "/wait", "/spells forget spell:sleep")
    assert "0/1 mana · bound: Magic Missile and Fireball" in await table("/status")
    assert "1/2 mana" in await play(table, "/caster edit level:6")
    await play(table, "/caster edit level:2")
    assert "0/1 mana · bound: Magic Missile Character Level 2" in await table("/status")


async def test_refunds(table):
    await start(table, "mana", ZED)
    await play(table, "/mana bind spells:web", "/wait", "/cast web", "/cast sleep +2mana +3hp")
    assert "1/3 mana · bound: Web" in await dm(table, "/undo entry:5 refund:true")
    assert "3/3 mana · bound: Web · 8/8 HP" in await dm(table, "/undo entry:6 refund:true")


async def test_what_a_dm_can_adjust(table):
    await start(table, "mana", ZED)
    assert "2/2 mana · bound: Fireball" in await dm(table, "/dm adjust what:binding fireball by:+1")
    assert "1/1 mana" in await dm(table, "/dm adjust what:maximum by:-1")
    assert refused(await table("/dm adjust what:binding web by:+1", who="dm"), "more than the maximum")
    assert "1/4 mana" in await dm(table, "/dm adjust what:binding fireball by:-1")
    assert "4/4 mana" in await dm(table, "/dm adjust what:mana by:+9")
