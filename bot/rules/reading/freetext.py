"""A target, component, variation, label or note: where its words end, and whether they are only words."""

from bot.rules.core.errors import Choice, Refusal
from bot.rules.reading import hiding, phrases, prose, targets
from bot.rules.reading.tokens import AMOUNT, GLUED, LEADS, REVERSED, SIGNED, TARGET, Tokens, joined, trimmed

_AMOUNTS_OF = ("pinch", "bit", "handful", "piece", "drop", "ball")
_NOT_PLAIN = LEADS | {*TARGET, "and", "then"}
_JUST_WORDS = "Just words"


def read(line: Tokens, *, target: bool, secret: bool) -> str:
    """Up to a comma, a signed amount or words about the cast, and for all but a target up to `at` or `on`.

    Quotes keep the words whole. Words that may hold a modifier are asked about.
    """
    start = line.at
    if _is_plain(line, start):
        line.at = len(line.words)
        return line.typed(start, line.at)
    plain = _after_quotes(line, start)
    stop, doubt = _end(line, start, plain, target)
    found = line.bare(start, stop)
    line.at = stop
    if len(found) > 1 and found[0] == found[-1] == '"':
        return found[1:-1].strip()
    if not found or plain == stop:
        return found
    cut = _modifiers_begin(line, start, plain, doubt)
    _ask_about_hiding(line, start, plain, cut, secret)
    if cut == stop or (target and line.word(cut) != "secret" and _names_characters(line, found)):
        return found
    if cut > start and _is_certain(line, cut, stop, secret) and (doubt == stop or line.word(cut) == "free"):
        line.at = cut
        return line.bare(start, cut)
    ending = line.bare(cut, stop)
    modifier = f"from {line.bare(cut + 1, stop)}" if cut == doubt and line.word(cut) == "with" else ending
    raise Choice(
        f"Is “{ending}” a modifier, or just words? Put a comma before a modifier, or quotes around words.",
        {
            f"Modifier: {ending}": line.rewritten(start, stop, f"{line.bare(start, cut)}, {modifier}"),
            _JUST_WORDS: line.rewritten(start, stop, f'"{found}"'),
        },
    )


def _is_plain(line: Tokens, start: int) -> bool:
    """The usual case, which is kept cheap: the rest of the line is ordinary words."""
    rest, said = line.words[start:], line.typed(start, len(line.words))
    return (
        said.replace(" ", "").isalpha()
        and _NOT_PLAIN.isdisjoint(rest)
        and line.grammar.words.keys().isdisjoint(rest)
        and not hiding.wish(said, line.grammar)
    )


def _is_certain(line: Tokens, cut: int, stop: int, secret: bool) -> bool:
    """Whether an ending can only be modifiers: `(silent)`, `- silent`, `mod -2`, `free level 9`, `secret` again."""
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
    """Where the words end, and where a phrase begins that may or may not be about the cast."""
    index, doubts = plain, []
    while index < len(line.words):
        word = line.words[index]
        if SIGNED.match(word) or (not target and word in TARGET):
            break
        if word == "," and not (target and another_target(line, index + 1)):
            break
        if word in ("and", "then"):
            _need_one_deed(line, index + 1)
        if index > start and (phrase := phrases.at(line, index)):
            if phrase.sure:
                break
            if phrase.kind != "level" or not prose.introduces(line.words[index - 1]):
                doubts.append(index)
        index += 1
    return index, min(doubts, default=index)


def _need_one_deed(line: Tokens, start: int) -> None:
    """`at the ogre and sleep on the orc` is two casts."""
    verb = line.word(start) in ("cast", "casts")
    spell, end = line.longest_name(start + verb)
    if spell and (verb or line.word(end) in TARGET):
        raise Refusal(f"A line casts one spell. Cast {spell.name} on its own, or put quotes around a target's words.")
    if line.words[start - 1] == "then":
        raise Refusal(f"Put what happens next in a note, like `# {line.typed(start - 1, len(line.words))}`.")


def _names_characters(line: Tokens, words: str) -> bool:
    names = list(line.grammar.characters())
    found = targets.characters(words, names, names)
    return not found.others and bool(found.names or found.me or found.party)


def another_target(line: Tokens, start: int) -> bool:
    """Whether a character's name, `the troll` or `goblin #2` stands here, and so no mistyped modifier."""
    start += line.word(start) == "and"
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
    """The first word from which all the rest can be read as modifiers."""
    for index in range(max(plain, start + 1), stop - 1):
        if _takes_words(line, index) and not _describes(line, index):
            stop = index
            break
    while plain <= (earlier := _keyword_before(line, stop)) < stop:
        stop = earlier
    return stop


def _describes(line: Tokens, index: int) -> bool:
    """As in `the minor demon` and `the monk with the axe`."""
    if line.words[index] in ("with", "using"):
        return line.word(index + 1) in prose.DETERMINERS and line.word(index + 2) not in _AMOUNTS_OF
    return prose.introduces(line.words[index - 1])


def _keyword_before(line: Tokens, stop: int) -> int:
    """Where the modifier that ends at `stop` begins, or `stop` if none does."""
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


def _ask_about_hiding(line: Tokens, start: int, plain: int, cut: int, secret: bool) -> None:
    """Comes before any other question, since its `Just words` would publish the wish unasked."""
    said = line.typed(plain, cut)
    if secret or not (wish := hiding.wish(said, line.grammar)):
        return
    offset, stop = line.tokens[plain].start(), line.at
    rest = line.line[:offset] + _without(said, wish) + line.line[offset + len(said) :]
    raise _question(said, wish, line, rest, line.note, line.rewritten(start, stop, f'"{line.bare(start, stop)}"'))


def check_note(line: Tokens) -> None:
    note = line.note
    if note[0] == note[-1] == '"' or not (wish := hiding.wish(note, line.grammar)):
        return
    raise _question(note, wish, line, line.line, _without(note, wish), joined(line.line, f'"{note}"'))


def _without(said: str, wish: hiding.Wish) -> str:
    """A wish in the middle of the words stays there, since the whole cast will be hidden."""
    return trimmed(said[: wish.start]) if wish.disguise or wish.end == len(said) else said


def _question(said: str, wish: hiding.Wish, line: Tokens, rest: str, note: str, as_words: str) -> Choice:
    """`rest` and `note` are the line without the wish."""
    can_disguise = wish.disguise and "disguise" in line.grammar.words
    modifier = f"disguise {trimmed(wish.disguise or '')}" if can_disguise else "secret"
    lacks = f" {line.grammar.system} has no disguises." if wish.disguise and not can_disguise else ""
    return Choice(
        f"Does “{trimmed(said)}” ask to hide the cast, or is it just words, which everyone will see?{lacks} "
        f"Put a comma before `{modifier}`, or quotes around words.",
        {f"Modifier: {modifier}": joined(f"{rest}, {modifier}", note), _JUST_WORDS: as_words},
    )
