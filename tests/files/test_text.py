"""Restore takes text only if it could have been typed, so whatever typing gives must pass for typed."""

import random

import pytest

from bot.rules.core import limits, text

ODD = "ae <@#!1>`’–\n\u200b\u200d\u0301\u00a0¨№ßİ김\u1100\u1161ズ½＜＠\x00"


def test_cleaning_twice_changes_nothing_and_keys_are_clean():
    chance = random.Random(4)
    for _ in range(5_000):
        once = text.clean("".join(chance.choices(ODD, k=8)), limits.LIST)
        assert text.clean(once) == once
        assert text.clean(text.key(once)) == text.key(once)


@pytest.mark.parametrize(
    ("typed", "kept"), [("at <@123> and <@!456>", "at @someone and @someone"), ("<@&7> `x`\ny", "‹@&7> 'x' y")]
)
def test_mentions_are_inert_and_name_nobody(typed, kept):
    assert text.clean(typed) == kept
