"""A wish for secrecy or a disguise, among words that would be published."""

import re

from msgspec import Struct
from rapidfuzz.distance import OSA

from bot.rules.reading import names, prose
from bot.rules.reading.tokens import Grammar

_WORD = re.compile(r"[^\W_]+(?:'\w*)?")
_SECRET = {"secret", "secrecy", "private", "hidden", "covert"}
_SECRETLY = {"secretly", "privately", "covertly", "discreetly"}
_HUSH = re.compile(
    r"\|\||\b[dg]ms?'?s?[ -](?:eyes )?only\b|\b(?:only|just) (?:for )?(?:the )?[dg]m\b"
    r"|\b(?:don'?t|do not) (?:tell|show|reveal|post)\b|\bhide (?:it|this)\b"
    r"|(?:^|(?<=[(\[]))(?:quietly|stealthily|subtly|whisper|spoiler|hide|shh+)(?=$|[)\]])",
    re.IGNORECASE,
)
_PASSED_OFF = {"as", "like", "faking", "pretending"}
_FILLERS = {"it", "this", "as", "like", "a", "an", "to", "be", "cast", "it's"}
_SUSPECT = re.compile(
    rf"[sd]\w{{4}}|[dg]m|don|do not|hide|quiet|shh|whisp|\|\||{'|'.join(_SECRET | _SECRETLY | _PASSED_OFF)}"
)


class Wish(Struct):
    start: int
    end: int
    disguise: str | None = None  # What follows the word, if it asks for one.


def _is_like(word: str, meant: str, slips: int = 1) -> bool:
    return word[0] == meant[0] and OSA.distance(word, meant, score_cutoff=slips) <= slips


def _is_secret(word: str) -> bool:
    return word in _SECRET or _is_like(word, "secret")


def _is_secretly(word: str) -> bool:
    return word in _SECRETLY or _is_like(word, "secretly")


def _is_disguise(word: str) -> bool:
    return word.startswith("disguis") or _is_like(word, "disguise", 2)


def wish(said: str, grammar: Grammar) -> Wish | None:
    """A disguise if one is asked for, or else secrecy."""
    if not _SUSPECT.search(said.lower()):  # Keeps most lines cheap.
        return None
    words = list(_WORD.finditer(said))
    return _disguise(said, words, grammar) or _secrecy(said, words)


def _secrecy(said: str, words: list[re.Match[str]]) -> Wish | None:
    """`secret` only describes something when it stands as in `the secret door`."""
    for index, match in enumerate(words):
        word = match[0].lower()
        if _is_secretly(word):
            return Wish(*match.span())
        if _is_secret(word):
            before = words[index - 1][0].lower() if index else "the"
            after = words[index + 1] if index + 1 < len(words) else None
            describes = after and said[match.end() : after.start()] in (" ", "-") and not _ends_it(after[0].lower())
            if not (describes and prose.introduces(before) and before not in ("this", "that")):
                return Wish(*match.span())
    return Wish(*hush.span()) if (hush := _HUSH.search(said)) else None


def _ends_it(word: str) -> bool:
    return prose.introduces(word) or word in ("cast", "casting", "spell", "roll", "please", "pls", "true", "and")


def _disguise(said: str, words: list[re.Match[str]], grammar: Grammar) -> Wish | None:
    """`disguise` itself, or a word of its kind before a spell's name. `the disguised guard` asks for nothing."""
    for index, match in enumerate(words):
        word = match[0].lower()
        outright = _is_disguise(word)
        if not outright and word not in _PASSED_OFF:
            continue
        rest = words[index + 1 :]
        while rest and rest[0][0].lower() in _FILLERS:
            del rest[0]
        starts = [said[rest[0].start() : last.end()] for last in rest[: names.MOST_NAME_WORDS]]
        outright &= not (index and words[index - 1][0].lower() in prose.DETERMINERS)
        if any(map(grammar.catalog.get, starts)) or (outright and _could_be_spell(starts, grammar)):
            return Wish(match.start(), len(said), said[rest[0].start() :])
    return None


def _could_be_spell(starts: list[str], grammar: Grammar) -> bool:
    return any(typed[-1].isdecimal() or names.guess(typed, grammar.catalog, grammar.knows).clear for typed in starts)
