"""A running spell follows its cast and its holder's time."""

import time

import pytest

from bot.rules.core.limits import Limit
from tests.improv import newest, on_disk
from tests.ongoing.reading import running

ON_GRUNT = "Grunt: Haste · {} rounds · from Dave"


def rows(game):
    return [key for kind, key in on_disk(game) if kind == "running"]


@pytest.fixture
async def hasted(game):
    """#6."""
    await game("/cast haste on Grunt", dice=[10])
    return game


async def test_it_runs_on_each_target_or_else_on_its_caster_and_shows_on_both_sheets(game):
    await game("dice 10\n/cast haste on Grunt and Mira\ndice 10\n/cast shield\ndice 10\n/cast magic missile at Grunt")
    await game.restart()
    assert await running(game) == [
        ON_GRUNT.format(15),
        "Dave: Shield · 60 rounds",
        "Mira: Haste · 15 rounds · from Dave",
    ]
    assert "Haste on Grunt and Mira · 15 rounds" in await game("/status")
    assert "Haste · 15 rounds · from Dave" in await game("/status Grunt")
    assert "Shield · 60 rounds" in await game("/party share:true")
    assert "Shield" not in await game("/ongoing list caster:Mira")


async def test_it_ages_with_its_holder_alone_and_what_passes_the_time_says_so(hasted):
    assert "Ended" not in await hasted("/rest 8h\n/wait")
    assert await running(hasted) == [ON_GRUNT.format(15)]
    assert "Ended: Haste on Grunt" in (await hasted("/rest 15m\n/wait", who="grunt")).public
    assert rows(hasted) == []
    assert "Running again: Haste on Grunt" in await hasted("/undo")
    assert await running(hasted) == [ON_GRUNT.format(15)]


async def test_a_second_cast_replaces_the_first_until_it_is_spoiled(hasted):
    await hasted("as dm\n/dm round count:5\nas mira\ndice 10\n/cast haste on Grunt")
    await hasted("/dm round count:2", who="dm")
    assert await running(hasted) == ["Grunt: Haste · 8 rounds · from Mira"]
    await hasted("/dm interrupt entry:8")
    assert await running(hasted) == [ON_GRUNT.format(8)]
    ended = await hasted("/undo\n/dm round count:8")
    assert ended.text.count("Ended") == 1
    assert rows(hasted) == []


async def test_casts_at_different_strangers_run_side_by_side(game):
    for target in "the guard", "the duke", "guard":
        await game(f"/cast charm person on {target}", dice=[10])
    assert await running(game) == [f"Dave: Charm Person on {each} · until ended" for each in ("the duke", "guard")]
    assert "Dave's Charm Person (#7) ends" in await game("/ongoing end name:#7")


async def test_casting_it_over_and_over_keeps_few_rows(game):
    for die in [10] * 5 + [2] * 5:
        await game("/dm rest 8h\n/cast Dave: armor, mod -5", dice=[die], who="dm")
    assert len(rows(game)) <= 5
    assert await running(game) == ["Dave: Armor · until ended"]
    await game("/ongoing end name:armor")
    assert await running(game) == []


@pytest.mark.parametrize(("rounds", "left"), [(4, [ON_GRUNT.format(11)]), (15, [])])
async def test_a_late_ruling_starts_it_with_the_time_that_would_be_left(game, rounds, left):
    await game("/cast haste on Grunt, mod -5", dice=[4])
    assert await running(game) == []
    await game(f"as dm\n/dm round count:{rounds}\n/dm amend value:+9")
    assert await running(game) == left
    await game("/undo")
    assert await running(game) == []


async def test_an_amendment_does_not_restart_what_was_ended(hasted):
    await hasted("/ongoing end name:haste\nas dm\n/dm amend value:+1")
    assert await running(hasted) == []


async def test_a_redo_changes_the_spell_and_its_targets(hasted):
    await hasted("as dm\n/campaign set round value:6\n/dm round count:5\n/dm amend spell:shield on Mira")
    assert await running(hasted) == ["Mira: Shield · 55 rounds · from Dave"]
    await hasted("/undo")
    assert [line.partition(" ·")[0] for line in await running(hasted)] == ["Grunt: Haste"]


@pytest.mark.parametrize("spoil", ["/undo entry:6", "/dm interrupt entry:6"])
async def test_undoing_time_does_not_bring_back_a_cast_that_no_longer_stands(hasted, spoil):
    await hasted(f"as dm\n/dm time by:1h caster:Grunt\n{spoil}")
    undone = await hasted("/undo entry:7")
    assert "Undone #7" in undone and "Running again" not in undone
    assert await running(hasted) == []


async def test_undoing_time_wakes_a_cast_that_has_since_been_ruled_to_work(game):
    await game("/cast haste on Grunt, mod -5", dice=[4])
    await game("as dm\n/dm time by:1h caster:Grunt\n/dm amend value:+9\n/undo entry:7")
    assert await running(game) == [ON_GRUNT.format(15)]


