"""Spellpoints: Biomana, and the days after it."""

import pytest

from tests.systems.steps import dm, play, refused, start

DAVE = "name:Dave level:5 int:17 wis:14 str:6 dex:7 con:10 points:0 spells:invisibility, fireball, sleep, alarm"
JIM = "name:Jim class:bard level:7 int:14 wis:10 str:9 dex:9 con:10 points:0 spells:wraithform, phantom steed"
ON = "biomana on"
DRAW = "/cast invisibility biomana confirm"
END = "/ongoing end name:invisibility"
COMA = [15, 50, 3]  # A failed save, a survived shock, and 3 + 2 hours.


async def test_what_biomana_refuses(table):
    await start(table, "spellpoints", DAVE)
    assert refused(await table(DRAW), "spellpoints.biomana")
    await dm(table, "/campaign set option:spellpoints.biomana value:on")
    assert refused(await table("/cast invisibility"), "Add biomana")
    assert refused(await table("/cast fireball biomana"), "costs 6", "can draw 5")
    assert refused(await table("/cast sleep biomana +1lvl"), "normal cost")
    await play(table, "/caster edit points:1")
    assert refused(await table(DRAW), "empty pool")
    await play(table, "/caster create name:Tom level:5 int:17 wis:14 points:0 spells:invisibility")
    assert refused(await table(DRAW), "/caster edit con:")


@pytest.mark.parametrize(("calling", "level"), [("wizard", 4), ("bard", 8)])
async def test_a_casting_time_of_two_rounds_needs_enough_levels(table, calling, level):
    await start(table, "spellpoints", f"name:Al class:{calling} level:{level} int:9 wis:9 con:9 points:0", ON)
    await dm(table, "/dm spell name:Dawdle level:1 casting-time:2 rounds")
    await play(table, "/spells add spells:dawdle")
    assert "chance of death" in await table("/odds dawdle biomana")
    await play(table, f"/caster edit level:{level - 1}")
    assert refused(await table("/odds dawdle biomana"), "quicker spell")


async def test_the_cost_is_normal_even_on_a_repeat_and_double_in_opposition(table):
    sheet = "name:Morg level:8 int:15 wis:14 con:10 school:necromancy spells:invisibility, fireball"
    await start(table, "spellpoints", sheet, ON, "semi-opposition on")
    await play(table, "/cast fireball", "/cast invisibility", "/spellpoints pack spells:invisibility")
    await play(table, "/caster edit points:0")
    odds = await table("/odds fireball biomana")
    assert "Cost 6 from Biomana" in odds and "Success 100%" in odds
    assert "Cost 8 from Biomana" in await table("/odds invisibility biomana")


async def test_dave_escapes_and_falls_into_a_coma(table):
    await start(table, "spellpoints", DAVE, ON)
    asked = await table("/cast invisibility biomana")
    assert refused(asked, "37.5% chance of death")  # 15 in 20 fail the save; CON 6 survives half the time.
    cast = await table("press Confirm", dice=COMA)
    for text in "Cost 4 from Biomana", "5 rounds at most", "When the spell ends, Dave falls into a coma for 5 hours":
        assert text in cast.public
    await dm(table, "/dm round count:4")
    assert "Invisibility" in await table("/status") and (await table("/cast sleep free")).posted
    assert refused(await table("/cast sleep biomana"), "still running")
    ended = await dm(table, "/dm round")
    assert "Dave falls into a coma for 5 hours" in ended and "5 days after waking" in ended
    assert "CON 10 → 1" in await table("/status")
    for line in "/cast sleep free", "/spellpoints study", "/spells learn spell:web":
        assert refused(await table(line), "in a coma", "/rest time:5 hours")
    await play(table, "/rest time:5 hours", "/wait")
    assert "coma" not in await table("/status")
    assert "STR 6 → 1" in await dm(table, "/dm time by:5d")
    assert "STR 6 → 2" in await dm(table, "/dm time by:1d")


async def test_a_made_save_weakens_and_each_day_of_rest_mends_one(table):
    await start(table, "spellpoints", DAVE, ON)
    cast = await table(DRAW, dice=[16])
    assert "collapses" in cast and "coma" not in cast
    assert "AC, saves and movement are 4 worse" in await play(table, END)
    await dm(table, "/dm time by:3d awake:true")
    assert "STR 6 → 1" in await table("/status")
    await play(table, "/rest time:16h kind:rest", "/wait", "/rest time:8h", "/wait")
    day = "11/22 SP · Fine, frail from Biomana (STR 6 → 2, DEX 7 → 2, CON 10 → 2, AC, saves and movement 3 worse)"
    assert day in await table("/status")
    odds = await table("/odds sleep")
    assert "Cogitation Day -2" in odds and "= 4" in odds
    assert "11/22 SP · Fine, frail from Biomana (CON 10 → 9)" in await dm(table, "/dm time by:7d")
    healed = await dm(table, "/dm time by:1d")
    assert "22/22 SP · Fine" in healed and "frail" not in healed


async def test_a_failed_shock_kills_until_a_dm_says_otherwise(table):
    await start(table, "spellpoints", DAVE, ON)
    assert "Dave dies" in await table(DRAW, dice=[15, 51])
    await dm(table, "/dm time by:20d")
    assert "0/22 SP · Dead" in await table("/status")
    for line in "/cast sleep", "/rest time:8h":
        assert refused(await table(line), "is dead", "what:death")
    assert "frail from Biomana" in await dm(table, "/dm adjust what:death by:-1")
    assert "11/22" in await play(table, "/rest time:8h", "/wait")


