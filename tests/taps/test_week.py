"""Properties of tapping, in every system: there is no dead end, and a control does what its typed line does."""

import random

import pytest
from msgspec import structs

from bot.rules.model.entries import read_entry
from bot.rules.systems import SYSTEMS
from tests.harness import new_table
from tests.improv import newest, on_disk, query
from tests.walking import controls

FILLS = {"amount": "amount:-1 reason:a rat", "target": "target:the old troll", "time": "time:3h"}


async def seat(table, system):
    gold = "gold:90000" * (system == "reagents")
    await table(f"/campaign start system:{system}\nas gar\n/caster create name:Gar class:fighter level:3 hp:900")
    sheet = f"name:Ila level:5 int:17 wis:14 str:12 con:12 hp:900 {gold} spells:fireball, web, sleep, magic missile"
    await table(f"/caster create {sheet}", who="ila")
    return await table("/status")


async def use(table, control):
    """Use a control, and any form that it opens. Return the answer, and the screen that is now the newest."""
    answer = await table(control)
    if answer.form:
        answer = await table(f"fill {FILLS[answer.form[0]]}")
    screens = type(answer)([message for message in answer.messages if ":do:" in "".join(message.custom_ids)])
    assert controls(screens), (control, answer)
    assert not screens.refused and not answer.blocked, (control, answer)
    assert not any(message.private and not message.embeds for message in answer.messages), (control, answer)
    return answer, screens


def first(screen, *starts):
    return next((line for start in starts for line in controls(screen) if line.startswith(start)), None)


def levelled(screen):
    """Return the choice that casts one of the spells that cost something."""
    found = (line for line in controls(screen) if line.startswith(("pick Fireball ·", "pick Web ·", "pick Sleep ·")))
    return next((line for line in found if "d6" not in line and "Horror" not in line), None)


async def recover(table, screen):
    """Sleep, then do the system's own work if it has some, as a player who reads the Rest menu would."""
    for line in "press Rest", "pick Sleep", "press Pass the time", "press Rest":
        _, screen = await use(table, line)
    if not (work := first(screen, "pick Bind", "pick Prepare")):
        return (await use(table, "press Back"))[1]
    _, screen = await use(table, work)
    for _ in range(2):
        if pick := first(screen, "pick Web", "pick Sleep", "pick Fireball"):
            _, screen = await use(table, pick)
    for lines in ("press Bind", "press Prepare", "press Back"), ("press Pass the time",):
        if line := first(screen, *lines):
            _, screen = await use(table, line)
    return screen


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_casts_runs_dry_and_recovers_for_a_week(table, system):
    screen = await seat(table, system)
    for day in range(7):
        screen, casts = await recover(table, screen), 0
        while line := levelled(screen):
            await use(table, line)
            cast, screen = await use(table, "press Cast")
            assert "Ila casts" in cast.public, (day, line)
            casts += 1
            assert casts < 60
        assert casts, (day, screen)


def entries(table, after):
    rows = query(table, "SELECT body FROM entries WHERE number > ? ORDER BY number", after)
    return [structs.replace(read_entry(body), at=0) for (body,) in rows]


def rows(table):
    found = on_disk(table)
    for document in found.values():
        if isinstance(document, dict):
            document.get("timer", {}).pop("started", None)  # On the wall clock.
    return found


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", SYSTEMS)
async def test_any_control_works_and_gives_the_entry_of_its_typed_line(system, seed):
    rng, acts = random.Random(f"{system} {seed}"), 0
    async with new_table(seed=seed) as tapped, new_table(seed=seed) as typed:
        screen, _ = await seat(tapped, system), await seat(typed, system)
        for _ in range(120):
            offered = controls(screen)
            buttons = [line for line in offered if line.startswith("press")]
            control, before = rng.choice(buttons if rng.random() < 0.5 else offered), newest(tapped)
            _, screen = await use(tapped, control)
            for entry in entries(tapped, before):
                await typed(entry.typed)
                assert [structs.replace(each, typed=entry.typed) for each in entries(typed, before)] == [entry]
                acts += 1
        assert rows(tapped) == rows(typed) and acts > 8
