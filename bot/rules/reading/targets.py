"""The characters that a target's words name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from bot.rules.core import text
from bot.rules.reading import prose

_SELF = {"me", "i", "self", "myself", "himself", "herself", "themself"}
_PARTY = {"party", "wholeparty", "entireparty", "ourparty", "myparty", "us", "allofus", "usall"}
EXCEPT = {"except", "but", "not", "minus", "without", "excluding", "apart", "besides"}
_JOINS = re.compile(r"( ?[,;&] ?(?:and )?| and )", re.IGNORECASE)
_OPENING = re.compile(r"^(?:(?:both|the|on|at) )+", re.IGNORECASE)
_EPITHET = re.compile(r" (?:the|of) .*", re.IGNORECASE)
NOT_BY_NAME = "·"  # Stands for the name of `me` or `us`. No real name can hold it.
_MOST_JOINS = 2  # Inside one name.


class Targets(Struct):
    names: list[str] = []  # As the caller spelled them, each once.
    me: bool = False
    party: bool = False
    others: bool = False  # Some of the words name no character.


def _short_names(name: str) -> set[str]:
    """Return the single words that a character answers to. Dave Smith is Dave, but Morg the Ogre is not Ogre."""
    words = _EPITHET.sub("", name).split()
    return set() if words[0].lower() in prose.DETERMINERS else {words[0], words[-1]}


@lru_cache(maxsize=256)
def _by_key(names: tuple[str, ...], players: tuple[str, ...]) -> dict[str, str]:
    """Return each name under its own key, and under each short one that no other character answers to."""
    full = {text.key(name): name for name in names}
    short = [(_EPITHET.sub("", name), name) for name in full.values()]
    short += [(word, name) for name in players for word in _short_names(name)]
    answering: dict[str, set[str]] = {}
    for called, name in short:
        answering.setdefault(text.key(called), set()).add(name)
    return {key: found.pop() for key, found in answering.items() if len(found) == 1} | full


def called(words: str, names: tuple[str, ...]) -> str:
    """Return the name of the one character whom exactly these words name, or nothing."""
    key = text.key(words)
    return NOT_BY_NAME if key in _SELF or key == "us" else _by_key(names, names).get(key, "")


def only_names(words: str, names: tuple[str, ...]) -> bool:
    """Return whether the words name one or more characters, and nothing else."""
    found = characters(words, names, names)
    return not found.others and bool(found.names or found.me or found.party)


def but_for(target: str) -> tuple[str, str]:
    """Split `the party except me` into `the party` and `me`."""
    words = target.split()
    at = next((at for at, word in enumerate(words) if word.lower() in EXCEPT), len(words))
    return " ".join(words[:at]), re.sub("^(?:for|from) ", "", " ".join(words[at + 1 :]))


def characters(target: str, names: Iterable[str], players: Iterable[str] = ()) -> Targets:
    """Return whom a target names.

    `players` are those of the names that answer to one word, as Dave Smith does and Goblin King does not.
    """
    known, found = _by_key(tuple(names), tuple(players)), Targets()
    if EXCEPT.intersection(target.lower().split()) and text.key(target) not in known:
        return Targets(others=True)
    pieces, at = _JOINS.split(target), 0  # Every second piece joins two others.
    while at < len(pieces):
        end = min(len(pieces), at + 1 + 2 * _MOST_JOINS)
        while end > at + 1 and text.key("".join(pieces[at:end])) not in known:
            end -= 2
        part, at = "".join(pieces[at:end]), end + 1
        key = text.key(part) if text.key(part) in known else text.key(_OPENING.sub("", part))
        if key in _SELF:
            found.me = True
        elif key in _PARTY:
            found.party = True
        elif key in known:
            found.names = list(dict.fromkeys([*found.names, known[key]]))
        elif key:
            found.others = True
            if at < len(pieces) and _describes(part, known):
                break
    return found


def _describes(part: str, known: dict[str, str]) -> bool:
    """Return whether the names after this part may only say where it is: `the ogre between Dave and Odo`."""
    words = part.lower().split()
    endings = (text.key("".join(words[-size:])) for size in (1, 2, 3))
    return not prose.PLACES.isdisjoint(words) or any(key in known or key in _SELF for key in endings)