async def test_a_dm_can_end_the_coma_and_the_frailty(table):
    await start(table, "spellpoints", DAVE, ON)
    await table(DRAW, dice=COMA)
    await play(table, END)
    assert refused(await table("/cast sleep"), "/dm adjust what:coma by:-5")
    assert "Now The coma lasts 3 hours more" in await dm(table, "/dm adjust what:coma by:-2")
    assert "Now They are awake" in await dm(table, "/dm adjust what:coma by:-9")
    assert "Full recovery takes 14 days more" in await table("/status")
    assert "Now Full recovery takes 15 days more" in await dm(table, "/dm adjust what:frail days by:+1")
    await dm(table, "/dm adjust what:frail days by:-8")
    assert "STR 6 → 3" in await table("/status")
    assert "Now They have recovered" in await dm(table, "/dm adjust what:frail days by:-7")
    assert "frail" not in await table("/status")


async def test_a_spell_that_does_not_run_brings_the_collapse_at_once(table):
    await start(table, "spellpoints", f"{DAVE}, knock", ON)
    assert "The Biomana spell is over" in await table("/cast knock biomana confirm", dice=COMA)
    assert refused(await table("/cast sleep free"), "in a coma")


async def test_the_collapse_counts_from_the_spells_end_however_the_time_passes(table):
    await start(table, "spellpoints", DAVE, ON)
    await table(DRAW, dice=COMA)
    await dm(table, "/dm time by:2h")
    assert "The coma lasts 3 hours 5 minutes more" in await table("/status")


async def test_the_casters_own_clock_brings_the_collapse_while_the_spell_runs_on_another(table):
    await start(table, "spellpoints", DAVE, ON)
    await play(table, "/caster create name:Gar class:fighter level:1", who="gar")
    await table("/cast invisibility biomana confirm on Gar", dice=COMA, who="pat")
    assert "falls into a coma" in await play(table, "/rest time:10 min", "/wait")
    assert "Invisibility" in await table("/status caster:Gar")


async def test_undoing_the_spells_end_undoes_the_collapse(table):
    await start(table, "spellpoints", DAVE, ON)
    await table(DRAW, dice=COMA)
    await play(table, END)
    await dm(table, "/undo")
    assert "When the Biomana spell ends, Dave falls into a coma" in await table("/status")
    assert "falls into a coma" in await dm(table, "/dm interrupt entry:4")


@pytest.mark.parametrize(("spell", "wakes"), [("heal", True), ("restoration", True), ("cure light wounds", False)])
async def test_heal_or_restoration_wakes_them_and_leaves_them_frail(table, spell, wakes):
    await start(table, "spellpoints", DAVE, ON)
    await table(DRAW, dice=COMA)
    await play(table, END)
    await play(table, "/caster create name:Odo class:cleric level:14 wis:18", f"/slots prepare {spell}", who="odo")
    assert ("wakes from the coma" in await play(table, f"/cast {spell} on Dave")) == wakes
    status = await table("/status", who="pat")
    assert ("in a coma" in status) != wakes and "STR 6 → 1" in status


async def test_jim_lies_in_a_coma_for_ten_hours(table):
    await start(table, "spellpoints", JIM, ON)
    assert refused(await table("/cast wraithform biomana"), "70% chance of death")  # He needs 12 + 3.
    cast = await table("press Confirm", dice=[15])
    assert "6 rounds" in cast and "14 rounds" not in cast and "coma for 10 hours" in cast
    await dm(table, "/dm round count:5")
    assert "Wraithform" in await table("/status") and (await table("/cast sleep free")).posted
    ended = await dm(table, "/dm round")
    assert "Jim falls into a coma for 10 hours" in ended and "AC" not in ended
    assert refused(await table("/cast sleep free"), "/rest time:10 hours")
    assert "STR 9 → 1, DEX 9 → 1, CON 10 → 1" in await play(table, "/rest time:10h", "/wait")
    assert "14/14 SP · Fine, frail from Biomana (STR 9 → 2" in await dm(table, "/dm time by:1d")
    assert "Success 100%" in await table("/odds wraithform")


async def test_a_bard_who_fails_the_save_dies_and_cannot_undo_it(table):
    await start(table, "spellpoints", JIM, ON)
    cast = await table("/cast wraithform biomana confirm", dice=[14])
    assert cast.outcome == "Success" and "Jim dies" in cast and "System shock" not in cast
    assert refused(await table("/undo"), "only a DM")
    assert refused(await table("/undo refund:true", who="dm"), "no cost that can be refunded")
    assert "0/14 SP · Exhausted" in await dm(table, "/undo")


async def test_saves_and_system_shock_follow_the_second_edition(table):
    await start(table, "spellpoints", DAVE, ON)
    for sheet, chance in {
        "level:6 con:5": "48.8%",  # 13 in 20 fail, and CON 1 survives 25%.
        "level:11 con:18": "6.6%",  # 11 in 20, 88%.
        "level:16 con:14": "15%",  # 10 in 20, 70%.
        "class:bard level:4": "65%",
        "level:9": "55%",
        "level:13": "50%",
        "level:17": "45%",
    }.items():
        await play(table, f"/caster edit points:0 {sheet}")
        assert f"{chance} chance of death" in await table("/odds sleep biomana")
