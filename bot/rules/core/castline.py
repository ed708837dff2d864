"""The cast line: `spell [modifiers] [at|on target] [# note]`. Nothing typed is dropped."""

import re
from collections.abc import Mapping

from msgspec import Struct, structs

from bot.rules.core import limits, names, text
from bot.rules.core.errors import Choice, Refusal
from bot.rules.core.plan import Mod, Request, Word
from bot.rules.core.spells import Catalog, Spell

SHARED = {
    "free": Word("flag", "free", "from a scroll or item: no cost or roll"),
    "secret": Word("flag", "secret", "details for you and the DMs only"),
    "confirm": Word("flag", "confirm", "skip the Confirm button"),
}
MOD = {"mod": Word("mod", "mod +2 high ground", "any other modifier")}
TARGET = ("at", "on")
UNITS = {
    **dict.fromkeys(("sp", "mana", "mp", "pt", "point", "spellpoint"), "sp"),
    **dict.fromkeys(("level", "lv"), "lvl"),
    "hitpoint": "hp",
    "strength": "str",
    "constitution": "con",
}
SYNONYMS = {
    **dict.fromkeys(("@", "->", "→"), "at"),
    "&": "and",
    "silently": "silent",
    "instantly": "instant",
    "secretly": "secret",
}
MOST_ENDS = 3  # Places at which a mistyped name is tried for its end.

# A signed amount; `mod` up against its minus; a comma; a word; a stray plus. The hyphen of `goblin-2` is no sign.
_TOKEN = re.compile(r"(?:\+|(?<![^ ,])-) ?\d+[^ ,+]*|(?i:mod)(?=-\d)|,|[^ ,+]+|\+")
_AMOUNT = re.compile(r"([-+]?) ?(\d+)([^\d].*|)")
_SIGNED = re.compile(r"[-+] ?\d")
_GLUED = re.compile(r"([a-z]+)(\d+)")
_LETTERS = re.compile(r"[a-z]+")
_DOUBLE_HYPHEN = re.compile(r" ?--+ ?")
_VERB = re.compile(r"(?:i |/)?cast ", re.IGNORECASE)
_BEGIN = "Begin with a spell's name, and put a space before the rest, like `fireball secret` or `sleep at the guards`."


class Grammar(Struct):
    """What one caster can type."""

    system: str
    words: Mapping[str, Word]
    every_word: Mapping[str, Word]  # Of all systems, to say what is wrong with one that this system lacks.
    unit: str
    catalog: Catalog
    knows: names.Knows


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


class _Reader:
    def __init__(self, line: str, note: str, grammar: Grammar) -> None:
        self.line, self.note, self.grammar = line, note, grammar
        self.tokens = list(_TOKEN.finditer(line))
        self.words = [SYNONYMS.get(word := token[0].lower().rstrip(".!;:"), word) for token in self.tokens]
        self.at = 0

    def modifiers(self, request: Request) -> Request:
        self.request = request
        self.request.note = self.note
        while self.at < len(self.words):
            self.modifier()
        return self.request

    def typed(self, start: int, stop: int) -> str:
        return self.line[self.tokens[start].start() : self.tokens[stop - 1].end()] if start < stop else ""

    def rewritten(self, start: int, stop: int, new: str) -> str:
        line = self.line[: self.tokens[start].start()] + new + self.line[self.tokens[stop - 1].end() :]
        return f"{line} # {self.note}" if self.note else line

    def word(self, index: int) -> str:
        return self.words[index] if index < len(self.words) else ""

    def unit(self, word: str) -> str:
        word = text.key(word)
        for form in word, word.removesuffix("s"):
            if form and form == text.key(self.grammar.unit).removesuffix("s"):
                return "sp"
            form = UNITS.get(form, form)
            if form in self.grammar.every_word and self.grammar.every_word[form].shape == "amount":
                return form
        return ""

    def opens(self, index: int) -> bool:
        """Whether a modifier or the target begins here, or the line ends."""
        word = self.word(index)
        if word in ("", ",", "-") or word in TARGET or _SIGNED.match(word):
            return True
        if amount := _AMOUNT.fullmatch(word):
            return bool(self.unit(amount[3] or self.word(index + 1)))
        known = self.grammar.every_word.get(glued[1] if (glued := _GLUED.fullmatch(word)) else word)
        return known is not None and known.shape != "amount"

    def spell(self) -> Request:
        """The longest exact name, unless what follows it shows that a longer one was mistyped."""
        exact = self.exact_name()
        if exact and self.opens(self.at):
            return Request(exact)
        if not any(map(text.key, self.words)) or _SIGNED.match(self.words[0]):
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
            is_sign = word.startswith("+") or _SIGNED.match(word) or (word == "at" and not part)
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
        rest = _Reader(self.typed(1, len(self.words)), "", self.grammar)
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

    def modifier(self) -> None:
        word, request = self.words[self.at], self.request
        self.at += 1
        if word in ("", ",", "-", "and"):
            return
        if word in TARGET:
            self.once("at", bool(request.target))
            request.target = self.free_text(word, f"{word} the ogre", target=True)
            return
        if amount := _AMOUNT.fullmatch(word):
            self.amount(*amount.groups())
            return
        number = ""
        if (glued := _GLUED.fullmatch(word)) and glued[1] in self.grammar.every_word:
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

    def take(self) -> str:
        self.at += 1
        return self.word(self.at - 1).replace(" ", "")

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
            if ahead == "," or _SIGNED.match(ahead) or (not target and ahead in TARGET):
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
        if (glued := _GLUED.fullmatch(last)) and glued[1] in words and words[glued[1]].shape == "number":
            return stop - 1
        if last.isdecimal() and before in words and words[before].shape != "amount":
            return stop - 2
        if (amount := _AMOUNT.fullmatch(last)) and self.unit(amount[3]) in words:
            return stop - 1
        return stop - 2 if before.isdecimal() and self.unit(last) in words else stop
