"""Rolls and changes to hit points, as people write them."""

import pytest

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.reading import amounts, rollline


def read(line):
    return [(roll.times, str(roll.dice), roll.label) for roll in rollline.read(text.clean(line)).rolls]


@pytest.mark.parametrize(
    ("dice", "forms"),
    [
        ("4d6kh3", ["4d6k3", "4d6 KH3", "4d6dl1", "4d6d1", "4d6pl1", "4d6-L", "4d6 drop lowest", "4d6 (keep best 3)"]),
        ("2d20kh1+5", ["1d20+5 adv", "adv d20+5", "d20 adv +5", "d20+5 with advantage", "2d20+5 (adv)", "d20+5adv"]),
        ("2d20kl1+1d4", ["d20+1d4 dis", "d20+d4, disadvantage", "2d20 take the lower + d4"]),
        ("3d6×10", ["3d6*10", "3d6 x 10", "3d6 × 10", "3d6 times 10", "3d6 x10"]),
        ("8d6÷2", ["8d6/2", "8d6 ÷ 2", "8d6 divided by 2"]),
        ("2d6+1", ["2 d6 + 1", "**2d6+1**", "`2d6+1`", "/r 2d6+1", "roll 2d6 plus 1", "2d6+1!"]),
        ("1d20-1", ["1d20+-1", "1d20 + (-1)"]),
        ("3d6!", ["3d6!", "3d6 exploding"]),
    ],
)
def test_notation(dice, forms):
    assert {form: read(form) for form in forms} == {form: [(1, dice, "")] for form in forms}


@pytest.mark.parametrize(
    ("line", "dice", "label"),
    [
        ("Stealth: 1d20+5", "1d20+5", "Stealth"),
        ("Attack - 1d20+5", "1d20+5", "Attack"),
        ("2 attacks: 1d20", "1d20", "2 attacks"),
        ("1d20+5 (stealth)", "1d20+5", "stealth"),
        ("1d20+5, half-orc vs DC 15", "1d20+5", "half-orc vs DC 15"),
        ("d20 - 2nd attack on goblin #2", "1d20", "2nd attack on goblin #2"),
        ("d20 keep watch, need 14+", "1d20", "keep watch, need 14+"),
        ("8d6 fire, save for half", "8d6", "fire, save for half"),
        ("3d6×10gp", "3d6×10", "gp"),
        ("1d8 slashing + 2d6 fire", "1d8+2d6", "1d8 slashing + 2d6 fire"),
        ("1d6[cold]+2d6[fire]", "1d6+2d6", "1d6[cold]+2d6[fire]"),
        ("d20 +3 (dex), +2 prof", "1d20+3+2", "d20 +3 (dex), +2 prof"),
        ("(1d8 fire + 2d6 cold)/2", "(1d8+2d6)÷2", "(1d8 fire + 2d6 cold)/2"),
        ("d20 save at -4", "1d20-4", "d20 save at -4"),
    ],
)
def test_labels(line, dice, label):
    assert read(line) == [(1, dice, label)]


@pytest.mark.parametrize(
    "line",
    ["1d20+5 to hit, 1d8+3 damage", "to hit 1d20+5 damage 1d8+3", "1d20+5 to hit and 1d8+3 damage"],
)
def test_several_rolls(line):
    assert read(line) == [(1, "1d20+5", "to hit"), (1, "1d8+3", "damage")]


@pytest.mark.parametrize("line", ["6#d20 saves", "6x d20 saves", "6xd20 saves", "saves: 6#d20", "d20 saves six times"])
def test_repeats(line):
    assert read(line) == [(6, "1d20", "saves")]


