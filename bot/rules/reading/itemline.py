"""A cast line that begins with an item and not a spell: `potion of healing on Grunt`, `use my wand at the ogre`."""

import re

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.reading import castname, itemnames, prose, tidying
from bot.rules.reading.tokens import Grammar, Tokens, joined

USE = "use"

_VERBS = frozenset(f"{verb}{ending}" for verb in (USE, "drink", "quaff", "read", "activate") for ending in ("", "s"))
_SECRETLY = ("secretly", "privately")
_BEFORE = frozenset({"i", "i'll", "he", "she", "they", *_SECRETLY})
_MOST_WORDS = 12
_MAY_USE = re.compile(rf"\b(?:{'|'.join(sorted(_VERBS))}|potion)\b", re.IGNORECASE)
_CASTS = re.compile(r",? ?(?:to|and|i) casts?\b", re.IGNORECASE)


class Use(Struct):
    items: list[str]  # The names of those that fit equally well.
    rest: str  # What follows the item in the line, with the note.


def may_use(line: str) -> bool:
    """Return whether the line is worth reading for an item, even for a character who holds none."""
    return bool(_MAY_USE.search(line))


def _ends(line: Tokens, start: int) -> list[int]:
    """Return each place at which a name that begins at this word could end."""
    last = min(len(line.words), start + _MOST_WORDS)
    return [end for end in range(start + 1, last + 1) if text.key(line.word(end - 1))]


def _named_in_full(line: Tokens, start: int) -> tuple[list[str], int] | None:
    """Return the item whose whole name begins at this word, and where the name ends."""
    whole = {text.key(name): name for name in line.grammar.items()}
    for end in reversed(_ends(line, start)):
        key = text.key(line.typed(start, end))
        if key in whole and (line.opens(end) or (end > start + 1 and line.word(end) != "of")):
            return [whole[key]], end
    return None


def _named(line: Tokens, start: int, *, loosely: bool) -> tuple[list[str], int]:
    """Return the items that the words from here could name, and where the name ends.

    Without `loosely`, part of a name counts only if it says what the thing is, as `potion` does.
    """
    if found_in_full := _named_in_full(line, start):
        return found_in_full
    held = list(line.grammar.items())
    stops = list(filter(line.opens, _ends(line, start)))
    for end in reversed(stops):
        typed = set(itemnames.words(line.typed(start, end)))
        found = [name for name in held if typed and typed <= set(itemnames.words(name))]
        if found := [name for name in found if loosely or itemnames.head(name) in typed]:
            return found, end
    end = stops[0] if stops else start
    return itemnames.matching(line.typed(start, end), held) if loosely else [], end


def _no_such_item(typed: str, grammar: Grammar) -> Refusal:
    held = list(grammar.items())
    fix = f"Choose from {text.some(held)}." if held else "Add one with `/items add`."
    return Refusal(f"{grammar.name} has no item like “{typed}”. {fix}" if typed else f"Name the item to use. {fix}")


def read(typed: str, grammar: Grammar) -> Use | None:
    """Return the item that the line uses, or None if it casts a spell.

    A spell that is named in full comes first, unless the line says `use` or the spell is unknown and an item has its
    very name.
    """
    line, start = Tokens(*tidying.tidied(typed, grammar), grammar), 0
    while line.word(start) in _BEFORE and not _named_in_full(line, start):
        start += 1
    spell, spell_end = line.longest_name(start)
    if spell and not any(text.key(name).startswith(spell.key) for name in grammar.items()):
        return None
    has_verb = line.word(start) in _VERBS and not spell and not _named_in_full(line, start)
    start += has_verb
    flags = ", secret" if set(_SECRETLY).intersection(line.words[:start]) else ""
    names, end = _named(line, start, loosely=has_verb)
    if not names and line.word(start) in prose.DETERMINERS:
        start += 1
        names, end = _named(line, start, loosely=has_verb)
    if spell and spell_end >= end and (spell_end > end or not names or grammar.knows(spell)):
        return None
    rest = line.typed(end, len(line.words))
    if names and not _CASTS.match(rest):
        return Use(names, joined(rest + flags, line.note))
    if not names and (has_verb or line.word(start) == "potion") and castname.name_first(line) == line.line:
        raise _no_such_item(line.typed(start, end), grammar)
    return None
