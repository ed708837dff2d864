"""Slots: changing a day's list, and what each edition allows of it."""

import pytest

from tests.files.exports import export, restore
from tests.systems.steps import dm, play, refused, start
from tests.systems.test_slots import ODO, third_edition

LIST = "/slots prepare spells:cure light wounds x2, bless x2, hold person"
EVOKER = "name:Ida level:3 int:12 school:evocation spells:magic missile, shield, cause fear, ray of enfeeblement"


@pytest.fixture
async def odo(table):
    await start(table, "slots", ODO)
    await play(table, LIST)
    return table


@pytest.mark.parametrize("typed", ["+aid, -bless", "+aid -bless", "-Bless, +Aid"])
async def test_signs_change_the_list_by_one_copy(odo, typed):
    changed = await play(odo, f"/slots prepare spells:{typed}")
    for part in "Cure Light Wounds 2/2, Bless 1/1", "Hold Person 1/1, Aid 1/1", "Dropped from the list: 1 of 2 Bless":
        assert part in changed


async def test_a_spaced_dash_is_a_bullet_and_a_new_list_names_what_it_dropped(odo):
    changed = await play(odo, "/slots prepare spells:- bless - aid")
    assert "Level 1: Bless 1/1, 4 empty" in changed
    assert "Dropped from the list: Cure Light Wounds x2, 1 of 2 Bless, Hold Person" in changed


async def test_changes_after_a_cast_add_up_in_the_next_days_list(odo):
    await play(odo, "/cast bless", "/slots prepare spells:+aid")
    assert "Odo has already cast today" in await play(odo, "/slots prepare spells:-bless x2, +command")
    assert "Bless 1/2" in await odo("/status")
    await play(odo, "/rest time:8h", "/wait")
    status = await odo("/status")
    assert "Cure Light Wounds 2/2, Command 1/1" in status and "Aid 1/1" in status and "Bless" not in status


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("+aid, bless", "before every spell"),
        ("-aid", "Aid is not in Odo's list"),
        ("+bless x2", "Leave out 1"),
        ("-bless x2, -hold person, -cure light wounds x2", "no spells"),
    ],
)
async def test_a_change_that_is_refused_leaves_the_list(odo, typed, why):
    assert refused(await odo(f"/slots prepare spells:{typed}"), why)
    assert "Cure Light Wounds 2/2, Bless 2/2" in await odo("/status")


async def test_every_bad_name_and_every_full_level_comes_at_once(odo):
    assert refused(await odo("/slots prepare spells:zorblax, bless, fireball, heal"), "zorblax", "Fireball", "Heal")
    assert refused(await odo("/slots prepare spells:bless x7, aid x6"), "Leave out 2", "Leave out 1")


async def test_a_change_drops_what_no_longer_fits_and_says_so(odo):
    changed = await play(odo, "/caster edit level:2", "/slots prepare spells:-bless, +command")
    assert "Dropped from the list: 1 of 2 Bless, Hold Person" in changed


async def test_the_bots_own_printout_pastes_back(table):
    await third_edition(table, "name:Ana class:cleric level:3 wis:14")
    await play(table, "/slots domains first:fire second:sun")
    first = await play(table, "/slots prepare spells:light x2, bless x2, burning hands, summon monster II")
    rows = "Level 0: Light 2/2, 2 empty Level 1: Bless 2/2, Burning Hands 1/1 (domain), 1 empty"
    assert rows in first
    await play(table, "/slots prepare spells:aid")
    again = await play(table, f"/slots prepare spells:{first.text.replace('¦', '')}")
    assert rows in again and "Summon Monster II 1/1" in again and "Dropped from the list: Aid" in again
    edited = await play(table, "/slots prepare spells:Level 1: Bless 0/2, Command, 1 empty Level 2: domain slot empty")
    assert "Level 1: Bless 2/2, Command 1/1" in edited


@pytest.mark.parametrize("prepared", ["cure light wounds", "cause light wounds"])
async def test_a_classic_priest_chooses_the_reverse_as_they_cast(table, prepared):
    await start(table, "mana", "name:Odo class:cleric level:4 wis:12")
    await play(table, f"/slots prepare spells:{prepared} x2")
    offered = {label for label, _ in await table.complete("/cast spell:")}
    assert {"Cure Light Wounds ⟨2/2 prepared⟩", "Cause Light Wounds ⟨2/2 prepared⟩"} <= offered
    await play(table, "/cast cause light wounds on the orc", "/cast cure light wounds")
    assert refused(await table("/cast cause light wounds"), "no Cause Light Wounds left")


