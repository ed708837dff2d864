"""Reagents: cantrips, the purse, preparing doses and using them."""

import pytest

from bot.rules.core.errors import Refusal
from bot.rules.model import editions
from bot.rules.model.house import House
from bot.rules.model.slottables import SlotTable
from bot.rules.systems import houserules
from bot.rules.systems.reagents import cantrips
from bot.rules.systems.reagents.system import Reagents
from tests.casters import caster
from tests.systems.steps import dm, play, refused, start

ASH = "name:Ash level:5 int:14 hp:10 gold:1000 spells:fireball, web, sleep, shield"
PRICES = {
    "Sleep": "50",
    "Web": "100",
    "Fireball": "200",
    "Confusion": "400",
    "Teleport": "800",
    "Disintegrate": "1,500",
    "Delayed Blast Fireball": "3,000",
    "Clone": "5,000",
    "Wish": "10,000",
}


async def test_price_time_and_weight_at_every_level(table):
    await start(table, "reagents", f"name:Ash level:18 int:14 gold:21050 spells:{', '.join(PRICES)}", "time 1h")
    await dm(table, "/campaign set option:spell-list value:adnd")  # Its wizards reach level 9 spells.
    for level, (spell, price) in enumerate(PRICES.items(), 1):
        hours = f"{level} hour{'s' * (level > 1)}"
        assert f"A dose: {price} gp, {hours}, {2 * level} coins" in await table(f"/spells info spell:{spell}")
    made = await play(table, f"/reagents prepare spell:{', '.join(PRICES)}")
    assert "Cost 21,050 gp · 0 gp left" in made and "After 1 day 21 hours" in made
    assert "Weight to carry: 90 coins" in made
    await play(table, "/wait")
    assert "Weight: 90 coins" in await table("/reagents stock")


async def test_options(table):
    await start(table, "reagents", ASH, "price 150%", "time 1 day a level", "weight 3")
    assert "A dose: 300 gp, 3 days, 9 coins" in await table("/spells info spell:fireball")
    for option, value, why in [
        ("time", "9 min", "1 turn"),
        ("time", "25h", "1 day"),
        ("price", "-50%", "like 50%"),
        ("weight", "4", "2 or 3"),
        ("shelf-life", "soon", "not a length of time"),
    ]:
        assert refused(await table(f"/campaign set option:reagents.{option} value:{value}", who="dm"), why)


async def test_a_dose_is_for_one_spell_and_there_is_no_daily_limit(table):
    await start(table, "reagents", ASH)
    made = await play(table, "/reagents prepare spell:fireball doses:4")
    assert "Cost 800 gp · 200 gp left" in made and "After 2 hours" in made
    await play(table, "/wait")
    assert refused(await table("/cast web"), "/reagents prepare spell:Web")
    assert await table.complete("/cast spell:fi") == [("Fireball ⟨4 Fireball doses left⟩", "Fireball")]
    for _ in range(4):
        cast = await play(table, "/cast fireball")
        assert cast.outcome == "Success" and "Damage 5d6" in cast
    await dm(table, "/dm rest time:8h")
    assert refused(await table("/cast fireball"), "no dose of Fireball")


async def test_the_level_gate(table):
    await start(table, "reagents", ASH)
    await play(table, "/reagents boon spell:fireball", "/caster edit level:4")
    assert "Cost 1 dose" in await play(table, "/cast fireball")  # A dose that is made can still be cast.
    for line in "/reagents prepare spell:sleep, fireball", "/cast fireball":
        assert refused(await table(line), "Level 3 spells open at level 5")
    await play(table, "/cast fireball free")
    assert "0 doses · 1,000 gp" in await table("/reagents stock")


@pytest.mark.parametrize(("edition", "opens"), [("classic", 12), ("adnd", 12), ("srd35", 11)])
async def test_a_spell_level_opens_with_the_lists_wizard_table(table, edition, opens):
    await start(table, "reagents", f"name:Bo level:{opens - 1} int:16 gold:2000 spells:disintegrate")
    if edition != "classic":
        await dm(table, f"/campaign set option:spell-list value:{edition}")
    assert refused(await table("/reagents prepare spell:disintegrate"), f"open at level {opens}")
    await play(table, f"/caster edit level:{opens}", "/reagents prepare spell:disintegrate")


def test_a_dms_wizard_table_opens_the_levels():
    ash = caster("reagents", level=1, int=12)
    ash.house.slot_tables = {"wizard": SlotTable(((None, 1, 0, 1),) * 20)}
    ash.need_skill(ash.catalog.get("fireball"))
    with pytest.raises(Refusal, match="No wizard in this campaign reaches level 2"):
        ash.need_skill(ash.catalog.get("web"))


