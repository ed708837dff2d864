"""The worked examples of the five articles, each played to its end. The figures are the articles' own.

Jim's Wraithform is in `test_spellpoints_biomana.py`, Dave's calendar in `test_spellpoints_cogitation_days.py`, and the
odds of the Chaos Conduit in `test_mana_conduit.py`.
"""

import pytest

from tests.systems.steps import dm, play, refused, start

# Spell Weaving.

WEAVER = "name:Dave level:12 int:18 wis:12 hp:30 spells:fireball, lightning bolt, sleep, disintegrate, confusion"


async def test_a_twelfth_level_mage_cannot_put_72_of_79_points_into_sixth_level_spells(table):
    assert "79/79 SP" in await start(table, "weaving", WEAVER)
    assert "67/79 SP" in await play(table, "/cast disintegrate")
    assert refused(await table("/cast disintegrate"), "no level 6 slot left")


async def test_his_fifth_fireball_takes_a_fourth_level_slot_and_still_costs_six(table):
    await start(table, "weaving", WEAVER)
    assert "55/79 SP" in await play(table, *["/cast fireball"] * 4)
    assert refused(await table("/cast fireball"), "no level 3 slot left")
    assert "49/79 SP" in await play(table, "press Use a level 4 slot")


@pytest.mark.parametrize(("rest", "left"), [("4h", 2), ("6.5h", 13), ("2h kind:study", 13)])
async def test_four_hours_of_sleep_give_nothing_and_the_others_half_of_the_whole_pool(table, rest, left):
    await start(table, "weaving", "name:Dave level:6 int:17 wis:12 points:2")
    assert f"{left}/22 SP" in await play(table, f"/rest time:{rest}", "/wait")


@pytest.mark.parametrize(
    ("sheet", "line", "modifiers"),
    [
        ("level:5", "fireball", ["Caster level 5 +2"]),
        ("level:9", "confusion", ["Caster level 9 +3", "Spell level 4 -4"]),
        ("armor:leather", "fireball", ["Leather -2"]),
        ("armor:full plate", "fireball", ["Full plate -10"]),
        ("armor:full plate +2", "fireball", ["Full plate +2 -8"]),
        ("shield:true", "fireball", ["No somatic component -4"]),
        ("str:9", "fireball minor green fireball", ["green fireball -2"]),
        ("str:9", "fireball major snowball", ["snowball -4"]),
        ("str:9", "sleep instant", ["Instant -5"]),
    ],
)
async def test_the_modifiers_that_the_article_works_out(table, sheet, line, modifiers):
    await start(table, "weaving", WEAVER)
    cast = await play(table, f"/caster edit {sheet}", f"/cast {line}")
    assert [each for each in modifiers if each not in cast] == []


async def test_the_spell_after_a_five_round_one_is_at_minus_five_unless_it_is_the_same(table):
    await start(table, "weaving", WEAVER)
    await play(table, "/cast fireball")
    assert "Chained" not in await play(table, "/cast fireball chain 5")
    assert "Chained casting -5" in await play(table, "/cast sleep chain 5")
    await play(table, "/caster multiclass class:cleric level:1", "/slots prepare spells:bless", "/cast bless")
    assert "Chained casting -1" in await play(table, "/cast sleep chain 1")


@pytest.mark.parametrize(
    ("spell", "components"),
    [
        ("fireball", ["sulphur", "a glow-worm", "a red dragon scale"]),
        ("lightning bolt", ["a glass rod", "a holy symbol", "a live eel"]),
    ],
)
async def test_components_worth_one_two_and_three(table, spell, components):
    await start(table, "weaving", WEAVER)
    for bonus, component in enumerate(components, 1):
        await play(table, f"/cast {spell} with {component}")
        await dm(table, f"/dm amend value:+{bonus} label:{component}")
        assert f"{component} (ruled) +{bonus}" in await table(f"/odds {spell} with {component}")


@pytest.mark.parametrize(
    "line", ["command silent", "power word kill silent", "finger of death still", "shocking grasp still"]
)
async def test_components_that_cannot_be_left_out(table, line):
    await start(table, "weaving", "name:Dave level:18 int:18 wis:12")
    spell = line.rpartition(" ")[0]
    if spell == "command":  # It is a priest's spell.
        await dm(table, "/dm spell name:Command level:1")
    await play(table, f"/spells add spells:{spell}")
    assert refused(await table(f"/cast {line}"), "cannot do without")


