"""Spell Weaving: sleep, study and meditation."""

import pytest

from tests.systems.steps import play, refused, start

START = "/campaign start system:weaving\n/caster create name:Dave int:18 wis:12 hp:14 spells:sleep, web, fireball"
SLEEP = {"4h": 0, "4h59": 0, "5h": 4, "5h59": 4, "6h": 8, "6.5h": 8, "7h": 12, "7h59": 12, "8h": 16, "12h": 16}
STUDY = {"1h29": 0, "1h30": 4, "1h59": 4, "2h": 8, "2h29": 8, "2h30": 12, "2h59": 12, "3h": 16}


@pytest.mark.parametrize(("kind", "points"), [("sleep", SLEEP), ("study", STUDY), ("meditate", STUDY)])
async def test_the_recovery_table(table, kind, points):
    await table(f"{START} level:5 points:0\n/campaign set option:weaving.meditation value:on")
    for time, expected in points.items():
        promise = await table(f"/rest time:{time} kind:{kind}")
        assert f"{expected}/16" in promise
        assert f"{expected}/16" in await table("/wait"), time
        await table("/undo\n/undo")


@pytest.mark.parametrize(
    ("sheet", "time", "pool"),
    [
        ("level:5 points:3", "6h", "11/16"),  # A share of the maximum, not of what is missing.
        ("level:5 points:15", "6h", "16/16"),
        ("level:3 points:0", "7h", "5/7"),
        ("level:1 points:0", "5h", "1/2"),
    ],
)
async def test_shares_round_down_to_at_least_one(table, sheet, time, pool):
    assert pool in await table(f"{START} {sheet}\n/dm rest time:{time}")


async def test_slots_return_in_the_same_share_and_all_with_a_full_pool(table):
    await table(f"{START} level:5\n/dm adjust by:-16")
    await table("\n".join(f"/dm adjust by:-4 what:slot {level}" for level in (1, 2, 3)))
    assert "4/16 SP · Slots: 1st 1/4 · 2nd 0/2 · 3rd 0/1" in await table("/dm rest time:5h")
    assert "12/16 SP · Slots: 1st 3/4 · 2nd 1/2 · 3rd 0/1" in await table("/dm rest time:6h")
    assert "16/16 SP · Slots: 1st 3/4 · 2nd 1/2 · 3rd 0/1" in await table("/dm adjust by:+4\n/dm rest time:4h\n/party")
    assert "16/16 SP · Slots: 1st 4/4 · 2nd 2/2 · 3rd 1/1" in await table("/dm rest time:5h")


async def test_a_broken_sleep_and_the_next_count_as_one(table):
    assert "0/16" in await table(f"{START} level:5 points:0\n/dm rest time:4h interrupted:true\n/party")
    assert "8/16" in await table("/dm time by:2h\n/dm rest time:2h interrupted:true")
    assert "12/16" in await table("/dm rest time:1h")
    assert "12/16" in await table("/dm rest time:4h\n/party")  # The last was not interrupted, so this stands alone.


async def test_casting_ends_study_with_credit_for_the_time_so_far(table):
    await table(f"{START} level:5 points:0\n/rest time:3h kind:study\n/dm time by:2h")
    cast = await table("/cast fireball")
    assert "2/16 SP" in cast
    assert "ends their study after 2 hours" in cast


@pytest.mark.parametrize(
    ("obstacle", "refusal"),
    [
        ("/caster edit book:false", "needs the spellbook"),
        ("/dm time by:1d awake:true", "too tired to study"),
        ("/dm modifier add value:-2 label:Distracted by drums", "too distracted to study"),
    ],
)
async def test_what_stops_study_does_not_stop_meditation(table, obstacle, refusal):
    await table(f"{START} level:5 points:0\n/campaign set option:weaving.meditation value:on\n{obstacle}")
    assert refusal in await table("/rest time:3h kind:study")
    assert "16/16" in await table("/rest time:3h kind:meditate\n/wait")


async def test_other_kinds_of_rest_are_refused(table):
    await table(f"{START} level:5 points:0")
    for kind in "meditate", "rest", "cogitate":
        assert "Use kind:sleep or kind:study" in await table(f"/rest time:3h kind:{kind}")
    assert "0/16" in await table("/dm time by:20h\n/party")


async def test_only_the_trained_meditate_under_that_rule(table):
    await start(table, "weaving", "name:Dave level:5 int:17 wis:12 points:0", "meditation trained")
    assert refused(await table("/rest time:3h kind:meditate"), "/caster edit trained:true")
    assert "16/16 SP" in await play(table, "/caster edit trained:true", "/rest time:3h kind:meditate", "/wait")


@pytest.mark.parametrize(("line", "length"), [("/rest", "8 hours"), ("/rest kind:study", "3 hours")])
async def test_a_rest_with_no_time_is_a_full_one(table, line, length):
    await start(table, "weaving", "name:Dave level:5 int:17 wis:12 points:0")
    assert f"After {length}" in await play(table, line)
    assert "16/16 SP" in await play(table, "/wait")
