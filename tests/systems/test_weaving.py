"""Spell Weaving: the pool, costs, slots and outcomes."""

import pytest

from bot.rules.model.plan import Check
from bot.rules.systems.weaving.system import Weaving
from tests.casters import caster

START = "/campaign start system:weaving\nas dave\n/caster create name:Dave wis:12 hp:14"
DAVE = f"{START} level:5 int:17 spells:fireball, sleep, web, magic missile, cone of cold"
MAGE = f"{START} level:12 int:18 spells:fireball, sleep, disintegrate"
ORDINALS = "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th"
SLOTS = """1, 2, 21, 32, 421, 422, 4321, 4332, 43321, 44322, 44433, 444441, 555442, 5554421, 5555521, 55555321,
    55555332, 555553321, 555553331, 555554332"""


async def test_pool_and_slots_at_every_level(table):
    await table(f"{START} level:20 int:18")
    pools = [1 + sum(range(level + 1)) for level in range(1, 21)]
    assert pools[:7] == [2, 4, 7, 11, 16, 22, 29]
    assert pools[11] == 79
    for level, (pool, row) in enumerate(zip(pools, SLOTS.split(","), strict=True), 1):
        slots = " · ".join(f"{name} {count}/{count}" for name, count in zip(ORDINALS, row.strip(), strict=False))
        sheet = await table(f"/caster edit level:{level}")
        assert f"{pool}/{pool} SP · Slots: {slots}" in sheet
        assert f"{pool}/{pool} SP · Slots: {slots} ·" not in sheet.text


async def test_a_spell_costs_twice_its_level(table):
    await table(f"{START} level:20 int:18 spells:sleep, fireball, time stop")
    for spell, cost, left in ("sleep", 2, 209), ("fireball", 6, 203), ("time stop", 18, 185):
        cast = await table(f"/cast {spell}")
        assert f"Cost {cost} ▰" in cast
        assert f"{left}/211" in cast


async def test_the_post_reads_as_a_sum(table):
    cast = await table(f"{DAVE}\n/cast fireball +2sp", dice=[14, 3, 5, 1, 6, 4])
    assert "Normal · Dave casts Fireball" in cast.public
    assert (
        "d20 14 Caster level 5 +2 Spell level 3 -3 Extra points +2 Total 15 A total of 6 to 21 is Normal" in cast.public
    )
    assert "Damage 5d6: 3 + 5 + 1 + 6 + 4 = 19" in cast.public
    assert "Cost 6 + 2 extra ▰▰▰▰▱▱▱▱ 8/16 SP · level 3 slots 0/1" in cast.public


async def test_an_odd_last_point_can_be_spent_and_no_more(table):
    await table(f"{DAVE} points:5")
    assert "costs 6 SP, and Dave has 5/16" in await table("/cast fireball")
    assert "costs 6 SP, and Dave has 5/16" in await table("/cast web +2sp")
    assert "0/16" in await table("/cast web +1sp")


async def test_out_of_slots_the_lowest_higher_one_is_offered_at_the_same_cost(table):
    await table(MAGE + "\n/cast fireball" * 4)
    offer = await table("/cast fireball")
    assert offer.private
    assert offer.buttons == ["Use a level 4 slot"]
    assert "49/79 SP · level 4 slots 3/4" in await table("press Use")
    assert "Use slot 4" in await table("/cast fireball slot 3")
    assert "43/79 SP · level 6 slots 0/1" in await table("/cast fireball slot 6")
    spent = await table("/cast disintegrate")
    assert "no level 6 slot left. /rest first" in spent
    assert spent.buttons == ["Rest for 8 hours"]


async def test_what_is_out_of_reach_is_refused(table):
    await table(DAVE)
    refusals = {
        "cone of cold": "Level 5 spells open at level 9",
        "web slot 1": "Use slot 2 to slot 3",
        "fireball slot 4": "Use slot 3.",
        "fireball +4sp": "Use +3sp or less",
        "light": "does not know Light",
        "cure light wounds": "is a priest spell",
    }
    for line, fix in refusals.items():
        assert fix in await table(f"/cast {line}")
    assert "Level 5 spells need INT 10" in await table("/caster edit level:9 int:9\n/cast cone of cold")
    assert "46/46" in await table("/status")


