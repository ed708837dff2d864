"""What must hold after any commands, in every system, and with no class or two.

The harness checks Discord's limits on every answer.
"""

import csv
import random
import re
from collections import Counter

import msgspec
import pytest
from discord import AppCommandOptionType

from bot.rules.model.entries import read_entry
from bot.rules.model.house import House
from bot.rules.model.sheet import Sheet
from bot.rules.systems.character import Character
from bot.rules.systems.houserules import DEFAULTS
from tests.casters import caster
from tests.harness import new_table
from tests.improv import PARTY, moves, newest, on_disk, query, seat_party

GAUGE = re.compile(r"(-?\d+)/(-?\d+)")


@pytest.mark.parametrize("seed", range(4))
async def test_no_pool_leaves_its_range_and_a_refusal_changes_nothing(table, seed):
    await seat_party(table)
    changes = gauges = 0
    for who, line in moves(seed, 300):
        before, number = on_disk(table), newest(table)
        await table(line, who=who)
        if newest(table) == number:
            assert on_disk(table) == before, line
            continue
        changes += 1
        party = await table("/party", who="dm")
        assert not re.search(r"-\d[\d,]* (gp|doses)", party.text), (line, party)
        floor = -10 if on_disk(table).get(("option", "deaths-door")) == "on" else 0
        assert all(int(left) >= floor for left in re.findall(r"(-\d+)/\d+ HP", party.text)), (line, party)
        for left, most in GAUGE.findall(re.sub(r"-\d+/\d+ HP", "", party.text)):
            gauges += 1
            assert 0 <= int(left) <= int(most), (line, party)
    assert changes > 100 and gauges > 500


@pytest.mark.parametrize("seed", range(4, 8))
async def test_any_command_then_undo_leaves_the_campaign_as_it_was(table, seed):
    """Undoing the undo brings the command back, so that play goes on from it."""
    await seat_party(table)
    undone = 0
    for who, line in moves(seed, 250):
        before, number = on_disk(table), newest(table)
        await table(line, who=who)
        after, made = on_disk(table), range(number + 1, newest(table) + 1)
        if query(table, "SELECT 1 FROM entries WHERE number > ? AND kind IN ('undo', 'redo')", number):
            continue
        for entry in reversed(made):
            assert "Undone" in await table(f"/undo entry:{entry}", who="dm"), line
            undone += 1
        assert on_disk(table) == before, line
        for undo in reversed(range(made.stop, newest(table) + 1)):
            assert "Brought back" in await table(f"/undo entry:{undo}", who="dm"), line
        assert on_disk(table) == after, line
    assert undone > 80


@pytest.mark.parametrize("seed", range(8, 10))
async def test_undo_walks_all_the_way_back_after_a_restart(table, seed):
    await seat_party(table)
    start, number = on_disk(table), newest(table)
    for who, line in moves(seed, 200):
        if not line.startswith("/undo"):
            await table(line, who=who)
    played = newest(table) - number
    await table.restart()
    for _ in range(played):
        assert "Undone" in await table("/undo", who="dm")
    assert played > 60
    assert on_disk(table) == start


async def _log(table):
    """The DM's CSV of the log, less the mark that restoring adds."""
    [file] = (await table("/log csv:true", who="dm")).files
    rows = list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))
    return [[*row[:-1], "undone" in row[-1]] for row in rows]


@pytest.mark.parametrize("seed", range(10, 14))
async def test_export_then_restore_gives_the_same_sheets_rules_and_log(table, seed):
    await seat_party(table)
    for who, line in moves(seed, 250):
        await table(line, who=who)
    [export] = (await table("/campaign export", who="dm")).files
    views = [f"/status caster:{name}" for name in (*PARTY, "Lich")] + ["/party", "/dm modifier list", "/dm rulings"]

    async def seen(where):
        rows = {address: doc for address, doc in on_disk(where).items() if address[0] != "channel"}
        return rows, [(await where(view, who="dm")).text for view in views], await _log(where)

    rows, shown, log = await seen(table)
    async with new_table() as other:
        assert "is restored" in await other(f"/campaign restore file:{export}")
        restored_rows, restored_shown, restored_log = await seen(other)
    assert len(log) > 80
    assert (restored_rows, restored_shown, restored_log[:-1]) == (rows, shown, log)


STEPS = {
    "within a timer": ("8h", ["1h", "10m", "4h", "2h49", "1m"], ""),
    "awake": ("75h", ["50m", "23h", "10m", "26h", "25h"], "awake:true"),
    "in whole days": ("20d", ["1d", "7d", "1d", "11d"], ""),
}


