"""Every command that publishes a person's words reads secrecy, and a character's name, in the same way."""

import pytest

from bot.rules.core.errors import Refusal
from bot.rules.reading import hiding

PLAIN = ["{} (DM only)", "{}, secret", "{} secretly", "||{}||", "{} in private", "{} [GM's eyes only]", "{} - secret"]
TWO = """/campaign start system:stamina
as dan
/caster create name:Hodge class:fighter level:3 hp:19
/caster create name:Dexter Gale class:fighter level:9 hp:71"""


@pytest.mark.parametrize("form", PLAIN)
def test_a_plain_wish_is_obeyed_and_taken_out(form):
    assert hiding.read(form.format("the curse")) == ("the curse", "secret")
    assert hiding.read_name(form.format("Curse")) == ("Curse", True)
    with pytest.raises(Refusal, match="Leave it out"):
        hiding.need_open(form.format("the curse"), "Leave it out.")


@pytest.mark.parametrize("said", ["don't tell Bob", "secrt", "secret doors", "spot (hidden)", "not secret"])
def test_a_doubt_is_left_to_a_question(said):
    assert hiding.read(said) == (said, "unclear")


@pytest.mark.parametrize(
    "said", ["look for secret doors", "the hidden blade", "search for secrets", "hide", '"in secret"', "secret:false"]
)
def test_other_words_ask_for_nothing(said):
    assert hiding.read(said) == (said, "open")


def test_a_name_may_begin_with_the_word():
    assert hiding.read_name("Secret Page") == ("Secret Page", False)
    assert hiding.read_name("Lycanthropy (hidden)") == ("Lycanthropy", True)


@pytest.mark.parametrize("form", [*PLAIN, "{} # DM only"])
async def test_a_roll_honours_each_wording(table, form):
    roll = await table(f"{TWO}\n/roll {form.format('1d100 spot the assassin')}", dice=[87])
    assert "87" in roll
    assert roll.public_text.startswith("Dexter Gale rolls in secret")
    assert "assassin" not in roll.public


@pytest.mark.parametrize(
    "line", ["/roll Hodge: d20", "@Spellwright [roll hodge: d20]", "@Spellwright [Hodge: roll d20]"]
)
async def test_a_name_picks_who_rolls(table, line):
    assert "Hodge rolls 1d20" in (await table(f"{TWO}\n{line}")).public


async def test_a_label_that_only_begins_a_name_stays_a_label(table):
    await table(f"{TWO}\n/caster use caster:Hodge")
    assert "Hodge rolls" in (await table("/roll Dex: d20")).public
    assert "Dexter Gale rolls" in (await table("/roll Dexter: d20")).public


async def test_a_name_gives_no_rights_and_must_agree_with_the_option(table):
    await table(TWO)
    assert (await table("/roll dice:Hodge: d20 caster:Dexter")).refused
    assert (await table("/roll Hodge: d20", who="eve")).refused


async def test_a_label_that_is_only_a_name_asks(table):
    assert (await table(f"{TWO}\n/roll d20 for Hodge")).buttons == ["Roll for Hodge", "Just a label"]
    assert "Hodge rolls" in (await table("press Roll for Hodge")).public
    assert "Dexter Gale rolls" in (await table("/roll d20 at Hodge")).public