async def test_a_natural_twenty_at_plus_seven_is_a_wow_that_doubles_the_damage(table):
    await start(table, "weaving", WEAVER, "effects auto")
    await dm(table, "/caster create name:Gar class:fighter level:9 hp:60")
    cast = await table("/cast fireball at Gar +3sp slow 3", dice=[20, *[2] * 10])  # +4 - 3 + 3 + 3.
    assert cast.outcome == "Wow" and "27" in cast
    assert "20/60" in await dm(table, "/apply caster:Gar")


# Spellpoints.

DAVE = "name:Dave level:5 int:17 wis:14 str:9 dex:9 con:10 spells:fireball, lightning bolt, invisibility, cantrip"


async def test_dave_starts_with_four_points_and_has_twenty_two_at_fifth_level(table):
    assert "4/4 SP" in await start(table, "spellpoints", "name:Dave level:1 int:17 wis:14")
    for level, points in (2, 6), (3, 12), (5, 22):
        assert f"{points}/{points} SP" in await play(table, f"/caster edit level:{level}")


async def test_the_necromancers_phantom_steed_costs_twelve_and_then_twenty_four(table):
    sheet = "name:Morg level:7 int:15 wis:12 school:necromancy spells:phantom steed"
    assert "costs double" in await start(table, "spellpoints", sheet, "semi-opposition on")
    assert "27/39 SP" in await play(table, "/cast phantom steed")
    assert "3/39 SP" in await play(table, "/cast phantom steed")


async def test_daves_fireballs_cost_six_nine_twelve_and_fifteen(table):
    await start(table, "spellpoints", "name:Dave level:9 int:15 wis:14 spells:fireball")
    for left in 44, 35, 23, 8:
        assert f"{left}/50 SP" in await play(table, "/cast fireball")
    assert refused(await table("/cast fireball"), "costs 18")


async def test_dave_blasts_the_giant_spends_his_last_point_and_escapes_unseen(table):
    await start(table, "spellpoints", DAVE, "biomana on", "spelltrips on")
    bolt = await table("/cast lightning bolt +5lvl at the frost giant", dice=[9])  # WIS 14 - 5.
    assert "10d6" in bolt and "1/22 SP" in bolt
    assert "0/22 SP · Exhausted" in await play(table, "/cast cantrip")
    unseen = await table("/cast invisibility biomana confirm", dice=[1, 1, 2])
    assert "Cost 4 from Biomana" in unseen and "lasts 5 rounds" in unseen
    assert "coma" not in await dm(table, "/dm time by:4 minutes")
    assert "Dave falls into a coma for 4 hours" in await dm(table, "/dm time by:1 minute")
    await dm(table, "/dm time by:4 hours")
    assert "STR 9 → 1" in await dm(table, "/dm time by:4 days")
    assert "frail" in await dm(table, "/dm time by:8 days")
    assert "frail" not in await dm(table, "/dm time by:1 day")  # CON 10 is back from 1 after nine days.


async def test_dave_studies_for_six_hours_every_eight_days(table):
    await start(table, "spellpoints", DAVE, "cogitation-day on")
    assert "every 8 days, and takes 6 hours" in await table("/spellpoints cogitation-day")
    await dm(table, "/dm time by:8 days awake:true")
    assert "11/22 SP" in await table("/status")
    assert "After 6 hours" in await play(table, "/rest time:6h kind:study")
    assert "22/22 SP" in await play(table, "/wait")


async def test_a_sixth_level_bard_casts_a_priests_spell_as_a_third(table):
    await start(table, "spellpoints", "name:Jim class:bard level:6 int:14 wis:10 spells:bless", "jack-of-all-spells on")
    cast = await play(table, "/cast bless")
    for part in "Cast at caster level 3", "7/10 SP", "holy symbol", "may deny it":
        assert part in cast
    assert "1/10 SP" in await play(table, "/cast bless")


@pytest.mark.parametrize(
    ("level", "extra", "missiles", "reach"),
    [(6, "", "1d4+1", 30), (6, "+2sp", "2d6+2", 70), (6, "+4sp", "3d8+3", 110), (18, "+10sp", "8d12+8", 230)],
)
async def test_orins_mana_missiles(table, level, extra, missiles, reach):
    await start(table, "spellpoints", f"name:Orin level:{level} int:18 wis:10 spells:mana-missiles")
    cast = await play(table, f"/cast mana-missiles {extra}")
    assert missiles in cast.text and f"{reach} yards" in cast
    assert f"Missiles {missiles[0]} (fire up to 10 a round, with no other casting" in cast


