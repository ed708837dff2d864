"""One class's view of a spell list, and searching it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from bot.rules.core import text
from bot.rules.model.spells import Spell


class Finder:
    """Spells in order, found by part of a name. One string is far quicker to search than many objects."""

    def __init__(self, spells: list[Spell]) -> None:
        self._spells = spells
        keys = [spell.key for spell in spells]
        self._keys = " " + " ".join(keys)
        self._starts = list(accumulate([len(key) + 1 for key in keys], initial=0))

    def _holding(self, part: str) -> Iterator[Spell]:
        at = self._keys.find(part)
        while at >= 0 and self._spells:
            index = bisect_right(self._starts, at)
            yield self._spells[index - 1]
            at = self._keys.find(part, self._starts[index])

    def matching(self, typed: str) -> Iterator[Spell]:
        """Those that begin with what was typed, then those that hold it."""
        key = text.key(typed)
        yield from self._holding(f" {key}")
        if key:
            yield from (spell for spell in self._holding(key) if not spell.key.startswith(key))


class Catalog:
    """Every spell of one edition, as one class sees it."""

    def __init__(self, spells: Iterable[Spell]) -> None:
        self.spells = {spell.key: spell for spell in spells}
        self.by_key = {text.key(alias): spell for spell in self.spells.values() for alias in spell.aliases}
        self.by_key.update(self.spells)

    @cached_property
    def keys(self) -> list[str]:
        return sorted(self.by_key)

    @cached_property
    def ordered(self) -> list[Spell]:
        return ordered(self.spells.values())

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.ordered)

    def get(self, name: str) -> Spell | None:
        return self.by_key.get(text.key(name))


def ordered(spells: Iterable[Spell]) -> list[Spell]:
    return sorted(spells, key=lambda spell: (spell.level, spell.key))
