"""Dice, and `/roll`."""

from collections import Counter
from itertools import product

import pytest

from bot.rules.core.dice import Dice, Sum, system_die, ways
from bot.rules.views import rolls


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "total", "working"),
    [
        ("d20", [7], "1d20", 7, "7"),
        ("2D6 + 1", [3, 5], "2d6+1", 9, "3 5 + 1 = 9"),
        ("d%", [100], "1d100", 100, "100"),
        ("1d8-2d4-1", [2, 3, 4], "1d8-2d4-1", -6, "2 - (3 4) - 1 = -6"),
        ("1d6+2+1d6", [1, 2], "2d6+2", 5, "1 2 + 2 = 5"),
        ("3x(1d4+1)", [1, 2, 3], "3d4+3", 9, "1 2 3 + 3 = 9"),
        ("4", [], "4", 4, "4"),
    ],
)
def test_sums(typed, faces, shown, total, working):
    left = iter(faces)
    dice = Dice(lambda _: next(left))
    assert str(Sum.read(typed)) == shown
    rolled = Sum.read(typed).roll(dice)
    assert (rolled.total, rolls.working(rolled)) == (total, working)
    assert [face for _, face in dice.rolled] == faces


@pytest.mark.parametrize(("number", "sides"), [(0, 6), (1, 20), (2, 1), (3, 6), (5, 4)])
def test_ways_equal_a_count_of_every_roll(number, sides):
    counts = Counter(map(sum, product(range(1, sides + 1), repeat=number)))
    assert dict(enumerate(ways(number, sides), number)) == counts


def test_real_dice_show_every_face_and_no_other():
    assert {system_die(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}


def test_reused_dice_come_first_by_size_and_are_not_logged_again():
    dice = Dice(lambda sides: sides)
    dice.reuse([(20, 3), (6, 2)])
    assert [dice.roll(6), dice.roll(6), dice.roll(20)] == [2, 6, 3]
    assert dice.rolled == [(6, 6)]


async def test_a_roll_is_public_and_logged_and_its_player_cannot_undo_it(table):
    await table("/campaign start\nas dave\n/caster create name:Dave level:1 int:12 wis:12")
    roll = await table("/roll 2d6+1 save vs poison", dice=[3, 5])
    for shown in "9 · Dave rolls 2d6+1", "save vs poison", "3 5 + 1 = 9":
        assert shown in roll.public
    assert not (await table("/undo")).posted
    assert "3 5 + 1 = 9" in await table("/log entry:3")


async def test_rolls_as_phones_send_them_need_no_caster(table):
    await table("/campaign start\nas guest")
    for typed, total in {"D20.": 4, "1d20 – 1": 3, "d20 + 5 to hit": 9, "1d20+5 2nd attack": 9, "d4 # luck": 4}.items():
        assert (await table(f"/roll {typed}", dice=[4])).public.outcome == str(total), typed


async def test_a_roll_that_would_lose_part_of_its_sum_is_refused(table):
    await table("/campaign start")
    refusals = {
        **dict.fromkeys(["7", "poison", "1d6+1.5", "1d20 2d6", "d6+(2"], "2d6+1"),
        "1d0": "at least one side",
        "201d6": "The limit is 200 dice",
        "100x(3d6)": "The limit is 200 dice",
        "1d1001": "The limit is 1,000 sides",
        "1d6+10000": "The limit is 9,999",
    }
    for typed, fix in refusals.items():
        answer = await table(f"/roll {typed}")
        assert answer.private, typed
        assert fix in answer, typed
    assert (await table("/roll 200d1000")).posted


async def test_a_long_dash_may_part_a_roll_from_its_purpose(table):
    roll = await table("/campaign start\n/roll 2d6–1—save", dice=[3, 5])
    assert "3 5 - 1 = 7" in roll
    assert roll.messages[0].embeds[0]["description"].startswith("save")
