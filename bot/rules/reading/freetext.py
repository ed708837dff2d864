"""A target, component, variation, label or note: where its words end, and whether they are only words."""

from bot.rules.core.errors import Choice, Refusal
from bot.rules.reading import descriptions, leftovers, phrases, prose, targets
from bot.rules.reading.tokens import AMOUNT, GLUED, LEADS, REVERSED, SIGNED, TARGET, Tokens

_AMOUNTS_OF = ("pinch", "bit", "handful", "piece", "drop", "ball")
_MAY_END = LEADS | {*TARGET, *REVERSED, "and", "then"}


def read(line: Tokens, *, target: bool, secret: bool) -> str:
    """Read words up to a comma, a signed amount or a phrase about the cast. All but a target also end at `at` or `on`.

    Quotes keep the words whole. Words that may hold a modifier, or any other wish, are asked about.
    """
    start = line.at
    plain = _after_quotes(line, start)
    is_simple = _has_no_keyword(line, start)
    stop, doubt = (len(line.words), len(line.words)) if is_simple else _end(line, start, plain, target)
    found = line.bare(start, stop)
    line.at = stop
    if len(found) > 1 and found[0] == found[-1] == '"':
        return found[1:-1].strip()
    if not found or plain == stop:
        return found
    cut = stop if is_simple else _modifiers_begin(line, start, plain, doubt)
    if cut < stop and target and line.word(cut) != "secret" and _names_characters(line, found):
        return found
    leftovers.check(line, start, plain, cut, target=target, secret=secret)
    if cut == stop:
        return found
    if cut > start and _is_certain(line, cut, stop, secret) and (doubt == stop or line.word(cut) == "free"):
        line.at = cut
        return line.bare(start, cut)
    ending = line.bare(cut, stop)
    modifier = f"from {line.bare(cut + 1, stop)}" if cut == doubt and line.word(cut) == "with" else ending
    raise Choice(
        f"Does “{ending}” change the cast, or is it just words? "
        "Next time, put a comma before a modifier, or quotes around words.",
        {
            leftovers.IN_SECRET if ending == "secret" else f"Modifier: {ending}": line.rewritten(
                start, stop, f"{line.bare(start, cut)}, {modifier}"
            ),
            leftovers.JUST_WORDS: line.quoted(start, stop),
        },
    )


def _has_no_keyword(line: Tokens, start: int) -> bool:
    """Return whether nothing in the rest of the line could end the words. This keeps the usual case cheap."""
    rest = line.words[start:]
    return (
        line.typed(start, len(line.words)).replace(" ", "").isalpha()
        and _MAY_END.isdisjoint(rest)
        and line.grammar.words.keys().isdisjoint(rest)
    )


def _is_certain(line: Tokens, cut: int, stop: int, secret: bool) -> bool:
    """Return whether an ending can only be modifiers: `(silent)`, `- silent`, `mod -2` or `free level 9`."""
    if line.is_bracketed(cut, stop) or line.words[cut - 1] == "-":
        return not _takes_words(line, cut)
    if line.words[cut:stop] == ["mod"] and SIGNED.match(line.word(stop)):
        return True
    phrase = phrases.at(line, cut + 1) if line.word(cut) == "free" and cut + 1 < len(line.words) else None
    return bool(phrase and phrase.kind == "level") or (secret and line.words[cut:stop] == ["secret"])


def _after_quotes(line: Tokens, start: int) -> int:
    if line.word(start).startswith('"'):
        for index in range(start + (line.words[start] == '"'), len(line.words)):
            if line.words[index].endswith('"'):
                return index + 1
    return start


def _end(line: Tokens, start: int, plain: int, target: bool) -> tuple[int, int]:
    """Return where the words end, and where a phrase begins that may or may not be about the cast."""
    index, doubts = plain, []
    while index < len(line.words):
        word = line.words[index]
        if SIGNED.match(word) or (not target and word in TARGET):
            break
        if word == "," and not (target and another_target(line, index + 1)):
            break
        if word in ("and", "then"):
            _need_one_spell(line, index + 1)
        if index > start and (phrase := phrases.at(line, index)):
            if phrase.sure:
                break
            if phrase.kind != "level" or not prose.introduces(line.words[index - 1]):
                doubts.append(index)
        index += 1
    return index, min(doubts, default=index)


def _need_one_spell(line: Tokens, start: int) -> None:
    """Refuse a second cast in the line, as in `at the ogre and sleep on the orc`."""
    verb = line.word(start) in ("cast", "casts")
    spell, end = line.longest_name(start + verb)
    if spell and (verb or line.word(end) in TARGET):
        raise Refusal(f"A line casts one spell. Cast {spell.name} on its own, or put quotes around a target's words.")


def _names_characters(line: Tokens, words: str) -> bool:
    return targets.only_names(words, tuple(line.grammar.characters()))


def another_target(line: Tokens, start: int) -> bool:
    """Return whether a character's name, `the troll` or `goblin #2` stands here, and so no mistyped modifier."""
    start += line.word(start) == "and"
    if descriptions.FLAG.fullmatch(line.word(start)):
        return False
    if line.word(start + 1).isdecimal() and line.word(start) in line.words[line.at : start]:  # `orc 1, orc 2`
        return not line.opens(start)
    if line.word(start) == "the" or line.word(start + 1).startswith("#"):
        return line.word(start + 1) not in ("", ",") and not line.opens(start)
    ends = range(start + 1 + line.opens(start), min(start + 5, len(line.words)) + 1)
    return any(
        line.opens(end) and not line.opens(end - 1) and _names_characters(line, line.bare(start, end)) for end in ends
    )


def _takes_words(line: Tokens, index: int) -> bool:
    known = line.grammar.words.get("with" if line.word(index) == "using" else line.word(index))
    return known is not None and known.shape in ("text", "mod", "spell")


def _modifiers_begin(line: Tokens, start: int, plain: int, stop: int) -> int:
    """Return the first word from which all the rest can be read as modifiers."""
    for index in range(max(plain, start + 1), stop - 1):
        if _takes_words(line, index) and not _describes(line, index):
            stop = index
            break
    while plain <= (earlier := _keyword_before(line, stop)) < stop:
        stop = earlier
    return stop


def _describes(line: Tokens, index: int) -> bool:
    """Return whether a keyword only describes something, as in `the minor demon` and `the monk with the axe`."""
    if line.words[index] in ("with", "using"):
        return line.word(index + 1) in prose.DETERMINERS and line.word(index + 2) not in _AMOUNTS_OF
    return prose.introduces(line.words[index - 1])


def _keyword_before(line: Tokens, stop: int) -> int:
    """Return where the modifier that ends at `stop` begins, or `stop` if none does."""
    words, last, before = line.grammar.words, line.word(stop - 1), line.word(max(0, stop - 2))
    if last in REVERSED or (last in words and words[last].shape != "amount"):
        return stop - 1
    if (glued := GLUED.fullmatch(last)) and glued[1] in words and words[glued[1]].shape == "number":
        return stop - 1
    if last.isdecimal() and before in words and words[before].shape != "amount":
        return stop - 2
    if (amount := AMOUNT.fullmatch(last)) and line.unit(amount[3]) in words:
        return stop - 1
    return stop - 2 if before.isdecimal() and line.unit(last) in words else stop
