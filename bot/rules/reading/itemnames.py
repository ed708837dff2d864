"""Finding the item that somebody meant."""

import re
from collections.abc import Iterable

from bot.rules.core import text
from bot.rules.reading import prose

NOUNS = frozenset({"scroll", "wand", "staff", "stave", "rod", "potion", "ring", "amulet", "necklace", "item"})

_WORD = re.compile(r"[\w']+")


def words(name: str) -> list[str]:
    """Return the words that tell one item from another."""
    found = (text.key(word) for word in _WORD.findall(name))
    return [word for word in found if word and word != "of" and word not in prose.DETERMINERS]


def head(name: str) -> str:
    """Return the word that says what a thing is: `wand`, in both Wand of Fire and Fire Wand."""
    kind = [word for word in words(name.lower().partition(" of ")[0]) if not word.isdecimal()]
    return kind[-1] if kind else ""


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that fit best: in full, or else by whole words in any order, or else by parts of words."""
    wanted, held = words(typed), {name: words(name) for name in names}
    if exact := [name for name in held if text.key(name) == text.key(typed)]:
        return exact
    if not wanted:
        return []
    return (
        [name for name, own in held.items() if own == wanted]
        or [name for name, own in held.items() if set(wanted) <= set(own)]
        or [name for name, own in held.items() if all(word in "".join(own) for word in wanted)]
    )
