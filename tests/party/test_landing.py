"""Spells that land, and hit points."""

import pytest

from tests.dm.seen import pinged, refused, shows_command
from tests.improv import on_disk

BOLT, FIVES = "/cast Mordax: lightning bolt at Grunt and Odo", [15, *[5] * 7]


async def test_the_healer_applies_a_cure_once(game):
    cast = await game("/cast cure light wounds on Grunt", dice=[7], who="odo")
    assert cast.buttons == ["Apply"]
    assert refused(await game("press Apply", who="dave"), "#8 has nothing left to apply")
    assert "24 → 31/44 HP" in await game("press Apply", who="odo")
    assert refused(await game.press_id(cast.custom_ids[0], who="grunt"), "applied already")
    assert refused(await game("/apply entry:8 caster:Odo", who="odo"), "applied already, by #9")
    assert "24/44" in await game("/undo")
    assert "31/44" in await game("/apply", who="grunt")


async def test_apply_comes_back_when_it_is_undone(game):
    await game("/cast cure light wounds on Grunt\npress Apply", dice=[7], who="odo")
    assert "24/44" in await game("/undo")
    assert "24 → 31/44 HP" in await game("press Apply")


async def test_apply_finds_a_cast_that_an_amendment_gave_its_dice(game):
    await game("/cast bless on Grunt", who="odo")
    await game("/dm amend spell:cure light wounds on Grunt", dice=[7], who="dm")
    assert "24 → 31/44 HP" in await game("/apply", who="grunt")


async def test_a_cure_on_two_goes_to_one(game):
    await game("/cast cure light wounds on Grunt and me", dice=[7], who="odo")
    assert (await game("press Apply")).buttons == ["Grunt", "Odo"]
    assert "31/44" in await game("press Grunt")
    assert refused(await game("/apply caster:Odo"), "applied already")


async def test_a_mass_cure_goes_to_each(game):
    await game("/caster create name:Cor system:stamina class:cleric level:9 int:10 wis:18", who="cor")
    await game("/cast mass cure light wounds on the party", dice=[1])
    healed = await game("press Apply")
    assert "34/44" in healed and "Dave is healed" in healed and "Cor is" not in healed


async def test_damage_is_taken_by_its_victims_and_half_rounds_down(game):
    cast = await game(BOLT, dice=FIVES)
    assert "Damage: 35" in cast.public and "7d6" not in cast.public and "yards" not in cast.public
    assert "24 → 7/44 HP" in await game("press Half", who="grunt")
    assert refused(await game("/apply caster:Odo"), "its victim's player")
    assert refused(await game("/apply entry:8 caster:Odo"), "Only Odo's player or a DM")
    assert "30 → 0/30 HP (5 past zero)" in await game("press Apply", who="odo")


async def test_a_dm_picks(game):
    await game(BOLT, dice=FIVES)
    assert (await game("/apply half:true")).buttons == ["Grunt", "Odo", "All of them"]
    applied = await game("press All")
    assert "7/44" in applied and "13/30" in applied


async def test_conditional_dice_take_an_amount(game):
    assert (await game("/cast web at Grunt", dice=[15], who="dave")).buttons == ["Saved"]
    assert refused(await game("/apply entry:8", who="grunt"), "Give amount:")
    assert "24 → 21/44" in await game("/apply amount:3")


async def test_a_healer_cannot_raise_the_amount(game):
    await game("/cast cure light wounds on Grunt", dice=[2], who="odo")
    assert refused(await game("/apply amount:20"), "heals 2 at most")


@pytest.mark.parametrize("target", ["the ogre", "the ogre behind Grunt", "Grunt's horse", "Mordax"])
async def test_other_words_stay_text(game, target):
    assert not (await game(f"/cast fireball at {target}", dice=[15], who="dave")).buttons


@pytest.mark.parametrize("change", ["/undo entry:8", "/dm amend entry:8 value:-14 label:ward", "/dm interrupt entry:8"])
async def test_a_cast_that_is_taken_back_names_what_applied_it(game, change):
    await game(BOLT, dice=FIVES)
    await game("/apply", who="grunt")
    assert "/undo entry:9" in (await game(change, who="dm")).public
    assert refused(await game("/apply entry:8", who="odo"), "#8")


