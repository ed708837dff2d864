"""Finding the spell that somebody meant."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import takewhile

from msgspec import Struct
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, LCSseq

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import spelling
from bot.rules.model.catalog import Catalog, ordered
from bot.rules.model.editions import EDITIONS, edition
from bot.rules.model.spells import Spell

Knows = Callable[[Spell], bool]

MOST_SUGGESTIONS = 5
MOST_TRIED = 12  # Suggestions that are tried for whether they can be cast now.
MOST_NAME_WORDS = 5

_RENAMED = {"cause": "inflict", "inflict": "cause"}
_REVERSED = re.compile(
    r"(?:the )?reversed? (?:(?:form )?of )?(.+)|(.+?)[ ,-]+[(\[]?(?:in )?rev(?:\.|ersed?)?[)\]]?", re.IGNORECASE
)
_BARE_OWNER = re.compile(r"[^\W\d_]{3,}[^\W\d_su]s", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]{2}[\w ',/&.-]+|[^\W\d_][\w']* [\w ',/&.-]+")
_NO_NAME = frozenset(
    {"i", "i'll", "i'm", "me", "my", "we", "he", "she", "you", "it", "cast", "casts", "casting", "at", "on", "please"}
    | {"is", "do", "can", "want", "use", "uses", "what", "how", "help", "then", "again", "spell"}
)


class Guess(Struct):
    """One spell if it is `clear`; otherwise suggestions, best first."""

    spells: list[Spell]
    clear: bool = False


def _distinct(spells: list[Spell]) -> list[Spell]:
    return list({spell.key: spell for spell in spells}.values())


@cache
def _real_names() -> frozenset[str]:
    """Return the keys of every edition's spells. One that this list lacks is no typo: Blight is not Light."""
    return frozenset(spell.key for name in EDITIONS for spell in edition(name))


def _slip(typed: str, spell: Spell, edits: int) -> bool:
    """Return whether this is a typo: one slip, or in a long name one in each of two words."""
    if edits == 1:
        key = text.key(typed)
        return len(key) > (3 if key[0] == spell.key[0] else 4)  # Evil is no typo for Veil.
    words, meant = typed.split(), spell.name.split()
    if len(words) != len(meant) or len(spell.key) < 10:
        return False
    pairs = zip(map(text.key, words), map(text.key, meant), strict=True)
    return all(OSA.distance(word, right) <= 1 + (len(right) >= 10) for word, right in pairs)


def is_real(typed: str) -> bool:
    """Return whether some edition has a spell of this name."""
    return text.key(typed) in _real_names()


def _other_form(spell: Spell, catalog: Catalog) -> Spell | None:
    return catalog.spells.get(spell.reverse or spell.base)


def _no_reverse(spell: Spell) -> Refusal:
    return Refusal(f"{spell.name} has no reverse. Leave out `reversed`.")


def reverse(spell: Spell, catalog: Catalog) -> Spell:
    """Return the spell's other form, or refuse if it has none."""
    if other := _other_form(spell, catalog):
        return other
    raise _no_reverse(spell)


def _unreversed(typed: str) -> str:
    """Return the name in `light, reversed` or `the reverse of light`, or nothing if no reverse is asked for."""
    match = _REVERSED.fullmatch(typed)
    return match[1] or match[2] if match else ""


def sure(typed: str, catalog: Catalog) -> Spell | None:
    """Return the spell that is named in full: in any spelling, under a wizard's name or as another's reverse."""
    if len(typed) > 2 * limits.LABEL.most:
        return None
    if spell := catalog.get(typed) or catalog.by_spelling.get(spelling.key(typed)):
        return spell
    if spell := catalog.get(f"Transmute {typed}"):
        return spell
    if is_real(typed):
        return None
    if base := _unreversed(typed):
        return _other_form(spell, catalog) if (spell := sure(base, catalog)) else None
    if rest := spelling.unowned(typed):
        return sure(rest, catalog) or catalog.get(f"Mage's {rest}")
    owner, _, rest = typed.partition(" ")
    if _BARE_OWNER.fullmatch(owner) and not catalog.get(owner):  # `melfs acid arrow`, but not `clouds sleep`.
        return catalog.get(f"Mage's {rest}") or (catalog.get(rest) if " " in rest else None)
    return None


def _shortened(typed: str, catalog: Catalog, knows: Knows) -> tuple[list[Spell], bool]:
    """Return the spells that this is short for, the known ones if there are any, and whether one alone is certain."""
    key, keys = text.key(typed), catalog.keys
    following = (keys[index] for index in range(bisect_left(keys, key), len(keys)))
    begun = [catalog.by_key[k] for k in takewhile(lambda k: k.startswith(key), following)]
    found = _distinct([*ordered(begun), *catalog.finder.abbreviated(typed)])
    known = list(filter(knows, found))
    is_word = " " not in typed and not begun and (len(key) < 3 or not set("aeiou").isdisjoint(key))
    is_certain = (len(key) > 2 or not begun) and bool(known or not is_word)
    return _without_variants(known or found), is_certain


