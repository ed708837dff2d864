"""The cast line: `spell [modifiers] [at|on target] [# note]`. Nothing typed is dropped."""

import re

from msgspec import structs

from bot.rules.core import limits, text
from bot.rules.core.errors import Choice, Refusal
from bot.rules.model.plan import Mod
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.reading.castname import NameReader
from bot.rules.reading.request import Request, Word
from bot.rules.reading.tokens import AMOUNT, GLUED, SIGNED, TARGET, Grammar

SHARED = {
    "free": Word("flag", "free", "from a scroll or item: no cost or roll"),
    "secret": Word("flag", "secret", "details for you and the DMs only"),
    "confirm": Word("flag", "confirm", "skip the Confirm button"),
}
MOD = {"mod": Word("mod", "mod +2 high ground", "any other modifier")}

_DOUBLE_HYPHEN = re.compile(r" ?--+ ?")
_VERB = re.compile(r"(?:i |/)?cast ", re.IGNORECASE)


def parse(line: str, grammar: Grammar) -> Request:
    """The line has been through `text.clean`, and has no caster's name in front."""
    line, _, note = line.partition("#")
    if "--" in line:
        line = _DOUBLE_HYPHEN.sub(" - ", line)
    reader = _Reader(line.rstrip(" .!"), note.strip(), grammar)
    if (verb := _VERB.match(line)) and not reader.exact_name():  # `I cast sleep`, or a pasted `/cast sleep`.
        reader = _Reader(reader.line[verb.end() :], reader.note, grammar)
    return _checked(reader.modifiers(reader.spell()))


def extended(request: Request, modifier: str, grammar: Grammar) -> Request:
    """A copy of the request with one more modifier."""
    copy = structs.replace(
        request,
        numbers=dict(request.numbers),
        flags=set(request.flags),
        texts=dict(request.texts),
        mods=list(request.mods),
    )
    return _checked(_Reader(modifier, request.note, grammar).modifiers(copy))


def _checked(request: Request) -> Request:
    if "free" in request.flags and (request.numbers or request.texts or request.mods or request.flags - set(SHARED)):
        raise Refusal("A `free` cast has no cost and no roll to change. Leave out `free`, or the other modifiers.")
    return request


