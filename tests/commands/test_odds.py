"""`/odds` against `/cast` itself: each roll of the dice is cast, counted and undone."""

import random
import re
from collections import Counter
from itertools import product

import pytest

SPELLS = "fireball, web, sleep, magic missile"
BAR = re.compile(r"[▰▱]{10} ([A-Z][A-Za-z +]*?) ([\d.]+)%")
CHANGE = re.compile(r"([A-Z][A-Za-z +]*?) ([\d.]+)% → ([\d.]+)%")


async def start(table, system, sheet="level:9 int:16 wis:12"):
    await table(f"/campaign start system:{system}\n/caster create name:Dave {sheet} hp:30 spells:{SPELLS}")


async def dm_modifiers(table, rng):
    for label in rng.sample(["wind", "moon", "curse"], rng.randint(1, 2)):
        scope = rng.choice(["", "caster:Dave", "until:next cast", "only:fireball", "only:invocation", "hidden:true"])
        assert "Modifier for" in await table(f"/dm modifier add value:{rng.choice([-3, -1, 2])} label:{label} {scope}")


def shown(odds):
    assert odds.private
    assert odds.outcome == "Odds", odds
    return {outcome: float(percent) for outcome, percent in BAR.findall(odds.text)}


async def counted(table, line, dice=0, sides=20):
    """The percentage of all rolls that gives each outcome. Rolls that differ only in order are cast once."""
    rolls = Counter(tuple(sorted(faces)) for faces in product(range(1, sides + 1), repeat=dice))
    outcomes = Counter()
    for faces, count in rolls.items():
        cast = await table(f"/cast {line}, confirm", dice=faces)
        assert cast.posted, cast
        outcomes[cast.outcome] += count
        assert (await table("/undo")).posted
    return {outcome: round(100 * count / sides**dice, 1) for outcome, count in outcomes.items()}


def with_one_more(odds):
    """The chances that `/odds` promises for one more point."""
    chances = shown(odds)
    for outcome, before, after in CHANGE.findall(odds.text.partition("With one more point:")[2]):
        assert chances.get(outcome, 0) == float(before)
        chances[outcome] = float(after)
    return {outcome: chance for outcome, chance in chances.items() if chance}


@pytest.mark.parametrize("seed", range(6))
async def test_weaving(table, seed):
    rng = random.Random(seed)
    school = rng.choice(["none", "invoker", "enchanter"])
    await start(table, "weaving", f"level:{rng.randint(5, 20)} int:17 wis:{rng.randint(3, 18)} con:9 school:{school}")
    await table(f"/hp -{rng.randint(1, 20)}")
    await dm_modifiers(table, rng)
    extras = rng.sample(["silent", "still", "+4hp", "+1con", "hurt 2", "with ash", "minor blue", "mod -2 fog"], 3)
    line = ", ".join([rng.choice(["fireball", "web"]), rng.choice(["slow 3", "rush 1", "instant"]), *extras])
    odds = await table(f"/odds {line}")
    assert shown(odds) == await counted(table, line, 1)
    assert with_one_more(odds) == await counted(table, f"{line}, +1sp", 1)


@pytest.mark.parametrize("modifier", [-14, 20])
async def test_weaving_where_the_natural_rolls_change(table, modifier):
    await start(table, "weaving")  # Fireball is at +0.
    line = f"fireball mod {modifier:+} fate"
    assert shown(await table(f"/odds {line}")) == await counted(table, line, 1)


@pytest.mark.parametrize(("seed", "surge"), [(0, "table"), (1, "fizzle"), (2, "table")])
async def test_spellpoints(table, seed, surge):
    rng = random.Random(seed)
    await start(table, "spellpoints", f"level:{rng.randint(7, 20)} int:17 wis:{rng.randint(12, 18)}")
    await table(f"/campaign set option:spellpoints.surge value:{surge}")
    await dm_modifiers(table, rng)
    assert shown(await table("/odds web")) == await counted(table, "web") == {"Success": 100}
    await table(["/caster edit book:false", "/dm time by:2d awake:true", "/hp -1"][seed])
    line = f"{rng.choice(['fireball', 'sleep'])} +{rng.randint(1, 3)}lvl mod -1 fog"
    chances = shown(await table(f"/odds {line}"))
    assert len(chances) == 2
    assert chances == await counted(table, line, 1)


