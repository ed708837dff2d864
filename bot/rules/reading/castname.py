"""Which spell a cast line begins with, and where its name ends."""

import re
from itertools import takewhile

from bot.rules.core import text
from bot.rules.core.errors import Choice, Refusal
from bot.rules.model.spells import Spell
from bot.rules.reading import advice, freetext, itemnames, names, prose
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import AIMED, PAUSES, SIGNED, TARGET, Grammar, Tokens

MOST_ENDS = 3  # Places at which a mistyped name is tried for its end.

_LETTERS = re.compile(r"[a-z]+")
_NUMBER = re.compile(r"\(?[x×]?\d+$|\d+'")
_BEGIN = "Begin with a spell's name, and put a space before the rest, like `fireball secret` or `sleep at the guards`."
_VERBS = ("cast", "casts", "casting", "/cast", "!cast")
_BEFORE_VERB = frozenset(
    {"i", "he", "she", "they", "i'll", "ill", "he'll", "she'll", "i'm", "im", "i'd", "am", "is", "will", "shall"}
    | {"would", "like", "want", "wants", "going", "gonna", "try", "tries", "to", "let", "me", "now", "then", "ok", ","}
)
_ARTICLES = ("a", "an", "the", "my", "his", "her", "another")
_MOST_OPENING = 8
_ITEM_FIRST = re.compile(
    r"(?:i(?:'ll)? )?(?:(?:use|uses|using|reads?) )?(?:(.+?),? (?:to|and|i) casts?|((?:\w+ )?\w+) of) (.+)",
    re.IGNORECASE,
)


def name_first(line: Tokens) -> str:
    """Return the line with its spell first: `I'll secretly cast a silent web` becomes `web, secret, silent`."""
    words, grammar = line.words, line.grammar
    if turned := _item_last(line):
        return turned
    verb = next((index for index, word in enumerate(words[:_MOST_OPENING]) if word in _VERBS), -1)
    flags = [flag for word in words[: max(0, verb)] if (flag := _flag(word, grammar))]
    subject = [word for word in words[: max(0, verb)] if word not in _BEFORE_VERB and not _flag(word, grammar)]
    if not set(map(text.key, subject)) <= set(map(text.key, grammar.name.split())):
        if TARGET[0] in subject or TARGET[1] in subject or not line.longest_name(verb + 1)[0]:
            return line.line
        who, rest = line.typed(0, verb), line.typed(verb + 1, len(words))
        raise Refusal(f"Begin with the spell's name, like `{rest}`. If “{who}” is a character, write `{who}: {rest}`.")
    start = verb + 1
    for index in range(start, min(len(words), start + _MOST_OPENING)):
        if line.longest_name(index)[0] and text.key(words[index]):
            flags += filter(None, (_flag(word, grammar) for word in words[start:index]))
            start = index
            break
        if words[index] not in (*_ARTICLES, ",", "-") and not _flag(words[index], grammar):
            break
    start += line.word(start) in _ARTICLES and not line.longest_name(start)[0]
    return ", ".join([line.typed(start, len(words)), *flags]) if start else line.line


def _item_last(line: Tokens) -> str:
    """Turn `use my wand to cast web` into `web, from my wand`. Return nothing for a line of any other shape."""
    match = _ITEM_FIRST.fullmatch(line.line)
    if not match or itemnames.NOUNS.isdisjoint(itemnames.words(item := match[1] or match[2])):
        return ""
    if match[2] and not Tokens(match[3], "", line.grammar).longest_name(0)[0]:  # A Wand of Fire casts no Fire.
        return ""
    return f"{match[3]}, from {item}"


def _flag(word: str, grammar: Grammar) -> str:
    word = "secret" if word in ("secretly", "privately") else word
    return word if word in grammar.words and grammar.words[word].shape == "flag" else ""