class _Reader(NameReader):
    """Reads on from the spell's name, into a request."""

    def modifiers(self, request: Request) -> Request:
        self.request = request
        self.request.note = self.note
        while self.at < len(self.words):
            self.modifier()
        return self.request

    def modifier(self) -> None:
        word, request = self.words[self.at], self.request
        self.at += 1
        if word in ("", ",", "-", "and"):
            return
        if word in TARGET:
            self.once("at", bool(request.target))
            request.target = self.free_text(word, f"{word} the ogre", target=True)
            return
        if amount := AMOUNT.fullmatch(word):
            self.amount(*amount.groups())
            return
        number = ""
        if (glued := GLUED.fullmatch(word)) and glued[1] in self.grammar.every_word:
            word, number = glued.groups()
        known = self.grammar.words.get(word)
        if known is None or known.shape == "amount" or (number and known.shape != "number"):
            raise self.unknown(self.typed(self.at - 1, self.at), word)
        self.once(word, word in request.numbers or word in request.texts)
        match known.shape:
            case "flag":
                request.flags.add(word)
            case "number":
                request.numbers[word] = self.positive(number or self.take(), known)
            case "text":
                request.texts[word] = self.free_text(word, known.example)
            case "spell":
                request.disguise = self.other_spell(known)
                request.numbers[word] = self.positive(self.take().removeprefix("-"), known)
            case "mod":
                request.mods.append(self.own_mod(known))
                limits.CAST_MODIFIERS.check(len(request.mods))

    def once(self, word: str, seen: bool) -> None:
        if seen:
            raise Refusal(f"`{word}` is in the line twice. Write it once.")

    def unknown(self, typed: str, word: str) -> Refusal:
        forms = text.listed((text.code(known.example) for known in self.grammar.words.values()), "or")
        if word in self.grammar.every_word and word not in self.grammar.words:
            return Refusal(f"{self.grammar.system} has no `{typed}`. Leave it out. Here you can add {forms}.")
        if self.request.target and self.word(self.at - 2) == ",":
            return Refusal(
                f"“{typed}” is not a modifier, and a comma ends the target. For several targets, use `and`, or quotes: "
                f'`at "the ogre, the troll"`. After a comma you can add {forms}.'
            )
        return Refusal(
            f"“{typed}” is not a modifier. Put a target after `at` and a note after `#`. "
            f"After the spell you can add {forms}."
        )

    def positive(self, typed: str, known: Word) -> int:
        digits = typed.removeprefix("+")
        if not digits.isdecimal() or not int(digits):
            raise Refusal(f"That needs a whole number of 1 or more. Write it like `{known.example}`.")
        limits.POINTS.check(int(digits))
        return int(digits)

    def amount(self, sign: str, digits: str, unit: str) -> None:
        start = self.at - 1
        if not unit and self.unit(self.word(self.at) + self.word(self.at + 1)) and self.word(self.at + 1).isalpha():
            unit = self.take() + self.take()
        elif not unit and self.unit(self.word(self.at)):
            unit = self.take()
        if not unit:
            words = self.grammar.words.items()
            forms = [f"`+{digits}{name}`" for name, known in words if known.shape == "amount"]
            if "mod" in self.grammar.words:
                forms.append(f"`mod {sign or '+'}{digits} a reason`")
            fix = f"Write {text.listed(forms, 'or')}." if forms else f"{self.grammar.system} takes none: leave it out."
            raise Refusal(f"`{sign}{digits}` of what? {fix}")
        word = self.unit(unit)
        if word not in self.grammar.words:
            raise self.unknown(self.typed(start, self.at), word)
        number = self.positive(sign + digits, self.grammar.words[word])
        self.request.numbers[word] = self.request.number(word) + number

    def other_spell(self, known: Word) -> Spell:
        """The name runs to the first number, unless that is part of it: `monster summoning 2 3`."""
        catalog, start = self.grammar.catalog, self.at + (self.word(self.at) == "as")
        numbers = [index for index in range(start, len(self.words)) if self.words[index].lstrip("+- ").isdecimal()]
        if not numbers or numbers[0] == start:
            raise Refusal(f"That needs a spell and a number. Write it like `{known.example}`.")
        self.at = max((end for end in numbers if catalog.get(self.typed(start, end))), default=numbers[0])
        return names.find(self.typed(start, self.at), catalog, self.grammar.knows)

    def own_mod(self, known: Word) -> Mod:
        typed = self.take()
        size = self.positive(typed.removeprefix("-"), known)
        limits.MODIFIER.check(size)
        label = self.free_text("mod", known.example, optional=True)
        return Mod(label or "Modifier", -size if typed.startswith("-") else size, "player")

    def free_text(self, word: str, example: str, *, target: bool = False, optional: bool = False) -> str:
        """Up to a comma or a signed amount, and for all but a target up to `at` or `on`. Quotes keep it whole."""
        start = self.at
        self.skip_quoted()
        while self.at < len(self.words):
            ahead = self.words[self.at]
            if ahead == "," or SIGNED.match(ahead) or (not target and ahead in TARGET):
                break
            self.at += 1
        found = self.typed(start, self.at).rstrip(" .-")
        if len(found) > 1 and found[0] == found[-1] == '"':
            found = found[1:-1].strip()
        elif found:
            self.ask_if_unclear(start)
        if not found and not optional:
            raise Refusal(f"`{word}` needs some words after it. Write it like `{example}`.")
        if not target:
            limits.LABEL.check(len(found))
        return found

    def skip_quoted(self) -> None:
        if not self.word(self.at).startswith('"'):
            return
        first = self.at + (self.words[self.at] == '"')
        for index in range(first, len(self.words)):
            if self.words[index].endswith('"'):
                self.at = index + 1
                return

    def ask_if_unclear(self, start: int) -> None:
        cut = self.at
        while (earlier := self.keyword_before(cut)) >= start and earlier < cut:
            cut = earlier
        if cut == self.at:
            return
        words, ending = self.typed(start, cut), self.typed(cut, self.at)
        choices = {
            f"Modifier: {ending}": self.rewritten(start, self.at, f"{words}, {ending}"),
            "Just words": self.rewritten(start, self.at, f'"{self.typed(start, self.at)}"'),
        }
        raise Choice(
            f"Is “{ending}” a modifier, or just words? Put a comma before a modifier, or quotes around words.", choices
        )

    def keyword_before(self, stop: int) -> int:
        """Where the modifier that ends at `stop` begins, or `stop` if none does."""
        words, last, before = self.grammar.words, self.word(stop - 1), self.word(max(0, stop - 2))
        if last in words and words[last].shape != "amount":
            return stop - 1
        if (glued := GLUED.fullmatch(last)) and glued[1] in words and words[glued[1]].shape == "number":
            return stop - 1
        if last.isdecimal() and before in words and words[before].shape != "amount":
            return stop - 2
        if (amount := AMOUNT.fullmatch(last)) and self.unit(amount[3]) in words:
            return stop - 1
        return stop - 2 if before.isdecimal() and self.unit(last) in words else stop