async def test_one_gilve_makes_a_major_effect_and_two_a_first_circle_spell(table):
    await start(table, "spellpoints", f"{DAVE}, sleep", "spelltrips on")
    await dm(table, "/campaign set option:unit value:Gilves")
    assert "21/22 Gilves" in await play(table, "/cast cantrip")
    await dm(table, "/dm time by:4h")
    assert "20/22 Gilves" in await play(table, "/cast cantrip major # a banana")
    assert "Cantrip · 1 hour" in await table("/status")
    assert "18/22 Gilves" in await play(table, "/cast sleep")
    assert "15/22 Gilves" in await play(table, "/ongoing end name:cantrip", "/cast cantrip major")


# Reagents.


async def test_the_enchantress_needs_a_dose_of_each_spell(table):
    await start(table, "reagents", "name:Ena level:1 int:16 gold:100 spells:sleep, shield, magic missile")
    await play(table, "/reagents prepare spell:sleep, shield", "/wait", "/cast sleep")
    for spell in "sleep", "magic missile":
        assert refused(await table(f"/cast {spell}"), "no dose")
    await play(table, "/cast shield", "/reagents boon spell:magic missile", "/cast magic missile")


@pytest.mark.parametrize("spell", ["burning hands", "fireball", "delayed blast fireball"])
async def test_three_fire_spells_share_the_spark(table, spell):
    await start(table, "reagents", f"name:Ena level:1 int:16 spells:{spell}")
    assert "light a lamp" in await play(table, "/cast spark", "/cast spark")


async def test_a_third_level_spell_waits_for_fifth_level_and_for_the_mushroom(table):
    await start(table, "reagents", "name:Ena level:4 int:16 gold:200 spells:fireball", "components on")
    await dm(table, "/dm spell name:Fireball rare:pyromycofusium")
    assert refused(await table("/reagents prepare spell:fireball"), "open at level 5")
    await play(table, "/caster edit level:5")
    assert refused(await table("/reagents prepare spell:fireball"), "not for sale")
    await dm(table, "/dm adjust what:component pyromycofusium by:+1")
    assert "5d6" in await play(table, "/reagents prepare spell:fireball", "/wait", "/cast fireball")


# Stamina.


async def test_twenty_points_are_twenty_first_level_spells_and_a_night_gives_back_eight(table):
    await play(table, "/campaign start system:stamina")
    await table("/caster create name:Ben level:1 int:12 wis:10 spells:sleep, cone of cold", dice=[3], who="pat")
    assert refused(await table("/cast cone of cold"), "open at level 9")  # Though its 15 points are there.
    assert "0/20 SP" in await play(table, *["/cast sleep"] * 20)
    assert refused(await table("/cast sleep"), "0/20")
    assert "8/20 SP" in await play(table, "/rest time:8h", "/wait")


@pytest.mark.parametrize(("spell", "level"), [("web", 3), ("fireball", 5)])
async def test_a_wizard_still_needs_the_level_for_a_spell(table, spell, level):
    await start(table, "stamina", f"name:Ben level:{level - 1} int:12 wis:10 spells:{spell}")
    assert refused(await table(f"/cast {spell}"), f"open at level {level}")
    await play(table, f"/caster edit level:{level}", f"/cast {spell}")


# Mana.


async def test_two_spare_mana_and_an_hour_open_the_riddle_door(table):
    await start(table, "mana", "name:Zed level:5 int:12 points:2 spells:knock")
    await play(table, "/mana bind spells:knock", "/wait", "/caster edit book:false")
    cast = await play(table, "/cast knock at the riddle door")
    assert "Surprised" in cast and "0/5 mana" in cast


async def test_a_sixth_level_magic_user_binds_a_single_disintegrate(table):
    await start(table, "mana", "name:Zed level:6 int:12 spells:disintegrate, sleep")
    assert refused(await table("/mana bind spells:disintegrate, sleep"), "takes 7 mana")
    assert "0/6 mana" in await play(table, "/mana bind spells:disintegrate", "/wait", "/cast disintegrate")


async def test_an_armoured_caster_makes_up_the_difference_with_blood(table):
    await start(table, "mana", "name:Zed level:1 int:12 hp:6 spells:sleep")
    await play(table, "/caster edit encumbrance:3")
    cast = await table("/cast sleep +1mana +3hp", dice=[3, 3, 4])
    assert cast.outcome == "Success" and "Rolls 3 dice: 3, less 1 for a level 1 spell, plus 1 for mana" in cast
