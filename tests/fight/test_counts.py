"""Running spells that count, and temporary hit points."""

import pytest

from tests.dm.seen import refused
from tests.ongoing.reading import running

AID = "/cast Gar: aid on me, free level 3"  # 1d8, for 4 rounds.


async def test_stoneskin_runs_with_its_roll_and_ends_at_nothing(game):
    await game("/cast stoneskin on Gar", dice=[12, 2], who="dave")
    assert await running(game) == ["Gar: Stoneskin · 6 left · from Dave"]
    assert refused(await game("/ongoing use name:stoneskin", who="pip"), "Only its caster")
    assert "1 left" in (await game("/ongoing use name:stone count:5", who="gar")).public
    ended = await game("/ongoing use name:stoneskin count:3", who="dave")
    assert "Stoneskin on Gar ends" in ended and "2 too few" in ended and await running(game) == []
    assert "Later entries depend on it: #8" in await game("/undo entry:7", who="gar")
    await game("as dm\n/undo\n/undo")
    assert await running(game) == ["Gar: Stoneskin · 6 left · from Dave"]


async def test_each_target_has_a_count_of_their_own(game):
    await game("/cast stoneskin on Gar, Pip", dice=[12, 2], who="dave")
    assert refused(await game("/ongoing use name:stoneskin"), "Say whose")
    await game("/ongoing use name:stoneskin on:Gar count:2\nas pip\n/ongoing use name:stoneskin")
    assert [line.split(" · ")[1] for line in await running(game)] == ["4 left", "5 left"]


async def test_mirror_image_makes_at_most_eight(game):
    assert "= 10, so 8" in await game("/cast Dave: mirror image, free level 18", dice=[4])
    assert "8 left" in await game("/ongoing list")


async def test_anything_can_be_given_a_count(game):
    assert "Arrows on Pip · 20 left" in await game("/ongoing add name:Arrows count:20", who="pip")
    await game("/ongoing add name:Torch lasts:1h\n/ongoing use name:arrows count:3")
    assert refused(await game("/ongoing use name:torch"), "no count")
    assert [value for _, value in await game.complete("/ongoing use name:")] == ["Arrows"]
    await game("/ongoing add name:Torch count:2")
    assert await running(game) == ["Pip: Arrows · 17 left", "Pip: Torch · 2 left · 1 hour"]


async def test_an_npcs_count_is_for_dms_and_its_end_for_everyone(game):
    await game("/cast Mordax: stoneskin", dice=[12, 1])
    assert not (await game("/ongoing use name:stoneskin count:6")).posted
    assert await running(game, "gar") == ["Mordax: Stoneskin"]
    assert refused(await game("/ongoing use name:stoneskin"), "Only a DM")
    ended = await game("/ongoing use name:stoneskin", who="dm")
    assert "Mordax's Stoneskin ends" in ended.public and "Used" not in ended.public


async def test_damage_takes_temporary_hit_points_first_and_an_undo_restores_both(game):
    await game(AID, dice=[5])
    hurt = await game("/hp -7", who="gar")
    assert "60 → 58/60 HP" in hurt and "5 → 0 temporary HP from Aid" in hurt
    assert await running(game) == ["Gar: Aid · 0 temporary HP · 4 rounds"]
    assert "60/60" in await game("/undo")
    assert "5 → 2 temporary HP" in await game("/hp -3")
    await game("/dm round count:4", who="dm")
    assert "60 → 59/60" in await game("/hp -1", who="gar")


async def test_two_wounds_to_temporary_hit_points_are_undone_in_order(game):
    await game(AID, dice=[5])
    await game("as gar\n/hp -1\n/hp -2")
    assert "Later entries depend on it: #8" in await game("/undo entry:7")


async def test_apply_takes_them_too_and_healing_and_setting_do_not(game):
    await game(AID, dice=[8])
    await game("/cast Dave: magic missile at Gar, free level 1", dice=[2])
    assert "8 → 5 temporary HP" in await game("/apply")
    await game("/hp Gar: =50\n/hp Gar: +3")
    assert "5 temporary HP" in await game("/ongoing list")


async def test_hp_gives_temporary_hit_points_which_end_at_nothing(game):
    assert "0 → 5 temporary HP" in await game("/hp +5 temp", who="dave")
    assert "5 → 7 temporary HP" in await game("/hp +2 temp")
    assert "28/30" in await game("/cast sleep +2hp", dice=[12])  # A sacrifice takes real ones.
    assert "7 left" in await game("/ongoing list")
    assert "28 → 27/30" in await game("/hp -8")
    assert "Temporary" not in await game("/ongoing list")
    assert refused(await game("/hp -1 temp"), "0 temporary HP")


async def test_a_spell_on_a_stranger_gives_its_caster_no_hit_points(game):
    await game("/cast Gar: aid on the guard, free", dice=[5])
    assert "60 → 58/60" in await game("/hp Gar: -2")


async def test_a_secret_spell_is_not_named_when_it_takes_damage(game):
    await game("/cast Dave: aid on Gar, free, secret", dice=[5])
    assert "Aid" not in await game("/hp -2", who="gar")
    assert "3 temporary HP" in await game("/ongoing list", who="dave")


@pytest.mark.parametrize("spend", ["/ongoing use name:stoneskin", "/ongoing use name:stoneskin count:999"])
async def test_a_player_cannot_take_back_a_cast_whose_count_was_used(srd, spend):
    await srd(f"as gar\n/cast stoneskin on me, free level 7\n{spend}")
    assert refused(await srd("/undo entry:7"), "Undo #8 first")
    assert "Undone #7" in await srd("/undo\n/undo")


async def test_dice_that_come_to_less_than_nothing_turn_no_blow_into_a_cure(game):
    assert "50 → 50/60" in await game("/hp Gar: -10\n/hp Gar: -1d4-2", dice=[1])