@pytest.mark.parametrize(
    ("fix", "lines"),
    [
        ("compare, count or reroll", ["5d10>7", "d20 >= 15", "d20 = 17", "2d6 reroll 1s", "4d6 r1"]),
        ("2d6+1", ["4dF", "1d20+", "1d20+str", "1d20-dex", "1d20 5", "2d6^2", "1d6*1.5", "1d20+2d", "2d6 x level"]),
        ("put it in the sum", ["d20 # +5", "d20+5 (+2 flanking)", "d6 # or 1d8"]),
        ("Does “", ["1d8+1 with my +1 sword", "1d8+1 longsword +1", "d20 vs AC -2", "d20 at goblin-2"]),
        ("comma between two rolls", ["d20 or d12", "d20 attack 1/2", "1d20 to hit - 1d8 damage", "1d20 / 1d8", "d6/0"]),
        ("8d6/2", ["8d6 halved", "8d6 half", "1d6 per level", "1d6/level", "1d4-1 min 1"]),
        ("straight after its dice", ["4d6 str drop lowest", "d20 adv dis", "d20 # with advantage"]),
        ("(1d4+1)*10", ["1d4+1 x 10", "1d4+1x10", "1d4+1 *10"]),
        ("3#1d20", ["d20 x3", "3 x d20"]),
        ("need one d20", ["3d6 adv", "1d8+1d6 adv", "2d20kh1 adv"]),
        ("for this roll?", ["d20 to gain advantage", "d20 no adv"]),
        ("two ways", ["1d20+10/5", "1d8+3 - 2 hands", "d20+5 attack - 2 handed", "d20 - 10' pole", "three d6"]),
        ("would not count", ["2d20 pick higher", "4d6 L", "half of 8d6", "d20 add 5", "rr 6 4d6", "d20 crit 19-20"]),
        ("where the sum ends", ["2d6 % 2", "2d6 ✖ 2", "1d20 - -5"]),
        ("does not fit", ["2d6kh3", "2d6dl2", "2d6k0"]),
        ("The limit is", ["21#d20", "20#11d6", "(" * 11 + "d6" + ")" * 11, "d6*999999999"]),
    ],
)
def test_what_could_be_misread_is_refused(fix, lines):
    for line in lines:
        with pytest.raises(Refusal) as refusal:
            pytest.fail(f"{line} was read as {read(line)}")
        assert fix in str(refusal.value), line


@pytest.mark.parametrize(
    ("typed", "sign", "amount", "reason"),
    [
        ("-2d6+1 the ogre's club", "-", "2d6+1", "the ogre's club"),
        ("+1d8 potion", "+", "1d8", "potion"),
        ("= 10", "=", "10", ""),
        ("=-3", "=", "-3", ""),
        ("−20 the ogre's club", "-", "20", "the ogre's club"),
        ("-3hp", "-", "3", ""),
        ("-1,000 HP, from 2 falls.", "-", "1000", "from 2 falls"),
        ("-21/2 saved", "-", "21÷2", "saved"),
        ("5 fire damage", "-", "5", "fire damage"),
        ("heal 2d4+2", "+", "2d4+2", ""),
    ],
)
def test_a_change_has_a_direction_an_amount_and_a_reason(typed, sign, amount, reason):
    change = amounts.read(typed)
    assert (change.sign, str(change.amount), change.reason) == (sign, amount, reason)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "3",
        "ouch",
        "--3",
        "-3 -4",
        "-50%",
        "=10/14",
        "+5 damage",
        "-1.5",
        "-10000",
        "-3 and 4",
        "-5 fire, 3 cold",
        "-5 fire and 3 cold",
        "-6 bite x2",
    ],
)
def test_an_unclear_change_is_refused(typed):
    with pytest.raises(Refusal):
        amounts.read(typed)


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        *((line, "`4d6!`") for line in ("4d6 e6", "4d6 ie6", "4d6 e", "4d6 e6 damage")),
        *((line, "I do not compare") for line in ("5d10 t7", "5d10 t7 f1", "4d6 ir1", "4d6 r2")),
        ("+d20+5", "`d20+5 adv`"),
        ("-d20+5", "`d20+5 dis`"),
        ("stealth -d20", "`d20 dis`"),
    ],
)
def test_other_bots_operators_are_refused(line, fix):
    with pytest.raises(Refusal) as refusal:
        rollline.read(line)
    assert fix in str(refusal.value)


def test_a_leading_minus_on_other_dice_is_a_sum():
    assert [str(rollline.read(line).rolls[0].dice) for line in ("-1d6", "-1d20+5")] == ["-1d6", "-1d20+5"]


@pytest.mark.parametrize("typed", ["-3 str", "+35gp", "-2 sp", "+5 max", "+5 max hp"])
def test_an_amount_of_something_else_is_no_change_of_hit_points(typed):
    with pytest.raises(Refusal):
        amounts.read(typed)


@pytest.mark.parametrize("typed", ["+5 temp aid", "5 temporary hit points, aid", "+5thp aid", "+5 hp temp aid"])
def test_temporary_hit_points(typed):
    change = amounts.read(typed)
    assert (change.sign, str(change.amount), change.reason, change.temporary) == ("+", "5", "aid", True)
