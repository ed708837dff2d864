"""Spellpoints: sleep, morning study and the Cogitation proficiency."""

import pytest

from tests.systems.steps import dm, play, refused, start

DAVE = "name:Dave level:5 int:17 wis:14 spells:fireball, sleep"


async def test_sleep_gives_an_eighth_for_each_full_hour_and_only_a_night_lifts_exhaustion(table):
    await start(table, "spellpoints", f"{DAVE} points:0")
    await dm(table, "/dm time by:10h")
    assert "0/22" in await table("/status")
    for time, after in ("59m", "0/22"), ("1h59", "3/22"), ("7h", "22/22 SP · Exhausted"), ("8h", "22/22 SP · Fine"):
        assert after in await play(table, f"/rest time:{time}", "/wait")


async def test_a_broken_sleep_and_the_next_count_as_one(table):
    await start(table, "spellpoints", f"{DAVE} points:0")
    assert "9/22" in await dm(table, "/dm rest time:3h30 interrupted:true")
    assert "22/22 SP · Fine" in await dm(table, "/dm rest time:4h30")


async def test_repeats_reset_with_a_full_pool_or_a_night(table):
    await start(table, "spellpoints", DAVE)
    await play(table, "/cast fireball", "/rest time:1h", "/wait")
    assert "6 + 3 repeat" in await table("/odds fireball")
    await dm(table, "/dm adjust by:+3", "/dm rest time:30m")  # Full, by a rest that earned nothing.
    assert "6 + 3 repeat" in await table("/odds fireball")
    await dm(table, "/dm adjust by:-3", "/dm rest time:1h")
    assert "Cost 6 They have" in await table("/odds fireball")


@pytest.mark.parametrize(("calling", "time"), [("wizard", "30 minutes"), ("bard", "1 hour 10 minutes")])
async def test_study_holds_for_a_day(table, calling, time):
    await start(table, "spellpoints", DAVE.replace("level:5", f"level:7 class:{calling}"))
    await dm(table, "/dm time by:23h59")
    assert "Success 100%" in await table("/odds fireball")
    await dm(table, "/dm time by:1m")
    assert "Morning study was missed" in await table("/status")
    cast = await table("/cast fireball", dice=[12])
    assert cast.outcome == "Wild Surge" and "Missed study -3" in cast and "Cost 6 ▰" in cast
    await play(table, "/spellpoints study", "/wake")
    assert "Missed study -1" in await table("/odds sleep")
    assert f"After {time}" in await play(table, "/spellpoints study")
    await play(table, "/wait")
    assert "Success 100%" in await table("/odds sleep")


async def test_study_follows_five_unbroken_hours_of_sleep_with_the_book(table):
    await start(table, "spellpoints", DAVE)
    await dm(table, "/dm time by:1d awake:true", "/dm rest time:4h59", "/dm rest time:8h interrupted:true")
    await play(table, "/caster edit book:false", "/rest time:8h", "/wait")
    assert "Morning study was missed" in await table("/status")
    assert refused(await table("/spellpoints study"), "book:true")
    await play(table, "/caster edit book:true", "/rest time:5h", "/wait")
    assert "Morning study is done" in await table("/status")
    await dm(table, "/dm time by:30d")
    assert "Morning study is done" in await table("/status")


async def test_other_rests_are_refused(table):
    await start(table, "spellpoints", DAVE)
    for kind in "cogitate", "rest", "meditate":
        assert refused(await table(f"/rest time:2h kind:{kind}"), "does nothing", "kind:sleep", "kind:study")


async def test_resting_to_study_does_the_mornings_study(table):
    await start(table, "spellpoints", DAVE)
    await dm(table, "/dm time by:2d awake:true")
    assert "takes 30 minutes" in await play(table, "/rest time:2h kind:study")
    await play(table, "/wait")
    assert "Morning study is done" in await table("/status")


async def test_only_the_trained_cogitate_under_that_rule(table):
    await start(table, "spellpoints", DAVE, "cogitation trained")
    assert refused(await table("/rest time:2h kind:cogitate"), "/caster edit trained:true")
    assert "Cogitation check" in await play(table, "/caster edit trained:true", "/rest time:2h kind:cogitate")


async def test_cogitation_gives_a_quarter_an_hour_on_one_check(table):
    await start(table, "spellpoints", f"{DAVE} points:0", "cogitation on")
    begun = await table("/rest time:2h30 kind:cogitate", dice=[15])
    assert "15 against 15 (INT - 2): passed" in begun
    assert "12/22" in await play(table, "/wait")
    await table("/rest time:8h kind:cogitate", dice=[1])
    assert "22/22 SP · Exhausted" in await play(table, "/wait")


async def test_a_failed_cogitation_cannot_be_rerolled_within_the_hour(table):
    await start(table, "spellpoints", f"{DAVE} points:2", "cogitation on")
    assert "gives no points" in await table("/rest time:4h kind:cogitate", dice=[16])
    await play(table, "/wake")
    assert "still counts: failed" in await table("/rest time:1h kind:cogitate", dice=[1])
    assert "2/22" in await play(table, "/wait")
    await table("/rest time:1h kind:cogitate", dice=[1])
    assert "8/22" in await play(table, "/wait")
