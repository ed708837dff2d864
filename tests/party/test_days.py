"""The DM's time: short steps, the `healing` rule, and healing the party. Grunt is at 24/44."""

import pytest

from tests.dm.seen import refused

RULE = "/campaign set option:healing value:"


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        ("/dm time by:1 day", 26),
        ("/dm time by:16h\n/dm rest time:8h", 26),
        ("/dm time by:12h\n/dm time by:12h", 26),
        ("/dm time by:16h\nas grunt\n/rest 8h\n/wait\nas dm\n/dm rest time:8h", 26),
        ("/dm rest time:7 days", 38),
        ("/dm time by:23h", 24),
        ("/dm time by:2 days awake:true", 24),
    ],
)
async def test_a_day_heals_however_it_is_played(game, lines, hp):
    assert f"{hp}/44" in await game(f"{RULE}2\n{lines}\n/status caster:Grunt")


async def test_time_before_a_wound_does_not_heal_it(game):
    await game(f"{RULE}2\n/dm time by:23h\n/hp change:-4 caster:Dave\n/dm time by:1h")
    assert "10/14" in await game("/status caster:Dave")


@pytest.mark.parametrize(("rule", "hp"), [("1d3", 28), ("d3 + 1", 30), ("level+1d3", 38)])
async def test_dice_are_rolled_for_each_day(game, rule, hp):
    assert f"{hp}/44" in await game(f"{RULE}{rule}\n/dm time by:2 days", dice=[1, 3])


@pytest.mark.parametrize("rule", ["1d3 + 1d4", "1d3-1", "99d6", "1d3+", "0d6", "2*1d4", "1d3+default"])
async def test_dice_that_are_not_plain_are_refused(game, rule):
    assert (await game(RULE + rule)).refused


async def test_the_dead_stay_dead(game):
    await game(f"{RULE}2\n/campaign set option:deaths-door value:on\n/hp change:-99 caster:Dave")
    assert (await game("/dm rest time:2 days")).buttons[0] == "Heal the wounded fully"
    assert "44/44" in await game("press Heal the wounded")
    assert refused(await game("/dm heal"), "Dave is dead")
    assert "Dave is dead" in await game("/hp change:-1 caster:Grunt\n/dm heal")
    assert "-10/14" in await game("/status caster:Dave")


@pytest.mark.parametrize("whom", ["", " caster:Grunt"])
async def test_a_round_of_time_is_as_long_as_the_campaigns_round(game, whom):
    await game("/campaign set option:round value:6 seconds\n/ongoing add name:Torch on:Grunt lasts:12 rounds")
    assert "Time passes · 1 round" in await game(f"/dm time by:1 round{whom}")
    assert "11 rounds" in await game("/ongoing list")
    assert ("08:00" if whom else "08:01") in await game(f"/dm time by:9 rounds{whom}")
    assert "2 rounds" in await game("/ongoing list")