async def test_a_secret_cast_is_applied_without_being_named(game):
    cast = await game("/cast magic missile secret at Grunt", dice=[15, 1, 1, 1, 1], who="dave")
    assert not cast.public.buttons
    assert refused(await game("/apply entry:8", who="grunt"), "not a cast that you can apply")
    applied = await game("/apply entry:8", who="dm")
    assert "16/44" in applied.public and "Magic Missile" not in applied.public and "#8" not in applied.public
    assert not shows_command(applied)


async def test_hp_takes_dice_a_reason_and_a_dms_list(game):
    hurt = await game("/hp change:-2d6+1 falling rocks caster:Grunt, Odo", dice=[3, 4])
    assert all(part in hurt for part in ("falling rocks", "Grunt: 24 → 16/44", "Odo: 30 → 22/30"))
    assert "#8" in await game("/log caster:Odo")
    assert refused(await game("/hp change:-1 caster:Grunt, Odo", who="grunt"), "not your character")
    assert "Mordax" not in (await game("/hp change:-1 caster:Grunt, Mordax", who="dm")).public


async def test_deaths_door(game):
    assert "0/14 HP" in await game("/hp change:-20", who="dave")
    await game("/campaign set option:deaths-door value:on", who="dm")
    assert "-10/14 HP (2 past -10)" in await game("/hp change:-12", who="dave")
    assert "Dave is at -10/14 HP" in await game("/cast sleep")
    assert "Dave casts Sleep" in await game("press Confirm")
    assert "Dave is dead" in await game("/dm heal", who="dm")


async def test_a_gift_tells_its_taker(game):
    given = await game("/items add name:Scroll spells:web\n/items give name:scroll to:Grunt", who="dave")
    assert pinged(game, given, "grunt")


async def test_a_cure_cannot_be_taken_by_one_whom_it_was_not_cast_on(game):
    await game("/hp -9", who="dave")
    await game("/cast cure light wounds on Grunt", dice=[7], who="odo")
    for line in "/apply entry:9 caster:Dave", "/apply entry:9 caster:Dave amount:999":
        assert refused(await game(line, who="dave"), "#9 was not cast on Dave")
    assert "5 → 12/14 HP" in await game("/apply entry:9 caster:Dave", who="odo")


async def test_a_dm_applies_a_spell_to_an_npc_whom_the_party_has_not_met(game):
    cast = await game("/cast fireball at Mordax", dice=[14, *[2] * 7], who="dave")
    assert not cast.buttons and refused(await game("/apply"), "No recent cast")
    applied = await game("/apply", who="dm")
    assert "20 → 6/20 HP" in applied and not applied.public.messages


async def test_an_npc_who_has_been_introduced_is_a_target_like_any_other(game):
    assert "The party meets Mordax" in (await game("/caster reveal caster:Mordax\n/hp change:-9 caster:Mordax\n/log"))
    assert (await game("/cast cure light wounds on Mordax", dice=[7], who="odo")).buttons == ["Apply"]
    healed = await game("press Apply")
    assert "Mordax is healed" in healed.public and "/20" not in healed


async def test_damage_and_its_cast_are_taken_back_rounds_later(game):
    before = on_disk(game)
    await game(BOLT, dice=FIVES)
    await game("/apply caster:Grunt\n/dm round\n/dm round")
    assert "24/44 HP" in await game("/undo entry:9")
    assert "Undone #8" in await game("/undo entry:8")
    assert "Later entries depend on it: #11" in await game("/undo entry:10")
    assert "Undone #10" in await game("/undo\n/undo")
    assert on_disk(game) == before


async def test_damage_is_not_taken_back_past_a_later_change_of_hit_points(game):
    await game(BOLT, dice=FIVES)
    await game("/apply caster:Grunt\n/hp change:+5 caster:Grunt")
    blocked = await game("/undo entry:9")
    assert "depend on it: #10" in blocked and "/hp" in blocked


async def test_time_is_not_taken_back_or_brought_back_past_a_round(game):
    await game("/rest 1h caster:Grunt\n/wait caster:Grunt\n/dm round")
    assert "depend on it: #10" in await game("/undo entry:9")
    await game("/undo entry:10\n/undo entry:9\n/dm round")
    assert refused(await game("/undo entry:12"), "Too much has changed")


