"""A spell's range, area, duration and save: reading them, working them out and wording them."""

import random

import msgspec
import pytest

from bot.rules.actions.homebrew.fields import read_field
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model import facts
from bot.rules.model.spells import Spell
from bot.rules.reading.factparser import read_area, read_duration, read_range, read_save
from bot.rules.views import factlines


def spell(**fields):
    return Spell("Test", "test", 3, **fields)


def line(level, **fields):
    return factlines.line(facts.of(spell(**fields), level))


def loaded(*faces):
    left = list(faces)
    return Dice(lambda _: left.pop(0))


@pytest.mark.parametrize(
    ("written", "at_7"),
    [
        ("10 yds. + 10 yds./level", "80 yards"),
        ("10 yards plus 10 per caster level", "80 yards"),
        ("60 + 10 ft/lvl", "130 feet"),
        ("Close (25 ft. + 5 ft./2 levels)", "40 feet"),
        ("medium", "170 feet"),
        ("Long (400 ft. + 40 ft./level); see text", "680 feet"),
        ("20 yds./level, max. 90 yds.", "90 yards"),
        ("5 yds./2 levels", "15 yards"),
        ("120'", "120 feet"),
        ("1,000 ft", "1000 feet"),
        ("One mile", "1 mile"),
        ("1 mi./7 levels", "1 mile"),
        ("1/2 mile", "880 yards"),
        ("18 m", "18 metres"),
        ("{30+level} yds", "37 yards"),
        ("Touch", "by touch"),
        ("Unlimited", "unlimited range"),
        ("0", ""),
        ("See text", ""),
        ("Line of sight", "Line of sight"),
        ("30", "30"),
    ],
)
def test_ranges(written, at_7):
    assert line(7, range=read_range(written)) == at_7


@pytest.mark.parametrize(
    ("written", "at_7"),
    [
        ("2 rds./level", "lasts 14 rounds"),
        ("2 rounds/level", "lasts 14 rounds"),
        ("a round a level", "lasts 7 rounds"),
        ("1d4 rounds + 1 round/level", "lasts 1d4+7 rounds"),
        ("1d4+1 hrs. + 1 hr./level", "lasts 1d4+8 hours"),
        ("1d4 rounds/level", "lasts 7d4 rounds"),
        ("1 min./level (D)", "lasts 7 minutes"),
        ("1 round per three levels", "lasts 2 rounds"),
        ("1 round every 10 levels", "lasts 1 round"),
        ("4 hrs. + 1/2 hr./level", "lasts 7 hours 30 minutes"),
        ("1 1/2 hrs./level", "lasts 10 hours 30 minutes"),
        ("1 turn + 1 rd./level", "lasts 1 turn + 7 rounds"),
        ("6 turns + 1/level", "lasts 13 turns"),
        ("4d4 x 10 minutes", "lasts 4d4 turns"),
        ("1 hour 30 minutes", "lasts 1 hour 30 minutes"),
        ("half an hour", "lasts 30 minutes"),
        ("twenty minutes", "lasts 20 minutes"),
        ("twenty rounds", "lasts 20 rounds"),
        ("2-8 turns + 1 turn/level", "lasts 2d4+7 turns"),
        ("2-8 rounds", "lasts 2d4 rounds"),
        ("1 round/level (max 5)", "lasts 5 rounds"),
        ("Concentration, up to 1 min./level", "lasts 7 minutes, while concentrating"),
        ("1 hour/level or until discharged", "lasts 7 hours, or until discharged"),
        ("Until dawn", "lasts until dawn"),
        ("Permanent", "permanent"),
        ("Instantaneous", ""),
        ("Special", ""),
    ],
)
def test_durations(written, at_7):
    assert line(7, duration=read_duration(written)) == at_7


@pytest.mark.parametrize(
    "written",
    [
        "1 round/level or 1 hour/level",
        "1 turn 3 rounds",
        "10-11 rounds/level",
        "9-2 rounds",
        "10",
        "1 usage/2 levels",
        "3 rounds - 1 round/level",
        "1d4 rounds/level (max 5)",
        "1 round/0 levels",
        "1 round/Hit Die",
        "2 3 rounds",
    ],
)
def test_a_doubtful_duration_stays_text_and_does_not_run(written):
    assert read_duration(written) == written
    assert facts.lasting(facts.of(spell(duration=written), 7), loaded(), 60) is None


def test_areas_and_saves():
    assert [read_area(each) for each in ("20-ft. radius", "30' cube", "2 goblins")] == [
        "20-foot radius",
        "30-foot cube",
        "2 goblins",
    ]
    saves = ["1/2", "Neg.", "None", "Reflex half", "vs. wands", "Wisdom check", "Will negates (harmless)"]
    assert [line(1, save=read_save(each)) for each in saves] == [
        "save for half",
        "save negates",
        "",
        "Reflex half",
        "save vs. wands",
        "save: Wisdom check",
        "",
    ]


