"""A cast line as a row of words, and what each word can be."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bot.rules.core import text
from bot.rules.model.catalog import Catalog
from bot.rules.reading import names
from bot.rules.reading.request import Word

TARGET = ("at", "on")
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
    "silently": "silent",
    "instantly": "instant",
    "secretly": "secret",
}

# A signed amount; `mod` up against its minus; a comma; a word; a stray plus. The hyphen of `goblin-2` is no sign.
_TOKEN = re.compile(r"(?:\+|(?<![^ ,])-) ?\d+[^ ,+]*|(?i:mod)(?=-\d)|,|[^ ,+]+|\+")
AMOUNT = re.compile(r"([-+]?) ?(\d+)([^\d].*|)")
SIGNED = re.compile(r"[-+] ?\d")
GLUED = re.compile(r"([a-z]+)(\d+)")


class Grammar(Struct):
    """What one caster can type."""

    system: str
    words: Mapping[str, Word]
    every_word: Mapping[str, Word]  # Of all systems, to say what is wrong with one that this system lacks.
    unit: str
    catalog: Catalog
    knows: names.Knows


class Tokens:
    """`tokens` are as typed, `words` are the same in plain form, and `at` is the next to be read."""

    def __init__(self, line: str, note: str, grammar: Grammar) -> None:
        self.line, self.note, self.grammar = line, note, grammar
        self.tokens = list(_TOKEN.finditer(line))
        self.words = [SYNONYMS.get(word := token[0].lower().rstrip(".!;:"), word) for token in self.tokens]
        self.at = 0

    def take(self) -> str:
        self.at += 1
        return self.word(self.at - 1).replace(" ", "")

    def typed(self, start: int, stop: int) -> str:
        return self.line[self.tokens[start].start() : self.tokens[stop - 1].end()] if start < stop else ""

    def rewritten(self, start: int, stop: int, new: str) -> str:
        line = self.line[: self.tokens[start].start()] + new + self.line[self.tokens[stop - 1].end() :]
        return f"{line} # {self.note}" if self.note else line

    def word(self, index: int) -> str:
        return self.words[index] if index < len(self.words) else ""

    def unit(self, word: str) -> str:
        word = text.key(word)
        for form in word, word.removesuffix("s"):
            if form and form == text.key(self.grammar.unit).removesuffix("s"):
                return "sp"
            form = UNITS.get(form, form)
            if form in self.grammar.every_word and self.grammar.every_word[form].shape == "amount":
                return form
        return ""

    def opens(self, index: int) -> bool:
        """Whether a modifier or the target begins here, or the line ends."""
        word = self.word(index)
        if word in ("", ",", "-") or word in TARGET or SIGNED.match(word):
            return True
        if amount := AMOUNT.fullmatch(word):
            return bool(self.unit(amount[3] or self.word(index + 1)))
        known = self.grammar.every_word.get(glued[1] if (glued := GLUED.fullmatch(word)) else word)
        return known is not None and known.shape != "amount"
