"""A player's own sleep and the DM's rest after it are one night, and are paid once.

Dave earns 4 of 16 at five hours, 8 at six and all at eight. Morg earns 3 of 22 an hour, Cor 1 of 38 an hour, and Zed
nothing until eight hours.
"""

import re

import pytest

from tests.improv import on_disk

NAMES = "Dave", "Morg", "Cor", "Zed", "Ash"
AFTER = {5: [4, 15, 5, 0], 6: [8, 18, 6, 0], 8: [16, 22, 8, 5], 10: [16, 22, 10, 5]}


@pytest.fixture
async def drained(party):
    await party("as dm\n" + "\n".join(f"/caster edit caster:{name} points:0" for name in NAMES[:4]))
    return party


async def each(table, *lines):
    await table("\n".join(f"{line} caster:{name}" for name in NAMES for line in lines))


async def points(table):
    party = (await table("/party")).text
    return [int(re.search(rf"(\d+)/{most}\b", party)[1]) for most in (16, 22, 38, 5)]


def hours(table):
    return {
        doc["elapsed"] / 60
        for (kind, _), doc in on_disk(table).items()
        if kind == "caster" and doc["name"] not in ("Ila", "Bran")
    }


@pytest.mark.parametrize(
    ("own", "rest", "slept", "date"),
    [
        (["/rest 8h"], "8h", 8, "16:00"),
        (["/rest 8h", "/wait"], "8h", 8, "16:00"),
        (["/rest 6h", "/wait"], "6h", 6, "14:00"),
        (["/rest 5h"], "6h", 6, "14:00"),
        (["/rest 5h", "/wait"], "8h", 8, "16:00"),
        (["/rest 3h", "/wait", "/rest 3h", "/wait"], "8h", 8, "16:00"),
        (["/rest 10h"], "8h", 10, "16:00"),
        (["/rest 10h", "/wait"], "8h", 10, "16:00"),
        (["/rest 8h", "/wake"], "6h", 6, "14:00"),
        (["/rest 8h"], "5h interrupted:true", 5, "13:00"),
        (["/rest 5h", "/wait"], "6h interrupted:true", 6, "14:00"),
    ],
)
async def test_only_the_difference_is_paid(drained, own, rest, slept, date):
    await each(drained, *own)
    assert f"It is now Day 1, {date}" in await drained(f"/dm rest {rest}")
    assert (await points(drained), hours(drained)) == (AFTER[slept], {slept})


async def test_an_interrupted_night_goes_on_from_where_it_broke(drained):
    await each(drained, "/rest 8h")
    await drained("/dm rest 5h interrupted:true\n/dm rest 3h")
    assert (await points(drained), hours(drained)) == (AFTER[8], {8})


@pytest.mark.parametrize("between", ["/dm time by:1h", "/dm rest 1h", "/cast Cor: bless"])
async def test_a_cast_or_the_dms_time_begins_a_new_night(drained, between):
    await drained(f"/rest 1h caster:Cor\n/wait caster:Cor\n{between}")
    before = (await points(drained))[2]
    await drained("/dm rest 8h")
    assert (await points(drained))[2] == before + 8


async def test_a_slot_caster_sleeps_one_night_too(table):
    await table("/campaign start system:slots\n/caster create name:Sor level:3 int:16 wis:10\n/rest 8h\n/wait")
    assert "8 hours of it was their own sleep" in await table("/dm rest 8h")
    assert hours(table) == {8}
