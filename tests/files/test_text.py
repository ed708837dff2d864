"""Whatever typing gives is inert, and stays as it is when it is tidied again."""

import random

import pytest

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal

ODD = [*"ae <@#!1>`’–\n\u200b\u200d\u0301\u0345\u00a0¨№ßİΐᾳ김\u1100\u1161ズ½＜＠\x00", "<@1>"]


def test_cleaning_twice_changes_nothing_and_neither_does_keying():
    chance = random.Random(4)
    for _ in range(5_000):
        once = text.clean("".join(chance.choices(ODD, k=8)), limits.LIST)
        key = text.key(once)
        assert text.clean(once) == once and text.is_inert(once)
        assert text.clean(key) == text.key(key) == key


@pytest.mark.parametrize("odd", ["a\nb", "`x`", "<@1>", "<t:1>", "a\u202eb", "a\u2028b"])
def test_what_could_ping_or_break_a_post_is_not_inert(odd):
    assert not text.is_inert(odd)


@pytest.mark.parametrize(
    ("typed", "kept"), [("at <@123> and <@!456>", "at @someone and @someone"), ("<@&7> `x`\ny", "‹@&7> 'x' y")]
)
def test_mentions_are_inert_and_name_nobody(typed, kept):
    assert text.clean(typed) == kept


def test_an_amount_takes_only_its_own_units():
    assert text.amount("+1,035 gold pieces", "`+5`", units=text.GOLD_UNITS) == ("+", 1035)
    for typed, units in ("+35sp", text.GOLD_UNITS), ("2k", text.GOLD_UNITS), ("+2%", ()):
        with pytest.raises(Refusal, match="not in"):
            text.amount(typed, "`+5`", units=units)
