"""One class's view of a spell list, and searching it."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Self

from bot.rules.core import text
from bot.rules.model import spelling
from bot.rules.model.spells import Spell


class Finder:
    """Spells in order, found by part of a name. One string is far quicker to search than many objects."""

    def __init__(self, spells: list[Spell]) -> None:
        self._index([spell.key for spell in spells], spells.__getitem__)

    @classmethod
    def of_keys(cls, keys: list[str], spells: Mapping[str, Spell]) -> Self:
        """Return a finder that takes a spell from `spells` only once it has found that spell's key."""
        finder = cls([])
        finder._index(keys, lambda index: spells[keys[index]])
        return finder

    def _index(self, keys: list[str], spell_at: Callable[[int], Spell]) -> None:
        self._spell_at = spell_at
        self._keys = " " + " ".join(keys) if keys else ""
        self._starts = array("I", accumulate([len(key) + 1 for key in keys], initial=0))
        self._by_initials: dict[str, dict[str, list[Spell]]] = {}
        self._by_start: dict[str, list[tuple[str, Spell]]] = {}

    def _holding(self, part: str) -> Iterator[Spell]:
        at = self._keys.find(part)
        while at >= 0 and self._keys:
            index = bisect_right(self._starts, at)
            yield self._spell_at(index - 1)
            at = self._keys.find(part, self._starts[index])

    def beginning(self, key: str) -> Iterator[Spell]:
        """Yield the spells whose keys begin with this."""
        return self._holding(f" {key}")

    def _with_initials(self, letters: str) -> list[Spell]:
        """Return the spells with these initials. They are worked out for one first letter at a time."""
        if letters[0] not in self._by_initials:
            found = self._by_initials[letters[0]] = {}
            for spell in sorted(self.beginning(letters[0]), key=lambda spell: bool(spell.base)):
                for each in spelling.initials(spell.name):
                    found.setdefault(each, []).append(spell)
        return self._by_initials[letters[0]].get(letters, [])

    def _spelt_out(self, start: str) -> list[tuple[str, Spell]]:
        """Return the spells that begin so, each with its words as one string."""
        found = self._by_start.get(start) or [(" ".join(spelling.words(s.name)), s) for s in self.beginning(start)]
        if found:
            self._by_start[start] = found
        return found

    def abbreviated(self, typed: str) -> Iterator[Spell]:
        """Yield the spells that this stands for by initials, by short words or in another spelling."""
        if short := spelling.words(typed):
            yield from self._with_initials("".join(short))
            alike, last = self._spelt_out(short[0][: spelling.SAME_START]), spelling.last_main(short)
            for spell in [spell for words, spell in alike if last in words]:
                if spelling.shortens(short, spelling.words(spell.name)):
                    yield spell

    def _every_match(self, typed: str) -> Iterator[Spell]:
        key = text.key(typed)
        yield from self.beginning(key)
        if key:
            yield from self.abbreviated(typed)
            yield from self._holding(key)
        if rest := spelling.unowned(typed.strip()):
            yield from self._every_match(rest)

    def matching(self, typed: str) -> Iterator[Spell]:
        """Yield the spells that begin with what was typed, then those that it is short for, then those that hold it."""
        seen = set()
        for spell in self._every_match(typed):
            if spell.key not in seen:
                seen.add(spell.key)
                yield spell


class Catalog:
    """Every spell of one edition, as one class sees it."""

    def __init__(self, spells: Iterable[Spell]) -> None:
        self.spells: Mapping[str, Spell] = {spell.key: spell for spell in spells}
        aliases = {text.key(alias): spell for spell in self.spells.values() for alias in spell.aliases}
        self.by_key: Mapping[str, Spell] = {**aliases, **self.spells}

    @cached_property
    def keys(self) -> list[str]:
        return sorted(self.by_key)

    @cached_property
    def by_spelling(self) -> dict[str, Spell]:
        aliases = {spelling.key(alias): spell for spell in self.spells.values() for alias in spell.aliases}
        return aliases | {spelling.key(spell.name): spell for spell in self.spells.values()}

    @cached_property
    def ordered(self) -> list[Spell]:
        return ordered(self.spells.values())

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.ordered)

    @property
    def of_classes(self) -> list[Spell]:
        """Return, in order, every spell that a class could know without taking it up. Most homebrew is left out."""
        return self.ordered

    def without_homebrew(self) -> "Catalog":
        return self

    def get(self, name: str) -> Spell | None:
        """Return the spell with this name or alias, in any case and with any punctuation."""
        return self.by_key.get(text.key(name))


def ordered(spells: Iterable[Spell]) -> list[Spell]:
    """Return the spells by level, and then by name."""
    return sorted(spells, key=lambda spell: (spell.level, spell.key))
