"""Spellpoints: Cogitation Days, and keeping them secret."""

import re

from tests.harness import new_table
from tests.systems.steps import dm, play, refused, start

DAVE = "name:Dave level:5 int:17 wis:14 hp:12 spells:fireball, sleep"
ON = "cogitation-day on"


async def test_the_day_halves_the_pool_and_doubles_costs_until_the_study_is_done(table):
    await start(table, "spellpoints", DAVE, ON)
    await dm(table, "/dm time by:7d")
    assert "in 1 day" in await table("/spellpoints cogitation-day")
    assert "22/22" in await table("/status")
    await dm(table, "/dm time by:1d")
    assert "11/22" in await table("/status")
    cast = await table("/cast sleep", dice=[12])
    assert cast.outcome == "Success"
    assert "Cogitation Day -2" in cast and "Cost 2 x2 Cogitation Day = 4" in cast and "7/22" in cast
    assert "After 6 hours" in await play(table, "/spellpoints study")
    assert "18/22" in await play(table, "/wait")
    assert "in 8 days" in await table("/status")
    assert "Success 100%" in await table("/odds fireball")


async def test_a_wizard_tires_quickly_on_half_a_pool(table):
    await start(table, "spellpoints", DAVE.replace("level:5", "level:6"), ON)
    await dm(table, "/dm time by:8d")
    assert "2/28 SP · Weak" in await table("/cast fireball")
    assert "0/28 SP · Exhausted" in await dm(table, "/dm adjust by:-2")
    assert "14/28 SP · Fine" in await dm(table, "/dm rest time:8h")
    assert "4/8" in await play(table, "/caster edit level:3 int:15")


async def test_a_skipped_day_goes_on_and_ordinary_life_takes_care_of_it(table):
    await start(table, "spellpoints", DAVE, ON)
    await dm(table, "/dm time by:11d awake:true")
    assert "half the pool" in await table("/status")
    await dm(table, "/dm time by:2d")
    status = await table("/status")
    assert "22/22" in status and "in 6 days" in status


async def test_dave_moves_friday_to_wednesday(table):
    await start(table, "spellpoints", DAVE, ON)
    await dm(table, "/dm time by:4d")
    assert "in 4 days" in await table("/spellpoints cogitation-day")  # Monday.
    await dm(table, "/dm time by:2d")
    await play(table, "/spellpoints cogitation-day force:true", "/wait")
    assert "in 8 days" in await table("/spellpoints cogitation-day")  # The following Thursday.


async def test_a_cast_in_the_middle_of_a_forced_day_takes_its_penalties(table):
    await start(table, "spellpoints", DAVE, ON)
    await play(table, "/spellpoints cogitation-day force:true")
    cast = await table("/cast sleep confirm", dice=[13])
    assert cast.outcome == "Wild Surge" and "7/22" in cast
    assert "After 6 hours" in await play(table, "/spellpoints study")


async def test_a_dm_can_move_the_day(table):
    await start(table, "spellpoints", DAVE, ON)
    assert "Now The next Cogitation Day is in 5 days" in await dm(table, "/dm adjust what:cogitation day by:-3")
    await dm(table, "/dm adjust what:cogitation day by:-30")
    assert "11/22" in await table("/status")
    await dm(table, "/dm adjust what:cogitation day by:+1")
    status = await table("/status")
    assert "22/22" in status and "in 1 day" in status


async def test_bards_and_campaigns_without_the_rule_have_no_such_day(table):
    await start(table, "spellpoints", DAVE)
    assert refused(await table("/spellpoints cogitation-day force:true"), "spellpoints.cogitation-day")
    await dm(table, "/dm time by:20d awake:true", "/campaign set option:spellpoints.cogitation-day value:on")
    assert "in 8 days" in await table("/status")
    await play(table, "/caster create name:Jim class:bard level:7 int:14 wis:10 spells:sleep")
    assert refused(await table("/spellpoints cogitation-day"), "Bards have no Cogitation Days")
    assert "12/14" in (await play(table, "/cast sleep")).public


async def seen_by_eve(*, today: bool) -> list[str]:
    """All that another player can see of a day in Dave's life, which is his Cogitation Day or is not."""
    async with new_table() as table:
        await start(table, "spellpoints", DAVE, ON)
        await play(table, "/caster create name:Eve level:3 int:12 wis:10", who="eve")
        seen = []

        async def step(who, line, dice=()):
            answer = await table(line, who=who, dice=dice)
            assert answer.posted, answer
            seen.append(answer.public_text)

        async def look():
            for line in (
                "/party",
                "/status caster:Dave",
                "/spells list caster:Dave",
                "/odds Dave: sleep",
                "/cast Dave: fireball",
                "/spellpoints cogitation-day caster:Dave",
                "/spellpoints study caster:Dave",
                "/wait caster:Dave",
                "/undo caster:Dave",
            ):
                seen.append((await table(line, who="eve")).text)
            seen.append(repr(await table.complete("/cast caster:Dave spell:")))

        await step("dm", f"/dm adjust caster:Dave what:cogitation day by:{-8 if today else -1}")
        assert ("half the pool" in await table("/status", who="pat")) == today
        await step("pat", "/cast sleep", [1, 2, 3] if today else [2, 3])
        await step("pat", "/status share:true")
        await step("pat", "/spellpoints study")
        await step("dm", "/dm time by:1h")
        await step("dm", "/party share:true")
        await look()
        await step("pat", "/hp change:-2")
        await step("pat", "/spellpoints cogitation-day force:true" if today else "/spellpoints study")
        seen.append((await table("press Pass the time", who="eve")).text)
        await step("dm", "/dm rest time:8h")
        await step("dm", "/undo")
        await step("dm", "/undo entry:6 refund:true")
        await step("dm", "/campaign set option:spellpoints.cogitation-day value:off")
        for line in "/log", "/log caster:Dave", *(f"/log entry:{number}" for number in range(5, 15)):
            seen.append((await table(line, who="eve")).text)
        seen.append((await table("/log csv:true")).files[0].read_text(encoding="utf-8"))
        return [re.sub(r"<t:\d+:\w>|\d{4}-\d\d-\d\d [\d:]+", "", text) for text in seen]


async def test_the_day_shows_to_no_other_player():
    assert await seen_by_eve(today=True) == await seen_by_eve(today=False)