@pytest.mark.parametrize(
    ("die", "modifier", "outcome"),
    [
        *[(10, -11, "Backfire"), (10, -10, "Fizzle"), (10, -8, "Fizzle"), (10, -7, "Partial"), (10, -5, "Partial")],
        *[(10, -4, "Normal"), (10, 11, "Normal"), (10, 12, "Better"), (10, 14, "Better"), (10, 15, "Wow")],
        # A natural 1 takes the worse result.
        *[(1, -2, "Backfire"), (1, 1, "Fizzle"), (1, 5, "Partial"), (1, 19, "Partial")],
        *[(1, 20, "Normal"), (1, 30, "Normal")],
        # A natural 20 takes the better.
        *[(20, 7, "Wow"), (20, 4, "Better"), (20, -13, "Better"), (20, -14, "Normal"), (20, -30, "Normal")],
    ],
)
def test_outcome_table(die, modifier, outcome):
    assert Weaving.outcome(Check(1, 20, [], caster("weaving").tables.bands), die, modifier) == outcome


async def test_every_outcome_costs_the_same_and_only_those_that_work_roll_damage(table):
    await table(f"{DAVE}\nas dm")
    outcomes = {-10: "Backfire", -9: "Fizzle", -6: "Partial", 1: "Normal", 13: "Better", 16: "Wow"}
    for modifier, outcome in outcomes.items():
        cast = await table(f"/cast Dave: fireball mod {modifier:+} fate", dice=[10, 6, 6, 6, 6, 6])
        assert cast.outcome == outcome
        assert ("Damage 5d6: 6 + 6 + 6 + 6 + 6 = 30" in cast) == (outcome not in ("Backfire", "Fizzle"))
        assert ("halve" in cast) == (outcome == "Partial")
        assert "10/16 SP · level 3 slots 0/1" in cast
        assert "14/14 HP" in await table("/status caster:Dave")  # Suggested effects change no sheet.
        await table("/undo")


async def test_a_natural_roll_that_overrides_the_total_says_so(table):
    assert "A natural 20 makes it Better" in await table(f"{DAVE}\n/cast fireball", dice=[20])
    assert "A natural 1 makes it Partial" in await table("/cast sleep slow 4", dice=[1])


async def test_cancelling_pays_without_a_roll_and_voids_nothing(table):
    await table(f"{DAVE}\n/cast web", dice=[10])
    cancelled = await table("/weaving cancel spell:web")
    assert "8/16 SP · level 2 slots 0/2" in cancelled.public
    assert "d20" not in cancelled
    assert (await table("/log entry:3")).outcome == "Normal"
    assert "4/16 SP · level 3 slots 0/1" in await table("/weaving cancel spell:web")
    assert "no level 2 slot left" in await table("/weaving cancel spell:web")


async def test_an_interrupted_spell_stays_paid_for(table):
    spoiled = await table(f"{DAVE}\n/cast fireball\nas dm\n/dm interrupt")
    assert spoiled.outcome == "Interrupted"
    assert "Damage" not in spoiled
    assert "10/16 SP · Slots: 1st 4/4 · 2nd 2/2 · 3rd 0/1" in await table("/status caster:Dave")


async def test_a_scroll_costs_nothing_and_needs_no_roll(table):
    cast = await table(f"{DAVE}\n/cast disintegrate free")
    assert cast.outcome == "Success"
    assert "d20" not in cast
    assert "16/16 SP · Slots: 1st 4/4 · 2nd 2/2 · 3rd 1/1" in await table("/status")


async def test_a_new_level_comes_unspent_and_a_lost_one_stays_in_range(table):
    await table(f"{DAVE}\n/cast fireball")
    assert "16/22 SP · Slots: 1st 4/4 · 2nd 2/2 · 3rd 1/2" in await table("/caster edit level:6")
    assert "0/2 SP · Slots: 1st 1/1" in await table("/caster edit level:1")


async def test_the_dm_adjusts_slots_within_range(table):
    await table(f"{DAVE}\nas dm")
    assert "Now level 2 slots 0/2" in await table("/dm adjust by:-5 what:slot 2")
    assert "Now level 2 slots 2/2" in await table("/dm adjust by:+5 what:slot 2")
