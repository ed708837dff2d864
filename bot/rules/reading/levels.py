"""Spell levels and classes, as books and spreadsheets write them."""

import re
from collections.abc import Collection

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model import spelling
from bot.rules.model.editions import SAME_CLASS
from bot.rules.reading import prose

_WORDS = {word: level for level, word in enumerate(("cantrip", *prose.ORDINALS[:9]))} | {
    "cantrips": 0,
    "orison": 0,
    "orisons": 0,
}
_WORDS |= spelling.NUMERALS
_PADDING = re.compile(r"\b(?:spells?|level|lvl|lv|circle|rank|tier)(?![a-z])\.?|^l(?=\d)")
_NUMBER = re.compile(r"0*([0-9])(?:st|nd|rd|th|[.,]0+)?")


def level_in(written: str) -> int | None:
    word = _PADDING.sub("", written.lower()).strip(" -.':*")
    match = _NUMBER.fullmatch(word)
    return int(match[1]) if match else _WORDS.get(word)


def read_level(typed: str) -> int:
    level = level_in(typed)
    if level is None:
        raise Refusal(f"“{typed[:60]}” is not a spell level. Write 0 to 9, like `3` or `3rd`.")
    return level


def class_in(written: str, classes: Collection[str]) -> str | None:
    """`Wiz`, `Clr` and `Druids` are classes. One letter is not, since P is a priest to some and a paladin to others."""
    key = text.key(re.sub(r"\(.*?\)", "", written))
    for word in key, key.removesuffix("s"):
        word = SAME_CLASS.get(word, word)
        if found := [name for name in classes if len(word) > 2 and name.startswith(word)]:
            return found[0]
    return None