async def test_a_cast_is_undone_and_brought_back_whatever_happened_to_its_spell(hasted):
    await hasted("as dm\n/ongoing add name:Haste lasts:9 rounds\n/dm time by:2m caster:Grunt\n/undo entry:6")
    assert rows(hasted) == []
    await hasted("/dm time by:3m caster:Grunt\n/undo entry:9")
    assert await running(hasted) == [ON_GRUNT.format(4)]


async def test_undoing_time_from_before_the_cast_adds_none(game):
    await game("as dm\n/dm time by:8h caster:Grunt\ndice 10\n/cast Dave: haste on Grunt\n/undo entry:6")
    assert await running(game) == [ON_GRUNT.format(15)]


@pytest.mark.parametrize("line", ["/caster retire Grunt", "/undo entry:3", "/caster move channel:inn caster:Grunt"])
async def test_one_who_leaves_play_leaves_no_row(hasted, line):
    await hasted(f"as dm\nin inn\n/campaign start\nin table\n{line}")
    assert rows(hasted) == []
    await hasted("/undo entry:7")
    assert await running(hasted) == [ON_GRUNT.format(15)]


@pytest.mark.parametrize(
    "line", ["round count:5", "time by:5m", "time by:5m npcs:Lich", "rest 5m", "rest 5m npcs:Lich"]
)
async def test_the_dms_time_ages_an_npcs_spell_once(game, line):
    await game(f"as dm\ndice 10\n/cast Lich: haste\n/dm time by:1h caster:Dave\n/dm {line}")
    assert await running(game) == ["Lich: Haste · 7 rounds"]


async def test_becoming_an_npc_and_back_keeps_the_time_left(hasted):
    await hasted("as dm\n/dm round count:3\n/caster edit caster:Grunt npc:true\n/dm round")
    assert await running(hasted) == [ON_GRUNT.format(11)]
    await hasted("/caster edit caster:Grunt npc:false\n/dm round")
    assert await running(hasted) == [ON_GRUNT.format(10)]


async def test_short_rounds_carry_toward_the_next_minute(game):
    await game("as dm\n/campaign set round value:10 seconds\n/rest 1m caster:Mira\n/dm round count:4")
    await game("/cast Dave: haste on Grunt", dice=[10])
    assert "Day 1, 08:00" in await game("/dm round")
    carried = await game("/dm round")
    assert "Day 1, 08:01" in carried and "Finished 1 minute of sleep" in carried
    assert "Ends next round: Haste on Grunt" in await game("/dm round count:12")
    assert "Ended: Haste on Grunt" in await game("/dm round")
    assert "Only a DM" in await game("/dm round", who="dave")


async def test_under_real_timers_views_count_the_time_that_has_run(hasted, monkeypatch):
    await hasted("as dm\n/campaign set timers value:real\nas grunt\n/rest 1h")
    start = time.time()
    for minutes, left in (6.5, [ON_GRUNT.format(9)]), (20, []):
        monkeypatch.setattr("bot.rules.session.session.time.time", lambda minutes=minutes: start + 60 * minutes)
        assert await running(hasted) == left
    assert "Ended: Haste on Grunt" in await hasted("/wake")


async def test_past_the_limit_the_oldest_goes_and_no_secret_pushes_it_out(hasted, monkeypatch):
    monkeypatch.setattr("bot.rules.core.limits.RUNNING", Limit(2, "", ""))
    await hasted("\n".join(f"/ongoing add name:Secret {n} hidden:true" for n in range(3)) + "\n/ongoing add name:Torch")
    assert await running(hasted, "mira") == [ON_GRUNT.format(15), "Dave: Torch · until ended"]
    await hasted("/ongoing add name:Lamp")
    assert "Haste" not in await hasted("/ongoing list")
    assert len(rows(hasted)) == 4


async def test_a_player_cannot_end_what_is_the_dms_by_replacing_it(game):
    await game("/ongoing add name:Poison on:Dave hidden:true lasts:10 rounds", who="dm")
    await game("/cast Lich: haste on Dave", dice=[10])
    await game("/ongoing add name:poison lasts:1 round\n/ongoing end name:poison", who="dave")
    await game("/cast haste on me", dice=[10])
    await game("/ongoing end name:haste")
    left = await game("/ongoing list", who="dm")
    assert "Poison · 10 rounds" in left and "Haste · 12 rounds · from Lich" in left and "15 rounds" not in left


@pytest.mark.parametrize("name", ["Dave", "Morg", "Ash", "Cor", "Zed", "Ila"])
async def test_a_round_blocks_no_undo_in_any_system(party, name):
    await party(f"/hp change:-1 caster:{name}", who="dm")
    hurt = newest(party)
    assert f"Undone #{hurt}" in await party(f"/dm round\n/undo entry:{hurt}")


async def test_an_npc_who_spends_longer_than_everyone_else_ages_by_their_own_time(game):
    """The Lich finishes an hour's rest before the party's ten minutes of sleep."""
    await game(
        "as dm\n/ongoing add name:Ward lasts:2h on:Lich\n/rest 1h kind:study caster:Lich\n/dm rest 10m npcs:Lich"
    )
    assert await running(game) == ["Lich: Ward · 50 minutes · secret"]