def test_nothing_written_upsets_a_reader_or_a_cast():
    pieces = ["1", "0", "2", "999999", "d4", "1d0", "1/2", " ", " ", "+", "/", "level", " rounds", " hr.", " ft", "'"]
    pieces += ["{", "}", "{level}", "{x}", " max ", "(", ")", ", ", " per ", "up to ", " or until x", "-", ".5", "²"]
    rng = random.Random(12)
    for _ in range(4000):
        written = "".join(rng.choices(pieces, k=rng.randint(1, 7))).strip()
        stored = spell(range=read_range(written), duration=read_duration(written))
        assert (read_range(stored.range), read_duration(stored.duration)) == (stored.range, stored.duration)
        worked = facts.of(stored, 20)
        lasting = facts.lasting(worked, Dice(lambda sides: sides), 6)
        assert len(factlines.line(worked, lasting.rolls if lasting else ())) < 1000


@pytest.mark.parametrize(
    ("duration", "round_seconds", "seconds", "in_rounds"),
    [
        ("{3+level} rounds", 60, 600, True),
        ("{3+level} rounds", 6, 60, True),
        ("{level} turns", 6, 4200, False),
        ("1 turn + {level} rounds", 10, 670, True),
        ("{level} hours, or until discharged", 6, 25_200, False),
        ("1 week + {level} days", 6, 14 * 86_400, False),
    ],
)
def test_how_long_a_spell_runs(duration, round_seconds, seconds, in_rounds):
    lasting = facts.lasting(facts.of(spell(duration=duration), 7), loaded(), round_seconds)
    assert lasting == facts.Lasting(seconds, in_rounds)


def test_a_durations_dice_are_rolled_and_shown():
    worked = facts.of(spell(duration="1 hour + 2d4+{level} rounds"), 7)
    lasting = facts.lasting(worked, loaded(3, 1), 60)
    assert lasting.seconds == 71 * 60
    assert factlines.line(worked, lasting.rolls) == "lasts 1 hour + 11 rounds (2d4+7: 3 + 1 + 7 = 11)"


@pytest.mark.parametrize(
    ("fields", "lasting"),
    [
        ({"duration": "special", "runs": "until ended"}, facts.Lasting(None)),
        ({"duration": "Until dawn"}, facts.Lasting(None)),
        ({"duration": "concentration"}, facts.Lasting(None)),
        ({"duration": "1 hour", "runs": "until ended"}, facts.Lasting(3600)),
        ({"duration": "1d4 hours", "runs": "never"}, None),
        ({"duration": "until triggered", "runs": "never"}, None),
        ({"duration": "permanent"}, None),
        ({"duration": "{level/10} rounds"}, None),
        ({}, None),
    ],
)
def test_whether_a_spell_runs(fields, lasting):
    assert facts.lasting(facts.of(spell(**fields), 7), loaded(), 60) == lasting


def test_a_bad_formula_is_refused_when_set_and_never_spoils_a_cast():
    with pytest.raises(Refusal, match="not a formula"):
        read_field("duration", "{age} days")
    assert line(7, range="touch", duration="{age} days") == "by touch"


def test_the_longest_facts_take_a_third_of_a_casts_kilobyte():
    for size in 60, 61, 300:
        long = spell(range="r" * size, area="a" * size, save="s" * size, duration=f"1 turn + 1d4 rounds, {'x' * size}")
        stored = msgspec.json.encode(facts.of(long, 20))
        assert len(stored) < 340
        assert msgspec.json.decode(stored, type=facts.Facts) == facts.of(long, 20)
    many = spell(duration=" + ".join(["1d4 days"] * 27))
    assert len(msgspec.json.encode(facts.of(many, 20))) < 340


def test_info_says_which_facts_grow_with_the_caster():
    fireball = spell(range="{10+10*level} yards", area="20-foot radius", duration="instant", save="half")
    assert factlines.info(fireball, 7) == [
        "Range at level 7: 80 yards",
        "Area: 20-foot radius",
        "Duration: instant",
        "Save: half",
    ]
    assert factlines.info(spell(range="special", duration="special", runs="until ended"), 1) == [
        "Duration: until ended"
    ]


@pytest.mark.parametrize(
    ("casting_time", "phases"),
    [
        ("2d12 hours", 1200),
        ("1d4+1 rounds", 20),
        ("1 to 4 days", 14_400),
        ("3-4 segments", 3),
        ("1/2 segment", 1),
        ("1 round/recipient", 10),
        ("At least 10 minutes; see text", 100),
        ("One minute", 10),
        ("3 full rounds", 30),
        ("1 free action", 1),
        ("5", 5),
        ("special", 3),
        ("1 standard action", 3),
        ("", 3),
    ],
)
def test_a_casting_time_counts_as_its_least_or_else_as_the_spells_level(casting_time, phases):
    assert spell(casting_time=casting_time).phases() == phases