@pytest.mark.parametrize(("spell", "mana", "dice"), [("fireball", 0, 0), ("web", 0, 1), ("sleep", 0, 2), ("web", 2, 3)])
async def test_mana(table, spell, mana, dice):
    rng = random.Random(dice)
    await start(table, "mana", f"level:9 int:{rng.randint(9, 18)}")
    await table(f"/caster edit encumbrance:{rng.randint(1, 2)}")
    await dm_modifiers(table, rng)
    line = f"{spell} +{rng.randint(4, 6) - dice}hp" + f" +{mana}mana" * bool(mana)
    odds = await table(f"/odds {line}")
    assert shown(odds) == await counted(table, line, dice, 6)
    assert with_one_more(odds) == await counted(table, f"{line} +1mana", dice + 1, 6)


async def test_mana_without_a_roll(table):
    await start(table, "mana")
    await table("/spells add spells:polymorph self\n/mana bind spells:sleep\n/wait")
    for line, outcome in ("sleep", "Success"), ("polymorph self", "Cosmic Horror"), ("web free", "Success"):
        assert shown(await table(f"/odds {line}")) == await counted(table, line) == {outcome: 100}


async def test_reagents_as_the_dm_sees_them(table):
    await start(table, "reagents", "level:5 int:12 gold:5000")
    await table("/reagents prepare spell:sleep\n/wait")
    await table("/reagents prepare spell:web, fireball place:field", dice=[12, 13])
    await table("/wait")
    for line, outcome in ("sleep", "Success"), ("web", "Success"), ("fireball", "Dud"):
        assert shown(await table(f"/odds {line}")) == await counted(table, line) == {outcome: 100}


async def test_stamina(table):
    await start(table, "stamina")
    await dm_modifiers(table, random.Random(0))
    assert shown(await table("/odds fireball")) == await counted(table, "fireball") == {"Success": 100}
    await table("/dm time by:1d awake:true")
    odds = await table("/odds fireball")
    assert shown(odds) == await counted(table, "fireball") == {"Dangerous": 100}
    assert "One more point" not in odds


async def test_one_more_point_that_buys_no_better_odds(table):
    await start(table, "weaving")
    assert "One more point cannot go into this cast" in await table("/odds sleep +1sp")
    assert "One more point would change nothing" in await table("/odds fireball mod +40 luck")
    assert "One more point" not in await table("/odds fireball free")
    await table("/dm adjust by:-40")  # 6 of 46 are left.
    assert "One more point cannot go into this cast" in await table("/odds fireball")


async def test_one_more_point_in_a_spellpoint_spell(table):
    await start(table, "spellpoints")
    await table("/spells add spells:mana-missiles")
    assert "One more point cannot go into this cast" in await table("/odds fireball")
    for points in range(1, 4):
        promise = (await table(f"/odds mana-missiles +{points}sp")).text.partition("With one more point: ")[2]
        cast = await table(f"/cast mana-missiles +{points + 1}sp")
        gains = re.split(r", (?=Missiles|\d+ yards)", promise.partition(" ¦")[0])
        assert "yards" in gains[-1]
        assert all(gain in cast for gain in gains)


async def test_a_players_odds_leave_out_a_hidden_modifier(table):
    await table("/campaign start\nas dave\n/caster create name:Dave level:5 int:17 wis:12 spells:fireball")
    before = await table("/odds fireball")
    await table("as dm\n/dm modifier add value:-5 label:curse hidden:true")
    assert shown(await table("/odds Dave: fireball")) != shown(before)
    assert (await table("/odds fireball", who="dave")).text == before.text


async def test_odds_count_what_a_broken_rest_would_give_and_change_nothing(table):
    await start(table, "weaving", "level:5 int:17 wis:12 points:0")
    await table("/rest time:8h\n/dm time by:6h")
    before = await table("/status")
    odds = await table("/odds fireball")
    assert "8/16" in odds
    assert "would end their rest or work" in odds
    assert (await table("/status")).text == before.text


async def test_odds_offer_the_choices_of_an_unclear_line(table):
    await start(table, "weaving")
    assert "Wall of Fire" in (await table("/spells add wall of fire, wall of ice\n/odds wall of +1sp")).buttons
    assert "/cast Wall of Fire +1sp" in await table("press Wall of Fire")
