"""Weaving: sacrificed STR and CON are kept apart from the score, and come back."""

import pytest

from tests.files.exports import export, restore
from tests.systems.steps import dm, play, refused, start

DAVE = "name:Dave level:9 int:18 wis:12 str:12 con:12 spells:sleep"


@pytest.fixture
async def dave(table):
    await start(table, "weaving", DAVE)
    await play(table, "/cast sleep +2str +1con")
    return table


async def test_a_point_of_each_score_comes_back_each_week(dave):
    await dm(dave, "/dm time by:6 days")
    status = await dave("/status")
    assert "STR 10 (of 12) · CON 11 (of 12)" in status and "sacrificed STR comes back in 1 day" in status
    await play(dave, "/rest time:1 day", "/wait")
    assert "STR 11 (of 12) · CON 12 · INT 18" in await dave("/status")
    await dm(dave, "/dm time by:100 days")
    status = await dave("/status")
    assert "STR 12 · CON 12" in status and "comes back" not in status


async def test_each_score_waits_from_its_own_sacrifice(table):
    await start(table, "weaving", DAVE, "sacrifice 2 days")
    await play(table, "/cast sleep +1str")
    await dm(table, "/dm time by:1 day")
    await play(table, "/cast sleep +1con")
    await dm(table, "/dm time by:1 day")
    assert "STR 12 · CON 11 (of 12)" in await table("/status")


async def test_time_under_never_does_not_count(dave):
    await dm(dave, "/campaign set option:weaving.sacrifice value:never", "/dm time by:30 days")
    await dm(dave, "/campaign set option:weaving.sacrifice value:7 days")
    assert "STR 10 (of 12)" in await dave("/status")


async def test_points_come_back_after_a_change_of_system_and_a_restore(dave):
    await play(dave, "/caster edit system:mana")
    assert (await restore(dave, await export(dave), "second")).posted
    await dm(dave, "/dm time by:7 days")
    assert "STR 11 (of 12)" in await dave("/status")


async def test_editing_a_score_sets_its_full_value(dave):
    await play(dave, "/caster edit str:10")
    await dm(dave, "/dm time by:30 days")
    assert "STR 10 · CON 12" in await dave("/status")


async def test_a_dms_gift_and_a_refund_never_raise_the_full_score(dave):
    assert "STR 11 (of 12)" in await dm(dave, "/dm adjust what:str by:+1")
    await dm(dave, "/undo entry:3 refund:true")
    assert "STR 12 · CON 12" in await dave("/status")


async def test_a_second_sacrifice_must_leave_a_point_of_what_is_left(dave):
    assert refused(await dave("/cast sleep +10str"), "has 10 STR and must keep 1")
