"""A cast line as a row of words, and what each word can be."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from bot.rules.core import limits, text
from bot.rules.model.catalog import Catalog
from bot.rules.model.spells import Spell
from bot.rules.reading import itemnames, names, prose
from bot.rules.reading.request import Word

TARGET = ("at", "on")
AIMED = frozenset({*TARGET, "against", "vs", "onto", "upon", "toward", "towards", "target", "targeting", "targetting"})
FROM = frozenset({"from", "using", "off", "via"})
PAUSES = frozenset({"", ",", "-", "and", "aiming", "aimed"})
REVERSED = ("reversed", "reverse", "rev")
UNITS = {
    **dict.fromkeys(("sp", "mana", "mp", "pt", "point", "spellpoint"), "sp"),
    **dict.fromkeys(("level", "lv"), "lvl"),
    "hitpoint": "hp",
    "strength": "str",
    "constitution": "con",
}
SYNONYMS = {
    **dict.fromkeys(("@", "->", "→"), "at"),
    "&": "and",
    "w/": "with",
    "silently": "silent",
    "instantly": "instant",
    "disguised": "disguise",
}

# A signed amount; `mod` up against its minus; a comma; a word; a stray plus. The hyphen of `goblin-2` is no sign.
_TOKEN = re.compile(r"(?:\+|(?<![^ ,])-) ?\d+[^ ,+]*|(?i:mod)(?=-\d)|,|[^ ,+]+|\+")
AMOUNT = re.compile(r"([-+]?) ?(\d+)([^\d].*|)")
SIGNED = re.compile(r"[-+] ?\d")
GLUED = re.compile(r"([a-z]+)(\d+)")

_ABOUT_THE_CAST = frozenset(
    {*FROM, *REVERSED, "as", "level", "lvl", "lv", "cl", "upcast", "secretly", "privately", "covertly"}
)
LEADS = frozenset(
    {*_ABOUT_THE_CAST, *itemnames.NOUNS, *prose.ORDINALS}
    | {"my", "at", "with", "in", "to", "cast", "caster", "dm", "gm", "dm-only", "gm-only"}
)
_RANK = re.compile(r"\d+(?:st|nd|rd|th)\b|(?:level|lvl|lv|cl|l)\.?\d")


class Grammar(Struct):
    """What one caster can type."""

    system: str
    words: Mapping[str, Word]
    every_word: Mapping[str, Word]  # Of all systems, to say what is wrong with one that this system lacks.
    unit: str
    catalog: Catalog
    knows: names.Knows
    can_cast: names.Knows | None = None  # Asked only to put suggestions in order.
    name: str = ""
    classes: Sequence[str] = ()
    characters: Callable[[], Iterable[str]] = tuple  # The names of those in view. Few lines need them.
    items: Callable[[], Iterable[str]] = tuple  # The names of those that the caster holds.


def joined(body: str, note: str) -> str:
    """Return a cast line with its note, if it has one."""
    return f"{body} # {note}" if note else body


def in_quotes(words: str) -> str:
    """Put double quotes around the words. Any inside them become single."""
    return '"' + words.replace('"', "'") + '"'


def trimmed(words: str) -> str:
    """Return the words without the marks that only parted them from the rest of the line."""
    words = words.rstrip(" .,;-([|/")
    for opening, closing in "()", "[]":
        if words.endswith(closing) and words.count(closing) > words.count(opening):
            words = words[:-1]
    return words


class Tokens:
    """A line being read. `tokens` are as typed, `words` are the same in plain form, and `at` is the next one."""

    def __init__(self, line: str, note: str, grammar: Grammar) -> None:
        self.line, self.note, self.grammar = line, note, grammar
        self.tokens = list(_TOKEN.finditer(line))
        plain = [token[0].lower().rstrip(".!;:)]").lstrip("([") for token in self.tokens]
        self.words = list(map(SYNONYMS.get, plain, plain))
        self.at = 0

    def take(self) -> str:
        """Return the next word, and move past it."""
        self.at += 1
        return self.word(self.at - 1).replace(" ", "")

    def typed(self, start: int, stop: int) -> str:
        """Return these words exactly as they were typed."""
        return self.line[self.tokens[start].start() : self.tokens[stop - 1].end()] if start < stop else ""

    def bare(self, start: int, stop: int) -> str:
        """Return these words without the punctuation and brackets around them."""
        typed = trimmed(self.typed(start, stop)).removesuffix(" and")
        return typed[1:-1] if self.is_bracketed(start, stop) and typed.endswith((")", "]")) else typed

    def is_bracketed(self, start: int, stop: int) -> bool:
        """Return whether a bracket opens at the first word, and does not close before the last."""
        typed = self.typed(start, stop)
        return typed.startswith(("(", "[")) and not any(mark in typed.rstrip(".!")[1:-1] for mark in "()[]")

    def rewritten(self, start: int, stop: int, new: str) -> str:
        """Return the whole line, with `new` in place of these words."""
        line = self.line[: self.tokens[start].start()] + new + self.line[self.tokens[stop - 1].end() :]
        return joined(line, self.note)

    def quoted(self, start: int, stop: int) -> str:
        """Return the whole line with quotes around these words, so that nothing in them is asked about."""
        return self.rewritten(start, stop, in_quotes(self.bare(start, stop)))

    def word(self, index: int) -> str:
        return self.words[index] if index < len(self.words) else ""

    def unit(self, word: str) -> str:
        """Return the amount that a word stands for, like `sp` for `points`, or nothing."""
        word = text.key(word)
        for form in word, word.removesuffix("s"):
            if form and form == text.key(self.grammar.unit).removesuffix("s"):
                return "sp"
            form = UNITS.get(form, form)
            if form in self.grammar.every_word and self.grammar.every_word[form].shape == "amount":
                return form
        return ""

    def longest_name(self, start: int) -> tuple[Spell | None, int]:
        """Return the spell with the longest exact name that begins here, and where that name ends."""
        found, end, key = None, start, ""
        for index in range(start, len(self.words)):
            word, part = self.words[index], text.key(self.tokens[index][0])
            key += part
            is_sign = word[:1] == "+" or (word[:1] == "-" and SIGNED.match(word)) or (not part and word == "at")
            if is_sign or len(key) > limits.LABEL.most:
                break
            if spell := self.grammar.catalog.by_key.get(key):
                found, end = spell, index + 1
        return found, end

    def may_begin_phrase(self, index: int) -> bool:
        word = self.words[index]
        return word in LEADS or (not word.isalpha() and bool(_RANK.match(word)))

    def opens(self, index: int, *, places: bool = True) -> bool:
        """Return whether a modifier or the target begins here, or the line ends."""
        word = self.word(index)
        if word in PAUSES or word in AIMED or word in _ABOUT_THE_CAST or SIGNED.match(word) or _RANK.match(word):
            return True
        if word in prose.PLACES or word.startswith("@"):
            return places
        if amount := AMOUNT.fullmatch(word):
            return bool(self.unit(amount[3] or self.word(index + 1)))
        known = self.grammar.every_word.get(glued[1] if (glued := GLUED.fullmatch(word)) else word)
        return known is not None and known.shape != "amount"
