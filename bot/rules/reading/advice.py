"""The likeliest fix for a word that a cast line cannot use."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.reading import descriptions, prose
from bot.rules.reading.tokens import AMOUNT, FROM, SIGNED, Tokens

_COMPONENTS = {"verbal": "silent", "speaking": "silent", "somatic": "still", "gestures": "still"}


def no_metamagic(word: str) -> Refusal:
    return Refusal(
        f"Metamagic, such as “{word}”, is not supported. Cast the plain spell, and tell your DM in a note after `#`."
    )


def unknown(line: Tokens, start: int, word: str, target: str) -> Refusal:
    """Return the refusal of a word that is no modifier. It runs from `start` to where the line has been read."""
    if word in prose.METAMAGIC:
        return no_metamagic(word)
    typed, grammar = line.typed(start, line.at), line.grammar
    if word in grammar.every_word and word not in grammar.words:
        instead = "`secret` hides a spell." if word == "disguise" else "Leave it out."
        return Refusal(f"{grammar.system} has no modifier `{typed}`. {instead}")
    return Refusal(f"“{typed}” is not a modifier. {_fix(line, start, word, target)}")


def _fix(line: Tokens, start: int, word: str, target: str) -> str:
    words = line.grammar.words
    stop = next(end for end in range(start + 1, len(line.words) + 1) if _ends_words(line.word(end)))
    if descriptions.FLAG.fullmatch(word):
        return "Write a modifier as a plain word, like `secret`, or `free` for a cast that costs nothing."
    slips = 0 if len(word) < 3 else 1 if len(word) < 6 else 2
    if near := process.extractOne(word, list(words), scorer=OSA.distance, score_cutoff=slips):
        return f"Do you mean `{words[near[0]].example}`?"
    if meant := [flag for part, flag in _COMPONENTS.items() if part in line.words[start:stop] and flag in words]:
        return f"Do you mean `{' '.join(meant)}`?"
    if descriptions.REPEAT.fullmatch(word) or line.longest_name(start)[0]:
        return "A line casts one spell, once. Cast again for more, or put it in a note after `#`."
    amounts = [text.code(known.example) for known in words.values() if known.shape == "amount"]
    if amounts and AMOUNT.match(word):
        return f"Write an amount like {text.listed(amounts[:2], 'or')}."
    if word in FROM:
        return "Name an item like `from my wand`, or put a note after `#`."
    rest = line.bare(start, stop)
    if word == "then":
        return f"Put what happens next in a note, like `# {rest}`."
    if target:
        return f'If it is part of the target, use quotes: `at "{target}, {rest}"`. A note goes after `#`.'
    return f"Put a target after `at`, like `at {rest}`, or a note after `#`."


def _ends_words(word: str) -> bool:
    return word in ("", ",") or bool(SIGNED.match(word))
