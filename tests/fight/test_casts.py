"""What a cast asks first, how long it says it lasts, and what it finds or replaces."""

import pytest

from bot.rules.core.limits import Limit
from tests.dm.seen import refused, shows_command
from tests.ongoing.reading import running


@pytest.mark.parametrize("line", ["sleep", "sleep, secret", 'sleep at "the duke', "sleep on Gar # hush"])
async def test_the_secret_option_keeps_any_line_secret(game, line):
    cast = await game(f"/cast spell:{line} secret:true", dice=[12], who="dave")
    assert "Sleep" not in cast.public and (not cast.posted or not shows_command(cast))
    assert "Sleep" in cast or cast.private


async def test_a_cast_that_cannot_work_asks_first_by_what_its_player_knows(game):
    await game("/caster create name:Pat system:mana level:3 int:12 spells:fireball, sleep", who="pat")
    assert "sure to be a Cosmic Horror" in await game("/cast fireball")
    assert (await game("press Confirm")).outcome == "Cosmic Horror"
    await game("/dm modifier add value:-50 label:ward hidden:true", who="dm")
    assert (await game("/cast sleep", who="pat")).outcome == "Cosmic Horror"


async def test_a_cast_that_would_waste_work_asks_first(game):
    await game("/caster create name:Pat system:mana level:3 int:12 spells:sleep\n/mana bind spells:sleep", who="pat")
    assert "1 hour of binding to go" in await game("/cast sleep")
    assert "binding" in await game("/status")


@pytest.mark.parametrize(
    ("kind", "minutes", "is_asked"), [("study", 60, True), ("study", 90, False), ("sleep", 60, False)]
)
async def test_a_rest_asks_only_if_its_time_would_be_lost(game, kind, minutes, is_asked):
    await game(f"/cast Dave: fireball\n/rest 8h kind:{kind} caster:Dave\n/dm time by:{minutes}m")
    assert ("Confirm" in (await game("/cast Dave: sleep")).buttons) == is_asked


async def test_a_short_recast_runs_beside_a_long_one_however_often(game):
    for level in 9, 1, 1, 1, 1:
        await game(f"/cast Dave: haste on Gar, free level {level}")
    assert [line.split(" · ")[1] for line in await running(game)] == ["12 rounds", "4 rounds"]
    await game("/dm round count:4")
    assert await running(game) == ["Gar: Haste · 8 rounds · from Dave"]
    await game("/cast Dave: haste on Gar, free level 5")
    assert await running(game) == ["Gar: Haste · 8 rounds · from Dave"]


@pytest.mark.parametrize(
    ("length", "lasts"), [("1 minute", "lasts 1 minute (1 round)"), ("6 seconds", "lasts 1 minute (10 rounds)")]
)
async def test_a_post_says_how_many_rounds_a_short_spell_lasts(srd, length, lasts):
    await srd(f"/campaign set option:round value:{length}")
    assert lasts in await srd("/cast Dave: divine favor, free")
    assert "rounds" not in await srd("/cast Dave: mage armor, free")


async def test_invisibility_ends_after_a_day(game):
    assert "Ended: Dave's Invisibility" in await game("/cast Dave: invisibility, free\n/dm time by:24h")


async def test_what_only_a_dm_can_end_waits_for_a_retired_characters_return(game):
    await game("/ongoing add name:||Curse|| on:Gar lasts:1h\ndice 12\n/cast Mordax: hold person on Gar")
    await game("as gar\n/ongoing add name:Torch\n/caster retire Gar\nas dm\n/dm time by:2h")
    assert await running(game) == []
    await game("/caster use Gar", who="gar")
    assert await running(game, "dm") == ["Gar: Curse · 1 hour · secret", "Gar: Hold Person · 24 rounds · from Mordax"]


async def test_dispel_magic_lists_what_each_reader_may_see_and_tells_the_dm_the_rest(game):
    await game("dice 12\n/cast Dave: haste on Gar, Pip\ndice 12\n/cast Mordax: hold person on Gar")
    await game("/cast Pip: bless on Gar, free level 4, secret")
    found = await game("/cast dispel magic on Gar, free", who="dave")
    assert "Finds Haste on Gar · caster level 9" in found and "Finds Hold Person on Gar" in found
    assert "level 12" not in found and "Bless" not in found and "Pip" not in found
    assert "Bless on Gar · caster level 4" in await game("/log entry:9", who="pip")
    inbox = await game("/dm inbox", who="dm")
    assert "Bless on Gar · caster level 4" in inbox and "caster level 12" in inbox and "Haste" not in inbox


async def test_dispel_magic_reads_the_same_whether_or_not_something_is_hidden(game):
    before = await game("/cast dispel magic on Gar, free", who="dave")
    await game("/ongoing add name:Curse on:Gar hidden:true", who="dm")
    assert (await game("/cast dispel magic on Gar, free", who="dave")).text == before.text.replace("#6", "#8")


async def test_a_secret_dispel_shows_others_nothing_and_a_target_in_words_is_found(game):
    await game("/cast Pip: charm person on the duke, free level 3")
    found = await game("/cast dispel magic on the duke, free, secret", who="dave")
    assert "Charm Person (#6) · caster level 3" in found and "Charm" not in found.public


async def test_a_ruling_on_a_secret_cast_holds_for_that_character_alone(game):
    await game("/caster create name:Mira level:9 int:18 wis:12 spells:sleep", who="mira")
    await game("as dave\n/cast sleep with sand, secret\nas dm\n/dm amend value:+3 label:sand")
    assert "for Dave only" in await game("/dm rulings")
    assert "ruled" not in await game("/cast sleep with sand", who="mira")
    assert "sand (ruled) +3" in await game("/cast sleep with sand, secret", who="dave")
    await game("/dm amend entry:9 value:+2 label:sand", who="dm")
    await game("/dm rulings drop:sand")
    assert "None yet" in await game("/dm rulings")


async def test_the_limits_that_drop_the_oldest_say_which(game, monkeypatch):
    monkeypatch.setattr("bot.rules.core.limits.RUNNING", Limit(1, "", ""))
    monkeypatch.setattr("bot.rules.core.limits.QUESTIONS", Limit(1, "", ""))
    assert "the oldest: Torch on Gar" in await game("/ongoing add name:Torch on:Gar\n/ongoing add name:Lamp on:Pip")
    asked = await game("/cast Dave: fireball with ash\n/cast Dave: fireball with salt")
    assert "closed its oldest item, #8" in asked and "oldest" not in asked.public


async def test_a_public_amendment_refuses_a_label_that_asks_for_secrecy(game):
    await game("/cast Dave: fireball")
    assert refused(await game("/dm amend value:-2 label:curse (DM only)"), "other players would see it")
