"""Words about the cast itself, wherever they stand: `from my wand`, `at 5th level`, `as a cleric`, `in secret`."""

import re
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model import editions
from bot.rules.reading import hiding, itemnames, prose
from bot.rules.reading.tokens import FROM, SIGNED, Tokens

_NUMBER = rf"(\d{{1,9}}(?:st|nd|rd|th)?|{'|'.join(prose.ORDINALS)})"
_WORD = r"(?:(?:caster|spell) )?(?:level|lvl|lv|cl|l)\.?"
_LEVEL = re.compile(
    r"(?P<lead>(?:(?:up)?cast )?(?:at|as|to|in|with|using|from) (?:an? |my )?|upcast )?"
    rf"(?:{_WORD} ?{_NUMBER}|(?!\d+ ?l(?:evel|vl|v)?\b(?<!at \d level)){_NUMBER}[ -]{_WORD}|(\d)(?:st|nd|rd|th))"
    r"(?: (?:spell|caster))?(?P<slot> slot)?(?= |$)"
)
_SECRETLY = re.compile(rf"(?:{hiding.OUTRIGHT})(?= |$)")
_EVERY_CLASS = {name for classes in editions.EDITIONS.values() for name in classes}
_MOST_WORDS = 8


class Phrase(Struct):
    kind: Literal["item", "level", "slot", "class", "secret"]
    value: str
    end: int
    sure: bool = True  # If not, it may only describe the target: `the mage with the staff`.


def at(line: Tokens, index: int) -> Phrase | None:
    """Return the phrase that begins at this word, if one does."""
    if not line.may_begin_phrase(index):
        return None
    ahead = " ".join(line.words[index : index + _MOST_WORDS])
    if match := _SECRETLY.match(ahead):
        end = index + len(match[0].split(" "))
        return Phrase("secret", "", end) if line.opens(end, places=False) else None
    return _level(line, index, ahead) or _class(line, index) or _item(line, index)


def _level(line: Tokens, index: int, ahead: str) -> Phrase | None:
    """Read a level or a slot, like `at 5th level`. In `at 5th level fighters` the words are a target."""
    if not (match := _LEVEL.match(ahead)):
        return None
    end, typed = index + len(match[0].split(" ")), match[2] or match[3] or match[4]
    if not line.opens(end) or (match[4] and not match["lead"] and not match["slot"]):
        return None
    sure = bool(match["lead"] or match["slot"]) and not match[0].startswith(("to", "in l", "from l"))
    return Phrase("slot" if match["slot"] else "level", str(prose.number(typed)), end, sure)


def _class(line: Tokens, index: int) -> Phrase | None:
    if line.word(index) != "as":
        return None
    start, own = index + 1 + (line.word(index + 1) in ("a", "an")), line.grammar.classes
    for end in start + 2, start + 1:
        typed = " ".join(line.words[start:end]).removesuffix(" spell")
        if end <= len(line.words) and line.opens(end) and "," not in typed and (len(typed) > 3 or typed in own):
            with suppress(Refusal):
                name = editions.read_class(typed, {*own, *_EVERY_CLASS}, "a class")
                before = line.typed(max(0, index - 1), index)
                dressed_as = before.islower() and before.endswith(("ed", "ing"))
                return Phrase("class", name, end, name in own and not dressed_as)
    return None


def _item(line: Tokens, index: int) -> Phrase | None:
    lead = line.word(index)
    is_alone = index == line.at or line.typed(index, index + 1).startswith("(")
    if is_alone and line.word(index + (lead == "my")) in itemnames.NOUNS:
        start = index  # `fireball (scroll)`, `fireball, my wand`
    elif lead in FROM or lead == "with":
        start = index + 1 + (line.word(index + 1) == "of")
    else:
        return None
    names = list(line.grammar.items())
    mine = line.word(start) == "my"
    start += line.word(start) in prose.DETERMINERS
    if line.word(start).startswith('"') and lead == "with":
        return None
    for end in range(min(start + _MOST_WORDS, len(line.words)), start, -1):
        whole = text.key(line.typed(start, end))
        if text.key(line.word(end - 1)) and line.opens(end) and any(whole == text.key(name) for name in names):
            return Phrase("item", line.bare(start, end), end)
    end = _item_end(line, start)
    typed = line.bare(start, end)
    held, head = itemnames.matching(typed, names), itemnames.head(typed)
    if not held and itemnames.NOUNS.isdisjoint(itemnames.words(typed)):
        return None
    if not held and lead == "with" and "with" in line.grammar.words and not mine and itemnames.words(typed)[0] != head:
        return None  # A component, like `with a glass rod`.
    if held:
        sure = mine or lead == "using" or any(itemnames.head(name) in itemnames.words(typed) for name in held)
    else:
        sure = head in itemnames.NOUNS and (mine or lead != "with")
    return Phrase("item", typed, end, sure)


def _item_end(line: Tokens, start: int) -> int:
    """Return where an item's name ends. A keyword that comes first or after `of` is part of it: `scroll of slow`."""
    end = start
    while (word := line.word(end)) not in ("", ",", "-", "and") and not SIGNED.match(word):
        is_own = end == start or line.word(end - 1) == "of"
        if (word in prose.PREPOSITIONS and word != "of") or (line.opens(end) and not is_own):
            break
        end += 1
    return end