class NameReader(Tokens):
    """Reads the spell's name at the start of a cast line."""

    exact: Spell | None = None

    def read_name(self) -> Spell | None:
        self.exact, self.at = self.longest_name(0)
        return self.exact

    def spell(self) -> Request:
        """Return a request for the longest exact name, unless the next words show that a longer one was mistyped."""
        exact = self.exact
        if exact and self.ends_name(self.at) and self.word(self.at) not in prose.PLACES:
            return Request(exact)
        if not any(map(text.key, self.words)) or SIGNED.match(self.words[0]) or self.words[0] in TARGET:
            raise Refusal(_BEGIN)
        self.need_no_metamagic()
        places = range(self.at or 1, len(self.words) + 1)
        ends = [end for end in places if self.may_end_name(end)][:MOST_ENDS]
        real = [end for end in ends if names.is_real(self.typed(0, end))]  # `cure minor wounds` is no variation.
        guesses = {end: self.guess(end) for end in ends if end >= max(real, default=0)}
        first = min(guesses)
        for end, found in reversed(guesses.items()):
            spell = found.spells[0] if found.clear else exact
            if spell is None or spell is exact or self.goes_on(spell, end):
                continue
            # Only a name with words to spare takes in a keyword or a number: `speak with ded`, but not `firebal 2`.
            if end == first or len(spell.name.split()) > first or names.sure(self.typed(0, end), self.grammar.catalog):
                self.at = end
                return Request(spell, guessed=self.typed(0, end))
        if exact and not any(map(text.key, self.words[self.at : first] if real else ())):
            return Request(exact)
        whole = (end for end, found in guesses.items() if not any(self.goes_on(spell, end) for spell in found.spells))
        end = next(whole, first)
        raise self.which_spell(end, guesses[end].spells)

    def need_no_metamagic(self) -> None:
        """Refuse `empowered fireball` and `firebal maximized`, so that neither is offered as a new spell."""
        before_target = list(takewhile(lambda word: word not in AIMED, self.words))
        for index, word in enumerate(before_target):
            if word not in prose.METAMAGIC or index < self.at or (self.exact and index > self.at):
                continue
            rest = " ".join(each for each in before_target if each not in prose.METAMAGIC and each not in PAUSES)
            line = Tokens(rest, "", self.grammar)
            if line.longest_name(0)[0] or names.guess(rest, self.grammar.catalog, self.grammar.knows).clear:
                raise advice.no_metamagic(word)

    def guess(self, end: int) -> names.Guess:
        return names.guess(self.typed(0, end), self.grammar.catalog, self.grammar.knows, self.grammar.can_cast)

    def ends_name(self, index: int) -> bool:
        """Return whether a name ends before this word. The comma of `invisibility, 10' radius` does not end one."""
        if self.word(index) == "," and self.word(index + 1)[:1].isdecimal():
            return self.opens(index + 1)
        return self.opens(index)

    def may_end_name(self, index: int) -> bool:
        return self.ends_name(index) or bool(_NUMBER.match(self.word(index))) or freetext.another_target(self, index)

    def goes_on(self, spell: Spell, end: int) -> bool:
        """Return whether the next word belongs to this spell's name, as `from` does after `protection`."""
        following = "from" if self.word(end) in ("against", "vs") else self.word(end)
        return spell.name.lower().split()[end : end + 1] == [following]

    def which_spell(self, end: int, suggestions: list[Spell]) -> Refusal:
        """Offer each suggestion that would lose no keyword: Fireball is no answer to `fireball/silent`."""
        typed = self.typed(0, end)
        words = [] if names.is_real(typed) else _LETTERS.findall(typed.lower())
        keywords = [word for word in words if word in self.grammar.every_word or word in TARGET]
        choices = {
            spell.name: self.rewritten(0, end, spell.name)
            for spell in suggestions
            if all(word in spell.key for word in keywords)
        }
        if choices:
            return Choice(f"Which spell is “{typed}”? Pick one, or type its name in full.", choices)
        if suggestions or not set(TARGET).isdisjoint(keywords):
            return Refusal(f"No spell on this list is called “{typed}”. {_BEGIN}")
        return names.unlisted(typed, self.grammar.catalog)