def _without_variants(spells: list[Spell]) -> list[Spell]:
    """Leave out spells that are only a form of another: `clw` cures, and `prot evil` has no radius."""
    keys, names = {spell.key for spell in spells}, {spelling.words(spell.name) for spell in spells}
    return [spell for spell in spells if spell.base not in keys and spelling.stem(spell.name) not in names]


def _renamed(typed: str, catalog: Catalog, knows: Knows) -> list[Spell]:
    """Return what this list calls another edition's spell: Cause Light Wounds became Inflict Light Wounds."""
    first, _, rest = typed.lower().partition(" ")
    if first not in _RENAMED or not rest or any(catalog.finder.abbreviated(typed)):
        return []
    return _shortened(f"{_RENAMED[first]} {rest}", catalog, knows)[0]


def _guess(typed: str, catalog: Catalog, knows: Knows) -> Guess:
    key, keys = text.key(typed), catalog.keys
    if renamed := _renamed(typed, catalog, knows):
        return Guess(renamed)
    short, is_certain = _shortened(typed, catalog, knows)
    near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=2, limit=20)
    nearest = _distinct([catalog.by_key[k] for k, edits, _ in near if edits == near[0][1]])
    typos = [spell for spell in nearest if _slip(typed, spell, int(near[0][1]))]
    if any(spell.name.lower().startswith(f"{typed.lower()} ") for spell in short):  # `charm` is no typo for Harm.
        typos = []
    if short and not is_certain:
        return Guess([*short, *typos, *filter(knows, _alike(typed, catalog, knows))])
    if candidates := _distinct(short + typos):
        return Guess(candidates, clear=len(candidates) == 1 and (bool(short) or len(nearest) == 1))
    if base := _unreversed(typed):
        found = guess(base, catalog, knows)
        reverses = [other for spell in found.spells if (other := _other_form(spell, catalog))]
        return Guess(reverses, clear=found.clear and bool(reverses))
    if " " in (rest := spelling.unowned(typed)) and (found := guess(rest, catalog, knows)).spells:
        return found  # One word is too little to go on: Zed's Fire is no Fireball.
    holding = _distinct([catalog.by_key[k] for k in keys if key in k]) if len(key) > 3 else []
    return Guess((nearest if len(key) > 3 else []) + holding or _alike(typed, catalog, knows))


def _alike(typed: str, catalog: Catalog, knows: Knows) -> list[Spell]:
    """Return the known spells that have these letters in order, like `fb`, then any that look like it."""
    key = text.key(typed)
    own = (spell for spell in catalog.finder.beginning(key[0]) if LCSseq.similarity(key, spell.key) == len(key))
    alike = process.extract(key, catalog.keys, scorer=fuzz.ratio, score_cutoff=70)
    return [*filter(knows, own), *(catalog.by_key[k] for k, _, _ in alike)]


def guess(typed: str, catalog: Catalog, knows: Knows, can_cast: Knows | None = None) -> Guess:
    """Return the spell that was meant, or else suggestions, with those that `can_cast` picks first.

    Typos are judged against the whole list, so that a spell the character lacks never becomes one that they have.
    """
    if not 0 < len(text.key(typed)) <= limits.LABEL.most:
        return Guess([])
    if spell := sure(typed, catalog):
        return Guess([spell], clear=True)
    found = _guess(typed, catalog, knows)
    if found.clear:
        return Guess(found.spells, clear=not is_real(typed))
    spells = sorted(_distinct(found.spells), key=lambda spell: not knows(spell))
    if can_cast:
        spells[:MOST_TRIED] = sorted(spells[:MOST_TRIED], key=lambda spell: not (knows(spell) and can_cast(spell)))
    return Guess(spells[:MOST_SUGGESTIONS])


def could_be_name(typed: str) -> bool:
    """Return whether these words could name a new spell. `I want to sleep` could not."""
    words = typed.lower().split()
    return bool(_NAME.fullmatch(typed)) and len(words) <= MOST_NAME_WORDS and _NO_NAME.isdisjoint(words)


def unlisted(typed: str, catalog: Catalog) -> Refusal:
    """Return the refusal of a name that is like no spell on the list."""
    if (base := _unreversed(typed)) and (spell := sure(base, catalog)):
        return _no_reverse(spell)
    if could_be_name(typed):
        fix = f"Check the spelling, or add it with `/spells add spells:{typed} level:`."
    else:
        fix = "Begin with the spell's name, like `sleep`."
    return Refusal(f"No spell on this list is called “{typed}”. {fix}")


def find(typed: str, catalog: Catalog, knows: Knows) -> Spell:
    """Return the spell that was meant, or refuse with suggestions."""
    typed = text.unhinted(typed).rstrip(".")
    found = guess(typed, catalog, knows)
    if found.clear:
        return found.spells[0]
    if found.spells:
        near = text.listed((text.code(spell.name) for spell in found.spells), "or")
        if len(found.spells) == 1:
            raise Refusal(f"No spell here is called “{typed}”. Do you mean {near}?")
        raise Refusal(f"Which spell is “{typed}”? Write {near}.")
    raise unlisted(typed, catalog)
