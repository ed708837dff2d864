"""Spells, the shipped lists, and a campaign's homebrew laid over them."""

import re
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct, structs

import data
from bot.rules.core import limits, text

SCHOOLS = (
    "abjuration",
    "alteration",
    "conjuration",
    "divination",
    "enchantment",
    "illusion",
    "invocation",
    "necromancy",
)
SAME_SCHOOL = {
    "transmutation": "alteration",
    "evocation": "invocation",
    "summoning": "conjuration",
    "charm": "enchantment",
    "phantasm": "illusion",
}
EDITIONS = data.toml("spells.toml", dict[str, dict[str, str]])
CACHED_HOMEBREW = 32

_SAME_CLASS = {"mage": "wizard", "magicuser": "wizard", "priest": "cleric"}
_NUMERALS = {numeral: n for n, numeral in enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"], 1)}
_TIME = re.compile(r"(\d{1,4})(?: ?(?:full )?(segment|phase|round|minute|turn|hour|day)s?)?", re.IGNORECASE)
_PHASES = {"segment": 1, "phase": 1, "round": 10, "minute": 10, "turn": 100, "hour": 600, "day": 14_400}

Level = Annotated[int, Meta(ge=0, le=limits.MAX_SPELL_LEVEL)]


class Spell(Struct, frozen=True):
    name: str
    key: str
    level: int
    listed: str = ""  # The class list that it is on, if that is not the caster's own.
    schools: tuple[str, ...] = ()
    components: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # Components that it cannot do without.
    casting_time: str = ""
    duration: str = ""
    effect: str = ""
    scaling: str = ""
    aliases: tuple[str, ...] = ()
    reagents: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()  # Ingredients that are not for sale.
    cantrip: str = ""
    banned: bool = False
    loose: bool = False  # Homebrew that anyone may take up, and that no class has by right.

    def time(self) -> tuple[int, int]:
        """The casting time as a count of units, and the phases in a unit. An irregular one is its level."""
        match = _TIME.fullmatch(self.casting_time)
        if not match or not int(match[1]):
            return max(1, self.level), 1
        return int(match[1]), _PHASES[(match[2] or "phase").lower()]

    def phases(self) -> int:
        units, size = self.time()
        return units * size

    def school_names(self) -> set[str]:
        return {SAME_SCHOOL.get(school, school) for school in self.schools}


class Homebrew(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A new spell, or changes to a listed one: a field that is None stays as the list has it."""

    name: str
    level: Level | None = None
    classes: tuple[str, ...] | None = None
    schools: tuple[str, ...] | None = None
    components: tuple[str, ...] | None = None
    needs: tuple[str, ...] | None = None
    casting_time: str | None = None
    duration: str | None = None
    effect: str | None = None
    scaling: str | None = None
    aliases: tuple[str, ...] | None = None
    reagents: tuple[str, ...] | None = None
    rare: tuple[str, ...] | None = None
    cantrip: str | None = None
    banned: bool | None = None
    unlisted_level: Level | None = None  # From `/spells add level:`. It never changes a list that has the spell.

    def given(self) -> dict[str, object]:
        """The fields that a DM has set."""
        fields = structs.asdict(self).items()
        return {
            field: value for field, value in fields if value is not None and field not in ("name", "unlisted_level")
        }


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


def read_class(typed: str, classes: Iterable[str], what: str) -> str:
    return text.pick(_SAME_CLASS.get(text.key(typed), typed), classes, what)


def shown_name(name: str) -> str:
    """`Invisibility, Greater` is Greater Invisibility, and `Power Word, Kill` is Power Word Kill."""
    head, _, tail = name.rpartition(", ")
    return f"{tail} {head}" if head and tail.lower() in ("greater", "lesser", "mass") else name.replace(",", "")


def _split(row: Mapping[str, str], column: str) -> tuple[str, ...]:
    return tuple(filter(None, row.get(column, "").split(";")))


def from_row(row: Mapping[str, str]) -> Spell:
    name = shown_name(row["name"])
    stem, _, numeral = name.rpartition(" ")
    aliases = [*_split(row, "aliases"), *(name.split("/") if "/" in name and " " in name.split("/")[-1] else ())]
    if numeral in _NUMERALS:
        aliases.append(f"{stem} {_NUMERALS[numeral]}")
    if text.key(name) != text.key(row["name"]):
        aliases.append(row["name"])
    lists = {column: _split(row, column) for column in ("schools", "components", "needs")}
    texts = {column: row.get(column, "") for column in ("casting_time", "duration", "effect", "scaling")}
    spell = Spell(name, text.key(name), int(row["level"]), row.get("list", ""), aliases=tuple(aliases))
    return structs.replace(spell, **lists, **texts)


@cache
def edition(name: str) -> tuple[Spell, ...]:
    return tuple(map(from_row, data.rows(f"spells/{name}.csv")))


def class_list(name: str, caster_class: str) -> list[Spell]:
    """An edition's spells, each once: as the class's own list has it, or else as the first other list does."""
    listed = EDITIONS[name].get(caster_class, EDITIONS[name]["wizard"])
    own = [structs.replace(spell, listed="") for spell in edition(name) if spell.listed == listed]
    aliases = {text.key(alias) for spell in own for alias in spell.aliases}  # The wizard's True Sight is True Seeing.
    spells = {spell.key: spell for spell in reversed(edition(name)) if spell.key not in aliases}
    spells.update((spell.key, spell) for spell in own)
    return list(spells.values())


_brewed: OrderedDict[tuple[int, int], tuple[object, Catalog]] = OrderedDict()


def _brew(spell: Spell, brew: Homebrew, caster_class: str, lowest_level: int) -> Spell:
    changes = brew.given() | {"aliases": spell.aliases + (brew.aliases or ())}
    if brew.level is not None:
        changes["level"] = max(lowest_level, brew.level)
    changes.pop("classes", None)
    if brew.classes:
        changes["listed"] = "" if caster_class in brew.classes else brew.classes[0]
    elif brew.level is not None and spell.listed:
        changes |= {"listed": "", "loose": True}
    return structs.replace(spell, **changes)


def with_homebrew(base: Catalog, homebrew: Mapping[str, Homebrew], caster_class: str, lowest_level: int) -> Catalog:
    """Cached by identity: a changed set of homebrew is a new mapping."""
    if not homebrew:
        return base
    identity = id(base), id(homebrew)
    if identity not in _brewed:
        spells = dict(base.spells)
        for key, brew in sorted(homebrew.items()):
            level = brew.unlisted_level if brew.level is None else brew.level
            if listed := base.by_key.get(key):
                spells[listed.key] = _brew(spells[listed.key], brew, caster_class, lowest_level)
            elif level is not None:
                new = Spell(brew.name, key, level, "homebrew")
                spells[key] = _brew(new, structs.replace(brew, level=level), caster_class, lowest_level)
        _brewed[identity] = homebrew, Catalog(spells.values())
        if len(_brewed) > CACHED_HOMEBREW:
            _brewed.popitem(last=False)
    _brewed.move_to_end(identity)
    return _brewed[identity][1]