async def test_a_classic_wizard_prepares_the_form_that_they_cast(table):
    await start(table, "mana", "name:Ida system:slots level:1 int:12 spells:light")
    await play(table, "/slots prepare spells:light")
    assert refused(await table("/cast light reversed"), "has not prepared")


async def test_a_higher_slot_holds_a_lower_spell_in_the_third_edition(table):
    await third_edition(table, "name:Ida level:3 int:10 spells:light")  # INT 10 reaches only level 0.
    made = await play(table, "/slots prepare spells:light x7")
    assert "Level 0: Light 4/4 Level 1: Light 2/2 Level 2: Light 1/1" in made and "In a higher slot: Light" in made
    assert refused(await table("/slots prepare spells:+light"), "No higher slot is free", "Leave out 1")
    await play(table, *["/cast light"] * 5)
    assert "Level 0: Light 0/4 Level 1: Light 1/2 Level 2: Light 1/1" in await table("/status")


async def test_a_school_spell_moves_over_to_leave_a_slot_for_a_lower_one(table):
    await third_edition(table, "name:Ida level:3 int:12 school:evocation spells:shield, scorching ray")
    made = await play(table, "/slots prepare spells:scorching ray, shield x4")
    assert "Level 2: Shield 1/1, Scorching Ray 1/1 (school)" in made


async def test_a_third_edition_specialist_chooses_their_barred_schools(table):
    assert "Choose 2 barred schools" in await third_edition(table, EVOKER)
    assert refused(await table("/spells add spells:sleep"), "/slots barred")
    for wrong in "first:illusion", "first:illusion second:illusion", "first:evocation second:illusion":
        assert refused(await table(f"/slots barred {wrong}"), "two different schools")
    chosen = await play(table, "/slots barred first:necromancy second:transmutation")
    assert "cannot cast Cause Fear and Ray of Enfeeblement" in chosen
    await play(table, "/spells add spells:sleep, mage armor", "/slots prepare spells:sleep", "/cast sleep")
    assert refused(await table("/slots prepare spells:cause fear"), "barred")
    assert refused(await table("/spells add spells:enlarge person"), "barred")
    assert "Choose 1 barred school" in await table("/caster edit school:divination\n/status")
    await play(table, "/slots barred first:illusion", "/slots prepare spells:cause fear")


async def test_the_second_edition_gives_no_choice_of_barred_schools(table):
    await start(table, "slots", "name:Ida level:1 int:16 school:invocation")
    assert refused(await table("/slots barred first:illusion second:necromancy"), "srd35")


async def test_forgetting_closes_a_spell_to_one_priest(odo):
    await play(odo, "/spells forget spell:bless")
    for line in "/cast bless", "/slots prepare spells:bless", "/spells learn spell:bless", "/cast bless reversed":
        assert refused(await odo(line), "closed to Odo", "/spells add")
    assert "Closed to them: Bless" in await odo("/spells list")
    assert "No longer fitting: Bless x2" in await odo("/status")
    await play(odo, "/caster create name:Ana class:cleric level:1 wis:12", "/slots prepare spells:bless", who="ana")
    assert (await restore(odo, await export(odo), "second")).posted
    assert refused(await odo("/cast bless", who="pat"), "closed to Odo")
    await play(odo, "/spells add spells:bless", "/cast bless")


async def test_closing_only_the_reverse_leaves_the_cure(table):
    await start(table, "mana", "name:Odo class:cleric level:4 wis:12")
    await play(table, "/slots prepare spells:cure light wounds x2")
    await dm(table, "/spells forget spell:cause light wounds caster:Odo")
    assert refused(await table("/cast cause light wounds"), "closed")
    await play(table, "/cast cure light wounds", "/spells add spells:cause light wounds", "/cast cause light wounds")


async def test_a_spell_closes_on_any_system_whose_priests_know_their_list(table):
    await start(table, "stamina", "name:Cor class:cleric level:1 wis:14 int:10")
    await play(table, "/spells forget spell:bless")
    assert refused(await table("/cast bless"), "closed")
    await play(table, "/undo", "/cast bless")
