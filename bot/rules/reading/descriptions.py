"""Whether a target is only names and plain descriptions.

No list could hold every way to ask for something, but English has few function words. A description needs only some of
them, so any other shows that the words have gone on to say something else.
"""

import re
from functools import cached_property

from bot.rules.core import text
from bot.rules.reading import itemnames, prose, targets
from bot.rules.reading.tokens import Tokens

REPEAT = re.compile(r"[x×*]\d+|\d+[x×]|twice|thrice|again|times|repeat(?:ed)?")
FLAG = re.compile(r"[-/!]+[a-z].*|[a-z]+=.+")


def _words(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


_ARTICLES = _words("a an the")
_JOINS = _words(", and or plus")
_LINKS = prose.PREPOSITIONS | _words(
    "against about alongside amid amongst atop below beyond onto opposite out past toward towards underneath upon "
    "within throughout except vs like than nearest closest round"
)
_QUANTITIES = _words("all both each every half any either another")
_DEGREES = _words("all real very super")
_RELATIVES = _words("who whom whose which that where whoever whichever whatever wherever as who's that's")
_AUXILIARIES = _words("is are was were be been am do does did has have had should would could must shall")
_OF_THE_SPEAKER = _words("i im we you your my our")
_ELSEWHERE = _OF_THE_SPEAKER | _words(
    "no not never none nobody noone nothing neither nor without w/o dont cant wont "  # Negatives.
    "but so because if unless while whilst when until till "
    "before after then although though since once for "  # Clauses.
    "also too instead only please pls now anyway maybe "  # Adverbs of the whole act.
    "using via "  # The means.
    "let"  # A second order: `and let them think he fainted`.
)
_OF_THE_ACT = _words("cast casts castings upcast spell damage dmg charge charges slot points adv dis dm gm")
_NOUNS_IN_LY = re.compile(
    r".*(?:fly|belly|jelly|family|assembly|anomaly)|ally|bully|lily|gully|folly|grizzly|holly|filly"
)
_UNDONE = re.compile(r"un[a-z]+(?:ed|en|ard)")  # `unseen`, `unnoticed`
_MOST_NAME_WORDS = 6


def leftover(line: Tokens, start: int, stop: int) -> int:
    """Return where these words stop being a target. That is `stop` if they are one to the end."""
    return start + _Target(line, start, stop).end()


class _Target:
    def __init__(self, line: Tokens, start: int, stop: int) -> None:
        self.grammar = line.grammar
        self.typed = [token[0] for token in line.tokens[start:stop]]
        self.words = ["and" if word == "&" else word.lower().strip(".!?;:()[]") for word in self.typed]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.grammar.characters())

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def opens_part(self, index: int) -> bool:
        return not index or self.word(index - 1) in _JOINS or self.typed[index - 1].endswith(";")

    def ends_part(self, index: int) -> bool:
        return index + 1 >= len(self.words) or self.opens_part(index + 1) or self.word(index + 1) in _JOINS

    def only_names(self, start: int, stop: int) -> bool:
        return targets.only_names(" ".join(self.typed[start:stop]), self.names)

    def end(self) -> int:
        """Return how many of the words are a target."""
        index = 0
        while index < len(self.words):
            if after := self.name_end(index):
                if self.goes_on(index, after):
                    return after
                index = after
            elif self.leaves_out_names(index):
                break
            elif self.says_more(index):
                return len(self.words) if self.only_names(0, len(self.words)) else self.phrase_start(index)
            else:
                index += 1
        return len(self.words)

    def name_end(self, index: int) -> int:
        """Return where the character's name that begins here ends, or 0. `the old man` does not name Old Tom."""
        word, is_capital = self.word(index), self.typed[index][0].isupper()
        if not (is_capital or self.opens_part(index)) or word in _ARTICLES or FLAG.fullmatch(word):
            return 0
        if not text.key(word) or self.word(index - 1) in prose.DETERMINERS:
            return 0
        for end in range(min(len(self.words), index + _MOST_NAME_WORDS), index, -1):
            name = targets.called(" ".join(self.typed[index:end]), self.names)
            if name and text.key(self.word(end - 1)) and (word != "i" or self.ends_part(index)):
                is_short = name != targets.NOT_BY_NAME and text.key(name) != text.key("".join(self.typed[index:end]))
                return end if is_capital or not is_short else 0
        return 0

    def goes_on(self, start: int, after: int) -> bool:
        """Return whether more follows a name. One inside a description may be followed by the rest of that."""
        if self.ends_part(after - 1) or self.word(after).startswith("#") or self.leaves_out_names(after):
            return False
        return self.opens_part(start) or self.word(after) not in _LINKS | _RELATIVES

    def leaves_out_names(self, index: int) -> bool:
        """Return whether the target ends here as `everyone but me` does."""
        if not index or self.word(index) not in targets.EXCEPT:
            return False
        start = index + 1 + (self.word(index + 1) in ("not", "for", "from"))
        return self.only_names(start, len(self.words))

    def says_more(self, index: int) -> bool:
        """Return whether this word has no place in a description."""
        word, before, after = self.word(index), self.word(index - 1), self.word(index + 1)
        if FLAG.fullmatch(word) or REPEAT.fullmatch(word) or word.endswith("n't"):
            return True
        if (word in ("x", "×") and after.isdecimal() and not before.isdecimal()) or (
            word in ("turn", "round") and before in ("next", "this", "each", "every")
        ):
            return True
        if word in _OF_THE_ACT:
            return before not in _ARTICLES or self.ends_part(index)
        if word in itemnames.NOUNS and self.ends_part(index):
            return self.word(self.phrase_start(index)) in ("through", "by", "out")
        if before in _ARTICLES:
            return False
        if word == "my":
            return not (self.opens_part(index) or after in ("left", "right", "feet", "side"))
        if word in ("me", "us", "myself"):
            return before in ("between", "from", "just") and not after
        if word == "we" and index > 1 and after and after not in _AUXILIARIES:  # `the prisoner we took`
            return False
        if word.partition("'")[0] in _ELSEWHERE:
            return not (word == "our" and self.opens_part(index))
        if self.typed[index].startswith(("(", "[")) and index:
            return not (word in prose.DETERMINERS or word in _LINKS or word[:1] in "#123456789")
        if word in _DEGREES and index and self.ends_part(index + 1) and after.endswith(("y", "like")):  # `all sneaky`
            return not (before in _LINKS | _JOINS or before.endswith("ing"))
        if word in ("at", "by", "off", "as"):
            return self.gives_means(index)
        return self.is_clause(index) or self.is_manner(index)

    def gives_means(self, index: int) -> bool:
        """Return whether a preposition says how, and not where: `by stealth`, `at half power` or `as a ritual`."""
        word, after = self.word(index), self.word(index + 1)
        if word == "as":
            return after.endswith("ly") or (after in ("a", "an") and not self.word(index - 1).endswith(("ed", "ing")))
        if word == "off":
            return after in prose.DETERMINERS and not self.word(index - 1).endswith(("ed", "ing"))
        if _RELATIVES.intersection(self.words[:index]):  # `the knight who spoke at dinner`
            return False
        is_named = bool(after) and self.typed[index + 1][0].isupper()
        is_place = after in prose.DETERMINERS or after in ("me", "us", "level") or any(map(str.isdecimal, after))
        return bool(after) and not (is_named or is_place or self.only_names(index + 1, index + 2))

    def is_clause(self, index: int) -> bool:
        """Return whether the word shows a verb, as in `keep it quiet`. `the orc that is asleep` may have one."""
        word, before = self.word(index), self.word(index - 1)
        if not index or _RELATIVES.intersection(self.words[:index]) or self.typed[index].startswith("("):
            return False
        if (
            word in _AUXILIARIES and index > 2 and self.word(index + 1).endswith("ing")
        ):  # `the corpse Odo was searching`
            return False
        if word in _AUXILIARIES or (word == "it" and before.endswith("ing") and not self.ends_part(index)):
            return True
        is_linked = before in _LINKS | _JOINS | _QUANTITIES or before.endswith(("ing", "ed")) or not before.isalpha()
        starts_a_noun = word in _ARTICLES or word in ("it", "this")
        return starts_a_noun and not is_linked and not self.opens_part(index) and self.typed[index - 1] == before

    def is_manner(self, index: int) -> bool:
        """Return whether the word says how the spell is cast: `sneakily`, `unseen` or `silent`."""
        word, before = self.word(index), self.word(index - 1)
        if not (self.ends_part(index) or self.word(index + 1) in _LINKS) or self.opens_part(index):
            return False
        if prose.introduces(before) or self.typed[index].istitle():
            return False
        known = self.grammar.every_word.get(word)
        if word in prose.METAMAGIC or (known and known.shape == "flag") or _UNDONE.fullmatch(word):
            return self.ends_part(index) and not _RELATIVES.intersection(self.words[:index])
        return word.endswith("ly") and not _NOUNS_IN_LY.fullmatch(word)

    def phrase_start(self, index: int) -> int:
        """Return where the phrase that holds this word begins: `under my breath` begins before `my`."""
        for opened in range(index, 0, -1):
            if self.typed[opened].startswith(("(", "[")):
                return opened
        if self.word(index) in ("times", "turn", "round") or (
            self.is_clause(index) and self.word(index - 2) not in prose.DETERMINERS
        ):
            index = max(0, index - 1)  # The word that it goes with.
        leads = _LINKS | _JOINS | prose.DETERMINERS | {"very", "-"}
        while index and self.word(index - 1) in leads:
            index -= 1
        return index
