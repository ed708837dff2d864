"""A wish to pass a spell off as another, among words that would be published."""

import re

from bot.rules.reading import hiding, names, prose
from bot.rules.reading.tokens import Grammar

_PASSED_OFF = {"as", "like", "faking", "pretending"}
_FILLERS = {"it", "this", "as", "like", "a", "an", "to", "be", "cast", "it's"}
_SUSPECT = re.compile(rf"\b(?:d\w{{5}}|(?:{'|'.join(_PASSED_OFF)})\b)")


def wish(said: str, grammar: Grammar) -> tuple[int, str] | None:
    """Return where the wish begins, and the words that name the faked spell. `the disguised guard` has no wish."""
    words = list(hiding.WORD.finditer(said)) if _SUSPECT.search(said.lower()) else []
    for index, match in enumerate(words):
        word = match[0].lower()
        outright = word.startswith("disguis") or hiding.is_like(word, "disguise", 2)
        if not outright and word not in _PASSED_OFF:
            continue
        rest = words[index + 1 :]
        while rest and rest[0][0].lower() in _FILLERS:
            del rest[0]
        starts = [said[rest[0].start() : last.end()] for last in rest[: names.MOST_NAME_WORDS]]
        outright &= not (index and words[index - 1][0].lower() in prose.DETERMINERS)
        if any(map(grammar.catalog.get, starts)) or (outright and _could_be_spell(starts, grammar)):
            return match.start(), said[rest[0].start() :]
    return None


def _could_be_spell(starts: list[str], grammar: Grammar) -> bool:
    return any(typed[-1].isdecimal() or names.guess(typed, grammar.catalog, grammar.knows).clear for typed in starts)
