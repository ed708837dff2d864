"""Damage that is shared or conditional, cures that come late, the dead, and undo."""

import random

import pytest

from tests.dm.seen import refused
from tests.improv import newest, on_disk

MISSILES = "/cast Dave: magic missile at {}, free level 9"  # 5d4+5.


async def test_shared_damage_is_asked_for_share_by_share(game):
    await game(MISSILES.format("Gar, Pip"), dice=[2] * 5)
    assert (await game("press Apply")).buttons == ["Gar", "Pip"]
    assert (await game("press Gar")).buttons == [str(share) for share in range(1, 16)]
    assert "60 → 51/60" in await game("press 9")
    assert refused(await game("/apply amount:7", who="pip"), "6 is left")
    assert (await game("/apply")).buttons[-1] == "6"
    assert "30 → 24/30" in await game("press 6")
    assert refused(await game("/apply entry:6 caster:Dave amount:1", who="dave"), "0 is left")


async def test_shares_are_held_to_the_roll_for_a_list_and_for_an_undo_of_an_undo(game):
    await game(MISSILES.format("Gar, Pip"), dice=[2] * 5)
    assert refused(await game("/apply caster:Gar, Pip amount:8"), "7 is left")
    await game("/apply caster:Gar amount:10\n/undo\n/apply caster:Pip amount:10")
    assert refused(await game("/undo entry:8"), "5 is left")


@pytest.mark.parametrize(("target", "is_asked"), [("Gar", False), ("Gar and the ogre", True)])
async def test_a_target_in_words_has_a_share_too(game, target, is_asked):
    await game(MISSILES.format(target), dice=[2] * 5)
    assert ("How much does Gar take" in await game("press Apply", who="gar")) == is_asked


async def test_apply_takes_several_names(game):
    await game("/cast Dave: fireball at the party, free level 5", dice=[2] * 5)
    applied = await game("/apply caster:Gar and Pip half:true")
    assert "55/60" in applied and "25/30" in applied and "Dave is hurt" not in applied


async def test_one_plain_damage_among_other_effects_can_be_applied(srd):
    cast = await srd("/cast Dave: disintegrate at Gar, Pip, free level 11", dice=[1] * 27)
    assert cast.buttons == ["Apply", "Damage on a save"]
    assert "60 → 38/60" in await srd("press Apply", who="gar")
    assert "30 → 25/30" in await srd("press Damage on a save", who="pip")
    await srd("/cast Dave: vampiric touch on Gar, free level 6", dice=[1] * 3, who="dm")
    assert "38 → 35/60" in await srd("press Apply")


async def test_chain_lightnings_roll_is_for_its_first_target(game):
    await game("/cast Dave: chain lightning at Gar, Pip, free level 12", dice=[1] * 12)
    assert refused(await game("press Apply", who="pip"), "For Pip, give amount:")
    assert "60 → 48/60" in await game("press Apply", who="dm")
    assert "30 → 19/30" in await game("/apply amount:11", who="pip")


@pytest.mark.parametrize(("button", "left"), [("Half", 1), ("Apply", 0)])
async def test_a_halved_harm_leaves_one_hit_point(srd, button, left):
    await srd("/cast Dave: harm on Pip, free level 11")
    assert f"30 → {left}/30" in await srd(f"press {button}")


@pytest.mark.parametrize(
    ("waits", "is_allowed"), [("59m caster:Gar", True), ("1h caster:Gar", False), ("1d caster:Dave", True)]
)
async def test_after_an_hour_of_the_targets_time_only_a_dm_applies_a_cure(game, waits, is_allowed):
    await game(f"/hp Gar: -20\n/cast Dave: cure light wounds on Gar, free\n/dm time by:{waits}")
    assert (await game("/apply", who="gar")).posted == is_allowed
    assert (await game("/apply entry:7", who="dm")).posted != is_allowed


