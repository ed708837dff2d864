"""`/dm amend effect:`, and what a weaver's outcome offers a DM."""

import pytest

from tests.dm.seen import edits, posts, refused
from tests.ongoing.reading import running

BACKFIRE, PARTIAL, NORMAL, BETTER, WOW = (f", mod {value:+}" for value in (-20, -6, 0, 12, 20))  # On a 10, at level 3.


async def cast(game, line, *dice):
    return await game(f"/cast Dave: {line}", dice=[10, *dice], who="dm")


@pytest.mark.parametrize(("effect", "damage"), [("half", 13), ("+2 a die", 45), ("double", 54), ("as rolled", 27)])
async def test_the_damage_and_its_apply_follow_the_effect(game, effect, damage):
    await cast(game, "fireball at Gar", *[3] * 9)
    amended = await game(f"/dm amend effect:{effect}")
    assert str(damage) in posts(amended) and str(damage) in edits(amended)
    assert f"Fireball on Gar, {damage}" in await game("/log")
    assert f"60 → {60 - damage}/60" in await game("/apply")


async def test_the_running_time_and_the_count_follow_it_and_come_back_with_an_undo(game):
    await cast(game, "haste on Gar")  # 12 rounds.
    await cast(game, "stoneskin on Pip", 3)  # 7 attacks.
    await game("/dm round count:2\n/ongoing use name:stoneskin")
    assert "lasts 6 rounds (halved)" in await game("/dm amend entry:6 effect:half")
    await game("/dm amend entry:7 effect:double")
    assert await running(game) == ["Gar: Haste · 4 rounds · from Dave", "Pip: Stoneskin · 13 left · from Dave"]
    await game("/ongoing use name:stoneskin\n/undo entry:11\n/undo entry:10")
    assert await running(game) == ["Gar: Haste · 10 rounds · from Dave", "Pip: Stoneskin · 5 left · from Dave"]
    assert "Ended: Haste on Gar" in await game("/dm round count:5\n/dm amend entry:6 effect:half")


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        (f"fireball{PARTIAL}", ["DM: halve its effect"]),
        (f"fireball{NORMAL}", []),
        (f"fireball{BETTER}", ["DM: add 2 a die"]),
        (f"haste{BETTER}", []),
        (f"haste{WOW}", ["DM: double its effect"]),
        (f"fireball{BACKFIRE}", ["DM: take 3 points"]),
    ],
)
async def test_the_post_offers_a_dm_what_the_article_suggests_once(game, line, offers):
    posted = await cast(game, line.replace(", mod +0", ""))
    assert posted.public.buttons == offers
    for action in posted.public.custom_ids:
        assert refused(await game.press_id(action, who="dave"), "Only a DM")
        assert (await game.press_id(action, who="dm")).posted
        assert (await game.press_id(action)).refused


async def test_a_backfire_takes_as_many_points_as_the_spells_level(game):
    assert "40/46" in await cast(game, f"fireball{BACKFIRE}")
    assert "37/46" in await game("press DM")


async def test_an_effect_lapses_with_its_outcome_and_names_what_was_applied(game):
    await cast(game, f"fireball at Gar{PARTIAL}", *[3] * 9)
    await game("/apply")
    assert "/undo entry:7" in await game("/dm amend effect:half")
    assert "halved" in posts(await game("/dm amend value:+1 label:luck"))
    assert "halved" not in posts(await game("/dm amend value:+5 label:luck"))


async def test_under_auto_it_happens_as_the_spell_is_cast_and_follows_a_ruling(game):
    await game("/campaign set option:weaving.effects value:auto")
    doubled = await cast(game, f"haste on Gar{WOW}")
    assert "lasts 24 rounds (doubled)" in doubled and "60 yards (before doubling)" in doubled and not doubled.buttons
    await game("/dm amend value:-26 label:ward")
    assert await running(game) == ["Gar: Haste · 6 rounds · from Dave"]


@pytest.mark.parametrize(
    ("line", "options", "words"),
    [
        ("haste", "effect:+2 a die", "no dice of damage"),
        (f"haste{BACKFIRE}", "effect:half", "did not work"),
        ("haste", "effect:half value:+1", "effect: alone"),
    ],
)
async def test_an_effect_that_cannot_apply_is_refused(game, line, options, words):
    await cast(game, line)
    assert refused(await game(f"/dm amend {options}"), words)


async def test_a_secret_cast_keeps_its_effect_and_its_level_to_itself(game):
    assert not (await cast(game, f"fireball, secret{BACKFIRE}")).public.buttons
    await cast(game, f"fireball, secret{BETTER}")
    assert "raised" not in (await game("press DM")).public