async def test_a_round_is_undone_after_one_who_lived_through_it_is_gone(game):
    assert "Undone #9" in await game("/caster create name:Late class:thief level:1\n/dm round\n/undo entry:8\n/undo")


async def test_a_renamed_npc_is_no_longer_a_target_for_players(game):
    await game("/caster reveal caster:Mordax\nas odo\n/cast cure light wounds on Mordax\nas dm")
    await game("/caster edit caster:Mordax name:Duke")
    assert "Duke" not in await game("/apply entry:9", who="odo")


async def test_a_dm_sees_what_happened_to_every_npc(game):
    await game("/caster create name:Ogre class:fighter level:4 hp:30 npc:true")
    await game("/cast fireball at Mordax and Ogre", dice=[14, *[2] * 7], who="dave")
    applied = await game("/apply\npress All", who="dm")
    assert "6/20 HP" in applied and "16/30 HP" in applied and not applied.public.messages


async def test_the_log_says_how_much_and_why(game):
    await game(BOLT, dice=FIVES)
    log = await game("/apply caster:Odo half:true\n/hp change:-3 thorns caster:Dave\n/log", who="dm")
    assert "Odo is hurt · 17 damage, half of 35, from Mordax's Lightning Bolt (#8) · 30 → 13/30 HP" in log
    assert "Dave is hurt · -3 · thorns · 14 → 11/14 HP" in log


async def test_a_potion_heals_whoever_drinks_it(game):
    await game("/items add name:Potion spells:cure light wounds", who="grunt")
    await game("/cast cure light wounds from potion", dice=[6])
    assert "24 → 30/44 HP" in await game("press Apply")


@pytest.mark.parametrize(
    ("words", "blessed"),
    [("us", "Odo, Grunt and Dave"), ("the party except me", "Grunt and Dave"), ("all of us but Dave", "Odo and Grunt")],
)
async def test_the_party_with_or_without_somebody(game, words, blessed):
    assert f"Bless on {blessed} ·" in await game(f"/cast bless on {words}\n/recap", who="odo")


async def test_a_character_answers_to_their_last_name_and_the_party_to_its_own(game):
    await game("/caster edit name:Brother Odo", who="odo")
    assert (await game("/cast cure light wounds on Odo", dice=[1])).buttons == ["Apply"]
    assert "Brother Odo, Grunt and Dave are hurt" in await game("/hp change:-1 caster:the party", who="dm")


async def test_a_spell_that_rolls_nothing_cannot_be_applied(game):
    await game("/cast bless on Grunt", who="odo")
    assert refused(await game("/apply entry:8 amount:5", who="grunt"), "Bless rolls no damage or healing")
    await game("/cast sleep at Grunt", dice=[14], who="dave")
    assert refused(await game("/apply entry:9 amount:5", who="grunt"), "Sleep rolls no damage or healing")


async def test_damage_of_a_kind_is_still_plain_damage(game):
    await game("/dm spell name:Scorch level:1 effect:2d6 fire\n/spells add spells:scorch caster:Mordax")
    cast = await game("/cast Mordax: scorch at Grunt", dice=[15, 3, 4])
    assert "Fire: 7" in cast.public and cast.public.buttons == ["Apply", "Half"]
    assert "Fire: 2d6; Cold: 1d6" in await game("/dm spell name:Scorch effect:2d6 fire + 1d6 cold")


async def test_an_npcs_level_does_not_show_in_damage_that_has_no_dice(game):
    cast = await game("/cast Mordax: pyrotechnics free")
    assert "fuel: 7" in cast and "fuel" not in cast.public and "fuel" not in await game("/log", who="dave")


async def test_healing_lands_when_its_label_is_typed_in_lower_case(table):
    await table("/campaign start")
    await table("/dm spell name:Mend Flesh level:1 effect:healing: 1d8")
    await table("/caster create name:Odo level:3 int:15 wis:10 hp:9")
    await table("/hp change:-5")
    assert "Apply" in (await table("/cast mend flesh free on Odo", dice=[3])).buttons
    assert "7/9 HP" in await table("/apply")