async def test_a_cure_cannot_be_kept_for_its_caster_by_aiming_it_at_another(game):
    await game("/hp Dave: -9\n/cast Dave: cure light wounds on Gar, free\n/dm time by:1h caster:Dave")
    assert refused(await game("/apply entry:7 caster:Dave", who="dave"), "only a DM")


async def test_the_dead_stay_dead_until_a_dm_sets_their_hit_points(game):
    await game("/campaign set option:deaths-door value:on")
    assert "Pip is dead" in await game("/hp -45", who="pip")
    for line in "/hp +5", "/hp =5":
        assert refused(await game(line), "Pip is dead")
    assert "-10 → -10/30" in await game("/hp =1d4")
    assert "-10 → -10/30" in await game("as dm\n/cast Dave: heal on Pip, free\n/apply")
    assert "-10 → 5/30" in await game("/hp Pip: =5")


async def test_a_name_picks_whose_hit_points_change(game):
    await game("/caster create name:Hodge class:fighter level:3 hp:19", who="gar")
    assert (await game("/hp -4 on Gar")).buttons == ["Change Gar", "Change Hodge, with that reason"]
    assert "60 → 56/60" in await game("press Change Gar")
    assert "56 → 10/60" in await game("/hp Gar: =10")
    assert refused(await game("/hp -1 poison (DM only)"), "secrecy")


HEALER = """
as odo
/caster create name:Odo class:cleric level:14 int:10 wis:18 hp:99 system:{}
/items add name:Salve effect:Healing: 7 charges:3
/caster create name:Ann class:fighter level:9 hp:99
/hp Odo: -90
/hp Ann: -90
"""
READY = {"slots": "/slots prepare spells:heal x2 caster:Odo", "stamina": "/roll d4"}


async def test_a_cast_is_not_undone_while_its_apply_stands_and_a_cure_heals_one(game):
    await game(HEALER.format("slots") + READY["slots"] + "\n/cast Odo: heal on Ann, Odo\n/apply caster:Ann")
    assert refused(await game("/undo entry:12"), "Undo #13 first")
    await game("/undo\n/apply caster:Odo")
    assert refused(await game("/undo entry:14"), "applied already, by #15")
    assert "Undone #12" in await game("/undo entry:15\n/undo entry:12")
    assert refused(await game("/undo entry:14"), "#12 has been amended or undone")


def heals_paid(sheet, system):
    """Stamina asks 21 points for a level 6 spell."""
    spent = sheet["castings"]["1"]["states"][system].get("spent")
    return 0 if not spent else spent // 21 if system == "stamina" else spent.get("spells", {}).get("Heal", 0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", READY)
async def test_no_order_of_cast_apply_undo_and_redo_gains_anything(game, system, seed):
    """Each wound that has gone was paid for: 7 points by a charge, or one character's whole wound by a Heal."""
    await game(HEALER.format(system) + READY[system] + "\n/roll d6")  # A bare `/undo` cannot get past the roll.
    rng, first, most_healed = random.Random(seed), newest(game) + 1, 0
    for _ in range(120):
        name, entry = rng.choice(["Odo", "Ann"]), max(first, newest(game) - rng.choice([0, 0, 1, 1, 2, 3]))
        casts = f"/cast Odo: heal on {name}", f"/items use name:salve on:{rng.choice([name, 'Odo, Ann'])} caster:Odo"
        applies = f"/apply caster:{name}", f"/apply entry:{entry} caster:{name}"
        await game(rng.choice([rng.choice(casts), *applies, "/undo", *[f"/undo entry:{entry}"] * 3]))
        sheets = {doc["name"]: doc for (kind, _), doc in on_disk(game).items() if kind == "caster"}
        healed = sorted((90 - sheets[each].get("wounds", 0) for each in ("Odo", "Ann")), reverse=True)
        by_salve = sum(healed[heals_paid(sheets["Odo"], system) :])
        assert by_salve <= 7 * sheets["Odo"]["items"]["salve"].get("spent", 0)
        most_healed = max(most_healed, sum(healed))
    assert most_healed
