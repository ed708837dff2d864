"""Damage each round, and rounds for part of the party."""

import pytest

from bot.rules.core.limits import Limit
from tests.dm.seen import refused
from tests.ongoing.reading import running

BLEED = "/ongoing add name:Bleeding on:Gar each:1d4 lasts:{} rounds"


async def test_it_rolls_once_for_each_round_that_it_runs_as_one_total(game):
    await game(BLEED.format(3))
    assert "Bleeding on Gar: 4 damage" in await game("/dm round", dice=[4])
    passed = await game("/dm round count:9", dice=[1, 2, 3])
    assert "Bleeding on Gar: 3 damage (1d4 for 2 rounds: 1, 2)" in passed and "Ended" in passed
    assert refused(await game("/apply entry:8", who="pip"), "#8")
    assert "60 → 57/60" in await game("press Apply", who="gar")
    assert refused(await game("/apply"), "#8 has nothing left to apply")
    assert "#7 Bleeding on Gar, damage 4" in await game("/recap")
    assert "57 → 53/60" in await game("/apply entry:7")


async def test_acid_arrows_roll_at_casting_is_its_first_round(game):
    await game("/cast Dave: acid arrow at Gar, free level 6", dice=[1, 2])  # Three rounds.
    assert "60 → 57/60" in await game("press Apply")
    assert "(2d4 for 2 rounds: 4, 4, 4, 4)" in await game("/dm round count:3", dice=[4] * 6)


async def test_a_spell_on_no_character_rolls_and_offers_nothing_to_apply(game):
    await game("/cast Dave: acid arrow at the ogre, free level 6")
    passed = await game("/dm round", dice=[1, 2])
    assert "3 damage" in passed and "Apply" not in passed.buttons


@pytest.mark.parametrize(
    "step", ["/dm time by:1h", "/dm rest 8h", "/dm time by:1h caster:Gar", "as gar\n/rest 1h\n/wait"]
)
async def test_longer_steps_roll_nothing_and_say_so(game, step):
    passed = await game(f"{BLEED.format(3)}\n{step}")
    assert passed.text.count("Not rolled: Bleeding on Gar, 1d4 damage a round for 3 rounds") == 1
    assert "Apply" not in passed.buttons


async def test_a_hidden_effect_rolls_and_is_applied_unseen(game):
    await game("/ongoing add name:Poison on:Gar each:1d4 hidden:true")
    passed = await game("/dm round", dice=[3])
    assert "Poison" not in passed.public and "Apply" not in passed.public.buttons and "Apply" in passed.buttons
    assert refused(await game("/apply entry:7", who="gar"), "not a cast that you can apply")
    assert "#7" not in await game("/log caster:Gar")
    applied = await game("/apply", who="dm")
    assert "57/60" in applied.public and "Poison" not in applied.public and "#7" not in applied.public


async def test_a_player_finds_the_damage_of_their_own_secret(game):
    await game("as gar\n/ongoing add name:Ring each:2 hidden:true\nas dm\n/dm round")
    applied = await game("/apply", who="gar")
    assert "58/60" in applied.public and "Ring" not in applied.public


async def test_players_see_the_total_of_an_npcs_spell_and_not_its_dice(game):
    await game("/cast Mordax: acid arrow at Gar", dice=[12])
    passed = (await game("/dm round", dice=[1, 2])).public
    assert "Acid Arrow on Gar: 3 damage" in passed and "2d4" not in passed


async def test_a_rounds_damage_cannot_be_applied_twice_by_an_undo_of_an_undo(game):
    await game(f"{BLEED.format(3)}\n/dm round\nas gar\n/apply\n/undo\nas dm\n/undo entry:7")
    assert refused(await game("/undo entry:9", who="gar"), "#7 has been amended or undone")


@pytest.mark.parametrize(("each", "words"), [("+1d4", "is damage"), ("lots", "as dice"), ("99d6", "The limit is 40")])
async def test_bad_dice_are_refused(game, each, words):
    assert refused(await game(f"/ongoing add name:Bleeding on:Gar each:{each}"), words)


async def test_too_many_dice_at_once_are_refused(game, monkeypatch):
    monkeypatch.setattr("bot.rules.core.limits.ROUND_DICE", Limit(5, "dice", ""))
    await game(BLEED.format(9))
    assert refused(await game("/dm round count:6"), "The limit is 5")


async def test_short_rounds_for_one_character_add_up_on_their_clock_alone(srd):
    await srd("/ongoing add name:Torch lasts:12 rounds on:Gar, Pip\n/rest 1m caster:Gar\n/dm round count:9 caster:Gar")
    assert await running(srd) == ["Gar: Torch · 3 rounds", "Pip: Torch · 12 rounds"]
    passed = await srd("/dm round caster:Gar")
    assert "A round passes for Gar" in passed and "Finished 1 minute of sleep" in passed and "08:00" in passed
    await srd("/dm round")
    assert await running(srd) == ["Gar: Torch · 1 round", "Pip: Torch · 11 rounds"]
    assert "Ended: Torch on Gar" in await srd("/dm round caster:Gar")
    await srd("/undo")
    assert await running(srd) == ["Gar: Torch · 1 round", "Pip: Torch · 11 rounds"]


async def test_the_party_shows_who_is_ahead_until_the_others_catch_up(srd):
    await srd("/dm round count:3 caster:Gar, Pip")
    assert "Gar and Pip are 3 rounds ahead in time" in await srd("/party", who="dave")
    assert "Dave is 2 rounds ahead" in await srd("as dm\n/dm round count:5 caster:Dave\n/party")
    assert "ahead" not in await srd("/dm round count:2 caster:Gar, Pip\n/party")
    assert "Gar is 2 hours ahead" in await srd("/dm time by:2h caster:Gar\n/party")
    assert "ahead" not in await srd("/dm rest 8h\n/party")


async def test_rounds_for_an_npc_alone_are_not_posted(game):
    assert not (await game("/dm round caster:Mordax")).posted
