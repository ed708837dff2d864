"""A target is taken only if it is names or a plain description. Anything else is asked about."""

import pytest

from bot.rules.core.errors import Choice
from tests.parsing import at_a_table, grammar, parse, reading

DAVE = at_a_table(grammar("stamina", known=["sleep"]))


def buttons(line, words=DAVE):
    with pytest.raises(Choice) as choice:
        parse(line, words)
    return choice.value.lines


@pytest.mark.parametrize(
    "target",
    [
        *("us", "me", "all of us", "Odo and I", "Dave's horse", "my sword", "the party except me", "Tom and Eve"),
        *("everyone but Grunt", "the orcs but not Odo", "the ugly troll by the well", "the old man"),
        *("the ogre behind Dave", "the ogre between Dave and Odo", "the orc attacking me", "the orcs in front of us"),
        *("the guard who is asleep", "the orc that hit Odo", "the orc holding the torch", "all the goblins", "Billy"),
        *("the giant fly", "the orc slowly climbing the wall", "the only door", "the orc to my left", "old women"),
        *("the man at the bar", "the chest and the rope on it", "Bob the builder", "the orc next to me", "goblin #2"),
        *("the orc near Odo with the axe", "the undead", "the enlarged ogre", "the hidden archer", "a 10x10 area"),
    ],
)
def test_names_and_plain_descriptions_go_unasked(target):
    assert reading(f"sleep on {target}", DAVE) == {"spell": "Sleep", "at": target}


@pytest.mark.parametrize(
    ("target", "extra"),
    [
        *(("Grunt", extra) for extra in ("sneakily", "real quick", "in the doorway", "-i", "with a grin")),
        *(("odo", "sneaky"), ("me", "quick"), ("Odo and Eve", "asap"), ("the orc behind Dave", "quick")),
        *(
            ("the guard", extra)
            for extra in (
                *("without anyone noticing", "so nobody sees", "but quiet", "under my breath", "very quietly"),
                *("silently", "unseen", "if he moves", "for max damage", "at half power", "-rr", "(sneaky)"),
                *(
                    "then I run",
                    "keep it quiet",
                    "a second time",
                    "while we wait",
                    "by stealth",
                    "off the record",
                    "as a ritual",
                    "using a charge",
                    "next turn",
                    "let them think he fainted",
                ),
            )
        ),
    ],
)
def test_other_words_are_asked_about_and_none_is_lost(target, extra):
    ways = {label: reading(line, DAVE) for label, line in buttons(f"sleep on {target} {extra}").items()}
    noted = {"spell": "Sleep", "at": target, "note": extra.strip("()")}
    assert ways == {
        "In secret": {**noted, "secret": True},
        "As a note": noted,
        "Just words": {"spell": "Sleep", "at": f"{target} {extra}"},
    }


@pytest.mark.parametrize("repeat", ["twice", "x5", "x 3", "and repeat", "3x", "two times", "3 times", "again"])
@pytest.mark.parametrize("target", ["Odo", "the ogre"])
def test_a_repeat_is_never_part_of_a_target(target, repeat):
    once = buttons(f"sleep on {target} {repeat}")["Cast it once"]
    assert reading(once, DAVE) == {"spell": "Sleep", "at": target}


@pytest.mark.parametrize("words", ["through my wand", "through the wand", "out of my wand of fire", "by wand"])
def test_an_item_is_offered(words):
    line = buttons(f"sleep on the ogre {words}")["From Wand of Fire"]
    assert reading(line, DAVE) == {"spell": "Sleep", "at": "the ogre", "item": "Wand of Fire"}


def test_one_answer_does_not_swallow_a_second_wish():
    once = buttons("sleep on Odo twice sneakily")["Cast it once"]
    assert reading(buttons(once)["In secret"], DAVE)["secret"]


def test_words_that_are_no_target_at_all_leave_none():
    assert reading(buttons("sleep under my breath")["In secret"], DAVE) == {
        "spell": "Sleep",
        "secret": True,
        "note": "under my breath",
    }


def test_quotes_labels_and_notes_are_not_tested():
    assert reading('sleep at "Odo twice, but not me"', DAVE)["at"] == "Odo twice, but not me"
    assert reading("sleep # I do not mean it, really", DAVE)["note"] == "I do not mean it, really"
    assert reading("sleep mod +1 not my fault", grammar())["mods"] == [("not my fault", 1)]


async def test_a_stranger_is_no_name_to_a_player(table):
    await table("""/campaign start system:stamina
        /caster create name:Vex class:fighter level:3 hp:20 npc:true
        as dave
        /caster create name:Dave level:9 int:17 wis:12 con:12 spells:sleep""")
    assert (await table("/cast sleep on Vex in the doorway")).posted
    assert "In secret" in (await table("/cast Dave: sleep on Vex in the doorway", who="dm")).buttons
