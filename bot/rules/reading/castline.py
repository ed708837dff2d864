"""The cast line: `spell [modifiers] [at|on target] [# note]`. Nothing typed is dropped."""

import re
from itertools import pairwise

from msgspec import structs

from bot.rules.core import limits, text
from bot.rules.core.errors import Amendable, Choice, Refusal
from bot.rules.model.plan import Mod
from bot.rules.model.spells import Spell
from bot.rules.reading import advice, freetext, itemnames, leftovers, names, phrases, prose, tidying
from bot.rules.reading.castname import NameReader, name_first
from bot.rules.reading.request import Request, Word
from bot.rules.reading.tokens import AIMED, AMOUNT, GLUED, PAUSES, REVERSED, Grammar, in_quotes, joined

SHARED = {
    "free": Word("flag", "free", "from a scroll or item: no cost or roll"),
    "secret": Word("flag", "secret", "details for you and the DMs only"),
    "confirm": Word("flag", "confirm", "cast without being asked to confirm", fleeting=True),
}
MOD = {"mod": Word("mod", "mod +2 high ground", "any other modifier")}

_DISTANCE = re.compile(r"\d+ ?(?:'|ft|feet|yards|yds) (?!r(?:ad|adius)?\b)")


def parse(line: str, grammar: Grammar) -> Request:
    """Read a cast line. It must have been through `text.clean`, and have no character's name in front."""
    reader = _Reader(*tidying.tidied(line, grammar), grammar)
    if not reader.read_name() and (turned := name_first(reader)) != reader.line:
        reader = _Reader(turned, reader.note, grammar)
        reader.read_name()
    request = reader.modifiers(reader.spell())
    if reader.note and "secret" not in request.flags:
        leftovers.check_note(reader)
    return request


def with_modifier(line: str, modifier: str) -> str:
    """Return the line with one more modifier, before any note."""
    body, note = tidying.parted(line)
    return joined(f"{body}, {modifier}", note)


def amended(line: str, request: Request, fix: Amendable) -> dict[str, str]:
    """Return the line as each of a refusal's buttons would have it, by label."""
    return {
        label: with_modifier(line, words) if words else unmodified(request) for label, words in fix.modifiers.items()
    }


def aimed(target: str) -> str:
    """Return a target as it goes into a line: after `at`, unless it begins with a word that does the same."""
    first = target.partition(" ")[0].lower()
    return target if first in AIMED or first in prose.PLACES else f"at {target}"


def unmodified(request: Request) -> str:
    """Return the request's line, with its flags but no amounts or components."""
    parts = [request.spell.name, *sorted(request.flags)]
    if request.caster_class:
        parts.append(f"as {request.caster_class}")
    if request.target:
        parts.append(f"at {in_quotes(request.target)}")
    return joined(" ".join(parts), request.note)


def extended(request: Request, modifier: str, grammar: Grammar) -> Request:
    """Return a copy of the request with one more modifier."""
    copy = structs.replace(
        request,
        numbers=dict(request.numbers),
        flags=set(request.flags),
        texts=dict(request.texts),
        mods=list(request.mods),
    )
    return _Reader(modifier, request.note, grammar).modifiers(copy)


