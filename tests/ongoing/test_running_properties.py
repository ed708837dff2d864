"""What must hold of running spells, whatever was played."""

import json
import random
import re

import pytest

from bot.rules.model.rows import RUNNING
from tests.harness import new_table
from tests.improv import newest, on_disk
from tests.ongoing.conftest import PARTY
from tests.ongoing.reading import running

NAMES = ["Grunt", "Dave", "Mira", "Lich"]


def a_cast(rng):
    target = rng.choice([*NAMES, "the party", "the ogre", "Grunt and Lich"])
    extra = rng.choice(["", ", free", ", free, secret", ", mod -9"])
    return f"/cast {rng.choice(NAMES[1:])}: {rng.choice(['haste', 'shield', 'armor'])} on {target}{extra}"


def a_move(rng):
    name = rng.choice(NAMES)
    return rng.choice(
        [
            *(a_cast(rng), a_cast(rng), f"/dm round count:{rng.randint(1, 9)}", f"/dm time by:2m caster:{name}"),
            f"/ongoing add name:{rng.choice(['Torch', 'Haste'])} lasts:{rng.randint(1, 400)}s on:{name}",
            *(f"/ongoing end name:haste on:{name}", "/dm interrupt", f"/dm amend value:{rng.choice(['+9', '-9'])}"),
        ]
    )


async def play(game, seed, count):
    rng = random.Random(seed)
    await game(f"as dm\n/campaign set round value:{rng.choice([6, 10, 7])}")
    for _ in range(count):
        await game(a_move(rng))
    return rng


def ended(*answers):
    """Each spell and holder that the DM was told had ended."""
    said = [
        re.findall(r"(?m)^\*\*Ended:\*\* (.*?)(?: · secret)?$", each.messages[-1].embeds[0].get("description", ""))
        for each in answers
    ]
    told = [line.partition(" on ") for lines in said for line in lines]
    return sorted((spell, name) for spell, _, names in told for name in re.split(", | and ", names))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("step", ["/dm round count:{}", "/dm time by:{}m"])
async def test_small_and_large_steps_end_the_same_spells(game, step, seed):
    rng = await play(game, seed, 25)
    for _ in range(5):
        await game(a_cast(rng))
    steps = [1, 13, 2, 30, 4] if "round" in step else [1, 2, 1]
    at_once = ended(await game(step.format(sum(steps)))), await running(game)
    await game("/undo")
    assert (ended(*[await game(step.format(each)) for each in steps]), await running(game)) == at_once
    assert all(at_once)


@pytest.mark.parametrize("seed", range(3, 5))
async def test_a_cast_and_its_undo_leave_nothing_running(game, seed):
    """Whatever happens to the spell in between."""
    rng, started = await play(game, seed, 10), 0
    for _ in range(15):
        before = on_disk(game)
        if "· Day" not in (await game(line := a_cast(rng))).text:
            continue
        number, started = newest(game), started + (on_disk(game).keys() != before.keys())
        await game("/undo")
        assert on_disk(game) == before, line
        await game(f"/undo entry:{number + 1}")
        for between in "/ongoing add name:Haste lasts:1m on:Grunt", "/dm time by:2m caster:Grunt":
            await game(between)
        passed = newest(game)
        await game(f"/undo entry:{number}\n/undo entry:{passed}")
        assert not [key for kind, key in on_disk(game) if kind == "running" and key.startswith(f"{number}:")], line
    assert started > 8


@pytest.mark.parametrize("seed", range(5, 7))
async def test_after_undos_in_any_order_only_casts_that_stand_and_work_are_running(game, seed):
    rng, checked = await play(game, seed, 10), 0
    for _ in range(60):
        await game(a_move(rng))
        await game(f"/undo entry:{rng.randint(newest(game) - 6, newest(game))}")
    for key, row in (
        (key, RUNNING.decode(json.dumps(doc))) for (kind, key), doc in on_disk(game).items() if kind == "running"
    ):
        title = (await game(f"/log entry:{key.partition(':')[0]}")).messages[0].embeds[0]["title"]
        assert not title.startswith("Undone")
        assert row.dormant == title.startswith(("Fizzle", "Backfire", "Interrupted")), title
        checked += 1
    assert checked > 5


SECRETS = [
    "dm /caster edit caster:Lich level:{10|20}",
    "dm /caster create name:{Baron|Witch} level:5 int:17 wis:12 npc:true spells:shield, haste",
    "mira /cast haste on Grunt",
    "dave /cast {haste on Grunt|armor}, secret",
    "dave /cast {shield|magic missile} disguise charm person 2",
    "dm /cast Lich: haste on Grunt, Mira",
    "dm /cast Lich: {shield|haste on Grunt}, secret",
    "dm /cast {Baron|Witch}: {shield|haste on Grunt}, secret",
    "dm /ongoing add name:{Torch|Poison} lasts:{2|90} rounds on:Grunt hidden:true",
    "dave /ongoing add name:{Torch|Ring} lasts:{3|4} rounds on:Grunt hidden:true",
    "dm /ongoing add name:Rage lasts:{12|30} rounds on:Lich",
    "grunt /ongoing add name:Torch lasts:11 rounds",
    "dm /dm round count:2",
    "dm /dm interrupt entry:9",
    "dm /dm round count:9",
    "dm /undo",
    "dm /ongoing end name:#13",
    "dm /ongoing add name:Haste lasts:{2|9} rounds on:Mira",
    "dm /dm rest 8h",
]
VIEWS = [
    *("/ongoing list", "/recap", "/party", "/log", "/log csv:true", "/ongoing end name:shield", "/ongoing end name:#9"),
    *("/ongoing end name:poison", "/ongoing end name:ring", "/ongoing end name:haste on:Lich"),
    *(f"{view} caster:{name}" for view in ("/status", "/log", "/ongoing list") for name in ("Grunt", "Dave", "Lich")),
]
UNSTABLE = re.compile(r"discord\.com[/\d\w]+|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


async def seen_by_grunt(table, side):
    await table(PARTY)
    for number, step in enumerate(SECRETS):
        who, _, line = re.sub(r"\{([^{}|]*)\|([^{}]*)}", lambda found: found[side], step).partition(" ")
        answer = await table(line, who=who, dice=[12] * 9)
        assert "· Day" in answer.text, answer
        answers = [answer if who == "grunt" else answer.public]
        if number > 10 and number % 2 == 0:
            answers += [await table(view, who="grunt") for view in VIEWS]
            yield [await table.complete(f"/ongoing {command} name:") for command in ("end", "add")]
        for each in answers:
            yield UNSTABLE.sub("", f"{each!r} {[path.read_text('utf-8') for path in each.files]}")


async def test_twin_campaigns_look_alike():
    async with new_table() as one, new_table() as other:
        assert [each async for each in seen_by_grunt(one, 1)] == [each async for each in seen_by_grunt(other, 2)]
        assert "Baron" in await one("/party", who="dm") and "Witch" in await other("/party", who="dm")