async def test_the_purse_and_the_dm_refuse_other_coins(table):
    await start(table, "reagents", ASH)
    for line in "change:+35sp", "change:-2 pp", "found:+10 silver":
        assert refused(await table(f"/reagents gold {line}"), "counted in gp")
    assert "1,035 gp" in await play(table, "/reagents gold change:+35gp")
    assert refused(await table("/dm adjust what:gold by:+35sp", who="dm"), "not counted in “sp”")
    assert "1,040 gp" in await dm(table, "/dm adjust what:gold by:+5 gp")


async def test_ways_to_write_an_order(table):
    await start(table, "reagents", ASH)
    for order in "sleep x3, web", "3 sleep, web", "3x Sleep; web.", "sleep 3, web", "sleep×2, web, sleep":
        assert "Sleep x3, Web x1 Cost 250 gp" in await play(table, f"/reagents prepare spell:{order}")
        await play(table, "/wake")


async def test_orders_that_are_refused_cost_nothing(table):
    await start(table, "reagents", ASH)
    for order, why in {
        "fireball x6": "costs 1,200 gp",
        "sleep x0": "at least one dose",
        "sleep x2 doses:2": "given twice",
        "2 sleep x3": "given twice",
        "sleep x501": "limit is 500",
        "sleep, light": "does not know Light",
        "spark": "needs no dose",
    }.items():
        assert refused(await table(f"/reagents prepare spell:{order}"), why)
    await play(table, "/caster edit book:false")
    assert refused(await table("/reagents prepare spell:sleep"), "book:true")
    await play(table, "/rest time:1h")
    assert refused(await table("/reagents prepare spell:sleep"), "/wait", "/wake")
    assert "0 doses · 1,000 gp" in await table("/reagents stock")


async def test_found_reagents_go_first_and_unfinished_doses_are_refunded(table):
    await start(table, "reagents", ASH)
    await play(table, "/reagents gold found:+250")
    assert "Cost 600 gp · 650 gp left" in await play(table, "/reagents prepare spell:fireball x3")
    await dm(table, "/dm time by:59m")
    hurt = await play(table, "/hp change:-1")
    assert "Ready: Fireball x1" in hurt and "400 gp refunded" in hurt
    assert "1 dose · 1,000 gp and 50 gp of found reagents" in await table("/reagents stock")


async def test_a_cast_can_use_a_dose_just_finished_and_a_refused_one_leaves_the_work_going(table):
    await start(table, "reagents", ASH)
    await play(table, "/reagents prepare spell:sleep, web")
    assert refused(await table("/cast sleep"), "no dose")
    await dm(table, "/dm time by:10m")
    cast = await play(table, "/cast sleep confirm")
    assert "Cost 1 dose" in cast and "100 gp refunded" in cast


async def test_the_purse(table):
    await start(table, "reagents", ASH)
    assert "1,000 gp → 2,500 gp" in await play(table, "/reagents gold change:+1,500 gp")
    assert "→ 5 gp" in await play(table, "/reagents gold change:=5")
    for options, why in ("", "Give change:"), ("change:-6", "Take away less"), ("change:6", "Say which way"):
        assert refused(await table(f"/reagents gold {options}"), why)
    assert refused(await table("/caster edit points:3"), "has no pool")
    await dm(table, "/campaign set option:sheets value:dm")
    for line in "/reagents gold change:+1", "/reagents boon spell:sleep":
        assert refused(await table(line), "only DMs change sheets")


async def test_a_cost_modifier_is_gold_on_each_dose(table):
    await start(table, "reagents", ASH)
    await dm(table, "/dm modifier add value:+20 label:scarce hops to:cost only:sleep")
    made = await play(table, "/reagents prepare spell:sleep x2, web")
    assert "+20 gp a dose: scarce hops" in made and "Cost 240 gp" in made


async def test_shelf_life_and_oldest_first(table):
    await start(table, "reagents", ASH, "shelf-life 1 week")
    await play(table, "/reagents prepare spell:sleep x2", "/wait")
    await dm(table, "/dm time by:3d", "/dm adjust what:dose sleep by:+1")
    assert "the oldest spoils in 3 days 23 hours 50 minutes" in await table("/reagents stock")
    await play(table, "/cast sleep")
    assert "the oldest spoils in 4 days Weight" in await table("/reagents stock")
    assert "1 dose and 1 spoiled" in await dm(table, "/dm time by:4d")
    await play(table, "/cast sleep")
    assert refused(await table("/cast sleep"), "that has not spoiled")
    assert "Weight: 2 coins" in await table("/reagents stock")
    assert "Sleep x1 0 doses · 900 gp" in await play(table, "/reagents discard spell:spoiled")


