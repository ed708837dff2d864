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
_CLASS_WORD = re.compile(r"(?:magic users?|[^\s(]+)(?: ?\([^()]*\))?", re.IGNORECASE)
_NUMBER = re.compile(r"0*([0-9])(?:st|nd|rd|th|[.,]0+)?")


def level_in(written: str) -> int | None:
    """Return the spell level that `3`, `3rd`, `Level III` or `cantrip` gives, if it gives one."""
    word = _PADDING.sub("", written.lower()).strip(" -.':*")
    match = _NUMBER.fullmatch(word)
    return int(match[1]) if match else _WORDS.get(word)


def read_level(typed: str) -> int:
    """Return the spell level that was typed, or refuse."""
    level = level_in(typed)
    if level is None:
        raise Refusal(f"“{typed[:60]}” is not a spell level. Write 0 to 9, like `3` or `3rd`.")
    return level


def class_items(written: str, classes: Collection[str]) -> list[str]:
    """Split a list of classes, known or not. Spaces part them too, as in `Sorcerer Wizard`, but not in `Magic User`."""
    found: list[str] = []
    for item in filter(None, map(str.strip, re.split(r"[,;/&|]| and ", written))):
        words = _CLASS_WORD.findall(item)
        is_several = not class_in(item, classes) and any(class_in(word, classes) for word in words)
        found += words if is_several else [item]
    return found


def class_in(written: str, classes: Collection[str]) -> str | None:
    """Return the class that `Wiz`, `Clr` or `Druids` means. One letter means none: P could be priest or paladin."""
    key = text.key(re.sub(r"\(.*?\)", "", written))
    for word in key, key.removesuffix("s"):
        word = SAME_CLASS.get(word, word)
        if found := [name for name in classes if len(word) > 2 and name.startswith(word)]:
            return found[0]
    return None
