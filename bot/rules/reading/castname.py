"""Which spell a cast line begins with, and where its name ends."""

import re

from bot.rules.core import limits, text
from bot.rules.core.errors import Choice, Refusal
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import SIGNED, TARGET, Tokens

MOST_ENDS = 3  # Places at which a mistyped name is tried for its end.

_LETTERS = re.compile(r"[a-z]+")
_BEGIN = "Begin with a spell's name, and put a space before the rest, like `fireball secret` or `sleep at the guards`."


class NameReader(Tokens):
    def spell(self) -> Request:
        """The longest exact name, unless what follows it shows that a longer one was mistyped."""
        exact = self.exact_name()
        if exact and self.opens(self.at):
            return Request(exact)
        if not any(map(text.key, self.words)) or SIGNED.match(self.words[0]):
            raise Refusal(_BEGIN)
        places = range(self.at or 1, len(self.words) + 1)
        ends = [end for end in places if self.opens(end) or self.word(end).isdecimal()][:MOST_ENDS]
        guesses = {end: names.guess(self.typed(0, end), self.grammar.catalog, self.grammar.knows) for end in ends}
        for end, found in reversed(guesses.items()):
            if not found.clear or found.spells[0] is exact:
                continue
            # Only a name with words to spare takes in a keyword or a number: `speak with ded`, but not `firebal 2`.
            if end == ends[0] or len(found.spells[0].name.split()) > ends[0]:
                self.at = end
                return Request(found.spells[0], guessed=self.typed(0, end))
        if exact:
            return Request(exact)
        raise self.flag_first() or self.which_spell(ends[0], guesses[ends[0]].spells)

    def exact_name(self) -> Spell | None:
        """Read the longest name that the line begins with."""
        found, key = None, ""
        for index, word in enumerate(self.words):
            part = text.key(self.tokens[index][0])
            key += part
            is_sign = word.startswith("+") or SIGNED.match(word) or (word == "at" and not part)
            if is_sign or len(key) > limits.LABEL.most:
                break
            if spell := self.grammar.catalog.by_key.get(key):
                found, self.at = spell, index + 1
        return found

    def flag_first(self) -> Choice | None:
        """Offer `silent fireball` the other way round."""
        flag = self.words[0]
        if flag not in self.grammar.words or self.grammar.words[flag].shape != "flag":
            return None
        rest = NameReader(self.typed(1, len(self.words)), "", self.grammar)
        if not (spell := rest.exact_name()):
            return None
        turned = f"{spell.name} {flag}"
        return Choice(
            f"The spell's name comes first. Do you mean `{turned}`?", {turned: self.rewritten(0, 1 + rest.at, turned)}
        )

    def which_spell(self, end: int, suggestions: list[Spell]) -> Refusal:
        """Offer each suggestion that would lose no keyword: Fireball is no answer to `fireball/silent`."""
        typed = self.typed(0, end)
        keywords = [
            word for word in _LETTERS.findall(typed.lower()) if word in self.grammar.every_word or word in TARGET
        ]
        choices = {
            spell.name: self.rewritten(0, self.end_of(spell, end), spell.name)
            for spell in suggestions
            if all(word in spell.key for word in keywords)
        }
        if choices:
            return Choice(f"Which spell is “{typed}”? Pick one, or type its name in full.", choices)
        if suggestions or not set(TARGET).isdisjoint(keywords):
            return Refusal(f"No spell on this list is called “{typed}”. {_BEGIN}")
        return names.unlisted(typed)

    def end_of(self, spell: Spell, end: int) -> int:
        """Go on past keywords that are the name's own, like the last word of `speak with`."""
        name = spell.name.lower().split()
        while end < len(name) and self.word(end) == name[end]:
            end += 1
        return end
