"""Stamina: recovery, and daily study or prayer."""

import pytest


async def join(table, sheet="", recovery="rest"):
    await table(f"/campaign start system:stamina\n/campaign set option:stamina.recovery value:{recovery}")
    await table(f"/caster create name:Ben level:1 int:16 wis:16 cha:16 hp:9 spells:light {sheet}", dice=[6])  # 30 SP.


async def outcome(table, lines):
    return (await table(f"{lines}\n/cast light confirm")).outcome


@pytest.mark.parametrize(("recovery", "gains"), [("rest", [8, 0, 2, 0, 0, 0]), ("generous", [16, 0, 4, 3, 0, 1])])
async def test_recovery_by_the_full_hour(table, recovery, gains):
    await join(table, "points:0", recovery)
    steps = [
        "/dm rest time:8h",
        "/rest time:59m kind:rest\n/wait",
        "/rest time:2h30 kind:rest\n/wait",
        "/dm time by:3h",
        "/dm time by:30m",
        "/dm time by:30m",
    ]
    points = 0
    for step, gain in zip(steps, gains, strict=True):
        points += gain
        assert f"{points}/30" in await table(f"{step}\n/party"), step
    assert "30/30" in await table("/dm time by:4d")


async def test_a_broken_sleep_loses_no_part_of_an_hour(table):
    await join(table, "points:0")
    assert "2/30" in await table("/dm rest time:2h30 interrupted:true")
    assert "8/30" in await table("/dm rest time:5h30")


async def test_resting_to_study_does_the_daily_study(table):
    await join(table)
    await table("as dm\n/dm time by:2d awake:true")
    assert "overdue" not in await table("/rest time:1h kind:study caster:Ben\n/wait caster:Ben")


async def test_a_day_without_study_makes_casts_dangerous(table):
    await join(table)
    assert await outcome(table, "/dm time by:23h59") == "Success"
    assert await outcome(table, "/dm time by:1m") == "Dangerous"
    assert "study overdue" in await table("/dm time by:2d awake:true\n/party")
    assert await table.complete("/cast lig") == [("Light ⟨1 SP, Dangerous⟩", "Light")]
    cast = await table("/spells add magic missile\n/cast magic missile", dice=[4])
    for shown in "3 days of study missed", "4 + 1 = 5", "27/30":
        assert shown in cast.public
    assert "3 days of study missed" in await table("/dm inbox")
    assert (await table("/cast light free")).outcome == "Success"


async def test_study_takes_a_whole_hour_and_holds_for_a_day(table):
    await join(table)
    await table("/dm time by:1d awake:true")
    assert await outcome(table, "/stamina study\n/dm time by:59m") == "Dangerous"
    assert await outcome(table, "/stamina study\n/wait") == "Success"
    assert "is due in 1 day" in await table("/status")
    assert await outcome(table, "/dm time by:1d awake:true") == "Dangerous"


@pytest.mark.parametrize(
    ("night", "expected"),
    [
        ("/dm rest time:5h", "Success"),
        ("/dm time by:3d", "Success"),
        ("/dm rest time:4h59", "Dangerous"),
        ("/dm rest time:8h interrupted:true", "Dangerous"),
        ("/rest time:8h kind:rest\n/wait", "Dangerous"),
    ],
)
async def test_study_follows_an_unbroken_sleep_by_itself(table, night, expected):
    await join(table)
    assert await outcome(table, f"/dm time by:1d awake:true\n{night}") == expected


async def test_only_a_wizard_needs_the_book(table):
    await join(table)
    assert await outcome(table, "/caster edit book:false\n/dm time by:2d") == "Dangerous"
    assert "needs the spellbook" in await table("/stamina study")
    for caster_class, verb in {"sorcerer": "studies", "bard": "studies", "cleric": "prays", "druid": "prays"}.items():
        await table(f"/caster edit class:{caster_class}\n/dm time by:1d awake:true")
        assert f"Ben {verb}" in await table("/stamina study")
        assert await outcome(table, "/wait") == "Success"


async def test_a_dms_table_is_rolled_for_a_dangerous_cast(table, tmp_path):
    (tmp_path / "danger.csv").write_text("roll,result\n1-5,A headache\n6,Frogs\n")
    await join(table)
    await table(f"/dm import file:{tmp_path / 'danger.csv'} what:dangerous\npress Confirm")
    assert "Frogs" not in await table("/cast light", dice=[6])
    assert "Frogs" in await table("/dm time by:1d awake:true\n/cast light", dice=[6])
