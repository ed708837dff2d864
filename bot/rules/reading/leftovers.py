"""The questions about words in a cast line that would be published, and may ask for something instead."""

import re

from bot.rules.core import numberwords
from bot.rules.core.errors import Choice
from bot.rules.reading import advice, descriptions, disguises, hiding, itemnames, prose
from bot.rules.reading.tokens import AIMED, Tokens, in_quotes, joined, trimmed

IN_SECRET, JUST_WORDS = "In secret", "Just words"

_GLUE = prose.PREPOSITIONS | prose.DETERMINERS | {"and", "out", "-", ","}
_OF_A_REPEAT = re.compile(rf"{descriptions.REPEAT.pattern}|\d+|{numberwords.SPELT}|and|[-,x×]")


def check(line: Tokens, start: int, plain: int, cut: int, *, target: bool, secret: bool) -> None:
    """Ask about the words that were just read, which run from `start` to `line.at`.

    Those before `plain` are in quotes, and those from `cut` on may be modifiers. This comes before any question about
    the modifiers, whose `Just words` would publish a wish unasked.
    """
    said = line.typed(plain, cut)
    if not secret and (found := _hiding(said, line)):
        offset, (kept, modifier) = line.tokens[plain].start(), found
        if not target or modifier != "secret" or descriptions.leftover(line, plain, cut) == cut:
            rest = line.line[:offset] + kept + line.line[offset + len(said) :]
            raise _hiding_question(line, said, modifier, (rest, line.note), line.quoted(start, line.at))
    if target and (end := descriptions.leftover(line, plain, cut)) < cut:
        raise _target_question(line, start, end, cut + (line.word(cut) == "secret"), secret)


def check_note(line: Tokens) -> None:
    """Ask about a note that seems to ask for secrecy or a disguise."""
    note = line.note
    if not note[0] == note[-1] == '"' and (found := _hiding(note, line)):
        raise _hiding_question(line, note, found[1], (line.line, found[0]), joined(line.line, in_quotes(note)))


def _hiding(said: str, line: Tokens) -> tuple[str, str] | None:
    """Return the words without their wish to hide the cast, and the modifier that would grant it.

    A wish in the middle of the words stays there, since the whole cast will be hidden.
    """
    if disguise := disguises.wish(said, line.grammar):
        return trimmed(said[: disguise[0]]), f"disguise {trimmed(disguise[1])}"
    if wish := hiding.wish(said):
        return said if said[wish.end :].strip(".!)]") else trimmed(said[: wish.start]), "secret"
    return None


def _hiding_question(line: Tokens, said: str, modifier: str, without: tuple[str, str], as_words: str) -> Choice:
    """Return the question about a wish to hide the cast. `without` is the line and its note, less that wish."""
    lacks = ""
    if modifier != "secret" and "disguise" not in line.grammar.words:
        modifier, lacks = "secret", f" {line.grammar.system} has no disguises."
    label = IN_SECRET if modifier == "secret" else f"Modifier: {modifier}"
    return Choice(
        f"Does “{trimmed(said)}” ask to hide the cast, or is it just words, which everyone will see?{lacks} "
        f"Next time, put a comma before `{modifier}`, or quotes around words.",
        {label: joined(f"{without[0]}, {modifier}", without[1]), JUST_WORDS: as_words},
    )


def _target_question(line: Tokens, start: int, end: int, cut: int, secret: bool) -> Choice:
    """Return the question about a target that goes on from `end` to `cut`, with a button for each likely reading."""
    words, extra = line.words[end:cut], line.bare(end, cut).lstrip(", ").removeprefix("- ").removeprefix("and ")
    if len(words) == 1 and words[0] in prose.METAMAGIC:
        raise advice.no_metamagic(words[0])
    body, note = _keeping(line, start, end, cut, []), " ".join(filter(None, (extra, line.note)))
    repeats, asks_secrecy = (
        any(map(descriptions.REPEAT.fullmatch, [*words, "".join(words)])),
        bool(_hiding(extra, line)),
    )
    ways = {}
    for item in _items_in(words, line):
        others = [at for at in range(end, cut) if line.words[at] not in {*_GLUE, *item.lower().split()}]
        ways[f"From {item}"] = joined(f"{_keeping(line, start, end, cut, others)}, from {item}", line.note)
    if repeats:
        others = [at for at in range(end, cut) if not _OF_A_REPEAT.fullmatch(line.words[at])]
        ways["Cast it once"] = joined(_keeping(line, start, end, cut, others), line.note)
    if not secret:
        ways[IN_SECRET] = joined(f"{body}, secret", note)
    if secret or not asks_secrecy:
        ways["As a note"] = joined(body, note)
    ways[JUST_WORDS] = line.quoted(start, line.at)
    once = " A line casts one spell, once." if repeats else ""
    seen = "" if secret else " Unless you cast in secret, everyone will see those words."
    return Choice(
        f"What do you mean by “{extra or line.bare(start, cut)}”? It does not look like part of the target."
        f"{once}{seen} Next time, put a note after `#`, or quotes around the whole target.",
        ways,
    )


def _keeping(line: Tokens, start: int, end: int, cut: int, kept: list[int]) -> str:
    """Return the line with only the `kept` ones of the words from `end` to `cut`. Those are asked about afresh."""
    if end == start and not kept and line.word(start - 1) in AIMED:
        end -= 1  # No target is left for `at`.
    parts = trimmed(line.typed(0, end)), *(line.typed(at, at + 1) for at in kept), line.typed(cut, len(line.words))
    return " ".join(filter(None, parts)).replace(" ,", ",")


def _items_in(words: list[str], line: Tokens) -> list[str]:
    """Return the item that these words may name: one that the character holds, or else its kind."""
    held = [name for name in line.grammar.items() if itemnames.head(name) in words]
    return (held or [word for word in words if word in itemnames.NOUNS])[:1]
