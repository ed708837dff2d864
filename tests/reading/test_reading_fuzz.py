"""Seeded noise for the readers of dice, durations and posts: each reads it all, or refuses."""

import random
import re
from collections import Counter

from bot.rules.core import text
from bot.rules.core.dice import Dice, Sum, sums_in
from bot.rules.core.errors import Refusal
from bot.rules.core.formulas import Scale
from bot.rules.reading import amounts, brackets, durations, rollline, scales
from bot.rules.views import rolls

RUNS = 3000
WORDS = ["fire", "to hit", "vs", "AC", "with", "my", "and", "damage", "half-orc", "2nd ", "secret", "Dex:", "(cold)"]
MARKS = [*",;:.#()[]|*/x×÷+-!%=<>'\"", "||", " - ", "é"]
DICE = ["d", "1d6", "d20", "2d8", "d%", "0", "3", "12", "999999999", "kh", "k3", "dl1", "adv", "3x(", "6#", "twice"]


def noise(rng, pieces, most=7):
    return "".join(rng.choice(pieces) + rng.choice(("", " ", " ")) for _ in range(rng.randint(1, most)))


def readings(read, lines, least=100):
    """Each line that is not refused, with what was made of it."""
    found = []
    for line in lines:
        try:
            found.append((line, read(line)))
        except Refusal as refusal:
            assert str(refusal), line
    assert len(found) >= least
    return found


def read_roll(line):
    return rollline.read(text.clean(line)).rolls


def test_any_roll_that_is_read_can_be_stored_and_shown_again():
    rng = random.Random(1)
    lines = (noise(rng, WORDS + MARKS + DICE * 3, 5) for _ in range(2 * RUNS))
    for line, found in readings(read_roll, lines):
        for roll in found:
            rolled = roll.dice.roll(Dice(lambda sides: rng.randint(1, sides)))
            faces = iter(rolled.faces)
            assert Sum.as_written(rolled.dice).roll(Dice(lambda _, faces=faces: next(faces))) == rolled, line
            assert roll.dice.least <= rolled.total <= roll.dice.most, line
            assert rolls.working(rolled).endswith(str(rolled.total)), line


def test_every_die_and_signed_number_typed_is_in_the_result_or_the_line_is_refused():
    rng, typed = random.Random(2), {}
    for _ in range(2 * RUNS):
        line, dice, bonus = "", Counter(), 0
        for _ in range(rng.randint(1, 5)):
            count, sides, sign = rng.randint(1, 3), rng.choice((4, 6, 20)), rng.choice((1, -1))
            match rng.randrange(4):
                case 0 | 1:
                    dice[sides] += count
                    line += f"{rng.choice((' ', '+', ' + '))}{count}d{sides}"
                case 2:
                    bonus += sign * sides
                    line += f"{rng.choice(('', ' '))}{'+' if sign > 0 else '-'}{rng.choice(('', ' '))}{sides}"
                case _:
                    line += " " + noise(rng, [*WORDS, *WORDS, *",;:.()[]", "# ", "||"], 2)
        typed[line] = dice, bonus
    for line, found in readings(read_roll, typed, 1000):
        ones = Dice(lambda _: 1)
        total = sum(roll.dice.roll(ones).total for roll in found for _ in range(roll.times))
        dice, bonus = typed[line]
        assert (Counter(sides for sides, _ in ones.rolled), total) == (dice, dice.total() + bonus), line


def test_arithmetic_equals_pythons():
    rng = random.Random(3)

    def written(depth):
        if not depth:
            return rng.choice(("2d6", "1d4", "3", "7"))
        operator = rng.choice("+-*/")
        both = written(depth - 1) + operator + (rng.choice("23") if operator == "/" else written(rng.randrange(depth)))
        return rng.choice((both, f"({both})"))

    for line in (written(3) for _ in range(RUNS // 3)):
        expected = eval(line.replace("2d6", "12").replace("1d4", "4").replace("/", "//"))
        assert Sum.read(str(Sum.read(line))).roll(Dice(lambda sides: sides)).total == expected, line


def test_every_part_of_a_duration_counts_or_it_is_refused():
    rng, typed = random.Random(4), {}
    units = {"h": 3600, " hours": 3600, " min": 60, " rounds": 6, " turns": 600, " days": 86_400, "s": 1}
    sizes = {"2": 2, "45": 45, "1.5": 1.5, " twenty-one ": 21, " 2d4 ": 6, " 1d6+1 ": 4}
    for _ in range(RUNS):
        parts = [(rng.choice([*sizes]), rng.choice([*units])) for _ in range(rng.randint(1, 3))]
        line = rng.choice((" ", ", ", " and ", " + ", " of ", " or ")).join(size + unit for size, unit in parts)
        typed[line + rng.choice(("", ".", " of sleep"))] = sum(sizes[size] * units[unit] for size, unit in parts)
    for line, length in readings(lambda line: durations.read(line, Dice(lambda _: 3), 6), typed, 1000):
        assert 0 <= length.seconds - typed[line] < 1, line


def test_the_other_readers_read_or_refuse_anything():
    rng = random.Random(5)
    time = ["h", "d", "min", "a", "half", "½", "1/2", "of", "and", "night", "sleep", "twenty", "1", "8", "1d6"]
    lines = (noise(rng, time * 4 + MARKS + DICE, 4) for _ in range(RUNS))
    for line, length in readings(lambda line: durations.read(line, Dice(lambda sides: sides)), lines, 20):
        assert 1 <= length.minutes <= 1000 * 24 * 60, line
    lines = (rng.choice("+-=") + noise(rng, WORDS + MARKS + DICE * 3, 4) for _ in range(RUNS))
    for line, change in readings(amounts.read, lines):
        assert change.sign == line[0] and change.amount.most <= 9999, line
    lines = (noise(rng, ["level", "int", "1", "500", "0", ",", "min(", *"+-*/"] * 4 + MARKS, 5) for _ in range(RUNS))
    for line, scale in readings(scales.read, lines):
        assert 0 <= Scale.stored(str(scale)).at(20, {"int": 50}) == scale.at(20, {"int": 50}) <= 9999, line
    for line in (noise(rng, WORDS + MARKS + DICE * 3) for _ in range(RUNS)):
        assert all(Sum.read(line[start:end]) == total for start, end, total in sums_in(line)), line


def test_a_post_yields_its_commands_in_order_and_none_of_its_prose():
    rng = random.Random(6)
    talk = ["prose", "[prose]", "`[cast no]`", '"[cast no]"', "\n> [cast no]\n", "[so [cast no]]", "(", "*", "cast no"]
    for _ in range(RUNS // 3):
        wanted = [f"cast spell{number}" for number in range(rng.randint(0, 3))]
        pieces = [f"{rng.choice(talk)} {rng.choice(('[{}]', '[[{}]]')).format(line)}" for line in wanted]
        post = " ".join(["So", *pieces, rng.choice(talk)])
        assert [command.line for command in brackets.commands(post, ["cast"])] == wanted, post
        broken = noise(rng, [*talk, *MARKS, "[cast", "[cast x]", "```", "~~"], 12)
        for command in brackets.commands(broken, ["cast"]):
            assert re.match(r"cast\b", command.line) and command.line[5:] in broken, broken