class _Reader(NameReader):
    """Reads on from the spell's name, into a request."""

    level_words = 0, 0

    def modifiers(self, request: Request) -> Request:
        self.request, self.name_end = request, self.at
        request.note = self.note
        while self.at < len(self.words):
            self.modifier()
        if request.item or "free" in request.flags:
            self.need_no_modifiers()
        elif request.level:
            raise self.which_level()
        return request

    def need_no_modifiers(self) -> None:
        request, free = self.request, "free" in self.request.flags
        if request.numbers or request.texts or request.mods or request.flags - set(SHARED):
            kind, words = ("`free` cast", "`free`") if free else ("cast from an item", "the item")
            raise Refusal(f"A {kind} has no cost and no roll to change. Leave out {words}, or the other modifiers.")
        if request.level and not free and itemnames.matching(request.item, self.grammar.items()):
            raise Refusal("An item casts at its own level. Leave the level out, or change it with `/items edit`.")

    def which_level(self) -> Refusal:
        level, words = self.request.level or 0, self.grammar.words
        free = f"free level {level}"
        if "slot" in words and level <= limits.MAX_SPELL_LEVEL:
            start, stop = self.level_words
            parts = self.bare(0, start), self.typed(stop, len(self.words)).lstrip(", ")
            rest = joined(", ".join(filter(None, parts)), self.note)
            return Choice(
                f"Is that a higher slot, `slot {level}`, or the level of a scroll or item, `{free}`?",
                {way: with_modifier(rest, way) for way in (f"slot {level}", free)},
            )
        own = "add `+1lvl` for each level above your own" if "lvl" in words else "leave the level out"
        return Refusal(f"A spell is cast at your character's level: {own}. For a scroll or item, write `{free}`.")

    def modifier(self) -> None:
        if phrase := phrases.at(self, self.at):
            self.phrase(phrase)
            return
        word, request = self.words[self.at], self.request
        self.at += 1
        if word in PAUSES or (word == "spell" and self.at - 1 == self.name_end):
            return
        if word in AIMED:
            self.target(word)
        elif word in REVERSED:
            request.spell = names.reverse(request.spell, self.grammar.catalog)
        elif self.begins_target(self.at - 1):
            self.at -= 1
            self.target("at")
        else:
            self.keyword("with" if word == "using" and "with" in self.grammar.words else word)

    def begins_target(self, index: int) -> bool:
        """Return whether a target begins here with no `at`, as in `web in the doorway` or `haste Grunt`."""
        if self.words[index] in prose.PLACES or self.words[index].startswith("@") or self.is_distance(index):
            return not self.request.target
        return index == self.name_end > 0 and not self.opens(index) and freetext.another_target(self, index)

    def is_distance(self, index: int) -> bool:
        return self.words[index][:1].isdecimal() and bool(_DISTANCE.match(" ".join(self.words[index : index + 3])))

    def target(self, word: str) -> None:
        self.once("at", bool(self.request.target))
        self.request.target = self.free_text(word, f"{word} the ogre", target=True)

    def phrase(self, phrase: phrases.Phrase) -> None:
        request, start, self.at = self.request, self.at, phrase.end
        match phrase.kind:
            case "secret":
                request.flags.add("secret")
            case "item":
                self.once("from", bool(request.item))
                if not phrase.sure and self.words[start] == "with" and "with" in self.grammar.words:
                    self.ask_if_component(start, phrase.value)
                request.item = phrase.value
            case "class":
                self.once("as", bool(request.caster_class))
                if phrase.value not in self.grammar.classes:
                    raise Refusal(
                        f"This character has no {phrase.value} class. Leave out `{self.bare(start, self.at)}`."
                    )
                request.caster_class = phrase.value
            case "slot" if "slot" in self.grammar.words:
                self.once("slot", "slot" in request.numbers)
                request.numbers["slot"] = self.positive(phrase.value, self.grammar.words["slot"])
            case _:
                self.once("level", bool(request.level))
                if not 1 <= int(phrase.value) <= limits.MAX_LEVEL:
                    raise Refusal(f"A level runs from 1 to {limits.MAX_LEVEL}. Write it like `free level 9`.")
                request.level, self.level_words = int(phrase.value), (start, self.at)

    def ask_if_component(self, start: int, words: str) -> None:
        """Ask whether `with fire` is a component or a Wand of Fire. `with the staff` can only be an item."""
        if itemnames.head(words) not in itemnames.NOUNS - {"rod", "ring"}:
            typed = self.bare(start + 1, self.at)
            ways = {"Component": f'with "{typed}"', "Item": f"from {typed}"}
            raise Choice(
                f"Is “{typed}” a component, or an item to cast from? Write `{ways['Component']}` or `{ways['Item']}`.",
                {label: self.rewritten(start, self.at, way) for label, way in ways.items()},
            )

    def keyword(self, word: str) -> None:
        request = self.request
        if amount := AMOUNT.fullmatch(word):
            self.amount(*amount.groups())
            return
        number = ""
        if (glued := GLUED.fullmatch(word)) and glued[1] in self.grammar.every_word:
            word, number = glued.groups()
        known = self.grammar.words.get(word)
        if known is None or known.shape == "amount" or (number and known.shape != "number"):
            raise advice.unknown(self, self.at - 1, word, request.target)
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
            several = " Join several targets with `and`." if word == "at" else ""
            raise Refusal(f"`{word}` is in the line twice. Write it once.{several}")

    def positive(self, typed: str, known: Word) -> int:
        digits = typed.removeprefix("+")
        if not digits.isdecimal() or not int(digits):
            raise Refusal(f"That modifier needs a whole number of 1 or more. Write it like `{known.example}`.")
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
            forms = [f"`+{digits}{name}`" for name, known in words if known.shape == "amount"][:1]
            if "mod" in self.grammar.words:
                forms.append(f"`mod {sign or '+'}{digits} a reason`")
            fix = f"Write {text.listed(forms, 'or')}." if forms else f"{self.grammar.system} takes none: leave it out."
            raise Refusal(f"I cannot tell what `{sign}{digits}` is for. {fix}")
        word = self.unit(unit)
        if word not in self.grammar.words:
            raise advice.unknown(self, start, word, self.request.target)
        number = self.positive(sign + digits, self.grammar.words[word])
        self.request.numbers[word] = self.request.number(word) + number

    def other_spell(self, known: Word) -> Spell:
        """Read a disguise's spell. Its name ends at the first number that is not its own: `monster summoning 2 3`."""
        catalog, start = self.grammar.catalog, self.at
        while self.word(start) in ("it", "as", "a"):
            start += 1
        numbers = [index for index in range(start, len(self.words)) if self.words[index].lstrip("+- ").isdecimal()]
        if not numbers or numbers[0] == start:
            raise Refusal(f"A disguise needs a spell's name and a number. Write it like `{known.example}`.")
        self.at = max((end for end in numbers if catalog.get(self.typed(start, end))), default=numbers[0])
        return names.find(self.typed(start, self.at), catalog, self.grammar.knows)

    def own_mod(self, known: Word) -> Mod:
        typed = self.take()
        size = self.positive(typed.removeprefix("-"), known)
        limits.MODIFIER.check(size)
        label = self.free_text("mod", known.example, optional=True)
        return Mod(label or "Modifier", -size if typed.startswith("-") else size, "player")

    def free_text(self, word: str, example: str, *, target: bool = False, optional: bool = False) -> str:
        found = freetext.read(self, target=target, secret=self.is_secret())
        if not found and not optional:
            raise Refusal(f"`{word}` needs some words after it. Write it like `{example}`.")
        if not target:
            limits.LABEL.check(len(found))
        return found

    def is_secret(self) -> bool:
        return "secret" in self.request.flags or (",", "secret") in pairwise(self.words[self.at :])
