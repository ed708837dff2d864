"""The whole of a fight: from the panel, through undo, and through an export."""

import random

import pytest

from tests.improv import newest, on_disk
from tests.ongoing.reading import running

NAMES = ["Gar", "Pip", "Dave", "Mordax"]
SPELLS = ["stoneskin", "aid", "acid arrow", "hold person", "magic missile", "dispel magic", "cure light wounds"]


def a_move(rng):
    name, other = rng.sample(NAMES, 2)
    cast = f"/cast {rng.choice(NAMES[2:])}: {rng.choice(SPELLS)} on {name}, {other}, free{rng.choice(['', ', secret'])}"
    return rng.choice(
        [
            *(cast, cast, cast, f"/hp {name}: -3", f"/hp {name}: +4 temp", f"/ongoing use name:stone on:{name}"),
            *(f"/apply caster:{name}", f"/apply caster:{name} amount:2", f"/apply caster:{name} saved:true"),
            *(f"/dm round count:{rng.randint(1, 3)}", f"/dm round caster:{name}", f"/dm time by:1h caster:{name}"),
            *(f"/dm amend effect:{rng.choice(['half', 'double'])}", "/dm interrupt"),
            f"/ongoing add name:Bleeding on:{name} each:1d4+1 count:2 lasts:3 rounds",
        ]
    )


@pytest.mark.parametrize("seed", range(3))
async def test_each_move_is_undone_and_brought_back_exactly(game, seed):
    rng, checked = random.Random(seed), 0
    for _ in range(70):
        before, last = on_disk(game), newest(game)
        await game(line := a_move(rng))
        if newest(game) == last + 1:
            after, checked = on_disk(game), checked + 1
            await game("/undo")
            assert on_disk(game) == before, line
            await game(f"/undo entry:{last + 2}")
            assert on_disk(game) == after, line
    assert checked > 35


@pytest.mark.parametrize("seed", range(3, 5))
async def test_a_fight_with_undos_in_any_order_survives_an_export(game, seed):
    rng = random.Random(seed)
    await game("/campaign set option:round value:6")
    for _ in range(80):
        await game(a_move(rng))
        if rng.random() < 0.3:
            await game(f"/undo entry:{rng.randint(max(7, newest(game) - 5), max(7, newest(game)))}")
    spells, [file] = await running(game), (await game("/campaign export")).files
    assert (await game(f"in copy\n/campaign restore file:{file}")).posted
    assert await running(game) == spells != []


async def test_the_panel_offers_what_waits_and_each_button_acts_once(game):
    await game("/cast Dave: stoneskin on Gar, free\n/cast Mordax: hold person on Gar, Pip, free")
    await game("/cast Mordax: acid arrow at Gar, free\n/dm round", dice=[1, 1])
    labels = (await game("/status", who="gar")).buttons
    assert {"Apply · Acid Arrow #9", "Half · Acid Arrow #8", "Saved · Hold Person #7"} <= set(labels)
    for label, result in ("Use 1", "Used 1"), ("Saved", "Gar saves"), ("Apply · Acid Arrow #9", "58/60"):
        panel = await game("/status")
        [action] = [each for name, each in zip(panel.buttons, panel.custom_ids, strict=False) if name.startswith(label)]
        assert result in await game.press_id(action)
        assert not (await game.press_id(action)).posted
