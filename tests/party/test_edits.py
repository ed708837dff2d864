"""Editing and retiring characters, and what the log says of it."""

import pytest

from tests.dm.seen import refused


@pytest.mark.parametrize(("typed", "now"), [("+6", "30/50"), ("-6", "18/38"), ("50", "30/50"), ("=50", "30/50")])
async def test_a_sign_changes_the_maximum_and_the_wounds_stay(game, typed, now):
    assert f"{now} HP" in await game(f"/caster edit hp:{typed}", who="grunt")


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("/caster edit hp:-44", "makes 0"),
        ("/caster edit hp:+1d10", "whole number"),
        ("/caster edit hp:+9999", "to 9,999"),
        ("/caster edit level:-5", "1 to 20"),
        ("/caster edit level:0", "1 to 20"),
        ("/caster edit dex:+1", "no sign"),
        ("/caster edit level:21", "1 to 20"),
        ("/caster create name:Zed class:thief level:1 hp:+6", "no sign"),
    ],
)
async def test_a_change_that_cannot_be_made_is_refused(game, line, fix):
    assert refused(await game(line, who="grunt"), fix)


async def test_a_sign_changes_a_score_a_pool_and_a_purse(game):
    assert "WIS 12 → 13" in await game("/caster edit wis:+1", who="dave")
    assert "24/29" in await game("/caster edit points:-5")
    await game("/caster create name:Ash system:reagents level:1 int:16 gold:200")
    assert "235 gp" in await game("/caster edit gold:+35")
    assert refused(await game("/caster edit gold:+35sp"), "counted in gp")


async def test_a_sign_changes_the_level_of_the_class_that_is_named(game):
    assert "level 7 → 8" in await game("/caster edit level:+1", who="dave")
    await game("/caster multiclass class:thief level:2")
    assert refused(await game("/caster edit level:+1"), "class:thief")
    assert "thief level 2 → 3" in await game("/caster edit class:thief level:+1")


async def test_a_new_maximum_neither_kills_nor_raises_the_dead(game):
    await game("/campaign set option:deaths-door value:on")
    assert refused(await game("/caster edit hp:6", who="grunt"), "would kill")
    assert "-10/60 HP" in await game("/hp -99\n/caster edit hp:60")
    assert refused(await game("/caster edit hp:0"), "Only a DM")


async def test_a_class_goes_back_to_the_system_that_it_had(game):
    assert "system Slots → Weaving" in await game("/caster edit class:cleric\n/caster edit class:wizard", who="dave")
    assert "29/29" in await game("/status")
    await game("/caster edit system:mana\n/caster edit class:cleric\n/caster edit class:wizard")
    assert "Mana" in await game("/status")
    await game("/caster edit class:fighter\n/caster edit class:wizard")
    assert "Mana" in await game("/status")


async def test_a_cleric_who_turns_wizard_takes_the_campaigns_system(game):
    assert "system Slots → Weaving" in await game("/caster edit class:wizard int:15", who="odo")


async def test_a_new_level_leaves_the_timer_running_and_a_dropped_class_ends_it(game):
    await game("/caster multiclass class:thief level:2\n/rest 8h", who="dave")
    await game("/caster edit class:wizard level:8\n/caster multiclass class:thief level:3")
    assert "8 hours to go" in await game("/status")
    await game("/caster multiclass class:thief remove:true")
    assert "to go" not in await game("/status")


async def test_the_log_and_the_recap_say_what_an_edit_changed(game):
    await game("/caster edit level:4 int:18", who="dave")
    for line in "/log", "/recap":
        assert "level 7 → 4 · INT 17 → 18" in await game(line, who="grunt")


async def test_the_log_keeps_an_edit_from_those_who_may_not_know(game):
    await game("/caster edit level:9 caster:Mordax")
    await game("/cast sleep secret\n/caster edit points:3", who="dave")
    assert "level 7 → 9" in await game("/log", who="dm")
    assert "3/29" in await game("/log", who="dave")
    seen = await game("/log", who="grunt")
    assert "7 → 9" not in seen and "3/29" not in seen and "Set: points" in seen


async def test_several_retire_in_one_entry_that_names_no_npc(game):
    retired = await game("/caster retire caster:Odo, Grunt and Mordax")
    assert "Odo and Grunt retire" in retired.public and "Mordax" in retired
    for seen in retired.public, await game("/log entry:8", who="dave"), await game("/party"):
        assert "Mordax" not in seen
    assert "Grunt" not in await game("/party")
    assert "Grunt" in await game("/undo\n/party", who="dm")


async def test_a_player_retires_nobody_if_one_is_not_theirs(game):
    assert refused(await game("/caster retire caster:Dave, Odo", who="dave"), "Odo is not your")
    assert "Dave" in await game("/party")
