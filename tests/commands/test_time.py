"""design: each caster has their own time; timers; the DM's clock."""

import time

import pytest


@pytest.fixture
async def drained(party):
    """Dave at 0/16, Morg at 0/22, Cor at 0/38 and Zed at 0/5."""
    for name in "Dave", "Morg", "Cor", "Zed":
        await party(f"/caster edit caster:{name} points:0", who="dm")
    await party("as dave")
    return party


@pytest.fixture
def wall_clock(monkeypatch):
    def advance(hours):
        now = time.time() + 3600 * hours
        monkeypatch.setattr("bot.rules.session.session.time.time", lambda: now)

    return advance


async def test_a_timer_says_what_it_will_give_and_runs_for_that_caster_alone(drained):
    started = await drained("/rest 6.5h")
    assert "8/16" in started and started.buttons == ["Pass the time"]
    assert "0/16" in await drained("/status")
    await drained.restart()
    assert "8/16" in (await drained("press Pass the time")).public
    party = await drained("/party")
    assert "0/22" in party and "Day 1, 08:00" in party


async def test_a_second_timer_is_refused(drained):
    second = await drained("/rest 8h\n/rest 2h kind:study")
    assert second.private and "/wait" in second and "/wake" in second


async def test_a_button_runs_only_its_own_timer_once_and_for_its_owner(drained):
    [button] = (await drained("/rest 5h")).custom_ids
    assert "not your character" in await drained.press_id(button, who="morg")
    assert "4/16" in await drained.press_id(button, who="dave")
    assert "has ended" in await drained.press_id(button)
    await drained("/rest 8h")
    assert "has ended" in await drained.press_id(button)


async def test_waking_gives_credit_for_the_time_that_passed(drained):
    await drained("/rest 8h\nas dm\n/dm time by:6h")
    woken = await drained("/wake", who="dave")
    assert "8/16" in woken and "6 hours of 8 hours" in woken and "16/16" in woken
    assert "no timer" in await drained("/wake")


@pytest.mark.parametrize(("line", "left"), [("/cast sleep", "6/16"), ("/hp -1", "8/16")])
async def test_casting_or_damage_ends_a_timer_and_says_what_that_cost(drained, line, left):
    await drained("/rest 8h\nas dm\n/dm time by:6h")
    assert "Finishing would have given" in await drained(line, who="dave")
    status = await drained("/status")
    assert left in status and "Timer" not in status


async def test_healing_or_a_refused_cast_leaves_the_timer_running(drained):
    await drained("/hp -3\n/rest 8h\n/hp +1")
    assert "costs 6" in await drained("/cast fireball")
    assert "8 hours to go" in await drained("/status")


@pytest.mark.parametrize(
    ("gap", "second", "dave", "zed"),
    [("2h", "3h", "16/16", "5/5"), ("2h01", "3h", "4/16", "0/5"), ("1h", "1h", "8/16", "0/5")],
)
async def test_a_broken_sleep_and_the_next_count_as_one_within_two_hours(drained, gap, second, dave, zed):
    party = await drained(f"as dm\n/dm rest 5h interrupted:true\n/dm time by:{gap}\n/dm rest {second}\n/party")
    assert dave in party and zed in party


async def test_a_whole_sleep_stands_alone(drained):
    assert "4/16" in await drained("as dm\n/dm rest 5h\n/dm rest 3h\n/status Dave")


async def test_a_full_night_after_a_broken_one_refills_in_full(drained):
    await drained("as dm\n/dm rest 7h interrupted:true\n/caster edit caster:Dave points:0")
    assert "16/16" in await drained("/dm rest 8h")


async def test_one_rest_treats_five_systems_each_by_its_own_rules_in_one_post(drained):
    await drained("/hp -4")
    rested = await drained("/dm rest 6h", who="dm")
    assert len(rested.messages) == 1 and rested.posted
    for figure in "8/16", "18/22", "6/38", "Day 1, 14:00", "Dave, 10/14 HP":
        assert figure in rested
    assert "14/14" in await drained("press Heal")
    assert "has been used" in await drained.press_id(rested.custom_ids[0])


async def test_a_party_rest_first_finishes_what_each_was_doing(party):
    await party("/mana bind sleep", who="zed")
    rested = await party("/dm rest 8h", who="dm")
    assert "bound: Sleep" in rested and "4/4 mana" in rested and "Day 1, 17:00" in rested