async def test_a_dose_given_during_preparation_takes_its_place_by_age(table):
    await start(table, "reagents", ASH, "shelf-life 1d", "time 1h")
    await play(table, "/reagents prepare spell:sleep, web")
    await dm(table, "/dm time by:2h", "/dm adjust what:dose sleep by:+1", "/dm time by:1h")
    assert "Sleep x2 · the oldest spoils in 22 hours" in await table("/reagents stock")


async def test_discarding(table):
    await start(table, "reagents", ASH)
    await play(table, "/reagents prepare spell:sleep x4, web", "/wait")
    assert refused(await table("/reagents discard spell:sleep doses:5"), "has 4 Sleep doses")
    assert refused(await table("/reagents discard spell:spoiled"), "has 0 spoiled doses")
    assert "Sleep x1 4 doses" in await play(table, "/reagents discard spell:sleep")
    assert "Sleep x2, Web x1 1 dose · 700 gp" in await play(table, "/reagents discard spell:sleep x2, web")


async def test_the_boon_comes_once(table):
    await start(table, "reagents", ASH)
    assert refused(await table("/reagents boon spell:sleep x2, web"), "2 doses at most")
    assert "Sleep x1, Shield x1 Weight to carry: 4 coins 2 doses · 1,000 gp" in await play(
        table, "/reagents boon spell:sleep, shield"
    )
    assert refused(await table("/reagents boon spell:web"), "only once")


async def test_named_and_not_for_sale_components(table):
    await start(table, "reagents", ASH)
    await dm(table, "/dm spell name:Fireball rare:Pyromycofusium", "/dm spell name:Web reagents:old twine")
    assert "takes" not in await play(table, "/reagents prepare spell:fireball, sleep")
    await dm(table, "/dm time by:1h", "/campaign set option:reagents.components value:on")
    assert "Sleep takes dried hops and dormouse fur" in await table("/spells info spell:sleep")
    assert "Web takes old twine" in await table("/spells info spell:web")
    assert refused(await table("/reagents prepare spell:fireball"), "not for sale", "what:component pyromycofusium")
    await dm(table, "/dm adjust what:component pyromycofusium by:2")
    assert refused(await table("/reagents prepare spell:fireball x3"), "not for sale")
    await play(table, "/reagents prepare spell:fireball x2")
    await dm(table, "/dm time by:30m")
    await play(table, "/wake")
    assert "Rare components: pyromycofusium x1" in await table("/reagents stock")


async def test_base_cantrips_are_free_and_come_with_their_spells(table):
    await start(table, "reagents", "name:Ash level:1 int:14 spells:fireball")
    for _ in range(3):
        cast = await play(table, "/cast spark at the lamp")
        assert cast.outcome == "Success" and "Cost nothing" in cast
    assert refused(await table("/cast glimmer"), "does not know Glimmer")
    await play(table, "/spells add spells:light", "/cast glimmer")
    await dm(table, "/dm spell name:Hum level:0", "/dm spell name:Dirge level:1 cantrip:Hum")
    assert "Cost nothing" in await play(table, "/spells add spells:dirge", "/cast hum")


@pytest.mark.parametrize("edition", editions.EDITIONS)
def test_every_spell_has_a_base_cantrip_that_can_be_cast(edition):
    catalog = Reagents.spec.catalog("wizard", House({**houserules.DEFAULTS, "spell-list": edition}))
    assert {catalog.get(cantrips.base_of(spell)).level for spell in catalog.ordered if spell.level} == {0}
    assert {cantrips.base_of(catalog.get(name)) for name in ("Fireball", "Delayed Blast Fireball")} == {"Spark"}


def test_every_magic_user_spell_has_one_to_three_named_components():
    own = [spell for spell in editions.class_list("classic", "wizard") if not spell.listed]
    assert [spell.name for spell in own if not 1 <= len(cantrips.ingredients(spell)) <= 3] == []


async def test_what_a_dm_can_adjust_and_refund(table):
    await start(table, "reagents", ASH)
    assert refused(await table("/dm adjust by:+1", who="dm"), "gold", "found reagents", "dose Sleep")
    assert "Now 0 doses · 0 gp" in await dm(table, "/dm adjust what:gold by:-5000")
    assert "75 gp of found reagents" in await dm(table, "/dm adjust what:found by:+75")
    assert "Now 3 Sleep doses left" in await dm(table, "/dm adjust what:dose sleep by:+3")
    await play(table, "/cast sleep", "/cast sleep")
    assert "2 Sleep doses left" in await dm(table, "/undo entry:6 refund:true")
    await play(table, "/spells forget spell:sleep")
    assert "Now 0 Sleep doses left" in await dm(table, "/dm adjust what:dose sleep by:-9")
