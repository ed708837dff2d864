"""Dice, and `/roll`."""

import gzip
from collections import Counter
from itertools import product

import pytest

from bot.rules.core import tables
from bot.rules.core.dice import Dice, Sum, sums_in, system_die, ways
from bot.rules.views import rolls


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "total", "working"),
    [
        ("d20", [7], "1d20", 7, "7"),
        ("2D6 + 1", [3, 5], "2d6+1", 9, "3 + 5 + 1 = 9"),
        ("d%", [100], "1d100", 100, "100"),
        ("1d8-2d4-1", [2, 3, 4], "1d8-2d4-1", -6, "2 - (3 + 4) - 1 = -6"),
        ("1d6+2+1d6", [1, 2], "2d6+2", 5, "1 + 2 + 2 = 5"),
        ("3x(1d4+1)", [1, 2, 3], "3d4+3", 9, "1 + 2 + 3 + 3 = 9"),
        ("4", [], "4", 4, "4"),
        ("d00", [42], "1d100", 42, "42"),
        ("3d6x10", [2, 3, 4], "3d6×10", 90, "(2 + 3 + 4) × 10 = 90"),
        ("(1d4+1) * 1,000", [2], "(1d4+1)×1000", 3000, "(2 + 1) × 1000 = 3000"),
        ("2+2d6÷2", [3, 4], "2d6÷2+2", 5, "(3 + 4) ÷ 2 + 2 = 5"),
        ("(1d4-4)/2", [1], "(1d4-4)÷2", -2, "(1 - 4) ÷ 2 = -2"),
        ("10-(1d4-1)", [3], "-1d4+11", 8, "- (3) + 11 = 8"),
        ("4d6 k3", [3, 1, 6, 3], "4d6kh3", 12, "3 + 6 + 3 (dropped 1) = 12"),
        ("4d6dh1", [3, 1, 6, 3], "4d6kl3", 7, "3 + 1 + 3 (dropped 6) = 7"),
        ("2d6!+1", [6, 6, 2, 3], "2d6!+1", 18, "6! + 6! + 2 + 3 + 1 = 18"),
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


@pytest.mark.parametrize("typed", ["2d4+1", "1d6-2d3", "3d4kl2", "(1d4-3)*(1d3-2)", "(2d4-5)/2", "7-1d6*2"])
def test_bounds_equal_those_of_every_roll(typed):
    total, seen = Sum.read(typed), Dice(lambda _: 1)
    total.roll(seen)
    totals = set()
    for faces in product(*(range(1, sides + 1) for sides, _ in seen.rolled)):
        left = iter(faces)
        totals.add(total.roll(Dice(lambda _, left=left: next(left))).total)
    assert (total.least, total.most) == (min(totals), max(totals))


def test_an_explosion_comes_to_an_end():
    assert Sum.read("1d6!").roll(Dice(lambda sides: sides)).total == Sum.read("1d6!").most == 21 * 6


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("2d4×10 frogs fall for 1d6 + 1 rounds!", ["2d4×10", "1d6 + 1"]),
        ("Take 1d6! Then (1d4+1)x10 feet.", ["1d6", "(1d4+1)x10"]),
        ("1d6/level, 1d8/2 levels, or 2d6 + 1 per level", ["1d6", "1d8", "2d6"]),
        ("R2D2 waits 2-8 rounds, and drops 1d0 or 900d6 coins", []),
    ],
)
def test_dice_are_found_in_prose(prose, found):
    assert [prose[start:end] for start, end, _ in sums_in(prose)] == found


def test_a_tables_result_shows_its_dice():
    table, faces = tables.Table([tables.Row(1, 6, "2d4 frogs for 1d6 rounds.")]), [5, 3, 1, 2]
    shown = rolls.drawn(table.roll(Dice(lambda _: faces.pop(0))))
    assert shown.endswith("2d4 frogs for 1d6 rounds. (2d4: 3 + 1 = 4; 1d6: 2)")


