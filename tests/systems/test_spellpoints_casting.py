"""Spellpoints: what a cast costs, when it needs a check, and spellpoint spells."""

import re
from itertools import pairwise

import pytest

from tests.systems.steps import dm, play, refused, start

DAVE = "name:Dave level:5 int:17 wis:14 spells:fireball, lightning bolt, invisibility, sleep, cantrip, mana-missiles"
GREAT = "name:Morg level:20 int:15 wis:14 spells:fireball, phantom steed, haste, clairvoyance"


async def costs(table, line, times):
    """What each of several casts costs, by the pool's fall."""

    def points(answer):
        return int(re.search(r"(\d+)/\d+ SP", answer.text)[1])

    pools = [points(await table("/status"))] + [points(await play(table, f"/cast {line}")) for _ in range(times)]
    return [before - after for before, after in pairwise(pools)]


@pytest.mark.parametrize(
    ("rule", "mage", "invoker"),
    [
        ("add", [6, 9, 12, 15], [6, 6, 9, 12]),
        ("double", [6, 12, 24, 48], [6, 6, 12, 24]),
        ("off", [6, 6, 6, 6], [6, 6, 6, 6]),
    ],
)
async def test_casting_again(table, rule, mage, invoker):
    await start(table, "spellpoints", GREAT, *[f"repeat {rule}"] * (rule != "add"))
    assert await costs(table, "fireball", 4) == mage
    await play(table, "/caster create name:Vic level:20 int:15 wis:14 school:invoker spells:fireball, haste")
    assert await costs(table, "fireball", 4) == invoker
    assert await costs(table, "haste", 2) == mage[:2]


async def test_a_cast_that_cannot_be_paid_for_is_refused_and_not_counted(table):
    await start(table, "spellpoints", DAVE)
    assert "Cost 6 + 3 repeat" in await play(table, "/cast fireball", "/cast fireball")
    assert refused(await table("/cast fireball"), "costs 12 SP", "7/22")
    assert "Fireball x2" in await table("/status")


async def test_semi_opposition(table):
    await start(table, "spellpoints", f"{GREAT} school:necromancy")
    assert refused(await table("/cast phantom steed"), "barred", "spellpoints.semi-opposition")
    await dm(table, "/campaign set option:spellpoints.semi-opposition value:on")
    assert await costs(table, "phantom steed", 3) == [12, 24, 48]


async def test_own_school_and_lesser_divination_are_never_opposed(table):
    await start(table, "spellpoints", f"{GREAT} school:conjuration")
    assert await costs(table, "clairvoyance", 1) == [6]
    await play(table, "/caster edit school:abjuration")
    assert refused(await table("/cast phantom steed"), "barred")  # Conjuration and illusion.
    await play(table, "/caster edit school:illusion")
    assert await costs(table, "phantom steed", 2) == [6, 6]


async def test_daves_mighty_bolt(table):
    await start(table, "spellpoints", DAVE)
    odds = await table("/odds lightning bolt +5lvl")
    assert "Success 45%" in odds and "Wild Surge 55%" in odds
    bolt = await table("/cast lightning bolt +5lvl", dice=[9])
    assert bolt.outcome == "Success"
    assert "Casting high -5" in bolt and "10d6" in bolt and "Cost 6 + 15 casting high" in bolt and "1/22" in bolt
    await dm(table, "/dm rest time:8h")
    surge = await table("/cast lightning bolt +5lvl", dice=[10, 1])
    assert surge.outcome == "Wild Surge"
    assert "indignant goose" in surge and "1/22" in surge and "Damage" not in surge


async def test_without_surges_a_failed_check_fizzles(table):
    await start(table, "spellpoints", DAVE, "surge fizzle")
    cast = await table("/cast fireball +1lvl", dice=[14])
    assert cast.outcome == "Fizzle"
    assert "13/22" in cast and "d100" not in cast and "Damage" not in cast
    assert "45% chance of a Fizzle" in await table("/help topic:compare")  # WIS 12 - 1.


async def test_the_travelling_book(table):
    await start(table, "spellpoints", DAVE)
    assert "4 spells left behind" in await play(table, "/spellpoints pack spells:sleep, invisibility")
    assert "Fireball (left behind)" in await table("/spells list")
    assert "Wisdom" not in await play(table, "/cast sleep")
    cast = await table("/cast fireball", dice=[8])
    assert cast.outcome == "Success"
    assert "Outside the book -6" in cast and "Cost 6 x2 outside the book = 12" in cast and "8/22" in cast
    assert refused(await table("/spellpoints pack spells:web"), "does not know Web")
    await play(table, "/spells forget spell:fireball", "/spells add spells:fireball")
    assert "Fireball (left behind)" not in await table("/spells list")
    await play(table, "/spellpoints pack spells:all")
    assert "left behind" not in await table("/spells list")
    await play(table, "/caster edit book:false")
    assert "Outside the book -4" in await table("/odds invisibility")


async def test_every_cost_and_penalty_at_once(table):
    await start(table, "spellpoints", GREAT.replace("wis:14", "wis:25"), "cogitation-day on")
    await play(table, "/cast fireball", "/spellpoints pack spells:haste")
    await dm(table, "/dm time by:7d awake:true")
    cast = await table("/cast fireball +2lvl", dice=[8])
    assert "Cost (6 + 3 repeat + 6 casting high) x2 outside the book x2 Cogitation Day = 60" in cast
    assert "Needs at most 8" in cast  # 25 - 2 - 6 - 3 - 6
    assert cast.outcome == "Success"