async def test_whoever_is_excepted_stays_awake(drained):
    rested = await drained("/dm rest 8h except:Dave, cor", who="dm")
    assert "Dave: Did not sleep" in rested and "22/22" in rested
    party = await drained("/party")
    assert "0/16" in party and "0/38" in party


async def test_time_and_rest_list_only_what_changed(party):
    await party("/hp -4\n/cast fireball", dice=[10])
    passed = await party("/dm time by:1h", who="dm")
    assert [name for name in ("Dave", "Morg", "Ash", "Cor", "Zed") if name in passed] == []
    rested = await party("/dm rest 8h")
    assert [name for name in ("Dave", "Morg", "Ash", "Cor", "Zed") if name in rested] == ["Dave"]
    assert "16/16" in rested
    assert "For Morg and Ash" in await party("/dm time by:1h caster:Morg, Ash")


async def test_npcs_are_skipped_unless_named(table):
    await table("/campaign start\n/caster create name:Lich level:5 int:17 wis:12 points:0 npc:true")
    assert "0/16" in await table("/dm rest 8h\n/status Lich")
    rested = await table("/dm rest 8h npcs:Lich")
    assert "16/16" in rested and "Lich" not in rested.public


async def test_a_day_is_ordinary_life_unless_awake(drained):
    assert "0/16" in await drained("/dm time by:2d awake:true\n/status Dave", who="dm")
    assert "Lost sleep -4" in await drained("/dm adjust +2 caster:Dave\n/odds Dave: sleep")
    assert "16/16" in await drained("/dm time by:1d")
    assert "Lost sleep" not in await drained("/odds Dave: sleep")


async def test_setting_the_date_passes_no_time(drained):
    await drained("/rest 8h")
    assert "Day 40, 14:10" in await drained("/dm time to:day 40, 14:10", who="dm")
    assert "8 hours to go" in await drained("/status Dave")


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("/dm time", "by:"),
        ("/dm time by:1h to:day 2", "alone"),
        ("/dm time by:1001d", "1,000 days"),
        ("/dm time by:soon", "1h30"),
        ("/dm rest 8h except:Nobody", "Choose from"),
        ("/rest 1h kind:study caster:Zed", "kind:rest"),
        ("/hp 3 caster:Dave", "=3"),
    ],
)
async def test_refusals_name_the_fix(party, line, fix):
    answer = await party(line, who="dm")
    assert answer.private and fix in answer


async def test_timers_dm_keeps_the_time_for_dms(drained):
    await drained("as dm\n/campaign set timers value:dm\nas dave\n/rest 8h")
    assert "Only a DM" in await drained("/wait")
    assert "Only a DM" in await drained("press Pass")
    assert "16/16" in await drained("press Pass", who="dm")


async def test_timers_real_run_on_the_wall_clock(drained, wall_clock):
    await drained("as dm\n/campaign set timers value:real\nas dave\n/rest 8h")
    wall_clock(7)
    assert "real time" in await drained("/wait")
    wall_clock(1.01)
    assert "16/16" in await drained("/status")
    cast = await drained("/cast fireball")
    assert "10/16" in cast and "Finished 8 hours of sleep" in cast


async def test_a_real_timer_cut_short_gets_credit_for_real_hours(drained, wall_clock):
    await drained("as dm\n/campaign set timers value:real\nas dave\n/rest 8h")
    wall_clock(6.01)
    assert "8/16" in await drained("/wake")


async def test_game_time_from_the_dm_shortens_a_real_timer(drained, wall_clock):
    await drained("as dm\n/campaign set timers value:real\nas dave\n/rest 8h\nas dm\n/dm time by:5h")
    wall_clock(3.01)
    assert "16/16" in (await drained("/wait", who="dave")).public


async def test_the_partys_sleep_shortens_the_real_timer_of_one_who_stays_awake(drained, wall_clock):
    await drained("as dm\n/campaign set timers value:real\nas dave\n/rest 8h kind:study")
    await drained("/dm rest time:5h except:Dave", who="dm")
    wall_clock(3.01)
    assert "16/16" in (await drained("/wait", who="dave")).public


@pytest.mark.parametrize(("change", "hp"), [("-3", "11/14"), ("=10", "10/14"), ("–3 hp", "11/14"), ("-40", "0/14")])
async def test_hit_points(party, change, hp):
    assert hp in (await party(f"/hp {change}")).public
    assert "14/14" in await party("/hp +99")