def test_real_dice_show_every_face_and_no_other():
    assert {system_die(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}


def test_reused_dice_come_first_by_size_and_are_not_logged_again():
    dice = Dice(lambda sides: sides)
    dice.reuse([(20, 3), (6, 2)])
    assert [dice.roll(6), dice.roll(6), dice.roll(20)] == [2, 6, 3]
    assert dice.rolled == [(6, 6)]


def test_dice_are_handed_in_by_runs_which_can_be_rolled_again():
    faces = iter([14, 3, 5, 2])
    dice, again = Dice(lambda _: next(faces)), Dice(lambda _: 1)
    first = [dice.roll(sides) for sides in (20, 6, 6, 4)]
    again.reuse(runs := dice.hand_in())
    assert (runs, dice.hand_in()) == ([(20, 14), (6, 3, 5), (4, 2)], [])
    assert [again.roll(sides) for sides in (20, 6, 6, 4)] == first


async def test_a_roll_is_public_and_logged_and_its_player_cannot_undo_it(table):
    await table("/campaign start\nas dave\n/caster create name:Dave level:1 int:12 wis:12")
    roll = await table("/roll 2d6+1 save vs poison", dice=[3, 5])
    for shown in "9 · Dave rolls 2d6+1", "save vs poison", "3 + 5 + 1 = 9":
        assert shown in roll.public
    assert not (await table("/undo")).posted
    assert "3 + 5 + 1 = 9" in await table("/log entry:3")


async def test_rolls_as_phones_send_them_need_no_caster(table):
    await table("/campaign start\nas guest")
    assert "1d100: 73" in await table("/roll percentile", dice=[73])
    for typed, total in {"D20.": 4, "1d20 – 1": 3, "d20 + 5 to hit": 9, "1d20+5 2nd attack": 9, "d4 # luck": 4}.items():
        assert (await table(f"/roll {typed}", dice=[4])).public.outcome == str(total), typed


async def test_a_roll_that_would_lose_part_of_its_sum_is_refused(table):
    await table("/campaign start")
    refusals = {
        **dict.fromkeys(["7", "poison", "1d6+1.5", "1d20 2d6", "d6+(2"], "2d6+1"),
        "1d0": "at least one side",
        **dict.fromkeys(
            ["1d6 times two", "2d6 less one", "2d6 add three", "1d20 -two", "1d20 thrice"], "would not count"
        ),
        "1d6²": "“^2” would not count",
        "1d20 — 2 goblins": "For a minus, write `1d20-2`",
        "eleven d6": "like `3d6`",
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


async def test_a_count_may_be_spelt_out_however_large(table):
    await table("/campaign start")
    assert (await table("/roll 6d6 keep highest five", dice=[1, 2, 3, 4, 5, 6])).outcome == "20"
    assert (await table("/roll d6 fıve times", dice=[4])).outcome == "4"  # A dotless i makes it no number.
    assert (await table("/roll d6 seven times", dice=[4] * 7)).outcome == "4, 4, 4, 4, 4, 4, 4"


async def test_a_long_dash_may_part_a_roll_from_its_purpose(table):
    roll = await table("/campaign start\n/roll 2d6–1—save", dice=[3, 5])
    assert "3 + 5 - 1 = 7" in roll
    assert roll.messages[0].embeds[0]["description"].startswith("save")


async def test_each_roll_of_a_line_has_its_own_result_and_is_stored_as_data(party):
    roll = await party("/roll 2#1d20+5 to hit, 1d8+3 damage", dice=[11, 2, 6])
    for shown in "16, 7, 9 · Dave rolls 2#1d20+5, 1d8+3", "to hit 1d20+5: 11 + 5 = 16 1d20+5: 2 + 5 = 7 damage":
        assert shown in roll.public
    [export] = (await party("/campaign export", who="dm")).files
    assert '["1d8+3",[6],9,"damage"]' in gzip.decompress(export.read_bytes()).decode()


@pytest.mark.parametrize(
    "line", ["dice:1d100 listens secret:true", "||1d100 listens||", "1d100 listens secret", "secret 1d100 listens"]
)
async def test_a_secret_roll_is_for_its_roller_and_the_dms(party, line):
    roll = await party(f"/roll {line}", dice=[87])
    assert "87 · Dave rolls 1d100" in roll and "listens" in roll
    assert roll.public_text.startswith("Dave rolls in secret") and "87" not in roll.public
    for who, may in {"dave": True, "dm": True, "morg": False}.items():
        assert ("87" in await party("/log", who=who)) is may, who


async def test_a_secret_roll_needs_no_caster(party):
    roll = await party("/roll ||1d100||", dice=[87], who="guest")
    assert "87" in roll and "A secret roll" in roll.public and "87" not in roll.public
    assert "87" not in await party("/log", who="another")
    assert "87" in await party("/log", who="dm")


async def test_a_dms_secret_roll_is_kept_from_the_player_it_is_for(party):
    roll = await party("/roll dice:1d100 caster:Dave secret:true", dice=[87], who="dm")
    assert roll.private and "87" in roll
    assert "87" not in await party("/log", who="dave")


async def test_a_label_that_begins_with_secret_asks(party):
    asked = await party("/roll 1d6 secret doors")
    assert asked.private and asked.buttons == ["Secret roll", "Just a label"]
    assert "secret doors" in (await party("/roll dice:1d6 secret doors secret:false")).public
    assert "secret doors" in (await party("/roll 1d6 look for secret doors")).public


@pytest.mark.parametrize(
    "typed",
    [
        "/hp took 1d6 — 2 goblins",
        "@Spellwright hp took 1d6 — 2 goblins",
        "@Spellwright roll 1d20 — 2 goblins",
        "He waits. @Spellwright [roll 1d20 — 2 goblins]",
        "@Spellwright roll — 1d6",
        "/roll - d6",
    ],
)
async def test_a_dash_that_may_be_a_pause_is_never_taken_for_a_minus(party, typed):
    before = (await party("/log")).text
    assert "can be read in two ways" in await party(typed)
    assert (await party("/log")).text == before
