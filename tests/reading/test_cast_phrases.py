"""Items, levels, classes and characters in a cast line."""

import pytest
from msgspec import structs

from bot.rules.core.errors import Choice, Refusal
from bot.rules.reading import castline, itemnames, targets
from bot.rules.reading.targets import Targets
from tests.parsing import at_a_table, grammar, parse, reading

DAVE = at_a_table(grammar(known=["fireball"]))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("from wand", {"item": "wand"}),
        ("from my wand of fire", {"item": "wand of fire"}),
        ("using the wand", {"item": "wand"}),
        ("off a scroll", {"item": "scroll"}),
        ("off of my scroll of slow", {"item": "scroll of slow"}),
        ("with the staff", {"item": "staff"}),
        ("(from the necklace)", {"item": "necklace"}),
        ("(my wand)", {"item": "wand"}),
        ("(scroll)", {"item": "scroll"}),
        ("from wand secret", {"item": "wand", "secret": True}),
        ("from a scroll at 9th level", {"item": "scroll", "level": 9}),
        ("free level 9", {"free": True, "level": 9}),
        ("free at ninth level", {"free": True, "level": 9}),
        ("free CL9", {"free": True, "level": 9}),
        ("using a 4th-level slot", {"slot": 4}),
        ("as cleric", {"class": "cleric"}),
        ("as a mage", {"class": "wizard"}),
        ("as a magic user", {"class": "wizard"}),
    ],
)
def test_words_about_the_cast_stand_before_or_after_the_target(phrase, expected):
    for line in f"{phrase} at the ogre", f"at the ogre {phrase}", f"at the ogre, {phrase}":
        assert reading(f"fireball {line}", DAVE) == {"spell": "Fireball", "at": "the ogre", **expected}


@pytest.mark.parametrize(
    "target",
    [
        *("the ogre from behind", "the ogre from behind the ring of stones", "the ogre with the club", "the wand"),
        *("the 5th level fighter", "5th level fighters", "the orcs on level 2", "the orcs on the 2nd level"),
        *("the ogre as he runs", "the 2nd", "Grunt, Dave", "Grunt, Old Tom, and me", "Odo, the party"),
    ],
)
def test_other_words_stay_in_the_target(target):
    assert reading(f"fireball at {target}", DAVE) == {"spell": "Fireball", "at": target}


@pytest.mark.parametrize(
    ("rest", "first", "second"),
    [
        ("at the mage with the ring", {"at": "the mage", "item": "ring"}, {"at": "the mage with the ring"}),
        ("at the imp from fire", {"at": "the imp", "item": "fire"}, {"at": "the imp from fire"}),
        ("at Bob dressed as a cleric", {"at": "Bob dressed", "class": "cleric"}, {"at": "Bob dressed as a cleric"}),
        ("with fire", {"with": "fire"}, {"item": "fire"}),
        ("at 5th level", {"slot": 5}, {"free": True, "level": 5}),
        (
            "at Bob at level 5 secret",
            {"at": "Bob", "slot": 5, "secret": True},
            {"at": "Bob", "free": True, "level": 5, "secret": True},
        ),
    ],
)
def test_a_doubt_is_asked_about(rest, first, second):
    with pytest.raises(Choice) as choice:
        parse(f"fireball {rest}", DAVE)
    assert [reading(line, DAVE) for line in choice.value.lines.values()] == [
        {"spell": "Fireball", **each} for each in (first, second)
    ]


@pytest.mark.parametrize(
    ("line", "item"),
    [("I use my wand of fire to cast web on Odo", "wand of fire"), ("read a scroll of web on Odo", "scroll")],
)
def test_the_item_may_come_first(line, item):
    assert reading(line, DAVE) == {"spell": "Web", "at": "Odo", "item": item}


def test_a_component_may_be_a_rod():
    assert reading("fireball with a glass rod", DAVE) == {"spell": "Fireball", "with": "a glass rod"}


@pytest.mark.parametrize(
    ("system", "rest", "fix"),
    [
        ("weaving", "from wand +2sp", "Leave out the item"),
        ("weaving", "from wand level 9", "its own level"),
        ("weaving", "from wand from staff", "twice"),
        ("weaving", "from behind", "`from my wand`"),
        ("weaving", "free level 21", "from 1 to 20"),
        ("weaving", "as a druid", "no druid"),
        ("spellpoints", "at 5th level", "`+1lvl`"),
        ("stamina", "at the ogre at level 5", "`free level 5`"),
    ],
)
def test_a_phrase_that_cannot_be_used_is_refused(system, rest, fix):
    with pytest.raises(Refusal) as refusal:
        parse(f"fireball {rest}", at_a_table(grammar(system)))
    assert fix in str(refusal.value)


def test_a_character_with_no_class_has_the_shared_words():
    fighter = structs.replace(DAVE, system="A fighter", words=castline.SHARED, classes=(), knows=lambda _: False)
    assert reading("firebal with my wand, secret", fighter)["item"] == "wand"
    with pytest.raises(Refusal, match="A fighter has no modifier `silent`"):
        parse("fireball silent", fighter)


def test_a_plain_line_looks_up_nobody():
    lazy = structs.replace(DAVE, characters=None, items=None, can_cast=pytest.fail)
    assert reading("fireball +2sp at the ogre", lazy) == {"spell": "Fireball", "sp": 2, "at": "the ogre"}


def test_the_casters_own_name_and_a_companions_need_no_marks():
    assert reading("Dave casts haste on Odo", DAVE) == {"spell": "Haste", "at": "Odo"}
    assert reading("hast Odo", DAVE) == {"spell": "Haste", "at": "Odo", "guessed": "hast"}
    assert reading("haste Grunt and Odo", DAVE) == {"spell": "Haste", "at": "Grunt and Odo"}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Wand of Fire", ["Wand of Fire"]),
        ("my fire wand", ["Wand of Fire"]),
        ("wand", ["Wand of Fire", "Wand of Fireballs"]),
        ("balls", ["Wand of Fireballs"]),
        ("staff", ["Staff"]),
        ("oak", ["Oak Staff +1"]),
        ("wand of frost", []),
        ("the", []),
    ],
)
def test_an_item_is_found_by_any_part_of_its_name(typed, found):
    assert itemnames.matching(typed, ["Wand of Fire", "Wand of Fireballs", "Oak Staff +1", "Staff"]) == found


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("grunt", Targets(["Grunt the Bold"])),
        ("Grunt, Dave", Targets(["Grunt the Bold", "Dave Smith"])),
        ("Odo, Dave Smith, and myself", Targets(["Odo", "Dave Smith"], me=True)),
        ("me & Odo", Targets(["Odo"], me=True)),
        ("Salt and Pepper and Odo", Targets(["Salt and Pepper", "Odo"])),
        ("the party", Targets(party=True)),
        ("the Goblin King", Targets(["Goblin King"])),
        ("Grunt and the ogre", Targets(["Grunt the Bold"], others=True)),
        ("the ogre and Odo", Targets(["Odo"], others=True)),
        *(
            (words, Targets(others=True))
            for words in ("the ogre behind Dave", "Dave's horse", "the ogre between Dave and Odo", "Goblin", "Odor")
        ),
        ("the party, except Odo", Targets(others=True)),
        ("", Targets()),
    ],
)
def test_characters_are_picked_out_of_a_target(target, expected):
    names = ["Grunt the Bold", "Dave Smith", "Odo", "Goblin King", "Salt and Pepper"]
    assert targets.characters(target, names, players=["Dave Smith", "Odo"]) == expected
