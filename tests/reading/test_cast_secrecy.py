"""No wish for secrecy or a disguise is published as words."""

import pytest

from bot.rules.core.errors import Choice
from tests.parsing import grammar, parse, reading

WEAVER = grammar(known=["charm person", "sleep"])
PLACES = ["at Eve", "with a hair", "minor pink mist", "mod +2 luck", "at Eve # hah", 'at "Eve, Bob" ']


def answers(line, words=WEAVER):
    """What the line does by itself, or by the first button and by the second."""
    try:
        return [reading(line, words)]
    except Choice as choice:
        return [reading(each, words) for each in choice.lines.values()]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "wish",
    [
        *(" secret", " SECRET!", " (secret)", " [secret]", ", secret", "; secret", " - secret", " --secret", "/secret"),
        *(" secret:true", " secret: True", " secret=yes", " (secret: true)", " secretly", " in secret", " ||secret||"),
        *(" secret slow 2", " secret +1sp", " (secret, silent)", " secret please", " (keep it secret)", " secrt"),
        *(
            " privately",
            " (DM only)",
            " hidden",
            " (quietly)",
            " (don't tell Bob)",
            " # secret",
            " #secret",
            " # keep this secret from Bob",
        ),
    ],
)
def test_secrecy_is_obeyed_or_asked_about(place, wish):
    obeyed, *declined = answers(f"charm person {place}{wish}")
    assert obeyed["secret"]
    assert all("secret" not in each for each in declined)


@pytest.mark.parametrize(
    "line",
    [
        *("charm person at Eve (secret)", "charm person at Eve secret:true", "charm person at Eve in secret"),
        *("||charm person at Eve||", "I secretly cast charm person at Eve", "secret charm person at Eve"),
        *("secret:true charm person at Eve", "charm person secretly at Eve"),
    ],
)
def test_a_plain_wish_needs_no_question(line):
    assert reading(line, WEAVER) == {"spell": "Charm Person", "at": "Eve", "secret": True}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "wish",
    [
        *("disguise sleep 3", "(disguise sleep 3)", "disguised as sleep 3", "disguise:sleep 3", "disguse slep 3"),
        *("as sleep 3", "disguise it as sleep 3", "disguise sleep 3 silent", "# disguise sleep 3"),
    ],
)
def test_a_disguise_is_asked_about(place, wish):
    obeyed, declined = answers(f"charm person {place} {wish}")
    assert (obeyed["as"], obeyed["disguise"]) == ("Sleep", 3)
    assert "sl" not in f"{obeyed.get('at')} {obeyed.get('note')} {obeyed.get('with')} {obeyed.get('mods')}"
    assert "as" not in declined


def test_a_system_without_disguises_offers_secrecy():
    obeyed, _ = answers("charm person at Eve disguise sleep 3", grammar("mana"))
    assert obeyed == {"spell": "Charm Person", "at": "Eve", "secret": True}


@pytest.mark.parametrize(
    "words", ["the secret door", "Eve's secret door", "the hidden archer", "the disguised guard", "a man as big as Bob"]
)
def test_a_description_stays_words(words):
    assert reading(f"sleep on {words} # {words}", WEAVER) == {"spell": "Sleep", "at": words, "note": words}


def test_secrecy_can_be_declined():
    assert not parse("sleep at Eve secret:false", WEAVER).flags


async def test_the_table_never_sees_the_real_spell(table):
    await table(
        "/campaign start system:weaving\nas dave\n/caster create name:Dave level:9 int:17 wis:12 spells:charm person"
    )
    assert (await table("/cast charm person at Eve disguise sleep 3")).private
    for line in "press Modifier: disguise sleep 3", "/cast charm person at Eve (secret)":
        cast = await table(line, dice=[15])
        assert cast.posted
        assert "Charm Person" not in cast.public


@pytest.mark.parametrize("words", ["as quietly as possible", "all sneaky", "in confidence"])
def test_a_manner_after_a_description_is_asked_about(words):
    with pytest.raises(Choice) as asked:
        parse(f"sleep on the guard {words}", grammar("weaving", known=["sleep"]))
    assert "In secret" in asked.value.lines
