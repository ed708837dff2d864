"""The ways in which one spell's name is written: another country's spelling, a radius, initials and short words."""

import re
from functools import lru_cache

from bot.rules.core import text

Words = tuple[str, ...]

SAME_START = 3  # Letters with which a word begins in every spelling.

_CACHED_NAMES = 8_192
NUMERALS = {numeral: n for n, numeral in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], 1)}
_SMALL = frozenset({"of", "from", "the", "to", "with", "and", "or", "an", "against", "vs", "via", "into"})
_RANKS = ("greater", "lesser", "mass")
_RADIUS = re.compile(r"""(\d+)[ -]?(?:(?:'|′|"|ft\b\.?|foot|feet)[ -]?(?:(?:radius|rad|r)\b)?|(?:radius|rad|r)\b)""")
_ENDINGS = re.compile(r"(?<=\w\w)our(?=s?$|ed$)|(?<=\w\w\w[iy])s(?=e[sd]?$|ation$)")
_AMERICAN = {"our": "or", "s": "z"}
_SAME = {
    "defence": "defense",
    "disc": "disk",
    "grey": "gray",
    "fairy": "faerie",
    "faery": "faerie",
    "sceptre": "scepter",
}
_PIECE = re.compile(r"\d+|[^\W\d_]+")
_OWNER = re.compile(r"[^\W\d_]{2,}(?:'s|s') ", re.IGNORECASE)


@lru_cache(maxsize=_CACHED_NAMES)
def words(name: str) -> Words:
    """Return a name's words in one spelling: `Invisibility, 10' r.` is invisibility 10 radius."""
    name = _RADIUS.sub(r" \1 radius ", name.lower().replace("&", " and ")).replace("'", "")
    found = list(map(_american, _PIECE.findall(name)))
    if len(found) > 1 and found[-1] in _RANKS:
        found.insert(0, found.pop())
    elif len(found) > 1:
        found[-1] = str(NUMERALS.get(found[-1], found[-1]))
    return tuple(filter(None, found))


@lru_cache(maxsize=_CACHED_NAMES)
def _american(piece: str) -> str:
    word = text.key(piece)
    return _SAME.get(word) or _ENDINGS.sub(lambda match: _AMERICAN[match[0]], word)


def key(name: str) -> str:
    """Return a key that is the same for every spelling of a name."""
    return "".join(words(name))


def stem(name: str) -> Words:
    """Return the name that this one adds a rank or a radius to, or nothing if it adds neither."""
    found = words(name)
    return found[:-2] if found[-1:] == ("radius",) else found[1:] if found and found[0] in _RANKS else ()


def unowned(name: str) -> str:
    """Return what follows a wizard's name, as in Zed's Tiny Hut, or nothing if there is no such name."""
    owner = _OWNER.match(name)
    return name[owner.end() :] if owner else ""


@lru_cache(maxsize=_CACHED_NAMES)
def _main(name: Words) -> Words:
    return tuple(word for word in name if word not in _SMALL)


@lru_cache(maxsize=_CACHED_NAMES)
def initials(name: str) -> frozenset[str]:
    """Return a name's initials, with and without its small words: `pfe` and `pe`."""
    ways = (words(name), _main(words(name)))
    return frozenset("".join(word if word.isdecimal() else word[0] for word in way) for way in ways if len(way) > 1)


def last_main(typed: Words) -> str:
    """Return text that a name's words must hold, when joined by spaces, for these words to shorten it."""
    main = _main(typed)
    return f" {main[-1]}" if len(main) > 1 else ""


def shortens(typed: Words, name: Words) -> bool:
    """Return whether the typed words are short for the name's first words, as `dim door` and `prot evil` are."""
    return _begins(typed, name) or (len(main := _main(typed)) > 1 and _begins(main, _main(name)))


def _begins(typed: Words, name: Words) -> bool:
    for short, word in zip(typed, name, strict=False):
        if not word.startswith(short) or (short.isdecimal() and word != short):
            return False
    return len(typed) <= len(name)
