"""Finding the spell that somebody meant."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import takewhile

from msgspec import Struct
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.catalog import Catalog
from bot.rules.model.editions import EDITIONS, edition
from bot.rules.model.spells import Spell

Knows = Callable[[Spell], bool]

MOST_SUGGESTIONS = 5


class Guess(Struct):
    """One spell if it is `clear`; otherwise suggestions, best first."""

    spells: list[Spell]
    clear: bool = False


def _distinct(spells: list[Spell]) -> list[Spell]:
    return list({spell.key: spell for spell in spells}.values())


@cache
def _real_names() -> frozenset[str]:
    """The spells of every edition. One that this list lacks is no typo: Blight is not Light."""
    return frozenset(spell.key for name in EDITIONS for spell in edition(name))


def _slip(typed: str, spell: Spell, edits: int) -> bool:
    """One slip of a finger, or in a long name one in each of two words: Cause is not a typo for Cure."""
    if edits == 1:
        return len(text.key(typed)) > 3
    words, meant = typed.split(), spell.name.split()
    if len(words) != len(meant) or len(spell.key) < 10:
        return False
    pairs = zip(map(text.key, words), map(text.key, meant), strict=True)
    return all(OSA.distance(word, right) <= 1 + (len(right) >= 10) for word, right in pairs)


def guess(typed: str, catalog: Catalog, knows: Knows) -> Guess:
    """Typos are judged against the whole list, so that a spell the caster lacks never becomes one they have."""
    key = text.key(typed)
    if key in catalog.by_key:
        return Guess([catalog.by_key[key]], clear=True)
    if not key or len(key) > limits.LABEL.most:
        return Guess([])
    keys = catalog.keys
    following = (keys[index] for index in range(bisect_left(keys, key), len(keys)))
    begun = _distinct([catalog.by_key[k] for k in takewhile(lambda k: k.startswith(key), following)])
    near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=2, limit=20)
    nearest = _distinct([catalog.by_key[k] for k, edits, _ in near if edits == near[0][1]])
    typos = [spell for spell in nearest if _slip(typed, spell, int(near[0][1]))]
    known = list(filter(knows, begun))
    candidates = _distinct((known or begun) + typos)
    if len(candidates) == 1 and len(key) > 2 and (begun or len(nearest) == 1):
        return Guess(candidates, clear=key not in _real_names())
    if not candidates and len(key) > 3:
        candidates = nearest + [catalog.by_key[k] for k in keys if key in k]
    if not candidates:
        candidates = [catalog.by_key[k] for k, _, _ in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=70)]
    return Guess(sorted(_distinct(candidates), key=lambda spell: not knows(spell))[:MOST_SUGGESTIONS])


def unlisted(typed: str) -> Refusal:
    return Refusal(
        f"No spell on this list is called “{typed}”. Check the spelling, or add it with "
        f"`/spells add spells:{typed} level:`."
    )


def find(typed: str, catalog: Catalog, knows: Knows) -> Spell:
    typed = text.unhinted(typed).rstrip(".")
    found = guess(typed, catalog, knows)
    if found.clear:
        return found.spells[0]
    if found.spells:
        raise Refusal(
            f"Which spell is “{typed}”? Write {text.listed((text.code(s.name) for s in found.spells), 'or')}."
        )
    raise unlisted(typed)