async def test_modifiers_change_a_check_and_never_make_one(table):
    await start(table, "spellpoints", DAVE)
    await dm(table, "/dm modifier add value:-3 label:wind", "/dm modifier add value:+1 label:thin air to:cost")
    plain = await table("/cast sleep mod -20 drunk")
    assert plain.outcome == "Success"
    assert "d20" not in plain and "no roll for -20 drunk" in plain and "19/22" in plain
    assert "Needs at most 12" in await table("/cast invisibility +1lvl mod +2 calm")  # 14 - 1 + 2 - 3


async def test_gates(table):
    await start(table, "spellpoints", "name:Dave level:4 int:9 wis:14 spells:fireball, teleport")
    assert refused(await table("/cast fireball"), "Circle 3 opens at level 5")
    await play(table, "/caster edit level:9")
    assert refused(await table("/cast teleport"), "need INT 10")
    await play(table, "/caster create name:Jim class:bard level:1 int:18 wis:9 spells:sleep, limited wish")
    assert refused(await table("/cast sleep"), "Circle 1 opens at level 2")
    assert refused(await table("/cast limited wish"), "beyond any bard")
    assert (await table("/cast sleep free")).outcome == "Success"


async def test_mana_missiles(table):
    await start(table, "spellpoints", DAVE)
    for extra, damage, missiles, yards, feet in [
        ("", "1d4+1", 1, 30, 10),
        ("+1sp", "1d4+1", 1, 50, 15),
        ("+2sp", "2d6+2", 2, 70, 20),
        ("+4sp", "3d8+3", 3, 110, 30),
        ("+8sp", "5d12+5", 5, 190, 50),
        ("+10sp", "6d12+6", 6, 230, 60),
    ]:
        shown = (await table(f"/odds mana-missiles {extra}")).text.partition("One more point")[0]
        assert f"Damage {damage} {yards} yards · {feet}-foot cube Missiles {missiles} " in shown
    assert "16/22" in await play(table, "/cast Orin's Mana-Missiles +4sp")
    for level, missiles in (11, 1), (12, 2), (18, 3), (20, 3):
        await play(table, f"/caster edit level:{level}")
        assert f"Damage {missiles}d4+{missiles}" in await table("/odds mana-missiles")


async def test_only_spellpoint_spells_take_points_and_a_dm_can_write_one(table):
    await start(table, "spellpoints", DAVE)
    assert refused(await table("/cast fireball +2sp"), "+1lvl")
    await dm(table, "/dm spell name:Mana Lash level:2 effect:{1+points}d6 scaling:Reach {10+5*points} feet")
    cast = await play(table, "/spells add spells:mana lash", "/cast mana lash +3sp")
    assert "Damage 4d6" in cast and "Reach 25 feet" in cast and "15/22" in cast


@pytest.mark.parametrize(("rule", "expected"), [("off", [2, 3, 4]), ("on", [1, 2, 2]), ("free", [0, 0, 0])])
async def test_spelltrips(table, rule, expected):
    await start(table, "spellpoints", DAVE, *[f"spelltrips {rule}"] * (rule != "off"))
    assert await costs(table, "cantrip", 3) == expected


async def test_a_major_effect_is_one_point_while_the_cantrip_lasts(table):
    await start(table, "spellpoints", DAVE)
    assert refused(await table("/cast cantrip major"), "spellpoints.spelltrips")
    await dm(table, "/campaign set option:spellpoints.spelltrips value:on")
    assert refused(await table("/cast sleep major"), "only with the spell Cantrip")
    assert await costs(table, "cantrip major", 2) == [2, 1]
    await dm(table, "/dm time by:5h")
    assert await costs(table, "cantrip major", 1) == [3]
    assert "Major Effect needs the DM's approval" in await table("/dm inbox", who="dm")


async def test_a_named_unit(table):
    await start(table, "spellpoints", DAVE)
    assert refused(await table("/campaign set option:unit value:hp", who="dm"), "one word")
    await dm(table, "/campaign set option:unit value:Gilves")
    assert "18/22 Gilves" in await play(table, "/cast mana-missiles +2 gilves")
    assert await table.complete("/cast spell:fireb") == [("Fireball ⟨6 Gilves⟩", "Fireball")]


async def test_an_interrupted_cast_stays_paid_and_a_refund_gives_back_only_points(table):
    await start(table, "spellpoints", DAVE)
    await play(table, "/cast fireball", "/cast fireball", "/cast sleep")
    assert (await dm(table, "/dm interrupt")).outcome == "Interrupted"
    assert "14/22" in await dm(table, "/undo entry:4 refund:true")
    assert "Cost 6 + 6 repeat" in await table("/odds fireball")


async def test_what_a_dm_can_adjust(table):
    await start(table, "spellpoints", DAVE)
    await play(table, "/cast fireball", "/cast fireball")
    assert "Now 0 casts of Fireball" in await dm(table, "/dm adjust what:repeats fireball by:-5")
    assert "Cost 6 They have" in await table("/odds fireball")
    assert "10/25" in await dm(table, "/dm adjust what:maximum by:+3")
    assert "0/25 SP · Exhausted" in await dm(table, "/dm adjust by:-99")
    assert refused(await table("/dm adjust what:exhaustion by:-1", who="dm"), "First give one")
    assert "25/25 SP · Exhausted" in await dm(table, "/dm adjust by:+99")
    assert "25/25 SP · Fine" in await dm(table, "/dm adjust what:exhaustion by:-1")