@pytest.mark.parametrize("seed", range(14, 18))
@pytest.mark.parametrize("manner", STEPS)
async def test_many_small_steps_give_the_sheets_of_one_large_step(table, manner, seed):
    whole, parts, options = STEPS[manner]
    await seat_party(table)
    for who, line in moves(seed, 120):
        await table(line, who=who)
    if manner == "within a timer":
        for name in PARTY:
            await table(f"/wake caster:{name}", who="dm")
            await table(f"/rest 8h caster:{name}")
    start = on_disk(table)
    assert (await table(f"/dm time by:{whole} {options}", who="dm")).posted
    at_once = on_disk(table)
    await table("/undo")
    for part in parts:
        await table(f"/dm time by:{part} {options}")

    def sheets(rows):
        return {key: doc for (kind, key), doc in rows.items() if kind == "caster"}

    assert sheets(on_disk(table)) == sheets(at_once) != sheets(start)


AWKWARD = [
    *("Dave", "Lich", "fireball", "sleep x2", "8h", "+1", "-1", "=0", "0", "3", "none", "all", "next cast", "day 2"),
    *("9" * 30, "9" * 5000, "x" * 5000, "1e9", "٣", "²", "½h", "-", ",", ", ,", "#", "'; DROP TABLE rows; --"),
    *(
        "{level}",
        "{0}",
        "%s",
        "1d0",
        "999999999d6",
        "<@1>",
        "<#1>",
        "⟨",
        "\u200b",
        "İ",
        "🔥",
        "a\tb",
        "Dave, Dave",
        "ß",
    ),
]


def _any_value(option, rng):
    kind = AppCommandOptionType(option["type"])
    if option.get("choices"):
        return rng.choice(option["choices"])["value"]
    if kind is AppCommandOptionType.integer:
        return rng.choice([option["min_value"], option["max_value"], min(option["max_value"], rng.randint(1, 30))])
    named = {"string": AWKWARD, "boolean": ["true", "false"], "attachment": [__file__], "channel": ["table", "side"]}
    return rng.choice(named.get(kind.name, ["dave", "dm", "everyone"]))


@pytest.mark.parametrize("seed", range(18, 21))
async def test_no_value_of_any_option_is_a_fault(table, seed):
    """A fault would log an error, which fails the test. What a refusal says is tested with each command."""
    rng, reached = random.Random(seed), 0
    await seat_party(table)
    for name, command in list(table.raw.commands.items()) * 12:
        if name != "forget-me":
            options = command.get("options", [])
            given = [option for option in options if option.get("required") or rng.random() < 1.5 / len(options)]
            line = " ".join([f"/{name}", *(f"{option['name']}:{_any_value(option, rng)}" for option in given)])
            answer = await table(line, who=rng.choice(["dm", "dm", *PARTY]))
            assert "Sorry" not in answer, line
            reached += not answer.blocked
    assert reached > 500


@pytest.mark.parametrize("seed", range(21, 23))
async def test_a_cast_spends_what_it_says(table, seed):
    """Each resource is read from the sheets on disk before and after, apart from anything that the cast reports."""
    await seat_party(table)
    paid = Counter()
    for who, line in moves(seed, 350):
        before, number = on_disk(table), newest(table)
        await table(line, who=who)
        for (body,) in query(table, "SELECT body FROM entries WHERE kind = 'cast' AND number > ?", number):
            entry = read_entry(body)
            was, now = (_payer(rows, entry) for rows in (before, on_disk(table)))
            if was.sheet.timer:  # Cutting it short may have paid something out.
                continue
            for address, amount in entry.cast.plan.spend.items():
                assert _held(was, address) - _held(now, address) == amount, (line, address)
                paid[address.split()[0]] += 1
    assert {"points", "slot", "charges"} <= set(paid) and paid.total() > 30


def _payer(rows, entry):
    options = {key: value for (kind, key), value in rows.items() if kind == "option"}
    character = Character(msgspec.convert(rows["caster", str(entry.caster)], Sheet), House(DEFAULTS | options))
    return character.payer_of(entry.cast.plan)


def _held(payer, address):
    kind, _, spell = address.partition(" ")
    return int(spell in payer.state.bound) if kind == "binding" else payer.ledger().gauge(address).left


def test_an_unknown_resource_is_never_free():
    with pytest.raises(KeyError):
        caster("weaving", int=17, wis=12).ledger().pay({"ley lines": 1})
